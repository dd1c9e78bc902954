#include "track/route.h"

#include "body/pose.h"
#include "track/removed.h"

/* Of joining a route further on, for each unit passed over. */
#define JOIN_CHARGE 0.25

/* Cosines between the track's direction at its first waypoint and the way there from a start. */
#define IN_LINE 0.9
#define OUT_OF_LINE 0.65

enum {
    JOIN_STEPS = 64
};

wg_choices wg_origins_of(const wg_course *course, int32_t circuit, int32_t index) {
    return wg_choices_at(course, (index ? index : circuit) - 1);
}

wg_choices wg_successors_of(const wg_course *course, int32_t circuit, int32_t index) {
    return wg_choices_at(course, index + 1 == circuit ? 0 : index + 1);
}

bool wg_is_first_leg(const wg_course *course, int32_t circuit, int32_t index) {
    return !wg_origins_of(course, circuit, index).count && !wg_removed_at(course, index - 1);
}

int32_t wg_usual_origin(wg_choices origins, const wg_node *target) {
    wg_polyline via = wg_via_of(target);
    wg_vec3 first = via.count ? via.points[0] : wg_node_position(target);
    int32_t nearest = 0;
    for (int32_t i = 1; i < origins.count; i++)
        if (wg_distance_to(origins.items[i], first) < wg_distance_to(origins.items[nearest], first))
            nearest = i;
    return nearest;
}

int32_t wg_usual_choice(wg_choices origins, int32_t origin, wg_choices targets) {
    for (int32_t choice = 0; origins.count > 1 && choice < targets.count; choice++)
        if (wg_usual_origin(origins, targets.items[choice]) == origin)
            return choice;
    return 0;
}

/* A racer may have reached the end of the road so far, or be behind all that is left of it. */
static wg_route endless_route(const wg_course *course, const wg_node *racer) {
    int32_t index = track_of(racer)->current_index;
    bool at_end = !wg_main_choice(course, index) && wg_main_choice(course, index - 1);
    int32_t active = at_end ? index - 1 : wg_next_index(course, index);
    return (wg_route){course, active == WG_NO_WAYPOINT ? 0 : WG_ENDLESS_LAP, 0, active,
                      racer->racer->run.start};
}

wg_route wg_route_of(const wg_course *course, const wg_node *racer) {
    const wg_track *track = track_of(racer);
    if (track->endless)
        return endless_route(course, racer);
    int32_t total = waypoints_in_lap(course, track);
    if (total > course->unbroken)
        total = course->unbroken;
    int32_t index = track->current_index < total ? track->current_index : total - 1;
    int64_t active = (int64_t)(racer->racer->run.lap - 1) * total + index;
    return (wg_route){course, total, course->circuit ? total : 0,
                      is_flying_in(course, racer) ? -1 : active, racer->racer->run.start};
}

int32_t wg_cursor_index(const wg_route *route, const wg_cursor *cursor) {
    int32_t index = (int32_t)((route->active - cursor->legs_back) % route->total);
    if (route->total == WG_ENDLESS_LAP) /* the cursor's leg may have been removed */
        return wg_main_choice(route->course, index) ? index : (int32_t)route->active;
    return index < 0 ? index + route->total : index;
}

static wg_cursor cursor_at(const wg_route *route, int32_t legs_back, int32_t origin) {
    wg_cursor cursor = {.legs_back = legs_back, .origin = origin};
    int32_t index = wg_cursor_index(route, &cursor);
    cursor.choice = wg_usual_choice(wg_origins_of(route->course, route->circuit, index), origin,
                                    wg_choices_at(route->course, index));
    return cursor;
}

wg_cursor wg_cursor_from(const wg_route *route, int32_t origin) {
    return cursor_at(route, 0, origin);
}

wg_cursor wg_cursor_after(const wg_route *route, const wg_cursor *cursor) {
    return cursor_at(route, cursor->legs_back - 1, cursor->choice);
}

const wg_node *wg_cursor_waypoint(const wg_route *route, const wg_cursor *cursor) {
    return wg_choice(wg_choices_at(route->course, wg_cursor_index(route, cursor)), cursor->choice);
}

wg_cursor wg_cursor_before(const wg_route *route, const wg_cursor *cursor) {
    wg_cursor before = {.legs_back = cursor->legs_back + 1, .choice = cursor->origin};
    wg_choices origins =
        wg_origins_of(route->course, route->circuit, wg_cursor_index(route, &before));
    before.origin = wg_usual_origin(origins, wg_cursor_waypoint(route, &before));
    return before;
}

/* A sphere has no facing of its own, so the route passes it midway between its ways in and out.
 * In a turn of over 120 degrees that says less and less, and the heading is shorter to match. */
wg_vec3 wg_heading_at(const wg_course *course, int32_t circuit, const wg_node *target) {
    if (is_flat(target))
        return wg_facing_of(target);
    int32_t index = waypoint_of(target)->index;
    wg_vec3 center = wg_node_position(target);
    const wg_node *before = wg_choice(wg_origins_of(course, circuit, index), 0);
    const wg_node *after = wg_choice(wg_successors_of(course, circuit, index), 0);
    const wg_removed *gone = wg_removed_at(course, index - 1);
    wg_vec3 from = before ? wg_node_position(before) : gone ? gone->center : center;
    wg_vec3 in = v3_unit(v3_sub(center, from));
    wg_vec3 out = after ? v3_unit(v3_sub(wg_node_position(after), center)) : V3_ZERO;
    wg_vec3 sum = v3_add(in, out);
    return v3_length(sum) > 1 ? v3_unit(sum) : sum;
}

/* A grid that is on the road already needs no line across it, or back, to the first point. */
static wg_vec3 start_of_via(wg_polyline via, wg_vec3 grid, double width) {
    wg_vec3 way = via.count > 1 ? v3_unit(v3_sub(via.points[1], via.points[0])) : V3_ZERO;
    wg_vec3 offset = v3_sub(grid, via.points[0]);
    if (v3_is_zero(way) || v3_length(v3_cross(offset, way)) > width)
        return grid;
    return v3_madd(via.points[0], way, lesser(v3_dot(offset, way), 0));
}

/* A grid that is in line with the track shares the track's direction, so that racers side by side
 * are level. From further round, each comes to a sphere straight from its own start. */
static wg_vec3 run_up_direction(const wg_route *route, const wg_node *target) {
    wg_vec3 onward = wg_heading_at(route->course, 0, target);
    if (v3_is_zero(onward))
        onward = wg_facing_of(target);
    if (is_flat(target))
        return onward;
    wg_vec3 own = v3_unit(v3_sub(wg_node_position(target), route->start));
    double share = (IN_LINE - v3_dot(own, onward)) / (IN_LINE - OUT_OF_LINE);
    return v3_is_zero(own) ? onward : v3_unit(v3_lerp(onward, own, clamp(share, 0, 1)));
}

static void lay_first_leg(const wg_route *route, const wg_node *target, wg_leg *leg) {
    wg_vec3 center = wg_node_position(target);
    wg_polyline via = wg_via_of(target);
    double width = wg_half_size_of(target);
    if (via.count) {
        wg_leg_via(leg, start_of_via(via, route->start, width), via, 0, center);
        return;
    }
    wg_vec3 way = run_up_direction(route, target);
    double run_up = greater(v3_dot(v3_sub(center, route->start), way), width);
    wg_leg_straight(leg, v3_madd(center, way, -run_up), center);
}

/* Where a racer from another branch joins the route: past its nearest point, by twice as much as it
 * has further to come than one from the `usual` origin, so that it merges at a slant. */
static double joining_place(wg_polyline via, wg_vec3 from, const wg_node *usual) {
    wg_leg route;
    wg_leg_via(&route, via.points[0], via, 0, via.points[via.count - 1]);
    double nearest = 0;
    wg_leg_search(&route,
                  (wg_leg_query){
                      .point = from, .charge = JOIN_CHARGE, .limit = HUGE_VAL, .steps = JOIN_STEPS},
                  &nearest);
    double offset = v3_length(v3_sub(wg_leg_point(&route, nearest), from));
    return nearest + 2 * greater(offset - wg_distance_to(usual, via.points[0]), 0);
}

void wg_lay_leg(const wg_route *route, int32_t origin, const wg_node *target, wg_leg *leg) {
    const wg_course *course = route->course;
    int32_t circuit = route->circuit;
    wg_choices origins = wg_origins_of(course, circuit, waypoint_of(target)->index);
    const wg_node *before = wg_choice(origins, origin);
    const wg_removed *gone = wg_removed_at(course, waypoint_of(target)->index - 1);
    if (!before && !gone) {
        lay_first_leg(route, target, leg);
        return;
    }
    wg_vec3 from = before ? wg_node_position(before) : gone->center;
    wg_vec3 to = wg_node_position(target);
    wg_polyline via = wg_via_of(target);
    const wg_node *usual = wg_choice(origins, wg_usual_origin(origins, target));
    if (!via.count)
        wg_leg_curved(leg, from, before ? wg_heading_at(course, circuit, before) : gone->heading,
                      to, wg_heading_at(course, circuit, target));
    else
        wg_leg_via(leg, from, via, before == usual ? 0 : joining_place(via, from, usual), to);
}

static wg_vec3 middle_of_starts(const wg_course *course) {
    wg_vec3 sum = V3_ZERO;
    double count = 0;
    WG_EACH (i, course->racers) {
        const wg_racer *racer = course->racers.items[i]->racer;
        if (racer->entry == WG_ENTRY_NONE)
            continue;
        sum = v3_add(sum, racer->run.start);
        count++;
    }
    return count ? v3_scale(sum, 1 / count) : sum;
}

void wg_lay_shared_leg(const wg_course *course, int32_t origin, const wg_node *target,
                       wg_leg *leg) {
    wg_choices origins = wg_origins_of(course, course->circuit, waypoint_of(target)->index);
    wg_route route = {.course = course, .circuit = course->circuit};
    if (wg_is_first_leg(course, course->circuit, waypoint_of(target)->index))
        route.start = middle_of_starts(course);
    wg_lay_leg(&route, origin == WG_USUAL_ORIGIN ? wg_usual_origin(origins, target) : origin,
               target, leg);
}
