/* Each racer's list of splits, and the lap times that follow from it. */
#include "track/race.h"

enum {
    /* A snapshot has room for these from the start, so that a game can keep its buffers. */
    SNAPSHOT_SPLITS = 512,
    RESERVED_SPLITS = 4096,
    /* A full list drops its older half, so an endless race fits in memory and in a save. */
    MAX_SPLITS = 1 << 19,
};

/* In place of a time, for a gate that the game moved the racer's progress past. */
#define SKIPPED (-1.0)

static size_t splits_in_race(const wg_race *race, const wg_node *node, int64_t at_most) {
    const wg_track *track = track_of(node);
    int64_t whole_race = (int64_t)gates_in_lap(race, track) * track->laps;
    return (size_t)(whole_race < at_most ? whole_race : at_most);
}

bool wg_plan_splits(const wg_race *race, const wg_node *node) {
    size_t planned = splits_in_race(race, node, RESERVED_SPLITS);
    return WG_RESERVE(node->racer->splits, planned);
}

void wg_keep_latest_splits(wg_racer *racer, size_t count) {
    if (count >= racer->splits.count)
        return;
    double *items = racer->splits.items;
    memmove(items, items + racer->splits.count - count, count * sizeof *items);
    racer->splits.count = count;
}

bool wg_reserve_split(wg_racer *racer) {
    if (racer->splits.count >= MAX_SPLITS)
        wg_keep_latest_splits(racer, MAX_SPLITS / 2);
    return WG_RESERVE(racer->splits, racer->splits.count + 1);
}

void wg_add_split(wg_racer *racer, double time) {
    racer->splits.items[racer->splits.count++] = time;
}

void wg_shift_splits(wg_racer *racer, int32_t gates) {
    int64_t wanted = (int64_t)racer->splits.count + gates;
    if (!racer->splits.count || wanted < 0 || wanted > MAX_SPLITS ||
        !WG_RESERVE(racer->splits, (size_t)wanted))
        wanted = 0;
    while (racer->splits.count < (size_t)wanted)
        wg_add_split(racer, SKIPPED);
    racer->splits.count = (size_t)wanted;
}

void wg_transfer_splits(const wg_race *race, const wg_node *node, wg_stream *stream) {
    wg_racer *racer = node->racer;
    size_t planned = splits_in_race(race, node, SNAPSHOT_SPLITS);
    size_t count = racer->splits.count;
    size_t padding = planned > count ? planned - count : 0;
    WG_TRANSFER(stream, count);
    WG_TRANSFER(stream, padding);

    /* A list never shrinks, but a track component that was removed and added has a new one. */
    racer->splits.count = count < racer->splits.capacity ? count : racer->splits.capacity;
    stream->at += (count - racer->splits.count) * sizeof(double);
    wg_transfer(stream, racer->splits.items, racer->splits.count * sizeof(double));

    if (stream->out)
        memset(stream->out + stream->at, 0, padding * sizeof(double));
    stream->at += padding * sizeof(double);
}

const double *wg_racer_splits(const wg_racer *racer, size_t *count) {
    *count = racer->splits.count;
    return racer->splits.items;
}

wg_status wg_racer_load_splits(wg_world *world, wg_racer *racer, const double *splits,
                               size_t count) {
    if (count > MAX_SPLITS)
        return wg_fail(world, WG_ERROR_LIMIT, "a racer has %zu splits, and the limit is %d", count,
                       MAX_SPLITS);
    for (size_t i = 0; i < count; i++)
        if (!isfinite(splits[i]) || (splits[i] < 0 && splits[i] != SKIPPED))
            return wg_fail(world, WG_ERROR_INVALID,
                           "splits[%zu] is %g, expected seconds from 0, or -1 for a skipped gate",
                           i, splits[i]);
    if (!WG_RESERVE(racer->splits, count))
        return wg_fail_memory(world);
    racer->splits.count = 0;
    for (size_t i = 0; i < count; i++)
        wg_add_split(racer, splits[i]);
    return WG_OK;
}

static bool find_split(const wg_race *race, const wg_node *node, int32_t lap, int32_t index,
                       double *seconds) {
    int32_t total = gates_in_lap(race, track_of(node));
    if (lap < 1 || index < 0 || index >= total)
        return false;
    int64_t gates_ago = gates_taken(race, node) - ((int64_t)(lap - 1) * total + index);
    size_t count = node->racer->splits.count;
    if (gates_ago < 1 || gates_ago > (int64_t)count)
        return false;
    double split = node->racer->splits.items[count - (size_t)gates_ago];
    if (split == SKIPPED)
        return false;
    *seconds = split;
    return true;
}

wg_status wg_get_split(wg_world *world, wg_entity racer, int32_t lap, int32_t index,
                       double *seconds) {
    wg_node *node = NULL;
    WG_TRY(wg_lookup_racer(world, racer, &node));
    WG_REQUIRE(world, seconds);
    if (!find_split(world->race, node, lap, index, seconds))
        return wg_fail(world, WG_ERROR_NOT_FOUND, "%s has no split for gate %d of lap %d",
                       node->name, index, lap);
    return WG_OK;
}

wg_status wg_get_lap_time(wg_world *world, wg_entity racer, int32_t lap, double *seconds) {
    wg_node *node = NULL;
    WG_TRY(wg_lookup_racer(world, racer, &node));
    WG_REQUIRE(world, seconds);
    int32_t final_gate = gates_in_lap(world->race, track_of(node)) - 1;
    double began = 0;
    double ended = 0;
    if (!find_split(world->race, node, lap, final_gate, &ended) ||
        (lap > 1 && !find_split(world->race, node, lap - 1, final_gate, &began)))
        return wg_fail(world, WG_ERROR_NOT_FOUND, "%s has no time for lap %d", node->name, lap);
    *seconds = ended - began;
    return WG_OK;
}
