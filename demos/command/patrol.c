#include "patrol.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>

bool has_patrol(wg_world *world, wg_entity entity) {
    const char *text = NULL;
    return wg_entity_parent(world, entity) == WG_NO_ENTITY &&
           wg_get_json(world, entity, "Patrol", NULL, &text) == WG_OK;
}

static bool is_in_range(wg_vec3 point) {
    return fmax(fabs(point.x), fmax(fabs(point.y), fabs(point.z))) <= WG_MAX_COORDINATE;
}

wg_status patrol_read(wg_world *world, wg_entity entity, patrol *mover) {
    const char *text = NULL;
    wg_status status = wg_get_json(world, entity, "Patrol", NULL, &text);
    if (status != WG_OK)
        return status;
    *mover = (patrol){.entity = entity};
    json_error_t error;
    json_t *component = json_loads(text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, &error);
    const char *fault = NULL;
    if (!component ||
        json_unpack_ex(component, &error, JSON_STRICT, "{s[FFF]s[FFF]sF}", "from", &mover->from.x,
                       &mover->from.y, &mover->from.z, "to", &mover->to.x, &mover->to.y,
                       &mover->to.z, "period", &mover->period) != 0)
        fault = error.text;
    else if (mover->period < 1e-6)
        fault = "its period is not above 0";
    else if (!is_in_range(mover->from) || !is_in_range(mover->to))
        fault = "a coordinate is beyond 1e9";
    else if (!wg_has_component(world, entity, WG_TRANSFORM))
        fault = "the entity has no Transform6DOF";
    json_decref(component);
    if (!fault)
        return WG_OK;
    char message[512];
    snprintf(message, sizeof message,
             "%.200s.Patrol: %s; it needs \"from\" and \"to\" as [x, y, z], and a \"period\"",
             wg_entity_name(world, entity), fault);
    return wg_report(world, WG_ERROR_INVALID, message);
}

wg_status patrol_move(wg_world *world, const patrol *mover, double seconds) {
    double cycles = (wg_time(world) + seconds) / mover->period;
    double along = 1 - fabs(1 - 2 * (cycles - floor(cycles)));
    double eased = along * along * (3 - 2 * along);
    wg_vec3 from = mover->from;
    wg_vec3 place = {from.x + (mover->to.x - from.x) * eased,
                     from.y + (mover->to.y - from.y) * eased,
                     from.z + (mover->to.z - from.z) * eased};
    /* The scene may have put it elsewhere, and that first jump must sweep nothing. */
    return (wg_frame(world) == 0 ? wg_teleport : wg_move)(world, mover->entity, place, NULL);
}
