/* What the owned and the attached ODE adapters share. */
#ifndef WG_ODE_SHARED_H
#define WG_ODE_SHARED_H

#include <ode/ode.h>
#include <waygate/ode.h>

static inline wg_vec3 from_ode(const dReal *v) {
    return (wg_vec3){v[0], v[1], v[2]};
}

static inline wg_quat quat_from_ode(const dReal *q) {
    return (wg_quat){q[1], q[2], q[3], q[0]};
}

/* The geom of `def`, in no space, on `body` or else at the def's own pose. */
dGeomID wg_ode_geom(dBodyID body, const wg_body_def *def);

void wg_ode_read(dBodyID body, wg_motion *motion);
void wg_ode_turn(dBodyID body, wg_quat rotation);

/* Everything but the rotation. */
void wg_ode_write(dBodyID body, const wg_motion *motion);
void wg_ode_push(dBodyID body, wg_vec3 force, wg_vec3 torque);

#endif
