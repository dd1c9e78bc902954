/* A one-way gate as a Chipmunk2D game would write it: a pre-solve handler. */
#include "lane.h"

#include <chipmunk/chipmunk.h>
#include <stdlib.h>

enum {
    GATE_TYPE = 1
};

typedef struct table {
    cpSpace *space;
    cpBody *ball;
    cpShape *shapes[LANE_WALLS + 2];
    int steps; /* in a frame */
} table;

static cpBool one_way(cpArbiter *arbiter, cpSpace *space, void *data) {
    (void)space, (void)data;
    return cpArbiterGetNormal(arbiter).y < 0 || cpArbiterIgnore(arbiter);
}

static cpShape *add_segment(cpSpace *space, const lane_wall *wall, double offset) {
    cpShape *shape =
        cpSegmentShapeNew(cpSpaceGetStaticBody(space), cpv(wall->from.x, wall->from.z + offset),
                          cpv(wall->to.x, wall->to.z + offset), HALF_THICKNESS);
    cpShapeSetElasticity(shape, wall->restitution);
    return cpSpaceAddShape(space, shape);
}

static table *create(int steps) {
    table *game = malloc(sizeof *game);
    if (!game)
        abort();
    cpSpace *space = cpSpaceNew();
    *game = (table){.space = space, .steps = steps};
    cpSpaceSetGravity(space, cpv(0, LANE_GRAVITY));
    cpSpaceSetCollisionSlop(space, 0.01);
    for (int i = 0; i < LANE_WALLS; i++)
        game->shapes[i] = add_segment(space, &lane_walls[i], 0);
    game->shapes[LANE_WALLS] = add_segment(space, &lane_gate, HALF_THICKNESS);
    cpShapeSetCollisionType(game->shapes[LANE_WALLS], GATE_TYPE);
    cpSpaceAddCollisionHandler(space, GATE_TYPE, 0)->preSolveFunc = one_way;

    game->ball = cpSpaceAddBody(space, cpBodyNew(1, 0.4 * BALL_RADIUS * BALL_RADIUS));
    cpShape *circle = cpCircleShapeNew(game->ball, BALL_RADIUS, cpvzero);
    cpShapeSetElasticity(circle, BALL_RESTITUTION);
    game->shapes[LANE_WALLS + 1] = cpSpaceAddShape(space, circle);
    return game;
}

static void *create_coarse(void) {
    return create(1);
}

static void *create_fine(void) {
    return create(17);
}

static void launch(void *game, wg_vec2 position, wg_vec2 velocity) {
    cpBodySetPosition(((table *)game)->ball, cpv(position.x, position.z));
    cpBodySetVelocity(((table *)game)->ball, cpv(velocity.x, velocity.z));
}

static wg_vec2 frame(void *data) {
    const table *game = data;
    for (int i = 0; i < game->steps; i++)
        cpSpaceStep(game->space, 1.0 / 60 / game->steps);
    cpVect at = cpBodyGetPosition(game->ball);
    return (wg_vec2){at.x, at.y};
}

static void destroy(void *data) {
    table *game = data;
    cpSpaceFree(game->space);
    for (int i = 0; i < LANE_WALLS + 2; i++)
        cpShapeFree(game->shapes[i]);
    cpBodyFree(game->ball);
    free(game);
}

const contender bare_chipmunk = {"Chipmunk2D at 60 Hz", create_coarse, launch, frame, destroy};
const contender fine_chipmunk = {"Chipmunk2D at 1,020 Hz", create_fine, launch, frame, destroy};
