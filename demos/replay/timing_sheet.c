#include "timing_sheet.h"

#include <stdlib.h>
#include <waygate/internal/vec.h>

/* Over all racers. In a page, these two take up to 0.7 MB. */
#define MAX_STANDINGS 12000
#define MAX_GAP_KEYS 20000

#define GAP_PRECISION 0.002 /* seconds */
#define LEAST_ABSENCE 1e-6  /* seconds; an edit ends one model of a racer, and begins the next */

static bool has_race(wg_world *world) {
    for (size_t i = 0; i < wg_entity_count(world); i++)
        if (wg_has_component(world, wg_entity_at(world, i), WG_RACE))
            return true;
    return false;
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

static bool is_same(const standing *one, const standing *other) {
    const wg_recorded_standing *a = &one->facts;
    const wg_recorded_standing *b = &other->facts;
    return one->absent == other->absent && a->place == b->place && a->lap == b->lap &&
           a->laps == b->laps && a->index == b->index && a->total == b->total &&
           a->missed == b->missed && a->wrong_way == b->wrong_way && a->finished == b->finished &&
           a->out == b->out && a->before_the_start == b->before_the_start &&
           a->penalty == b->penalty;
}

/* There is room. The first standing is never replaced. Returns the new count. */
static size_t put_standing(standing *rows, size_t count, standing now, double interval) {
    bool replaces =
        count > 1 && interval > 0 &&
        floor(rows[count - 1].facts.time / interval) == floor(now.facts.time / interval);
    count += !replaces;
    rows[count - 1] = now;
    return count;
}

static bool note(racer *entrant, standing now, double interval) {
    size_t count = entrant->standing_count;
    standing *room = with_room(entrant->standings, count, &entrant->capacity, sizeof *room);
    if (!room)
        return false;
    entrant->standings = room;
    if (!count || !is_same(&room[count - 1], &now))
        entrant->standing_count = put_standing(room, count, now, interval);
    return true;
}

/* One that is absent is last. */
static bool note_absence(racer *entrant, wg_recorded_standing facts, double time, double interval) {
    facts.time = time;
    facts.place = INT32_MAX;
    facts.missed = facts.wrong_way = false;
    return note(entrant, (standing){facts, true}, interval);
}

static bool note_departure(racer *entrant, double interval) {
    return isinf(entrant->left) || !entrant->standing_count ||
           note_absence(entrant, entrant->standings[entrant->standing_count - 1].facts,
                        entrant->left, interval);
}

static int against_racer(const void *entity, const void *item) {
    wg_entity wanted = *(const wg_entity *)entity;
    return (wanted > ((const racer *)item)->entity) - (wanted < ((const racer *)item)->entity);
}

/* NULL if memory is short. */
static racer *racer_for(sheet *timing, wg_entity entity) {
    racer *found = timing->count ? bsearch(&entity, timing->racers, timing->count,
                                           sizeof *timing->racers, against_racer)
                                 : NULL;
    if (found)
        return found;
    racer *room = with_room(timing->racers, timing->count, &timing->capacity, sizeof *room);
    if (!room)
        return NULL;
    timing->racers = room;
    for (found = room + timing->count++; found > room && found[-1].entity > entity; found--)
        *found = found[-1];
    *found = (racer){.entity = entity,
                     .gap = {.width = KEY_POSITION + 1, .precision = GAP_PRECISION},
                     .left = HUGE_VAL};
    return found;
}

static void note_countdown(sheet *timing, double elapsed, double countdown) {
    if (countdown <= 0)
        return;
    if (timing->countdown > 0 ? elapsed > timing->countdown : elapsed > 0.25)
        timing->countdown_from = elapsed;
    timing->countdown = elapsed + countdown;
}

/* A racer's first standing may be from a few frames after its model began. */
static bool add_standings(sheet *timing, const wg_model *source, double start) {
    racer *entrant = racer_for(timing, source->entity);
    if (!entrant)
        return false;
    bool noted =
        source->from - entrant->left < LEAST_ABSENCE || note_departure(entrant, timing->interval);
    if (!entrant->standing_count && source->from - start >= LEAST_ABSENCE)
        noted = note_absence(entrant, (wg_recorded_standing){.lap = 1}, start, 0);
    for (size_t i = 0; noted && i < source->standing_count; i++) {
        standing row = {source->standings[i], false};
        note_countdown(timing, row.facts.time - start, row.facts.countdown);
        const double key[KEY_WIDTH] = {row.facts.time, row.facts.gap_to_leader};
        if (!i && entrant->standing_count && entrant->standings[entrant->standing_count - 1].absent)
            row.facts.time = source->from;
        noted = note(entrant, row, timing->interval) &&
                path_add(&entrant->gap, key, timing->coarseness);
    }
    entrant->left = source->stays ? HUGE_VAL : source->until;
    return noted;
}

/* Each of these returns how many are left. */
static size_t thin_standings(sheet *timing, double duration) {
    timing->interval = greater(2 * timing->interval, greater(duration / MAX_STANDINGS, 1e-6));
    size_t left = 0;
    for (racer *entrant = timing->racers; entrant < timing->racers + timing->count; entrant++) {
        size_t count = entrant->standing_count;
        entrant->standing_count = 0;
        for (size_t i = 0; i < count; i++)
            entrant->standing_count = put_standing(entrant->standings, entrant->standing_count,
                                                   entrant->standings[i], timing->interval);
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

bool sheet_add(sheet *timing, const wg_recording *part, double start) {
    for (size_t i = 0; i < part->model_count; i++)
        if (part->models[i].standing_count && !add_standings(timing, &part->models[i], start))
            return false;
    size_t standings = 0;
    size_t gap_keys = 0;
    for (size_t i = 0; i < timing->count; i++) {
        standings += timing->racers[i].standing_count;
        gap_keys += timing->racers[i].gap.count;
    }
    /* However coarse, each racer has a start and an end; so a huge crowd needs more room. */
    size_t least = 4 * timing->count;
    while (standings > MAX_STANDINGS && standings > least && isfinite(timing->interval))
        standings = thin_standings(timing, part->end - start);
    while (gap_keys > MAX_GAP_KEYS && gap_keys > least && isfinite(timing->coarseness))
        gap_keys = thin_gaps(timing);
    return true;
}

bool sheet_settle(sheet *timing, wg_world *world, const models *scene) {
    timing->is_race = has_race(world);
    bool noted = true;
    size_t kept = 0;
    for (size_t i = 0; i < timing->count; i++) {
        racer *entrant = &timing->racers[i];
        entrant->ship = models_find_ship(scene, entrant->entity);
        noted &= note_departure(entrant, timing->interval);
        if (entrant->ship)
            timing->racers[kept++] = *entrant;
        else
            free_racer(entrant);
    }
    timing->count = kept;
    return noted;
}
