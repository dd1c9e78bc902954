/* The game's side on Chipmunk2D. `physics` is the cpSpace. */
#include "game.h"

#include <chipmunk/chipmunk.h>
#include <waygate/chipmunk.h>

enum {
    BALL_CATEGORY = 2
};

static cpVect to_cp(wg_vec2 v) {
    return cpv(v.x, v.z);
}

static wg_vec2 from_cp(cpVect v) {
    return (wg_vec2){v.x, v.y};
}

static void *create(wg_vec2 gravity) {
    cpSpace *space = cpSpaceNew();
    cpSpaceSetGravity(space, to_cp(gravity));
    cpSpaceSetCollisionSlop(space, 0.01);
    return space;
}

static void free_shape(cpBody *body, cpShape *shape, void *space) {
    (void)body;
    cpSpaceRemoveShape(space, shape);
    cpShapeFree(shape);
}

static void remove_ball(void *space, void *body) {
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
        remove_ball(space, body);
    cpBodyEachShape(cpSpaceGetStaticBody(space), free_shape, space);
    cpSpaceFree(space);
}

static wg_status attach(void *space, wg_world *world) {
    return wg_chipmunk_attach(world, space);
}

static wg_status bind_body(wg_world *world, wg_entity entity, void *body) {
    return wg_chipmunk_bind(world, entity, body);
}

static void *add_circle(void *space, double radius, double mass) {
    cpBody *body =
        cpSpaceAddBody(space, cpBodyNew(mass, cpMomentForCircle(mass, 0, radius, cpvzero)));
    cpShape *shape = cpSpaceAddShape(space, cpCircleShapeNew(body, radius, cpvzero));
    cpShapeSetElasticity(shape, 1);
    cpShapeSetFilter(shape, cpShapeFilterNew(CP_NO_GROUP, BALL_CATEGORY, CP_ALL_CATEGORIES));
    return body;
}

static void add_wall(void *space, wg_vec2 from, wg_vec2 to) {
    cpShape *shape = cpSegmentShapeNew(cpSpaceGetStaticBody(space), to_cp(from), to_cp(to), 0.05);
    cpShapeSetElasticity(cpSpaceAddShape(space, shape), 0.5);
}

static void place(void *body, wg_vec2 position, wg_vec2 velocity) {
    cpBodySetPosition(body, to_cp(position));
    cpBodySetVelocity(body, to_cp(velocity));
}

static wg_vec2 position(void *body) {
    return from_cp(cpBodyGetPosition(body));
}

static wg_vec2 velocity(void *body) {
    return from_cp(cpBodyGetVelocity(body));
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

typedef struct locked_visit {
    test_game *game;
    void (*action)(test_game *game);
} locked_visit;

static void act_once(cpBody *body, void *data) {
    locked_visit *visit = data;
    ck_assert(cpSpaceIsLocked(cpBodyGetSpace(body)));
    if (visit->action)
        visit->action(visit->game);
    visit->action = NULL;
}

static void while_locked(test_game *game, void (*action)(test_game *game)) {
    locked_visit visit = {game, action};
    cpSpaceEachBody(game->physics, act_once, &visit);
    ck_assert(!visit.action);
}

static wg_status filter_balls_out(wg_world *world) {
    cpShapeFilter filter = cpShapeFilterNew(CP_NO_GROUP, 1, ~(cpBitmask)BALL_CATEGORY);
    return wg_chipmunk_set_flap_filter(world, &filter, 0);
}

const host_engine chipmunk_host = {
    .create = create,
    .destroy = destroy,
    .attach = attach,
    .bind = bind_body,
    .add_ball = add_circle,
    .remove_ball = remove_ball,
    .add_wall = add_wall,
    .place = place,
    .position = position,
    .velocity = velocity,
    .step = step,
    .count_parts = count_parts,
    .while_locked = while_locked,
    .filter_balls_out = filter_balls_out,
};
