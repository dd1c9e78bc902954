/* A frame of the race: each racer's path against its active waypoint, and then the next. */
#ifndef WG_TRACK_ADVANCE_H
#define WG_TRACK_ADVANCE_H

#include "track/course.h"

wg_status wg_ready_course(wg_course *course);
wg_status wg_run_course(wg_course *course, double start);

/* So that a world without a track pays next to nothing for it. */
static inline bool wg_course_is_empty(const wg_course *course) {
    return !course->index.count && !course->racers.count && !course->race;
}

/* Call it on a prepared world, before any body moves. */
static inline wg_status wg_course_begin_frame(wg_course *course) {
    return wg_course_is_empty(course) ? WG_OK : wg_ready_course(course);
}

/* Runs the frame from `start` to now, after every ship has moved. */
static inline wg_status wg_course_advance(wg_course *course, double start) {
    return wg_course_is_empty(course) ? WG_OK : wg_run_course(course, start);
}

/* Judges what a frame that ran out of memory left over. */
wg_status wg_course_catch_up(wg_course *course);

#endif
