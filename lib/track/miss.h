/* The "auto" miss rule: a ship that is still on its way to a waypoint has not missed it. Points
 * are given from the waypoint's centre, in world axes. */
#ifndef WG_TRACK_MISS_H
#define WG_TRACK_MISS_H

#include "track/course.h"

/* The fraction of a straight path from which the racer has gone by a sphere; above 1 if it has not
 * by the end. */
double wg_sphere_passing(const wg_course *course, const wg_node *racer, const wg_node *target,
                         wg_vec3 from, wg_vec3 to);

/* How far from a flat waypoint's centre a crossing of its plane is a miss, outside a race. */
double wg_flat_miss_range(const wg_course *course, const wg_node *racer, const wg_node *target);

#endif
