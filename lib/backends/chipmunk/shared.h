/* What the owned and the attached Chipmunk2D adapters share. */
#ifndef WG_CHIPMUNK_SHARED_H
#define WG_CHIPMUNK_SHARED_H

#include <chipmunk/chipmunk.h>
#include <chipmunk/chipmunk_structs.h>
#include <waygate/adapter.h>
#include <waygate/chipmunk.h>

#define TEXT_OF(number) #number
#define VERSION_OF(major, minor, release) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(release)
#define WG_CHIPMUNK_VERSION VERSION_OF(CP_VERSION_MAJOR, CP_VERSION_MINOR, CP_VERSION_RELEASE)

static inline cpVect to_plane(wg_vec3 v) {
    return cpv(v.x, v.z);
}

static inline wg_vec3 from_plane(cpVect v) {
    return (wg_vec3){v.x, 0, v.y};
}

/* (x, z) is the plane seen from below, so angles run against yaw. */
static inline cpFloat angle_of(wg_quat yaw) {
    return yaw.y == 0 ? 0 : -2 * atan2(yaw.y, yaw.w);
}

static inline wg_quat yaw_of(cpFloat angle) {
    if (fabs(angle) < 1e-8) /* as exact as sin and cos, for a body that does not spin */
        return (wg_quat){0, 0 - angle / 2, 0, 1};
    return (wg_quat){0, -sin(angle / 2), 0, cos(angle / 2)};
}

/* The space that an attached world has borrowed. */
cpSpace *wg_chipmunk_space(void *engine);

/* Takes the game's joints and shapes on a body that is about to be freed out of the space. They
 * stay the game's to free. */
void wg_chipmunk_strip_body(cpSpace *space, cpBody *body);

/* For wg_adapter. */
bool wg_chipmunk_build(void *engine, const wg_body_def *def, const wg_motion *start,
                       wg_native *native);
void wg_chipmunk_unbuild(void *engine, wg_native native, size_t more);
void wg_chipmunk_adjust(void *engine, wg_handle handle, const wg_motion *motion);

static inline void push(cpBody *body, wg_vec3 force, wg_vec3 torque) {
    body->f = cpvadd(body->f, to_plane(force));
    body->t -= torque.y;
}

#endif
