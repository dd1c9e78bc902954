/* How soon two spinning shapes can close on the plane between them. */
#ifndef WG_GEOMETRY_APPROACH_H
#define WG_GEOMETRY_APPROACH_H

#include "geometry/convex.h"

/* A half axis of an inner box: its length along the plane's normal, and how fast that changes. */
typedef struct wg_arm {
    double length, rate;
} wg_arm;

/* Start it with the centres' speed and acceleration towards each other, and add the spins. */
typedef struct wg_approach {
    double speed, acceleration;
    double curve; /* bounds the acceleration that turning gives the corners */
    double slack; /* bounds how much further the corners can ever reach */
    int arm_count;
    wg_arm arms[6];
} wg_approach;

/* Bounds the speed that a spin gives the inner box's corners, which are `swing` from the centre.
 * It is 0 for a sphere, and for a capsule that turns about its own axis. */
double wg_corner_speed(const wg_convex *shape, double swing, wg_vec3 spin);

void wg_approach_spin(wg_approach *approach, const wg_convex *shape, double swing, wg_vec3 spin,
                      double corner_speed, wg_vec3 normal);

/* The greatest closing speed of the corners that are within `near` of being the nearest. */
double wg_approach_speed(const wg_approach *approach, double near);

/* Until then they have not closed by `distance` > 0. It looks no further than `horizon`. */
double wg_approach_time(const wg_approach *approach, double distance, double horizon);

#endif
