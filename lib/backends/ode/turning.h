/* How a body turns when nothing acts on it. */
#ifndef WG_ODE_TURNING_H
#define WG_ODE_TURNING_H

#include <math.h>
#include <waygate/base.h>

/* a + b * factor */
static inline wg_vec3 plus(wg_vec3 a, wg_vec3 b, double factor) {
    return (wg_vec3){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static inline double dot(wg_vec3 a, wg_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline bool is_zero(wg_vec3 a) {
    return a.x == 0 && a.y == 0 && a.z == 0;
}

/* After a time at a steady spin. */
static inline wg_quat turned(wg_quat q, wg_vec3 spin, double seconds) {
    double squared = dot(spin, spin);
    if (squared == 0)
        return q;
    double rate = sqrt(squared);
    double w = cos(rate * seconds / 2);
    wg_vec3 v = plus((wg_vec3){0, 0, 0}, spin, sin(rate * seconds / 2) / rate);
    return (wg_quat){
        w * q.x + v.x * q.w + v.y * q.z - v.z * q.y, w * q.y - v.x * q.z + v.y * q.w + v.z * q.x,
        w * q.z + v.x * q.y - v.y * q.x + v.z * q.w, w * q.w - v.x * q.x - v.y * q.y - v.z * q.z};
}

static inline wg_vec3 y_axis_of(wg_quat q) {
    return (wg_vec3){2 * (q.x * q.y - q.z * q.w), 1 - 2 * (q.x * q.x + q.z * q.z),
                     2 * (q.y * q.z + q.x * q.w)};
}

/* A capsule turns about its own axis, while that turns about its angular momentum. This is exact;
 * ODE's way takes the spin from a rod that rolls by a radian in a step. */
static inline wg_quat precess(wg_quat rotation, wg_vec3 *spin, double slimness, double seconds) {
    wg_vec3 axis = y_axis_of(rotation);
    double roll = dot(*spin, axis) * (1 - slimness);
    wg_vec3 precession = plus(*spin, axis, -roll);
    rotation = turned(turned(rotation, axis, roll * seconds), precession, seconds);
    *spin = plus(precession, y_axis_of(rotation), roll);
    return rotation;
}

#endif
