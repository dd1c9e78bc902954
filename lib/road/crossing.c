/* Whether the road passes through a waypoint, and forwards.
 *
 * A route runs from centre to centre, so it bends to meet a misplaced waypoint and cannot be the
 * judge. The road can: it is `via` alone, the waypoint's own joined to the next one's. Where the
 * points are too sparse to reach the opening, the waypoint passes if it continues their curve.
 * With no `via`, only the directions to its neighbours are known, and it must face along those. */
#include "road/survey.h"

/* Cosines. Sound circuits have waypoints up to 55 degrees off the road. */
#define ALONG_ROAD 0.34       /* 70 degrees */
#define ALONG_NEIGHBOURS 0.26 /* 75 degrees */

/* The sum of the unit ways in and out is shorter than this in a hairpin, of over 145 degrees, where
 * a waypoint may face any way. */
#define HAIRPIN 0.6

/* Radians that a road may turn by to meet a waypoint, beyond what it turns without. */
#define MOST_KINK 0.2

/* In half-sizes. */
#define EDGE_TOLERANCE 0.02
#define NEAR_CENTRE 0.75
#define SPARSE_GAP 2.0
#define NEAR_NEIGHBOUR 4.0

/* From best to worst. */
typedef enum outcome {
    THROUGH,
    EDGE_ON,
    REVERSED,
    PAST,
} outcome;

typedef struct crossing {
    outcome result;
    wg_vec3 direction;
} crossing;

static crossing better(crossing a, crossing b) {
    return b.result < a.result ? b : a;
}

static crossing by_direction(const wg_opening *opening, wg_vec3 direction, double least) {
    double along = v3_dot(opening->facing, direction);
    if (opening->shape == WG_WAYPOINT_SPHERE || along >= least || v3_is_zero(direction))
        return (crossing){THROUGH, direction};
    return (crossing){along > -least ? EDGE_ON : REVERSED, direction};
}

static bool pierces(const wg_opening *opening, wg_span stretch) {
    if (opening->shape == WG_WAYPOINT_SPHERE)
        return wg_span_distance(stretch, opening->center) <= (1 + EDGE_TOLERANCE) * opening->half.x;
    double before = v3_dot(v3_sub(stretch.from, opening->center), opening->facing);
    double after = v3_dot(v3_sub(stretch.to, opening->center), opening->facing);
    if (before * after > 0 || before == after)
        return false;
    wg_vec3 point = v3_lerp(stretch.from, stretch.to, before / (before - after));
    return wg_apart(wg_opening_nearest(opening, point), point) <=
           EDGE_TOLERANCE * lesser(opening->half.x, opening->half.z);
}

/* A stretch that runs along an edge-on opening need not cross its plane. */
static crossing by_stretch(const wg_opening *opening, wg_span stretch) {
    crossing found = by_direction(opening, wg_heading(stretch.from, stretch.to), ALONG_ROAD);
    bool near = wg_span_distance(stretch, opening->center) < NEAR_CENTRE * wg_opening_size(opening);
    if (!pierces(opening, stretch) && !(found.result == EDGE_ON && near))
        found.result = PAST;
    return found;
}

/* The road where it ends or begins by a waypoint. */
typedef struct road_end {
    wg_vec3 point;
    wg_vec3 direction; /* unit, or zero if it is unknown */
} road_end;

/* Carries the road straight on, both ways, for as far as it can be trusted. */
static crossing by_road_end(const wg_opening *opening, road_end end) {
    wg_vec3 reach = v3_scale(end.direction, wg_opening_size(opening));
    if (v3_is_zero(reach))
        return (crossing){.result = PAST};
    return by_stretch(opening, (wg_span){v3_sub(end.point, reach), v3_add(end.point, reach)});
}

static double turn(wg_vec3 from, wg_vec3 to) {
    return wg_atan2(v3_length(v3_cross(from, to)), v3_dot(from, to));
}

static crossing by_neighbours(const wg_opening *opening, wg_vec3 in, wg_vec3 out) {
    wg_vec3 sum = v3_add(in, out);
    if (v3_length(sum) < HAIRPIN)
        return (crossing){THROUGH, in};
    return by_direction(opening, v3_unit(sum), ALONG_NEIGHBOURS);
}

static crossing between_roads(const wg_opening *opening, road_end in, road_end out) {
    crossing found = better(by_road_end(opening, in), by_road_end(opening, out));
    /* The direction across a short gap is noise. */
    if (wg_apart(in.point, out.point) > wg_opening_size(opening) / 2 || found.result == PAST)
        found = better(found, by_stretch(opening, (wg_span){in.point, out.point}));
    /* In a bend, a waypoint that is edge-on to the road still half faces one side of it. */
    wg_vec3 midway = v3_add(in.direction, out.direction);
    if (found.result == THROUGH && v3_length(midway) > HAIRPIN)
        return by_direction(opening, v3_unit(midway), ALONG_NEIGHBOURS);
    if (found.result != PAST)
        return found;
    wg_vec3 direct = wg_heading(in.point, out.point);
    wg_vec3 there = wg_heading(in.point, opening->center);
    wg_vec3 back = wg_heading(opening->center, out.point);
    double kink = turn(in.direction, there) + turn(there, back) + turn(back, out.direction) -
                  turn(in.direction, direct) - turn(direct, out.direction);
    bool sparse = wg_apart(in.point, out.point) > SPARSE_GAP * wg_opening_size(opening);
    return sparse && kink < MOST_KINK ? by_neighbours(opening, there, back) : found;
}

/* `out` is the unit way on, or zero. */
static crossing after_road(const wg_opening *opening, road_end in, wg_vec3 out) {
    crossing found = by_road_end(opening, in);
    if (found.result != PAST)
        return found;
    wg_vec3 rest = v3_sub(opening->center, in.point);
    crossing by_route = by_neighbours(opening, v3_unit(rest), out);
    bool faces_road = by_direction(opening, in.direction, ALONG_ROAD).result == THROUGH;
    bool level =
        fabs(v3_dot(rest, in.direction)) < wg_opening_size(opening) && !v3_is_zero(in.direction);
    return faces_road && (level || by_route.result != THROUGH) ? found : by_route;
}

/* `in` and `out` are the ways from and to the neighbours, or zero. */
static crossing without_road(const wg_opening *opening, wg_vec3 in, wg_vec3 out) {
    /* One near neighbour says little: a drone drops from one gate into the next below it. */
    wg_vec3 only = v3_is_zero(in) ? out : in;
    bool alone = v3_is_zero(in) || v3_is_zero(out);
    crossing found = by_neighbours(opening, v3_unit(in), v3_unit(out));
    if (found.result == EDGE_ON && alone &&
        v3_length(only) < NEAR_NEIGHBOUR * wg_opening_size(opening))
        found.result = THROUGH;
    return found;
}

/* `origin` and `next` may be NULL. */
static crossing judge(const wg_post *origin, const wg_post *post, const wg_post *next) {
    const wg_opening *opening = &post->opening;
    wg_vec3 out = next ? v3_sub(wg_road_begin(next), opening->center) : V3_ZERO;
    if (post->via_count == 0) {
        wg_vec3 in = origin ? v3_sub(opening->center, origin->opening.center) : V3_ZERO;
        road_end on = {next ? wg_road_begin(next) : V3_ZERO,
                       next ? wg_via_heading(next, false) : V3_ZERO};
        crossing found = by_road_end(opening, on);
        return found.result != PAST ? found : without_road(opening, in, out);
    }
    road_end in = {wg_road_end(post), wg_via_heading(post, true)};
    if (v3_is_zero(in.direction) && origin)
        in.direction = wg_heading(origin->opening.center, in.point);
    if (!next || next->via_count == 0)
        return after_road(opening, in, v3_unit(out));
    road_end on = {wg_road_begin(next), wg_via_heading(next, false)};
    if (v3_is_zero(on.direction))
        on.direction = wg_heading(on.point, next->opening.center);
    return between_roads(opening, in, on);
}

wg_vec3 wg_check_crossing(wg_survey *survey, size_t stop, wg_post *post) {
    const wg_post *origin = wg_origin_of(wg_stop_before(survey, stop), post);
    wg_road_stop after = wg_stop_after(survey, stop);
    crossing found = {.result = PAST};
    bool judged = false;
    for (size_t i = 0; i < after.count; i++) {
        const wg_post *next = &after.posts[i];
        if (wg_origin_of(survey->stops.items[stop], next) == post) {
            found = better(judge(origin, post, next), found);
            judged = true;
        }
    }
    if (!judged)
        found = judge(origin, post, NULL);
    if (found.result == PAST)
        post->problems[WG_FAULT_OFF_ROUTE] = "is off the road, which does not pass through it";
    else if (found.result != THROUGH)
        post->problems[WG_FAULT_BACKWARDS] =
            found.result == EDGE_ON ? "is edge-on to the route" : "faces against the route";
    return found.direction;
}
