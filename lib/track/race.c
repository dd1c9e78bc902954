/* The index of gates and racers, derived from the entities. */
#include "track/race.h"

#include "track/advance.h"
#include "track/racer.h"
#include "track/splits.h"
#include <stdlib.h>

static int by_index_then_scene_order(const void *left, const void *right) {
    const wg_node *a = *(wg_node *const *)left;
    const wg_node *b = *(wg_node *const *)right;
    if (waypoint_of(a)->index != waypoint_of(b)->index)
        return waypoint_of(a)->index < waypoint_of(b)->index ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static bool index_waypoints(wg_race *race) {
    size_t count = 0;
    WG_EACH (i, race->store->nodes)
        count += waypoint_of(race->store->nodes.items[i]) != NULL;
    race->waypoint_count = 0;
    if (!count)
        return true;

    /* Sized exactly, where a list's slack could double what a waypoint costs. */
    wg_node **waypoints = wg_reallocate(race->context, race->waypoints, count * sizeof(wg_node *));
    if (!waypoints)
        return false;
    race->waypoints = waypoints;

    size_t filled = 0;
    bool sorted = true;
    WG_EACH (i, race->store->nodes) {
        wg_node *node = race->store->nodes.items[i];
        if (!waypoint_of(node))
            continue;
        if (filled && by_index_then_scene_order(&waypoints[filled - 1], &node) > 0)
            sorted = false;
        waypoints[filled++] = node;
    }
    if (!sorted)
        qsort(waypoints, filled, sizeof(wg_node *), by_index_then_scene_order);

    size_t kept = 0;
    for (size_t i = 0; i < filled; i++)
        if (!kept || waypoint_of(waypoints[i])->index != waypoint_of(waypoints[kept - 1])->index)
            waypoints[kept++] = waypoints[i];
    race->waypoint_count = kept;
    return true;
}

/* A rival has become the player, so the waypoints' latches now tell its race. */
static void hand_over_latches(const wg_race *race, const wg_node *player) {
    int32_t current = track_of(player)->current_index;
    for (size_t i = 0; i < race->waypoint_count; i++) {
        wg_waypoint *waypoint = waypoint_of(race->waypoints[i]);
        waypoint->reached = waypoint->index < current;
        waypoint->missed = waypoint->index == current && player->racer->run.missed;
    }
}

static bool enter_racers(wg_race *race) {
    const wg_node *first_player = NULL;
    race->player = NULL;
    race->racers.count = 0;
    WG_EACH (i, race->store->nodes) {
        wg_node *node = race->store->nodes.items[i];
        if (!first_player && (node->tags & WG_TAG_PLAYER))
            first_player = node;
        if (!node->racer || !track_of(node) || !node->components[WG_TRANSFORM])
            continue;
        if (!WG_RESERVE(race->context, race->racers, race->racers.count + 1))
            return false;
        race->racers.items[race->racers.count++] = node;

        wg_racer *racer = node->racer;
        if (node == first_player) {
            if (racer->entry == WG_ENTRY_RIVAL)
                hand_over_latches(race, node);
            racer->entry = WG_ENTRY_PLAYER;
            race->player = node;
        } else {
            racer->entry = (node->tags & WG_TAG_RACER) ? WG_ENTRY_RIVAL : WG_ENTRY_NONE;
        }
        if (!wg_plan_splits(race, node))
            return false;
    }
    return WG_RESERVE(race->context, race->ranks, race->racers.count);
}

static uint64_t hash_layout(const wg_race *race) {
    uint64_t hash = wg_hash(race->waypoint_count, race->racers.count);
    for (size_t i = 0; i < race->waypoint_count; i++) {
        const wg_node *target = race->waypoints[i];
        hash = wg_hash(wg_hash(hash, target->id), (uint64_t)waypoint_of(target)->index);
    }
    WG_EACH (i, race->racers) {
        const wg_node *node = race->racers.items[i];
        hash = wg_hash(wg_hash(hash, node->id), node->racer->entry);
    }
    return hash;
}

wg_status wg_race_prepare(wg_race *race) {
    if (!(race->store->outdated & WG_OUTDATED_TRACK))
        return WG_OK;
    if (!index_waypoints(race) || !enter_racers(race))
        return wg_fail_memory(race->context);
    race->layout = hash_layout(race);
    WG_TRY(wg_race_catch_up(race));
    race->store->outdated &= ~(unsigned)WG_OUTDATED_TRACK;
    return WG_OK;
}

void wg_race_free(wg_race *race) {
    WG_EACH (i, race->store->nodes)
        wg_racer_free(race, race->store->nodes.items[i]->racer);
    wg_release(race->context, race->waypoints);
    wg_release(race->context, race->racers.items);
    wg_release(race->context, race->ranks.items);
}

wg_node *wg_race_waypoint(const wg_race *race, int32_t index) {
    if (index < 0)
        return NULL;
    size_t place = (size_t)index;
    if (place < race->waypoint_count && waypoint_of(race->waypoints[place])->index == index)
        return race->waypoints[place];

    /* Only a track with a gap in its indices gets this far. */
    size_t low = 0;
    size_t high = race->waypoint_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        int32_t found = waypoint_of(race->waypoints[middle])->index;
        if (found == index)
            return race->waypoints[middle];
        if (found < index)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

wg_node *wg_active_waypoint(const wg_race *race, const wg_node *racer) {
    const wg_track *track = track_of(racer);
    if (track->completed || track->current_index >= waypoints_in_lap(race, track))
        return NULL;
    return wg_race_waypoint(race, track->current_index);
}

wg_node *wg_previous_waypoint(const wg_race *race, const wg_node *racer) {
    const wg_track *track = track_of(racer);
    bool wraps = track->current_index == 0 && racer->racer->run.lap > 1;
    return wg_race_waypoint(race,
                            (wraps ? waypoints_in_lap(race, track) : track->current_index) - 1);
}

void wg_clear_latches(wg_race *race, int32_t first_index) {
    WG_EACH (i, race->store->nodes) {
        wg_waypoint *waypoint = waypoint_of(race->store->nodes.items[i]);
        if (waypoint && waypoint->index >= first_index)
            waypoint->reached = waypoint->missed = false;
    }
}

uint64_t wg_race_layout(const wg_race *race, uint64_t hash) {
    return wg_hash(hash, race->layout);
}

void wg_race_transfer(wg_race *race, wg_stream *stream) {
    for (size_t i = 0; i < race->waypoint_count; i++) {
        wg_waypoint *waypoint = waypoint_of(race->waypoints[i]);
        WG_TRANSFER(stream, waypoint->reached);
        WG_TRANSFER(stream, waypoint->missed);
    }
    WG_EACH (i, race->racers) {
        const wg_node *node = race->racers.items[i];
        wg_track *track = track_of(node);
        WG_TRANSFER(stream, track->current_index);
        WG_TRANSFER(stream, track->total_count);
        WG_TRANSFER(stream, track->completed);
        WG_TRANSFER(stream, node->racer->run);
        wg_transfer_splits(race, node, stream);
    }
}
