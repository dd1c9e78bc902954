/* The track's part of a snapshot. store/stream.h says how state is listed. The world is prepared.
 */
#ifndef WG_TRACK_SNAPSHOT_H
#define WG_TRACK_SNAPSHOT_H

#include "store/stream.h"
#include "track/course.h"

/* A hash of what must be the same for a snapshot to fit. */
uint64_t wg_course_layout(const wg_course *course);

/* What the whole track shares; then each waypoint and each racer that was there and still is. */
void wg_course_transfer(wg_course *course, wg_stream *stream);
void wg_waypoint_transfer(wg_course *course, wg_node *target, wg_stream *stream);
void wg_racer_transfer(wg_course *course, wg_node *node, wg_stream *stream);

/* After all has been applied. */
void wg_course_restored(wg_course *course);

#endif
