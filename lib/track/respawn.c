/* Putting racers back: at their last gate, or at the start of a new race. */
#include "track/race.h"

#include <waygate/backend.h>

#define X_AXIS v3(1, 0, 0)
#define Y_AXIS v3(0, 1, 0)

/* A save that was edited by hand may hold any four numbers. */
static wg_quat start_rotation(const wg_run *run) {
    bool usable = quat_norm_squared(run->start_rotation) > 1e-12;
    return usable ? quat_unit(run->start_rotation) : QUAT_IDENTITY;
}

/* Scenes do not say which way is up, so take the best sign of it. */
static wg_vec3 upward(const wg_world *world, const wg_run *run, const wg_waypoint *waypoint) {
    if (world->engine && world->backend.planar)
        return Y_AXIS;
    if (!v3_is_zero(world->gravity))
        return v3_scale(world->gravity, -1);
    if (waypoint->shape == WG_WAYPOINT_RECT || !v3_equal(waypoint->up, Y_AXIS))
        return waypoint->up;
    return quat_rotate(start_rotation(run), Y_AXIS);
}

/* Points local +Z along `nose`, with no roll about it. Neither vector needs unit length. */
static wg_quat facing(wg_vec3 nose, wg_vec3 up) {
    wg_vec3 hinge = v3_cross(Y_AXIS, up);
    double tilt = atan2(v3_length(hinge), up.y);
    wg_quat upright = quat_about(v3_length(hinge) > 0 ? v3_unit(hinge) : X_AXIS, tilt);
    wg_vec3 way = quat_rotate(quat_inverse(upright), nose);
    wg_quat yaw = quat_about(Y_AXIS, atan2(way.x, way.z));
    wg_quat pitch = quat_about(X_AXIS, -atan2(way.y, hypot(way.x, way.z)));
    return quat_unit(quat_mul(upright, quat_mul(yaw, pitch)));
}

static void put_at_rest(wg_world *world, wg_node *node, wg_vec3 position, wg_quat rotation) {
    wg_node_place(world, node, &(wg_motion){.position = position, .rotation = rotation});
}

static void put_at_start(wg_world *world, wg_node *node) {
    const wg_run *run = &node->racer->run;
    put_at_rest(world, node, run->start, start_rotation(run));
}

wg_status wg_respawn(wg_world *world, wg_entity racer) {
    wg_node *node = NULL;
    WG_TRY(wg_require_unlocked(world));
    WG_TRY(wg_lookup_racer(world, racer, &node));
    const wg_node *gate = wg_previous_gate(world->race, node);
    if (!gate) {
        put_at_start(world, node);
        return WG_OK;
    }

    wg_run *run = &node->racer->run;
    const wg_node *next = wg_active_gate(world->race, node);
    wg_vec3 center = wg_node_position(gate);
    wg_vec3 nose = next ? v3_sub(wg_node_position(next), center) : V3_ZERO;
    if (v3_is_zero(nose))
        nose = waypoint_of(gate)->forward;
    run->started = true;
    put_at_rest(world, node, center, facing(nose, upward(world, run, waypoint_of(gate))));
    /* Or else a lap of one sphere could be flown by respawning. */
    wg_note_inside(run, gate);
    return WG_OK;
}

wg_status wg_reset_race(wg_world *world) {
    WG_TRY(wg_require_unlocked(world));
    WG_TRY(wg_race_prepare(world));
    wg_clear_latches(world, 0);
    WG_EACH (i, world->race->racers) {
        wg_node *node = world->race->racers.items[i];
        if (node->racer->entry == WG_ENTRY_NONE)
            continue;
        put_at_start(world, node);
        wg_racer_restart(node->racer);
        node->racer->run.started = false;
        track_of(node)->current_index = 0;
        track_of(node)->completed = false;
    }
    return WG_OK;
}
