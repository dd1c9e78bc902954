/* How far into a lap each waypoint is, in a race. */
#ifndef WG_TRACK_LENGTHS_H
#define WG_TRACK_LENGTHS_H

#include "store/stream.h"
#include "track/course.h"

/* The distance at this index; 0 before the first. */
double wg_leg_end(const wg_course *course, int32_t index);

/* Has the legs whose shape depends on this index measured again, or all of them. */
void wg_outdate_legs_round(wg_course *course, int32_t index);
void wg_outdate_legs(wg_course *course);

void wg_measure_route(wg_course *course);

/* Whether measuring every leg now would change none. */
bool wg_lengths_are_fresh(const wg_course *course);

/* Gives the legs these lengths, one for each index that is in use. */
void wg_set_lengths(wg_course *course, const double *lengths);

void wg_transfer_lengths(wg_course *course, wg_stream *stream);

#endif
