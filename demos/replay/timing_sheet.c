#include "timing_sheet.h"

#include <stdlib.h>
#include <waygate/internal/vec.h>

/* Over all racers. In a page, these two take up to 0.7 MB. */
#define MAX_STANDINGS 12000
#define MAX_GAP_KEYS 20000

#define GAP_PRECISION 0.002 /* seconds */

static bool has_race(wg_world *world) {
    for (size_t i = 0; i < wg_entity_count(world); i++)
        if (wg_has_component(world, wg_entity_at(world, i), WG_RACE))
            return true;
    return false;
}

bool sheet_open(sheet *timing, wg_world *world, const models *scene) {
    *timing = (sheet){.is_race = has_race(world), .coarseness = 1};
    size_t count = 0;
    wg_entity leader = WG_NO_ENTITY;
    if (wg_get_standings(world, &leader, 1, &count) != WG_OK)
        return false;
    timing->racers = calloc(count + 1, sizeof *timing->racers);
    wg_entity *entrants = calloc(count + 1, sizeof *entrants);
    bool listed =
        timing->racers && entrants && wg_get_standings(world, entrants, count, &count) == WG_OK;
    for (size_t i = 0; listed && i < count; i++) {
        const model *ship = models_find_ship(scene, entrants[i]);
        if (ship)
            timing->racers[timing->count++] = (racer){
                .ship = ship, .gap = {.width = KEY_POSITION + 1, .precision = GAP_PRECISION}};
    }
    free(entrants);
    return listed;
}

static void free_racer(racer *entrant) {
    free(entrant->standings);
    free(entrant->gap.keys);
}

void sheet_free(sheet *timing) {
    for (size_t i = 0; i < timing->count; i++)
        free_racer(&timing->racers[i]);
    free(timing->racers);
}

void sheet_drop_absent(sheet *timing, wg_world *world) {
    size_t left = 0;
    for (size_t i = 0; i < timing->count; i++) {
        if (wg_has_component(world, timing->racers[i].ship->style.entity, WG_TRACK))
            timing->racers[left++] = timing->racers[i];
        else
            free_racer(&timing->racers[i]);
    }
    timing->count = left;
}

static bool is_same(const standing *a, const standing *b) {
    return a->place == b->place && a->lap == b->lap && a->index == b->index &&
           a->missed == b->missed && a->wrong_way == b->wrong_way && a->finished == b->finished &&
           a->out == b->out && a->flying_in == b->flying_in && a->penalty == b->penalty;
}

/* There is room. The first standing is never replaced. */
static void put_standing(racer *entrant, standing now, double interval) {
    size_t count = entrant->standing_count;
    bool replaces =
        count > 1 && interval > 0 &&
        floor(entrant->standings[count - 1].time / interval) == floor(now.time / interval);
    entrant->standing_count += !replaces;
    entrant->standings[entrant->standing_count - 1] = now;
}

static bool note(racer *entrant, standing now, double interval) {
    size_t count = entrant->standing_count;
    if (count && is_same(&entrant->standings[count - 1], &now))
        return true;
    standing *room = with_room(entrant->standings, count, &entrant->capacity, sizeof *room);
    if (!room)
        return false;
    entrant->standings = room;
    put_standing(entrant, now, interval);
    return true;
}

static bool record_racer(sheet *timing, racer *entrant, wg_world *world) {
    wg_entity ship = entrant->ship->style.entity;
    wg_progress progress;
    int32_t place = 0;
    /* One that has yet to join is last. */
    if (!wg_has_component(world, ship, WG_TRACK) ||
        wg_get_progress(world, ship, &progress, sizeof progress) != WG_OK ||
        wg_get_place(world, ship, &place) != WG_OK) {
        progress = (wg_progress){.lap = 1};
        place = (int32_t)timing->count + 1;
    }
    timing->countdown = greater(timing->countdown, progress.countdown);
    standing now = {
        .time = wg_time(world),
        .penalty = progress.penalty,
        .race_time = progress.finished ? progress.race_time : 0,
        .place = place,
        .lap = progress.lap,
        .index = progress.current_index,
        .missed = progress.missed,
        .wrong_way = progress.wrong_way,
        .finished = progress.finished,
        .out = progress.retired || (progress.completed && !progress.finished),
        .flying_in = progress.gates_taken == 0 && progress.current_index > 0,
    };
    const double key[KEY_WIDTH] = {now.time, progress.gap_to_leader};
    return note(entrant, now, timing->interval) &&
           (!timing->is_race || path_add(&entrant->gap, key, timing->coarseness));
}

/* Each of these returns how many are left. */
static size_t thin_standings(sheet *timing, double now) {
    double duration = now - timing->racers[0].standings[0].time;
    timing->interval = greater(2 * timing->interval, greater(duration / MAX_STANDINGS, 1e-6));
    size_t left = 0;
    for (racer *entrant = timing->racers; entrant < timing->racers + timing->count; entrant++) {
        size_t count = entrant->standing_count;
        entrant->standing_count = 0;
        for (size_t i = 0; i < count; i++)
            put_standing(entrant, entrant->standings[i], timing->interval);
        left += entrant->standing_count;
    }
    return left;
}

static size_t thin_gaps(sheet *timing) {
    timing->coarseness *= 2;
    size_t left = 0;
    for (size_t i = 0; i < timing->count; i++) {
        path_thin(&timing->racers[i].gap, timing->coarseness);
        left += timing->racers[i].gap.count;
    }
    return left;
}

bool sheet_record(sheet *timing, wg_world *world) {
    size_t standings = 0;
    size_t gap_keys = 0;
    for (size_t i = 0; i < timing->count; i++) {
        if (!record_racer(timing, &timing->racers[i], world))
            return false;
        standings += timing->racers[i].standing_count;
        gap_keys += timing->racers[i].gap.count;
    }
    /* However coarse, each racer has a start and an end; so a huge crowd needs more room. */
    size_t least = 4 * timing->count;
    while (standings > MAX_STANDINGS && standings > least)
        standings = thin_standings(timing, wg_time(world));
    while (gap_keys > MAX_GAP_KEYS && gap_keys > least)
        gap_keys = thin_gaps(timing);
    return true;
}
