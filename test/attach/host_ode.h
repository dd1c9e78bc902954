/* What `physics` and a body point to in a game on ODE. */
#ifndef TEST_HOST_ODE_H
#define TEST_HOST_ODE_H

#include "host.h"

#include <ode/ode.h>
#include <waygate/ode.h>

typedef struct ode_body {
    dBodyID body;                    /* kinematic and disabled for a static one */
    dGeomID geoms[HOST_MOST_SHAPES]; /* a static body's are on no body, as a game's walls are */
    host_body def;
    struct ode_body *next;
} ode_body;

typedef struct ode_physics {
    dWorldID world;
    dSpaceID space;  /* the attached one, which holds the walls */
    dSpaceID moving; /* holds the other geoms: the same, a space inside it, or one apart */
    dJointGroupID contacts;
    host_world def;
    ode_body *bodies;
    const wg_world *waygate; /* during a step */
    host_action *action;
    void *data;
} ode_physics;

#endif
