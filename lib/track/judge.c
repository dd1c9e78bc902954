#include "track/judge.h"

#include "body/pose.h"
#include "rules/waypoint.h"
#include "track/cursor.h"
#include "track/miss.h"
#include "track/moving.h"
#include "track/rearm.h"
#include <float.h>

/* With `via`, a miss is called only from this share of the leg on. */
#define LAST_QUARTER 0.75

enum {
    DUE_STEPS = 256
};

/* The rest of a path as a waypoint sees it: from its centre, and in its own axes. */
typedef struct view {
    const wg_node *target;
    wg_waypoint waypoint;
    wg_vec3 from, to;
} view;

static wg_vec3 point_at(wg_vec3 from, wg_vec3 to, double fraction) {
    return fraction < 1 ? v3_lerp(from, to, fraction) : to;
}

static wg_vec3 approach_origin(const wg_course *course, const wg_node *racer) {
    wg_vec3 origin;
    return wg_leg_origin(course, racer, &origin) ? origin : racer->racer->run.placed;
}

static view view_of(const wg_course *course, const wg_node *racer, const wg_node *target,
                    const wg_frame_path *path, double opens) {
    wg_pose now = wg_target_pose(target);
    view seen = {target, wg_unpack_waypoint(target),
                 seen_from(target, now, point_at(path->from, path->to, opens)),
                 seen_from(target, now, path->to)};
    if (waypoint_of(target)->moving_slot && !wg_same_pose(wg_last_pose(course, target), now))
        seen.from =
            point_at(seen_from(target, wg_last_pose(course, target), path->from), seen.to, opens);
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
static bool begins_on_plane(const view *seen, const wg_frame_path *path) {
    double rounding = 16 * DBL_EPSILON * (v3_length(path->from) + v3_length(path->to));
    return fabs(past_plane(&seen->waypoint, seen->from)) <= rounding;
}

/* Outside a race, a miss is timed at the end of its frame. */
static wg_verdict pass_sphere(const wg_course *course, const wg_node *racer, const view *seen,
                              double *fraction) {
    double at = wg_sphere_passing(course, racer, seen->target, seen->from, seen->to);
    *fraction = course->race ? lesser(at, 1) : 1;
    return at <= 1 ? WG_VERDICT_MISSED : WG_VERDICT_NONE;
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
                             const wg_frame_path *path, double *fraction) {
    const wg_track *track = track_of(racer);
    const wg_waypoint *waypoint = &seen->waypoint;
    /* A straight path cannot leave a waypoint and come back, so it takes none twice. */
    bool lapped = path->passed >= waypoints_in_lap(course, track);
    bool disarmed = wg_is_disarmed(&racer->racer->run, waypoint->index);

    if (waypoint->shape != WG_WAYPOINT_SPHERE) {
        if (lapped || disarmed || (path->passed && begins_on_plane(seen, path)))
            return WG_VERDICT_NONE;
        return wg_waypoint_sweep(waypoint, V3_ZERO, seen->from, seen->to, fraction);
    }
    if (!track->sweep && path->passed)
        return WG_VERDICT_NONE;

    bool barred = lapped || disarmed;
    wg_verdict verdict = track->sweep && !barred
                             ? wg_waypoint_sweep(waypoint, V3_ZERO, seen->from, seen->to, fraction)
                             : wg_waypoint_test(waypoint, V3_ZERO, seen->to);
    if (verdict == WG_VERDICT_REACHED && !barred)
        return verdict;
    if (track->miss_rule == WG_MISS_AUTO)
        return barred ? WG_VERDICT_NONE : pass_sphere(course, racer, seen, fraction);
    if (course->race)
        return barred ? WG_VERDICT_NONE : cross_miss_plane(seen, fraction);
    return verdict == WG_VERDICT_MISSED ? verdict : WG_VERDICT_NONE;
}

static wg_ruling judge_choice(const wg_course *course, const wg_node *racer, wg_choices choices,
                              int32_t choice, const wg_frame_path *path, double opens) {
    view seen = view_of(course, racer, choices.items[choice], path, opens);
    double fraction = 1;
    wg_verdict verdict = judge_view(course, racer, &seen, path, &fraction);
    return (wg_ruling){verdict, choices.items[choice], choice, wg_between(opens, 1, fraction), 0};
}

static bool in_range(const wg_course *course, const wg_node *racer, const wg_node *target,
                     wg_vec3 offset) {
    bool is_auto_flat = track_of(racer)->miss_rule == WG_MISS_AUTO && is_flat(target);
    return v3_length(offset) <= (is_auto_flat && !course->race
                                     ? wg_flat_miss_range(course, racer, target)
                                     : rules_of(course)->miss_range * wg_half_size_of(target));
}

/* Outside a race a racer has no cursor, so the nearest place on the route must do. */
static bool is_near_leg_end(const wg_route *route, const wg_node *racer, const wg_node *target,
                            wg_vec3 point) {
    wg_leg leg;
    wg_lay_leg(route, racer->racer->standing.last_choice, target, &leg);
    double along = leg.length;
    wg_leg_query search = {
        .point = point, .from = along, .charge = 1e-12, .limit = HUGE_VAL, .steps = DUE_STEPS};
    wg_leg_search(&leg, search, &along);
    return along >= LAST_QUARTER * leg.length;
}

/* A road may cross a waypoint's plane, close by, long before it comes to the waypoint. */
static bool is_due(const wg_course *course, const wg_node *racer, const wg_ruling *miss,
                   const wg_frame_path *path) {
    wg_route route = wg_route_of(course, racer);
    wg_vec3 point = point_at(path->from, path->to, miss->at);
    if (!wg_via_of(miss->target).count || !route.total)
        return true;
    if (!course->race)
        return track_of(racer)->miss_rule != WG_MISS_AUTO ||
               is_near_leg_end(&route, racer, miss->target, point);
    wg_stretch *stretch = racer->racer->stretch;
    wg_cursor cursor = racer->racer->standing.cursor;
    wg_follow(&route, stretch, &cursor, point_at(path->from, path->to, path->judged), point);
    /* On a branch to another of the choices, that one is the racer's to take or miss. */
    return cursor.legs_back == 0 && cursor.along >= LAST_QUARTER * stretch->leg.length &&
           (cursor.choice == miss->choice || cursor.along + stretch->width >= stretch->leg.length);
}

/* Of a waypoint that the view has not missed. Where the track turns sharply, a sphere's forward
 * direction says nothing, and the racer's own must. */
static bool is_ahead_of(const wg_node *racer, const view *seen, const wg_frame_path *path) {
    wg_waypoint facing = seen->waypoint;
    if (track_of(racer)->miss_rule == WG_MISS_AUTO && !is_flat(seen->target))
        facing.forward = v3_sub(path->to, path->from);
    return past_plane(&facing, seen->from) < 0;
}

static bool has_another_ahead(const wg_course *course, const wg_node *racer, wg_choices choices,
                              const wg_ruling *miss, const wg_frame_path *path, double opens) {
    for (int32_t choice = 0; choice < choices.count; choice++) {
        if (choice == miss->choice)
            continue;
        wg_ruling other = judge_choice(course, racer, choices, choice, path, opens);
        view seen = view_of(course, racer, other.target, path, miss->at);
        /* If two waypoints share a plane, rounding could put each ahead of the other. So compare
         * the times at which the path crosses them. */
        bool ahead = other.verdict == WG_VERDICT_MISSED ? other.at > miss->at + 1e-9
                                                        : is_ahead_of(racer, &seen, path);
        if (ahead && in_range(course, racer, other.target, seen.from))
            return true;
    }
    return false;
}

/* How far a miss was. For a sphere, that is the closest approach of the racer's present line. */
static double distance_outside(const view *seen, wg_vec3 offset) {
    if (seen->waypoint.shape != WG_WAYPOINT_SPHERE)
        return wg_distance_outside(&seen->waypoint, offset);
    wg_vec3 way = v3_unit(v3_sub(seen->to, seen->from));
    wg_vec3 nearest = v3_madd(offset, way, -greater(v3_dot(offset, way), 0));
    return greater(v3_length(nearest) - seen->waypoint.radius, 0);
}

static bool confirm_miss(const wg_course *course, const wg_node *racer, wg_choices choices,
                         wg_ruling *miss, const wg_frame_path *path, double opens) {
    wg_vec3 offset = view_of(course, racer, miss->target, path, miss->at).from;
    if (!in_range(course, racer, miss->target, offset) || !is_due(course, racer, miss, path) ||
        has_another_ahead(course, racer, choices, miss, path, opens))
        return false;
    view whole = view_of(course, racer, miss->target, path, 0);
    miss->missed_by = distance_outside(&whole, offset);
    return true;
}

wg_ruling wg_judge(const wg_course *course, const wg_node *racer, wg_choices choices,
                   const wg_frame_path *path, double opens, bool may_miss) {
    wg_ruling best = {.verdict = WG_VERDICT_NONE};
    for (int32_t choice = 0; choice < choices.count; choice++) {
        wg_ruling ruling = judge_choice(course, racer, choices, choice, path, opens);
        bool taken = best.verdict == WG_VERDICT_REACHED;
        if (ruling.verdict == WG_VERDICT_REACHED && (!taken || ruling.at < best.at))
            best = ruling;
        if (ruling.verdict != WG_VERDICT_MISSED || taken || !may_miss ||
            !confirm_miss(course, racer, choices, &ruling, path, opens))
            continue;
        /* Of those missed together, the event names the nearest. */
        if (best.verdict == WG_VERDICT_NONE || ruling.at < best.at - 1e-9 ||
            (ruling.at <= best.at + 1e-9 && ruling.missed_by < best.missed_by))
            best = ruling;
    }
    return best;
}

wg_ruling wg_judge_bypassed(wg_choices choices, const wg_frame_path *path, double at) {
    wg_ruling nearest = {.verdict = WG_VERDICT_MISSED, .at = at, .missed_by = HUGE_VAL};
    for (int32_t choice = 0; choice < choices.count; choice++) {
        const wg_node *target = choices.items[choice];
        wg_waypoint waypoint = wg_unpack_waypoint(target);
        wg_vec3 offset =
            seen_from(target, wg_target_pose(target), point_at(path->from, path->to, at));
        double distance = is_flat(target) ? v3_length(v3(wg_distance_outside(&waypoint, offset),
                                                         past_plane(&waypoint, offset), 0))
                                          : greater(v3_length(offset) - waypoint.radius, 0);
        if (distance < nearest.missed_by)
            nearest = (wg_ruling){WG_VERDICT_MISSED, target, choice, at, distance};
    }
    return nearest;
}
