/* Waypoints that a racer has passed and is not yet clear of, so that lingering laps nothing. */
#ifndef WG_TRACK_HOLD_H
#define WG_TRACK_HOLD_H

#include "track/course.h"

/* Keeps this waypoint's index from counting again until the racer has been clear of it. */
void wg_hold_back(const wg_course *course, wg_run *run, const wg_node *target);

/* For a racer that the game has respawned by a teleport: its last waypoint is not taken again. */
void wg_hold_if_put_back(const wg_course *course, const wg_node *racer, wg_vec3 placed);

bool wg_is_held(const wg_run *run, int32_t index);

/* Lets go of those that the racer is clear of, as the frame begins or as it ends. */
void wg_release_held(const wg_course *course, wg_run *run, const wg_stride *stride, bool at_end);

#endif
