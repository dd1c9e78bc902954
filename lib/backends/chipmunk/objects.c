/* A scene's walls and bodies in a game's space. Fixed shapes go on the space's static body. */
#include "attached.h"

static cpBody *new_body(const wg_body_def *def, const wg_motion *start) {
    cpBody *body = def->motion_type == WG_KINEMATIC ? cpBodyNewKinematic() : cpBodyNew(1, 1);
    cpBodySetAngle(body, angle_of(start->rotation));
    cpBodySetPosition(body, to_plane(start->position));
    wg_chipmunk_adjust(NULL, handle_of(body), start);
    return body;
}

static cpShape *new_shape(cpBody *body, const wg_body_def *def) {
    cpTransform place = cpTransformRigid(to_plane(def->position), angle_of(def->rotation));
    cpVect half = to_plane(def->half_extent);
    cpVect corners[] = {{half.x, -half.y}, half, {-half.x, half.y}, cpvneg(half)};
    if (def->shape == WG_SHAPE_BOX)
        return cpPolyShapeNew(body, 4, corners, place, 0);
    if (def->shape == WG_SHAPE_SEGMENT)
        return cpSegmentShapeNew(body, cpTransformPoint(place, cpv(-half.x, 0)),
                                 cpTransformPoint(place, cpv(half.x, 0)), def->radius);
    return cpCircleShapeNew(body, def->radius, to_plane(def->position));
}

static void inherit(cpShape *shape, const cpShape *old) {
    cpShapeSetFilter(shape, cpShapeGetFilter(old));
    cpShapeSetCollisionType(shape, cpShapeGetCollisionType(old));
    cpShapeSetSensor(shape, cpShapeGetSensor(old));
    cpShapeSetSurfaceVelocity(shape, cpShapeGetSurfaceVelocity(old));
    cpShapeSetUserData(shape, cpShapeGetUserData(old));
}

bool wg_chipmunk_build(void *engine, const wg_body_def *def, const wg_motion *start,
                       wg_native *native) {
    cpSpace *space = wg_chipmunk_space(engine);
    if (def->motion_type != WG_STATIC && !native->body)
        native->body = cpSpaceAddBody(space, new_body(def, start));
    if (def->motion_type == WG_DYNAMIC) {
        cpBodySetMass(native->body, def->mass);
        cpBodySetMoment(native->body, def->inertia.y);
    }
    cpShape *shape = new_shape(native->body ? native->body : cpSpaceGetStaticBody(space), def);
    cpShapeSetFriction(shape, def->friction);
    cpShapeSetElasticity(shape, def->restitution);
    if (native->shape)
        inherit(shape, native->shape);
    if (!def->solid)
        cpShapeSetSensor(shape, cpTrue);
    native->shape = cpSpaceAddShape(space, shape);
    return true;
}

static void remove_joint(cpBody *body, cpConstraint *joint, void *space) {
    (void)body;
    cpSpaceRemoveConstraint(space, joint);
}

static void remove_shape(cpBody *body, cpShape *shape, void *space) {
    (void)body;
    cpSpaceRemoveShape(space, shape);
}

void wg_chipmunk_strip_body(cpSpace *space, cpBody *body) {
    cpBodyEachConstraint(body, remove_joint, space);
    cpBodyEachShape(body, remove_shape, space);
}

void wg_chipmunk_unbuild(void *engine, wg_native native, size_t more) {
    (void)more;
    cpSpace *space = wg_chipmunk_space(engine);
    if (cpSpaceContainsShape(space, native.shape))
        cpSpaceRemoveShape(space, native.shape);
    cpShapeFree(native.shape);
    if (!native.body)
        return;
    wg_chipmunk_strip_body(space, native.body);
    if (cpSpaceContainsBody(space, native.body))
        cpSpaceRemoveBody(space, native.body);
    cpBodyFree(native.body);
}

/* The setters would wake it. */
void wg_chipmunk_adjust(void *engine, wg_handle handle, const wg_motion *motion) {
    (void)engine;
    cpBody *body = pointer_of(handle);
    body->v = to_plane(motion->velocity);
    body->w = -motion->angular_velocity.y;
}
