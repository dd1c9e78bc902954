/* How the course follows the game's edits of waypoints, of the race and of the origin. */
#ifndef WG_TRACK_EDIT_H
#define WG_TRACK_EDIT_H

#include "track/course.h"

/* The rows of the waypoint, the race and the renderable. `part` is the course. */
wg_status wg_waypoint_write(void *part, wg_node *node, void *block);
void wg_waypoint_read(void *part, const wg_node *node, void *value);
wg_status wg_race_write(void *part, wg_node *node, void *block);
wg_status wg_renderable_write(void *part, wg_node *node, void *block);

/* A waypoint of this index has changed or moved, so its box and the warnings near it may too. */
void wg_reconsider_index(wg_course *course, int32_t index);

/* Whether it is an alternative that has taken the place of its index's own waypoint. It then reads
 * as no alternative, so that a save can load. */
bool wg_stands_in(const wg_course *course, const wg_node *node);

wg_status wg_refuse_lone_alternative(wg_course *course, const wg_node *node, int32_t index);

/* Whether the starts and the route that a node has would stay in range. */
bool wg_track_can_shift(const wg_node *node, wg_vec3 offset);

/* Follows a shift of every pose, and sweeps nothing. */
void wg_course_shift(wg_course *course, wg_vec3 offset);

#endif
