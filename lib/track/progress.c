/* What a HUD reads: one racer's progress, and the standings. */
#include "track/race.h"

wg_entity wg_waypoint_at(wg_world *world, int32_t index) {
    if (!world || wg_race_prepare(world) != WG_OK)
        return WG_NO_ENTITY;
    const wg_node *gate = wg_race_gate(world->race, index);
    return gate ? gate->id : WG_NO_ENTITY;
}

static wg_vec3 way_to(const wg_node *gate, const wg_node *racer) {
    return v3_sub(wg_node_position(gate), wg_node_position(racer));
}

wg_status wg_get_progress(wg_world *world, wg_entity racer, wg_progress *progress, size_t size) {
    wg_node *node = NULL;
    WG_TRY(wg_lookup_racer(world, racer, &node));
    WG_REQUIRE(world, progress);
    const wg_track *track = track_of(node);
    wg_progress found = {.current_index = track->current_index,
                         .total_count = gates_in_lap(world->race, track),
                         .lap = node->racer->run.lap,
                         .laps = track->laps,
                         .gates_taken = gates_taken(world->race, node),
                         .completed = track->completed,
                         .running_time = node->racer->run.time};
    const wg_node *gate = wg_active_gate(world->race, node);
    if (gate) {
        wg_vec3 way = way_to(gate, node);
        found.gate = gate->id;
        found.missed = has_missed(node->racer, gate);
        found.direction = v3_unit(way);
        found.distance = v3_length(way);
    }
    wg_copy_out(progress, size, &found, sizeof found);
    return WG_OK;
}

static wg_rank rank_of(const wg_race *race, const wg_node *node) {
    const wg_node *gate = wg_active_gate(race, node);
    return (wg_rank){.node = node,
                     .finish = track_of(node)->completed ? node->racer->run.time : HUGE_VAL,
                     .gates_taken = gates_taken(race, node),
                     .distance = gate ? v3_length(way_to(gate, node)) : HUGE_VAL};
}

static bool is_ahead(const void *left, const void *right) {
    const wg_rank *a = left;
    const wg_rank *b = right;
    if (a->finish != b->finish)
        return a->finish < b->finish;
    if (a->gates_taken != b->gates_taken)
        return a->gates_taken > b->gates_taken;
    if (a->distance != b->distance)
        return a->distance < b->distance;
    return a->node->order < b->node->order;
}

/* Fills race->ranks, in scene order. */
static void rank_racers(wg_race *race) {
    race->ranks.count = 0;
    WG_EACH (i, race->racers) {
        const wg_node *node = race->racers.items[i];
        if (node->racer->entry != WG_ENTRY_NONE)
            race->ranks.items[race->ranks.count++] = rank_of(race, node);
    }
}

wg_status wg_get_standings(wg_world *world, wg_entity *racers, size_t capacity, size_t *count) {
    WG_REQUIRE(world, world);
    WG_REQUIRE(world, count);
    if (capacity)
        WG_REQUIRE(world, racers);
    WG_TRY(wg_race_prepare(world));
    wg_race *race = world->race;
    rank_racers(race);
    if (capacity)
        wg_sort(race->ranks.items, race->ranks.count, sizeof(wg_rank), is_ahead);
    for (size_t i = 0; i < race->ranks.count && i < capacity; i++)
        racers[i] = race->ranks.items[i].node->id;
    *count = race->ranks.count;
    return WG_OK;
}

wg_status wg_get_place(wg_world *world, wg_entity racer, int32_t *place) {
    wg_node *node = NULL;
    WG_TRY(wg_lookup_racer(world, racer, &node));
    WG_REQUIRE(world, place);
    if (node->racer->entry == WG_ENTRY_NONE)
        return wg_fail(world, WG_ERROR_STATE,
                       "%s is not racing: it is neither the first \"player\" nor a \"racer\"",
                       node->name);
    wg_race *race = world->race;
    rank_racers(race);
    wg_rank own = rank_of(race, node);
    *place = 1;
    WG_EACH (i, race->ranks)
        *place += is_ahead(&race->ranks.items[i], &own);
    return WG_OK;
}
