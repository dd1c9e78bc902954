/* A space that waygate owns.
 *
 * Two things differ from a game's space, and between them a step has no hidden state. The world's
 * list of pairs stands in for the broad phase, whose order would follow its history. And bodies
 * move after the solver, not before it, which spends their bias velocity in the same step. */
#include "builds.h"
#include "shared.h"

#include <stdlib.h>

#define OVERLAP_LEFT 0.0018 /* after a second: Chipmunk2D's usual 10% a frame */

typedef struct pair_index {
    cpSpatialIndex base;
    cpSpace *space;
    const wg_pair *pairs;
    size_t pair_count;
    bool remembers; /* the space may hold contacts of earlier steps */
} pair_index;

static void index_destroy(cpSpatialIndex *index) {
    (void)index;
}

static void index_each(cpSpatialIndex *index, cpSpatialIndexIteratorFunc visit, void *data) {
    (void)index, (void)visit, (void)data;
}

static void index_change(cpSpatialIndex *index, void *shape, cpHashValue id) {
    (void)index, (void)shape, (void)id;
}

static void index_collide(cpSpatialIndex *base, cpSpatialIndexQueryFunc collide, void *data) {
    const pair_index *index = (pair_index *)base;
    cpSpace *space = index->space;
    space->collisionSlop = INFINITY;
    int contacts = 0;
    for (size_t i = 0; i < index->pair_count; i++) {
        const wg_pair *pair = &index->pairs[i];
        /* As in the broad phase that this replaces, a shape outside the space meets nothing. */
        if (!cpSpaceContainsShape(space, pair->b))
            continue;
        int next = space->arbiters->num;
        cpShapeCacheBB(pair->a);
        cpShapeCacheBB(pair->b);
        collide(pair->a, pair->b, 0, data);
        if (space->arbiters->num == next)
            continue;
        cpArbiter *arbiter = space->arbiters->arr[next];
        cpArbiterSetRestitution(arbiter, pair->restitution);
        cpArbiterSetFriction(arbiter, pair->friction);
        space->collisionSlop = cpfmin(space->collisionSlop, pair->slop);

        /* No warm start: scaled by a changing step, it makes energy. */
        arbiter->state = CP_ARBITER_STATE_FIRST_COLLISION;
        for (int j = 0; j < arbiter->count; j++, contacts++)
            arbiter->contacts[j].jnAcc = arbiter->contacts[j].jtAcc = 0;
    }
    /* For want of one, a pile needs many more iterations than the usual 10. */
    space->iterations = contacts <= 1 ? 2 * contacts : contacts < 4 ? 30 : 120;
}

/* Nothing queries an owned space, so these are all that it calls. */
static const cpSpatialIndexClass pair_index_class = {.destroy = index_destroy,
                                                     .each = index_each,
                                                     .insert = index_change,
                                                     .remove = index_change,
                                                     .reindexQuery = index_collide};

static void *create(void *user) {
    (void)user;
    cpSpace *space = calloc(1, sizeof *space);
    pair_index *moving = calloc(1, sizeof *moving);
    pair_index *fixed = calloc(1, sizeof *fixed);
    if (!space || !moving || !fixed) {
        free(space);
        free(moving);
        free(fixed);
        return NULL;
    }
    cpSpaceInit(space);
    cpSpatialIndexFree(space->dynamicShapes);
    cpSpatialIndexFree(space->staticShapes);
    moving->base.klass = fixed->base.klass = (cpSpatialIndexClass *)&pair_index_class;
    moving->space = space;
    space->dynamicShapes = &moving->base;
    space->staticShapes = &fixed->base;
    return space;
}

static void destroy(void *space) {
    cpSpaceFree(space);
}

/* Chipmunk2D's own constructors do not survive a failed allocation. */
cpShape *wg_chipmunk_shape(cpBody *body, const wg_body_def *def) {
    cpTransform place = def->motion_type == WG_STATIC
                            ? cpTransformRigid(to_plane(def->position), angle_of(def->rotation))
                            : cpTransformIdentity;
    cpVect half = to_plane(def->half_extent);
    void *shape = calloc(1, def->shape == WG_SHAPE_BOX       ? sizeof(cpPolyShape)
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

static void *add_mover(cpSpace *space, const wg_body_def *def) {
    cpBody *body = calloc(1, sizeof *body);
    if (!body)
        return NULL;
    cpBodyInit(body, 1, 1);
    cpShape *shape = wg_chipmunk_shape(body, def);
    if (!shape) {
        free(body);
        return NULL;
    }
    if (def->motion_type == WG_KINEMATIC) {
        cpBodySetType(body, CP_BODY_TYPE_KINEMATIC);
    } else {
        cpBodySetMass(body, def->mass);
        cpBodySetMoment(body, def->inertia.y);
    }
    cpBodySetPosition(body, to_plane(def->position));
    cpBodySetAngle(body, angle_of(def->rotation));
    cpBodySetPositionUpdateFunc(body, stay);
    cpBodySetVelocityUpdateFunc(body, accelerate);
    cpSpaceAddBody(space, body);
    return cpSpaceAddShape(space, shape);
}

static void *add_body(void *space, const wg_body_def *def) {
    if (def->motion_type != WG_STATIC)
        return add_mover(space, def);
    cpShape *shape = wg_chipmunk_shape(cpSpaceGetStaticBody(space), def);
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
    cpShapeFree(shape);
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
    cpBodyFree(body);
}

static void set_solid(void *space, void *flap, bool solid) {
    if (solid)
        cpSpaceAddShape(space, flap);
    else
        cpSpaceRemoveShape(space, flap);
}

static void get_motion(void *space, void *shape, wg_motion *motion) {
    (void)space;
    const cpBody *body = ((cpShape *)shape)->body;
    *motion =
        (wg_motion){from_plane(body->p), yaw_of(body->a), from_plane(body->v), {0, 0 - body->w, 0}};
}

/* The setters would check the whole body and take its sine and cosine, four times over. */
static void set_motion(void *space, void *shape, const wg_motion *motion) {
    (void)space;
    cpBody *body = ((cpShape *)shape)->body;
    wg_quat yaw = motion->rotation;
    cpVect turn = cpv(yaw.w * yaw.w - yaw.y * yaw.y, -2 * yaw.w * yaw.y);
    body->p = to_plane(motion->position);
    body->a = angle_of(yaw);
    body->transform =
        cpTransformNewTranspose(turn.x, -turn.y, body->p.x, turn.y, turn.x, body->p.y);
    body->v = to_plane(motion->velocity);
    body->w = -motion->angular_velocity.y;
    body->v_bias = cpvzero;
    body->w_bias = 0;
}

static void apply_force(void *space, void *shape, wg_vec3 force, wg_vec3 torque) {
    (void)space;
    push(((cpShape *)shape)->body, force, torque);
}

static bool step(void *engine, double seconds, const wg_pair *pairs, size_t pair_count) {
    cpSpace *space = engine;
    pair_index *index = (pair_index *)space->dynamicShapes;
    index->pairs = pairs;
    index->pair_count = pair_count;
    index->remembers |= pair_count > 0;
    /* A step raises these two to a power, which is a fifth of its cost unless they are 0. */
    space->damping = 0;
    space->collisionBias = pair_count ? OVERLAP_LEFT : 0;
    cpSpaceStep(space, seconds);
    for (int i = 0; i < space->dynamicBodies->num; i++) {
        cpBody *body = space->dynamicBodies->arr[i];
        /* cpBodyUpdatePosition would abort on NaN, and work out a transform that set_motion
         * replaces. */
        body->p = cpvadd(body->p, cpvmult(cpvadd(body->v, body->v_bias), seconds));
        body->a += (body->w + body->w_bias) * seconds;
    }
    return true;
}

const wg_backend *wg_chipmunk_backend(void) {
    static const wg_backend backend = {.size = WG_COPIED_BACKEND_SIZE,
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
                                       .step = step};
    static const wg_backend refusal = {.size = sizeof refusal,
                                       .name = "chipmunk",
                                       .version = WG_CHIPMUNK_VERSION,
                                       .mismatch = wg_chipmunk_mismatch};
    return wg_chipmunk_mismatch() ? &refusal : &backend;
}
