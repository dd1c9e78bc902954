/* The rows of the waypoint, the race and the renderable. `part` is the course. */
#ifndef WG_TRACK_EDIT_H
#define WG_TRACK_EDIT_H

#include "track/course.h"

wg_status wg_waypoint_write(void *part, wg_node *node, void *block);
void wg_waypoint_read(void *part, const wg_node *node, void *value);
wg_status wg_race_write(void *part, wg_node *node, void *block);
wg_status wg_renderable_write(void *part, wg_node *node, void *block);

wg_status wg_refuse_lone_alternative(wg_course *course, const wg_node *node, int32_t index);

#endif
