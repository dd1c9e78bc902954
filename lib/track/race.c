/* The index of gates and racers, derived from the entities. */
#include "track/race.h"

#include <stdlib.h>

static int by_index_then_scene_order(const void *left, const void *right) {
    const wg_node *a = *(wg_node *const *)left;
    const wg_node *b = *(wg_node *const *)right;
    if (waypoint_of(a)->index != waypoint_of(b)->index)
        return waypoint_of(a)->index < waypoint_of(b)->index ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static bool index_gates(const wg_world *world, wg_race *race) {
    size_t count = 0;
    WG_EACH (i, world->nodes)
        count += waypoint_of(world->nodes.items[i]) != NULL;
    race->gate_count = 0;
    if (!count)
        return true;

    /* Sized exactly, where a list's slack could double what a gate costs. */
    wg_node **gates = realloc(race->gates, count * sizeof(wg_node *));
    if (!gates)
        return false;
    race->gates = gates;

    size_t filled = 0;
    bool sorted = true;
    WG_EACH (i, world->nodes) {
        wg_node *node = world->nodes.items[i];
        if (!waypoint_of(node))
            continue;
        if (filled && by_index_then_scene_order(&gates[filled - 1], &node) > 0)
            sorted = false;
        gates[filled++] = node;
    }
    if (!sorted)
        qsort(gates, filled, sizeof(wg_node *), by_index_then_scene_order);

    size_t kept = 0;
    for (size_t i = 0; i < filled; i++)
        if (!kept || waypoint_of(gates[i])->index != waypoint_of(gates[kept - 1])->index)
            gates[kept++] = gates[i];
    race->gate_count = kept;
    return true;
}

/* A rival has become the player, so the gates' latches now tell its race. */
static void hand_over_latches(const wg_race *race, const wg_node *player) {
    int32_t current = track_of(player)->current_index;
    for (size_t i = 0; i < race->gate_count; i++) {
        wg_waypoint *waypoint = waypoint_of(race->gates[i]);
        waypoint->reached = waypoint->index < current;
        waypoint->missed = waypoint->index == current && player->racer->run.missed;
    }
}

static bool enter_racers(const wg_world *world, wg_race *race) {
    const wg_node *first_player = NULL;
    race->player = NULL;
    race->racers.count = 0;
    WG_EACH (i, world->nodes) {
        wg_node *node = world->nodes.items[i];
        if (!first_player && (node->tags & WG_TAG_PLAYER))
            first_player = node;
        if (!node->racer || !track_of(node) || !node->components[WG_TRANSFORM])
            continue;
        if (!WG_RESERVE(race->racers, race->racers.count + 1))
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
    return WG_RESERVE(race->ranks, race->racers.count);
}

static uint64_t hash_layout(const wg_race *race) {
    uint64_t hash = wg_hash(race->gate_count, race->racers.count);
    for (size_t i = 0; i < race->gate_count; i++) {
        const wg_node *gate = race->gates[i];
        hash = wg_hash(wg_hash(hash, gate->id), (uint64_t)waypoint_of(gate)->index);
    }
    WG_EACH (i, race->racers) {
        const wg_node *node = race->racers.items[i];
        hash = wg_hash(wg_hash(hash, node->id), node->racer->entry);
    }
    return hash;
}

wg_status wg_race_rebuild(wg_world *world) {
    if (!world->race)
        world->race = calloc(1, sizeof *world->race);
    wg_race *race = world->race;
    if (!race || !index_gates(world, race) || !enter_racers(world, race))
        return wg_fail_memory(world);
    race->layout = hash_layout(race);
    return wg_race_catch_up(world);
}

wg_status wg_race_prepare(wg_world *world) {
    if (world->race && !(world->dirty & WG_DIRTY_TRACK))
        return WG_OK;
    world->dirty |= WG_DIRTY_TRACK;
    WG_TRY(wg_race_rebuild(world));
    world->dirty &= ~(unsigned)WG_DIRTY_TRACK;
    return WG_OK;
}

void wg_race_destroy(wg_race *race) {
    if (!race)
        return;
    free(race->gates);
    free(race->racers.items);
    free(race->ranks.items);
    free(race);
}

wg_status wg_lookup_racer(wg_world *world, wg_entity entity, wg_node **node) {
    WG_TRY(wg_lookup(world, entity, node));
    if (!track_of(*node) || !(*node)->components[WG_TRANSFORM])
        return wg_fail(world, WG_ERROR_STATE, "%s is not a racer: it has no %s", (*node)->name,
                       wg_components[track_of(*node) ? WG_TRANSFORM : WG_TRACK].name);
    return wg_race_prepare(world);
}

wg_node *wg_race_gate(const wg_race *race, int32_t index) {
    if (index < 0)
        return NULL;
    size_t place = (size_t)index;
    if (place < race->gate_count && waypoint_of(race->gates[place])->index == index)
        return race->gates[place];

    /* Only a track with a gap in its indices gets this far. */
    size_t low = 0;
    size_t high = race->gate_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        int32_t found = waypoint_of(race->gates[middle])->index;
        if (found == index)
            return race->gates[middle];
        if (found < index)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

wg_node *wg_active_gate(const wg_race *race, const wg_node *racer) {
    const wg_track *track = track_of(racer);
    if (track->completed || track->current_index >= gates_in_lap(race, track))
        return NULL;
    return wg_race_gate(race, track->current_index);
}

wg_node *wg_previous_gate(const wg_race *race, const wg_node *racer) {
    const wg_track *track = track_of(racer);
    bool wraps = track->current_index == 0 && racer->racer->run.lap > 1;
    return wg_race_gate(race, (wraps ? gates_in_lap(race, track) : track->current_index) - 1);
}

void wg_clear_latches(wg_world *world, int32_t first_index) {
    WG_EACH (i, world->nodes) {
        wg_waypoint *waypoint = waypoint_of(world->nodes.items[i]);
        if (waypoint && waypoint->index >= first_index)
            waypoint->reached = waypoint->missed = false;
    }
}

uint64_t wg_race_layout(const wg_world *world, uint64_t hash) {
    return wg_hash(hash, world->race->layout);
}

void wg_race_transfer(wg_world *world, wg_stream *stream) {
    const wg_race *race = world->race;
    for (size_t i = 0; i < race->gate_count; i++) {
        wg_waypoint *waypoint = waypoint_of(race->gates[i]);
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
