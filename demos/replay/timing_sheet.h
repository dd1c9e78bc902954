/* The timing sheet: each racer's place, progress and gap over time, as the library gave them. */
#ifndef REPLAY_TIMING_SHEET_H
#define REPLAY_TIMING_SHEET_H

#include "models.h"

typedef struct standing {
    wg_recorded_standing facts;
    bool absent; /* it had yet to join, or had left */
} standing;

typedef struct racer {
    wg_entity entity;
    const model *ship;   /* once the sheet is settled */
    standing *standings; /* the first, and then every change */
    size_t standing_count, capacity;
    path gap;    /* seconds behind the leader, in the column KEY_POSITION */
    double left; /* when it left the race; infinite while it is in it */
} racer;

/* It starts as zero, with a coarseness of 1. */
typedef struct sheet {
    racer *racers; /* by entity */
    size_t count, capacity;
    bool is_race;                     /* the scene has a WaypointRace, so gaps are known */
    double countdown_from, countdown; /* the latest one's start and end, from the run's start */
    double interval;   /* a long run keeps one change of a racer's in each; until then 0 */
    double coarseness; /* of the gaps */
} sheet;

/* Each gives false if memory is short. `start` is that of the whole run. */
bool sheet_add(sheet *timing, const wg_recording *part, double start);
bool sheet_settle(sheet *timing, wg_world *world, const models *scene);
void sheet_free(sheet *timing);

#endif
