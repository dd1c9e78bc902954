/* What a HUD reads of one racer. */
#ifndef WG_TRACK_PROGRESS_H
#define WG_TRACK_PROGRESS_H

#include "track/course.h"

wg_progress wg_progress_of(wg_course *course, const wg_node *node);

/* The active waypoint. Of several, it is the one whose branch the racer is on, or else the nearest.
 */
const wg_node *wg_aimed_waypoint(const wg_course *course, const wg_node *node);

#endif
