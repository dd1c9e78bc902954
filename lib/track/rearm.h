/* A waypoint that a racer has passed is disarmed for it until it has got clear, so that a racer
 * who lingers there does not take it again on the next lap. */
#ifndef WG_TRACK_REARM_H
#define WG_TRACK_REARM_H

#include "track/course.h"

/* Keeps this waypoint's index from counting again until the racer has been clear of it. */
void wg_disarm(const wg_course *course, wg_run *run, const wg_node *target);

/* For a racer that the game has respawned by a teleport: its last waypoint is not taken again. */
void wg_disarm_if_respawned(const wg_course *course, const wg_node *racer, wg_vec3 placed);

bool wg_is_disarmed(const wg_run *run, int32_t index);

/* Rearms those that the racer is clear of, as the frame begins or as it ends. */
void wg_rearm(const wg_course *course, wg_run *run, const wg_frame_path *path, bool at_end);

#endif
