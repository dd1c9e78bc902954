/* A frame of the race: each racer's path against its active waypoint, and then the next. */
#ifndef WG_TRACK_ADVANCE_H
#define WG_TRACK_ADVANCE_H

#include "track/course.h"

/* Call it on a prepared world, before any body moves. */
wg_status wg_race_begin_frame(wg_course *course);

/* Runs the frame from `start` to now, after every ship has moved. */
wg_status wg_race_advance(wg_course *course, double start);

/* Judges what a frame that ran out of memory left over. */
wg_status wg_race_catch_up(wg_course *course);

#endif
