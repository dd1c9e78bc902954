/* The shape rule, letting through, and the blocked event. A platform lies along x at z = 0, and
 * bodies fall towards +z. */
#include "game.h"

static wg_entity add_platform(test_game *game, double from, double to, double z) {
    wg_gate gate = platform_def(from, to);
    gate.from.z = gate.to.z = z;
    return add_gate(game, NULL, gate);
}

static host_body crate(wg_vec2 half_extent, wg_vec2 position, wg_vec2 velocity) {
    host_body def = box_def(half_extent, position, velocity);
    def.shapes[0].restitution = 0;
    return def;
}

START_TEST(bodies_of_mixed_sizes_are_spawned_standing) {
    test_game *game = start_game(downhill);
    add_platform(game, -20, 20, 0);
    const double depths[] = {0.25, 0.42, 2, 0.3, 1.5};
    for (int i = 0; i < COUNT(depths); i++) {
        wg_vec2 at = {5.0 * i - 10, -depths[i] * (i == 1 ? 0.6 : 1)}; /* one is sunk by a fifth */
        host_body def =
            i < 3 ? crate((wg_vec2){0.4, depths[i]}, at, still) : dull_ball(depths[i], at, still);
        def.motion.position.y = 2;
        add_body(game, def);
    }
    play(game, 120);
    for (int i = 0; i < COUNT(depths); i++) {
        ck_assert_double_eq_tol(position_of(game, &game->balls[i]).z, -depths[i], RESTING);
        ck_assert_int_eq(game->balls[i].passes, 0);
    }
    end_game(game);
}
END_TEST

START_TEST(a_body_placed_astride_falls_through) {
    test_game *game = start_game(downhill);
    add_platform(game, -2, 2, 0);
    test_ball *ball = add_body(game, crate((wg_vec2){0.3, 1}, (wg_vec2){0, -0.2}, still));
    play(game, 60);
    assert_near(velocity_of(game, ball).z, 14);
    ck_assert_int_eq(ball->passes, 0);
    end_game(game);
}
END_TEST

START_TEST(a_jump_from_below_passes_once_and_lands) {
    test_game *game = start_game(downhill);
    wg_entity gate = add_platform(game, -2, 2, 0);
    test_ball *hero = add_body(game, crate((wg_vec2){0.3, 1}, (wg_vec2){0, 2}, (wg_vec2){0, -11}));
    play(game, 40);
    assert_near(velocity_of(game, hero).z, -11 + 14 * 40 * FRAME);
    play(game, 140);
    ck_assert(hero->passes == 1 && hero->crossings == 1 && is_shut(game, gate, hero));
    ck_assert_double_eq_tol(position_of(game, hero).z, -1, RESTING);
    end_game(game);
}
END_TEST

START_TEST(a_jump_that_gets_half_way_falls_back) {
    test_game *game = start_game(downhill);
    add_platform(game, -2, 2, 0);
    test_ball *hero = add_body(game, crate((wg_vec2){0.3, 1}, (wg_vec2){0, 2}, (wg_vec2){0, -7.5}));
    play(game, 90);
    assert_near(velocity_of(game, hero).z, -7.5 + 14 * 1.5);
    ck_assert_int_eq(hero->passes, 0);
    end_game(game);
}
END_TEST

START_TEST(a_body_walks_in_from_the_side_at_waist_height) {
    test_game *game = start_game(still);
    wg_entity gate = add_platform(game, -2, 2, 0);
    test_ball *hero = add_body(game, crate((wg_vec2){0.3, 1}, (wg_vec2){-4, -3}, (wg_vec2){0, 6}));
    play(game, 30);
    ck_assert(!is_shut(game, gate, hero));
    launch(game, hero, (wg_vec2){8, 0});
    play(game, 60);
    assert_near(position_of(game, hero).x, 4);
    ck_assert_int_eq(hero->passes, 0);
    end_game(game);
}
END_TEST

START_TEST(a_box_lands_on_a_corner) {
    test_game *game = start_game(downhill);
    add_platform(game, -2, 2, 0);
    test_ball *hero = add_body(game, crate((wg_vec2){0.5, 0.5}, (wg_vec2){2.25, -3}, still));
    play(game, 120);
    ck_assert_double_eq_tol(position_of(game, hero).z, -0.5, RESTING);
    end_game(game);
}
END_TEST

/* _i: from a neighbouring gate, or from a ledge of the game's. */
START_TEST(a_ball_rolls_on_across_a_seam) {
    test_game *game = start_game(downhill);
    if (_i)
        add_wall(game, (wg_vec2){-6, 0.05}, (wg_vec2){0, 0.05});
    else
        add_platform(game, -6, 0, 0);
    add_platform(game, 0, 6, 0);
    add_platform(game, 6, 30, 0);
    test_ball *ball = add_body(game, dull_ball(RADIUS, (wg_vec2){-4, -RADIUS}, (wg_vec2){4, 0}));
    play(game, 240);
    ck_assert_double_gt(position_of(game, ball).x, 8);
    ck_assert_double_eq_tol(position_of(game, ball).z, -RADIUS, RESTING);
    ck_assert_int_eq(ball->passes, 0);
    end_game(game);
}
END_TEST

/* It touches one tile, would sink on another, and ends its step over a third.
 * _i: a ball or a box. */
START_TEST(a_body_that_skims_onto_narrow_tiles_stays_on_them) {
    double speed = reachable(120, FRAME);
    for (int shot = 0; shot < 100; shot++) {
        test_game *game = start_game(still);
        double width = 0.2 + 0.2 * (shot % 5);
        for (int i = -2; i * width < 10; i++)
            add_platform(game, i * width, (i + 1) * width, 0);
        wg_vec2 at = {0.037 * shot, -0.35 - 0.01 * (shot % 3)};
        wg_vec2 velocity = {speed, 12 + shot % 7 * 2};
        test_ball *body = add_body(game, _i ? crate((wg_vec2){0.1, 0.35}, at, velocity)
                                            : dull_ball(0.35, at, velocity));
        play(game, 3);
        double z = position_of(game, body).z;
        ck_assert_msg(z < -0.35 / 2, "shot %d sank to z = %g", shot, z);
        end_game(game);
    }
}
END_TEST

START_TEST(walking_above_platforms_fires_nothing_and_jumping_through_fires_each) {
    test_game *game = start_game(still);
    for (int i = 0; i < 10; i++)
        add_platform(game, -2, 2, 2.0 * i);
    test_ball *ball = add_ball(game, (wg_vec2){-5, -2}, (wg_vec2){10, 0});
    play(game, 60);
    ck_assert_int_eq(ball->passes, 0);
    double speed = reachable(400, FRAME);
    teleport(game, ball, (wg_vec2){0, 20}, (wg_vec2){0, -speed});
    play(game, 20);
    ck_assert(ball->passes == 10 && ball->crossings == 10);
    assert_stored(velocity_of(game, ball).z, -speed);
    end_game(game);
}
END_TEST

START_TEST(a_small_ball_passes_a_steep_gate_and_stays) {
    test_game *game = start_game(downhill);
    wg_gate gate = platform_def(-0.5, 0.5);
    gate.from.z = 3;
    gate.to.z = -3;
    add_gate(game, NULL, gate);
    add_wall(game, (wg_vec2){-0.55, 10}, (wg_vec2){-0.55, -20});
    add_wall(game, (wg_vec2){0.55, 10}, (wg_vec2){0.55, -20});
    test_ball *ball = add_body(game, dull_ball(0.2, (wg_vec2){0, 5}, (wg_vec2){0, -18}));
    play(game, 300);
    ck_assert_int_eq(ball->passes, 1);
    ck_assert_double_lt(position_of(game, ball).z, 3);
    end_game(game);
}
END_TEST

static wg_entity add_either_gate(test_game *game, int shape_rule) {
    wg_gate gate = platform_def(-3, 3);
    gate.rule = shape_rule ? WG_RULE_SHAPE : WG_RULE_STRIP;
    gate.balls = WG_BALLS_EACH;
    return add_gate(game, NULL, gate);
}

/* _i: the rule, and whether the riders have gone to sleep. */
START_TEST(one_ball_is_let_through_and_comes_up_again) {
    test_game *game = _i / 2 ? start_sleepy_game(downhill) : start_game(downhill);
    wg_entity gate = add_either_gate(game, _i % 2);
    test_ball *diver = add_body(game, dull_ball(RADIUS, (wg_vec2){-1, -0.5}, still));
    test_ball *other = add_body(game, dull_ball(RADIUS, (wg_vec2){1, -0.5}, still));
    play(game, 240);
    ck_assert(is_asleep(game, diver) == _i / 2);
    int passes = diver->passes;
    ok(game->world, wg_gate_let_through(game->world, gate, diver->entity));
    play(game, 40);
    ck_assert_double_gt(position_of(game, diver).z, 2);
    ck_assert_double_eq_tol(position_of(game, other).z, -RADIUS, RESTING);

    launch(game, diver, (wg_vec2){0, -12});
    play(game, 180);
    ck_assert_int_eq(diver->passes, passes + 1);
    ck_assert_double_eq_tol(position_of(game, diver).z, -RADIUS, RESTING);
    end_game(game);
}
END_TEST

START_TEST(a_ball_that_is_let_through_but_jumps_away_lands_again) {
    test_game *game = start_game(downhill);
    wg_entity gate = add_either_gate(game, _i);
    test_ball *ball = add_body(game, dull_ball(RADIUS, (wg_vec2){0, -0.5}, still));
    play(game, 60);
    ok(game->world, wg_gate_let_through(game->world, gate, ball->entity));
    launch(game, ball, (wg_vec2){0, -8});
    play(game, 180);
    ck_assert_double_eq_tol(position_of(game, ball).z, -RADIUS, RESTING);
    end_game(game);
}
END_TEST

/* Slow arrivals are the engine's to stop, and fast ones waygate's. */
START_TEST(blocked_fires_once_for_each_arrival) {
    test_game *game = start_game(still);
    add_either_gate(game, _i);
    test_ball *ball = add_ball(game, (wg_vec2){0, -2}, (wg_vec2){0, 6});
    play(game, 60);
    ck_assert_int_eq(ball->blocks, 0);
    ok(game->world, wg_enable_event(game->world, WG_EVENT_BLOCKED, true));
    const double speeds[] = {3, 20, 100, reachable(3000, FRAME)};
    for (int i = 0; i < COUNT(speeds); i++) {
        teleport(game, ball, (wg_vec2){0, -2}, (wg_vec2){0, speeds[i]});
        play(game, 60);
        ck_assert_int_eq(ball->blocks, i + 1);
        ck_assert_double_eq_tol(ball->blocked_speed, speeds[i], speeds[i] / 50);
    }
    end_game(game);
}
END_TEST

START_TEST(blocked_is_silent_while_a_ball_rests_or_passes) {
    test_game *game = start_game(downhill);
    add_either_gate(game, _i);
    ok(game->world, wg_enable_event(game->world, WG_EVENT_BLOCKED, true));
    test_ball *ball = add_body(game, dull_ball(RADIUS, (wg_vec2){0, 2}, (wg_vec2){0, -10}));
    play(game, 45);
    ck_assert(ball->passes == 1 && ball->blocks == 0);
    play(game, 300);
    ck_assert_int_eq(ball->blocks, 1);
    end_game(game);
}
END_TEST

void add_platform_tests(TCase *tests) {
    tcase_add_test(tests, bodies_of_mixed_sizes_are_spawned_standing);
    tcase_add_test(tests, a_body_placed_astride_falls_through);
    tcase_add_test(tests, a_jump_from_below_passes_once_and_lands);
    tcase_add_test(tests, a_jump_that_gets_half_way_falls_back);
    tcase_add_test(tests, a_body_walks_in_from_the_side_at_waist_height);
    tcase_add_test(tests, a_box_lands_on_a_corner);
    tcase_add_loop_test(tests, a_ball_rolls_on_across_a_seam, 0, 2);
    tcase_add_loop_test(tests, a_body_that_skims_onto_narrow_tiles_stays_on_them, 0, 2);
    tcase_add_test(tests, walking_above_platforms_fires_nothing_and_jumping_through_fires_each);
    tcase_add_test(tests, a_small_ball_passes_a_steep_gate_and_stays);
    tcase_add_loop_test(tests, one_ball_is_let_through_and_comes_up_again, 0, 4);
    tcase_add_loop_test(tests, a_ball_that_is_let_through_but_jumps_away_lands_again, 0, 2);
    tcase_add_loop_test(tests, blocked_fires_once_for_each_arrival, 0, 2);
    tcase_add_loop_test(tests, blocked_is_silent_while_a_ball_rests_or_passes, 0, 2);
}
