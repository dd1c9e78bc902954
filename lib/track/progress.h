/* What a HUD reads: one racer's progress, and the standings. */
#ifndef WG_TRACK_PROGRESS_H
#define WG_TRACK_PROGRESS_H

#include "track/race.h"

wg_progress wg_progress_of(const wg_race *race, const wg_node *node);

/* Gives how many are racing, which may be more than `capacity`. */
size_t wg_race_standings(wg_race *race, wg_entity *racers, size_t capacity);
int32_t wg_place_of(wg_race *race, const wg_node *node);

#endif
