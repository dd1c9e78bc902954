#include "routes.h"

#include <stdlib.h>

static bool add_leg(routes *all, wg_world *world, const model *from, const model *to) {
    wg_entity origin = from ? from->entity : WG_NO_ENTITY;
    leg made = {.from = from, .to = to};
    wg_status status = wg_get_route(world, to->entity, origin, NULL, 0, &made.point_count);
    if (status != WG_OK || made.point_count < 2)
        return status != WG_ERROR_MEMORY; /* otherwise, no route joins the two */
    leg *room = with_room(all->legs, all->count, &all->capacity, sizeof *room);
    if (!room)
        return false;
    all->legs = room;
    made.points = calloc(made.point_count, sizeof *made.points);
    all->legs[all->count++] = made;
    return made.points && wg_get_route(world, to->entity, origin, made.points, made.point_count,
                                       &made.point_count) == WG_OK;
}

/* From the gate before, and from each of the alternatives to that one. */
static bool add_legs_to(routes *all, wg_world *world, const models *scene, const model *gate,
                        int32_t index_before) {
    size_t count = all->count;
    const model *usual =
        models_find(scene, wg_waypoint_at(world, index_before), 1U << WG_DRAW_WAYPOINT);
    if (usual && !add_leg(all, world, usual, gate))
        return false;
    for (size_t i = 0; scene->has_alternatives && i < scene->count; i++) {
        const model *other = &scene->items[i];
        if (other->alternative && other->stays && other->index == index_before &&
            !add_leg(all, world, other, gate))
            return false;
    }
    return all->count > count || add_leg(all, world, NULL, gate);
}

bool routes_capture(routes *all, wg_world *world, const models *scene) {
    int32_t last = 0;
    while (wg_waypoint_at(world, last + 1) != WG_NO_ENTITY)
        last++;
    for (size_t i = 0; i < scene->count; i++) {
        const model *gate = &scene->items[i];
        int32_t index = gate->index;
        if (gate->routed && !add_legs_to(all, world, scene, gate, index ? index - 1 : last))
            return false;
    }
    return true;
}

void routes_free(routes *all) {
    for (size_t i = 0; i < all->count; i++)
        free(all->legs[i].points);
    free(all->legs);
    *all = (routes){0};
}
