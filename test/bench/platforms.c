/* A game's own Chipmunk2D space, in which balls bounce among one-way platforms: as gates, and as
 * segments with a pre-solve handler. Pixels, with Y up. */
#include "bench.h"
#include "random.h"

#include <chipmunk/chipmunk.h>
#include <stdio.h>
#include <stdlib.h>
#include <waygate/chipmunk.h>

#define RADIUS 12.0
#define CELL_WIDTH 320.0 /* each holds one platform, half as wide */
#define CELL_HEIGHT 240.0

enum {
    ONE_WAY = 1, /* a collision type */
    SETTLING_FRAMES = 120
};

typedef struct room {
    cpSpace *space;
    wg_world *world; /* NULL for the handler */
    cpShape **shapes;
    int shape_count;
} room;

static cpBool from_above(cpArbiter *arbiter, cpSpace *space, void *data) {
    (void)space, (void)data;
    return cpArbiterGetNormal(arbiter).y < 0 ? cpArbiterIgnore(arbiter) : cpTrue;
}

static cpShape *add_shape(room *game, cpShape *shape) {
    cpShapeSetElasticity(shape, 1);
    return game->shapes[game->shape_count++] = cpSpaceAddShape(game->space, shape);
}

static void add_platform(room *game, cpVect middle, wg_rule rule) {
    wg_gate gate = wg_gate_default();
    wg_gate_scale(&gate, RADIUS);
    gate.from = (wg_vec2){middle.x - CELL_WIDTH / 4, middle.y};
    gate.to = (wg_vec2){middle.x + CELL_WIDTH / 4, middle.y};
    gate.pass_dir = (wg_vec2){0, 1};
    gate.restitution = 1;
    gate.balls = WG_BALLS_EACH;
    gate.rule = rule;
    if (game->world) {
        must(game->world, wg_set_gate(game->world, make_entity(game->world, NULL), &gate));
        return;
    }
    double y = middle.y - gate.thickness / 2;
    cpShape *segment = cpSegmentShapeNew(cpSpaceGetStaticBody(game->space), cpv(gate.from.x, y),
                                         cpv(gate.to.x, y), gate.thickness / 2);
    cpShapeSetCollisionType(add_shape(game, segment), ONE_WAY);
}

static void add_ball(room *game, cpVect size, uint64_t *random) {
    cpBody *body = cpBodyNew(1, cpMomentForCircle(1, 0, RADIUS, cpvzero));
    double x = random_between(random, RADIUS, size.x - RADIUS);
    cpBodySetPosition(body, cpv(x, random_between(random, RADIUS, size.y - RADIUS)));
    cpBodySetVelocity(body, cpvmult(cpvforangle(random_between(random, 0, 2 * CP_PI)), 500));
    cpBodySetAngularVelocity(body, random_between(random, -5, 5));
    add_shape(game, cpCircleShapeNew(cpSpaceAddBody(game->space, body), RADIUS, cpvzero));
    if (game->world)
        must(game->world, wg_chipmunk_bind(game->world, make_entity(game->world, "ball"), body));
}

static room make_room(int balls, int gates, wg_world *world, wg_rule rule) {
    room game = {cpSpaceNew(), world, calloc((size_t)balls + gates + 4, sizeof(cpShape *)), 0};
    cpSpaceSetGravity(game.space, cpv(0, -900));
    if (world)
        must(world, wg_chipmunk_attach(world, game.space));
    else
        cpSpaceAddWildcardHandler(game.space, ONE_WAY)->preSolveFunc = from_above;

    int rows = gates >= 100 ? 5 : gates >= 10 ? 2 : 1, columns = gates / rows;
    cpVect size = cpv(columns * CELL_WIDTH, (rows + 0.5) * CELL_HEIGHT);
    const double far = 1000;
    cpBB walls[] = {{-far, -far, 0, size.y + far},
                    {size.x, -far, size.x + far, size.y + far},
                    {0, -far, size.x, 0},
                    {0, size.y, size.x, size.y + far}};
    for (int i = 0; i < 4; i++)
        add_shape(&game, cpBoxShapeNew2(cpSpaceGetStaticBody(game.space), walls[i], 0));
    for (int i = 0; i < gates; i++) {
        int row = i / columns;
        double x = i % columns + (row % 2 ? 0.65 : 0.35);
        add_platform(&game, cpv(x * CELL_WIDTH, (row + 0.5) * CELL_HEIGHT), rule);
    }
    uint64_t random = 1;
    for (int i = 0; i < balls; i++)
        add_ball(&game, size, &random);
    return game;
}

static void free_room(room *game) {
    wg_world_destroy(game->world);
    cpSpaceFree(game->space);
    for (int i = 0; i < game->shape_count; i++) {
        bool is_ball = i >= 4 && cpShapeGetCollisionType(game->shapes[i]) != ONE_WAY;
        cpBody *body = cpShapeGetBody(game->shapes[i]);
        cpShapeFree(game->shapes[i]);
        if (is_ball)
            cpBodyFree(body);
    }
    free(game->shapes);
}

static double time_frames(room *game, int frames) {
    double start = cpu_time();
    for (int i = 0; i < frames; i++) {
        cpSpaceStep(game->space, FRAME);
        if (!game->world)
            continue;
        must(game->world, wg_update(game->world, FRAME));
        for (wg_event event; wg_poll_event(game->world, &event, sizeof event);)
            continue;
    }
    return cpu_time() - start;
}

/* Each round starts afresh, since elastic balls gain energy in Chipmunk2D. */
static void compare(int balls, int gates, wg_rule rule, double target) {
    double ratios[ROUNDS];
    int frames = balls > 1 ? 240 : 3000;
    for (int round = 0; round < ROUNDS; round++) {
        room ours = make_room(balls, gates, wg_world_create(), rule);
        room theirs = make_room(balls, gates, NULL, rule);
        time_frames(&ours, SETTLING_FRAMES);
        time_frames(&theirs, SETTLING_FRAMES);
        ratios[round] = time_frames(&ours, frames) / time_frames(&theirs, frames);
        free_room(&ours);
        free_room(&theirs);
    }
    char measure[80];
    (void)snprintf(measure, sizeof measure, "Attached, %s rule, %d balls, %d gates, over a handler",
                   rule == WG_RULE_SHAPE ? "shape" : "strip", balls, gates);
    report(measure, median(ratios, ROUNDS), "x", AT_MOST, target);
}

void bench_platforms(void) {
    compare(1, 1, WG_RULE_SHAPE, 1.3);
    compare(100, 10, WG_RULE_SHAPE, 1.5);
    compare(1000, 100, WG_RULE_SHAPE, 1.5);
    compare(1, 1, WG_RULE_STRIP, 1.3);
    compare(100, 10, WG_RULE_STRIP, 2);
    compare(1000, 100, WG_RULE_STRIP, 3);
}
