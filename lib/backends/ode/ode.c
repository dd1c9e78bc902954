/* An ODE world that waygate owns. It uses dWorldStep, because dWorldQuickStep draws on a random
 * seed that all worlds share. A body's handle is its geom. */
#include "shared.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    MOST_CONTACTS = 4
};                        /* for one pair */
#define PUSH_OUT_RATE 6.0 /* of an overlap, per second, whatever the step */
#define SOFTNESS 1e-8     /* keeps redundant contacts solvable */

typedef struct simulation {
    dWorldID world;
    dSpaceID space;
    dJointGroupID contacts;
    dThreadingImplementationID threading;
} simulation;

/* ODE counts its initialisations, but not atomically. */
static pthread_mutex_t lifetime_lock = PTHREAD_MUTEX_INITIALIZER;

static void *create(void *user) {
    (void)user;
    simulation *engine = calloc(1, sizeof *engine);
    pthread_mutex_lock(&lifetime_lock);
    bool started = engine && dInitODE2(0);
    if (started) {
        /* By default all worlds share one, and two on separate threads abort. */
        engine->threading = dThreadingAllocateSelfThreadedImplementation();
        started = engine->threading && dAllocateODEDataForThread(dAllocateFlagBasicData);
        if (!started)
            dCloseODE();
    }
    pthread_mutex_unlock(&lifetime_lock);
    if (!started) {
        free(engine);
        return NULL;
    }
    engine->world = dWorldCreate();
    engine->space = dSimpleSpaceCreate(NULL);
    engine->contacts = dJointGroupCreate(0);
    dWorldSetStepThreadingImplementation(
        engine->world, dThreadingImplementationGetFunctions(engine->threading), engine->threading);
    return engine;
}

static void destroy(void *handle) {
    simulation *engine = handle;
    dJointGroupDestroy(engine->contacts);
    dSpaceDestroy(engine->space);
    dWorldDestroy(engine->world);
    dThreadingFreeImplementation(engine->threading);
    pthread_mutex_lock(&lifetime_lock);
    dCloseODE();
    pthread_mutex_unlock(&lifetime_lock);
    free(engine);
}

dGeomID wg_ode_geom(dBodyID body, const wg_body_def *def) {
    wg_vec3 half = def->half_extent;
    dQuaternion offset = {1, 0, 0, 0};
    dGeomID geom;
    if (def->shape == WG_SHAPE_SPHERE) {
        geom = dCreateSphere(NULL, def->radius);
    } else if (def->shape == WG_SHAPE_CAPSULE) {
        geom = dCreateCapsule(NULL, def->radius, 2 * half.y);
        dQFromAxisAndAngle(offset, 1, 0, 0, M_PI / 2); /* ODE's lie along Z */
    } else {
        geom = dCreateBox(NULL, 2 * half.x, 2 * half.y, 2 * (half.z + def->radius));
    }

    if (body) {
        dGeomSetBody(geom, body);
        if (def->shape == WG_SHAPE_CAPSULE)
            dGeomSetOffsetQuaternion(geom, offset);
        return geom;
    }
    wg_quat q = def->rotation;
    dQuaternion rotation;
    dQMultiply0(rotation, (dQuaternion){q.w, q.x, q.y, q.z}, offset);
    dGeomSetQuaternion(geom, rotation);
    dGeomSetPosition(geom, def->position.x, def->position.y, def->position.z);
    return geom;
}

void wg_ode_read(dBodyID body, wg_motion *motion) {
    const dReal *q = dBodyGetQuaternion(body);
    *motion = (wg_motion){from_ode(dBodyGetPosition(body)),
                          {q[1], q[2], q[3], q[0]},
                          from_ode(dBodyGetLinearVel(body)),
                          from_ode(dBodyGetAngularVel(body))};
}

void wg_ode_turn(dBodyID body, wg_quat rotation) {
    dBodySetQuaternion(body, (dQuaternion){rotation.w, rotation.x, rotation.y, rotation.z});
}

void wg_ode_write(dBodyID body, const wg_motion *motion) {
    wg_vec3 spin = motion->angular_velocity;
    dBodySetPosition(body, motion->position.x, motion->position.y, motion->position.z);
    dBodySetLinearVel(body, motion->velocity.x, motion->velocity.y, motion->velocity.z);
    dBodySetAngularVel(body, spin.x, spin.y, spin.z);
}

void wg_ode_push(dBodyID body, wg_vec3 force, wg_vec3 torque) {
    dBodyAddForce(body, force.x, force.y, force.z);
    dBodyAddTorque(body, torque.x, torque.y, torque.z);
}

static dBodyID create_body(dWorldID world, const wg_body_def *def) {
    dBodyID body = dBodyCreate(world);
    wg_vec3 inertia = def->inertia;
    if (def->motion_type == WG_KINEMATIC) {
        dBodySetKinematic(body);
    } else {
        dMass mass;
        dMassSetParameters(&mass, def->mass, 0, 0, 0, inertia.x, inertia.y, inertia.z, 0, 0, 0);
        dBodySetMass(body, &mass);
    }
    dBodySetGyroscopicMode(body, def->motion_type == WG_DYNAMIC &&
                                     (inertia.x != inertia.y || inertia.y != inertia.z));
    dBodySetFiniteRotationMode(body, true); /* a fast spin keeps its rate in a long step */
    dBodySetPosition(body, def->position.x, def->position.y, def->position.z);
    wg_ode_turn(body, def->rotation);
    return body;
}

static void *add_body(void *handle, const wg_body_def *def) {
    simulation *engine = handle;
    dGeomID geom =
        wg_ode_geom(def->motion_type == WG_STATIC ? NULL : create_body(engine->world, def), def);
    if (def->solid)
        dSpaceAdd(engine->space, geom);
    return geom;
}

static void remove_body(void *engine, void *geom) {
    (void)engine;
    dBodyID body = dGeomGetBody(geom);
    dGeomDestroy(geom);
    if (body)
        dBodyDestroy(body);
}

static void set_solid(void *engine, void *flap, bool solid) {
    if (solid)
        dSpaceAdd(((simulation *)engine)->space, flap);
    else
        dSpaceRemove(((simulation *)engine)->space, flap);
}

static void get_motion(void *engine, void *geom, wg_motion *motion) {
    (void)engine;
    wg_ode_read(dGeomGetBody(geom), motion);
}

/* The rotation is set on every step, as it is after a load: setting it changes its last bits. */
static void set_motion(void *engine, void *geom, const wg_motion *motion) {
    (void)engine;
    dBodyID body = dGeomGetBody(geom);
    wg_ode_write(body, motion);
    wg_ode_turn(body, motion->rotation);
}

static void apply_force(void *engine, void *geom, wg_vec3 force, wg_vec3 torque) {
    (void)engine;
    wg_ode_push(dGeomGetBody(geom), force, torque);
}

static double inverse_mass(dBodyID body) {
    if (!body || dBodyIsKinematic(body))
        return 0;
    dMass mass;
    dBodyGetMass(body, &mass);
    return 1 / mass.mass;
}

static void add_contacts(const simulation *engine, const wg_pair *pair, double seconds) {
    dContactGeom points[MOST_CONTACTS];
    int count = dCollide(pair->a, pair->b, MOST_CONTACTS, points, sizeof *points);
    dBodyID a = dGeomGetBody(pair->a);
    dBodyID b = dGeomGetBody(pair->b);
    for (int i = 0; i < count; i++) {
        const dReal *normal = points[i].normal;
        /* Degenerate overlaps can give no direction, and ODE would abort on that. */
        if (!(fabs(dCalcVectorDot3(normal, normal) - 1) < 0.1) || !isfinite(points[i].depth))
            continue;
        dContact contact = {
            .surface = {.mode =
                            dContactBounce | dContactSoftERP | dContactSoftCFM | dContactApprox1,
                        .mu = pair->friction,
                        .bounce = pair->restitution,
                        .soft_erp = fmin(PUSH_OUT_RATE * seconds, 0.5),
                        .soft_cfm = SOFTNESS * seconds * (inverse_mass(a) + inverse_mass(b))},
            .geom = points[i]};
        contact.geom.depth = fmax(contact.geom.depth - pair->slop, 0);
        dJointAttach(dJointCreateContact(engine->world, engine->contacts, &contact), a, b);
    }
}

static bool step(void *handle, double seconds, const wg_pair *pairs, size_t pair_count) {
    simulation *engine = handle;
    for (size_t i = 0; i < pair_count; i++)
        add_contacts(engine, &pairs[i], seconds);
    bool stepped = dWorldStep(engine->world, seconds);
    if (pair_count)
        dJointGroupEmpty(engine->contacts);
    return stepped;
}

const wg_backend *wg_ode_backend(void) {
    static const wg_backend backend = {.size = sizeof backend,
                                       .name = "ode",
                                       .version = dODE_VERSION,
                                       .exact_resume = true,
                                       .max_travel = INFINITY,
                                       .create = create,
                                       .destroy = destroy,
                                       .add_body = add_body,
                                       .remove_body = remove_body,
                                       .set_solid = set_solid,
                                       .get_motion = get_motion,
                                       .set_motion = set_motion,
                                       .apply_force = apply_force,
                                       .step = step};
    return &backend;
}

static void say_nothing(int number, const char *format, va_list arguments) {
    (void)number, (void)format, (void)arguments;
}

void wg_ode_silence(void) {
    dSetMessageHandler(say_nothing);
}
