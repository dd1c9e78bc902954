/* A gate's colours, derived when they are read so that frames never visit idle gates. */
#ifndef WG_TRACK_LOOK_H
#define WG_TRACK_LOOK_H

#include "track/course.h"

/* `racer` may be NULL. */
wg_look wg_look_of(const wg_course *course, const wg_node *target, const wg_node *racer);

/* The renderable's row: `part` is the course. It gives a waypoint its live colours. */
void wg_race_paint(void *part, const wg_node *waypoint, void *value);

#endif
