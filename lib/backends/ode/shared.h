/* What the owned and the attached ODE adapters share. */
#ifndef WG_ODE_SHARED_H
#define WG_ODE_SHARED_H

#include <ode/ode.h>
#include <waygate/ode.h>

static inline wg_vec3 from_ode(const dReal *v) {
    return (wg_vec3){v[0], v[1], v[2]};
}

/* The geom of `def`, in no space, on `body` or else at the def's own pose. */
dGeomID wg_ode_geom(dBodyID body, const wg_body_def *def);

/* What an attached world has borrowed. */
dWorldID wg_ode_world(void *engine);
dSpaceID wg_ode_space(void *engine);

/* For wg_backend. */
bool wg_ode_build(void *engine, const wg_body_def *def, const wg_motion *start, wg_native *native);
void wg_ode_unbuild(void *engine, wg_native native, size_t more);
void wg_ode_adjust(void *engine, void *body, const wg_motion *motion);

void wg_ode_read(dBodyID body, wg_motion *motion);
void wg_ode_turn(dBodyID body, wg_quat rotation);

/* Everything but the rotation. */
void wg_ode_write(dBodyID body, const wg_motion *motion);
void wg_ode_push(dBodyID body, wg_vec3 force, wg_vec3 torque);

#endif
