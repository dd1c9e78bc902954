/* Faults that gates in other games have had, each on every backend. */
#include "table.h"

#include "geometry/convex.h"

static wg_world *world;
static wg_entity gate;

static void begin(int backend, wg_balls balls, double gravity) {
    world = new_world(backend_at(backend));
    gate = add_gate(world, "Gate", balls);
    ok(world, wg_set_gravity(world, v3(0, 0, gravity)));
}

static void end(void) {
    wg_world_destroy(world);
    world = NULL;
}

static void add_lane(double half_width) {
    add_wall(world, (wg_vec2){-half_width, 50}, (wg_vec2){-half_width, -50}, 0.5);
    add_wall(world, (wg_vec2){half_width, 50}, (wg_vec2){half_width, -50}, 0.5);
}

/* Runs, and gives the least side that any of the balls had at the end of a frame. */
static double least_side(const wg_entity *balls, int count, int frames) {
    double least = INFINITY;
    for (int frame = 0; frame < frames; frame++) {
        ok(world, wg_step(world, FRAME));
        for (int i = 0; i < count; i++)
            least = lesser(least, side_of(world, balls[i]));
    }
    return least;
}

START_TEST(how_the_gate_is_written_changes_nothing) {
    for (int variant = 0; variant < 24 * 4; variant++) {
        begin(_i, WG_BALLS_FIRST, 0);
        int turns = variant / 4;
        wg_vec3 along = v3(cos(turns * WG_PI / 12), 0, sin(turns * WG_PI / 12));
        wg_vec3 forward = v3(along.z, 0, -along.x);
        wg_vec3 end_point = v3_scale(along, variant & 1 ? -1 : 1);
        wg_vec3 way = variant & 2 ? v3_madd(v3_scale(forward, 50), along, 400) : forward;
        wg_gate def = wg_gate_default();
        def.from = (wg_vec2){-end_point.x, -end_point.z};
        def.to = (wg_vec2){end_point.x, end_point.z};
        def.pass_dir = (wg_vec2){way.x, way.z};
        ok(world, wg_set_gate(world, gate, &def));
        wg_entity ball = add_ball(world, 0, 0, 0);
        ok(world, wg_set_gravity(world, v3_scale(forward, -14)));
        ok(world, wg_teleport(world, ball, v3_madd(v3(0, RADIUS, 0), forward, -3), NULL));
        ok(world, wg_set_velocity(world, ball, v3_scale(forward, 16)));

        wg_event event;
        ck_assert_int_eq(run(world, 360, &event), 1);
        ck_assert(event.crossed && event.frame == 15);
        ck_assert_double_eq_tol(v3_dot(motion_of(world, ball).position, forward), RADIUS, 0.02);
        end();
    }
}
END_TEST

START_TEST(the_wrong_way_is_blocked) {
    const double speeds[] = {31, 140, 240, 2000, 5000};
    for (int i = 0; i < COUNT(speeds); i++) {
        begin(_i, WG_BALLS_FIRST, 0);
        wg_entity ball = add_ball(world, 0, 5, -speeds[i]);
        ck_assert_double_gt(least_side(&ball, 1, 30), RADIUS / 2);
        ck_assert_double_eq_tol(speed_of(world, ball), 0.45 * speeds[i], 0.001 * speeds[i]);
        end();
    }
}
END_TEST

/* The distance from the ball to the flap as it is drawn. */
static double gap_to_flap(wg_entity ball) {
    wg_flap flap = flap_of(world, gate);
    wg_convex box = {.center = flap.position, .half = v3_scale(flap.extent, 0.5)};
    wg_convex_turn(&box, flap.rotation);
    return wg_gap_to_point(motion_of(world, ball).position, &box).distance - RADIUS;
}

START_TEST(the_right_way_loses_no_speed_and_the_flap_keeps_clear) {
    const double speeds[] = {0.2, 1, 5, 16, 60, 240, 4000};
    for (int i = 0; i < COUNT(speeds); i++) {
        begin(_i, WG_BALLS_FIRST, 0);
        wg_entity ball = add_ball(world, 0, -1, speeds[i]);
        int events = 0;
        double highest = 0;
        while (side_of(world, ball) < 2) {
            events += run(world, 1, NULL);
            ck_assert_double_eq_tol(speed_of(world, ball), speeds[i], 1e-6 * speeds[i]);
            ck_assert_double_gt(gap_to_flap(ball), -1e-9);
            highest = greater(highest, flap_of(world, gate).angle);
        }
        ck_assert_int_eq(events, 1);
        ck_assert_double_gt(highest, 1.2);
        for (int frame = 0; frame < 60; frame++) {
            double before = flap_of(world, gate).angle;
            run(world, 1, NULL);
            ck_assert_double_le(flap_of(world, gate).angle, before);
        }
        ck_assert_double_lt(flap_of(world, gate).angle, 1e-3);
        end();
    }
}
END_TEST

START_TEST(the_flap_keeps_clear_of_a_ball_that_comes_straight_back) {
    for (int i = 0; i < 40; i++) {
        begin(_i, WG_BALLS_FIRST, 14);
        wg_entity ball = add_ball(world, 0, -1, 5 + 0.1 * i);
        for (int frame = 0; frame < 120; frame++) {
            run(world, 1, NULL);
            double sunk = is_shut(world, gate, ball) ? RADIUS - side_of(world, ball) : 0;
            ck_assert_double_gt(gap_to_flap(ball), -greater(sunk, 0) - 1e-9);
        }
        end();
    }
}
END_TEST

START_TEST(a_wall_just_behind_does_not_send_it_back) {
    for (int i = 0; i < 20; i++) {
        begin(_i, WG_BALLS_FIRST, 0);
        add_wall(world, (wg_vec2){-5, -1.5}, (wg_vec2){5, -1.5}, 1);
        wg_entity ball = add_ball(world, 0, -1 - 0.4 * i, 500);
        ck_assert_int_eq(run(world, 60, NULL), 1);
        ck_assert_double_eq_tol(side_of(world, ball), 0.75, 0.4);
        end();
    }
}
END_TEST

START_TEST(a_ball_that_rolls_back_early_is_not_held) {
    begin(_i, WG_BALLS_FIRST, 14);
    wg_entity ball = add_ball(world, 0, -1, sqrt(2 * 14 * 1.4));
    ck_assert_int_eq(run(world, 90, NULL), 0);
    ck_assert_double_lt(side_of(world, ball), -5);
    end();
}
END_TEST

START_TEST(sliding_along_the_line_gives_no_kick) {
    for (int i = 0; i < 2; i++) {
        begin(_i, WG_BALLS_FIRST, 0);
        wg_entity ball = add_ball(world, -3, i ? 0.2 : -0.2, 0);
        ok(world, wg_set_velocity(world, ball, v3(4, 0, 0)));
        ck_assert_int_eq(run(world, 90, NULL), 0);
        ck_assert(v3_equal(motion_of(world, ball).velocity, v3(4, 0, 0)));
        end();
    }
}
END_TEST

START_TEST(it_shuts_only_for_a_ball_that_starts_clear) {
    const double sides[] = {0, 0.41, -0.41, 0.42, 0.43, -0.43, 0.47, -0.47};
    for (int i = 0; i < COUNT(sides); i++) {
        begin(_i, WG_BALLS_FIRST, 0);
        wg_entity ball = add_ball(world, 0, sides[i], 0);
        ck_assert_int_eq(run(world, 30, NULL), sides[i] > RADIUS);
        ck_assert(is_shut(world, gate, ball) == (sides[i] > RADIUS));
        ck_assert_double_eq_tol(side_of(world, ball), sides[i], 1e-6);
        ck_assert_double_eq(speed_of(world, ball), 0);
        end();
    }
}
END_TEST

START_TEST(a_stack_rests_on_it_and_survives_a_heavy_ball) {
    for (int each = 0; each < 2; each++) {
        begin(_i, each ? WG_BALLS_EACH : WG_BALLS_FIRST, 14);
        add_lane(0.5);
        add_wall(world, (wg_vec2){-1, -50}, (wg_vec2){1, -50}, 0.5);
        wg_entity balls[4];
        for (int i = 0; i < 3; i++)
            balls[i] = add_ball(world, 0, 0.5 + i, 0);
        ck_assert_double_gt(least_side(balls, 3, 600), 0.35);
        ck_assert_double_eq_tol(side_of(world, balls[2]), 5 * RADIUS, 0.1);
        ck_assert_double_eq_tol(speed_of(world, balls[2]), 0, 0.3);

        balls[3] = add_ball(world, 0, 20, -1700);
        edit(world, balls[3], physics, mass, 100);
        ck_assert_double_ge(least_side(balls, 4, 120), RADIUS / 2 - 1e-6);
        end();
    }
}
END_TEST

START_TEST(one_ball_rests_while_another_goes_through) {
    begin(_i, WG_BALLS_EACH, 14);
    wg_entity resting = add_ball(world, -0.5, 0.45, 0);
    wg_entity launched = add_ball(world, 0.5, -30, 0);
    ck_assert_int_eq(run(world, 60, NULL), 1);
    relaunch(world, launched, 0.5, -3, 100);
    wg_event event;
    ck_assert_int_eq(run(world, 6, &event), 1);
    ck_assert(event.ball == launched && event.crossed);
    ck_assert_double_eq_tol(speed_of(world, launched), 100 - 1.4, 1e-3);
    ck_assert_double_gt(least_side(&resting, 1, 120), 0.35);
    end();
}
END_TEST

START_TEST(a_ball_teleported_back_passes_again) {
    const double sides[] = {-5, -0.45};
    for (int i = 0; i < COUNT(sides); i++) {
        begin(_i, WG_BALLS_FIRST, 0);
        wg_entity ball = add_ball(world, 0, -2, 60);
        ck_assert_int_eq(run(world, 10, NULL), 1);
        relaunch(world, ball, 0, sides[i], 600);
        ck_assert_int_eq(run(world, 10, NULL), 1);
        ck_assert_double_eq(speed_of(world, ball), 600);
        end();
    }
}
END_TEST

START_TEST(a_ball_teleported_into_the_flap_is_not_kicked) {
    begin(_i, WG_BALLS_FIRST, 0);
    wg_entity ball = add_ball(world, 0, 2, 0);
    run(world, 1, NULL);
    relaunch(world, ball, 0, -0.3, 6);
    ck_assert_int_eq(run(world, 30, NULL), 0);
    ck_assert_double_eq(speed_of(world, ball), 6);
    ck_assert(flap_of(world, gate).solid);
    end();
}
END_TEST

START_TEST(hitting_the_lane_from_outside_is_no_pass) {
    const double speeds[] = {15, 60, 900, 5000};
    for (int i = 0; i < COUNT(speeds); i++) {
        begin(_i, WG_BALLS_FIRST, 0);
        add_lane(1);
        wg_entity ball = add_ball(world, 4, 3, 0);
        ok(world, wg_set_velocity(world, ball, v3(-speeds[i], 0, 0)));
        ck_assert_int_eq(run(world, 30, NULL), 0);
        ck_assert_double_gt(motion_of(world, ball).velocity.x, 0);
        relaunch(world, ball, 1.3, 3, 0); /* sunk so far that its centre is level */
        ck_assert_int_eq(run(world, 30, NULL), 0);
        end();
    }
}
END_TEST

START_TEST(going_round_passes_without_crossing) {
    begin(_i, WG_BALLS_FIRST, 0);
    wg_entity ball = add_ball(world, 3, -3, 6);
    ck_assert_int_eq(run(world, 60, NULL), 0);
    ok(world, wg_set_velocity(world, ball, v3(-1000, 0, 0)));
    wg_event event;
    ck_assert_int_eq(run(world, 1, &event), 1);
    ck_assert(!event.crossed);
    end();
}
END_TEST

START_TEST(held_open_it_blocks_nothing_and_still_latches) {
    begin(_i, WG_BALLS_EACH, 0);
    ok(world, wg_gate_hold_open(world, gate, true));
    wg_entity ball = add_ball(world, 0, -2, 6);
    ck_assert_int_eq(run(world, 40, NULL), 1);
    ck_assert(is_shut(world, gate, ball) && !flap_of(world, gate).solid);
    ck_assert_double_eq_tol(flap_of(world, gate).angle, WG_PI / 2, 1e-12);
    ok(world, wg_set_velocity(world, ball, v3(0, 0, 6)));
    ck_assert_int_eq(run(world, 40, NULL), 0);
    ck_assert(!is_shut(world, gate, ball));
    ck_assert_double_eq(speed_of(world, ball), -6);
    end();
}
END_TEST

START_TEST(on_release_it_returns_only_for_balls_that_are_clear) {
    begin(_i, WG_BALLS_EACH, 0);
    edit(world, gate, gate, held_open, true);
    wg_entity inside = add_ball(world, -0.5, 1.2, -6);
    wg_entity clear = add_ball(world, 0.5, 2.2, -6);
    ck_assert_int_eq(run(world, 10, NULL), 2);
    edit(world, gate, gate, held_open, false);
    ck_assert_int_eq(run(world, 30, NULL), 0);
    ck_assert_double_eq(speed_of(world, inside), -6);
    ck_assert_double_eq_tol(speed_of(world, clear), 2.7, 0.01);
    end();
}
END_TEST

START_TEST(balls_and_gates_come_and_go) {
    begin(_i, WG_BALLS_EACH, 14);
    wg_entity early = add_ball(world, 0, -40, 0);
    wg_entity stays = add_ball(world, 0.5, 1, 0);
    wg_entity goes = add_ball(world, -0.5, 1, 0);
    ck_assert_int_eq(run(world, 60, NULL), 2);
    ok(world, wg_entity_remove(world, early));
    ok(world, wg_entity_remove(world, goes));
    wg_entity late = add_ball(world, -0.5, -2, 12);
    ck_assert(is_shut(world, gate, stays) && !is_shut(world, gate, late));
    ck_assert_int_eq(run(world, 240, NULL), 1);
    ck_assert_double_gt(lesser(side_of(world, stays), side_of(world, late)), 0.35);

    ok(world, wg_remove_tag(world, stays, "ball"));
    run(world, 60, NULL);
    ck_assert_double_gt(side_of(world, stays), 0.35); /* the flap is still shut, for the other */
    ok(world, wg_entity_remove(world, late));
    ck_assert(!flap_of(world, gate).solid);
    run(world, 60, NULL);
    ck_assert_double_lt(side_of(world, stays), -2);
    late = add_ball(world, 0, 1, 0);
    run(world, 60, NULL);
    ok(world, wg_remove_component(world, gate, WG_GATE));
    run(world, 60, NULL);
    ck_assert_double_lt(side_of(world, late), -2);
    end();
}
END_TEST

START_TEST(moving_a_ball_through_a_shut_flap_stops_it_there) {
    begin(_i, WG_BALLS_FIRST, 0);
    wg_entity ball = add_ball(world, 0, 3, 0);
    run(world, 1, NULL);
    ok(world, wg_move(world, ball, v3(0, RADIUS, 30), NULL));
    run(world, 1, NULL);
    ck_assert_double_eq_tol(side_of(world, ball), RADIUS, 0.01);
    end();
}
END_TEST

START_TEST(gates_at_all_angles_each_see_their_own_strip) {
    begin(_i, WG_BALLS_FIRST, 0);
    wg_entity gates[200];
    wg_gate defs[200];
    bool expected[200] = {false};
    for (int i = 0; i < 200; i++) {
        gates[i] = new_entity(world, NULL, NULL);
        defs[i] = wg_gate_default();
        defs[i].from = (wg_vec2){20 * sin(i * 1.7), 20 * cos(i * 2.9)};
        defs[i].to = (wg_vec2){defs[i].from.x + 2 * cos(i), defs[i].from.z + 2 * sin(i)};
        defs[i].pass_dir = (wg_vec2){-sin(i), cos(i)};
        defs[i].held_open = true;
        ok(world, wg_set_gate(world, gates[i], &defs[i]));
    }
    wg_entity ball = add_ball(world, 0, 0, 0);
    for (int place = 0; place < 50; place++) {
        wg_vec2 at = {25 * sin(place * 3.3), 25 * cos(place * 0.7)};
        relaunch(world, ball, at.x, -at.z, 0);
        run(world, 1, NULL);
        for (int i = 0; i < 200; i++) {
            expected[i] =
                wg_gate_solid(expected[i], wg_gate_level(defs[i].from, defs[i].to, at, RADIUS),
                              wg_gate_side(defs[i].from, defs[i].to, defs[i].pass_dir, at), RADIUS);
            ck_assert(is_shut(world, gates[i], ball) == expected[i]);
        }
    }
    end();
}
END_TEST

void add_tests(TCase *tests) {
    add_backend_test(tests, how_the_gate_is_written_changes_nothing);
    add_backend_test(tests, the_wrong_way_is_blocked);
    add_backend_test(tests, the_right_way_loses_no_speed_and_the_flap_keeps_clear);
    add_backend_test(tests, the_flap_keeps_clear_of_a_ball_that_comes_straight_back);
    add_backend_test(tests, a_wall_just_behind_does_not_send_it_back);
    add_backend_test(tests, a_ball_that_rolls_back_early_is_not_held);
    add_backend_test(tests, sliding_along_the_line_gives_no_kick);
    add_backend_test(tests, it_shuts_only_for_a_ball_that_starts_clear);
    add_backend_test(tests, a_stack_rests_on_it_and_survives_a_heavy_ball);
    add_backend_test(tests, one_ball_rests_while_another_goes_through);
    add_backend_test(tests, a_ball_teleported_back_passes_again);
    add_backend_test(tests, a_ball_teleported_into_the_flap_is_not_kicked);
    add_backend_test(tests, hitting_the_lane_from_outside_is_no_pass);
    add_backend_test(tests, going_round_passes_without_crossing);
    add_backend_test(tests, held_open_it_blocks_nothing_and_still_latches);
    add_backend_test(tests, on_release_it_returns_only_for_balls_that_are_clear);
    add_backend_test(tests, balls_and_gates_come_and_go);
    add_backend_test(tests, moving_a_ball_through_a_shut_flap_stops_it_there);
    add_backend_test(tests, gates_at_all_angles_each_see_their_own_strip);
}
