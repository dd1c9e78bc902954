#include "track/progress.h"

#include "body/pose.h"

static wg_vec3 way_to(const wg_node *target, const wg_node *racer) {
    return v3_sub(wg_node_position(target), wg_node_position(racer));
}

wg_progress wg_progress_of(const wg_race *race, const wg_node *node) {
    const wg_track *track = track_of(node);
    wg_progress found = {.current_index = track->current_index,
                         .total_count = waypoints_in_lap(race, track),
                         .lap = node->racer->run.lap,
                         .laps = track->laps,
                         .gates_taken = waypoints_taken(race, node),
                         .completed = track->completed,
                         .running_time = node->racer->run.time};
    const wg_node *target = wg_active_waypoint(race, node);
    if (target) {
        wg_vec3 way = way_to(target, node);
        found.gate = target->id;
        found.missed = has_missed(node->racer, target);
        found.direction = v3_unit(way);
        found.distance = v3_length(way);
    }
    return found;
}

static wg_rank rank_of(const wg_race *race, const wg_node *node) {
    const wg_node *target = wg_active_waypoint(race, node);
    return (wg_rank){.node = node,
                     .finish = track_of(node)->completed ? node->racer->run.time : HUGE_VAL,
                     .gates_taken = waypoints_taken(race, node),
                     .distance = target ? v3_length(way_to(target, node)) : HUGE_VAL};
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

size_t wg_race_standings(wg_race *race, wg_entity *racers, size_t capacity) {
    rank_racers(race);
    if (capacity)
        wg_sort(race->ranks.items, race->ranks.count, sizeof(wg_rank), is_ahead);
    for (size_t i = 0; i < race->ranks.count && i < capacity; i++)
        racers[i] = race->ranks.items[i].node->id;
    return race->ranks.count;
}

int32_t wg_place_of(wg_race *race, const wg_node *node) {
    rank_racers(race);
    wg_rank own = rank_of(race, node);
    int32_t place = 1;
    WG_EACH (i, race->ranks)
        place += is_ahead(&race->ranks.items[i], &own);
    return place;
}
