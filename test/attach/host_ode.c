/* The game's side on ODE. A geom's data is its host_shape, and a sensor is a disabled geom. */
#include "host_ode.h"

#include <float.h>
#include <stdlib.h>

enum {
    PLAIN = 1,
    FILTERED = 2,
    MOST_CONTACTS = 4
};

static double mix_restitution(double shape, double flap) {
    return shape * flap;
}

static void *create(const host_world *def) {
    dInitODE2(0);
    dAllocateODEDataForThread(dAllocateMaskAll);
    wg_ode_silence();
    ode_physics *ode = malloc(sizeof *ode);
    if (!ode)
        abort();
    dSpaceID space = dSimpleSpaceCreate(NULL);
    *ode = (ode_physics){dWorldCreate(), space, space, dJointGroupCreate(0), .def = *def};
    dWorldSetGravity(ode->world, def->gravity.x, def->gravity.y, def->gravity.z);
    dWorldSetContactMaxCorrectingVel(ode->world, def->unit / 0.42);
    dWorldSetAutoDisableFlag(ode->world, def->sleeping);
    dWorldSetAutoDisableLinearThreshold(ode->world, def->unit / 4);
    dWorldSetAutoDisableAngularThreshold(ode->world, 0.25);
    dWorldSetAutoDisableTime(ode->world, 0.2);
    dRandSetSeed(0); /* the solver draws on it, and a run must repeat */
    return ode;
}

static void remove_body(void *physics, void *handle) {
    ode_body *body = handle, **link = &((ode_physics *)physics)->bodies;
    while (*link != body)
        link = &(*link)->next;
    *link = body->next;
    for (int i = 0; i < body->def.shape_count; i++)
        dGeomDestroy(body->geoms[i]);
    dBodyDestroy(body->body);
    free(body);
}

static void destroy(void *physics) {
    ode_physics *ode = physics;
    while (ode->bodies)
        remove_body(ode, ode->bodies);
    dJointGroupDestroy(ode->contacts);
    if (ode->moving != ode->space)
        dSpaceDestroy(ode->moving);
    dSpaceDestroy(ode->space);
    dWorldDestroy(ode->world);
    free(ode);
    dCloseODE();
}

static wg_vec3 from_ode(const dReal *v) {
    return (wg_vec3){v[0], v[1], v[2]};
}

static void get_motion(void *physics, void *handle, wg_motion *motion) {
    (void)physics;
    dBodyID body = ((ode_body *)handle)->body;
    const dReal *q = dBodyGetQuaternion(body);
    *motion = (wg_motion){from_ode(dBodyGetPosition(body)),
                          {q[1], q[2], q[3], q[0]},
                          from_ode(dBodyGetLinearVel(body)),
                          from_ode(dBodyGetAngularVel(body))};
}

static void set_motion(void *physics, void *handle, const wg_motion *motion) {
    (void)physics;
    ode_body *body = handle;
    wg_vec3 p = motion->position, v = motion->velocity, w = motion->angular_velocity;
    wg_quat q = motion->rotation;
    dBodySetPosition(body->body, p.x, p.y, p.z);
    dBodySetQuaternion(body->body, (dQuaternion){q.w, q.x, q.y, q.z});
    dBodySetLinearVel(body->body, v.x, v.y, v.z);
    dBodySetAngularVel(body->body, w.x, w.y, w.z);
    if (body->def.type != WG_STATIC) {
        dBodyEnable(body->body);
        return;
    }
    for (int i = 0; i < body->def.shape_count; i++) {
        wg_vec3 offset = body->def.shapes[i].offset;
        dVector3 center;
        dBodyGetRelPointPos(body->body, offset.x, offset.y, offset.z, center);
        dGeomSetPosition(body->geoms[i], center[0], center[1], center[2]);
        dGeomSetRotation(body->geoms[i], dBodyGetRotation(body->body));
    }
}

static dGeomID add_geom(ode_physics *ode, ode_body *body, host_shape *def) {
    bool moves = body->def.type != WG_STATIC;
    dSpaceID space = moves ? ode->moving : ode->space;
    wg_vec3 half = def->half_extent;
    dGeomID geom = def->radius > 0 ? dCreateSphere(space, def->radius)
                                   : dCreateBox(space, 2 * half.x, 2 * half.y, 2 * half.z);
    dGeomSetData(geom, def);
    /* ODE collides two geoms if either one's collide bits meet the other's category. */
    dGeomSetCategoryBits(geom, def->filtered ? FILTERED : PLAIN);
    dGeomSetCollideBits(geom, PLAIN | FILTERED);
    if (def->sensor)
        dGeomDisable(geom);
    if (moves)
        dGeomSetBody(geom, body->body);
    if (moves && (def->offset.x != 0 || def->offset.y != 0 || def->offset.z != 0))
        dGeomSetOffsetPosition(geom, def->offset.x, def->offset.y, def->offset.z);
    return geom;
}

static void set_mass(dBodyID body, const host_body *def) {
    /* ODE takes no infinite inertia. */
    double inertia = isinf(def->inertia) ? 1e9 * def->mass : def->inertia;
    dMass mass;
    dMassSetParameters(&mass, def->mass, 0, 0, 0, inertia, inertia, inertia, 0, 0, 0);
    dBodySetMass(body, &mass);
    dBodySetGyroscopicMode(body, 0);
    if (isinf(def->inertia))
        dBodySetMaxAngularSpeed(body, 0);
}

static void *add_body(void *physics, const host_body *def) {
    ode_physics *ode = physics;
    ode_body *body = malloc(sizeof *body);
    if (!body)
        abort();
    *body = (ode_body){.body = dBodyCreate(ode->world), .def = *def, .next = ode->bodies};
    ode->bodies = body;
    if (def->type == WG_DYNAMIC) {
        set_mass(body->body, def);
    } else {
        dBodySetKinematic(body->body);
        dBodySetGravityMode(body->body, 0);
        dBodySetAutoDisableFlag(body->body, 0);
        dBodySetFiniteRotationMode(body->body, 1);
    }
    if (def->type == WG_STATIC)
        dBodyDisable(body->body);
    for (int i = 0; i < def->shape_count; i++)
        body->geoms[i] = add_geom(ode, body, &body->def.shapes[i]);
    set_motion(ode, body, &def->motion);
    return body;
}

static bool is_asleep(void *physics, void *body) {
    (void)physics;
    return !dBodyIsEnabled(((ode_body *)body)->body);
}

static bool is_dynamic(dBodyID body) {
    return body && !dBodyIsKinematic(body);
}

static dSurfaceParameters surface_of(const ode_physics *ode, dGeomID a, dGeomID b) {
    dSurfaceParameters surface = {.mode = dContactBounce | dContactApprox1,
                                  .mu = 1,
                                  .bounce = 1,
                                  .bounce_vel = ode->def.unit / 0.84};
    for (int i = 0; i < 2; i++) {
        const host_shape *shape = dGeomGetData(i ? b : a);
        surface.mu *= shape ? shape->friction : 1;
        surface.bounce *= shape ? shape->restitution : 1;
    }
    wg_ode_mix_surface(ode->waygate, a, b, &surface);
    return surface;
}

static void near_callback(void *physics, dGeomID a, dGeomID b) {
    ode_physics *ode = physics;
    if (dGeomIsSpace(a) || dGeomIsSpace(b)) {
        dSpaceCollide2(a, b, ode, near_callback);
        return;
    }
    dBodyID first = dGeomGetBody(a), second = dGeomGetBody(b);
    if (!is_dynamic(first) && !is_dynamic(second))
        return;
    if (ode->action)
        ode->action(ode->data);
    if (!wg_ode_should_collide(ode->waygate, a, b))
        return;
    dContactGeom points[MOST_CONTACTS];
    for (int i = dCollide(a, b, MOST_CONTACTS, points, sizeof *points); i-- > 0;) {
        dContact contact = {.surface = surface_of(ode, a, b), .geom = points[i]};
        dJointAttach(dJointCreateContact(ode->world, ode->contacts, &contact), first, second);
    }
}

static void step(void *physics, const wg_world *world, double seconds) {
    ode_physics *ode = physics;
    ode->waygate = world;
    dSpaceCollide(ode->space, ode, near_callback);
    if (ode->moving != ode->space)
        dSpaceCollide(ode->moving, ode, near_callback);
    if (ode->moving != ode->space && !dGeomGetSpace((dGeomID)ode->moving))
        dSpaceCollide2((dGeomID)ode->space, (dGeomID)ode->moving, ode, near_callback);
    dWorldQuickStep(ode->world, seconds);
    dJointGroupEmpty(ode->contacts);
}

static int count_parts(void *physics) {
    return dSpaceGetNumGeoms(((ode_physics *)physics)->space);
}

/* ODE calls this in the middle of its step, with no space locked. */
static void moved_callback(dBodyID body) {
    const ode_physics *ode = dWorldGetData(dBodyGetWorld(body));
    ode->action(ode->data);
}

static void listen_to(void *physics, host_action *action, void *data) {
    ode_physics *ode = physics;
    ode->action = action;
    ode->data = data;
    dWorldSetData(ode->world, ode);
    for (const ode_body *body = ode->bodies; body; body = body->next)
        dBodySetMovedCallback(body->body, action ? moved_callback : NULL);
}

static void act_once(void *physics, dGeomID a, dGeomID b) {
    (void)a, (void)b;
    ode_physics *visit = physics;
    if (visit->action)
        visit->action(visit->data);
    visit->action = NULL;
}

/* Two geoms that overlap, away from the play, make sure of a call to the near callback. */
static void while_locked(void *physics, host_action *action, void *data) {
    dSpaceID space = ((ode_physics *)physics)->moving;
    dGeomID pair[] = {dCreateSphere(space, 1), dCreateSphere(space, 1)};
    dGeomSetPosition(pair[0], 500, 0, 0);
    dGeomSetPosition(pair[1], 501, 0, 0);
    dSpaceCollide(space, &(ode_physics){.action = action, .data = data}, act_once);
    dGeomDestroy(pair[0]);
    dGeomDestroy(pair[1]);
}

static wg_status attach(void *physics, wg_world *world) {
    ode_physics *ode = physics;
    return wg_ode_attach(world, ode->world, ode->space);
}

static wg_status bind_body(wg_world *world, wg_entity entity, void *handle) {
    const ode_body *body = handle;
    return wg_ode_bind(world, entity, body ? body->body : NULL,
                       body ? body->def.shapes[0].restitution : 0);
}

static wg_status filter_flaps(wg_world *world) {
    return wg_ode_set_flap_filter(world, 0, PLAIN);
}

const host_engine *the_host(void) {
    static const host_engine host = {
        .name = "ode",
        .shape_filters = true,
        .epsilon = sizeof(dReal) == sizeof(float) ? FLT_EPSILON : DBL_EPSILON,
        .max_travel = INFINITY,
        .max_speed = INFINITY,
        .largest_unit = INFINITY,
        .mix_restitution = mix_restitution,
        .create = create,
        .destroy = destroy,
        .add_body = add_body,
        .remove_body = remove_body,
        .get_motion = get_motion,
        .set_motion = set_motion,
        .is_asleep = is_asleep,
        .step = step,
        .count_parts = count_parts,
        .listen = listen_to,
        .while_locked = while_locked,
        .attach = attach,
        .bind = bind_body,
        .filter_flaps = filter_flaps,
    };
    return &host;
}
