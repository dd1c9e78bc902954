/* Vectors and rotations in double: cglm's floats would blur a track far from the origin. */
#ifndef REPLAY_VECTOR_H
#define REPLAY_VECTOR_H

#include <math.h>
#include <waygate/base.h>

#define PI 3.14159265358979323846
#define NO_TURN ((wg_quat){0, 0, 0, 1})

/* Unlike fmin and fmax, these choose between 0 and -0 alike on every platform. */
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline double clamp(double value, double low, double high) {
    return lesser(greater(value, low), high);
}

static inline wg_vec3 v3(double x, double y, double z) {
    return (wg_vec3){x, y, z};
}

static inline wg_vec3 v3_add(wg_vec3 a, wg_vec3 b) {
    return v3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline wg_vec3 v3_sub(wg_vec3 a, wg_vec3 b) {
    return v3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline wg_vec3 v3_scale(wg_vec3 a, double factor) {
    return v3(a.x * factor, a.y * factor, a.z * factor);
}

/* a + b * factor */
static inline wg_vec3 v3_madd(wg_vec3 a, wg_vec3 b, double factor) {
    return v3_add(a, v3_scale(b, factor));
}

static inline wg_vec3 v3_lerp(wg_vec3 a, wg_vec3 b, double fraction) {
    return v3_madd(a, v3_sub(b, a), fraction);
}

static inline double v3_dot(wg_vec3 a, wg_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline wg_vec3 v3_cross(wg_vec3 a, wg_vec3 b) {
    return v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double v3_length(wg_vec3 a) {
    return sqrt(v3_dot(a, a));
}

/* Zero stays zero. */
static inline wg_vec3 v3_unit(wg_vec3 a) {
    double length = v3_length(a);
    return length > 0 ? v3(a.x / length, a.y / length, a.z / length) : v3(0, 0, 0);
}

static inline bool v3_equal(wg_vec3 a, wg_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool v3_is_zero(wg_vec3 a) {
    return v3_equal(a, v3(0, 0, 0));
}

/* b first, then a. */
static inline wg_quat quat_mul(wg_quat a, wg_quat b) {
    return (wg_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                     a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                     a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                     a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline wg_quat quat_inverse(wg_quat q) {
    return (wg_quat){-q.x, -q.y, -q.z, q.w};
}

static inline wg_vec3 quat_rotate(wg_quat q, wg_vec3 v) {
    wg_vec3 axis = v3(q.x, q.y, q.z);
    wg_vec3 twice = v3_scale(v3_cross(axis, v), 2);
    return v3_add(v3_madd(v, twice, q.w), v3_cross(axis, twice));
}

#endif
