/* The tests' own arithmetic, so that they share no mistake with the library. */
#ifndef TEST_VECTOR_H
#define TEST_VECTOR_H

#include <math.h>
#include <waygate/base.h>

static inline wg_vec3 scaled(wg_vec3 v, double by) {
    return (wg_vec3){v.x * by, v.y * by, v.z * by};
}

static inline wg_vec3 plus(wg_vec3 a, wg_vec3 b) {
    return (wg_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline wg_vec3 minus(wg_vec3 a, wg_vec3 b) {
    return (wg_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline double dot(wg_vec3 a, wg_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline wg_vec3 cross(wg_vec3 a, wg_vec3 b) {
    return (wg_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double norm(wg_vec3 v) {
    return sqrt(dot(v, v));
}

static inline wg_vec3 rotated(wg_quat q, wg_vec3 v) {
    wg_vec3 axis = {q.x, q.y, q.z}, twice = scaled(cross(axis, v), 2);
    return plus(v, plus(scaled(twice, q.w), cross(axis, twice)));
}

static inline wg_vec3 unrotated(wg_quat q, wg_vec3 v) {
    return rotated((wg_quat){-q.x, -q.y, -q.z, q.w}, v);
}

static inline wg_quat turn_about(wg_vec3 axis, double angle) {
    wg_vec3 v = scaled(axis, sin(angle / 2) / norm(axis));
    return (wg_quat){v.x, v.y, v.z, cos(angle / 2)};
}

/* `b` first. */
static inline wg_quat composed(wg_quat a, wg_quat b) {
    wg_vec3 u = {a.x, a.y, a.z}, v = {b.x, b.y, b.z};
    wg_vec3 axis = plus(plus(scaled(v, a.w), scaled(u, b.w)), cross(u, v));
    return (wg_quat){axis.x, axis.y, axis.z, a.w * b.w - dot(u, v)};
}

static inline wg_vec3 point_on(const wg_motion *body, wg_vec3 local) {
    return plus(body->position, rotated(body->rotation, local));
}

/* Of the point at `place`, were it fixed to a body whose centre of mass is its origin. */
static inline wg_vec3 velocity_at(const wg_motion *body, wg_vec3 place) {
    return plus(body->velocity, cross(body->angular_velocity, minus(place, body->position)));
}

#endif
