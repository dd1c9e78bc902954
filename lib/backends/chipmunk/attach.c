/* A space that the game owns. */
#include "builds.h"
#include "shared.h"

#include <stdlib.h>

/* A game's handlers cannot be wrapped or removed, so a ball is let through a flap by joining the
 * two: joined bodies do not collide. The joint does nothing else. */
typedef struct pass {
    cpConstraint joint;
    struct pass *next;
} pass;

typedef struct flap {
    cpBody body; /* its own, so that a pass opens this flap alone */
    cpShape *shape;
    pass *passes;
    struct flap *next;
} flap;

typedef struct host {
    cpSpace *space;
    cpShapeFilter filter;
    cpCollisionType type;
    flap *flaps;
    pass *spare_passes;
} host;

static void do_nothing(cpConstraint *joint, cpFloat amount) {
    (void)joint, (void)amount;
}

static cpFloat no_impulse(cpConstraint *joint) {
    (void)joint;
    return 0;
}

static const cpConstraintClass pass_class = {do_nothing, do_nothing, do_nothing, no_impulse};

/* A static body never calls this, so it marks a flap and leaves user data to the game. */
static void flap_mark(cpBody *body, cpFloat seconds) {
    (void)body, (void)seconds;
}

static void destroy(void *engine) {
    host *game = engine;
    for (pass *next; game->spare_passes; game->spare_passes = next) {
        next = game->spare_passes->next;
        free(game->spare_passes);
    }
    free(game);
}

static void apply_filter(const host *game, const flap *gate) {
    cpShapeSetFilter(gate->shape, game->filter);
    cpShapeSetCollisionType(gate->shape, game->type);
}

static void *add_flap(void *engine, const wg_body_def *def) {
    host *game = engine;
    flap *gate = calloc(1, sizeof *gate);
    if (!gate)
        return NULL;
    cpBodySetType(cpBodyInit(&gate->body, 0, 0), CP_BODY_TYPE_STATIC);
    cpBodySetPositionUpdateFunc(&gate->body, flap_mark);
    gate->shape = wg_chipmunk_shape(&gate->body, def);
    if (!gate->shape) {
        free(gate);
        return NULL;
    }
    apply_filter(game, gate);
    gate->next = game->flaps;
    game->flaps = gate;
    return gate;
}

static void set_solid(void *engine, void *handle, bool solid) {
    cpSpace *space = ((host *)engine)->space;
    flap *gate = handle;
    if (solid) {
        cpSpaceAddBody(space, &gate->body);
        cpSpaceAddShape(space, gate->shape);
    } else {
        cpSpaceRemoveShape(space, gate->shape);
        cpSpaceRemoveBody(space, &gate->body);
    }
}

static void remove_flap(void *engine, void *handle) {
    host *game = engine;
    flap *gate = handle;
    if (cpSpaceContainsShape(game->space, gate->shape))
        set_solid(game, gate, false);
    flap **link = &game->flaps;
    while (*link != gate)
        link = &(*link)->next;
    *link = gate->next;
    cpShapeFree(gate->shape);
    free(gate);
}

static bool exempt(void *engine, void *handle, void *body, bool exempted) {
    host *game = engine;
    flap *gate = handle;
    if (exempted) {
        pass *given = game->spare_passes ? game->spare_passes : calloc(1, sizeof *given);
        if (!given)
            return false;
        game->spare_passes = given->next;
        *given = (pass){{.klass = &pass_class, .a = &gate->body, .b = body}, gate->passes};
        gate->passes = given;
        cpSpaceAddConstraint(game->space, &given->joint);
        return true;
    }
    pass **link = &gate->passes;
    while ((*link)->joint.b != body)
        link = &(*link)->next;
    pass *ended = *link;
    *link = ended->next;
    cpSpaceRemoveConstraint(game->space, &ended->joint);
    ended->next = game->spare_passes;
    game->spare_passes = ended;
    return true;
}

static void get_motion(void *engine, void *body, wg_motion *motion) {
    (void)engine;
    *motion = (wg_motion){from_plane(cpBodyGetPosition(body)),
                          yaw_of(cpBodyGetAngle(body)),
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

static bool locked(void *engine) {
    return cpSpaceIsLocked(((host *)engine)->space);
}

static void add_push(cpShape *other, cpContactPointSet *contact, void *total) {
    cpBody *body = cpShapeGetBody(other);
    if (cpBodyGetType(body) == CP_BODY_TYPE_STATIC && body->position_func != flap_mark &&
        !cpShapeGetSensor(other))
        *(cpVect *)total =
            cpvadd(*(cpVect *)total, cpvmult(contact->normal, contact->points[0].distance));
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
                                       .exempt = exempt,
                                       .push_out = push_out};
    if (!space)
        return wg_report(world, WG_ERROR_INVALID, "space is NULL");
    const char *mismatch = wg_chipmunk_space_mismatch(space);
    if (mismatch)
        return wg_report(world, WG_ERROR_VERSION, mismatch);
    host *game = malloc(sizeof *game);
    if (!game)
        return wg_report(world, WG_ERROR_MEMORY, NULL);
    *game = (host){.space = space, .filter = CP_SHAPE_FILTER_ALL};
    wg_status status = wg_attach(world, &backend, game);
    if (status != WG_OK)
        free(game);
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

    double radius = 0;
    double restitution = 0;
    for (cpShape *shape = body->shapeList; shape; shape = shape->next) {
        cpBB bounds = cpShapeGetBB(shape);
        double size = shape->klass->type == CP_CIRCLE_SHAPE
                          ? cpCircleShapeGetRadius(shape)
                          : cpfmin(bounds.r - bounds.l, bounds.t - bounds.b) / 2;
        if (size > radius && !cpShapeGetSensor(shape)) {
            radius = size;
            restitution = cpShapeGetElasticity(shape);
        }
    }
    return wg_bind(world, entity, body, radius, restitution);
}

wg_status wg_chipmunk_set_flap_filter(wg_world *world, const cpShapeFilter *filter,
                                      uintptr_t collision_type) {
    host *game = wg_attached_engine(world, "chipmunk");
    if (!game)
        return not_attached(world);
    if (locked(game))
        return wg_report(world, WG_ERROR_LOCKED, "the game's chipmunk space is locked");
    game->filter = filter ? *filter : CP_SHAPE_FILTER_ALL;
    game->type = collision_type;
    for (const flap *gate = game->flaps; gate; gate = gate->next)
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
        *shape = ((flap *)handle)->shape;
    return status;
}
