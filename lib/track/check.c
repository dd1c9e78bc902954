/* Warnings about a track that is valid but will not race as its designer meant. */
#include "body/pose.h"
#include "store/warnings.h"
#include "track/route.h"

/* One percent, and enough more that 1.01 itself passes. */
#define FORWARD_TOLERANCE (0.01 + 1e-12)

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
    if (!node->components[WG_RENDERABLE])
        WG_TRY(wg_warn_once(course->store, node, WG_WARNING_NO_RENDERABLE, "Renderable",
                            "this gate has no Renderable to show its state"));
    return WG_OK;
}

/* An endless track may begin anywhere, and what has been removed from it is no gap. */
static wg_status check_gap(wg_course *course, wg_node *node, int32_t index) {
    if (!index || !wg_is_first_leg(course, 0, index) ||
        (course->endless && wg_next_index(course, 0) == index))
        return WG_OK;
    int32_t missing =
        wg_next_index(course, course->unbroken) == index ? course->unbroken : index - 1;
    return wg_warn_once(course->store, node, WG_WARNING_INDEX_MISSING, "Waypoint.index",
                        "index %d is missing, so the track stalls there, before this gate's %d",
                        missing, index);
}

static wg_status check_reach(wg_course *course, wg_node *node) {
    const wg_track *track = track_of(node);
    int32_t total = waypoints_in_lap(course, track);
    if (wg_next_index(course, total - 1) == WG_NO_WAYPOINT)
        return wg_warn_once(course->store, node, WG_WARNING_INDEX_MISSING,
                            "WaypointTrack.totalCount",
                            "totalCount is %d, but index %d is missing, so the track stalls there",
                            total, course->unbroken);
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

/* What a check needs to know of the racers. */
typedef struct checker {
    wg_course *course;
    wg_node *by_forward; /* the first that misses by the forward rule, outside a race */
} checker;

/* One warning serves the whole track. */
static wg_status check_turn(const checker *own, const wg_node *target) {
    const wg_course *course = own->course;
    const wg_track *track = track_of(own->by_forward);
    int32_t index = waypoint_of(target)->index;
    int32_t total = waypoints_in_lap(course, track);
    const wg_node *before = wg_choice(wg_origins_of(course, track->laps > 1 ? total : 0, index), 0);
    if (index >= total || !starts_past(before, target))
        return WG_OK;
    return wg_warn_once(course->store, own->by_forward, WG_WARNING_MISS_RULE,
                        "WaypointTrack.missRule",
                        "%s lies past the miss plane of %s, which follows it, so a perfect run "
                        "misses there; set missRule to \"auto\"",
                        before->name, target->name);
}

static wg_status check_overlap(wg_course *course, wg_node *sphere) {
    int32_t index = waypoint_of(sphere)->index;
    wg_choices next = wg_successors_of(course, course->circuit, index);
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

static wg_status check_stop(int32_t index, wg_stop *stop, void *user) {
    const checker *own = user;
    wg_choices all = wg_all_of_stop(stop);
    for (int32_t i = 0; i < all.count; i++)
        WG_TRY(check_waypoint(own->course, all.items[i]));
    wg_choices choices = wg_choices_of_stop(stop);
    WG_TRY(check_gap(own->course, choices.items[0], index));
    for (int32_t i = 0; i < choices.count; i++) {
        if (own->by_forward)
            WG_TRY(check_turn(own, choices.items[i]));
        if (!is_flat(choices.items[i]))
            WG_TRY(check_overlap(own->course, choices.items[i]));
    }
    return WG_OK;
}

wg_status wg_course_check(wg_course *course) {
    checker own = {course, NULL};
    /* In a race only crossing a miss plane counts, so beginning past one does no harm. */
    for (size_t i = course->racers.count; !course->race && i-- > 0;) {
        wg_node *node = course->racers.items[i];
        if (node->racer->entry != WG_ENTRY_NONE && track_of(node)->miss_rule == WG_MISS_FORWARD)
            own.by_forward = node;
    }
    WG_TRY(wg_index_work(&course->index, WG_TO_CHECK, check_stop, &own));
    for (size_t i = 0; course->index.count && i < course->racers.count; i++) {
        wg_node *node = course->racers.items[i];
        if (node->racer->entry != WG_ENTRY_NONE && !track_of(node)->endless)
            WG_TRY(check_reach(course, node));
    }
    return WG_OK;
}
