/* The shape rule, letting through, `blocked` and their warnings, in owned worlds. */
#include "platform.h"

#include <string.h>

static wg_world *world;

static void end(void) {
    wg_world_destroy(world);
    world = NULL;
}

START_TEST(the_pure_rule_follows_its_table) {
    for (int i = 0; i < 4; i++) {
        bool was = i & 1, over = i & 2;
        ck_assert(wg_gate_shape_solid(was, over, 5, 9, false));
        ck_assert(wg_gate_shape_solid(was, over, -1, 3, false));
        ck_assert(!wg_gate_shape_solid(was, over, -4, 0, true));
        ck_assert(wg_gate_shape_solid(was, over, -3, 1, true));
        ck_assert(wg_gate_shape_solid(was, over, -1.001, 3, false) == (was && over));
    }
}
END_TEST

START_TEST(bodies_of_mixed_sizes_stand_and_one_astride_falls) {
    world = new_level(backend_at(_i));
    wg_entity platform = add_platform(world, "Platform", -10, 10, 0);
    wg_entity hero = add_crate(world, 0, 1, 1, 2);
    wg_entity crate = add_crate(world, 3, 0.9, 0.6, 0.6);
    wg_entity slab = add_crate(world, 11.2, 3, 4, 1);
    wg_entity astride = add_crate(world, -4, 0.2, 1, 2);
    ck_assert(is_shut(world, platform, hero) && !is_shut(world, platform, astride));
    tally events = play(world, 120, FRAME);
    ck_assert_int_eq(events.passed, 0);
    ck_assert_int_eq(events.blocked, 2);
    ck_assert_double_eq_tol(side_of(world, hero), 1, 0.03);
    ck_assert_double_eq_tol(side_of(world, crate), 0.3, 0.03);
    ck_assert_double_eq_tol(side_of(world, slab), 0.5, 0.03);
    ck_assert_double_lt(side_of(world, astride), -20);
    end();
}
END_TEST

/* All of the ball must clear the line. The rest of the jump is as in free flight. */
START_TEST(a_jump_passes_and_holds_or_falls_back_at_any_frame_rate) {
    for (int i = 0; i < 3 * 40; i++) {
        double seconds = (double[]){0.1, FRAME, 0.002}[i % 3];
        int step = i / 3;
        double apex = -0.2 + step * 0.05;
        if (fabs(apex - RADIUS) < 0.03)
            continue;
        world = new_level(backend_at(_i));
        add_platform(world, "Platform", -1, 1, 0);
        wg_entity ball = add_ball(world, 0, -1, sqrt(2 * GRAVITY * (apex + 1)));
        tally events = play(world, (int)(1.5 / seconds), seconds);
        bool clears = apex > RADIUS;
        ck_assert_msg(events.passed == clears, "apex %g, frame %g", apex, seconds);
        ck_assert_msg(clears ? side_of(world, ball) > RADIUS - 0.02 : side_of(world, ball) < -2,
                      "apex %g, frame %g: side %g", apex, seconds, side_of(world, ball));
        end();
    }
}
END_TEST

START_TEST(a_ball_going_the_allowed_way_loses_nothing) {
    for (int i = 0; i < 12; i++) {
        double speed = 0.5 * (1 << i);
        world = new_world(backend_at(_i));
        add_platform(world, "Platform", -1, 1, 0);
        add_ball(world, 0.9, RADIUS + 1e-3, 0);
        wg_entity ball = add_ball(world, -0.5, -1, speed);
        ck_assert_int_eq(play(world, 1 + (int)(120 / speed), FRAME).passed, 1);
        ck_assert_double_eq_tol(speed_of(world, ball), speed, 1e-5 * speed);
        end();
    }
}
END_TEST

START_TEST(a_ball_rolls_across_a_seam) {
    world = new_level(backend_at(_i));
    add_platform(world, "A", -1, 3, 0);
    add_platform(world, "B", 3, 9, 0);
    wg_entity ball = add_ball(world, 0, -1, 7.5);
    ok(world, wg_set_velocity(world, ball, v3(1.5, 0, -7.5)));
    tally events = play(world, 300, FRAME);
    ck_assert(events.passed == 1 && events.blocked == 1);
    ck_assert_double_eq_tol(side_of(world, ball), RADIUS, 0.02);
    ck_assert_double_gt(motion_of(world, ball).position.x, 7);
    end();
}
END_TEST

START_TEST(a_ball_that_is_sunk_is_held_across_a_joint) {
    world = new_world(NULL);
    wg_entity first = add_platform(world, "A", -1, 3, 0);
    wg_entity next = add_platform(world, "B", 3, 9, 0);
    wg_entity higher = add_platform(world, "C", 3, 9, 0.1);
    wg_entity ball = add_ball(world, 0, 1, 0);
    for (int x = 0; x < 7; x++) {
        ok(world, wg_move(world, ball, v3(x, RADIUS, 0), NULL));
        ck_assert_int_eq(play(world, 1, FRAME).passed, 0);
        ck_assert(is_shut(world, x < 3 ? first : next, ball));
        ck_assert(!is_shut(world, higher, ball));
    }
    end();
}
END_TEST

START_TEST(a_small_ball_passes_a_steep_gate_once_and_stays) {
    world = new_level(backend_at(_i));
    wg_entity gate = add_platform(world, "Gate", -1, 1, 0);
    edit(world, gate, gate, from.z, -2.5);
    edit(world, gate, gate, to.z, 2.5);
    add_wall(world, (wg_vec2){-1, -20}, (wg_vec2){-1, 10}, 0.5);
    add_wall(world, (wg_vec2){1, -20}, (wg_vec2){1, 10}, 0.5);
    wg_entity ball = add_ball(world, -0.6, -8, 20);
    edit(world, ball, mesh, diameter, 0.2);
    ck_assert_int_eq(play(world, 600, FRAME).passed, 1);
    ck_assert_double_lt(motion_of(world, ball).position.z, 2.5);
    end();
}
END_TEST

START_TEST(walking_above_platforms_or_in_from_the_side_fires_nothing) {
    world = new_world(backend_at(_i));
    wg_entity platforms[10];
    for (int i = 0; i < COUNT(platforms); i++)
        platforms[i] = add_platform(world, NULL, -3, 3, 3 * i);
    wg_entity above = add_ball(world, -6, 60, 0);
    wg_entity beside = add_crate(world, -6, 6, 1, 2);
    ok(world, wg_set_velocity(world, above, v3(6, 0, 0)));
    ok(world, wg_set_velocity(world, beside, v3(6, 0, 0)));
    ck_assert_int_eq(play(world, 60, FRAME).passed, 0);
    ck_assert_double_eq_tol(motion_of(world, beside).position.x, 0, 1e-4);
    for (int i = 0; i < COUNT(platforms); i++)
        ck_assert(is_shut(world, platforms[i], above) &&
                  is_shut(world, platforms[i], beside) == (i < 2));
    end();
}
END_TEST

START_TEST(the_flap_is_in_the_engine_unless_it_is_held_open) {
    world = new_level(backend_at(_i));
    wg_entity platform = add_platform(world, "Platform", -1, 1, 0);
    ck_assert(flap_of(world, platform).solid);
    wg_entity crate = add_crate(world, 0, 1, 1, 1);
    ok(world, wg_remove_tag(world, crate, "ball"));
    play(world, 90, FRAME);
    ck_assert_double_eq_tol(side_of(world, crate), 0.5, 0.02);
    ok(world, wg_gate_hold_open(world, platform, true));
    play(world, 90, FRAME);
    ck_assert(!flap_of(world, platform).solid);
    ck_assert_double_lt(side_of(world, crate), -2);
    end();
}
END_TEST

START_TEST(one_ball_is_let_through_under_either_rule) {
    for (int rule = WG_RULE_STRIP; rule <= WG_RULE_SHAPE; rule++) {
        world = new_level(backend_at(_i));
        wg_entity gate = add_platform(world, "Gate", -4, 4, 0);
        edit(world, gate, gate, balls, WG_BALLS_EACH);
        edit(world, gate, gate, rule, (wg_rule)rule);
        wg_entity stays = add_ball(world, -2, 1, 0);
        wg_entity drops = add_ball(world, 0, 1, 0);
        wg_entity jumps = add_ball(world, 2, 1, 0);
        play(world, 60, FRAME);
        ok(world, wg_gate_let_through(world, gate, drops));
        ok(world, wg_gate_let_through(world, gate, jumps));
        ok(world, wg_set_velocity(world, jumps, v3(0, 0, -6)));
        ck_assert(is_shut(world, gate, stays) && !is_shut(world, gate, drops));
        assert_resumes(world, backend_at(_i), 70, NULL);
        ck_assert_double_eq_tol(side_of(world, stays), RADIUS, 0.02);
        ck_assert_double_eq_tol(side_of(world, jumps), RADIUS, 0.02);
        ck_assert_double_lt(side_of(world, drops), -5);

        ok(world, wg_set_velocity(world, drops, v3(0, 0, -19)));
        ck_assert_int_eq(play(world, 200, FRAME).passed, 1);
        ck_assert_double_eq_tol(side_of(world, drops), RADIUS, 0.02);
        end();
    }
}
END_TEST

static bool saves_a_drop(void) {
    char *text = NULL;
    ok(world, wg_save_memory(world, &text, NULL));
    bool found = strstr(text, "\"letThrough\"");
    wg_free(text);
    return found;
}

START_TEST(letting_through_needs_a_watched_ball_and_is_saved) {
    world = new_level(backend_at(0));
    wg_entity gate = add_gate(world, "Gate", WG_BALLS_FIRST);
    wg_entity ball = add_ball(world, 0, 0.5, 0);
    wg_entity second = add_ball(world, 5, 0.5, 0);
    play(world, 1, FRAME);
    refused(world, wg_gate_let_through(world, ball, ball), WG_ERROR_NOT_FOUND, "no PinballGate");
    refused(world, wg_gate_let_through(world, gate, gate), WG_ERROR_STATE, "not tagged \"ball\"");
    refused(world, wg_gate_let_through(world, gate, second), WG_ERROR_STATE, "only the first ball");
    ck_assert(!saves_a_drop());
    ok(world, wg_gate_let_through(world, gate, ball));
    ck_assert(saves_a_drop());
    play(world, 60, FRAME);
    ck_assert(!saves_a_drop());
    end();
}
END_TEST

START_TEST(blocked_fires_once_for_each_arrival_with_its_speed) {
    for (int i = 0; i < 2 * 10; i++) {
        int doublings = i / 2;
        double speed = 2.0 * (1 << doublings);
        world = new_world(backend_at(_i));
        wg_entity gate = add_gate(world, "Gate", WG_BALLS_FIRST);
        edit(world, gate, gate, rule, (wg_rule)(i % 2));
        wg_entity ball = add_ball(world, 0, 1, -speed);
        ck_assert_int_eq(play(world, 30, FRAME).blocked, 0);
        ok(world, wg_enable_event(world, WG_EVENT_BLOCKED, true));
        relaunch(world, ball, 0, 1, -speed);
        tally events = play(world, 30, FRAME);
        ck_assert_int_eq(events.blocked, 1);
        ck_assert_double_eq_tol(events.speed, speed, 1e-5 * speed);

        relaunch(world, ball, 1.5, 1, -speed);
        ck_assert_int_eq(play(world, 30, FRAME).blocked, 0);
        ok(world, wg_gate_hold_open(world, gate, true));
        relaunch(world, ball, 0, 1, -speed);
        ck_assert_int_eq(play(world, 30, FRAME).blocked, 0);
        end();
    }
}
END_TEST

START_TEST(a_ball_that_went_round_the_end_comes_back_the_allowed_way) {
    world = new_world(backend_at(_i));
    wg_entity gate = add_gate(world, "Gate", WG_BALLS_FIRST);
    wg_entity ball = add_ball(world, 0, 2, 0);
    play(world, 1, FRAME);
    ok(world, wg_teleport(world, ball, v3(-4, RADIUS, 1), NULL));
    ok(world, wg_set_velocity(world, ball, v3(8, 0, -2)));
    ck_assert(is_shut(world, gate, ball));
    play(world, 60, FRAME);
    ck_assert_double_eq_tol(speed_of(world, ball), 2, 1e-5);
    end();
}
END_TEST

START_TEST(a_busy_level_resumes_exactly) {
    world = new_level(backend_at(_i));
    for (int i = 0; i < 6; i++) {
        int row = i / 2;
        wg_entity platform = add_platform(world, NULL, i % 2 * 4 - 4, i % 2 * 4, 1.5 * row);
        edit(world, platform, gate, restitution, 0.5);
    }
    for (int i = 0; i < 8; i++) {
        wg_entity ball =
            i % 2 ? add_ball(world, i - 3.5, -1, 0) : add_crate(world, i - 3.5, -1, 0.5, 1);
        edit(world, ball, physics, lock_rotation, false);
        ok(world, wg_set_velocity(world, ball, v3(1 - 0.3 * i, 0, -5 - i)));
        ok(world, wg_set_angular_velocity(world, ball, v3(0, i, 0)));
    }
    for (int i = 0; i < 40; i++)
        assert_resumes(world, backend_at(_i), 4, NULL);
    end();
}
END_TEST

START_TEST(gates_that_will_misbehave_get_a_warning) {
    world = new_world(NULL);
    wg_entity first = add_gate(world, "A", WG_BALLS_EACH);
    wg_entity second = add_platform(world, "B", 3, 1, 0);
    edit(world, first, gate, rule, WG_RULE_SHAPE);
    edit(world, second, gate, pass_dir.x, 1.8);
    wg_entity stacked = add_gate(world, "Stacked", WG_BALLS_EACH);
    edit(world, stacked, gate, pass_dir.x, 1.7);
    edit(world, stacked, gate, from.z, 5);
    edit(world, stacked, gate, to.z, 5);
    wg_entity large = add_ball(world, 0, 5, 0);
    edit(world, large, mesh, diameter, 3);
    ok(world, wg_check(world));
    ck_assert_int_eq(wg_warning_count(world), count_warnings(world, WG_WARNING_BALL_TOO_LARGE));

    edit(world, first, gate, rule, WG_RULE_STRIP);
    edit(world, second, gate, rule, WG_RULE_STRIP);
    edit(world, stacked, gate, rule, WG_RULE_SHAPE);
    ok(world, wg_check(world));
    ck_assert_int_eq(count_warnings(world, WG_WARNING_STEEP_GATE), 1);
    end();
}
END_TEST

START_TEST(a_ball_rolls_from_one_strip_gate_onto_the_next) {
    world = new_level(backend_at(_i));
    wg_entity gates[] = {add_platform(world, "A", -1, 3, 0), add_platform(world, "B", 3, 9, 0)};
    for (int i = 0; i < COUNT(gates); i++)
        edit(world, gates[i], gate, rule, WG_RULE_STRIP);
    wg_entity ball = add_ball(world, 0, 1, 0);
    ok(world, wg_set_velocity(world, ball, v3(2, 0, 0)));
    play(world, 240, FRAME);
    ck_assert_double_gt(motion_of(world, ball).position.x, 5);
    ck_assert_double_eq_tol(side_of(world, ball), RADIUS, 0.02);
    end();
}
END_TEST

START_TEST(a_platform_that_is_placed_in_play_holds_at_its_new_place) {
    world = new_level(backend_at(_i));
    wg_entity moved = add_platform(world, NULL, -1, 1, 0);
    for (int i = 1; i < 9; i++)
        add_platform(world, NULL, 5 * i, 5 * i + 2, 0);
    wg_entity left = add_ball(world, 0, RADIUS, 0);
    wg_entity caught = add_ball(world, 100, 5, 0);
    play(world, 10, FRAME);
    edit(world, moved, gate, to.x, 101);
    edit(world, moved, gate, from.x, 99);
    assert_resumes(world, backend_at(_i), 90, NULL);
    ck_assert_double_eq_tol(side_of(world, caught), RADIUS, 0.02);
    ck_assert_double_lt(side_of(world, left), -10);
    end();
}
END_TEST

void add_tests(TCase *tests) {
    add_backend_test(tests, a_platform_that_is_placed_in_play_holds_at_its_new_place);
    add_backend_test(tests, a_ball_rolls_from_one_strip_gate_onto_the_next);
    tcase_add_test(tests, the_pure_rule_follows_its_table);
    tcase_add_test(tests, a_ball_that_is_sunk_is_held_across_a_joint);
    tcase_add_test(tests, letting_through_needs_a_watched_ball_and_is_saved);
    tcase_add_test(tests, gates_that_will_misbehave_get_a_warning);
    add_backend_test(tests, bodies_of_mixed_sizes_stand_and_one_astride_falls);
    add_backend_test(tests, a_jump_passes_and_holds_or_falls_back_at_any_frame_rate);
    add_backend_test(tests, a_ball_going_the_allowed_way_loses_nothing);
    add_backend_test(tests, a_ball_rolls_across_a_seam);
    add_backend_test(tests, a_small_ball_passes_a_steep_gate_once_and_stays);
    add_backend_test(tests, walking_above_platforms_or_in_from_the_side_fires_nothing);
    add_backend_test(tests, the_flap_is_in_the_engine_unless_it_is_held_open);
    add_backend_test(tests, one_ball_is_let_through_under_either_rule);
    add_backend_test(tests, blocked_fires_once_for_each_arrival_with_its_speed);
    add_backend_test(tests, a_ball_that_went_round_the_end_comes_back_the_allowed_way);
    add_backend_test(tests, a_busy_level_resumes_exactly);
}
