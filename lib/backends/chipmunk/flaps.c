/* A gate's flap in a game's space: a segment on a body of its own. */
#include "attached.h"

typedef struct flap {
    cpBody body;
    cpSegmentShape segment;
} flap;

static void apply_filter(const wg_chipmunk_game *game, flap *gate) {
    cpShapeSetFilter(&gate->segment.shape, game->flap_filter);
    cpShapeSetCollisionType(&gate->segment.shape, game->flap_type);
}

void *wg_chipmunk_add_flap(void *engine, const wg_body_def *def, wg_handle *shape,
                           wg_handle *body) {
    wg_chipmunk_game *game = engine;
    flap *gate = wg_chipmunk_watch(game) ? wg_allocate_from(game->allocator, sizeof *gate) : NULL;
    if (!gate)
        return NULL;
    cpBodySetType(cpBodyInit(&gate->body, 0, 0), CP_BODY_TYPE_STATIC);
    cpTransform place = def->motion_type == WG_STATIC
                            ? cpTransformRigid(to_plane(def->position), angle_of(def->rotation))
                            : cpTransformIdentity;
    cpVect end = cpv(def->half_extent.x, 0);
    cpSegmentShapeInit(&gate->segment, &gate->body, cpTransformPoint(place, cpvneg(end)),
                       cpTransformPoint(place, end), def->radius);
    cpShapeSetFriction(&gate->segment.shape, def->friction);
    cpShapeSetElasticity(&gate->segment.shape, def->restitution);
    apply_filter(game, gate);
    *shape = handle_of(&gate->segment.shape);
    *body = handle_of(&gate->body);
    return gate;
}

static void wake_if_touching(cpShape *shape, void *data) {
    const cpSegmentShape *segment = data;
    cpFloat reach = segment->r + cpSpaceGetCollisionSlop(shape->space);
    if (cpBodyIsSleeping(shape->body) &&
        cpShapeSegmentQuery(shape, segment->ta, segment->tb, reach, NULL))
        cpBodyActivate(shape->body);
}

/* The engine wakes only bodies with a contact, and one can doze off in a step in which it has none.
 */
static void wake_neighbours(cpSpace *space, cpSegmentShape *segment) {
    cpBB box = segment->shape.bb;
    cpFloat slop = cpSpaceGetCollisionSlop(space);
    cpSpaceBBQuery(space, cpBBNew(box.l - slop, box.b - slop, box.r + slop, box.t + slop),
                   CP_SHAPE_FILTER_ALL, wake_if_touching, segment);
}

void wg_chipmunk_set_solid(void *engine, void *handle, bool solid) {
    cpSpace *space = wg_chipmunk_space(engine);
    flap *gate = handle;
    if (solid) {
        cpSpaceAddBody(space, &gate->body);
        cpSpaceAddShape(space, &gate->segment.shape);
    } else {
        wake_neighbours(space, &gate->segment);
        cpSpaceRemoveShape(space, &gate->segment.shape);
        cpSpaceRemoveBody(space, &gate->body);
    }
}

void wg_chipmunk_remove_flap(void *engine, void *handle) {
    wg_chipmunk_game *game = engine;
    flap *gate = handle;
    if (cpSpaceContainsShape(game->space, &gate->segment.shape))
        wg_chipmunk_set_solid(game, gate, false);
    wg_chipmunk_strip_body(game->space, &gate->body);
    wg_release_to(game->allocator, gate);
}

/* A flap at rest is static, since nothing can sleep on a kinematic body. */
void wg_chipmunk_move_flap(void *engine, void *handle, const wg_motion *motion) {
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
        cpSpaceReindexShapesForBody(wg_chipmunk_space(engine), body);
}

wg_status wg_chipmunk_set_flap_filter(wg_world *world, const cpShapeFilter *filter,
                                      uintptr_t collision_type) {
    wg_status status;
    wg_chipmunk_game *game = wg_chipmunk_game_of(world, &status);
    if (!game)
        return status;
    if (cpSpaceIsLocked(game->space))
        return wg_report(world, WG_ERROR_LOCKED, "the game's chipmunk space is locked");
    game->flap_filter = filter ? *filter : CP_SHAPE_FILTER_ALL;
    game->flap_type = collision_type;
    size_t cursor = 0;
    for (flap *gate; (gate = wg_next_flap_body(world, &cursor));)
        apply_filter(game, gate);
    return WG_OK;
}

wg_status wg_chipmunk_get_flap(wg_world *world, wg_entity gate, cpShape **shape) {
    wg_status status;
    if (!wg_chipmunk_game_of(world, &status))
        return status;
    if (!shape)
        return wg_report(world, WG_ERROR_INVALID, "shape is NULL");
    void *handle;
    status = wg_get_flap_body(world, gate, &handle);
    if (status == WG_OK)
        *shape = &((flap *)handle)->segment.shape;
    return status;
}
