/* An ODE world that waygate owns. A body's handle is its geom.
 *
 * It uses the iterative solver: the direct one drops every contact of a resting stack when two tie,
 * and aborts on some degenerate ones. */
#include "builds.h"
#include "lock.h"
#include "shared.h"
#include "turning.h"

enum {
    MOST_CONTACTS = 4
};                        /* for one pair */
#define PUSH_OUT_RATE 6.0 /* of an overlap, per second, whatever the step */
#define FASTEST_PUSH_OUT 24.0

/* After eight iterations the solver shuffles its rows by a seed that all worlds share, which would
 * let one world disturb another. A pile needs more, so there each contact is given several times.
 */
enum {
    ITERATIONS = 8,
    PILE_ROUNDS = 3,
    FEW_PAIRS = 8,
    USUAL_PAIRS = 32,
};
#define SHORT_STEP 0.004 /* s: several of these do a pile more good than several rounds */

/* ODE takes as long over a body in free flight as over a contact, so it is given a body only for
 * the steps in which there is something to solve. A moving body's geom has this as its data. */
typedef struct mover {
    struct mover *next, **link; /* `link` points to this one */
    dBodyID body;
    wg_motion motion;
    wg_vec3 force, torque;
    double per_mass; /* 0 if it is kinematic */
    double slimness; /* of a dynamic capsule: its inertia along its axis over that across. Else 0 */
    bool wobbles;    /* it is a box whose spin changes by itself */
    bool given;      /* to ODE, for this step */
} mover;

typedef struct simulation {
    const wg_allocator *allocator;
    mover *movers;
    dWorldID world;
    dSpaceID space;
    dJointGroupID contacts;
    dContact *found; /* scratch for one step */
    size_t found_count, pair_room;
    dGeomID cap; /* a sphere that stands in for a capsule's end */
    dThreadingImplementationID threading;
} simulation;

/* ODE counts its initialisations, but not atomically. And geoms that come and go hand a spare block
 * from thread to thread, safely but unseen by ThreadSanitizer, which would report a race. */
static mutex lifetime_lock = UNLOCKED;

static bool start(simulation *engine) {
    if (!dInitODE2(0))
        return false;
    /* By default all worlds share one, and two on separate threads abort. */
    engine->threading = dThreadingAllocateSelfThreadedImplementation();
    if (!engine->threading || !dAllocateODEDataForThread(dAllocateFlagBasicData)) {
        dCloseODE();
        return false;
    }
    engine->world = dWorldCreate();
    wg_ode_fix_iterations(engine->world, ITERATIONS);
    dWorldSetQuickStepW(engine->world, 1); /* so that a lone contact is solved exactly */
    dWorldSetCFM(engine->world, 0);
    engine->space = dSimpleSpaceCreate(NULL);
    engine->contacts = dJointGroupCreate(0);
    engine->cap = dCreateSphere(engine->space, 1);
    dWorldSetStepThreadingImplementation(
        engine->world, dThreadingImplementationGetFunctions(engine->threading), engine->threading);
    return true;
}

static bool make_room(simulation *engine, size_t pair_count) {
    if (pair_count <= engine->pair_room)
        return true;
    size_t room = pair_count + pair_count / 2;
    size_t each = (MOST_CONTACTS + 2) * sizeof(dContact);
    dContact *found = room <= SIZE_MAX / each
                          ? wg_reallocate_from(engine->allocator, engine->found, room * each)
                          : NULL;
    if (!found)
        return false;
    engine->found = found;
    engine->pair_room = room;
    return true;
}

static void *create_with(void *user, const wg_allocator *allocator) {
    (void)user;
    simulation *engine = wg_allocate_from(allocator, sizeof *engine);
    if (!engine)
        return NULL;
    engine->allocator = allocator;
    lock(&lifetime_lock);
    bool started = make_room(engine, USUAL_PAIRS) && start(engine);
    unlock(&lifetime_lock);
    if (started)
        return engine;
    wg_release_to(allocator, engine->found);
    wg_release_to(allocator, engine);
    return NULL;
}

static void destroy(void *handle) {
    simulation *engine = handle;
    lock(&lifetime_lock);
    dJointGroupDestroy(engine->contacts);
    dSpaceDestroy(engine->space);
    dWorldDestroy(engine->world);
    dThreadingFreeImplementation(engine->threading);
    dCloseODE();
    unlock(&lifetime_lock);
    wg_release_to(engine->allocator, engine->found);
    wg_release_to(engine->allocator, engine);
}

dGeomID wg_ode_geom(dBodyID body, const wg_body_def *def) {
    wg_vec3 half = def->half_extent;
    dQuaternion offset = {1, 0, 0, 0};
    dGeomID geom;
    if (def->shape == WG_SHAPE_SPHERE) {
        geom = dCreateSphere(NULL, def->radius);
    } else if (def->shape == WG_SHAPE_CAPSULE) {
        geom = dCreateCapsule(NULL, def->radius, 2 * half.y);
        offset[0] = offset[1] = sqrt(0.5); /* ODE's lie along Z */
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

static void start_mover(simulation *engine, mover *added, const wg_body_def *def) {
    dBodyID body = dBodyCreate(engine->world);
    wg_vec3 inertia = def->inertia;
    *added = (mover){.next = engine->movers,
                     .link = &engine->movers,
                     .body = body,
                     .motion = {.position = def->position, .rotation = def->rotation}};
    if (added->next)
        added->next->link = &added->next;
    engine->movers = added;
    if (def->motion_type == WG_KINEMATIC) {
        dBodySetKinematic(body);
    } else {
        dMass mass;
        dMassSetParameters(&mass, def->mass, 0, 0, 0, inertia.x, inertia.y, inertia.z, 0, 0, 0);
        dBodySetMass(body, &mass);
        added->per_mass = 1 / def->mass;
        if (def->shape == WG_SHAPE_CAPSULE)
            added->slimness = inertia.y / inertia.x;
        else
            added->wobbles = inertia.x != inertia.y || inertia.y != inertia.z;
    }
    dBodySetGyroscopicMode(body, added->wobbles);
    dBodySetFiniteRotationMode(body, true); /* a fast spin keeps its rate in a long step */
    dBodyDisable(body);
}

static void *add_body(void *handle, const wg_body_def *def) {
    simulation *engine = handle;
    mover *added = NULL;
    if (def->motion_type != WG_STATIC) {
        added = wg_allocate_from(engine->allocator, sizeof *added);
        if (!added)
            return NULL;
        start_mover(engine, added, def);
    }
    lock(&lifetime_lock);
    dGeomID geom = wg_ode_geom(added ? added->body : NULL, def);
    unlock(&lifetime_lock);
    dGeomSetData(geom, added);
    if (def->solid)
        dSpaceAdd(engine->space, geom);
    return geom;
}

static void remove_body(void *engine, void *geom) {
    mover *removed = dGeomGetData(geom);
    lock(&lifetime_lock);
    dGeomDestroy(geom);
    unlock(&lifetime_lock);
    if (!removed)
        return;
    *removed->link = removed->next;
    if (removed->next)
        removed->next->link = removed->link;
    dBodyDestroy(removed->body);
    wg_release_to(((simulation *)engine)->allocator, removed);
}

static void set_solid(void *engine, void *flap, bool solid) {
    if (solid)
        dSpaceAdd(((simulation *)engine)->space, flap);
    else
        dSpaceRemove(((simulation *)engine)->space, flap);
}

static void get_motion(void *engine, void *geom, wg_motion *motion) {
    (void)engine;
    *motion = ((const mover *)dGeomGetData(geom))->motion;
}

static void set_motion(void *engine, void *geom, const wg_motion *motion) {
    (void)engine;
    ((mover *)dGeomGetData(geom))->motion = *motion;
}

static void apply_force(void *engine, void *geom, wg_vec3 force, wg_vec3 torque) {
    (void)engine;
    mover *pushed = dGeomGetData(geom);
    pushed->force = v3_madd(pushed->force, force, 1);
    pushed->torque = v3_madd(pushed->torque, torque, 1);
}

static void give(mover *moved) {
    if (!moved || moved->given)
        return;
    moved->given = true;
    wg_ode_write(moved->body, &moved->motion);
    wg_ode_turn(moved->body, moved->motion.rotation);
    wg_ode_push(moved->body, moved->force, moved->torque);
    /* A contact enables the others. So the solver's order follows the dynamic bodies' alone, and
     * not when a flap was added among them. */
    if (moved->per_mass > 0)
        dBodyEnable(moved->body);
}

static void advance(mover *moved, double seconds) {
    wg_motion *motion = &moved->motion;
    wg_quat rotation = motion->rotation;
    if (moved->given)
        dBodyDisable(moved->body);
    if (moved->given && moved->per_mass > 0) {
        wg_ode_read(moved->body, motion);
    } else {
        motion->velocity = v3_madd(motion->velocity, moved->force, moved->per_mass * seconds);
        motion->position = v3_madd(motion->position, motion->velocity, seconds);
        motion->rotation = turned(rotation, motion->angular_velocity, seconds);
    }
    if (moved->slimness > 0)
        motion->rotation = precess(rotation, &motion->angular_velocity, moved->slimness, seconds);
    moved->force = (wg_vec3){0, 0, 0};
    moved->torque = (wg_vec3){0, 0, 0};
    moved->given = false;
}

/* ODE gives a capsule one contact with a box, on which it would rock. Its ends give two more. */
static int collide_ends(const simulation *engine, dGeomID capsule, dGeomID box,
                        dContactGeom *points) {
    if (dGeomGetClass(capsule) != dCapsuleClass || dGeomGetClass(box) != dBoxClass)
        return 0;
    dReal radius, length;
    dGeomCapsuleGetParams(capsule, &radius, &length);
    dGeomSphereSetRadius(engine->cap, radius);
    int count = 0;
    for (int end = -1; end <= 1; end += 2) {
        dVector3 center;
        dGeomGetRelPointPos(capsule, 0, 0, end * length / 2, center);
        dGeomSetPosition(engine->cap, center[0], center[1], center[2]);
        if (wg_ode_collide(engine->cap, box, 1, &points[count]))
            points[count++].g1 = capsule;
    }
    return count;
}

/* A box on another must be righted faster than it topples, which a small one does quickly. */
static double push_out_rate(const wg_pair *pair) {
    if (dGeomGetClass(pair->a) != dBoxClass || dGeomGetClass(pair->b) != dBoxClass)
        return PUSH_OUT_RATE;
    const mover *box = dGeomGetData(pair->a);
    dVector3 edges;
    dGeomBoxGetLengths(pair->a, edges);
    double toppling =
        sqrt(v3_length(box->force) * box->per_mass / fmax(edges[0], fmax(edges[1], edges[2])));
    return clamp(1.9 * toppling, PUSH_OUT_RATE, FASTEST_PUSH_OUT);
}

static void find_contacts(simulation *engine, const wg_pair *pair, double seconds) {
    /* As with dSpaceCollide, a geom outside the space meets nothing. */
    if (dGeomGetSpace(pair->b) != engine->space)
        return;
    dContactGeom points[MOST_CONTACTS + 2];
    int count = wg_ode_collide(pair->a, pair->b, MOST_CONTACTS, points);
    count += collide_ends(engine, pair->a, pair->b, points + count);
    count += collide_ends(engine, pair->b, pair->a, points + count);
    double rate = push_out_rate(pair);
    for (const dContactGeom *point = points; point < points + count; point++) {
        /* Degenerate overlaps can give no direction, and ODE would abort on that. */
        if (!(fabs(dCalcVectorLengthSquare3(point->normal) - 1) < 0.1) ||
            !isfinite(point->depth + dCalcVectorLengthSquare3(point->pos)))
            continue;
        dContact contact = {.surface = {.mode = dContactBounce | dContactSoftERP | dContactApprox1,
                                        .mu = pair->friction,
                                        .bounce = pair->restitution,
                                        .soft_erp = fmin(rate * seconds, 0.5)},
                            .geom = *point};
        contact.geom.depth = fmax(point->depth - pair->slop, 0);
        engine->found[engine->found_count++] = contact;
    }
}

static bool add_joints(simulation *engine, double seconds, const wg_pair *pairs,
                       size_t pair_count) {
    if (!wg_ode_enter_thread() || !make_room(engine, pair_count))
        return false;
    int rounds = 1;
    engine->found_count = 0;
    for (const wg_pair *pair = pairs; pair < pairs + pair_count; pair++) {
        give(dGeomGetData(pair->a));
        give(dGeomGetData(pair->b));
        find_contacts(engine, pair, seconds);
        if (dGeomGetBody(pair->b))
            rounds = seconds < SHORT_STEP && pair_count > FEW_PAIRS ? 1 : PILE_ROUNDS;
    }
    while (rounds-- > 0)
        for (const dContact *each = engine->found; each < engine->found + engine->found_count;
             each++)
            dJointAttach(dJointCreateContact(engine->world, engine->contacts, each),
                         dGeomGetBody(each->geom.g1), dGeomGetBody(each->geom.g2));
    return true;
}

static bool step(void *handle, double seconds, const wg_pair *pairs, size_t pair_count) {
    simulation *engine = handle;
    if (pair_count && !add_joints(engine, seconds, pairs, pair_count)) {
        for (mover *each = engine->movers; each; each = each->next)
            each->force = each->torque = (wg_vec3){0, 0, 0};
        return false;
    }
    bool any = false;
    for (mover *each = engine->movers; each; each = each->next) {
        if (!v3_is_zero(each->torque) ||
            (each->wobbles && !v3_is_zero(each->motion.angular_velocity)))
            give(each);
        any |= each->given;
    }
    bool stepped = !any || dWorldQuickStep(engine->world, seconds);
    if (pair_count)
        dJointGroupEmpty(engine->contacts);
    for (mover *each = engine->movers; each; each = each->next)
        advance(each, seconds);
    return stepped;
}

static void *create(void *user) {
    return create_with(user, NULL);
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
                                       .step = step,
                                       .mismatch = wg_ode_mismatch,
                                       .create_with = create_with};
    return &backend;
}

static void say_nothing(int number, const char *format, va_list arguments) {
    (void)number, (void)format, (void)arguments;
}

void wg_ode_silence(void) {
    dSetMessageHandler(say_nothing);
}
