/* A racer's own state: its life, its saved form, and how it follows the game's edits. */
#ifndef WG_TRACK_RACER_H
#define WG_TRACK_RACER_H

#include "store/fields.h"
#include "track/race.h"

/* For saves: the fields of a wg_run. */
extern const wg_table wg_run_table;

/* The track component's row: `part` is the race. */
wg_status wg_track_write(void *part, wg_node *node, void *block);
void wg_racer_free(wg_race *race, wg_racer *racer);

/* The node, which has a racer, was teleported, bound, or given its transform. */
void wg_racer_placed(wg_race *race, wg_node *node);

/* Forgets laps, times and splits, and keeps the start. */
void wg_racer_restart(wg_racer *racer);

#endif
