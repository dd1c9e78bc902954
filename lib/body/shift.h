#ifndef WG_BODY_SHIFT_H
#define WG_BODY_SHIFT_H

#include "body/bodies.h"

/* Moves every pose and wall by an offset, which must keep them in range; walls stay on y = 0.
 * Velocities and contact loads stay. Of a bound body, only the world's record moves. */
void wg_bodies_shift(wg_bodies *bodies, wg_vec3 offset);

#endif
