/* A frame of the race: each racer's path against its active gate, and then the next. */
#ifndef WG_TRACK_ADVANCE_H
#define WG_TRACK_ADVANCE_H

#include "track/race.h"

/* Runs the frame from `start` to now, after every ship has moved. */
wg_status wg_race_advance(wg_race *race, double start);

/* Judges what a frame that ran out of memory left over. */
wg_status wg_race_catch_up(wg_race *race);

/* Keeps this waypoint from counting again until the racer has been outside it. */
void wg_mark_inside(wg_run *run, const wg_node *target);

#endif
