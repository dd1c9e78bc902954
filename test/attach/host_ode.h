/* What `physics` points to in a game on ODE. */
#ifndef TEST_HOST_ODE_H
#define TEST_HOST_ODE_H

#include <ode/ode.h>
#include <waygate/ode.h>

typedef struct ode_physics {
    dWorldID world;
    dSpaceID space;
    dJointGroupID contacts;
    const wg_world *waygate; /* during a step */
} ode_physics;

#endif
