#include "track/judge.h"

#include "body/pose.h"
#include "rules/waypoint.h"
#include "track/drift.h"
#include "track/follow.h"
#include "track/hold.h"
#include <float.h>

/* With `via`, a miss is called only from this share of the leg on. */
#define LAST_QUARTER 0.75

/* The rest of a stride as a waypoint sees it: from its centre, and in its own axes. */
typedef struct view {
    wg_waypoint waypoint;
    wg_vec3 from, to;
} view;

static wg_vec3 point_at(wg_vec3 from, wg_vec3 to, double fraction) {
    return fraction < 1 ? v3_lerp(from, to, fraction) : to;
}

static wg_vec3 approach_origin(const wg_course *course, const wg_node *racer) {
    const wg_node *previous = wg_previous_waypoint(course, racer);
    return previous ? wg_node_position(previous) : racer->racer->run.placed;
}

static view view_of(const wg_course *course, const wg_node *racer, const wg_node *target,
                    const wg_stride *stride, double opens) {
    wg_pose now = wg_pose_of(target);
    view seen = {wg_unpack_waypoint(target),
                 seen_from(target, now, point_at(stride->from, stride->to, opens)),
                 seen_from(target, now, stride->to)};
    if (waypoint_of(target)->drift && !wg_same_pose(wg_last_pose(course, target), now))
        seen.from =
            point_at(seen_from(target, wg_last_pose(course, target), stride->from), seen.to, opens);
    if (!is_flat(target) && track_of(racer)->miss_rule == WG_MISS_APPROACH)
        seen.waypoint.forward = v3_sub(now.position, approach_origin(course, racer));
    else if (!is_flat(target) && seen.waypoint.oriented)
        seen.waypoint.forward = wg_facing_of(target);
    return seen;
}

/* How far an offset is past the plane at which the waypoint is missed. */
static double past_plane(const wg_waypoint *waypoint, wg_vec3 offset) {
    double side = v3_dot(offset, v3_unit(waypoint->forward));
    return waypoint->shape == WG_WAYPOINT_SPHERE ? side - waypoint->radius : side;
}

/* Where two flat waypoints share a plane, rounding must not turn taking one into missing the next.
 */
static bool begins_on_plane(const view *seen, const wg_stride *stride) {
    double rounding = 16 * DBL_EPSILON * (v3_length(stride->from) + v3_length(stride->to));
    return fabs(past_plane(&seen->waypoint, seen->from)) <= rounding;
}

/* In a race a sphere is missed where the path crosses its plane, so no speed jumps the test. */
static wg_verdict cross_miss_plane(const view *seen, double *fraction) {
    double before = past_plane(&seen->waypoint, seen->from);
    double after = past_plane(&seen->waypoint, seen->to);
    if (!(before <= 0 && after > 0))
        return WG_VERDICT_NONE;
    *fraction = before / (before - after);
    return WG_VERDICT_MISSED;
}

/* *fraction is a fraction of the view, and 1 on entry. */
static wg_verdict judge_view(const wg_course *course, const wg_node *racer, const view *seen,
                             const wg_stride *stride, double *fraction) {
    const wg_track *track = track_of(racer);
    const wg_waypoint *waypoint = &seen->waypoint;
    /* A straight path cannot leave a waypoint and come back, so it takes none twice. */
    bool lapped = stride->passed >= track->total_count;
    bool held = wg_is_held(&racer->racer->run, waypoint->index);

    if (waypoint->shape != WG_WAYPOINT_SPHERE) {
        if (lapped || held || (stride->passed && begins_on_plane(seen, stride)))
            return WG_VERDICT_NONE;
        return wg_waypoint_sweep(waypoint, V3_ZERO, seen->from, seen->to, fraction);
    }
    if (!track->sweep && stride->passed)
        return WG_VERDICT_NONE;

    bool barred = lapped || held;
    wg_verdict verdict = track->sweep && !barred
                             ? wg_waypoint_sweep(waypoint, V3_ZERO, seen->from, seen->to, fraction)
                             : wg_waypoint_test(waypoint, V3_ZERO, seen->to);
    if (verdict == WG_VERDICT_REACHED && !barred)
        return verdict;
    if (course->race)
        return barred ? WG_VERDICT_NONE : cross_miss_plane(seen, fraction);
    return verdict == WG_VERDICT_MISSED ? verdict : WG_VERDICT_NONE;
}

/* The usual frame, which needs no view: short of a sphere that stands still, and too far from it to
 * touch it. */
static bool is_well_short(const wg_course *course, const wg_node *racer, const wg_node *target,
                          const wg_stride *stride) {
    const wg_stored_waypoint *sphere = waypoint_of(target);
    if (is_flat(target) || sphere->drift || sphere->oriented)
        return false;
    wg_vec3 center = wg_pose_of(target).position;
    wg_vec3 offset = v3_sub(stride->to, center), path = v3_sub(stride->to, stride->from);
    wg_vec3 forward = track_of(racer)->miss_rule == WG_MISS_APPROACH
                          ? v3_sub(center, approach_origin(course, racer))
                          : sphere->forward;
    /* The bound is above (radius + the path's length) squared, and takes no root. */
    return v3_dot(offset, forward) < 0 &&
           v3_dot(offset, offset) > 1.1 * sphere->radius * sphere->radius + 16 * v3_dot(path, path);
}

static wg_call judge_choice(const wg_course *course, const wg_node *racer, wg_choices choices,
                            int32_t choice, const wg_stride *stride, double opens) {
    if (is_well_short(course, racer, choices.items[choice], stride))
        return (wg_call){WG_VERDICT_NONE, choices.items[choice], choice, 1, 0};
    view seen = view_of(course, racer, choices.items[choice], stride, opens);
    double fraction = 1;
    wg_verdict verdict = judge_view(course, racer, &seen, stride, &fraction);
    return (wg_call){verdict, choices.items[choice], choice, wg_between(opens, 1, fraction), 0};
}

static bool in_range(const wg_course *course, const wg_node *target, wg_vec3 offset) {
    return !course->race ||
           v3_length(offset) <= race_of(course)->miss_range * wg_half_size_of(target);
}

/* A road may cross a waypoint's plane, close by, long before it comes to the waypoint. */
static bool is_due(const wg_course *course, const wg_node *racer, const wg_call *miss,
                   const wg_stride *stride) {
    wg_itinerary plan = wg_itinerary_of(course, racer);
    if (!course->race || !wg_via_of(miss->target).count || !plan.total)
        return true;
    wg_road *road = racer->racer->road;
    wg_cursor cursor = racer->racer->standing.cursor;
    wg_follow(&plan, road, &cursor, point_at(stride->from, stride->to, stride->judged),
              point_at(stride->from, stride->to, miss->at));
    /* On a branch to another of the choices, that one is the racer's to take or miss. */
    return cursor.legs_back == 0 && cursor.along >= LAST_QUARTER * road->leg.length &&
           (cursor.choice == miss->choice || cursor.along + road->width >= road->leg.length);
}

static bool has_another_ahead(const wg_course *course, const wg_node *racer, wg_choices choices,
                              const wg_call *miss, const wg_stride *stride, double opens) {
    for (int32_t choice = 0; choice < choices.count; choice++) {
        if (choice == miss->choice)
            continue;
        wg_call other = judge_choice(course, racer, choices, choice, stride, opens);
        view seen = view_of(course, racer, other.target, stride, miss->at);
        /* Of two in one plane, rounding could put each ahead of the other. Their times cannot. */
        bool ahead = other.verdict == WG_VERDICT_MISSED ? other.at > miss->at + 1e-9
                                                        : past_plane(&seen.waypoint, seen.from) < 0;
        if (ahead && in_range(course, other.target, seen.from))
            return true;
    }
    return false;
}

/* For a sphere it is how near the line came on which the racer is going away. */
static double distance_outside(const view *seen, wg_vec3 offset) {
    if (seen->waypoint.shape != WG_WAYPOINT_SPHERE)
        return wg_distance_outside(&seen->waypoint, offset);
    wg_vec3 way = v3_unit(v3_sub(seen->to, seen->from));
    wg_vec3 nearest = v3_madd(offset, way, -greater(v3_dot(offset, way), 0));
    return greater(v3_length(nearest) - seen->waypoint.radius, 0);
}

static bool confirm_miss(const wg_course *course, const wg_node *racer, wg_choices choices,
                         wg_call *miss, const wg_stride *stride, double opens) {
    wg_vec3 offset = view_of(course, racer, miss->target, stride, miss->at).from;
    if (!in_range(course, miss->target, offset) || !is_due(course, racer, miss, stride) ||
        has_another_ahead(course, racer, choices, miss, stride, opens))
        return false;
    view whole = view_of(course, racer, miss->target, stride, 0);
    miss->missed_by = distance_outside(&whole, offset);
    return true;
}

wg_call wg_judge(const wg_course *course, const wg_node *racer, wg_choices choices,
                 const wg_stride *stride, double opens, bool may_miss) {
    wg_call best = {.verdict = WG_VERDICT_NONE};
    for (int32_t choice = 0; choice < choices.count; choice++) {
        wg_call call = judge_choice(course, racer, choices, choice, stride, opens);
        bool taken = best.verdict == WG_VERDICT_REACHED;
        if (call.verdict == WG_VERDICT_REACHED && (!taken || call.at < best.at))
            best = call;
        if (call.verdict != WG_VERDICT_MISSED || taken || !may_miss ||
            !confirm_miss(course, racer, choices, &call, stride, opens))
            continue;
        /* Of those missed together, the event names the nearest. */
        if (best.verdict == WG_VERDICT_NONE || call.at < best.at - 1e-9 ||
            (call.at <= best.at + 1e-9 && call.missed_by < best.missed_by))
            best = call;
    }
    return best;
}

wg_call wg_call_bypassed(wg_choices choices, const wg_stride *stride, double at) {
    wg_call nearest = {.verdict = WG_VERDICT_MISSED, .at = at, .missed_by = HUGE_VAL};
    for (int32_t choice = 0; choice < choices.count; choice++) {
        const wg_node *target = choices.items[choice];
        wg_waypoint waypoint = wg_unpack_waypoint(target);
        wg_vec3 offset =
            seen_from(target, wg_pose_of(target), point_at(stride->from, stride->to, at));
        double distance = is_flat(target) ? v3_length(v3(wg_distance_outside(&waypoint, offset),
                                                         past_plane(&waypoint, offset), 0))
                                          : greater(v3_length(offset) - waypoint.radius, 0);
        if (distance < nearest.missed_by)
            nearest = (wg_call){WG_VERDICT_MISSED, target, choice, at, distance};
    }
    return nearest;
}
