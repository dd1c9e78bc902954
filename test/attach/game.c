#include "game.h"

#include <stdlib.h>

test_game *start_game(int host_index, wg_vec2 gravity) {
    test_game *game = calloc(1, sizeof *game);
    ck_assert_ptr_nonnull(game);
    game->host = host_index == CHIPMUNK ? &chipmunk_host : &ode_host;
    game->physics = game->host->create(gravity);
    game->world = new_world(NULL);
    ok(game->world, game->host->attach(game->physics, game->world));
    return game;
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

test_ball *add_sized_ball(test_game *game, double radius, double mass, wg_vec2 position,
                          wg_vec2 velocity) {
    ck_assert_int_lt(game->ball_count, COUNT(game->balls));
    const char name[] = {'B', 'a', 'l', 'l', (char)('0' + game->ball_count), '\0'};
    test_ball *ball = &game->balls[game->ball_count++];
    ball->body = game->host->add_ball(game->physics, radius, mass);
    game->host->place(ball->body, position, velocity);
    ball->entity = new_entity(game->world, name, "ball");
    ok(game->world, game->host->bind(game->world, ball->entity, ball->body));
    return ball;
}

test_ball *add_ball(test_game *game, wg_vec2 position, wg_vec2 velocity) {
    return add_sized_ball(game, RADIUS, 1, position, velocity);
}

void teleport(test_game *game, test_ball *ball, wg_vec2 position, wg_vec2 velocity) {
    game->host->place(ball->body, position, velocity);
    wg_vec3 placed = motion_of(game->world, ball->entity).position;
    placed.x = position.x;
    placed.z = position.z;
    ok(game->world, wg_teleport(game->world, ball->entity, placed, NULL));
}

void play_frame(test_game *game, double seconds) {
    game->host->step(game->physics, game->world, seconds);
    ok(game->world, wg_update(game->world, seconds));
    for (wg_event event; wg_poll_event(game->world, &event, sizeof event);) {
        ck_assert_int_eq(event.type, WG_EVENT_PASSED);
        for (test_ball *ball = game->balls; ball < game->balls + game->ball_count; ball++) {
            ball->passes += ball->entity == event.ball;
            ball->crossings += ball->entity == event.ball && event.crossed;
        }
    }
}

void play(test_game *game, int frames) {
    for (int i = 0; i < frames; i++)
        play_frame(game, FRAME);
}

wg_vec2 position_of(const test_game *game, const test_ball *ball) {
    return game->host->position(ball->body);
}

wg_vec2 velocity_of(const test_game *game, const test_ball *ball) {
    return game->host->velocity(ball->body);
}

bool is_shut(test_game *game, wg_entity gate, const test_ball *ball) {
    bool shut = false;
    ok(game->world, wg_get_latch(game->world, gate, ball->entity, &shut));
    return shut;
}
