/* Vectors and rotations in double, which cglm lacks. The core, the backends, the demos and the
 * tests share this arithmetic. It is no part of the API, and is not installed. */
#ifndef WAYGATE_INTERNAL_VEC_H
#define WAYGATE_INTERNAL_VEC_H

#include <math.h>
#include <waygate/portable.h>

#define WG_PI 3.14159265358979323846
#define V3_ZERO ((wg_vec3){0, 0, 0})
#define QUAT_IDENTITY ((wg_quat){0, 0, 0, 1})

/* Unlike fmin and fmax, these are one instruction, and choose between 0 and -0 alike everywhere. */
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
    return length > 0 ? v3(a.x / length, a.y / length, a.z / length) : V3_ZERO;
}

static inline bool v3_equal(wg_vec3 a, wg_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool v3_is_zero(wg_vec3 a) {
    return fabs(a.x) + fabs(a.y) + fabs(a.z) == 0; /* one branch, where three are slow */
}

/* False for NaN too. */
static inline bool v3_within(wg_vec3 a, double limit) {
    return fabs(a.x) <= limit && fabs(a.y) <= limit && fabs(a.z) <= limit;
}

static inline wg_vec3 v3_on_table(wg_vec2 point, double y) {
    return v3(point.x, y, point.z);
}

static inline bool quat_equal(wg_quat a, wg_quat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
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

static inline double quat_dot(wg_quat a, wg_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline double quat_norm_squared(wg_quat q) {
    return quat_dot(q, q);
}

/* Leaves a unit quaternion's bits alone, so that a saved rotation reads back exactly. */
static inline wg_quat quat_unit(wg_quat q) {
    double squared = quat_norm_squared(q);
    if (fabs(squared - 1) < 1e-12)
        return q;
    double norm = sqrt(squared);
    return (wg_quat){q.x / norm, q.y / norm, q.z / norm, q.w / norm};
}

/* A quaternion and its negative are one rotation; this blends towards the nearer. */
static inline wg_quat quat_lerp(wg_quat from, wg_quat to, double fraction) {
    if (quat_equal(from, to))
        return to;
    double a = 1 - fraction;
    double b = quat_dot(from, to) < 0 ? -fraction : fraction;
    return quat_unit((wg_quat){a * from.x + b * to.x, a * from.y + b * to.y, a * from.z + b * to.z,
                               a * from.w + b * to.w});
}

static inline wg_quat quat_about(wg_vec3 unit_axis, double angle) {
    wg_vec3 v = v3_scale(unit_axis, wg_sin(angle / 2));
    return (wg_quat){v.x, v.y, v.z, wg_cos(angle / 2)};
}

static inline wg_vec3 quat_rotate(wg_quat q, wg_vec3 v) {
    wg_vec3 axis = v3(q.x, q.y, q.z);
    wg_vec3 twice = v3_scale(v3_cross(axis, v), 2);
    return v3_add(v3_madd(v, twice, q.w), v3_cross(axis, twice));
}

/* The turn about Y that points local X along a direction on the table. */
static inline wg_quat quat_heading(wg_vec3 direction) {
    double length = sqrt(direction.x * direction.x + direction.z * direction.z);
    if (length == 0)
        return QUAT_IDENTITY;
    /* The half angle's larger part comes from a root, and the other from that. */
    double larger = sqrt((1 + fabs(direction.x) / length) / 2);
    double smaller = fabs(direction.z) / (2 * length * larger);
    double y = direction.x < 0 ? larger : smaller;
    return (wg_quat){0, direction.z > 0 ? -y : y, 0, direction.x < 0 ? smaller : larger};
}

#endif
