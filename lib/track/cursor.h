/* Keeping a racer's cursor beside it. */
#ifndef WG_TRACK_CURSOR_H
#define WG_TRACK_CURSOR_H

#include "track/stretch.h"

/* Finds a point, on the way to the active waypoint or behind. The route has a route, here and
 * below. */
wg_cursor wg_find_cursor(const wg_route *route, wg_stretch *stretch, const wg_standing *standing,
                         wg_vec3 point);

/* The same for a racer that was placed, which may be where it had backed up to. */
wg_cursor wg_find_racer(const wg_route *route, wg_stretch *stretch, const wg_standing *standing,
                        wg_vec3 point);

/* Follows a move, and gives the route's direction there. */
wg_vec3 wg_follow(const wg_route *route, wg_stretch *stretch, wg_cursor *cursor, wg_vec3 from,
                  wg_vec3 to);

/* The share of its leg that a cursor has done: at most 1, and negative only before the route. */
double wg_cursor_share(const wg_route *route, wg_stretch *stretch, const wg_cursor *cursor);

/* The racer's cursor: as of its last frame, or found afresh. It changes nothing but `stretch`. */
wg_cursor wg_cursor_of(const wg_route *route, wg_stretch *stretch, const wg_node *racer);

/* Goes on along the route, or back, and lays the stretch there. */
void wg_walk(const wg_route *route, wg_stretch *stretch, wg_cursor *cursor, double length);

#endif
