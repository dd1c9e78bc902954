/* Keeping a racer's cursor beside it, and the distance along the track that this gives. */
#ifndef WG_TRACK_FOLLOW_H
#define WG_TRACK_FOLLOW_H

#include "track/road.h"

/* Finds a racer that was placed. The plan has a route, here and below. */
wg_cursor wg_find_cursor(const wg_itinerary *plan, wg_road *road, const wg_standing *standing,
                         wg_vec3 point);

/* Follows a move, and gives the route's direction there. */
wg_vec3 wg_follow(const wg_itinerary *plan, wg_road *road, wg_cursor *cursor, wg_vec3 from,
                  wg_vec3 to);

/* The share of its leg that a cursor has done: at most 1, and negative only before the route. */
double wg_cursor_share(const wg_itinerary *plan, wg_road *road, const wg_cursor *cursor);

/* These two are for a race. */
double wg_cursor_distance(const wg_itinerary *plan, wg_road *road, const wg_cursor *cursor);
double wg_track_distance(const wg_course *course, const wg_node *racer);

/* The racer's cursor: as of its last frame, or found afresh. It changes nothing but `road`. */
wg_cursor wg_cursor_of(const wg_itinerary *plan, wg_road *road, const wg_node *racer);

/* Goes on along the route, or back, and lays the road there. */
void wg_walk(const wg_itinerary *plan, wg_road *road, wg_cursor *cursor, double length);

#endif
