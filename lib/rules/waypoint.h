/* What the track needs of a gate's shape, beside the public tests in rules.h. */
#ifndef WG_RULES_WAYPOINT_H
#define WG_RULES_WAYPOINT_H

#include <waygate/components.h>
#include <waygate/internal/vec.h>

/* Half a rect's width and half its height. */
static inline wg_vec2 wg_rect_corner(double radius, double width, double height) {
    return (wg_vec2){width == WG_AUTO ? radius : width / 2,
                     height == WG_AUTO ? radius : height / 2};
}

/* How far a point is from a flat gate's opening, seen along its facing; 0 inside or on the edge.
 * `offset` is from the gate's centre. */
double wg_distance_outside(const wg_waypoint *flat, wg_vec3 offset);

#endif
