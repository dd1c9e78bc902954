/* The track's part in moving the whole world. */
#ifndef WG_TRACK_SHIFT_H
#define WG_TRACK_SHIFT_H

#include "track/course.h"

/* Whether the starts and the route that a node has would stay in range. */
bool wg_track_can_shift(const wg_node *node, wg_vec3 offset);

/* Follows a shift of every pose, and sweeps nothing. */
void wg_race_shift(wg_course *course, wg_vec3 offset);

#endif
