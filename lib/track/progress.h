/* What a HUD reads of one racer: its progress, and how each waypoint looks to it. */
#ifndef WG_TRACK_PROGRESS_H
#define WG_TRACK_PROGRESS_H

#include "track/course.h"

wg_progress wg_progress_of(wg_course *course, const wg_node *node);

/* The active waypoint. Of several, it is the one whose branch the racer is on, or else the nearest.
 */
const wg_node *wg_aimed_waypoint(const wg_course *course, const wg_node *node);

/* Colours are derived when they are read, so frames never visit idle waypoints. `racer` may be
 * NULL. */
wg_look wg_look_of(const wg_course *course, const wg_node *target, const wg_node *racer);

/* The renderable's row: `part` is the course. It gives a waypoint its live colours. */
void wg_paint_waypoint(void *part, const wg_node *waypoint, void *value);

#endif
