#include "track/distance.h"

#include "track/cursor.h"
#include "track/history.h"
#include "track/lengths.h"
#include <float.h>

/* A second, less the rounding of a sum of frames. */
#define WRONG_WAY_SECONDS (1 - 1e-9)

/* The cosine below which a move is against the route, and not across it. */
#define AGAINST (-0.25)

static void find_distances(const wg_route *route, wg_stretch *stretch) {
    const wg_course *course = route->course;
    stretch->end = wg_leg_end(course, stretch->index);
    /* Racers start in different places, so the first leg is measured back from its end. */
    stretch->start = wg_is_first_leg(course, route->circuit, stretch->index)
                         ? stretch->end - stretch->leg.length
                         : wg_leg_end(course, stretch->index - 1);
    stretch->lap = route->total == WG_ENDLESS_LAP ? 0 : wg_leg_end(course, route->total - 1);
    stretch->has_distances = true;
}

double wg_cursor_distance(const wg_route *route, wg_stretch *stretch, const wg_cursor *cursor) {
    double share = wg_cursor_share(route, stretch, cursor);
    if (!stretch->has_distances)
        find_distances(route, stretch);
    int64_t laps = (route->active - cursor->legs_back - stretch->index) / route->total;
    double into_lap = stretch->start + share * (stretch->end - stretch->start);
    return (double)laps * stretch->lap + lesser(into_lap, stretch->end);
}

double wg_track_distance(const wg_course *course, const wg_node *racer) {
    const wg_standing *standing = &racer->racer->standing;
    bool finished = has_finished(course, racer);
    if (standing->located && !finished)
        return standing->distance;
    wg_route route = wg_route_of(course, racer);
    if (!route.total)
        return 0;
    if (finished)
        return racer->racer->run.lap * wg_leg_end(course, route.total - 1);
    wg_cursor cursor = wg_cursor_of(&route, racer->racer->stretch, racer);
    return wg_cursor_distance(&route, racer->racer->stretch, &cursor);
}

void wg_lose_racer(wg_racer *racer) {
    racer->settled = 0;
    racer->standing.located = false;
    racer->standing.against = racer->standing.still = 0;
}

void wg_forget_distance(wg_racer *racer) {
    wg_lose_racer(racer);
    if (racer->history)
        racer->history->count = 0;
}

void wg_begin_distance(const wg_course *course, const wg_node *racer, const wg_frame_path *path) {
    wg_standing *standing = &racer->racer->standing;
    wg_route route = wg_route_of(course, racer);
    if (!route.total)
        return;
    if (!standing->located || !wg_has_leg(&route, &standing->cursor)) {
        standing->cursor = wg_find_racer(&route, racer->racer->stretch, standing, path->from);
        standing->distance = wg_cursor_distance(&route, racer->racer->stretch, &standing->cursor);
        standing->arrived = path->clock_from;
        standing->located = true;
    }
    double since = greater(path->clock_from, 0);
    if (!racer->racer->history->count && path->clock_to > 0)
        wg_extend_history(racer->racer->history, since,
                          (wg_history_point){standing->distance, since});
}

/* It is past its active waypoint, or has missed it and is still on the leg that leads there. */
static bool must_go_back(const wg_course *course, const wg_node *racer) {
    const wg_cursor *cursor = &racer->racer->standing.cursor;
    return cursor->legs_back == 0 &&
           (cursor->along >= racer->racer->stretch->leg.length || wg_has_missed(course, racer));
}

/* A racer that is far from the route may be on a shortcut, so its direction says little. */
static bool is_off_route(const wg_node *racer, const wg_frame_path *path) {
    wg_stretch *stretch = racer->racer->stretch;
    double offset =
        v3_length(v3_sub(path->to, wg_stretch_point(stretch, racer->racer->standing.cursor.along)));
    bool nears = v3_dot(v3_sub(path->to, path->from), v3_sub(stretch->leg.to, path->to)) > 0;
    return offset > 2 * stretch->width && (nears || offset > stretch->leg.length / 4);
}

static void watch_way(const wg_course *course, const wg_node *racer, const wg_frame_path *path,
                      wg_vec3 direction) {
    wg_standing *standing = &racer->racer->standing;
    wg_vec3 move = v3_sub(path->to, path->from);
    double seconds = path->clock_to - greater(path->clock_from, 0);
    if (v3_is_zero(move)) {
        /* Positions may arrive less often than frames do, so a short stop changes nothing. */
        standing->still = lesser(standing->still + seconds, 1);
        if (standing->still >= WRONG_WAY_SECONDS)
            standing->against = 0;
        return;
    }
    bool against = v3_dot(move, direction) < AGAINST * v3_length(move) &&
                   racer->racer->stretch->leg.length > 0 && !must_go_back(course, racer) &&
                   !is_off_route(racer, path);
    standing->against = against ? lesser(standing->against + seconds, 1) : 0;
    standing->still = 0;
}

void wg_update_distance(const wg_course *course, const wg_node *racer, const wg_frame_path *path) {
    wg_standing *standing = &racer->racer->standing;
    wg_route route = wg_route_of(course, racer);
    if (!route.total)
        return;
    double clock = path->clock_to;
    if (has_stopped(racer)) {
        standing->distance = wg_track_distance(course, racer);
        clock = standing->clock_start + racer->racer->run.time;
    } else {
        wg_stretch *stretch = racer->racer->stretch;
        wg_vec3 from = v3_lerp(path->from, path->to, path->judged);
        wg_vec3 direction = wg_follow(&route, stretch, &standing->cursor, from, path->to);
        double distance = wg_cursor_distance(&route, stretch, &standing->cursor);
        /* Removing a waypoint far behind changes how the sum rounds. */
        if (fabs(distance - standing->distance) > 8 * DBL_EPSILON * fabs(distance))
            standing->arrived = clock;
        standing->distance = distance;
        if (clock > 0)
            watch_way(course, racer, path, direction);
    }
    if (clock > 0)
        wg_extend_history(racer->racer->history, greater(path->clock_from, 0),
                          (wg_history_point){standing->distance, clock});
}

bool wg_goes_wrong_way(const wg_course *course, const wg_node *racer) {
    return course->race && !has_stopped(racer) &&
           racer->racer->standing.against >= WRONG_WAY_SECONDS;
}
