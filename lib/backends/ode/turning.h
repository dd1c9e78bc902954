/* How a body turns when nothing acts on it. */
#ifndef WG_ODE_TURNING_H
#define WG_ODE_TURNING_H

#include <waygate/internal/vec.h>

/* After a time at a steady spin. */
static inline wg_quat turned(wg_quat q, wg_vec3 spin, double seconds) {
    double squared = v3_dot(spin, spin);
    if (squared == 0)
        return q;
    double rate = sqrt(squared);
    double w = cos(rate * seconds / 2);
    wg_vec3 v = v3_madd(V3_ZERO, spin, sin(rate * seconds / 2) / rate);
    return quat_mul((wg_quat){v.x, v.y, v.z, w}, q);
}

static inline wg_vec3 y_axis_of(wg_quat q) {
    return (wg_vec3){2 * (q.x * q.y - q.z * q.w), 1 - 2 * (q.x * q.x + q.z * q.z),
                     2 * (q.y * q.z + q.x * q.w)};
}

/* A capsule turns about its own axis, while that turns about its angular momentum. This is exact;
 * ODE's way takes the spin from a rod that rolls by a radian in a step. */
static inline wg_quat precess(wg_quat rotation, wg_vec3 *spin, double slimness, double seconds) {
    wg_vec3 axis = y_axis_of(rotation);
    double roll = v3_dot(*spin, axis) * (1 - slimness);
    wg_vec3 precession = v3_madd(*spin, axis, -roll);
    rotation = turned(turned(rotation, axis, roll * seconds), precession, seconds);
    *spin = v3_madd(precession, y_axis_of(rotation), roll);
    return rotation;
}

#endif
