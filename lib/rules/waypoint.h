/* What the track needs of a gate's shape, beside the public tests in rules.h. */
#ifndef WG_RULES_WAYPOINT_H
#define WG_RULES_WAYPOINT_H

#include "geometry/vec.h"
#include <waygate/components.h>

/* Half its width and half its height. */
wg_vec2 wg_rect_corner(const wg_waypoint *rect);

/* How far a point is from a flat gate's opening, seen along its facing; 0 inside or on the edge.
 * `offset` is from the gate's centre. */
double wg_distance_outside(const wg_waypoint *flat, wg_vec3 offset);

#endif
