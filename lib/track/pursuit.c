#include "track/pursuit.h"

#include "track/follow.h"
#include "track/trail.h"

/* A second, less the rounding of a sum of frames. */
#define WRONG_WAY_SECONDS (1 - 1e-9)

/* The cosine below which a move is against the route, and not across it. */
#define AGAINST (-0.25)

void wg_lose_racer(wg_racer *racer) {
    racer->settled = 0;
    racer->standing.located = false;
    racer->standing.against = racer->standing.still = 0;
}

void wg_forget_pursuit(wg_racer *racer) {
    wg_lose_racer(racer);
    if (racer->trail)
        racer->trail->count = 0;
}

void wg_begin_pursuit(const wg_course *course, const wg_node *racer, const wg_stride *stride) {
    wg_standing *standing = &racer->racer->standing;
    wg_itinerary plan = wg_itinerary_of(course, racer);
    if (!plan.total)
        return;
    if (!standing->located) {
        standing->cursor = wg_find_cursor(&plan, racer->racer->road, standing, stride->from);
        standing->distance = wg_cursor_distance(&plan, racer->racer->road, &standing->cursor);
        standing->arrived = stride->clock_from;
        standing->located = true;
    }
    double since = greater(stride->clock_from, 0);
    if (!racer->racer->trail->count && stride->clock_to > 0)
        wg_extend_trail(racer->racer->trail, since, (wg_footprint){standing->distance, since});
}

/* It is past its active waypoint, or has missed it and is still on the leg that leads there. */
static bool must_go_back(const wg_course *course, const wg_node *racer) {
    const wg_cursor *cursor = &racer->racer->standing.cursor;
    return cursor->legs_back == 0 &&
           (cursor->along >= racer->racer->road->leg.length || wg_has_missed(course, racer));
}

/* On a shortcut, or a road that the route only guesses at, its direction says little. */
static bool is_on_other_road(const wg_node *racer, const wg_stride *stride) {
    wg_road *road = racer->racer->road;
    double offset =
        v3_length(v3_sub(stride->to, wg_road_point(road, racer->racer->standing.cursor.along)));
    bool nears = v3_dot(v3_sub(stride->to, stride->from), v3_sub(road->leg.to, stride->to)) > 0;
    return offset > 2 * road->width && (nears || offset > road->leg.length / 4);
}

static void watch_way(const wg_course *course, const wg_node *racer, const wg_stride *stride,
                      wg_vec3 direction) {
    wg_standing *standing = &racer->racer->standing;
    wg_vec3 move = v3_sub(stride->to, stride->from);
    double seconds = stride->clock_to - greater(stride->clock_from, 0);
    if (v3_is_zero(move)) {
        /* Positions may arrive less often than frames do, so a short stop changes nothing. */
        standing->still = lesser(standing->still + seconds, 1);
        if (standing->still >= WRONG_WAY_SECONDS)
            standing->against = 0;
        return;
    }
    bool against = v3_dot(move, direction) < AGAINST * v3_length(move) &&
                   racer->racer->road->leg.length > 0 && !must_go_back(course, racer) &&
                   !is_on_other_road(racer, stride);
    standing->against = against ? lesser(standing->against + seconds, 1) : 0;
    standing->still = 0;
}

void wg_pursue(const wg_course *course, const wg_node *racer, const wg_stride *stride) {
    wg_standing *standing = &racer->racer->standing;
    wg_itinerary plan = wg_itinerary_of(course, racer);
    if (!plan.total)
        return;
    double clock = stride->clock_to;
    if (has_stopped(racer)) {
        standing->distance = wg_track_distance(course, racer);
        clock = standing->clock_start + racer->racer->run.time;
    } else {
        wg_road *road = racer->racer->road;
        wg_vec3 from = v3_lerp(stride->from, stride->to, stride->judged);
        wg_vec3 direction = wg_follow(&plan, road, &standing->cursor, from, stride->to);
        double distance = wg_cursor_distance(&plan, road, &standing->cursor);
        if (distance != standing->distance)
            standing->arrived = clock;
        standing->distance = distance;
        if (clock > 0)
            watch_way(course, racer, stride, direction);
    }
    if (clock > 0)
        wg_extend_trail(racer->racer->trail, greater(stride->clock_from, 0),
                        (wg_footprint){standing->distance, clock});
}

bool wg_goes_wrong_way(const wg_course *course, const wg_node *racer) {
    return course->race && !has_stopped(racer) &&
           racer->racer->standing.against >= WRONG_WAY_SECONDS;
}
