#include "track/splits.h"

#include "base/error.h"
#include <float.h>
#include <string.h>

enum {
    /* A snapshot has room for these from the start, so that a game can keep its buffers. */
    SNAPSHOT_SPLITS = 512,
    RESERVED_SPLITS = 4096,
    RESERVED_LAPS = 4,
    /* A full list drops its older half, so a race of any length fits in memory and in a save. */
    MAX_SPLITS = 1 << 19,
};

static size_t splits_in_race(const wg_course *course, const wg_node *node, int64_t at_most) {
    const wg_track *track = track_of(node);
    int64_t whole_race = (int64_t)waypoints_in_lap(course, track) * track->laps;
    return (size_t)(whole_race < at_most ? whole_race : at_most);
}

/* A race has a fixed room, so that no frame allocates and no snapshot grows. */
static size_t most_splits(const wg_course *course, const wg_node *node) {
    if (track_of(node)->endless)
        return RESERVED_SPLITS;
    if (!course->race)
        return MAX_SPLITS;
    int64_t room = (int64_t)RESERVED_LAPS * waypoints_in_lap(course, track_of(node));
    room = room < RESERVED_SPLITS ? RESERVED_SPLITS : room < MAX_SPLITS ? room : MAX_SPLITS;
    return (size_t)room;
}

bool wg_plan_splits(const wg_course *course, const wg_node *node) {
    size_t room = course->race ? most_splits(course, node) : RESERVED_SPLITS;
    size_t planned = splits_in_race(course, node, (int64_t)room) + 1; /* two are reserved at once */
    return WG_RESERVE(course->context, node->racer->splits, planned);
}

void wg_keep_latest_splits(wg_racer *racer, size_t count) {
    if (count >= racer->splits.count)
        return;
    double *items = racer->splits.items;
    memmove(items, items + racer->splits.count - count, count * sizeof *items);
    racer->splits.count = count;
}

bool wg_reserve_splits(const wg_course *course, const wg_node *node, size_t count) {
    wg_racer *racer = node->racer;
    size_t most = most_splits(course, node);
    if (racer->splits.count + count > most && splits_in_race(course, node, INT32_MAX) > most)
        wg_keep_latest_splits(racer, most / 2);
    return WG_RESERVE(course->context, racer->splits, racer->splits.count + count);
}

void wg_add_split(wg_racer *racer, double time) {
    racer->splits.items[racer->splits.count++] = time;
}

void wg_shift_splits(const wg_course *course, const wg_node *node, int32_t waypoints) {
    wg_racer *racer = node->racer;
    int64_t wanted = (int64_t)racer->splits.count + waypoints;
    if (!racer->splits.count || wanted < 0 || wanted > MAX_SPLITS ||
        !WG_RESERVE(course->context, racer->splits, (size_t)wanted))
        wanted = 0;
    while (racer->splits.count < (size_t)wanted)
        wg_add_split(racer, WG_SKIPPED);
    racer->splits.count = (size_t)wanted;
    wg_keep_latest_splits(racer, most_splits(course, node));
}

void wg_transfer_splits(const wg_course *course, const wg_node *node, wg_stream *stream) {
    wg_racer *racer = node->racer;
    size_t room =
        course->race || track_of(node)->endless ? most_splits(course, node) : SNAPSHOT_SPLITS;
    size_t planned = splits_in_race(course, node, (int64_t)room);
    size_t count = wg_transfer_count(stream, &racer->splits.count, MAX_SPLITS);
    if (wg_checks(stream))
        wg_stream_reserved(stream, WG_RESERVE(course->context, racer->splits, count));
    wg_transfer_numbers(stream, racer->splits.items, count, WG_SKIPPED, DBL_MAX);
    wg_transfer_room(stream, (planned > count ? planned - count : 0) * sizeof(double));
}

wg_status wg_racer_load_splits(wg_course *course, wg_racer *racer, const double *splits,
                               size_t count) {
    if (count > MAX_SPLITS)
        return wg_fail(course->context, WG_ERROR_LIMIT,
                       "a racer has %zu splits, and the limit is %d", count, MAX_SPLITS);
    for (size_t i = 0; i < count; i++)
        if (!isfinite(splits[i]) || (splits[i] < 0 && splits[i] != WG_SKIPPED))
            return wg_fail(course->context, WG_ERROR_INVALID,
                           "splits[%zu] is %g, expected seconds from 0, or -1 for a skipped gate",
                           i, splits[i]);
    if (!WG_RESERVE(course->context, racer->splits, count))
        return wg_fail_memory(course->context);
    racer->splits.count = 0;
    for (size_t i = 0; i < count; i++)
        wg_add_split(racer, splits[i]);
    return WG_OK;
}

bool wg_find_split(const wg_course *course, const wg_node *node, int32_t lap, int32_t index,
                   double *seconds) {
    int32_t total = waypoints_in_lap(course, track_of(node));
    if (lap < 1 || index < 0 || index >= total)
        return false;
    int64_t waypoints_ago = waypoints_taken(course, node) - ((int64_t)(lap - 1) * total + index);
    size_t count = node->racer->splits.count;
    if (waypoints_ago < 1 || waypoints_ago > (int64_t)count)
        return false;
    double split = node->racer->splits.items[count - (size_t)waypoints_ago];
    if (split == WG_SKIPPED)
        return false;
    *seconds = split;
    return true;
}
