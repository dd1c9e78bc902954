/* The game's side on ODE. A sensor is a disabled geom. */
#include "host_ode.h"

#include <float.h>
#include <stdlib.h>
#include <waygate/internal/vec.h>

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
    dSpaceID space =
        def->large ? dSweepAndPruneSpaceCreate(NULL, dSAP_AXES_XZY) : dSimpleSpaceCreate(NULL);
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

static void remove_part(void *physics, wg_world *world, void *handle) {
    (void)physics;
    ode_part *part = handle, **link = &part->body->parts;
    while (*link != part)
        link = &(*link)->next;
    *link = part->next;
    if (world)
        wg_ode_two_way(world, part->geom);
    dGeomDestroy(part->geom);
    free(part);
}

static void remove_body(void *physics, void *handle) {
    ode_body *body = handle, **link = &((ode_physics *)physics)->bodies;
    while (*link != body)
        link = &(*link)->next;
    *link = body->next;
    if (((ode_physics *)physics)->dropper == body)
        ((ode_physics *)physics)->dropper = NULL;
    for (ode_part *part = body->parts, *next; part; part = next) {
        next = part->next;
        remove_part(physics, part->marked_in, part);
    }
    for (int i = dBodyGetNumJoints(body->body); i-- > 0;)
        dJointDestroy(dBodyGetJoint(body->body, i));
    dBodyDestroy(body->body);
    free(body);
}

static void destroy(void *physics) {
    ode_physics *ode = physics;
    while (ode->bodies) {
        for (ode_part *part = ode->bodies->parts; part; part = part->next)
            part->marked_in = NULL; /* waygate's world has gone first */
        remove_body(ode, ode->bodies);
    }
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

static void place_static(const ode_part *part) {
    dBodyID body = part->body->body;
    wg_vec3 offset = part->shape.offset;
    dVector3 center;
    dQuaternion turn;
    dBodyGetRelPointPos(body, offset.x, offset.y, offset.z, center);
    dQMultiply0(turn, dBodyGetQuaternion(body), part->turn);
    dGeomSetPosition(part->geom, center[0], center[1], center[2]);
    dGeomSetQuaternion(part->geom, turn);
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
    for (const ode_part *part = body->parts; part; part = part->next)
        place_static(part);
}

static dGeomID new_geom(dSpaceID space, const host_part *def, ode_part *part) {
    wg_vec3 half = def->half_extent;
    if (def->kind == HOST_BOX)
        return dCreateBox(space, 2 * half.x, 2 * half.y, 2 * half.z);
    if (def->kind == HOST_BALL)
        return dCreateSphere(space, def->radius);
    wg_vec3 axis = v3_sub(def->points[1], def->points[0]);
    dMatrix3 axes;
    dRFromZAxis(axes, axis.x, axis.y, axis.z);
    dQfromR(part->turn, axes);
    part->shape.offset = v3_madd(def->points[0], axis, 0.5);
    return dCreateCapsule(space, def->radius, v3_length(axis));
}

static void *add_part(void *physics, void *handle, const host_part *def) {
    const ode_physics *ode = physics;
    ode_body *body = handle;
    ode_part *part = malloc(sizeof *part);
    if (!part)
        abort();
    wg_quat q = quat_norm_squared(def->rotation) > 0 ? def->rotation : QUAT_IDENTITY;
    *part = (ode_part){.shape = {.offset = def->offset,
                                 .friction = def->friction,
                                 .restitution = def->restitution},
                       .body = body,
                       .turn = {q.w, q.x, q.y, q.z},
                       .next = body->parts};
    body->parts = part;
    bool moves = body->def.type != WG_STATIC;
    dGeomID geom = part->geom = new_geom(moves ? ode->moving : ode->space, def, part);
    dGeomSetData(geom, part);
    /* ODE collides two geoms if either one's collide bits meet the other's category. */
    dGeomSetCategoryBits(geom, def->excludes_filtered ? 0 : def->filtered ? FILTERED : PLAIN);
    dGeomSetCollideBits(geom, def->excludes_filtered ? PLAIN : PLAIN | FILTERED);
    if (def->sensor)
        dGeomDisable(geom);
    if (!moves) {
        place_static(part);
        return part;
    }
    dGeomSetBody(geom, body->body);
    wg_vec3 offset = part->shape.offset;
    if (!v3_is_zero(offset))
        dGeomSetOffsetPosition(geom, offset.x, offset.y, offset.z);
    if (part->turn[0] != 1)
        dGeomSetOffsetQuaternion(geom, part->turn);
    return part;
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
    dBodySetData(body->body, body);
    for (const host_shape *shape = def->shapes; shape < def->shapes + def->shape_count; shape++)
        add_part(ode, body,
                 &(host_part){.kind = shape->radius > 0 ? HOST_BALL : HOST_BOX,
                              .half_extent = shape->half_extent,
                              .offset = shape->offset,
                              .radius = shape->radius,
                              .friction = shape->friction,
                              .restitution = shape->restitution,
                              .sensor = shape->sensor,
                              .filtered = shape->filtered});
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

static void *body_of(dGeomID geom) {
    const ode_part *part = dGeomGetData(geom);
    return part ? part->body : NULL;
}

/* ODE's normal points towards the first geom. */
static bool stock_refuses(const ode_part *platform, const ode_part *other, double normal_z) {
    return platform && platform->stock_one_way && (normal_z < 0.7 || other->body->dropping > 0);
}

static bool game_allows(const ode_physics *ode, dGeomID a, dGeomID b, const dContactGeom *point) {
    return !stock_refuses(dGeomGetData(b), dGeomGetData(a), point->normal[2]) &&
           !stock_refuses(dGeomGetData(a), dGeomGetData(b), -point->normal[2]) &&
           (!ode->test ||
            ode->test(ode->test_data, body_of(b), body_of(a), from_ode(point->normal)));
}

static void add_contact(ode_physics *ode, dGeomID a, dGeomID b, const dContactGeom *point) {
    dContact contact = {.surface = surface_of(ode, a, b), .geom = *point};
    dJointID joint = dJointCreateContact(ode->world, ode->contacts, &contact);
    dJointAttach(joint, dGeomGetBody(a), dGeomGetBody(b));
    const int most = sizeof ode->flap_contacts / sizeof *ode->flap_contacts;
    ode_body *first = body_of(a), *second = body_of(b);
    if (!first == !second || ode->flap_contact_count == most)
        return;
    struct flap_contact *record = &ode->flap_contacts[ode->flap_contact_count++];
    *record = (struct flap_contact){.body = first ? first : second};
    dJointSetFeedback(joint, &record->forces);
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
    if (first && second && dAreConnectedExcluding(first, second, dJointTypeContact))
        return;
    dContactGeom points[MOST_CONTACTS];
    int count = wg_ode_collide(a, b, MOST_CONTACTS, points);
    if ((count && !game_allows(ode, a, b, points)) || !wg_ode_should_collide(ode->waygate, a, b))
        return;
    for (int i = count; i-- > 0;)
        add_contact(ode, a, b, &points[i]);
}

static void step(void *physics, const wg_world *world, double seconds) {
    ode_physics *ode = physics;
    ode->waygate = world;
    ode->seconds = seconds;
    ode->flap_contact_count = 0;
    dSpaceCollide(ode->space, ode, near_callback);
    if (ode->moving != ode->space)
        dSpaceCollide(ode->moving, ode, near_callback);
    if (ode->moving != ode->space && !dGeomGetSpace((dGeomID)ode->moving))
        dSpaceCollide2((dGeomID)ode->space, (dGeomID)ode->moving, ode, near_callback);
    dWorldQuickStep(ode->world, seconds);
    dJointGroupEmpty(ode->contacts);
    if (ode->dropper && (ode->dropper->dropping -= seconds) <= 0)
        ode->dropper = NULL;
}

static double flap_impulse(void *physics, void *body) {
    const ode_physics *ode = physics;
    double force = 0;
    for (int i = 0; i < ode->flap_contact_count; i++)
        if (ode->flap_contacts[i].body == body)
            force += v3_length(from_ode(ode->flap_contacts[i].forces.f1));
    return force * ode->seconds;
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

static void set_velocity(void *physics, void *handle, wg_vec3 velocity) {
    (void)physics;
    dBodyID body = ((ode_body *)handle)->body;
    dBodySetLinearVel(body, velocity.x, velocity.y, velocity.z);
    dBodyEnable(body);
}

static void set_enabled(void *physics, void *handle, bool enabled) {
    const ode_physics *ode = physics;
    const ode_body *body = handle;
    for (const ode_part *part = body->parts; part; part = part->next) {
        if (!enabled)
            dSpaceRemove(dGeomGetSpace(part->geom), part->geom);
        else
            dSpaceAdd(body->def.type == WG_STATIC ? ode->space : ode->moving, part->geom);
    }
    (enabled && body->def.type != WG_STATIC ? dBodyEnable : dBodyDisable)(body->body);
}

static void add_joint(void *physics, void *first, void *second, wg_vec3 pivot) {
    dJointID joint = dJointCreateBall(((ode_physics *)physics)->world, NULL);
    dJointAttach(joint, ((ode_body *)first)->body, ((ode_body *)second)->body);
    dJointSetBallAnchor(joint, pivot.x, pivot.y, pivot.z);
}

static void set_contact_test(void *physics, wg_world *world, host_contact_test *test, void *data) {
    (void)world;
    ((ode_physics *)physics)->test = test;
    ((ode_physics *)physics)->test_data = data;
}

static void use_stock_one_way(void *physics, void *part) {
    (void)physics;
    ((ode_part *)part)->stock_one_way = true;
}

static void stock_drop(void *physics, void *handle, double seconds) {
    ode_body *body = ((ode_physics *)physics)->dropper = handle;
    body->dropping = seconds;
    dBodyEnable(body->body);
}

/* A game gives `up` in world axes for a geom that has no body. */
static wg_status one_way(wg_world *world, void *handle, wg_vec3 up) {
    ode_part *part = handle;
    if (!part)
        return wg_ode_one_way(world, NULL, up);
    dVector3 turned;
    dBodyVectorToWorld(part->body->body, up.x, up.y, up.z, turned);
    wg_status status =
        wg_ode_one_way(world, part->geom, dGeomGetBody(part->geom) ? up : from_ode(turned));
    if (status == WG_OK)
        part->marked_in = world;
    return status;
}

static wg_status two_way(wg_world *world, void *handle) {
    ode_part *part = handle;
    if (part)
        part->marked_in = NULL;
    return wg_ode_two_way(world, part ? part->geom : NULL);
}

static wg_status drop(wg_world *world, void *body) {
    return wg_ode_drop(world, body ? ((ode_body *)body)->body : NULL);
}

static void *standing_on(void *physics, wg_world *world, void *body) {
    (void)physics;
    dGeomID geom = wg_ode_standing_on(world, ((ode_body *)body)->body);
    return !geom ? NULL : dGeomGetData(geom) ? dGeomGetData(geom) : HOST_FLAP;
}

static bool stops_body(wg_world *world, void *part, void *body) {
    return wg_ode_stops_body(world, ((ode_part *)part)->geom, ((ode_body *)body)->body);
}

typedef struct ray_cast {
    const wg_world *world;
    dGeomID ray;
    double distance;
} ray_cast;

static void meet_ray(void *data, dGeomID a, dGeomID b) {
    ray_cast *cast = data;
    dGeomID other = a == cast->ray ? b : a;
    dContactGeom hit;
    if (dGeomIsSpace(other))
        dSpaceCollide2(cast->ray, other, cast, meet_ray);
    else if (!is_dynamic(dGeomGetBody(other)) && wg_ode_should_collide(cast->world, a, b) &&
             dCollide(cast->ray, other, 1, &hit, sizeof hit))
        cast->distance = fmin(cast->distance, hit.depth);
}

static double cast_ray(void *physics, wg_world *world, wg_vec3 from, wg_vec3 to) {
    wg_vec3 way = v3_sub(to, from);
    ray_cast cast = {world, dCreateRay(NULL, v3_length(way)), INFINITY};
    dGeomRaySet(cast.ray, from.x, from.y, from.z, way.x, way.y, way.z);
    dSpaceCollide2(cast.ray, (dGeomID)((ode_physics *)physics)->space, &cast, meet_ray);
    dGeomDestroy(cast.ray);
    return cast.distance / v3_length(way);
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
        .flap_impulse = flap_impulse,
        .count_parts = count_parts,
        .listen = listen_to,
        .while_locked = while_locked,
        .attach = attach,
        .bind = bind_body,
        .filter_flaps = filter_flaps,
        .add_part = add_part,
        .remove_part = remove_part,
        .set_velocity = set_velocity,
        .set_enabled = set_enabled,
        .add_joint = add_joint,
        .set_contact_test = set_contact_test,
        .use_stock_one_way = use_stock_one_way,
        .stock_drop = stock_drop,
        .one_way = one_way,
        .two_way = two_way,
        .drop = drop,
        .standing_on = standing_on,
        .stops_body = stops_body,
        .cast_ray = cast_ray,
    };
    return &host;
}
