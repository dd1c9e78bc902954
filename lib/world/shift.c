/* Moving the whole world, for a game whose origin follows its player. */
#include "body/shift.h"
#include "body/pose.h"
#include "track/edit.h"
#include "world/build.h"
#include "world/prepare.h"

static bool fits(wg_vec3 point, wg_vec3 offset) {
    return v3_within(v3_add(point, offset), WG_MAX_COORDINATE);
}

static bool all_fit(const wg_vec2 *points, size_t count, wg_vec3 offset) {
    for (size_t i = 0; i < count; i++)
        if (!fits(v3_on_table(points[i], 0), offset))
            return false;
    return true;
}

static wg_status check_shift(wg_world *world, const wg_node *node, wg_vec3 offset) {
    const wg_wall *wall = node->components[WG_WALL];
    const wg_gate *gate = node->components[WG_GATE];
    bool on_table = gate && !gate->carrier;
    if ((wall || on_table) && offset.y != 0)
        return wg_fail(&world->context, WG_ERROR_STATE,
                       "%s stands on y = 0, so the origin can shift only along x and z",
                       node->name);
    if ((wall && !all_fit(wall->points, wall->point_count, offset)) ||
        (on_table && !all_fit((wg_vec2[]){gate->from, gate->to}, 2, offset)) ||
        (wg_node_has_pose(node) && !fits(wg_node_position(node), offset)) ||
        !wg_track_can_shift(node, offset))
        return wg_fail(&world->context, WG_ERROR_INVALID,
                       "%s: the offset [%g, %g, %g] would take it beyond 1e9", node->name, offset.x,
                       offset.y, offset.z);
    return WG_OK;
}

/* The game may have stepped since the last frame, so these go from where the engine has them. */
static void shift_built_bodies(wg_bodies *bodies, wg_vec3 offset) {
    WG_EACH (i, bodies->movers) {
        wg_body *body = bodies->movers.items[i];
        if (!body->built)
            continue;
        wg_motion as_of_frame = body->motion;
        wg_motion now = wg_bound_motion(bodies, body);
        now.position = v3_add(now.position, offset);
        wg_body_set_motion(bodies, body, &now);
        body->motion = as_of_frame;
    }
}

wg_status wg_shift_origin(wg_world *world, wg_vec3 offset) {
    WG_TRY(wg_require_unlocked(world));
    if (!v3_within(offset, 2 * WG_MAX_COORDINATE))
        return wg_fail(&world->context, WG_ERROR_INVALID,
                       "found the offset [%g, %g, %g], expected numbers from -2e9 to 2e9", offset.x,
                       offset.y, offset.z);
    WG_TRY(wg_prepare(world));
    WG_EACH (i, world->store.nodes)
        WG_TRY(check_shift(world, world->store.nodes.items[i], offset));

    shift_built_bodies(&world->bodies, offset);
    wg_bodies_shift(&world->bodies, offset);
    wg_gates_shift(&world->gates, offset);
    wg_course_shift(&world->course, offset);
    world->shifted = v3_add(world->shifted, offset);
    WG_EACH (i, world->store.nodes)
        if (world->store.nodes.items[i]->built)
            wg_build_edited(world, world->store.nodes.items[i], WG_WALL);
    /* An attached game steps before the next frame, which reports it if memory is short. */
    if (world->bodies.attached)
        (void)wg_prepare(world);
    return WG_OK;
}
