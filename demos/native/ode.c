/* A stock ODE world. */
#include "stock.h"

#include <ode/ode.h>
#include <pthread.h>
#include <stdlib.h>
#include <waygate/ode.h>

enum {
    MOST_CONTACTS = 4, /* for one pair */
    ITERATIONS = 8     /* with more, the solver shuffles by a seed that all threads share */
};

typedef struct simulation {
    const wg_world *scene;
    dWorldID world;
    dSpaceID space;
    dJointGroupID contacts;
    dThreadingImplementationID threading;
    dReal least_bounce; /* a slower contact is at rest */
} simulation;

static pthread_once_t started = PTHREAD_ONCE_INIT;

/* For the life of the process: ODE does not count its users atomically. */
static void start(void) {
    dInitODE2(0);
}

static void *create(wg_world *scene) {
    pthread_once(&started, start);
    simulation *engine = malloc(sizeof *engine);
    if (!engine || !dAllocateODEDataForThread(dAllocateMaskAll)) {
        free(engine);
        return NULL;
    }
    /* By default all worlds share one threading implementation, and two on separate threads abort.
     * A hash space would abort on a body that has fallen far. */
    *engine = (simulation){.scene = scene,
                           .world = dWorldCreate(),
                           .space = dSweepAndPruneSpaceCreate(NULL, dSAP_AXES_XZY),
                           .contacts = dJointGroupCreate(0),
                           .threading = dThreadingAllocateSelfThreadedImplementation()};
    dWorldSetStepThreadingImplementation(
        engine->world, dThreadingImplementationGetFunctions(engine->threading), engine->threading);
    dWorldSetQuickStepNumIterations(engine->world, ITERATIONS);
    dWorldSetAutoDisableFlag(engine->world, true);
    dWorldSetAutoDisableTime(engine->world, SLEEP_AFTER);
    return engine;
}

static wg_status build(void *handle, wg_world *scene) {
    const simulation *engine = handle;
    wg_status status = wg_ode_attach(scene, engine->world, engine->space);
    return status == WG_OK ? wg_build_bodies(scene) : status;
}

static bool is_dynamic(dGeomID geom) {
    return dGeomGetBody(geom) && !dBodyIsKinematic(dGeomGetBody(geom));
}

static void add_contacts(void *handle, dGeomID a, dGeomID b) {
    const simulation *engine = handle;
    if (!(is_dynamic(a) || is_dynamic(b)) || !wg_ode_should_collide(engine->scene, a, b))
        return;
    dContact contact = {.surface = {.mode = dContactBounce | dContactApprox1,
                                    .mu = 1,
                                    .bounce = 1,
                                    .bounce_vel = engine->least_bounce}};
    wg_ode_mix_surface(engine->scene, a, b, &contact.surface);
    dContactGeom points[MOST_CONTACTS];
    int count = wg_ode_collide(a, b, MOST_CONTACTS, points);
    for (int i = 0; i < count; i++) {
        contact.geom = points[i];
        dJointAttach(dJointCreateContact(engine->world, engine->contacts, &contact),
                     dGeomGetBody(a), dGeomGetBody(b));
    }
}

static bool step(void *handle, wg_vec3 gravity, double seconds) {
    simulation *engine = handle;
    dVector3 pull = {gravity.x, gravity.y, gravity.z};
    dWorldSetGravity(engine->world, pull[0], pull[1], pull[2]);
    engine->least_bounce = 2 * dCalcVectorLength3(pull) * seconds;
    dSpaceCollide(engine->space, engine, add_contacts);
    bool stepped = dWorldQuickStep(engine->world, seconds);
    dJointGroupEmpty(engine->contacts);
    return stepped;
}

static void destroy(void *handle) {
    simulation *engine = handle;
    dJointGroupDestroy(engine->contacts);
    dSpaceDestroy(engine->space);
    dWorldDestroy(engine->world);
    dThreadingFreeImplementation(engine->threading);
    free(engine);
}

const stock stock_ode = {"ode", create, build, step, destroy};
