/* What the promise adds in a game's own world, under both rules: _i picks one. */
#include "game.h"

static wg_gate gate_under(int shape_rule) {
    wg_gate gate = platform_def(-1, 1);
    gate.rule = shape_rule ? WG_RULE_SHAPE : WG_RULE_STRIP;
    gate.balls = WG_BALLS_EACH;
    return gate;
}

/* The ball went back round the gate's end, and is launched between the update and the step. */
START_TEST(a_legal_shot_loses_no_speed_whatever_its_latch_was) {
    for (int shot = 0; shot < 200; shot++) {
        test_game *game = start_game(still);
        wg_gate gate = gate_under(_i);
        gate.balls = shot % 2 ? WG_BALLS_EACH : WG_BALLS_FIRST;
        add_gate(game, "Gate", gate);
        test_ball *ball = add_ball(game, (wg_vec2){0, -2}, still);
        play(game, 1);
        wg_vec2 start = {2 + shot / 100.0, 0.6 + shot % 7 / 4.0};
        teleport(game, ball, start, still);
        play(game, 1);
        double rate = reachable(10 + 2 * shot, FRAME) / hypot(start.x, start.z);
        launch(game, ball, (wg_vec2){-start.x * rate, -start.z * rate});
        play(game, 30);
        assert_stored(velocity_of(game, ball).x, -start.x * rate);
        assert_stored(velocity_of(game, ball).z, -start.z * rate);
        end_game(game);
    }
}
END_TEST

START_TEST(no_ball_gets_round_the_end_by_sinking_into_a_wall) {
    for (int shot = 0; shot < 400; shot++) {
        test_game *game = start_game(still);
        for (int side = -1; side <= 1; side += 2) {
            host_body wall = box_def((wg_vec2){5, 100}, (wg_vec2){6.0 * side, 0}, still);
            wall.type = WG_STATIC;
            wall.shapes[0].half_extent.y = 50;
            wall.shapes[0].restitution = 0.3;
            add_stranger(game, wall);
        }
        add_gate(game, "Gate", gate_under(_i));
        double speed = reachable(40 + 4 * (shot % 20), FRAME),
               slant = 0.2 + 0.05 * floor(shot / 20.0);
        test_ball *ball = add_ball(game, (wg_vec2){0.3, -1 - shot % 7 / 7.0},
                                   (wg_vec2){speed * sin(slant), speed * cos(slant)});
        play(game, 90);
        ck_assert_msg(position_of(game, ball).z < 0, "shot %d got round", shot);
        end_game(game);
    }
}
END_TEST

/* Its origin is beyond the flap while it rests, and it comes at a speed that the engine misses. */
START_TEST(a_ball_is_its_shape_at_any_offset) {
    for (int heading = 0; heading < 6; heading++) {
        test_game *game = start_game(downhill);
        add_gate(game, "Gate", gate_under(_i));
        wg_vec2 arm = {2 * sin(heading), 2 * cos(heading)};
        host_body def = dull_ball(RADIUS, (wg_vec2){-arm.x, 2 - arm.z}, (wg_vec2){0, -12});
        def.inertia = INFINITY;
        def.motion.rotation = yaw_by(heading);
        def.shapes[0].offset.z = 2;
        test_ball *ball = add_body(game, def);
        play(game, 40);
        ck_assert_int_eq(ball->crossings, 1);
        launch(game, ball, (wg_vec2){0, reachable(200, FRAME)});
        play(game, 120);
        ck_assert_double_eq_tol(position_of(game, ball).z + arm.z, -RADIUS, RESTING);
        end_game(game);
    }
}
END_TEST

static double size_taken(host_body def) {
    test_game *game = start_game(still);
    def.motion.velocity.x = 10;
    add_body(game, def);
    double seconds;
    ok(game->world, wg_safe_step(game->world, &seconds));
    end_game(game);
    return 2 * 10 * seconds;
}

START_TEST(a_body_has_one_size_at_every_heading) {
    host_body def = box_def((wg_vec2){1, 0.2}, still, still);
    for (int heading = 0; heading < 8; heading++) {
        def.motion.rotation = yaw_by(heading * 0.4);
        ck_assert_double_eq_tol(size_taken(def), 0.2, RESTING);
    }
}
END_TEST

/* _i also picks a huge sensor, or a tail that the filter keeps from flaps. */
START_TEST(a_body_rests_on_the_shapes_that_the_flap_can_touch) {
    test_game *game = start_game(downhill);
    ok(game->world, game->host->filter_flaps(game->world));
    add_gate(game, "Gate", gate_under(_i % 2));
    host_body def = dull_ball(RADIUS, (wg_vec2){0, 2}, (wg_vec2){0, -10});
    def.inertia = INFINITY;
    def.shapes[def.shape_count++] =
        _i < 2 ? (host_shape){.radius = 3, .offset = {0, 0, 1}, .sensor = true}
               : (host_shape){.radius = 0.2, .offset = {0, 0, 0.4}, .filtered = true};
    test_ball *ball = add_body(game, def);
    play(game, 45);
    launch(game, ball, (wg_vec2){0, reachable(200, FRAME)});
    play(game, 120);
    ck_assert_int_eq(ball->crossings, 1);
    ck_assert_double_eq_tol(position_of(game, ball).z, -RADIUS, RESTING);
    end_game(game);
}
END_TEST

/* _i also picks a filtered ball, or one that is all sensor. */
START_TEST(a_flap_never_stops_a_body_that_the_engine_excludes) {
    for (int speed = 1; speed <= 100; speed *= 10) {
        test_game *game = start_game(downhill);
        ok(game->world, game->host->filter_flaps(game->world));
        add_gate(game, "Gate", gate_under(_i % 2));
        host_body def = ball_def(RADIUS, 1, (wg_vec2){0, -1}, (wg_vec2){0, speed});
        def.shapes[0].filtered = _i < 2;
        def.shapes[0].sensor = _i >= 2;
        test_ball *ball = add_body(game, def);
        play(game, 30);
        assert_near(velocity_of(game, ball).z, speed + 7);
        end_game(game);
    }
}
END_TEST

START_TEST(a_gate_that_flips_wakes_no_far_sleeper) {
    test_game *game = start_sleepy_game(downhill);
    wg_entity gate = add_gate(game, "Gate", gate_under(_i));
    add_wall(game, (wg_vec2){20, -3}, (wg_vec2){40, -3});
    test_ball *sleeper = add_body(game, dull_ball(RADIUS, (wg_vec2){25, -3.5}, still));
    test_ball stranger = {.body =
                              add_stranger(game, dull_ball(RADIUS, (wg_vec2){35, -3.5}, still))};
    play(game, 240);
    test_ball *ball = add_ball(game, (wg_vec2){0, 2}, (wg_vec2){0, -10});
    for (int frame = 0; frame < 400; frame++) {
        if (frame % 100 == 99)
            teleport(game, ball, (wg_vec2){0, 2}, (wg_vec2){0, -10});
        if (frame == 280 || frame == 290)
            ok(game->world, wg_gate_hold_open(game->world, gate, frame == 280));
        ck_assert(is_asleep(game, sleeper) && is_asleep(game, &stranger));
        play(game, 1);
    }
    ck_assert_int_eq(ball->crossings, 4);
    end_game(game);
}
END_TEST

enum {
    EDIT_KINDS = 8
};

typedef struct meddler {
    test_game *game;
    wg_entity gate;
    int kind, calls;
} meddler;

static wg_status try_edit(const meddler *m) {
    wg_world *world = m->game->world;
    wg_entity ball = m->game->balls[0].entity;
    wg_gate wider = platform_def(-2, 2 + m->calls);
    switch (m->kind) {
    case 0:
        return wg_gate_hold_open(world, m->gate, m->calls % 2);
    case 1:
        return wg_gate_let_through(world, m->gate, ball);
    case 2:
        return wg_set_gate(world, m->gate, &wider);
    case 3:
        return wg_teleport(world, ball, (wg_vec3){0, RADIUS, 3}, NULL);
    case 4:
        return wg_entity_remove(world, m->gate);
    case 5:
        return wg_entity_remove(world, ball);
    case 6:
        return wg_load_memory(world, "{}", 2, NULL);
    default:
        return wg_update(world, FRAME);
    }
}

/* What an earlier call removed is stale. */
static void meddle(void *data) {
    meddler *m = data;
    m->calls++;
    wg_status status = try_edit(m);
    ck_assert_msg(status == WG_OK || status == WG_ERROR_LOCKED || status == WG_ERROR_STALE,
                  "edit %d: %s", m->kind, wg_error(m->game->world));
}

/* Two balls rest on the flap as the game starts to listen. Then it makes one edit itself, which
 * may set its callbacks off, and they make another. */
START_TEST(a_call_from_any_callback_works_or_finds_the_engine_locked) {
    int calls = 0;
    for (int kinds = 0; kinds < EDIT_KINDS * EDIT_KINDS; kinds++) {
        test_game *game = start_game(downhill);
        wg_entity gate = add_gate(game, "Gate", gate_under(_i));
        add_body(game, dull_ball(RADIUS, (wg_vec2){-0.5, -0.5}, still));
        add_body(game, dull_ball(RADIUS, (wg_vec2){0.5, -0.5}, still));
        play(game, 30);
        meddler outer = {game, gate, kinds / EDIT_KINDS, 0},
                inner = {game, gate, kinds % EDIT_KINDS, 0};
        game->host->listen(game->physics, meddle, &inner);
        meddle(&outer);
        play(game, 10);
        game->host->listen(game->physics, NULL, NULL);
        calls += inner.calls;

        wg_gate fresh = gate_under(_i);
        fresh.from.x = 19;
        fresh.to.x = 21;
        add_gate(game, NULL, fresh);
        test_ball *ball = add_body(game, dull_ball(RADIUS, (wg_vec2){20, 2}, (wg_vec2){0, -10}));
        play(game, 120);
        ck_assert_double_eq_tol(position_of(game, ball).z, -RADIUS, RESTING);
        end_game(game);
    }
    ck_assert_int_gt(calls, 0);
}
END_TEST

void add_promise_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_legal_shot_loses_no_speed_whatever_its_latch_was, 0, 2);
    tcase_add_loop_test(tests, no_ball_gets_round_the_end_by_sinking_into_a_wall, 0, 2);
    tcase_add_loop_test(tests, a_ball_is_its_shape_at_any_offset, 0, 2);
    if (!the_host()->fixed_step) /* it reads the size from wg_safe_step */
        tcase_add_test(tests, a_body_has_one_size_at_every_heading);
    if (the_host()->shape_filters)
        tcase_add_loop_test(tests, a_body_rests_on_the_shapes_that_the_flap_can_touch, 0, 4);
    tcase_add_loop_test(tests, a_flap_never_stops_a_body_that_the_engine_excludes, 0, 4);
    tcase_add_loop_test(tests, a_gate_that_flips_wakes_no_far_sleeper, 0, 2);
    tcase_add_loop_test(tests, a_call_from_any_callback_works_or_finds_the_engine_locked, 0, 2);
}
