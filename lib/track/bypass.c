/* A racer that passes through a later waypoint has left its active one out, unless the track gives
 * it a reason to be there. These are the reasons:
 *
 * - It is heading for the active waypoint, inside a ball round the leg. That is nearly every
 *   frame, and needs no search.
 * - The leg itself leads through that place, as where a track crosses itself or uses a place twice.
 * - It is crossing the waypoint against the track's direction, as from the next lane of a hairpin.
 * - It has gone back, as its tour tells. */
#include "track/bypass.h"

#include "track/distance.h"
#include "track/moving.h"
#include "track/rearm.h"
#include "track/tour.h"

/* Cosines between a move and a direction. */
#define IN_LINE_WITH 0.9
#define BACKWARDS (-0.25)

/* The radius of the ball round a leg's middle, in lengths of the leg. */
#define BALL 0.75

/* A racer is on a leg within this many half-sizes of it. */
#define CORRIDOR 2.0

/* A square's corner is this many half-sizes from its centre, rounded up. */
#define CORNER 1.42

enum {
    MOST_LEGS_TRIED = 64, /* for the one that a racer is on */
    LEG_SEARCH_STEPS = 1024,
};

/* The path as a waypoint's centre sees it. */
typedef struct flyby {
    wg_vec3 start, move;
} flyby;

static flyby flyby_of(const wg_course *course, const wg_node *target, const wg_frame_path *path) {
    wg_vec3 start = v3_sub(path->from, wg_last_pose(course, target).position);
    return (flyby){start, v3_sub(v3_sub(path->to, wg_target_pose(target).position), start)};
}

double wg_leg_reach_squared(const wg_node *target, wg_vec3 leg) {
    double reach = BALL * v3_length(leg) + wg_half_size_of(target);
    return reach * reach;
}

/* Whether the racer heads for an active waypoint within this cosine, and inside the ball round
 * the leg, all the way between two fractions of the path. */
static bool is_on_way(const wg_course *course, const wg_node *racer, const wg_frame_path *path,
                      const double between[2], double cosine) {
    wg_choices active = wg_active_choices(course, racer);
    wg_vec3 origin;
    wg_leg_origin(course, racer, &origin);
    for (int32_t choice = 0; choice < active.count; choice++) {
        const wg_node *target = active.items[choice];
        flyby by = flyby_of(course, target, path);
        wg_vec3 back = v3_sub(origin, wg_target_pose(target).position);
        wg_vec3 first = v3_madd(by.start, by.move, between[0]);
        wg_vec3 last = v3_madd(by.start, by.move, between[1]);
        wg_vec3 first_off = v3_madd(first, back, -0.5);
        wg_vec3 last_off = v3_madd(last, back, -0.5);
        double closing = -v3_dot(last, by.move);
        if (closing > 0 &&
            closing * closing > cosine * cosine * v3_dot(last, last) * v3_dot(by.move, by.move) &&
            greater(v3_dot(first_off, first_off), v3_dot(last_off, last_off)) <=
                wg_leg_reach_squared(target, back))
            return true;
    }
    return false;
}

void wg_follow_waypoints(const wg_course *course, const wg_node *racer, const wg_frame_path *path) {
    wg_run *run = &racer->racer->run;
    if (has_stopped(racer) || v3_equal(path->from, path->to) ||
        (!run->beside && is_on_way(course, racer, path, (double[]){1, 1}, 0)))
        return;
    wg_tour way = wg_tour_of(course, racer);
    if (way.is_loop)
        run->beside = wg_step_towards(&way, path->to) % way.route.total;
}

/* The direction in which the route runs through a waypoint. It is zero where that doubles back. */
static wg_vec3 direction_through(const wg_tour *way, const wg_node *target) {
    if (is_flat(target))
        return wg_facing_of(target);
    const wg_route *route = &way->route;
    int32_t index = waypoint_of(target)->index;
    double width = wg_half_size_of(target);
    wg_leg leg;
    wg_lay_leg(route, 0, target, &leg);
    wg_vec3 in = v3_unit(v3_sub(leg.to, wg_leg_point(&leg, leg.length - width)));
    const wg_node *next = wg_choice(wg_successors_of(way->course, route->circuit, index), 0);
    if (!next)
        return in;
    wg_lay_leg(route, 0, next, &leg);
    return v3_scale(v3_add(in, v3_unit(v3_sub(wg_leg_point(&leg, width), leg.from))), 0.5);
}

/* The cosine between the racer's move and the route through a waypoint. */
static double alignment(const wg_tour *way, const wg_node *target, const wg_frame_path *path) {
    return v3_dot(v3_unit(flyby_of(way->course, target, path).move),
                  direction_through(way, target));
}

/* A point of the path, and the unit direction of its move. */
typedef struct passage {
    wg_vec3 point, direction;
} passage;

static bool runs_along(wg_leg *leg, passage at, double width) {
    double along = 0;
    wg_leg_query search = {
        .point = at.point, .charge = 1e-12, .limit = CORRIDOR * width, .steps = LEG_SEARCH_STEPS};
    if (!wg_leg_search(leg, search, &along))
        return false;
    wg_vec3 way =
        v3_unit(v3_sub(wg_leg_point(leg, along + width / 2), wg_leg_point(leg, along - width / 2)));
    bool is_past_end = along + width > leg->length && v3_dot(v3_sub(at.point, leg->to), way) > 0 &&
                       v3_dot(v3_sub(at.point, leg->to), at.direction) > 0;
    return !is_past_end && v3_dot(way, at.direction) > BACKWARDS;
}

/* Without `via` the route is only a guess, so the straight line counts too. */
static bool is_on_leg(const wg_tour *way, int32_t steps, passage at) {
    wg_choices choices = wg_choices_at(way->course, wg_tour_index(way, steps));
    int32_t origin = steps == 1 ? way->racer->racer->standing.last_choice : 0;
    for (int32_t choice = 0; choice < choices.count; choice++) {
        const wg_node *target = choices.items[choice];
        wg_leg leg;
        wg_lay_leg(&way->route, origin, target, &leg);
        if (runs_along(&leg, at, wg_half_size_of(target)))
            return true;
        wg_vec3 from = leg.from;
        if (steps == 1)
            wg_leg_origin(way->course, way->racer, &from);
        wg_leg_straight(&leg, from, leg.to);
        if (!wg_via_of(target).count && runs_along(&leg, at, wg_half_size_of(target)))
            return true;
    }
    return false;
}

/* Whether the racer is driving back along a leg that it has done, beside which it passes a waypoint
 * with this alignment. One that is in line with that waypoint must be close to the leg too, or it
 * has changed to the other lane of a hairpin. */
static bool is_backing_up(const wg_tour *way, passage at, double aligned) {
    int32_t beside = way->is_loop ? way->racer->racer->run.beside : 1;
    if (beside < 0 && wg_goes_wrong_way(way->course, way->racer))
        return true;
    for (int32_t leg = beside; leg <= beside + 1 && leg <= 0; leg++) {
        wg_vec3 from = wg_tour_center(way, leg - 1);
        wg_vec3 to = wg_tour_center(way, leg);
        wg_vec3 chord = v3_sub(to, from);
        if (is_on_leg(way, leg, (passage){at.point, v3_scale(at.direction, -1)}) ||
            (aligned < IN_LINE_WITH && v3_dot(at.direction, chord) < 0 &&
             v3_length(v3_sub(at.point, v3_lerp(from, to, 0.5))) <= BALL * v3_length(chord)))
            return true;
    }
    return false;
}

bool wg_came_backwards(const wg_course *course, const wg_node *racer, const wg_frame_path *path,
                       const wg_ruling *ruling) {
    if (racer->racer->run.beside >= 0 || wg_has_missed(course, racer))
        return false;
    wg_tour way = wg_tour_of(course, racer);
    if (!way.is_loop || way.route.total < 3)
        return false;
    double aligned = alignment(&way, ruling->target, path);
    passage at = {v3_lerp(path->from, path->to, ruling->at), v3_unit(v3_sub(path->to, path->from))};
    return aligned < 0 || wg_goes_wrong_way(course, racer) ||
           (!is_on_leg(&way, 1, at) && is_backing_up(&way, at, aligned));
}

/* A later waypoint may stand in the same place as the one that it has just taken. */
static bool is_leaving_previous(const wg_tour *way, const wg_node *later, passage at) {
    const wg_node *previous = wg_previous_waypoint(way->course, way->racer);
    if (!previous || wg_distance_to(previous, wg_target_pose(later).position) >
                         wg_half_size_of(previous) + wg_half_size_of(later))
        return false;
    if (!is_flat(previous))
        return wg_is_disarmed(&way->racer->racer->run, waypoint_of(previous)->index);
    wg_vec3 facing = wg_facing_of(previous);
    wg_vec3 offset = v3_sub(at.point, wg_target_pose(previous).position);
    return v3_dot(at.direction, facing) > 0 &&
           fabs(v3_dot(offset, facing)) < wg_half_size_of(previous) / 2;
}

/* The fraction of the path at which it leaves a waypoint that it has entered. */
static double leaving(const wg_ruling *entry, flyby by) {
    if (is_flat(entry->target))
        return entry->at;
    double nearest = -v3_dot(by.start, by.move) / v3_dot(by.move, by.move);
    double gap = v3_length(v3_madd(by.start, by.move, nearest));
    double radius = waypoint_of(entry->target)->radius;
    return nearest + sqrt(greater(radius * radius - gap * gap, 0)) / v3_length(by.move);
}

/* No road leads on from the last waypoint, so it may also be met straight from the racer's own. */
static bool heads_for_end(const wg_tour *way, const wg_node *target, passage at) {
    wg_vec3 origin;
    return !way->route.circuit && waypoint_of(target)->index + 1 == way->route.total &&
           wg_leg_origin(way->course, way->racer, &origin) &&
           v3_dot(at.direction, v3_unit(v3_sub(wg_target_pose(target).position, origin))) >
               WG_HEADING_FOR;
}

typedef struct bypass_search {
    const wg_course *course;
    const wg_node *racer;
    const wg_frame_path *path;
    double from, to;
    int32_t steps; /* to the waypoint that was found */
    wg_bypass found;
} bypass_search;

static void consider(int32_t index, void *user) {
    bypass_search *own = user;
    const wg_course *course = own->course;
    const wg_frame_path *path = own->path;
    int32_t active = active_index(course, own->racer);
    if (index == active || index == active - 1)
        return;
    wg_ruling entry =
        wg_judge(course, own->racer, wg_choices_at(course, index), path, own->from, false);
    if (entry.verdict != WG_VERDICT_REACHED || entry.at > own->to)
        return;
    wg_tour way = wg_tour_of(course, own->racer);
    flyby by = flyby_of(course, entry.target, path);
    if (index >= way.route.total || v3_is_zero(by.move) ||
        index >= wg_index_next_unused(&course->index, active))
        return;
    int32_t steps = wg_steps_to(&way, index, v3_lerp(path->from, path->to, entry.at));
    /* Of several, the first in the track's order leaves out least. */
    if (steps < 2 || (way.is_loop && steps >= way.route.total) ||
        (own->steps && steps > own->steps))
        return;

    double exit = lesser(leaving(&entry, by), own->to);
    passage at = {v3_lerp(path->from, path->to, exit), v3_unit(by.move)};
    double aligned = alignment(&way, entry.target, path);
    if ((aligned < 0 && !heads_for_end(&way, entry.target, at)) ||
        is_leaving_previous(&way, entry.target, at) || is_backing_up(&way, at, aligned) ||
        (!wg_has_gone_on(own->racer) && is_on_way(course, own->racer, path, (double[]){exit, exit},
                                                  aligned > WG_HEADING_FOR ? WG_HEADING_FOR : 0)))
        return;
    /* It may have left out less, and be on another leg that comes by here. */
    int32_t leg = 1;
    while (leg < steps && !(leg <= MOST_LEGS_TRIED && is_on_leg(&way, leg, at)))
        leg++;
    if (leg == 1)
        return;
    own->steps = steps;
    own->found = (wg_bypass){leg - 1, leg == steps, entry};
}

static wg_bounds box_of_stop(const wg_stop *stop, void *user) {
    const bypass_search *own = user;
    wg_choices choices = wg_choices_of_stop(stop);
    wg_bounds box = {0};
    for (int32_t choice = 0; choice < choices.count; choice++) {
        const wg_node *target = choices.items[choice];
        wg_bounds swept =
            wg_bounds_between(wg_last_pose(own->course, target).position,
                              wg_target_pose(target).position, CORNER * wg_half_size_of(target));
        box = choice ? wg_bounds_union(&box, &swept) : swept;
    }
    return box;
}

wg_bypass wg_find_bypass(wg_course *course, const wg_node *racer, const wg_frame_path *path,
                         double from, double to) {
    if ((!wg_has_gone_on(racer) &&
         is_on_way(course, racer, path, (double[]){from, to}, WG_HEADING_FOR)) ||
        (v3_equal(path->from, path->to) && !course->moving.count))
        return (wg_bypass){0};
    bypass_search own = {.course = course, .racer = racer, .path = path, .from = from, .to = to};
    wg_index_search(&course->index, &(wg_index_query){wg_bounds_between(path->from, path->to, 0),
                                                      box_of_stop, consider, &own});
    return own.found;
}
