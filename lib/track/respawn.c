#include "track/respawn.h"

#include "body/pose.h"
#include "track/crowd.h"
#include "track/cursor.h"
#include "track/distance.h"
#include "track/rearm.h"
#include <waygate/portable.h>

#define X_AXIS v3(1, 0, 0)
#define Y_AXIS v3(0, 1, 0)

enum {
    CLOSE_STEPS = 16, /* back along the route in search of room, before they begin to double */
    MOST_STEPS_BACK = 1 << 20,
};

/* A save that was edited by hand may hold any four numbers. */
static wg_quat start_rotation(const wg_run *run) {
    bool usable = quat_norm_squared(run->start_rotation) > 1e-12;
    return usable ? quat_unit(run->start_rotation) : QUAT_IDENTITY;
}

/* Scenes do not say which way is up, so take the best sign of it. */
static wg_vec3 upward(const wg_course *course, const wg_run *run, const wg_node *target) {
    const wg_stored_waypoint *waypoint = waypoint_of(target);
    if (wg_is_planar(course->bodies))
        return Y_AXIS;
    if (!v3_is_zero(course->bodies->gravity))
        return v3_scale(course->bodies->gravity, -1);
    bool has_up = waypoint->shape == WG_WAYPOINT_RECT || waypoint->shape == WG_WAYPOINT_POLYGON ||
                  !v3_equal(waypoint->up, Y_AXIS);
    if (has_up)
        return waypoint->turns ? quat_rotate(wg_target_pose(target).rotation, waypoint->up)
                               : waypoint->up;
    return quat_rotate(start_rotation(run), Y_AXIS);
}

/* Points local +Z along `nose`, with no roll about it. Neither vector needs unit length. */
static wg_quat facing(wg_vec3 nose, wg_vec3 up) {
    wg_vec3 hinge = v3_cross(Y_AXIS, up);
    double tilt = wg_atan2(v3_length(hinge), up.y);
    wg_quat upright = quat_about(v3_length(hinge) > 0 ? v3_unit(hinge) : X_AXIS, tilt);
    wg_vec3 way = quat_rotate(quat_inverse(upright), nose);
    wg_quat yaw = quat_about(Y_AXIS, wg_atan2(way.x, way.z));
    wg_quat pitch = quat_about(X_AXIS, -wg_atan2(way.y, wg_hypot(way.x, way.z)));
    return quat_unit(quat_mul(upright, quat_mul(yaw, pitch)));
}

wg_motion wg_racer_start(const wg_racer *racer) {
    return (wg_motion){.position = racer->run.start, .rotation = start_rotation(&racer->run)};
}

/* NULL if it has skipped every waypoint so far. */
static const wg_node *last_reached(const wg_course *course, const wg_node *node) {
    int32_t skipped = node->racer->standing.skipped;
    int32_t total = waypoints_in_lap(course, track_of(node));
    if (!skipped || !total)
        return wg_previous_waypoint(course, node);
    int64_t number = waypoints_taken(course, node) - skipped - 1;
    return number < 0 ? NULL : wg_main_choice(course, (int32_t)(number % total));
}

static wg_motion at_last_center(const wg_course *course, const wg_node *node) {
    const wg_node *target = last_reached(course, node);
    const wg_node *next = wg_choice(wg_active_choices(course, node), 0);
    wg_vec3 center = target ? wg_node_position(target) : V3_ZERO;
    /* On an endless track it may have been removed. */
    if (!target && track_of(node)->endless && next && wg_leg_origin(course, node, &center))
        target = next;
    if (!target)
        return wg_racer_start(node->racer);
    wg_vec3 nose = next ? v3_sub(wg_node_position(next), center) : V3_ZERO;
    if (v3_is_zero(nose))
        nose = waypoint_of(target)->turns ? wg_facing_of(target) : waypoint_of(target)->forward;
    return (wg_motion){.position = center,
                       .rotation = facing(nose, upward(course, &node->racer->run, target))};
}

/* A line beside the route, along which a racer steps back. */
typedef struct lane {
    wg_course *course;
    const wg_route *route;
    const wg_node *node;
    wg_cursor start;
    wg_vec3 aside;
    double width;
} lane;

static wg_vec3 step_back(const lane *own, int32_t steps, wg_cursor *cursor) {
    wg_stretch *stretch = own->node->racer->stretch;
    *cursor = own->start;
    wg_walk(own->route, stretch, cursor, -steps * wg_racer_radius(own->node, own->width));
    return v3_add(wg_stretch_point(stretch, cursor->along), own->aside);
}

static bool has_room(const lane *own, int32_t steps) {
    wg_cursor cursor;
    return !wg_is_crowded(own->course, own->node, step_back(own, steps, &cursor), own->width);
}

/* The steps back double, and the queue's end is then found by halving. Otherwise a whole field
 * would take quadratic time to respawn. */
static int32_t steps_to_room(const lane *own) {
    int32_t crowded = 0;
    int32_t clear = 1;
    while (clear < MOST_STEPS_BACK && !has_room(own, clear)) {
        crowded = clear;
        clear += clear < CLOSE_STEPS ? 1 : clear;
    }
    while (clear - crowded > 1) {
        int32_t middle = (crowded + clear) / 2;
        *(has_room(own, middle) ? &clear : &crowded) = middle;
    }
    return clear;
}

static wg_motion on_route(wg_course *course, const wg_route *route, const wg_node *node) {
    const wg_standing *standing = &node->racer->standing;
    wg_stretch *stretch = node->racer->stretch;
    wg_motion pose = at_last_center(course, node);
    bool at_start = !standing->has_taken && v3_equal(pose.position, node->racer->run.start) &&
                    !last_reached(course, node);
    if (standing->has_taken)
        pose.position = standing->taken_at;

    wg_cursor cursor = wg_find_cursor(route, stretch, standing, pose.position);
    double distance = wg_cursor_distance(route, stretch, &cursor);
    wg_vec3 aside = v3_sub(pose.position, wg_stretch_point(stretch, cursor.along));
    /* A racer that has backed up, and is behind that place, stays as far back as it is. */
    bool backed_up =
        !has_stopped(node) && wg_track_distance(course, node) < distance - 1e-6 * stretch->width;
    if (backed_up) {
        cursor = wg_cursor_of(route, stretch, node);
        wg_lay_stretch(stretch, route, &cursor);
        pose.position = v3_add(wg_stretch_point(stretch, cursor.along), aside);
        at_start = false;
    }

    const wg_node *ahead = wg_main_choice(course, wg_cursor_index(route, &cursor));
    lane own = {course, route, node, cursor, aside, wg_half_size_of(ahead)};
    if (wg_is_crowded(course, node, pose.position, own.width))
        pose.position = step_back(&own, steps_to_room(&own), &cursor);
    wg_lay_stretch(stretch, route, &cursor);
    wg_vec3 nose = wg_stretch_direction(stretch, (wg_beside){cursor.along, v3_length(aside)});
    const wg_node *last = wg_previous_waypoint(course, node);
    if (!at_start && !v3_is_zero(nose))
        pose.rotation = facing(nose, upward(course, &node->racer->run, last ? last : ahead));
    return pose;
}

wg_motion wg_plan_respawn(wg_course *course, const wg_node *node) {
    wg_route route = wg_route_of(course, node);
    return course->race && route.total ? on_route(course, &route, node)
                                       : at_last_center(course, node);
}

void wg_racer_respawning(const wg_course *course, const wg_node *node) {
    const wg_node *target = wg_previous_waypoint(course, node);
    if (!target)
        return;
    node->racer->run.started = true;
    /* Or else a lap of one sphere could be flown by respawning. */
    wg_disarm(course, &node->racer->run, target);
}
