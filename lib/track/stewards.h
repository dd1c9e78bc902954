/* How a race starts and ends: false starts, the flag and the cut-off. Clocks are the race's. */
#ifndef WG_TRACK_STEWARDS_H
#define WG_TRACK_STEWARDS_H

#include "track/course.h"

/* Penalises a racer whose path leaves its place in the countdown. False if memory is short. */
bool wg_watch_start(wg_course *course, const wg_node *racer, const wg_frame_path *path);

/* From when each racer finishes at the end of its lap; infinite while that is not known. */
double wg_flag_clock(const wg_course *course);

/* The highest lap that a racer who is not out has begun. */
int32_t wg_leading_lap(const wg_course *course);

/* Whether the racer finishes if it ends its lap at this time. */
bool wg_lap_is_last(const wg_course *course, const wg_node *racer, double clock);

/* When the racer is retired if it has got no further; infinite while that is not known. */
double wg_deadline(const wg_course *course, const wg_node *racer);

#endif
