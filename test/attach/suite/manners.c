/* waygate as a guest in an engine: what it changes, when it refuses, and what it leaves. */
#include "game.h"

#include <string.h>

/* The flap is in the engine, shut for ball 0 and open for ball 1. */
static test_game *start_multiball(void) {
    test_game *game = start_game(still);
    add_lane_gate(game, WG_BALLS_EACH);
    add_ball(game, (wg_vec2){-0.5, -2}, still);
    add_ball(game, (wg_vec2){0.5, 2}, still);
    play(game, 1);
    return game;
}

static wg_entity gate_of(const test_game *game) {
    return wg_entity_find(game->world, "Gate");
}

static int parts_of_two_balls(void) {
    test_game *game = start_game(still);
    add_stranger(game, ball_def(RADIUS, 1, (wg_vec2){0, -2}, still));
    add_stranger(game, ball_def(RADIUS, 1, (wg_vec2){0, 2}, still));
    int count = parts_of(game);
    end_game(game);
    return count;
}

/* Slowly, so that it is the engine that stops the first ball and lets the second through. */
static void assert_multiball_works(test_game *game) {
    test_ball *past = &game->balls[0], *before = &game->balls[1];
    teleport(game, past, (wg_vec2){-0.5, -2}, (wg_vec2){0, 3});
    teleport(game, before, (wg_vec2){0.5, 2}, (wg_vec2){0, -3});
    for (int frame = 0; frame < 60; frame++) {
        play(game, 1);
        ck_assert_double_lt(position_of(game, past).z, -RADIUS + 0.11);
    }
    ck_assert_double_eq(velocity_of(game, before).z, -3);
    ck_assert(past->passes == 1 && before->passes == 1);
}

START_TEST(nothing_is_left_behind) {
    test_game *game = start_multiball();
    ck_assert_int_gt(parts_of(game), parts_of_two_balls());
    wg_world_destroy(game->world);
    game->world = NULL;
    ck_assert_int_eq(parts_of(game), parts_of_two_balls());

    place(game, game->balls[0].body, (wg_vec2){-0.5, -2}, (wg_vec2){0, 3});
    for (int frame = 0; frame < 60; frame++)
        game->host->step(game->physics, NULL, FRAME);
    assert_near(position_of(game, &game->balls[0]).z, 1);
    end_game(game);
}
END_TEST

START_TEST(a_removed_gate_leaves_the_engine_at_once) {
    test_game *game = start_multiball();
    ok(game->world, wg_entity_remove(game->world, gate_of(game)));
    ck_assert_int_eq(parts_of(game), parts_of_two_balls());
    end_game(game);
}
END_TEST

START_TEST(a_body_may_be_freed_once_it_is_unbound_or_its_entity_removed) {
    for (int i = 0; i < 4; i++) {
        test_game *game = start_multiball();
        test_ball *leaving = &game->balls[i % 2];
        ok(game->world, (i < 2 ? wg_unbind : wg_entity_remove)(game->world, leaving->entity));
        ck_assert_double_eq(fabs(position_of(game, leaving).z), 2);
        game->host->remove_body(game->physics, leaving->body);
        play(game, 2);
        ck_assert(is_shut(game, gate_of(game), &game->balls[1 - i % 2]) == i % 2);
        end_game(game);
    }
}
END_TEST

static const char lane[] =
    "{\"physics\": {\"backend\": \"bullet\", \"gravity\": [0, 0, 99]}, \"entities\": {"
    "\"Wall\": {\"components\": {\"PinballWall\": {\"points\": [[-5, -1], [5, -1]]}}},"
    "\"Gate\": {\"components\": {\"PinballGate\": {\"balls\": \"each\"}}},"
    "\"Ball1\": {\"tags\": [\"ball\"], \"components\": {\"Physics\": {\"mass\": 1},"
    "  \"MeshPrimitive\": {\"primitive\": \"sphere\", \"position\": [7, 0.42, 7]}}},"
    "\"Ball0\": {\"tags\": [\"ball\"], \"components\": {}}}}";

static void try_changes(test_game *game) {
    wg_world *world = game->world;
    wg_entity gate = gate_of(game), ball = game->balls[1].entity;
    wg_gate wider = wg_gate_default();
    wider.to.x = 3;
    refused(world, wg_update(world, FRAME), WG_ERROR_LOCKED, "step");
    ck_assert_int_eq(wg_set_gate(world, gate, &wider), WG_ERROR_LOCKED);
    ck_assert_int_eq(wg_gate_hold_open(world, gate, true), WG_ERROR_LOCKED);
    ck_assert_int_eq(wg_remove_component(world, gate, WG_GATE), WG_ERROR_LOCKED);
    ck_assert_int_eq(wg_entity_remove(world, gate), WG_ERROR_LOCKED);
    ck_assert_int_eq(wg_entity_remove(world, ball), WG_ERROR_LOCKED);
    ck_assert_int_eq(wg_remove_tag(world, ball, "ball"), WG_ERROR_LOCKED);
    ck_assert_int_eq(wg_unbind(world, ball), WG_ERROR_LOCKED);
    ck_assert_int_eq(wg_teleport(world, ball, (wg_vec3){0, RADIUS, -9}, NULL), WG_ERROR_LOCKED);
    ck_assert_int_eq(wg_load_memory(world, lane, strlen(lane), NULL), WG_ERROR_LOCKED);

    char snapshot[4096];
    size_t size;
    ok(world, wg_snapshot(world, snapshot, sizeof snapshot, &size));
    ck_assert_int_eq(wg_restore(world, snapshot, size), WG_ERROR_LOCKED);
    ck_assert(is_shut(game, gate, &game->balls[0]));
    ck_assert_double_eq(motion_of(world, ball).position.z, 2);
}

START_TEST(a_locked_engine_refuses_changes_and_allows_reads) {
    test_game *game = start_multiball();
    int parts = parts_of(game);
    while_locked(game, try_changes);
    ck_assert_int_eq(parts_of(game), parts);
    ck_assert_uint_eq(wg_frame(game->world), 1);
    assert_multiball_works(game);
    end_game(game);
}
END_TEST

/* Whether these succeed is waygate's choice. If they touched the engine, it would abort. */
static void read_everything(test_game *game) {
    wg_flap flap;
    size_t size;
    void *body;
    wg_status statuses[] = {
        wg_get_flap(game->world, gate_of(game), &flap, sizeof flap),
        wg_get_flap_body(game->world, gate_of(game), &body),
        wg_snapshot_size(game->world, &size),
        wg_check(game->world),
    };
    for (int i = 0; i < COUNT(statuses); i++)
        ck_assert(statuses[i] == WG_OK || statuses[i] == WG_ERROR_LOCKED);
}

START_TEST(an_edit_is_never_carried_out_inside_a_locked_engine) {
    test_game *game = start_multiball();
    wg_gate shut = wg_gate_default();
    shut.from.z = shut.to.z = 50;
    shut.solid = true;
    add_gate(game, "Other", shut);
    while_locked(game, read_everything);
    play(game, 1);
    ck_assert(is_shut(game, gate_of(game), &game->balls[0]));
    end_game(game);
}
END_TEST

START_TEST(the_games_bodies_move_as_they_do_without_waygate) {
    test_game *game = start_game((wg_vec2){3, 14});
    ok(game->world, wg_set_gravity(game->world, (wg_vec3){0, 0, -500}));
    ok(game->world, wg_set_max_speed(game->world, 10));
    add_lane_gate(game, WG_BALLS_EACH);
    const wg_vec2 start = {0, 5}, velocity = {0.1, -reachable(9000, FRAME)};
    test_ball *ball = add_ball(game, start, velocity);
    play(game, 120);
    ck_assert_int_eq(ball->passes, 1);

    test_game *alone = start_game((wg_vec2){3, 14});
    test_ball twin = {.body = add_stranger(alone, ball_def(RADIUS, 1, start, velocity))};
    for (int frame = 0; frame < 120; frame++)
        game->host->step(alone->physics, NULL, FRAME);
    ck_assert_double_eq(position_of(game, ball).x, position_of(alone, &twin).x);
    ck_assert_double_eq(position_of(game, ball).z, position_of(alone, &twin).z);
    end_game(alone);
    end_game(game);
}
END_TEST

START_TEST(velocities_and_forces_reach_the_games_body) {
    test_game *game = start_game(still);
    test_ball *ball = add_body(game, ball_def(RADIUS, 2, (wg_vec2){3, 4}, still));
    ok(game->world, wg_set_velocity(game->world, ball->entity, (wg_vec3){5, 0, -7}));
    ok(game->world, wg_apply_force(game->world, ball->entity, (wg_vec3){120, 0, 240}));
    play(game, 2);
    assert_near(velocity_of(game, ball).x, 6);
    assert_near(velocity_of(game, ball).z, -5);
    wg_motion motion = motion_of(game->world, ball->entity);
    ck_assert_double_eq(motion.position.x, position_of(game, ball).x);
    ck_assert_double_eq(motion.position.z, position_of(game, ball).z);
    end_game(game);
}
END_TEST

/* With "first", a shut gate is a wall to a body that waygate has never heard of. */
static bool stops_a_stranger(test_game *game) {
    host_body def = ball_def(RADIUS, 1, (wg_vec2){0, 2}, (wg_vec2){0, -3});
    def.shapes[0].filtered = true;
    void *stranger = add_stranger(game, def);
    play(game, 60);
    bool stopped = body_motion(game, stranger).position.z > 0;
    game->host->remove_body(game->physics, stranger);
    return stopped;
}

START_TEST(the_filter_applies_to_present_and_future_flaps) {
    test_game *game = start_game(still);
    wg_entity gate = add_lane_gate(game, WG_BALLS_FIRST);
    test_ball *ball = add_ball(game, (wg_vec2){0, -9}, still);
    ck_assert(stops_a_stranger(game));
    ok(game->world, game->host->filter_flaps(game->world));
    ck_assert(!stops_a_stranger(game));

    ok(game->world, wg_entity_remove(game->world, gate));
    gate = add_lane_gate(game, WG_BALLS_FIRST);
    ck_assert(!stops_a_stranger(game));
    ck_assert(is_shut(game, gate, ball));
    end_game(game);
}
END_TEST

START_TEST(a_scene_adds_its_gates_and_keeps_the_bindings) {
    test_game *game = start_multiball();
    int parts = parts_of(game);
    ok(game->world, wg_load_memory(game->world, lane, strlen(lane), NULL));
    game->balls[0].passes = 0; /* the scene's gate starts open */
    play(game, 1);
    ck_assert_int_eq(parts_of(game), parts);
    ck_assert_double_eq(position_of(game, &game->balls[1]).z, 2);
    assert_multiball_works(game);
    end_game(game);
}
END_TEST

START_TEST(a_scene_is_loaded_first_and_its_balls_bound_after) {
    test_game *game = start_game(still);
    ok(game->world, wg_load_memory(game->world, lane, strlen(lane), NULL));
    ck_assert_int_eq(parts_of(game), 0);
    for (int i = 0; i < 2; i++) {
        test_ball *ball = &game->balls[game->ball_count++];
        ball->entity = wg_entity_find(game->world, i ? "Ball1" : "Ball0");
        ball->body = add_stranger(game, ball_def(RADIUS, 1, (wg_vec2){0, i ? 5 : -5}, still));
        ok(game->world, game->host->bind(game->world, ball->entity, ball->body));
    }
    assert_multiball_works(game);
    end_game(game);
}
END_TEST

START_TEST(a_scene_without_a_ball_lets_go_of_its_body) {
    test_game *game = start_multiball();
    ok(game->world, wg_load_memory(game->world, "{}", 2, NULL));
    ck_assert_int_eq(parts_of(game), parts_of_two_balls());
    game->host->remove_body(game->physics, game->balls[1].body);
    play(game, 1);
    end_game(game);
}
END_TEST

START_TEST(a_save_brings_back_the_latches_and_no_event) {
    test_game *game = start_multiball();
    char *text;
    size_t length;
    ok(game->world, wg_save_memory(game->world, &text, &length));
    end_game(game);

    game = start_game(still);
    add_ball(game, (wg_vec2){-0.5, -2}, still)->passes = 1;
    add_ball(game, (wg_vec2){0.5, 2}, still);
    ok(game->world, wg_load_memory(game->world, text, length, NULL));
    wg_free(text);
    ck_assert_uint_eq(wg_frame(game->world), 1);
    assert_multiball_works(game);
    end_game(game);
}
END_TEST

START_TEST(misuse_is_refused_and_changes_nothing) {
    test_game *game = start_multiball();
    wg_world *world = game->world, *unattached = new_world(NULL);
    void *body = game->balls[0].body;
    refused(world, wg_step(world, FRAME), WG_ERROR_STATE, "attached");
    refused(world, wg_use_backend(world, NULL), WG_ERROR_STATE, "attached");
    refused(world, game->host->attach(game->physics, world), WG_ERROR_STATE, "attached");
    ck_assert_int_eq(game->host->attach(game->physics, NULL), WG_ERROR_INVALID);
    ck_assert_int_eq(game->host->bind(world, game->balls[0].entity, NULL), WG_ERROR_INVALID);
    ck_assert_int_eq(game->host->bind(NULL, game->balls[0].entity, body), WG_ERROR_INVALID);
    ck_assert_int_eq(game->host->bind(world, 0xBAD, body), WG_ERROR_STALE);
    ck_assert_int_eq(wg_update(world, NAN), WG_ERROR_INVALID);
    refused(unattached, game->host->bind(unattached, new_entity(unattached, NULL, NULL), body),
            WG_ERROR_STATE, "attach");
    refused(unattached, game->host->filter_flaps(unattached), WG_ERROR_STATE, "attach");

    wg_world_destroy(unattached);
    assert_multiball_works(game);
    end_game(game);
}
END_TEST

START_TEST(a_bound_ship_is_swept_teleported_and_respawned) {
    test_game *game = start_game(still);
    wg_world *world = game->world;
    wg_transform transform = wg_transform_default();
    wg_waypoint waypoint = wg_waypoint_default();
    waypoint.radius = 1;
    for (waypoint.index = 0; waypoint.index < 3; waypoint.index++) {
        wg_entity gate = new_entity(world, NULL, NULL);
        transform.position = (wg_vec3){0, RADIUS, 10.0 * (waypoint.index + 1)};
        ok(world, wg_set_transform(world, gate, &transform));
        ok(world, wg_set_waypoint(world, gate, &waypoint));
    }
    test_ball *ship = add_ball(game, still, still);
    wg_track track = wg_track_default();
    transform.position.z = 0;
    ok(world, wg_add_tag(world, ship->entity, "player"));
    ok(world, wg_set_transform(world, ship->entity, &transform));
    ok(world, wg_set_track(world, ship->entity, &track));

    int frames = (int)ceil(25 / FRAME / reachable(1500, FRAME) - 1e-9);
    double speed = 25 / FRAME / frames;
    for (int swept = 0; swept < 2; swept++) {
        teleport(game, ship, (wg_vec2){0, swept ? 0 : 25}, (wg_vec2){0, swept * speed});
        for (int frame = 0; frame < frames; frame++) {
            game->host->step(game->physics, world, FRAME);
            ok(world, wg_update(world, FRAME));
        }
        ok(world, wg_get_track(world, ship->entity, &track));
        ck_assert_int_eq(track.current_index, 2 * swept);
    }
    ok(world, wg_respawn(world, ship->entity));
    ck_assert(position_of(game, ship).z == 20 && velocity_of(game, ship).z == 0);
    end_game(game);
}
END_TEST

START_TEST(a_sleeping_ball_falls_when_the_flap_goes) {
    test_game *game = start_sleepy_game(downhill);
    wg_entity gate = add_lane_gate(game, WG_BALLS_EACH);
    test_ball *ball = add_body(game, dull_ball(RADIUS, (wg_vec2){0, -0.45}, still));
    play(game, 240);
    ck_assert(is_asleep(game, ball));
    ok(game->world,
       _i ? wg_entity_remove(game->world, gate) : wg_gate_hold_open(game->world, gate, true));
    play(game, 60);
    ck_assert_double_gt(position_of(game, ball).z, 1);
    end_game(game);
}
END_TEST

START_TEST(a_body_that_runs_away_is_named_and_the_others_go_on) {
    test_game *game = start_game(downhill);
    add_lane_gate(game, WG_BALLS_EACH);
    test_ball *ball = add_ball(game, (wg_vec2){0, 2}, (wg_vec2){0, -10});
    test_ball *runaway = add_ball(game, (wg_vec2){5, 0}, still);
    place(game, runaway->body, (wg_vec2){2e9, 0}, still);
    for (int frame = 0; frame < 120; frame++) {
        game->host->step(game->physics, game->world, FRAME);
        refused(game->world, wg_update(game->world, FRAME), WG_ERROR_INVALID, "over 1e9");
    }
    ck_assert_double_lt(position_of(game, ball).z, 0);
    end_game(game);
}
END_TEST

void add_manners_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_sleeping_ball_falls_when_the_flap_goes, 0, 2);
    tcase_add_test(tests, nothing_is_left_behind);
    tcase_add_test(tests, a_removed_gate_leaves_the_engine_at_once);
    tcase_add_test(tests, a_body_may_be_freed_once_it_is_unbound_or_its_entity_removed);
    if (the_host()->while_locked) {
        tcase_add_test(tests, a_locked_engine_refuses_changes_and_allows_reads);
        tcase_add_test(tests, an_edit_is_never_carried_out_inside_a_locked_engine);
    }
    tcase_add_test(tests, the_games_bodies_move_as_they_do_without_waygate);
    tcase_add_test(tests, velocities_and_forces_reach_the_games_body);
    tcase_add_test(tests, the_filter_applies_to_present_and_future_flaps);
    tcase_add_test(tests, a_scene_adds_its_gates_and_keeps_the_bindings);
    tcase_add_test(tests, a_scene_is_loaded_first_and_its_balls_bound_after);
    tcase_add_test(tests, a_scene_without_a_ball_lets_go_of_its_body);
    tcase_add_test(tests, a_save_brings_back_the_latches_and_no_event);
    tcase_add_test(tests, misuse_is_refused_and_changes_nothing);
    tcase_add_test(tests, a_bound_ship_is_swept_teleported_and_respawned);
    if (isinf(the_host()->largest_unit) && the_host()->planar)
        tcase_add_test(tests, a_body_that_runs_away_is_named_and_the_others_go_on);
}
