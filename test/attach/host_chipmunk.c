/* The game's side on Chipmunk2D. `physics` is the cpSpace, and a body is its cpBody. */
#include "host.h"

#include <chipmunk/chipmunk.h>
#include <float.h>
#include <waygate/chipmunk.h>

enum {
    PLAIN = 1,
    FILTERED = 2
};

static cpVect to_cp(wg_vec3 v) {
    return cpv(v.x, v.z);
}

static wg_vec3 from_cp(cpVect v) {
    return (wg_vec3){v.x, 0, v.y};
}

static double mix_restitution(double shape, double flap) {
    return shape * flap;
}

static void *create(const host_world *def) {
    cpSpace *space = cpSpaceNew();
    cpSpaceSetGravity(space, to_cp(def->gravity));
    cpSpaceSetCollisionSlop(space, def->unit / 42);
    if (def->sleeping)
        cpSpaceSetSleepTimeThreshold(space, 0.2);
    return space;
}

static void free_shape(cpBody *body, cpShape *shape, void *space) {
    (void)body;
    cpSpaceRemoveShape(space, shape);
    cpShapeFree(shape);
}

static void remove_body(void *space, void *body) {
    cpBodyEachShape(body, free_shape, space);
    cpSpaceRemoveBody(space, body);
    cpBodyFree(body);
}

static void remember_body(cpBody *body, void *found) {
    *(cpBody **)found = body;
}

static cpBody *any_body(cpSpace *space) {
    cpBody *body = NULL;
    cpSpaceEachBody(space, remember_body, &body);
    return body;
}

static void destroy(void *space) {
    for (cpBody *body; (body = any_body(space));)
        remove_body(space, body);
    cpSpaceFree(space);
}

static void get_motion(void *space, void *body, wg_motion *motion) {
    (void)space;
    double half_yaw = -cpBodyGetAngle(body) / 2;
    *motion = (wg_motion){from_cp(cpBodyGetPosition(body)),
                          {0, sin(half_yaw), 0, cos(half_yaw)},
                          from_cp(cpBodyGetVelocity(body)),
                          {0, -cpBodyGetAngularVelocity(body), 0}};
}

static void set_motion(void *space, void *body, const wg_motion *motion) {
    cpBodySetAngle(body, -2 * atan2(motion->rotation.y, motion->rotation.w));
    cpBodySetPosition(body, to_cp(motion->position));
    cpBodySetVelocity(body, to_cp(motion->velocity));
    cpBodySetAngularVelocity(body, -motion->angular_velocity.y);
    if (cpBodyGetType(body) == CP_BODY_TYPE_STATIC)
        cpSpaceReindexShapesForBody(space, body);
}

static void add_shape(cpSpace *space, cpBody *body, const host_shape *def) {
    cpVect center = to_cp(def->offset);
    cpShape *shape =
        def->radius > 0
            ? cpCircleShapeNew(body, def->radius, center)
            : cpBoxShapeNew2(body,
                             cpBBNewForExtents(center, def->half_extent.x, def->half_extent.z), 0);
    cpShapeSetFriction(shape, def->friction);
    cpShapeSetElasticity(shape, def->restitution);
    cpShapeSetSensor(shape, def->sensor);
    cpShapeSetFilter(
        shape, cpShapeFilterNew(CP_NO_GROUP, def->filtered ? FILTERED : PLAIN, CP_ALL_CATEGORIES));
    cpSpaceAddShape(space, shape);
}

static void *add_body(void *space, const host_body *def) {
    cpBody *body = def->type == WG_DYNAMIC     ? cpBodyNew(def->mass, def->inertia)
                   : def->type == WG_KINEMATIC ? cpBodyNewKinematic()
                                               : cpBodyNewStatic();
    cpBodySetCenterOfGravity(cpSpaceAddBody(space, body), to_cp(def->mass_center));
    set_motion(space, body, &def->motion);
    for (int i = 0; i < def->shape_count; i++)
        add_shape(space, body, &def->shapes[i]);
    return body;
}

static bool is_asleep(void *space, void *body) {
    (void)space;
    return cpBodyIsSleeping(body);
}

static void step(void *space, const wg_world *world, double seconds) {
    (void)world;
    cpSpaceStep(space, seconds);
}

static void count_body(cpBody *body, void *count) {
    *(int *)count += body != NULL;
}

static void count_shape(cpShape *shape, void *count) {
    *(int *)count += shape != NULL;
}

static void count_joint(cpConstraint *joint, void *count) {
    *(int *)count += joint != NULL;
}

static void count_own_joints(cpBody *body, cpConstraint *joint, void *count) {
    (void)body;
    count_joint(joint, count);
}

/* A joint is counted from its bodies too, in case one still points to it. */
static void count_joints_of(cpBody *body, void *count) {
    cpBodyEachConstraint(body, count_own_joints, count);
}

static int count_parts(void *space) {
    int count = 0;
    cpSpaceEachBody(space, count_body, &count);
    cpSpaceEachShape(space, count_shape, &count);
    cpSpaceEachConstraint(space, count_joint, &count);
    cpSpaceEachBody(space, count_joints_of, &count);
    return count;
}

typedef struct listener {
    host_action *action;
    void *data;
} listener;

static listener listening; /* one world listens at a time */

static void act_later(cpSpace *space, void *key, void *data) {
    (void)space, (void)key, (void)data;
    if (listening.action)
        listening.action(listening.data);
}

static void act(cpArbiter *arbiter, cpSpace *space, void *data) {
    (void)arbiter;
    act_later(space, NULL, data);
    cpSpaceAddPostStepCallback(space, act_later, &listening, NULL);
}

static cpBool act_and_accept(cpArbiter *arbiter, cpSpace *space, void *data) {
    act(arbiter, space, data);
    return cpTrue;
}

static void listen_to(void *space, host_action *action, void *data) {
    listening = (listener){action, data};
    cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(space);
    handler->beginFunc = handler->preSolveFunc = act_and_accept;
    handler->postSolveFunc = handler->separateFunc = act;
}

static void act_once(cpBody *body, void *data) {
    (void)body;
    listener *visit = data;
    if (visit->action)
        visit->action(visit->data);
    visit->action = NULL;
}

static void while_locked(void *space, host_action *action, void *data) {
    cpSpaceEachBody(space, act_once, &(listener){action, data});
}

static wg_status attach(void *space, wg_world *world) {
    return wg_chipmunk_attach(world, space);
}

static wg_status bind_body(wg_world *world, wg_entity entity, void *body) {
    return wg_chipmunk_bind(world, entity, body);
}

static wg_status filter_flaps(wg_world *world) {
    cpShapeFilter filter = cpShapeFilterNew(CP_NO_GROUP, PLAIN, ~(cpBitmask)FILTERED);
    return wg_chipmunk_set_flap_filter(world, &filter, 0);
}

const host_engine *the_host(void) {
    static const host_engine host = {
        .name = "chipmunk",
        .planar = true,
        .offset_mass = true,
        .shape_filters = true,
        .epsilon = sizeof(cpFloat) == sizeof(float) ? FLT_EPSILON : DBL_EPSILON,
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
