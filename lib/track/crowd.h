/* Where the racers are, so that a whole field can respawn without each looking at all the others.
 */
#ifndef WG_TRACK_CROWD_H
#define WG_TRACK_CROWD_H

#include "track/course.h"

/* Without a body or a mesh, a racer's size is guessed from the half-size of a waypoint. */
double wg_racer_radius(const wg_node *racer, double half_size);

/* Whether the racer would overlap another if it were at this point. */
bool wg_is_crowded(wg_course *course, const wg_node *racer, wg_vec3 point, double half_size);

/* The racer's cell is looked at again before the grid is next used. */
void wg_crowd_note_move(wg_course *course, const wg_node *racer);

#endif
