/* Where racers are put back: at their last waypoint, or at the start of a new race. */
#ifndef WG_TRACK_RESPAWN_H
#define WG_TRACK_RESPAWN_H

#include "track/course.h"

/* Each of these is at rest. */
wg_motion wg_racer_start(const wg_racer *racer);
wg_motion wg_plan_respawn(wg_course *course, const wg_node *node);

/* Call it before the racer is placed at its respawn pose. */
void wg_racer_respawning(const wg_course *course, const wg_node *node);

#endif
