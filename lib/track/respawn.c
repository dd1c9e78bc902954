#include "track/respawn.h"

#include "body/pose.h"
#include "track/advance.h"
#include "track/racer.h"

#define X_AXIS v3(1, 0, 0)
#define Y_AXIS v3(0, 1, 0)

/* A save that was edited by hand may hold any four numbers. */
static wg_quat start_rotation(const wg_run *run) {
    bool usable = quat_norm_squared(run->start_rotation) > 1e-12;
    return usable ? quat_unit(run->start_rotation) : QUAT_IDENTITY;
}

/* Scenes do not say which way is up, so take the best sign of it. */
static wg_vec3 upward(const wg_race *race, const wg_run *run, const wg_waypoint *waypoint) {
    if (race->bodies->engine && race->bodies->backend.planar)
        return Y_AXIS;
    if (!v3_is_zero(race->bodies->gravity))
        return v3_scale(race->bodies->gravity, -1);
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

wg_motion wg_racer_start(const wg_racer *racer) {
    return (wg_motion){.position = racer->run.start, .rotation = start_rotation(&racer->run)};
}

wg_motion wg_racer_respawn(const wg_race *race, const wg_node *node) {
    const wg_node *target = wg_previous_waypoint(race, node);
    if (!target)
        return wg_racer_start(node->racer);

    wg_run *run = &node->racer->run;
    const wg_node *next = wg_active_waypoint(race, node);
    wg_vec3 center = wg_node_position(target);
    wg_vec3 nose = next ? v3_sub(wg_node_position(next), center) : V3_ZERO;
    if (v3_is_zero(nose))
        nose = waypoint_of(target)->forward;
    run->started = true;
    /* Or else a lap of one sphere could be flown by respawning. */
    wg_mark_inside(run, target);
    return (wg_motion){.position = center,
                       .rotation = facing(nose, upward(race, run, waypoint_of(target)))};
}

void wg_racer_reset(const wg_node *node) {
    wg_racer_restart(node->racer);
    node->racer->run.started = false;
    track_of(node)->current_index = 0;
    track_of(node)->completed = false;
}
