/* A small game that owns its physics, on either engine, with waygate attached. */
#ifndef TEST_GAME_H
#define TEST_GAME_H

#include "support.h"

#define FRAME (1.0 / 60)
#define RADIUS 0.42

typedef struct test_game test_game;

typedef struct test_ball {
    void *body;
    wg_entity entity;
    int passes, crossings; /* `passed` events, and those of them with `crossed` */
} test_ball;

/* What the game does with its engine. Positions are on the table. */
typedef struct host_engine {
    void *(*create)(wg_vec2 gravity);
    void (*destroy)(void *physics);
    wg_status (*attach)(void *physics, wg_world *world);
    wg_status (*bind)(wg_world *world, wg_entity entity, void *body);
    void *(*add_ball)(void *physics, double radius, double mass); /* of restitution 1 */
    void (*remove_ball)(void *physics, void *body);
    void (*add_wall)(void *physics, wg_vec2 from, wg_vec2 to); /* 0.1 thick, of restitution 0.5 */
    void (*place)(void *body, wg_vec2 position, wg_vec2 velocity);
    wg_vec2 (*position)(void *body);
    wg_vec2 (*velocity)(void *body);
    void (*step)(void *physics, const wg_world *world, double seconds);
    int (*count_parts)(void *physics); /* bodies, shapes and joints */
    void (*while_locked)(test_game *game, void (*action)(test_game *game));
    wg_status (*filter_balls_out)(wg_world *world);
} host_engine;

extern const host_engine chipmunk_host, ode_host;

struct test_game {
    const host_engine *host;
    void *physics;
    wg_world *world;
    test_ball balls[8];
    int ball_count;
};

enum {
    CHIPMUNK,
    ODE,
    HOST_COUNT,
};

/* Runs a test once per host, as start_game(_i, ...). */
#define add_host_test(tests, test) tcase_add_loop_test(tests, test, 0, HOST_COUNT)

test_game *start_game(int host_index, wg_vec2 gravity);
void end_game(test_game *game);

wg_entity add_gate(test_game *game, const char *name, wg_gate gate);

/* A gate of the default sizes: from x = -1 to 1, one way towards -z. */
wg_entity add_lane_gate(test_game *game, wg_balls balls);

/* Bound, and tagged "ball". */
test_ball *add_sized_ball(test_game *game, double radius, double mass, wg_vec2 position,
                          wg_vec2 velocity);
test_ball *add_ball(test_game *game, wg_vec2 position, wg_vec2 velocity);

/* Places a ball by the engine's own calls, and tells waygate so. */
void teleport(test_game *game, test_ball *ball, wg_vec2 position, wg_vec2 velocity);

/* Steps the engine once for each frame, updates waygate, and counts the events. */
void play_frame(test_game *game, double seconds);
void play(test_game *game, int frames);

wg_vec2 position_of(const test_game *game, const test_ball *ball);
wg_vec2 velocity_of(const test_game *game, const test_ball *ball);
bool is_shut(test_game *game, wg_entity gate, const test_ball *ball);

#endif
