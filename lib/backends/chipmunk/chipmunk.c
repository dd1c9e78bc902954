/* A space that waygate owns.
 *
 * Three things differ from a game's space, and between them a step has no hidden state. The world's
 * list of pairs stands in for the broad phase, whose order would follow its history. Contacts start
 * from the world's impulses, not the space's. And bodies move after the solver, not before it,
 * which spends their bias velocity in the same step.
 *
 * Nothing here lets the engine take a sine or a power that is not exact, so that a step gives the
 * same bits on every platform. */
#include "builds.h"
#include "shared.h"

#include <waygate/portable.h>

#define PUSH_OUT_RATE 7.0 /* of an overlap, per second: Chipmunk2D's usual 10% a frame */

typedef struct mover {
    cpBody body;
    wg_quat yaw; /* in place of the body's angle */
    const wg_warm_start *warm_start;
} mover;

typedef struct pair_index {
    cpSpatialIndex base;
    cpSpace *space;
    const wg_pair *pairs;
    size_t pair_count;
    double seconds;
    bool remembers; /* the space may hold contacts of earlier steps */
} pair_index;

/* It begins with its space, so a pointer to one is a pointer to the other. */
typedef struct simulation {
    cpSpace space;
    pair_index moving, fixed;
    const wg_allocator *allocator;
} simulation;

static const wg_allocator *allocator_of(const cpSpace *space) {
    return ((const simulation *)space)->allocator;
}

static void index_each(cpSpatialIndex *index, cpSpatialIndexIteratorFunc visit, void *data) {
    (void)index, (void)visit, (void)data;
}

static void index_change(cpSpatialIndex *index, void *shape, cpHashValue id) {
    (void)index, (void)shape, (void)id;
}

static wg_impulse *impulse_of(const wg_pair *pair) {
    return wg_pair_impulse(((const mover *)((cpShape *)pair->a)->body)->warm_start, pair);
}

/* From the centre of the pair's `a`, which may be either of the arbiter's shapes. */
static cpVect arm_of(const cpArbiter *arbiter, const wg_pair *pair, int point) {
    return arbiter->a == pair->a ? arbiter->contacts[point].r1 : arbiter->contacts[point].r2;
}

/* Towards the pair's `a`. */
static cpVect normal_of(const cpArbiter *arbiter, const wg_pair *pair) {
    return arbiter->a == pair->a ? cpvneg(arbiter->n) : arbiter->n;
}

static void start_from(cpArbiter *arbiter, const wg_pair *pair, const wg_impulse *impulse) {
    cpVect normal = normal_of(arbiter, pair);
    cpVect total = impulse ? cpvunrotate(to_plane(impulse->linear), normal) : cpvzero;
    double shares[CP_MAX_CONTACTS_PER_ARBITER] = {total.x > 0};
    if (total.x > 0 && arbiter->count == 2) {
        wg_vec3 arms[] = {from_plane(arm_of(arbiter, pair, 0)),
                          from_plane(arm_of(arbiter, pair, 1))};
        wg_share_impulse(impulse, from_plane(normal), arms, 2, shares);
    }
    for (int i = 0; i < arbiter->count; i++) {
        arbiter->contacts[i].jnAcc = total.x * shares[i];
        arbiter->contacts[i].jtAcc = total.y * shares[i];
    }
    arbiter->state = CP_ARBITER_STATE_NORMAL; /* a new contact would ignore them */
}

static void report(const cpArbiter *arbiter, const wg_pair *pair, wg_impulse *impulse) {
    cpVect normal = normal_of(arbiter, pair);
    for (int i = 0; i < arbiter->count; i++) {
        const struct cpContact *point = &arbiter->contacts[i];
        cpVect push = cpvrotate(normal, cpv(point->jnAcc, point->jtAcc));
        impulse->linear.x += push.x;
        impulse->linear.z += push.y;
        impulse->angular.y -= cpvcross(arm_of(arbiter, pair, i), push);
    }
}

/* The space has one slop for all, and is set to undo a whole overlap. So each point is moved until
 * its overlap is the part that this step should undo. */
static void soften(cpArbiter *arbiter, double slop, double seconds) {
    double share = PUSH_OUT_RATE * seconds / (1 + PUSH_OUT_RATE * seconds);
    cpVect apart = cpvsub(arbiter->body_b->p, arbiter->body_a->p);
    for (int i = 0; i < arbiter->count; i++) {
        struct cpContact *point = &arbiter->contacts[i];
        double depth = -cpvdot(cpvadd(cpvsub(point->r2, point->r1), apart), arbiter->n);
        double kept = depth - share * cpfmax(depth - slop, 0);
        point->r2 = cpvadd(point->r2, cpvmult(arbiter->n, kept));
    }
}

/* Warm contacts among like masses need the usual 10. A heavy body on a light one needs more. */
static int iterations_for(int points, double mass_ratio, bool warm) {
    if (points <= 1)
        return 2 * points;
    return (int)cpfmin(warm ? 8 + 4 * mass_ratio : INFINITY, points < 4 ? 30 : 120);
}

static void index_collide(cpSpatialIndex *base, cpSpatialIndexQueryFunc collide, void *data) {
    const pair_index *index = (pair_index *)base;
    cpSpace *space = index->space;
    int points = 0;
    double mass_ratio = 1;
    bool warm = true;
    for (size_t i = 0; i < index->pair_count; i++) {
        const wg_pair *pair = &index->pairs[i];
        cpShape *a = pair->a;
        cpShape *b = pair->b;
        int next = space->arbiters->num;
        /* As in the broad phase that this replaces, a shape outside the space meets nothing. */
        if (b->space == space) {
            cpShapeCacheBB(a);
            cpShapeCacheBB(b);
            collide(a, b, 0, data);
        }
        wg_impulse *impulse = impulse_of(pair);
        if (space->arbiters->num > next) {
            cpArbiter *arbiter = space->arbiters->arr[next];
            cpArbiterSetRestitution(arbiter, pair->restitution);
            cpArbiterSetFriction(arbiter, pair->friction);
            cpArbiterSetUserData(arbiter, (void *)pair);
            soften(arbiter, pair->slop, index->seconds);
            start_from(arbiter, pair, impulse);
            points += arbiter->count;
            warm &= impulse != NULL;
            double ratio = a->body->m * b->body->m_inv;
            if (ratio > 0)
                mass_ratio = cpfmax(mass_ratio, ratio < 1 ? 1 / ratio : ratio);
        }
        if (impulse)
            *impulse = (wg_impulse){{0, 0, 0}, {0, 0, 0}};
    }
    space->iterations = iterations_for(points, mass_ratio, warm);
}

/* Nothing queries an owned space, so these are all that it calls. */
static const cpSpatialIndexClass pair_index_class = {.each = index_each,
                                                     .insert = index_change,
                                                     .remove = index_change,
                                                     .reindexQuery = index_collide};

static void *create_with(void *user, const wg_allocator *allocator) {
    (void)user;
    simulation *engine = wg_allocate_from(allocator, sizeof *engine);
    if (!engine)
        return NULL;
    engine->allocator = allocator;
    cpSpace *space = &engine->space;
    pair_index *moving = &engine->moving;
    pair_index *fixed = &engine->fixed;
    cpSpaceInit(space);
    /* A step raises the first two to a power, which is quick and exact for 0. */
    space->damping = space->collisionBias = space->collisionSlop = 0;
    cpSpatialIndexFree(space->dynamicShapes);
    cpSpatialIndexFree(space->staticShapes);
    moving->base.klass = fixed->base.klass = (cpSpatialIndexClass *)&pair_index_class;
    moving->space = space;
    space->dynamicShapes = &moving->base;
    space->staticShapes = &fixed->base;
    return space;
}

static void destroy(void *engine) {
    cpSpace *space = engine;
    space->dynamicShapes = space->staticShapes = NULL; /* or the space would free them */
    cpSpaceDestroy(space);
    wg_release_to(allocator_of(space), engine);
}

static cpTransform place_of(wg_vec3 position, wg_quat yaw) {
    cpVect turn = cpv(yaw.w * yaw.w - yaw.y * yaw.y, -2 * yaw.w * yaw.y);
    return cpTransformNewTranspose(turn.x, -turn.y, position.x, turn.y, turn.x, position.z);
}

/* Chipmunk2D's own constructors do not survive a failed allocation. A static shape is given in
 * world coordinates, so its body must be at the origin. */
static cpShape *make_shape(const cpSpace *space, cpBody *body, const wg_body_def *def) {
    cpTransform place = def->motion_type == WG_STATIC ? place_of(def->position, def->rotation)
                                                      : cpTransformIdentity;
    cpVect half = to_plane(def->half_extent);
    void *shape = wg_allocate_from(allocator_of(space),
                                   def->shape == WG_SHAPE_BOX       ? sizeof(cpPolyShape)
                                   : def->shape == WG_SHAPE_SEGMENT ? sizeof(cpSegmentShape)
                                                                    : sizeof(cpCircleShape));
    if (!shape)
        return NULL;
    if (def->shape == WG_SHAPE_BOX) {
        cpVect corners[] = {{half.x, -half.y}, half, {-half.x, half.y}, cpvneg(half)};
        for (int i = 0; i < 4; i++)
            corners[i] = cpTransformPoint(place, corners[i]);
        cpPolyShapeInitRaw(shape, body, 4, corners, 0);
    } else if (def->shape == WG_SHAPE_SEGMENT) {
        cpSegmentShapeInit(shape, body, cpTransformPoint(place, cpv(-half.x, 0)),
                           cpTransformPoint(place, cpv(half.x, 0)), def->radius);
    } else {
        cpCircleShapeInit(shape, body, def->radius, cpTransformPoint(place, cpvzero));
    }
    cpShapeSetFriction(shape, def->friction);
    cpShapeSetElasticity(shape, def->restitution);
    return shape;
}

static void stay(cpBody *body, cpFloat seconds) {
    (void)body, (void)seconds;
}

/* The world supplies gravity and damping. cpBodyUpdateVelocity would also check the whole body. */
static void accelerate(cpBody *body, cpVect gravity, cpFloat damping, cpFloat seconds) {
    (void)gravity, (void)damping;
    body->v = cpvadd(body->v, cpvmult(cpvmult(body->f, body->m_inv), seconds));
    body->w += body->t * body->i_inv * seconds;
    body->f = cpvzero;
    body->t = 0;
}

static void get_motion(void *space, void *shape, wg_motion *motion) {
    (void)space;
    const cpBody *body = ((cpShape *)shape)->body;
    *motion = (wg_motion){
        from_plane(body->p), ((const mover *)body)->yaw, from_plane(body->v), {0, 0 - body->w, 0}};
}

/* The setters would check the whole body and take its sine and cosine, four times over. */
static void set_motion(void *space, void *shape, const wg_motion *motion) {
    (void)space;
    cpBody *body = ((cpShape *)shape)->body;
    ((mover *)body)->yaw = motion->rotation;
    body->p = to_plane(motion->position);
    body->transform = place_of(motion->position, motion->rotation);
    body->v = to_plane(motion->velocity);
    body->w = -motion->angular_velocity.y;
    body->v_bias = cpvzero;
    body->w_bias = 0;
}

static void *add_mover(cpSpace *space, const wg_body_def *def) {
    mover *added = wg_allocate_from(allocator_of(space), sizeof *added);
    if (!added)
        return NULL;
    added->warm_start = def->warm_start;
    cpBody *body = cpBodyInit(&added->body, 1, 1);
    cpShape *shape = make_shape(space, body, def);
    if (!shape) {
        wg_release_to(allocator_of(space), added);
        return NULL;
    }
    if (def->motion_type == WG_KINEMATIC) {
        cpBodySetType(body, CP_BODY_TYPE_KINEMATIC);
    } else {
        cpBodySetMass(body, def->mass);
        cpBodySetMoment(body, def->inertia.y);
    }
    set_motion(space, shape, &(wg_motion){.position = def->position, .rotation = def->rotation});
    cpBodySetPositionUpdateFunc(body, stay);
    cpBodySetVelocityUpdateFunc(body, accelerate);
    cpSpaceAddBody(space, body);
    return def->solid ? cpSpaceAddShape(space, shape) : shape;
}

static void *add_body(void *space, const wg_body_def *def) {
    if (def->motion_type != WG_STATIC)
        return add_mover(space, def);
    cpShape *shape = make_shape(space, cpSpaceGetStaticBody(space), def);
    return shape && def->solid ? cpSpaceAddShape(space, shape) : shape;
}

/* Removing a shape searches every contact that the space remembers, so clearing a pile would take
 * minutes. A few steps with no pairs make it forget them all. */
static void forget_contacts(cpSpace *space) {
    pair_index *index = (pair_index *)space->dynamicShapes;
    index->pair_count = 0;
    for (cpTimestamp i = 0; index->remembers && i < space->collisionPersistence; i++)
        cpSpaceStep(space, 1);
    index->remembers = false;
}

static void remove_body(void *engine, void *shape) {
    cpSpace *space = engine;
    cpBody *body = cpShapeGetBody(shape);
    bool fixed = body == cpSpaceGetStaticBody(space);
    forget_contacts(space);
    /* By now only its body refers to a shape, and a moving one's goes with it. */
    if (fixed && cpSpaceContainsShape(space, shape))
        cpSpaceRemoveShape(space, shape);
    cpShapeDestroy(shape);
    wg_release_to(allocator_of(space), shape);
    if (fixed)
        return;

    /* The space searches its bodies from the front, and the newest goes first. */
    void **bodies = space->dynamicBodies->arr;
    int last = space->dynamicBodies->num - 1;
    if (bodies[last] == body) {
        bodies[last] = bodies[0];
        bodies[0] = body;
    }
    cpSpaceRemoveBody(space, body);
    cpBodyDestroy(body);
    wg_release_to(allocator_of(space), body);
}

static void set_solid(void *space, void *flap, bool solid) {
    if (solid)
        cpSpaceAddShape(space, flap);
    else
        cpSpaceRemoveShape(space, flap);
}

static void apply_force(void *space, void *shape, wg_vec3 force, wg_vec3 torque) {
    (void)space;
    push(((cpShape *)shape)->body, force, torque);
}

/* cpBodyUpdatePosition would abort on NaN, and work out a transform that set_motion replaces. */
static void advance(mover *moved, double seconds) {
    cpBody *body = &moved->body;
    body->p = cpvadd(body->p, cpvmult(cpvadd(body->v, body->v_bias), seconds));
    double half = -(body->w + body->w_bias) * seconds / 2;
    if (half == 0)
        return;
    double sine = wg_sin(half);
    double cosine = fabs(half) < 1 ? sqrt(1 - sine * sine) : wg_cos(half);
    wg_quat yaw = moved->yaw;
    moved->yaw = (wg_quat){0, yaw.y * cosine + yaw.w * sine, 0, yaw.w * cosine - yaw.y * sine};
}

static void solve(cpSpace *space, double seconds, const wg_pair *pairs, size_t pair_count) {
    pair_index *index = (pair_index *)space->dynamicShapes;
    index->pairs = pairs;
    index->pair_count = pair_count;
    index->seconds = seconds;
    index->remembers = true;
    space->curr_dt = seconds; /* the impulses are for this step, and must not be scaled again */
    cpSpaceStep(space, seconds);
    for (int i = 0; i < space->arbiters->num; i++) {
        const wg_pair *pair = cpArbiterGetUserData(space->arbiters->arr[i]);
        wg_impulse *impulse = impulse_of(pair);
        if (impulse)
            report(space->arbiters->arr[i], pair, impulse);
    }
}

static bool step(void *engine, double seconds, const wg_pair *pairs, size_t pair_count) {
    cpSpace *space = engine;
    if (pair_count)
        solve(space, seconds, pairs, pair_count);
    for (int i = 0; i < space->dynamicBodies->num; i++) {
        if (!pair_count) /* which is all that a step of the space would do */
            accelerate(space->dynamicBodies->arr[i], cpvzero, 0, seconds);
        advance(space->dynamicBodies->arr[i], seconds);
    }
    return true;
}

static void *create(void *user) {
    return create_with(user, NULL);
}

const wg_backend *wg_chipmunk_backend(void) {
    static const wg_backend backend = {.size = sizeof backend,
                                       .name = "chipmunk",
                                       .version = WG_CHIPMUNK_VERSION,
                                       .planar = true,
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
                                       .mismatch = wg_chipmunk_mismatch,
                                       .create_with = create_with};
    return &backend;
}
