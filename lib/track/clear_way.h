/* The usual frame, in which a racer heads for its waypoint and is still short of it. */
#ifndef WG_TRACK_CLEAR_WAY_H
#define WG_TRACK_CLEAR_WAY_H

#include "track/course.h"

/* True only if judging the path would find nothing. It changes no state of the race. */
bool wg_is_way_clear(const wg_course *course, const wg_node *racer, const wg_frame_path *path);

#endif
