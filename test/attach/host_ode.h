/* What `physics` and a body point to in a game on ODE. */
#ifndef TEST_HOST_ODE_H
#define TEST_HOST_ODE_H

#include "host.h"

#include <ode/ode.h>
#include <waygate/ode.h>

/* A geom's data points to `shape`. A part of a static body is on no body. */
typedef struct ode_part {
    host_shape shape;
    dGeomID geom;
    struct ode_body *body;
    dQuaternion turn; /* along the body's axes, as is the shape's offset */
    bool stock_one_way;
    wg_world *marked_in; /* which must be told when its body goes */
    struct ode_part *next;
} ode_part;

typedef struct ode_body {
    dBodyID body; /* kinematic and disabled for a static one */
    ode_part *parts;
    host_body def;
    double dropping; /* the seconds for which it ignores stock platforms */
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
    ode_body *dropper;
    host_contact_test *test;
    void *test_data;
    double seconds;         /* of the last step */
    int flap_contact_count; /* in that step */
    struct flap_contact {
        ode_body *body;
        dJointFeedback forces;
    } flap_contacts[64];
} ode_physics;

#endif
