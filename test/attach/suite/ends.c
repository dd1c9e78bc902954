/* Bodies at the ends of a flap, and in the walls that stand there. A flap runs from x = -1 to 1
 * unless a test says otherwise, and stops bodies that move towards +z. */
#include "game.h"

static const wg_rule rules[] = {WG_RULE_STRIP, WG_RULE_SHAPE};

/* It lies on the line z = slope * x, and gives no bounce. */
static void add_sloping_gate(test_game *game, wg_rule rule, double slope) {
    wg_gate gate = platform_def(-1, 1);
    gate.rule = rule;
    gate.from.z = -slope;
    gate.to.z = slope;
    add_gate(game, "Gate", gate);
}

/* Its inner face is at x = 1. */
static void add_side_wall(test_game *game, double thickness) {
    host_body def = box_def((wg_vec2){thickness / 2, 20}, (wg_vec2){1 + thickness / 2, 0}, still);
    def.type = WG_STATIC;
    def.shapes[0].half_extent.y = 50;
    def.shapes[0].restitution = 0;
    add_stranger(game, def);
}

/* It starts well past the gate, which therefore shuts. */
static test_ball *add_passed(test_game *game, host_body def) {
    def.motion.position.z = -5;
    def.shapes[0].restitution = 0;
    test_ball *ball = add_body(game, def);
    play(game, 1);
    return ball;
}

static test_ball *add_passed_ball(test_game *game) {
    return add_passed(game, dull_ball(RADIUS, still, still));
}

static test_ball *add_passed_plank(test_game *game, wg_vec2 half_extent, double yaw) {
    host_body def = box_def(half_extent, still, still);
    def.motion.rotation = yaw_by(yaw);
    def.inertia = 0.07;
    return add_passed(game, def);
}

static void set_spin(test_game *game, test_ball *ball, double spin) {
    wg_motion motion = body_motion(game, ball->body);
    motion.angular_velocity = (wg_vec3){0, spin, 0};
    game->host->set_motion(game->physics, ball->body, &motion);
}

START_TEST(a_plank_that_overhangs_both_ends_is_never_left_sunk) {
    for (int i = 0; i < 2; i++)
        for (int speed = 30; speed <= 48; speed += 2) {
            test_game *game = start_game(still);
            add_sloping_gate(game, rules[i], 0);
            test_ball *plank = add_passed_plank(game, (wg_vec2){1.4, 0.2}, 0);
            teleport(game, plank, (wg_vec2){0, -0.7}, (wg_vec2){0, speed});
            play(game, 1);
            ck_assert_double_lt(position_of(game, plank).z, -0.09);
            end_game(game);
        }
}
END_TEST

/* Its lowest corner passes beyond the end, and a higher one strikes the flap. */
START_TEST(a_tilted_box_that_clips_the_end_is_not_put_back_into_the_flap) {
    for (int i = 0; i < 2; i++)
        for (int speed = 50; speed <= 70; speed += 5) {
            test_game *game = start_game(still);
            add_sloping_gate(game, rules[i], 0);
            test_ball *box = add_passed_plank(game, (wg_vec2){0.2, 0.2}, 1);
            teleport(game, box, (wg_vec2){1.2, -0.5}, (wg_vec2){-10, speed});
            for (int frame = 0; frame < 3; frame++) {
                play(game, 1);
                wg_vec2 at = position_of(game, box);
                bool fell_past = rules[i] == WG_RULE_SHAPE && at.z > 0.5; /* its end is no wall */
                ck_assert_msg(at.x > 1 || at.z < -0.09 || fell_past, "at %g, %g", at.x, at.z);
            }
            end_game(game);
        }
}
END_TEST

START_TEST(a_ball_that_is_pressed_into_the_flap_keeps_sliding) {
    for (int i = 0; i < 2; i++) {
        test_game *game = start_game(still);
        wg_gate gate = platform_def(-10, 10);
        gate.rule = rules[i];
        gate.friction = 0;
        add_gate(game, "Gate", gate);
        test_ball *ball = add_passed_ball(game);
        teleport(game, ball, (wg_vec2){0, -0.4}, still);
        for (int frame = 0; frame < 30; frame++) {
            launch(game, ball, (wg_vec2){6, 30});
            play(game, 1);
        }
        ck_assert_double_lt(position_of(game, ball).z, 0);
        ck_assert_double_eq_tol(position_of(game, ball).x, 3, 0.15);
        end_game(game);
    }
}
END_TEST

/* The chute is a wall that the ball touches while it is low beside the flap's end. */
START_TEST(a_box_slides_off_the_end_and_down_a_chute) {
    test_game *game = start_game(downhill);
    add_sloping_gate(game, WG_RULE_SHAPE, 0);
    add_wall(game, (wg_vec2){1, 0.05}, (wg_vec2){11, 6.05});
    host_body def = box_def((wg_vec2){0.6, 0.3}, (wg_vec2){0.9, -0.3}, (wg_vec2){0.5, 0});
    def.inertia = 0.15;
    def.shapes[0].restitution = 0;
    test_ball *box = add_body(game, def);
    play(game, 100);
    ck_assert_double_gt(position_of(game, box).z, 2);
    end_game(game);
}
END_TEST

/* It leaves the lane just before the gate, and crosses the line wholly inside the wall. */
START_TEST(a_ball_that_sinks_into_the_wall_on_its_way_up_has_passed) {
    for (int i = 0; i < 2; i++)
        for (int speed = 120; speed <= 180; speed += 20) {
            test_game *game = start_game(still);
            add_sloping_gate(game, rules[i], 0);
            add_side_wall(game, 10);
            test_ball *ball = add_body(game, dull_ball(RADIUS, (wg_vec2){0, 1.9}, still));
            play(game, 1);
            launch(game, ball, (wg_vec2){120, -speed});
            play(game, 1);
            launch(game, ball, (wg_vec2){-1, -3});
            play(game, 60);
            ck_assert_msg(ball->passes == 1 && ball->crossings == 1,
                          "rule %d, speed %d: %d passes, %d crossed", i, speed, ball->passes,
                          ball->crossings);
            end_game(game);
        }
}
END_TEST

/* Lets the wall push the body out, and throws it at the gate. It must not get behind the gate,
 * though the wall may have pushed it out of the lane. */
static void assert_still_shut_in(test_game *game, test_ball *ball, double slope) {
    set_spin(game, ball, 0);
    for (int frame = 0; frame < 36; frame++) {
        if (frame == 30)
            launch(game, ball, (wg_vec2){-30 * slope - 1, 30});
        play(game, 1);
        wg_vec2 at = position_of(game, ball);
        ck_assert_msg(fabs(at.x) > 1 || at.z < slope * at.x, "behind the gate at %g, %g", at.x,
                      at.z);
    }
}

START_TEST(a_ball_does_not_get_round_a_slanted_gate_inside_the_wall) {
    for (int speed = 35; speed <= 65; speed += 10) {
        test_game *game = start_game(still);
        add_side_wall(game, 2);
        add_sloping_gate(game, WG_RULE_SHAPE, -1);
        test_ball *ball = add_passed_ball(game);
        teleport(game, ball, (wg_vec2){1.4, -2.5}, (wg_vec2){20, speed});
        assert_still_shut_in(game, ball, -1);
        end_game(game);
    }
}
END_TEST

START_TEST(a_plank_that_turns_near_the_middle_of_the_wall_does_not_get_round) {
    for (int i = 0; i < 2; i++) {
        test_game *game = start_game(still);
        add_side_wall(game, 1);
        add_sloping_gate(game, WG_RULE_SHAPE, 1);
        test_ball *plank = add_passed_plank(game, (wg_vec2){0.4, 0.1}, -atan(1));
        teleport(game, plank, (wg_vec2){1.4, i ? 1.19 : 1.05}, (wg_vec2){0, i ? 15 : 5});
        set_spin(game, plank, i ? -40 : 60);
        play(game, 1);
        assert_still_shut_in(game, plank, 1);
        end_game(game);
    }
}
END_TEST

/* Its centre comes no nearer to the gate's line, but a corner swings across it. */
START_TEST(a_plank_that_turns_on_the_spot_inside_the_wall_does_not_open_the_gate) {
    test_game *game = start_game(still);
    add_side_wall(game, 2);
    add_sloping_gate(game, WG_RULE_SHAPE, 0);
    test_ball *plank = add_passed_plank(game, (wg_vec2){0.6, 0.1}, 0);
    teleport(game, plank, (wg_vec2){1.8, -0.2}, still);
    set_spin(game, plank, -20);
    play(game, 1);
    assert_still_shut_in(game, plank, 0);
    end_game(game);
}
END_TEST

/* Sunk in the far side of the wall, the ball is not level, so the gate is still open. */
START_TEST(a_ball_that_bursts_through_the_wall_is_stopped_by_the_gate) {
    test_game *game = start_game(still);
    add_side_wall(game, 0.1);
    add_sloping_gate(game, WG_RULE_STRIP, 0);
    test_ball *ball = add_body(game, dull_ball(RADIUS, (wg_vec2){1.2, -1}, still));
    end_frame(game, FRAME);
    launch(game, ball, (wg_vec2){-60, 90});
    play(game, 1);
    wg_vec2 at = position_of(game, ball);
    ck_assert_msg(at.x > 1 || at.z < 0, "behind the gate at %g, %g", at.x, at.z);
    end_game(game);
}
END_TEST

START_TEST(a_ball_that_scrapes_the_far_side_of_the_wall_stays_in_its_own_lane) {
    for (int speed = 5; speed <= 65; speed += 6) {
        test_game *game = start_game(still);
        add_side_wall(game, 1);
        add_sloping_gate(game, rules[_i], 0);
        test_ball *ball = add_passed_ball(game);
        teleport(game, ball, (wg_vec2){2.1 + RADIUS, -1.5}, (wg_vec2){-speed / 3.0, speed});
        play(game, 120 / speed + 2);
        wg_vec2 at = position_of(game, ball);
        ck_assert_msg(at.x > 1.5 && at.z > 0, "at %d it ends at %g, %g", speed, at.x, at.z);
        end_game(game);
    }
}
END_TEST

/* The gate is still shut for the ball, which is across its line and moving the allowed way. */
static void rise_past_the_end(double distance, double speed) {
    test_game *game = start_game(still);
    wg_gate gate = platform_def(-20, 1);
    gate.rule = WG_RULE_STRIP;
    add_gate(game, "Gate", gate);
    test_ball *ball = add_passed_ball(game);
    teleport(game, ball, (wg_vec2){1 + distance, -0.1}, (wg_vec2){-speed, -1});
    play(game, 10);
    assert_stored(velocity_of(game, ball).x, -speed);
    assert_stored(velocity_of(game, ball).z, -1);
    assert_near(position_of(game, ball).z, -0.1 - 10 * FRAME);
    end_game(game);
}

START_TEST(a_ball_that_rises_in_past_the_end_loses_no_speed) {
    rise_past_the_end(0.5, 12);
}
END_TEST

START_TEST(a_fast_ball_that_rises_in_from_afar_loses_no_speed) {
    for (int distance = 1; distance <= 8; distance++)
        rise_past_the_end(distance, reachable(240, FRAME));
}
END_TEST

/* The lower tile shuts for the ball first, while the ball is still inside both. */
START_TEST(a_jump_through_the_joint_of_uneven_tiles_loses_no_speed) {
    test_game *game = start_game(still);
    add_gate(game, NULL, platform_def(-2, 0));
    wg_gate higher = platform_def(0, 2);
    higher.from.z = higher.to.z = -0.04;
    add_gate(game, NULL, higher);
    test_ball *ball = add_body(game, dull_ball(RADIUS, (wg_vec2){0, 0.5}, (wg_vec2){0, -0.5}));
    for (int frame = 1; frame <= 150; frame++) {
        play(game, 1);
        assert_stored(velocity_of(game, ball).z, -0.5);
        assert_near(position_of(game, ball).z, 0.5 - 0.5 * frame * FRAME);
    }
    end_game(game);
}
END_TEST

void add_end_tests(TCase *tests) {
    tcase_add_test(tests, a_plank_that_overhangs_both_ends_is_never_left_sunk);
    tcase_add_test(tests, a_tilted_box_that_clips_the_end_is_not_put_back_into_the_flap);
    tcase_add_test(tests, a_ball_that_is_pressed_into_the_flap_keeps_sliding);
    tcase_add_test(tests, a_box_slides_off_the_end_and_down_a_chute);
    tcase_add_test(tests, a_ball_that_sinks_into_the_wall_on_its_way_up_has_passed);
    tcase_add_test(tests, a_ball_does_not_get_round_a_slanted_gate_inside_the_wall);
    tcase_add_test(tests, a_plank_that_turns_near_the_middle_of_the_wall_does_not_get_round);
    tcase_add_test(tests, a_plank_that_turns_on_the_spot_inside_the_wall_does_not_open_the_gate);
    tcase_add_test(tests, a_ball_that_bursts_through_the_wall_is_stopped_by_the_gate);
    tcase_add_loop_test(tests, a_ball_that_scrapes_the_far_side_of_the_wall_stays_in_its_own_lane,
                        0, 2);
    tcase_add_test(tests, a_ball_that_rises_in_past_the_end_loses_no_speed);
    tcase_add_test(tests, a_fast_ball_that_rises_in_from_afar_loses_no_speed);
    tcase_add_test(tests, a_jump_through_the_joint_of_uneven_tiles_loses_no_speed);
}
