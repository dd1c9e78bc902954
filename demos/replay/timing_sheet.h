/* The timing sheet: each racer's place, progress and gap over time, as the library gave them. */
#ifndef REPLAY_TIMING_SHEET_H
#define REPLAY_TIMING_SHEET_H

#include "models.h"

/* Where a racer stands, from the end of a frame on. */
typedef struct standing {
    double time;
    double penalty, race_time; /* the race time is 0 until it has finished */
    int32_t place, lap, index;
    bool missed, wrong_way, finished;
    bool out;       /* it stopped without finishing */
    bool flying_in; /* to a flying start */
} standing;

typedef struct racer {
    const model *ship;
    standing *standings; /* the first frame's, and then every change */
    size_t standing_count, capacity;
    path gap; /* seconds behind the leader, in the column KEY_POSITION */
} racer;

typedef struct sheet {
    racer *racers;
    size_t count;
    bool is_race; /* the scene has a WaypointRace, so gaps are known */
    double countdown;
    double interval;   /* a long run keeps one change of a racer's in each; until then 0 */
    double coarseness; /* of the gaps */
} sheet;

/* False if memory is short. Either way, free it afterwards. */
bool sheet_open(sheet *timing, wg_world *world, const models *scene);
void sheet_free(sheet *timing);

/* False if memory is short. */
bool sheet_record(sheet *timing, wg_world *world);

/* Drops those that have withdrawn: `score` takes out the racers of which its file has no row. */
void sheet_drop_absent(sheet *timing, wg_world *world);

#endif
