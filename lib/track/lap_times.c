#include "track/lap_times.h"

#include "track/splits.h"
#include <float.h>

enum {
    SNAPSHOT_LAPS = 512 /* outside a race, a snapshot grows only after so many */
};

static size_t room_for_laps(const wg_node *node) {
    int32_t laps = track_of(node)->laps;
    if (laps < node->racer->run.lap)
        laps = node->racer->run.lap;
    return (size_t)(laps < WG_KEPT_LAPS ? laps : WG_KEPT_LAPS);
}

bool wg_reserve_lap_times(const wg_course *course, const wg_node *node) {
    return WG_RESERVE(course->context, node->racer->lap_times, room_for_laps(node));
}

static double better_lap(double best, double item) {
    return !signbit(item) && (best == 0 || item < best) ? item : best;
}

void wg_add_lap_time(wg_racer *racer, int32_t lap, wg_lap_time time) {
    /* An edit may have a racer end the same lap twice. */
    if (lap == racer->run.timed_lap && racer->lap_times.count)
        racer->lap_times.count--;
    else if (lap != racer->run.timed_lap + 1)
        racer->lap_times.count = 0;
    if (racer->lap_times.count == WG_KEPT_LAPS || racer->lap_times.count >= (size_t)lap)
        WG_ERASE(racer->lap_times, 0);
    double item = time.clean ? time.seconds : -time.seconds;
    racer->lap_times.items[racer->lap_times.count++] = item;
    racer->run.timed_lap = lap;
    racer->run.best_lap = better_lap(racer->run.best_lap, item);
}

static int32_t laps_ended(const wg_course *course, const wg_node *node) {
    const wg_track *track = track_of(node);
    return node->racer->run.lap - (track->current_index < waypoints_in_lap(course, track));
}

bool wg_find_lap_time(const wg_course *course, const wg_node *node, int32_t lap,
                      wg_lap_time *time) {
    const wg_racer *racer = node->racer;
    int64_t laps_ago = (int64_t)racer->run.timed_lap - lap;
    if (lap > laps_ended(course, node) || laps_ago < 0 ||
        laps_ago >= (int64_t)racer->lap_times.count)
        return false;
    double item = racer->lap_times.items[racer->lap_times.count - 1 - (size_t)laps_ago];
    *time = (wg_lap_time){fabs(item), !signbit(item)};
    return true;
}

double wg_best_kept_lap(const wg_racer *racer) {
    double best = 0;
    WG_EACH (i, racer->lap_times)
        best = better_lap(best, racer->lap_times.items[i]);
    return best;
}

/* Whether none of the lap's splits so far that are still kept is of a skipped waypoint. */
static bool has_every_split(const wg_course *course, const wg_node *node, int32_t lap) {
    const wg_racer *racer = node->racer;
    int64_t total = waypoints_in_lap(course, track_of(node));
    int64_t count = (int64_t)racer->splits.count;
    int64_t first = count - (waypoints_taken(course, node) - (lap - 1) * total);
    for (int64_t i = first > 0 ? first : 0; i < first + total && i < count; i++)
        if (racer->splits.items[i] == WG_SKIPPED)
            return false;
    return true;
}

void wg_lap_times_from_splits(const wg_course *course, const wg_node *node) {
    wg_racer *racer = node->racer;
    int32_t finish = waypoints_in_lap(course, track_of(node)) - 1;
    int32_t ended = laps_ended(course, node);
    for (int32_t lap = ended > WG_KEPT_LAPS ? ended - WG_KEPT_LAPS + 1 : 1; lap <= ended; lap++) {
        double began = 0;
        double end = 0;
        if (wg_find_split(course, node, lap, finish, &end) &&
            (lap == 1 || wg_find_split(course, node, lap - 1, finish, &began)))
            wg_add_lap_time(
                racer, lap,
                (wg_lap_time){greater(end - began, 0), has_every_split(course, node, lap)});
    }
    racer->standing.spoiled |= !has_every_split(course, node, racer->run.lap);
}

void wg_transfer_lap_times(const wg_course *course, const wg_node *node, wg_stream *stream) {
    wg_racer *racer = node->racer;
    size_t room = room_for_laps(node);
    if (!course->race && room > SNAPSHOT_LAPS)
        room = SNAPSHOT_LAPS;
    size_t count = wg_transfer_count(stream, &racer->lap_times.count, WG_KEPT_LAPS);
    if (wg_checks(stream))
        wg_stream_reserved(stream, WG_RESERVE(course->context, racer->lap_times, count));
    wg_transfer_numbers(stream, racer->lap_times.items, count, -DBL_MAX, DBL_MAX);
    wg_transfer_room(stream, (room > count ? room - count : 0) * sizeof(double));
}
