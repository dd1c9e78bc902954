#include "track/clear_way.h"

#include "track/bypass.h"

static wg_clear_way find_way(const wg_course *course, const wg_node *racer) {
    wg_choices active = wg_active_choices(course, racer);
    const wg_node *target = wg_choice(active, 0);
    if (active.count != 1 || waypoint_of(target)->moving_slot)
        return (wg_clear_way){.revision = course->revision};
    wg_vec3 center = wg_target_pose(target).position;
    wg_vec3 origin;
    wg_leg_origin(course, racer, &origin);
    double radius = is_flat(target) ? 0 : waypoint_of(target)->radius;
    return (wg_clear_way){.revision = course->revision,
                          .is_simple =
                              is_flat(target) || track_of(racer)->miss_rule != WG_MISS_APPROACH,
                          .center = center,
                          .middle = v3_lerp(origin, center, 0.5),
                          .forward = wg_facing_of(target),
                          .radius_squared = radius * radius,
                          .reach_squared = wg_leg_reach_squared(target, v3_sub(center, origin))};
}

/* Each test leaves a margin, so that rounding cannot make it differ from the full judgement. */
bool wg_is_way_clear(const wg_course *course, const wg_node *racer, const wg_frame_path *path) {
    wg_clear_way *way = &racer->racer->way;
    if (way->revision != course->revision)
        *way = find_way(course, racer);
    wg_vec3 move = v3_sub(path->to, path->from);
    wg_vec3 ahead = v3_sub(way->center, path->to);
    wg_vec3 from = v3_sub(path->from, way->middle);
    wg_vec3 to = v3_sub(path->to, way->middle);
    double closing = v3_dot(ahead, move);
    double left_squared = v3_dot(ahead, ahead);
    double short_by = v3_dot(ahead, way->forward);
    return way->is_simple && !racer->racer->run.beside && closing > 0 &&
           closing * closing >
               1.01 * WG_HEADING_FOR * WG_HEADING_FOR * left_squared * v3_dot(move, move) &&
           left_squared > 1.01 * way->radius_squared && short_by > 0 &&
           short_by * short_by > 1e-6 * left_squared &&
           greater(v3_dot(from, from), v3_dot(to, to)) < 0.99 * way->reach_squared;
}
