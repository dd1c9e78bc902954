/* A space that the game owns. */
#include "builds.h"
#include "sieve.h"

typedef struct host {
    cpSpace *space;
    const wg_world *world;
    const wg_allocator *allocator;
    wg_sieve *sieve;
    cpShapeFilter filter;
    cpCollisionType type;
} host;

typedef struct flap {
    cpBody body; /* its own, which leads from a pair to the gate */
    cpSegmentShape segment;
    const host *game;
    wg_entity gate;
} flap;

/* It marks a flap's body, and leaves user data to the game. A flap is never pushed. */
static void flap_mark(cpBody *body, cpVect gravity, cpFloat damping, cpFloat seconds) {
    (void)body, (void)gravity, (void)damping, (void)seconds;
}

static const flap *flap_of(const cpShape *shape) {
    return shape->body->velocity_func == flap_mark ? (const flap *)shape->body : NULL;
}

static bool may_collide(const cpShape *a, const cpShape *b, void *data) {
    const host *game = data;
    const flap *gate = flap_of(a);
    cpBody *other = gate ? b->body : a->body;
    gate = gate ? gate : flap_of(b);
    if (!gate || gate->game != game)
        return true;
    /* A flap that moves would otherwise set off handlers at the game's walls and other flaps. */
    return cpBodyGetType(other) != CP_BODY_TYPE_STATIC && other->velocity_func != flap_mark &&
           wg_flap_stops(game->world, gate->gate, other);
}

static void destroy(void *engine) {
    host *game = engine;
    wg_sieve_remove(game->space, game->sieve);
    wg_release_to(game->allocator, game);
}

static void apply_filter(const host *game, flap *gate) {
    cpShapeSetFilter(&gate->segment.shape, game->filter);
    cpShapeSetCollisionType(&gate->segment.shape, game->type);
}

static void *add_flap(void *engine, const wg_body_def *def) {
    host *game = engine;
    flap *gate = wg_allocate_from(game->allocator, sizeof *gate);
    if (!gate)
        return NULL;
    gate->game = game;
    gate->gate = def->gate;
    cpBodySetType(cpBodyInit(&gate->body, 0, 0), CP_BODY_TYPE_STATIC);
    cpBodySetVelocityUpdateFunc(&gate->body, flap_mark);
    cpTransform place = def->motion_type == WG_STATIC
                            ? cpTransformRigid(to_plane(def->position), angle_of(def->rotation))
                            : cpTransformIdentity;
    cpVect end = cpv(def->half_extent.x, 0);
    cpSegmentShapeInit(&gate->segment, &gate->body, cpTransformPoint(place, cpvneg(end)),
                       cpTransformPoint(place, end), def->radius);
    cpShapeSetFriction(&gate->segment.shape, def->friction);
    cpShapeSetElasticity(&gate->segment.shape, def->restitution);
    apply_filter(game, gate);
    return gate;
}

static void set_solid(void *engine, void *handle, bool solid) {
    cpSpace *space = ((host *)engine)->space;
    flap *gate = handle;
    if (solid) {
        cpSpaceAddBody(space, &gate->body);
        cpSpaceAddShape(space, &gate->segment.shape);
    } else {
        cpSpaceRemoveShape(space, &gate->segment.shape);
        cpSpaceRemoveBody(space, &gate->body);
    }
}

static void remove_flap(void *engine, void *handle) {
    host *game = engine;
    flap *gate = handle;
    if (cpSpaceContainsShape(game->space, &gate->segment.shape))
        set_solid(game, gate, false);
    wg_release_to(game->allocator, gate);
}

/* A flap at rest is static, since nothing can sleep on a kinematic body. */
static void move_flap(void *engine, void *handle, const wg_motion *motion) {
    cpSpace *space = ((host *)engine)->space;
    cpBody *body = &((flap *)handle)->body;
    cpVect velocity = to_plane(motion->velocity);
    bool moves = !cpveql(velocity, cpvzero) || motion->angular_velocity.y != 0;
    if (cpBodyGetType(body) == CP_BODY_TYPE_STATIC)
        cpBodyActivateStatic(body, NULL);
    cpBodySetType(body, moves ? CP_BODY_TYPE_KINEMATIC : CP_BODY_TYPE_STATIC);
    cpBodySetAngle(body, angle_of(motion->rotation));
    cpBodySetPosition(body, to_plane(motion->position));
    cpBodySetVelocity(body, velocity);
    cpBodySetAngularVelocity(body, -motion->angular_velocity.y);
    if (!moves && cpBodyGetSpace(body))
        cpSpaceReindexShapesForBody(space, body);
}

static void wake(void *engine, void *body) {
    (void)engine;
    cpBodyActivate(body);
}

static bool filters_allow(const cpShape *shape, const cpShape *other) {
    cpShapeFilter a = cpShapeGetFilter(shape);
    cpShapeFilter b = cpShapeGetFilter(other);
    return !cpShapeGetSensor(other) && (a.group == CP_NO_GROUP || a.group != b.group) &&
           (a.categories & b.mask) && (b.categories & a.mask);
}

/* The kind of a shape is private. */
static void outline_shape(const cpShape *shape, wg_outline *outline) {
    if (shape->klass->type == CP_CIRCLE_SHAPE) {
        wg_outline_add(outline, from_plane(cpCircleShapeGetOffset(shape)),
                       cpCircleShapeGetRadius(shape));
    } else if (shape->klass->type == CP_SEGMENT_SHAPE) {
        cpFloat radius = cpSegmentShapeGetRadius(shape);
        wg_outline_add(outline, from_plane(cpSegmentShapeGetA(shape)), radius);
        wg_outline_add(outline, from_plane(cpSegmentShapeGetB(shape)), radius);
    } else {
        cpFloat radius = cpPolyShapeGetRadius(shape);
        for (int i = cpPolyShapeGetCount(shape); i-- > 0;)
            wg_outline_add(outline, from_plane(cpPolyShapeGetVert(shape, i)), radius);
    }
}

static void get_shapes(void *engine, void *body, void *handle, wg_outline *outline) {
    (void)engine;
    const flap *gate = handle;
    for (const cpShape *shape = ((cpBody *)body)->shapeList; shape; shape = shape->next)
        if (!cpShapeGetSensor(shape) && (!gate || filters_allow(shape, &gate->segment.shape)))
            outline_shape(shape, outline);
}

/* As yaw_of, from the sine and cosine that the body holds already, at a third of the cost. The half
 * angle's sign follows the body's whole turns. */
static wg_quat rotation_of(const cpBody *body) {
    cpVect turn = cpBodyGetRotation(body);
    double angle = cpBodyGetAngle(body);
    double turns = fabs(angle) < 1e15 ? fabs(angle) * (0.5 / CP_PI) : 0;
    bool odd = (int64_t)(turn.x >= 0 ? turns + 0.5 : turns) & 1;
    double larger = sqrt((1 + fabs(turn.x)) / 2);
    larger = odd != (turn.x < 0 && angle < 0) ? -larger : larger;
    double other = turn.y / (2 * larger);
    return turn.x >= 0 ? (wg_quat){0, 0 - other, 0, larger} : (wg_quat){0, -larger, 0, other};
}

static void get_motion(void *engine, void *body, wg_motion *motion) {
    (void)engine;
    *motion = (wg_motion){from_plane(cpBodyGetPosition(body)),
                          rotation_of(body),
                          from_plane(cpBodyGetVelocity(body)),
                          {0, 0 - cpBodyGetAngularVelocity(body), 0}};
}

/* Sets only what differs, so that the game's angle keeps its whole turns. */
static void set_motion(void *engine, void *body, const wg_motion *motion) {
    wg_motion now;
    get_motion(engine, body, &now);
    if (now.rotation.y != motion->rotation.y || now.rotation.w != motion->rotation.w)
        cpBodySetAngle(body, angle_of(motion->rotation));
    if (!cpveql(cpBodyGetPosition(body), to_plane(motion->position))) {
        cpBodySetPosition(body, to_plane(motion->position));
        ((cpBody *)body)->v_bias = cpvzero; /* it was to leave an overlap at the old place */
        for (cpShape *shape = ((cpBody *)body)->shapeList; shape; shape = shape->next)
            cpShapeCacheBB(shape);
    }
    if (!cpveql(cpBodyGetVelocity(body), to_plane(motion->velocity)))
        cpBodySetVelocity(body, to_plane(motion->velocity));
    if (now.angular_velocity.y != motion->angular_velocity.y)
        cpBodySetAngularVelocity(body, -motion->angular_velocity.y);
}

static void apply_force(void *engine, void *body, wg_vec3 force, wg_vec3 torque) {
    (void)engine;
    cpBodyActivate(body);
    push(body, force, torque);
}

/* Every update and edit asks this first, so it also restores a sieve that the space has dropped. */
static bool locked(void *engine) {
    host *game = engine;
    if (cpSpaceIsLocked(game->space))
        return true;
    if (!game->sieve)
        wg_sieve_add(game->space, &game->sieve, may_collide, game);
    return false;
}

/* Walls that meet, or several shapes in one wall, must not count twice. */
static void add_push(cpShape *other, cpContactPointSet *contact, void *data) {
    if (cpBodyGetType(cpShapeGetBody(other)) == CP_BODY_TYPE_DYNAMIC || flap_of(other) ||
        cpShapeGetSensor(other))
        return;
    cpVect *total = data;
    for (int i = 0; i < contact->count; i++) {
        /* The set's own `distance` has the wrong sign for some pairs of shapes. */
        cpVect out = cpvsub(contact->points[i].pointB, contact->points[i].pointA);
        cpFloat lacking = cpvdot(cpvsub(out, *total), contact->normal);
        *total = cpvadd(*total, cpvmult(contact->normal, cpfmin(lacking, 0)));
    }
}

static wg_vec3 push_out(void *engine, void *body) {
    cpVect total = cpvzero;
    for (cpShape *shape = ((cpBody *)body)->shapeList; shape; shape = shape->next)
        if (!cpShapeGetSensor(shape))
            cpSpaceShapeQuery(((host *)engine)->space, shape, add_push, &total);
    return from_plane(total);
}

cpSpace *wg_chipmunk_space(void *engine) {
    return ((host *)engine)->space;
}

wg_status wg_chipmunk_attach(wg_world *world, cpSpace *space) {
    static const wg_backend backend = {.size = sizeof backend,
                                       .name = "chipmunk",
                                       .version = WG_CHIPMUNK_VERSION,
                                       .planar = true,
                                       .max_travel = INFINITY,
                                       .destroy = destroy,
                                       .add_body = add_flap,
                                       .remove_body = remove_flap,
                                       .set_solid = set_solid,
                                       .get_motion = get_motion,
                                       .set_motion = set_motion,
                                       .apply_force = apply_force,
                                       .locked = locked,
                                       .get_shapes = get_shapes,
                                       .move_flap = move_flap,
                                       .wake = wake,
                                       .build = wg_chipmunk_build,
                                       .unbuild = wg_chipmunk_unbuild,
                                       .adjust = wg_chipmunk_adjust,
                                       .push_out = push_out};
    if (!space)
        return wg_report(world, WG_ERROR_INVALID, "space is NULL");
    const char *mismatch = wg_chipmunk_space_mismatch(space);
    if (mismatch)
        return wg_report(world, WG_ERROR_VERSION, mismatch);
    const wg_allocator *allocator = wg_world_allocator(world);
    host *game = wg_allocate_from(allocator, sizeof *game);
    if (!game)
        return wg_report(world, WG_ERROR_MEMORY, NULL);
    *game = (host){
        .space = space, .world = world, .allocator = allocator, .filter = CP_SHAPE_FILTER_ALL};
    wg_status status = wg_attach(world, &backend, game);
    if (status != WG_OK)
        destroy(game);
    return status;
}

static wg_status not_attached(wg_world *world) {
    return wg_report(world, world ? WG_ERROR_STATE : WG_ERROR_INVALID,
                     "the world is not attached to a Chipmunk2D space");
}

wg_status wg_chipmunk_bind(wg_world *world, wg_entity entity, cpBody *body) {
    const host *game = wg_attached_engine(world, "chipmunk");
    if (!game)
        return not_attached(world);
    if (!body)
        return wg_report(world, WG_ERROR_INVALID, "body is NULL");
    if (cpBodyGetSpace(body) != game->space)
        return wg_report(world, WG_ERROR_INVALID, "the body is not in the attached space");

    /* Games that write a new body's `p` leave its transform stale until the first step. */
    if (!cpvnear(cpBodyLocalToWorld(body, cpBodyGetCenterOfGravity(body)), body->p, 1e-3))
        cpBodySetAngle(body, cpBodyGetAngle(body));

    double largest = -1;
    double restitution = 0;
    for (cpShape *shape = body->shapeList; shape; shape = shape->next) {
        if (cpShapeGetArea(shape) > largest && !cpShapeGetSensor(shape)) {
            largest = cpShapeGetArea(shape);
            restitution = cpShapeGetElasticity(shape);
        }
    }
    return wg_bind(world, entity, body, 0, restitution);
}

wg_status wg_chipmunk_set_flap_filter(wg_world *world, const cpShapeFilter *filter,
                                      uintptr_t collision_type) {
    host *game = wg_attached_engine(world, "chipmunk");
    if (!game)
        return not_attached(world);
    if (cpSpaceIsLocked(game->space))
        return wg_report(world, WG_ERROR_LOCKED, "the game's chipmunk space is locked");
    game->filter = filter ? *filter : CP_SHAPE_FILTER_ALL;
    game->type = collision_type;
    size_t cursor = 0;
    for (flap *gate; (gate = wg_next_flap_body(world, &cursor));)
        apply_filter(game, gate);
    return WG_OK;
}

wg_status wg_chipmunk_get_flap(wg_world *world, wg_entity gate, cpShape **shape) {
    if (!wg_attached_engine(world, "chipmunk"))
        return not_attached(world);
    if (!shape)
        return wg_report(world, WG_ERROR_INVALID, "shape is NULL");
    void *handle;
    wg_status status = wg_get_flap_body(world, gate, &handle);
    if (status == WG_OK)
        *shape = &((flap *)handle)->segment.shape;
    return status;
}

wg_status wg_chipmunk_get_shape(wg_world *world, wg_entity entity, size_t index, cpShape **shape) {
    if (!wg_attached_engine(world, "chipmunk"))
        return not_attached(world);
    if (!shape)
        return wg_report(world, WG_ERROR_INVALID, "shape is NULL");
    wg_native native;
    wg_status status = wg_get_built(world, entity, index, &native);
    if (status == WG_OK)
        *shape = native.shape;
    return status;
}

wg_status wg_chipmunk_get_body(wg_world *world, wg_entity entity, cpBody **body) {
    if (!body)
        return wg_report(world, WG_ERROR_INVALID, "body is NULL");
    cpShape *shape = NULL;
    wg_status status = wg_chipmunk_get_shape(world, entity, 0, &shape);
    if (status == WG_OK)
        *body = cpShapeGetBody(shape);
    return status;
}
