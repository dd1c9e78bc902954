#include "game.h"

#include <float.h>
#include <stdlib.h>

test_game *start_game_in(host_world def) {
    test_game *game = calloc(1, sizeof *game);
    ck_assert_ptr_nonnull(game);
    game->host = the_host();
    game->physics = game->host->create(&def);
    game->world = new_world(NULL);
    ok(game->world, game->host->attach(game->physics, game->world));
    return game;
}

test_game *start_game(wg_vec2 gravity) {
    return start_game_in((host_world){{gravity.x, 0, gravity.z}, RADIUS, false, false});
}

test_game *start_sleepy_game(wg_vec2 gravity) {
    return start_game_in((host_world){{gravity.x, 0, gravity.z}, RADIUS, true, false});
}

void end_game(test_game *game) {
    wg_world_destroy(game->world);
    game->host->destroy(game->physics);
    free(game);
}

wg_entity add_gate(test_game *game, const char *name, wg_gate gate) {
    wg_entity entity = new_entity(game->world, name, NULL);
    ok(game->world, wg_set_gate(game->world, entity, &gate));
    return entity;
}

wg_entity add_lane_gate(test_game *game, wg_balls balls) {
    wg_gate gate = wg_gate_default();
    gate.balls = balls;
    return add_gate(game, "Gate", gate);
}

wg_gate platform_def(double from, double to) {
    wg_gate gate = wg_gate_default();
    gate.rule = WG_RULE_SHAPE;
    gate.from.x = from;
    gate.to.x = to;
    gate.height = 10;
    gate.restitution = 0;
    return gate;
}

wg_quat yaw_by(double angle) {
    return (wg_quat){0, sin(angle / 2), 0, cos(angle / 2)};
}

host_body ball_def(double radius, double mass, wg_vec2 position, wg_vec2 velocity) {
    return (host_body){
        .motion = {{position.x, radius, position.z}, yaw_by(0), {velocity.x, 0, velocity.z}, {0}},
        .mass = mass,
        .inertia = 0.4 * mass * radius * radius,
        .shape_count = 1,
        .shapes = {{.radius = radius, .restitution = 1}}};
}

host_body box_def(wg_vec2 half_extent, wg_vec2 position, wg_vec2 velocity) {
    host_body def = ball_def(RADIUS, 1, position, velocity);
    def.inertia = INFINITY;
    def.shapes[0].radius = 0;
    def.shapes[0].half_extent = (wg_vec3){half_extent.x, RADIUS, half_extent.z};
    return def;
}

host_body dull_ball(double radius, wg_vec2 position, wg_vec2 velocity) {
    host_body def = ball_def(radius, 1, position, velocity);
    def.shapes[0].restitution = 0;
    return def;
}

void *add_stranger(test_game *game, host_body def) {
    return game->host->add_body(game->physics, &def);
}

void *add_wall(test_game *game, wg_vec2 from, wg_vec2 to) {
    wg_vec2 run = {to.x - from.x, to.z - from.z};
    host_body def = box_def((wg_vec2){hypot(run.x, run.z) / 2, 0.05},
                            (wg_vec2){from.x + run.x / 2, from.z + run.z / 2}, still);
    def.type = WG_STATIC;
    def.motion.rotation = yaw_by(-atan2(run.z, run.x));
    def.shapes[0].half_extent.y = 50;
    def.shapes[0].restitution = 0.5;
    return add_stranger(game, def);
}

test_ball *add_body(test_game *game, host_body def) {
    ck_assert_int_lt(game->ball_count, COUNT(game->balls));
    const char name[] = {'B', 'a', 'l', 'l', (char)('0' + game->ball_count), '\0'};
    test_ball *ball = &game->balls[game->ball_count++];
    ball->body = add_stranger(game, def);
    ball->entity = new_entity(game->world, name, "ball");
    ok(game->world, game->host->bind(game->world, ball->entity, ball->body));
    return ball;
}

test_ball *add_ball(test_game *game, wg_vec2 position, wg_vec2 velocity) {
    return add_body(game, ball_def(RADIUS, 1, position, velocity));
}

wg_motion body_motion(const test_game *game, void *body) {
    wg_motion motion;
    game->host->get_motion(game->physics, body, &motion);
    return motion;
}

void place(test_game *game, void *body, wg_vec2 position, wg_vec2 velocity) {
    wg_motion motion = body_motion(game, body);
    motion.position = (wg_vec3){position.x, motion.position.y, position.z};
    motion.velocity = (wg_vec3){velocity.x, 0, velocity.z};
    game->host->set_motion(game->physics, body, &motion);
}

void launch(test_game *game, test_ball *ball, wg_vec2 velocity) {
    place(game, ball->body, position_of(game, ball), velocity);
}

void teleport(test_game *game, test_ball *ball, wg_vec2 position, wg_vec2 velocity) {
    place(game, ball->body, position, velocity);
    wg_vec3 placed = body_motion(game, ball->body).position;
    ok(game->world, wg_teleport(game->world, ball->entity, placed, NULL));
}

static void count_event(test_ball *ball, const wg_event *event) {
    if (event->type == WG_EVENT_BLOCKED) {
        ball->blocks++;
        ball->blocked_speed = event->speed;
        return;
    }
    ck_assert_int_eq(event->type, WG_EVENT_PASSED);
    ball->passes++;
    ball->crossings += event->crossed;
}

void end_frame(test_game *game, double seconds) {
    ok(game->world, wg_update(game->world, seconds));
    for (wg_event event; wg_poll_event(game->world, &event, sizeof event);)
        for (test_ball *ball = game->balls; ball < game->balls + game->ball_count; ball++)
            if (ball->entity == event.ball)
                count_event(ball, &event);
}

void play_frame(test_game *game, double seconds) {
    game->host->step(game->physics, game->world, seconds);
    end_frame(game, seconds);
}

void play(test_game *game, int frames) {
    for (int i = 0; i < frames; i++)
        play_frame(game, FRAME);
}

typedef struct locked_visit {
    test_game *game;
    void (*action)(test_game *game);
    int calls;
} locked_visit;

static void pay_visit(void *data) {
    locked_visit *visit = data;
    visit->calls++;
    visit->action(visit->game);
}

void while_locked(test_game *game, void (*action)(test_game *game)) {
    locked_visit visit = {game, action, 0};
    game->host->while_locked(game->physics, pay_visit, &visit);
    ck_assert_int_eq(visit.calls, 1);
}

wg_vec2 position_of(const test_game *game, const test_ball *ball) {
    wg_vec3 position = body_motion(game, ball->body).position;
    return (wg_vec2){position.x, position.z};
}

wg_vec2 velocity_of(const test_game *game, const test_ball *ball) {
    wg_vec3 velocity = body_motion(game, ball->body).velocity;
    return (wg_vec2){velocity.x, velocity.z};
}

bool is_asleep(const test_game *game, const test_ball *ball) {
    return game->host->is_asleep(game->physics, ball->body);
}

bool is_shut(test_game *game, wg_entity gate, const test_ball *ball) {
    bool shut = false;
    ok(game->world, wg_get_latch(game->world, gate, ball->entity, &shut));
    return shut;
}

int parts_of(const test_game *game) {
    return game->host->count_parts(game->physics);
}

double reachable(double speed, double seconds) {
    return fmin(speed, floor(0.9 * speed_limit(the_host(), seconds)));
}

double as_stored(double value) {
    return the_host()->epsilon > DBL_EPSILON ? (float)value : value;
}
