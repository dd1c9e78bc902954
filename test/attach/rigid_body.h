/* Points and turns of a rigid body. */
#ifndef TEST_RIGID_BODY_H
#define TEST_RIGID_BODY_H

#include <waygate/internal/vec.h>

static inline wg_vec3 unrotated(wg_quat q, wg_vec3 v) {
    return quat_rotate(quat_inverse(q), v);
}

static inline wg_quat turn_about(wg_vec3 axis, double angle) {
    return quat_about(v3_unit(axis), angle);
}

static inline wg_vec3 point_on(const wg_motion *body, wg_vec3 local) {
    return v3_add(body->position, quat_rotate(body->rotation, local));
}

/* Of the point at `place`, were it fixed to a body whose centre of mass is its origin. */
static inline wg_vec3 velocity_at(const wg_motion *body, wg_vec3 place) {
    return v3_add(body->velocity, v3_cross(body->angular_velocity, v3_sub(place, body->position)));
}

#endif
