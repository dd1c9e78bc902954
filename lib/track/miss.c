/* On a straight, a racer has gone by a waypoint once it is beyond a plane across the road. Where
 * the track turns, that plane cuts the road elsewhere too, so a racer may be beyond it and still
 * on its way. So this file first decides whether the track is straight at the waypoint. If not,
 * a racer misses a sphere only once it is moving away, and a flat waypoint only close by. */
#include "track/miss.h"

#include "track/route.h"

/* Where the track turns, a waypoint's plane cuts the road elsewhere too. So a miss must be within
 * this many half-sizes of the centre, or this share of the leg. */
#define NEAR_HALF_SIZES 3.0
#define NEAR_SHARE 0.25

/* Cosines of angles from the waypoint's forward direction. */
#define STRAIGHT_ON 0.985 /* 10 degrees */
#define FLYING_PAST 0.707 /* 45 */
#define RIGHT_ANGLE 1e-6  /* 90, with room for rounding */
#define ABEAM (-0.26)     /* 105 */

#define NEVER 2.0

typedef struct approach {
    wg_vec3 way; /* from where the road last runs straight for the waypoint, to its centre */
    bool follows_waypoint;
} approach;

static approach approach_to(const wg_course *course, const wg_node *racer, const wg_node *target) {
    wg_vec3 center = wg_target_pose(target).position;
    wg_vec3 origin;
    bool follows_waypoint = wg_leg_origin(course, racer, &origin);
    wg_polyline via = wg_via_of(target);
    /* A route may end at the centre, or about there. */
    for (size_t i = via.count; i-- > 0 && i + 2 >= via.count;)
        if (i + 2 == via.count || wg_distance_to(target, via.points[i]) > wg_half_size_of(target))
            return (approach){v3_sub(center, via.points[i]), follows_waypoint};
    return (approach){v3_sub(center, origin), follows_waypoint};
}

/* Whether the track leaves a waypoint along its forward direction, or ends there. */
static bool runs_on(const wg_course *course, const wg_node *target, const wg_node **next) {
    *next = wg_choice(wg_successors_of(course, course->circuit, waypoint_of(target)->index), 0);
    wg_vec3 onward =
        *next ? v3_sub(wg_target_pose(*next).position, wg_target_pose(target).position) : V3_ZERO;
    return v3_is_zero(onward) || v3_dot(v3_unit(onward), wg_facing_of(target)) > STRAIGHT_ON;
}

/* Whether the road runs straight through a waypoint. The first waypoint has no leg before it, so
 * the legs after it decide. But if the start is off to its side, and only just beyond its plane,
 * the road turns there. */
static bool is_straight_at(const wg_course *course, const wg_node *target, approach leg) {
    const wg_node *next;
    if (!runs_on(course, target, &next))
        return false;
    wg_vec3 forward = wg_facing_of(target);
    double cosine = v3_dot(v3_unit(leg.way), forward);
    if (leg.follows_waypoint || wg_via_of(target).count)
        return cosine > STRAIGHT_ON;
    if (cosine < 0 && cosine > ABEAM)
        return false;
    return !next ||
           (v3_dot(wg_facing_of(next), forward) > STRAIGHT_ON && runs_on(course, next, &next));
}

static double near_range(const wg_node *target, approach leg) {
    return greater(NEAR_HALF_SIZES * wg_half_size_of(target), NEAR_SHARE * v3_length(leg.way));
}

/* The fraction from which a path stays over `depth` beyond the centre, along `normal`. */
static double beyond_from(wg_vec3 from, wg_vec3 to, wg_vec3 normal, double depth) {
    double before = v3_dot(from, normal) - depth;
    double after = v3_dot(to, normal) - depth;
    return !(after > 0) ? NEVER : before > 0 ? 0 : before / (before - after);
}

double wg_sphere_passing(const wg_course *course, const wg_node *racer, const wg_node *target,
                         wg_vec3 from, wg_vec3 to) {
    const wg_run *run = &racer->racer->run;
    wg_vec3 move = v3_sub(to, from);
    /* Positions may arrive less often than frames do, so a stop says nothing of where it heads. */
    if (v3_is_zero(move) && (course->race || !v3_equal(run->last, run->placed)))
        return NEVER;

    approach leg = approach_to(course, racer, target);
    wg_vec3 forward = wg_facing_of(target);
    wg_vec3 way = v3_unit(leg.way);
    double radius = waypoint_of(target)->radius;
    double receding = v3_is_zero(move) ? 0 : beyond_from(from, to, move, 0);
    if (v3_dot(way, forward) < RIGHT_ANGLE && !is_straight_at(course, target, leg)) {
        double at = greater(beyond_from(from, to, way, radius), receding);
        return at <= 1 && v3_length(v3_lerp(from, to, at)) <= near_range(target, leg) ? at : NEVER;
    }
    double at = beyond_from(from, to, forward, radius);
    /* A ship that overshoots the waypoint before may swing out beyond this one's plane. */
    if (leg.follows_waypoint)
        at = greater(at, beyond_from(from, to, way, -v3_length(leg.way) / 2));
    bool flies_past = at <= 1 && v3_dot(v3_unit(move), forward) > FLYING_PAST &&
                      is_straight_at(course, target, leg);
    return flies_past ? at : greater(at, receding);
}

double wg_flat_miss_range(const wg_course *course, const wg_node *racer, const wg_node *target) {
    approach leg = approach_to(course, racer, target);
    return is_straight_at(course, target, leg) ? HUGE_VAL : near_range(target, leg);
}
