/* A space that the game owns. */
#include "attached.h"
#include "builds.h"
#include "shapes.h"

static void destroy(void *engine) {
    wg_chipmunk_game *game = engine;
    wg_chipmunk_unwatch(game);
    wg_release_to(game->allocator, game);
}

static double slop(void *engine) {
    return cpSpaceGetCollisionSlop(wg_chipmunk_space(engine));
}

static bool locked(void *engine) {
    return cpSpaceIsLocked(wg_chipmunk_space(engine));
}

static void wake(void *engine, wg_handle body) {
    (void)engine;
    cpBodyActivate(pointer_of(body));
}

static bool is_dynamic(void *engine, wg_handle body) {
    (void)engine;
    return cpBodyGetType(pointer_of(body)) == CP_BODY_TYPE_DYNAMIC;
}

static void get_shapes(void *engine, wg_handle handle, wg_handle against, wg_outline *outline) {
    const cpBody *body = pointer_of(handle);
    for (const cpShape *shape = body->shapeList; shape; shape = shape->next) {
        if (against ? !wg_chipmunk_may_collide(engine, shape, pointer_of(against)) : shape->sensor)
            continue;
        double radius = radius_of(shape);
        for (int i = corner_count_of(shape); i-- > 0;)
            wg_outline_add(outline, corner_of(shape, i), radius);
        wg_outline_next(outline);
    }
}

static size_t get_joined(void *engine, wg_handle handle, wg_handle *others, size_t most) {
    (void)engine;
    const cpBody *body = pointer_of(handle);
    size_t count = 0;
    for (const cpConstraint *joint = body->constraintList; joint; joint = next_joint(joint, body))
        if (count++ < most)
            others[count - 1] = handle_of(joint->a == body ? joint->b : joint->a);
    return count;
}

static bool get_motion(void *engine, wg_handle handle, wg_motion *motion) {
    (void)engine;
    const cpBody *body = pointer_of(handle);
    *motion = (wg_motion){body_position(body),
                          body_rotation(body),
                          from_plane(cpBodyGetVelocity(body)),
                          {0, 0 - cpBodyGetAngularVelocity(body), 0}};
    return true;
}

/* Sets only what differs, so that the game's angle keeps its whole turns. */
static void set_motion(void *engine, wg_handle handle, const wg_motion *motion) {
    cpBody *body = pointer_of(handle);
    wg_motion now;
    get_motion(engine, handle, &now);
    if (now.rotation.y != motion->rotation.y || now.rotation.w != motion->rotation.w)
        cpBodySetAngle(body, angle_of(motion->rotation));
    if (!cpveql(cpBodyGetPosition(body), to_plane(motion->position))) {
        cpBodySetPosition(body, to_plane(motion->position));
        wg_chipmunk_clear_bias(engine, body); /* it was to leave an overlap at the old place */
        cpSpaceReindexShapesForBody(wg_chipmunk_space(engine), body);
    }
    if (!cpveql(cpBodyGetVelocity(body), to_plane(motion->velocity)))
        cpBodySetVelocity(body, to_plane(motion->velocity));
    if (now.angular_velocity.y != motion->angular_velocity.y)
        cpBodySetAngularVelocity(body, -motion->angular_velocity.y);
}

static void apply_force(void *engine, wg_handle body, wg_vec3 force, wg_vec3 torque) {
    wake(engine, body);
    push(pointer_of(body), force, torque);
}

typedef struct wall_push {
    const wg_world *world;
    cpVect total;
} wall_push;

/* Walls that meet, or several shapes in one wall, must not count twice. */
static void add_push(cpShape *other, cpContactPointSet *contact, void *data) {
    wall_push *walls = data;
    if (cpBodyGetType(cpShapeGetBody(other)) == CP_BODY_TYPE_DYNAMIC || cpShapeGetSensor(other) ||
        wg_is_platform(walls->world, handle_of(other)))
        return;
    cpVect *total = &walls->total;
    for (int i = 0; i < contact->count; i++) {
        /* The set's own `distance` has the wrong sign for some pairs of shapes. */
        cpVect out = cpvsub(contact->points[i].pointB, contact->points[i].pointA);
        cpFloat lacking = cpvdot(cpvsub(out, *total), contact->normal);
        *total = cpvadd(*total, cpvmult(contact->normal, cpfmin(lacking, 0)));
    }
}

static wg_vec3 push_out(void *engine, wg_handle handle) {
    const wg_chipmunk_game *game = engine;
    const cpBody *body = pointer_of(handle);
    wall_push walls = {game->world, cpvzero};
    for (cpShape *shape = body->shapeList; shape; shape = shape->next)
        if (!cpShapeGetSensor(shape))
            cpSpaceShapeQuery(game->space, shape, add_push, &walls);
    return from_plane(walls.total);
}

cpSpace *wg_chipmunk_space(void *engine) {
    return ((wg_chipmunk_game *)engine)->space;
}

wg_status wg_chipmunk_attach(wg_world *world, cpSpace *space) {
    static const wg_builder builder = {wg_chipmunk_build, wg_chipmunk_unbuild, wg_chipmunk_adjust};
    static const wg_adapter adapter = {.size = sizeof adapter,
                                       .name = "chipmunk",
                                       .planar = true,
                                       .destroy = destroy,
                                       .slop = slop,
                                       .get_motion = get_motion,
                                       .get_shapes = get_shapes,
                                       .is_dynamic = is_dynamic,
                                       .set_motion = set_motion,
                                       .apply_force = apply_force,
                                       .wake = wake,
                                       .report_step = wg_chipmunk_report_step,
                                       .add_flap = wg_chipmunk_add_flap,
                                       .remove_flap = wg_chipmunk_remove_flap,
                                       .set_solid = wg_chipmunk_set_solid,
                                       .move_flap = wg_chipmunk_move_flap,
                                       .locked = locked,
                                       .get_joined = get_joined,
                                       .push_out = push_out,
                                       .pause = wg_chipmunk_pause,
                                       .builder = &builder};
    if (!space)
        return wg_report(world, WG_ERROR_INVALID, "space is NULL");
    const char *mismatch = wg_chipmunk_space_mismatch(space);
    if (mismatch)
        return wg_report(world, WG_ERROR_VERSION, mismatch);
    const wg_allocator *allocator = wg_world_allocator(world);
    wg_chipmunk_game *game = wg_allocate_from(allocator, sizeof *game);
    if (!game)
        return wg_report(world, WG_ERROR_MEMORY, NULL);
    *game = (wg_chipmunk_game){
        .space = space, .world = world, .allocator = allocator, .flap_filter = CP_SHAPE_FILTER_ALL};
    wg_status status = wg_attach(world, &adapter, game);
    if (status != WG_OK)
        destroy(game);
    return status;
}

wg_chipmunk_game *wg_chipmunk_game_of(wg_world *world, wg_status *status) {
    wg_chipmunk_game *game = wg_attached_engine(world, "chipmunk");
    *status = game ? WG_OK
                   : wg_report(world, world ? WG_ERROR_STATE : WG_ERROR_INVALID,
                               "the world is not attached to a Chipmunk2D space");
    return game;
}

wg_status wg_chipmunk_check_body(wg_world *world, const cpBody *body) {
    wg_status status;
    const wg_chipmunk_game *game = wg_chipmunk_game_of(world, &status);
    if (!game)
        return status;
    if (!body)
        return wg_report(world, WG_ERROR_INVALID, "body is NULL");
    if (cpBodyGetSpace(body) != game->space)
        return wg_report(world, WG_ERROR_INVALID, "the body is not in the attached space");
    return WG_OK;
}

wg_status wg_chipmunk_bind(wg_world *world, wg_entity entity, cpBody *body) {
    wg_status status = wg_chipmunk_check_body(world, body);
    if (status != WG_OK)
        return status;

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
    return wg_bind(world, entity, handle_of(body), 0, restitution);
}

wg_status wg_chipmunk_get_shape(wg_world *world, wg_entity entity, size_t index, cpShape **shape) {
    wg_status status;
    if (!wg_chipmunk_game_of(world, &status))
        return status;
    if (!shape)
        return wg_report(world, WG_ERROR_INVALID, "shape is NULL");
    wg_native native;
    status = wg_get_built(world, entity, index, &native);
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
