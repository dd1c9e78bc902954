/* The game's side on Chipmunk2D. `physics` is the cpSpace, and a body is its cpBody, which
 * has itself as user data. */
#include "host.h"

#include <chipmunk/chipmunk.h>
#include <float.h>
#include <stdlib.h>
#include <waygate/chipmunk.h>

enum {
    PLAIN = 1,
    FILTERED = 2,
    STOCK_ONE_WAY = 1 /* a collision type */
};

/* Each of its shapes has it as user data. */
typedef struct part {
    int count;
    cpShape *shapes[];
} part;

/* Chipmunk2D disables a body by taking it out of the space, with its shapes. */
static struct disabled_body {
    cpSpace *space;
    cpBody *body; /* NULL in a free slot */
    int shape_count;
    cpShape *shapes[32];
} disabled[8];

/* One world at a time has a contact test, and one body a stock drop. */
static struct {
    host_contact_test *test;
    void *data;
} testing;
static struct {
    const cpBody *body;
    double seconds_left;
} dropping;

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

static struct disabled_body *disabled_slot(const cpBody *body) {
    for (size_t i = 0; i < sizeof disabled / sizeof *disabled; i++)
        if (disabled[i].body == body)
            return &disabled[i];
    abort();
}

static void take_shape_out(cpBody *body, cpShape *shape, void *data) {
    struct disabled_body *slot = data;
    if ((size_t)slot->shape_count == sizeof slot->shapes / sizeof(cpShape *))
        abort();
    slot->shapes[slot->shape_count++] = shape;
    cpSpaceRemoveShape(cpBodyGetSpace(body), shape);
}

static void set_enabled(void *space, void *body, bool enabled) {
    if (enabled == cpSpaceContainsBody(space, body))
        return;
    struct disabled_body *slot = disabled_slot(enabled ? body : NULL);
    if (enabled) {
        cpSpaceAddBody(space, body);
        while (slot->shape_count > 0)
            cpSpaceAddShape(space, slot->shapes[--slot->shape_count]);
        *slot = (struct disabled_body){0};
    } else {
        *slot = (struct disabled_body){.space = space, .body = body};
        cpBodyEachShape(body, take_shape_out, slot);
        cpSpaceRemoveBody(space, body);
    }
}

/* A part goes with the last of its shapes. */
static void free_shape(cpBody *body, cpShape *shape, void *space) {
    (void)body;
    part *owner = cpShapeGetUserData(shape);
    cpSpaceRemoveShape(space, shape);
    cpShapeFree(shape);
    if (owner && --owner->count == 0)
        free(owner);
}

static void free_joint(cpBody *body, cpConstraint *joint, void *space) {
    (void)body;
    cpSpaceRemoveConstraint(space, joint);
    cpConstraintFree(joint);
}

static void remove_body(void *space, void *body) {
    set_enabled(space, body, true);
    cpBodyEachConstraint(body, free_joint, space);
    cpBodyEachShape(body, free_shape, space);
    cpSpaceRemoveBody(space, body);
    cpBodyFree(body);
    if (dropping.body == body)
        dropping.body = NULL;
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
    for (size_t i = 0; i < sizeof disabled / sizeof *disabled; i++)
        if (disabled[i].space == space)
            remove_body(space, disabled[i].body);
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
    cpBodySetUserData(body, body);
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
    dropping.seconds_left -= seconds;
}

static void add_flap_impulse(cpBody *body, cpArbiter *arbiter, void *total) {
    (void)body;
    CP_ARBITER_GET_BODIES(arbiter, own, other);
    if (!cpBodyGetUserData(other))
        *(double *)total += cpvlength(cpArbiterTotalImpulse(arbiter));
}

static double flap_impulse(void *space, void *body) {
    (void)space;
    double total = 0;
    cpBodyEachArbiter(body, add_flap_impulse, &total);
    return total;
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

static cpShape *new_polygon(cpBody *body, const host_part *def) {
    cpVect corners[8];
    for (int i = 0; i < def->point_count; i++)
        corners[i] = to_cp(def->points[i]);
    return cpPolyShapeNew(body, def->point_count, corners, cpTransformIdentity, def->radius);
}

static cpShape *new_box(cpBody *body, const host_part *def) {
    cpVect half = to_cp(def->half_extent);
    cpVect corners[] = {{half.x, -half.y}, half, {-half.x, half.y}, cpvneg(half)};
    double angle = -2 * atan2(def->rotation.y, def->rotation.w);
    return cpPolyShapeNew(body, 4, corners, cpTransformRigid(to_cp(def->offset), angle), 0);
}

static cpShape *new_part_shape(cpBody *body, const host_part *def, int index) {
    if (def->kind == HOST_BOX)
        return new_box(body, def);
    if (def->kind == HOST_BALL)
        return cpCircleShapeNew(body, def->radius, to_cp(def->offset));
    if (def->kind == HOST_POLYGON)
        return new_polygon(body, def);
    const wg_vec3 *from = &def->points[index];
    cpShape *segment = cpSegmentShapeNew(body, to_cp(from[0]), to_cp(from[1]), def->radius);
    if (def->kind == HOST_CHAIN)
        cpSegmentShapeSetNeighbors(segment, to_cp(from[index > 0 ? -1 : 0]),
                                   to_cp(from[index + 2 < def->point_count ? 2 : 1]));
    return segment;
}

static void *add_part(void *space, void *body, const host_part *def) {
    int count = def->kind == HOST_CHAIN ? def->point_count - 1 : 1;
    part *made = malloc(sizeof *made + (size_t)count * sizeof(cpShape *));
    if (!made)
        abort();
    made->count = count;
    cpBitmask mask = def->excludes_filtered ? ~(cpBitmask)FILTERED : CP_ALL_CATEGORIES;
    for (int i = 0; i < count; i++) {
        cpShape *shape = made->shapes[i] = new_part_shape(body, def, i);
        cpShapeSetFriction(shape, def->friction);
        cpShapeSetElasticity(shape, def->restitution);
        cpShapeSetSensor(shape, def->sensor);
        cpShapeSetFilter(shape,
                         cpShapeFilterNew(CP_NO_GROUP, def->filtered ? FILTERED : PLAIN, mask));
        cpShapeSetUserData(shape, made);
        cpSpaceAddShape(space, shape);
    }
    return made;
}

static void remove_part(void *space, wg_world *world, void *handle) {
    (void)world;
    part *gone = handle;
    for (int i = gone->count; i-- > 0;)
        free_shape(NULL, gone->shapes[i], space); /* NOLINT(clang-analyzer-unix.Malloc) */
}

static void set_velocity(void *space, void *body, wg_vec3 velocity) {
    (void)space;
    cpBodySetVelocity(body, to_cp(velocity));
}

static void add_joint(void *space, void *first, void *second, wg_vec3 pivot) {
    cpConstraint *joint = cpPivotJointNew(first, second, to_cp(pivot));
    cpConstraintSetCollideBodies(cpSpaceAddConstraint(space, joint), cpFalse);
}

static cpBool test_contact(cpArbiter *arbiter, cpSpace *space, void *data) {
    (void)space, (void)data;
    CP_ARBITER_GET_BODIES(arbiter, first, second);
    return !testing.test ||
           testing.test(testing.data, first, second, from_cp(cpArbiterGetNormal(arbiter)));
}

/* A handler for a pair of types, which bypasses every other. */
static void set_contact_test(void *space, wg_world *world, host_contact_test *test, void *data) {
    (void)world;
    testing.test = test;
    testing.data = data;
    cpSpaceAddCollisionHandler(space, 0, 0)->preSolveFunc = test_contact;
}

/* The engine has no continuous collision, so a landing is deep, and depth tells nothing. */
static cpBool stock_one_way(cpArbiter *arbiter, cpSpace *space, void *data) {
    (void)space, (void)data;
    CP_ARBITER_GET_BODIES(arbiter, platform, body);
    bool drops = body == dropping.body && dropping.seconds_left > 0;
    return drops || cpArbiterGetNormal(arbiter).y < 0.7 ? cpArbiterIgnore(arbiter) : cpTrue;
}

static void use_stock_one_way(void *space, void *handle) {
    const part *platform = handle;
    for (int i = 0; i < platform->count; i++)
        cpShapeSetCollisionType(platform->shapes[i], STOCK_ONE_WAY);
    cpSpaceAddWildcardHandler(space, STOCK_ONE_WAY)->preSolveFunc = stock_one_way;
}

static void stock_drop(void *space, void *body, double seconds) {
    (void)space;
    dropping.body = body;
    dropping.seconds_left = seconds;
    cpBodyActivate(body);
}

static wg_status one_way(wg_world *world, void *handle, wg_vec3 up) {
    const part *platform = handle;
    if (!platform)
        return wg_chipmunk_one_way(world, NULL, (wg_vec2){up.x, up.z});
    wg_status status = WG_OK;
    for (int i = 0; status == WG_OK && i < platform->count; i++)
        status = wg_chipmunk_one_way(world, platform->shapes[i], (wg_vec2){up.x, up.z});
    return status;
}

static wg_status two_way(wg_world *world, void *handle) {
    const part *platform = handle;
    if (!platform)
        return wg_chipmunk_two_way(world, NULL);
    wg_status status = WG_OK;
    for (int i = 0; status == WG_OK && i < platform->count; i++)
        status = wg_chipmunk_two_way(world, platform->shapes[i]);
    return status;
}

static wg_status drop(wg_world *world, void *body) {
    return wg_chipmunk_drop(world, body);
}

static void *standing_on(void *space, wg_world *world, void *body) {
    (void)space;
    const cpShape *shape = wg_chipmunk_standing_on(world, body);
    return !shape ? NULL : cpShapeGetUserData(shape) ? cpShapeGetUserData(shape) : HOST_FLAP;
}

static bool stops_body(wg_world *world, void *handle, void *body) {
    const part *platform = handle;
    bool stops = false;
    for (int i = 0; i < platform->count; i++)
        stops = stops || wg_chipmunk_stops_body(world, platform->shapes[i], body);
    return stops;
}

typedef struct ray_cast {
    const wg_world *world;
    wg_vec2 origin, direction;
    double share;
} ray_cast;

static void meet_ray(cpShape *shape, cpVect point, cpVect normal, cpFloat share, void *data) {
    (void)point, (void)normal;
    ray_cast *cast = data;
    if (cpBodyGetType(cpShapeGetBody(shape)) != CP_BODY_TYPE_DYNAMIC && !cpShapeGetSensor(shape) &&
        wg_chipmunk_stops_ray(cast->world, shape, cast->origin, cast->direction))
        cast->share = fmin(cast->share, share);
}

static double cast_ray(void *space, wg_world *world, wg_vec3 from, wg_vec3 to) {
    ray_cast cast = {world, {from.x, from.z}, {to.x - from.x, to.z - from.z}, INFINITY};
    cpSpaceSegmentQuery(space, to_cp(from), to_cp(to), 0, CP_SHAPE_FILTER_ALL, meet_ray, &cast);
    return cast.share;
}

const host_engine *the_host(void) {
    static const host_engine host = {
        .name = "chipmunk",
        .planar = true,
        .fixed_step = true,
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
