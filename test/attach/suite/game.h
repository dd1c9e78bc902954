/* A small game on the_host(), with waygate attached. */
#ifndef TEST_GAME_H
#define TEST_GAME_H

#include "host.h"
#include "support.h"

#include <math.h>

#define FRAME (1.0 / 60)
#define RADIUS 0.42
#define RESTING (RADIUS / 8) /* how far off a resting body may be, for slop and skin */

static const wg_vec2 still = {0, 0}, downhill = {0, 14};

typedef struct test_ball {
    void *body;
    wg_entity entity;
    int passes, crossings; /* `passed` events, and those of them with `crossed` */
    int blocks;            /* `blocked` events */
    double blocked_speed;  /* the latest one's */
} test_ball;

typedef struct test_game {
    const host_engine *host;
    void *physics;
    wg_world *world;
    test_ball balls[8];
    int ball_count;
} test_game;

/* The suite's parts. */
void add_carrier_tests(TCase *tests);
void add_drop_tests(TCase *tests);
void add_end_tests(TCase *tests);
void add_holding_tests(TCase *tests);
void add_manners_tests(TCase *tests);
void add_one_way_tests(TCase *tests);
void add_one_way_call_tests(TCase *tests);
void add_one_way_gate_tests(TCase *tests);
void add_one_way_shape_tests(TCase *tests);
void add_platform_tests(TCase *tests);
void add_promise_tests(TCase *tests);
void add_rollback_tests(TCase *tests);

test_game *start_game_in(host_world def);
test_game *start_game(wg_vec2 gravity);
test_game *start_sleepy_game(wg_vec2 gravity);
void end_game(test_game *game);

wg_entity add_gate(test_game *game, const char *name, wg_gate gate);

/* A gate of the default sizes: from x = -1 to 1, one way towards -z. */
wg_entity add_lane_gate(test_game *game, wg_balls balls);

/* Under the shape rule, along x at z = 0, tall, and with no bounce. */
wg_gate platform_def(double from, double to);

/* Bodies to change and add. They slide on the table at y = RADIUS, and have restitution 1. */
host_body ball_def(double radius, double mass, wg_vec2 position, wg_vec2 velocity);
host_body box_def(wg_vec2 half_extent, wg_vec2 position, wg_vec2 velocity); /* never turns */
host_body dull_ball(double radius, wg_vec2 position, wg_vec2 velocity);     /* of restitution 0 */

/* Of which waygate knows nothing. A wall is 0.1 thick, and of restitution 0.5. */
void *add_stranger(test_game *game, host_body def);
void *add_wall(test_game *game, wg_vec2 from, wg_vec2 to);

/* Bound, and tagged "ball". */
test_ball *add_body(test_game *game, host_body def);
test_ball *add_ball(test_game *game, wg_vec2 position, wg_vec2 velocity);

/* By the engine's own calls. Only `teleport` tells waygate. */
void place(test_game *game, void *body, wg_vec2 position, wg_vec2 velocity);
void launch(test_game *game, test_ball *ball, wg_vec2 velocity);
void teleport(test_game *game, test_ball *ball, wg_vec2 position, wg_vec2 velocity);

/* Steps the engine once for each frame, updates waygate, and counts the events. */
void play_frame(test_game *game, double seconds);
void play(test_game *game, int frames);
void end_frame(test_game *game, double seconds); /* all but the step */

/* Runs `action` once while the engine is locked. The host must have `while_locked`. */
void while_locked(test_game *game, void (*action)(test_game *game));

wg_motion body_motion(const test_game *game, void *body);
wg_vec2 position_of(const test_game *game, const test_ball *ball);
wg_vec2 velocity_of(const test_game *game, const test_ball *ball);
bool is_asleep(const test_game *game, const test_ball *ball);
bool is_shut(test_game *game, wg_entity gate, const test_ball *ball);
int parts_of(const test_game *game);

wg_quat yaw_by(double angle);

/* `speed`, or the most that the engine keeps up in steps of `seconds`. */
double reachable(double speed, double seconds);

/* The same number in the engine's precision. */
double as_stored(double value);
#define assert_stored(actual, expected) ck_assert_double_eq(actual, as_stored(expected))

/* Equal but for the rounding of a few hundred steps. */
#define assert_near(actual, expected)                                                              \
    ck_assert_double_eq_tol(actual, expected,                                                      \
                            500 * the_host()->epsilon * (1 + fabs((double)(expected))))

#endif
