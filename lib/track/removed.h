/* What an endless track remembers of the waypoints that the game has removed, so that the road
 * after them keeps its shape and its distances. */
#ifndef WG_TRACK_REMOVED_H
#define WG_TRACK_REMOVED_H

#include "track/course.h"

/* The run of removed indices that ends at this one, or NULL. */
const wg_removed *wg_removed_at(const wg_course *course, int32_t index);

/* The length of all that was removed before this index. */
double wg_removed_length(const wg_course *course, int32_t index);

/* Call it before the last waypoint of an index goes. */
void wg_remember_removed(wg_course *course, wg_removed gone);

/* The waypoint's index is in use again. */
void wg_forget_removed(wg_course *course, const wg_node *target);

/* Whether numbers from a save or a snapshot are such a list. */
bool wg_are_removed_runs(const void *numbers, size_t count);

#endif
