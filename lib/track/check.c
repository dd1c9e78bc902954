/* Warnings about a track that is valid but will not race as its designer meant. */
#include "body/pose.h"
#include "store/warnings.h"
#include "track/course.h"

/* One percent, and enough more that 1.01 itself passes. */
#define FORWARD_TOLERANCE (0.01 + 1e-12)

static bool is_moved_by(wg_quat rotation, wg_vec3 axis) {
    return v3_dot(quat_rotate(rotation, axis), axis) < 1 - 1e-9;
}

/* A turn about its own axis makes no difference to a ring, or to a waypoint with its own up vector.
 */
static bool ignores_rotation(const wg_node *node) {
    const wg_stored_waypoint *waypoint = waypoint_of(node);
    wg_quat rotation = wg_target_pose(node).rotation;
    if (!is_flat(node) || waypoint->oriented || !v3_equal(waypoint->forward, v3(0, 0, 1)))
        return false;
    return is_moved_by(rotation, waypoint->forward) ||
           (waypoint->shape != WG_WAYPOINT_RING && v3_equal(waypoint->up, v3(0, 1, 0)) &&
            is_moved_by(rotation, waypoint->up));
}

static wg_status check_waypoint(wg_course *course, wg_node *node) {
    const wg_stored_waypoint *waypoint = waypoint_of(node);
    double length = v3_length(waypoint->forward);
    if (fabs(length - 1) > FORWARD_TOLERANCE)
        WG_TRY(wg_warn_once(course->store, node, WG_WARNING_FORWARD_LENGTH, "Waypoint.fx",
                            "the forward vector (fx, fy, fz) has length %g, expected 1; it is "
                            "normalised for use",
                            length));
    const wg_node *first = wg_main_choice(course, waypoint->index);
    if (first != node && !waypoint->alternative)
        WG_TRY(wg_warn_once(course->store, node, WG_WARNING_INDEX_REPEATED, "Waypoint.index",
                            "index %d is used twice; %s comes first in the scene, so it counts",
                            waypoint->index, first->name));
    if (ignores_rotation(node))
        WG_TRY(wg_warn_once(course->store, node, WG_WARNING_NOT_ORIENTED, "Waypoint.oriented",
                            "the entity is rotated, but its gate still faces +Z; set oriented to "
                            "true, or give fx, fy and fz"));
    if (!node->components[WG_RENDERABLE])
        WG_TRY(wg_warn_once(course->store, node, WG_WARNING_NO_RENDERABLE, "Renderable",
                            "this gate has no Renderable to show its state"));
    return WG_OK;
}

static int32_t index_after(const wg_course *course, size_t waypoints) {
    return waypoints ? waypoint_of(course->waypoints[waypoints - 1])->index + 1 : 0;
}

static wg_status check_gaps(wg_course *course) {
    for (size_t i = 0; i < course->waypoint_count; i++) {
        int32_t index = waypoint_of(course->waypoints[i])->index;
        if (index > index_after(course, i))
            WG_TRY(wg_warn_once(course->store, course->waypoints[i], WG_WARNING_INDEX_MISSING,
                                "Waypoint.index",
                                "index %d is missing, so the track stalls there, before this "
                                "gate's %d",
                                index_after(course, i), index));
    }
    return WG_OK;
}

static wg_status check_reach(wg_course *course, wg_node *node) {
    const wg_track *track = track_of(node);
    int32_t total = waypoints_in_lap(course, track);
    int32_t end = index_after(course, course->waypoint_count);
    if (total > end)
        return wg_warn_once(
            course->store, node, WG_WARNING_INDEX_MISSING, "WaypointTrack.totalCount",
            "totalCount is %d, but index %d is missing, so the track stalls there", total, end);
    if (track->current_index >= total && !track->completed)
        return wg_warn_once(course->store, node, WG_WARNING_INDEX_MISSING,
                            "WaypointTrack.currentIndex",
                            "index %d is missing from a lap of %d gates, so the track stalls there",
                            track->current_index, total);
    return WG_OK;
}

static bool starts_past(const wg_node *before, const wg_node *target) {
    wg_waypoint waypoint = wg_unpack_waypoint(target);
    if (waypoint.oriented)
        waypoint.forward = wg_facing_of(target);
    return before && !is_flat(target) &&
           wg_waypoint_test(&waypoint, wg_node_position(target), wg_node_position(before)) ==
               WG_VERDICT_MISSED;
}

static wg_status warn_of_turn(wg_course *course, wg_node *racer, const wg_node *before,
                              const wg_node *target) {
    return wg_warn_once(course->store, racer, WG_WARNING_MISS_RULE, "WaypointTrack.missRule",
                        "%s lies past the miss plane of %s, which follows it, so a perfect run "
                        "misses there; set missRule to \"approach\"",
                        before->name, target->name);
}

/* One warning serves the whole track: it goes to the first racer that would meet such a turn. */
static wg_status check_turns(wg_course *course) {
    const wg_node *sharp = NULL;
    for (size_t i = 0; i < course->waypoint_count && !sharp; i++)
        if (starts_past(wg_main_choice(course, waypoint_of(course->waypoints[i])->index - 1),
                        course->waypoints[i]))
            sharp = course->waypoints[i];

    const wg_node *first = wg_main_choice(course, 0);
    WG_EACH (i, course->racers) {
        wg_node *node = course->racers.items[i];
        const wg_track *track = track_of(node);
        if (node->racer->entry == WG_ENTRY_NONE || track->miss_rule != WG_MISS_FORWARD)
            continue;
        int32_t total = waypoints_in_lap(course, track);
        if (sharp && waypoint_of(sharp)->index < total)
            return warn_of_turn(course, node, wg_main_choice(course, waypoint_of(sharp)->index - 1),
                                sharp);
        const wg_node *final = wg_main_choice(course, total - 1);
        if (track->laps > 1 && first && starts_past(final, first))
            return warn_of_turn(course, node, final, first);
    }
    return WG_OK;
}

static wg_status check_overlap(wg_course *course, wg_node *sphere) {
    int32_t index = waypoint_of(sphere)->index;
    wg_choices next = wg_choices_at(course, index + 1 == course->circuit ? 0 : index + 1);
    for (int32_t choice = 0; choice < next.count; choice++) {
        const wg_node *after = next.items[choice];
        double apart = v3_length(v3_sub(wg_node_position(after), wg_node_position(sphere)));
        if (waypoint_of(after)->index != index && !is_flat(after) &&
            apart <= waypoint_of(after)->radius)
            return wg_warn_once(course->store, sphere, WG_WARNING_SPHERES_OVERLAP,
                                "Waypoint.radius",
                                "its centre lies inside %s, which follows it, so a racer can take "
                                "both at once; move them apart, or make that radius less than %g",
                                after->name, apart);
    }
    return WG_OK;
}

wg_status wg_course_check(wg_course *course) {
    if (!course->waypoint_count || course->checked)
        return WG_OK;
    WG_EACH (i, course->store->nodes)
        if (waypoint_of(course->store->nodes.items[i]))
            WG_TRY(check_waypoint(course, course->store->nodes.items[i]));
    WG_TRY(check_gaps(course));
    WG_EACH (i, course->racers)
        if (course->racers.items[i]->racer->entry != WG_ENTRY_NONE)
            WG_TRY(check_reach(course, course->racers.items[i]));
    /* In a race only crossing a miss plane counts, so beginning past one does no harm. */
    if (!course->race)
        WG_TRY(check_turns(course));
    for (size_t i = 0; i < course->waypoint_count; i++)
        if (!is_flat(course->waypoints[i]))
            WG_TRY(check_overlap(course, course->waypoints[i]));
    course->checked = true;
    return WG_OK;
}
