/* Where racers are put back: at their last waypoint, or at the start of a new race. */
#ifndef WG_TRACK_RESPAWN_H
#define WG_TRACK_RESPAWN_H

#include "track/race.h"

/* At rest. */
wg_motion wg_racer_start(const wg_racer *racer);

/* Gives where the racer must now be placed. */
wg_motion wg_racer_respawn(const wg_race *race, const wg_node *node);

/* Call it once the racer has been placed at its start. */
void wg_racer_reset(const wg_node *node);

#endif
