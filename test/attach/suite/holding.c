/* The gate's promise in a game that steps once a frame. */
#include "game.h"
#include "random.h"

static const double speeds[] = {0.2, 5, 16, 31, 60, 140, 240, 2000, 5000};

static double speed_at(int index) {
    return reachable(speeds[index], FRAME);
}

static int frames_to_cover(double distance, double speed) {
    return (int)ceil(distance / speed / FRAME);
}

START_TEST(the_right_way_passes_once_and_loses_no_speed) {
    for (int i = 0; i < COUNT(speeds); i++) {
        test_game *game = start_game(still);
        add_lane_gate(game, WG_BALLS_FIRST);
        test_ball *ball = add_ball(game, (wg_vec2){0, 1}, (wg_vec2){0, -speed_at(i)});
        play(game, frames_to_cover(3, speed_at(i)) + 2);
        ck_assert_int_eq(ball->passes, 1);
        ck_assert_int_eq(ball->crossings, 1);
        assert_stored(velocity_of(game, ball).z, -speed_at(i));
        end_game(game);
    }
}
END_TEST

START_TEST(the_wrong_way_is_bounced_by_the_flaps_restitution) {
    for (int i = 1; i < COUNT(speeds); i++) {
        test_game *game = start_game(still);
        add_lane_gate(game, WG_BALLS_FIRST);
        test_ball *ball = add_ball(game, (wg_vec2){0, -2}, (wg_vec2){0, speed_at(i)});
        for (int frame = frames_to_cover(3, speed_at(i)) + 2; frame > 0; frame--) {
            play(game, 1);
            ck_assert_double_lt(position_of(game, ball).z, 0);
        }
        ck_assert_int_eq(ball->passes, 1);
        ck_assert_int_eq(ball->crossings, 0);
        double rebound = game->host->mix_restitution(1, 0.5) * speed_at(i);
        double extra = -velocity_of(game, ball).z - rebound;
        ck_assert_double_gt(extra, -speed_at(i) / 100);
        ck_assert_double_lt(extra, fmax(speed_at(i) / 100, game->host->overlap_speed));
        end_game(game);
    }
}
END_TEST

/* A point in a gate's own axes: along it from its middle, and past it. */
static wg_vec2 turned(double angle, double along, double past) {
    return (wg_vec2){along * cos(angle) + past * sin(angle),
                     along * sin(angle) - past * cos(angle)};
}

static double past_of(double angle, wg_vec2 point) {
    return point.x * sin(angle) - point.z * cos(angle);
}

/* Through the opening at a slant, and then back at it from the other side. */
static void shoot_there_and_back(uint64_t seed) {
    uint64_t random = seed;
    double angle = random_between(&random, 0, 6.283),
           radius = random_magnitude(&random, 0.2, fmin(20, the_host()->largest_unit));
    test_game *game = start_game_in((host_world){.unit = radius});
    wg_gate gate = wg_gate_default();
    gate.from = turned(angle, -4 * radius, 0);
    gate.to = turned(angle, 4 * radius, 0);
    gate.pass_dir = turned(angle, 0, 1);
    gate.balls = random_below(&random, 2) ? WG_BALLS_EACH : WG_BALLS_FIRST;
    gate.restitution = random_between(&random, 0, 1);
    ck_assert_int_eq(wg_gate_scale(&gate, radius), WG_OK);
    add_gate(game, "Gate", gate);
    test_ball *ball = add_body(game, ball_def(radius, 1, turned(angle, 0, -5 * radius), still));

    for (int way = 1; way >= -1; way -= 2) {
        double speed =
            reachable(radius * random_magnitude(&random, 20, 12000), seed % 2 ? FRAME : 0.1) / 1.12;
        double slant = random_between(&random, -0.5, 0.5);
        double aim = radius * random_between(&random, -2, 2);
        double distance = radius * random_between(&random, 1.5, 3);
        teleport(game, ball, turned(angle, aim - slant * distance, -way * distance),
                 turned(angle, slant * speed, way * speed));
        for (double left = 2 * distance / speed + 2 * FRAME; left > 0;) {
            double seconds = seed % 2 ? FRAME : random_magnitude(&random, 0.001, 0.1);
            play_frame(game, seconds);
            left -= seconds;
            ck_assert_msg(way > 0 || past_of(angle, position_of(game, ball)) > 0,
                          "seed %d: back through the gate", (int)seed);
        }
        if (game->host->continuous) /* it stops a ball at the flap, and bounces it a step later */
            play(game, 1);
        ck_assert_msg(ball->passes == 1 && ball->crossings == 1, "seed %d: %d passes, %d crossed",
                      (int)seed, ball->passes, ball->crossings);
        /* An engine that starts warm adds speed when its step grows during a contact. */
        double fastest = seed % 2 ? 1.001 * speed + radius / RADIUS : INFINITY;
        double onward = past_of(angle, velocity_of(game, ball));
        ck_assert_msg(way > 0 ? fabs(onward - speed) < 100 * game->host->epsilon * speed
                              : onward > -1e-6 * speed && onward < fastest,
                      "seed %d: left at %g, having come at %g", (int)seed, onward, speed);
    }
    end_game(game);
}

START_TEST(random_shots_neither_leak_nor_lose_a_pass) {
    for (uint64_t seed = 1; seed <= 2000; seed++)
        shoot_there_and_back(seed);
}
END_TEST

START_TEST(a_launched_ball_comes_to_rest_on_the_gate) {
    test_game *game = start_game(downhill);
    add_lane_gate(game, WG_BALLS_FIRST);
    host_body def = ball_def(RADIUS, 1, (wg_vec2){0, 5}, (wg_vec2){0, -60});
    def.shapes[0].restitution = 0.5; /* some engines take the greater of the two */
    test_ball *ball = add_body(game, def);
    play(game, 60 * 25);
    ck_assert_int_eq(ball->passes, 1);
    ck_assert_double_eq_tol(position_of(game, ball).z, -RADIUS, 0.03);
    end_game(game);
}
END_TEST

START_TEST(a_fast_ball_beside_the_gate_is_left_alone) {
    test_game *game = start_game(still);
    wg_entity gate = add_lane_gate(game, WG_BALLS_FIRST);
    test_ball *ball = add_ball(game, (wg_vec2){0, -2}, still);
    play(game, 1);
    teleport(game, ball, (wg_vec2){1.6, -2}, (wg_vec2){0, reachable(600, FRAME)});
    play(game, 2);
    assert_near(position_of(game, ball).z, -2 + 2 * FRAME * reachable(600, FRAME));
    ck_assert(is_shut(game, gate, ball));
    end_game(game);
}
END_TEST

START_TEST(a_ball_that_turns_back_inside_the_gate_does_not_pass) {
    test_game *game = start_game(downhill);
    add_lane_gate(game, WG_BALLS_FIRST);
    test_ball *ball = add_ball(game, (wg_vec2){0, 1}, (wg_vec2){0, -sqrt(2 * 14 * 1.2)});
    play(game, 90);
    ck_assert_int_eq(ball->passes, 0);
    ck_assert_double_gt(position_of(game, ball).z, 2);
    end_game(game);
}
END_TEST

START_TEST(a_ball_sunk_in_the_far_side_of_the_lane_gives_no_event) {
    for (int speed = 2; speed <= 24; speed++) {
        test_game *game = start_game(still);
        add_wall(game, (wg_vec2){1, -10}, (wg_vec2){1, 10});
        add_lane_gate(game, WG_BALLS_FIRST);
        test_ball *ball = add_ball(game, (wg_vec2){3, -4}, (wg_vec2){-speed, 0});
        play(game, 90);
        ck_assert_double_gt(position_of(game, ball).x, 1);
        ck_assert_msg(ball->passes == 0, "an event at %d units/s", speed);
        end_game(game);
    }
}
END_TEST

START_TEST(safe_steps_keep_a_ball_between_a_wall_and_the_gate) {
    test_game *game = start_game(still);
    add_wall(game, (wg_vec2){-3, -1.5}, (wg_vec2){3, -1.5});
    add_lane_gate(game, WG_BALLS_FIRST);
    test_ball *ball = add_ball(game, (wg_vec2){0, 3}, (wg_vec2){0, -reachable(500, 1e-3)});
    double seconds;
    if (game->host->fixed_step) {
        refused(game->world, wg_safe_step(game->world, &seconds), WG_ERROR_STATE, "a fixed step");
        seconds = RADIUS / 2 / reachable(500, 1e-3);
    } else {
        ok(game->world, wg_safe_step(game->world, &seconds));
        assert_near(seconds, RADIUS / 2 / reachable(500, 1e-3));
    }
    for (int step = 0; step < 2000; step++) {
        play_frame(game, seconds);
        ck_assert_double_gt(position_of(game, ball).z, -1.5);
    }
    ck_assert_int_eq(ball->passes, 1);
    ck_assert_double_lt(position_of(game, ball).z, 0);
    end_game(game);
}
END_TEST

START_TEST(one_ball_rests_on_the_gate_while_another_passes) {
    test_game *game = start_game(downhill);
    wg_entity gate = add_lane_gate(game, WG_BALLS_EACH);
    test_ball *resting = add_ball(game, (wg_vec2){-0.5, -0.5}, still);
    play(game, 60);
    test_ball *launched = add_ball(game, (wg_vec2){0.5, 2}, (wg_vec2){0, -12});
    play(game, 1);
    ck_assert(is_shut(game, gate, resting) && !is_shut(game, gate, launched));
    play(game, 29);
    assert_near(velocity_of(game, launched).z, -12 + 14 * 0.5);
    for (int frame = 0; frame < 600; frame++) {
        play(game, 1);
        ck_assert_double_lt(position_of(game, resting).z, -RADIUS / 2);
        ck_assert_double_lt(position_of(game, launched).z, 0);
    }
    ck_assert(resting->passes == 1 && launched->passes == 1 && launched->crossings == 1);
    end_game(game);
}
END_TEST

/* Too wide to go round, and too tall for a squeezed ball to get over or under. */
static wg_entity add_barrier(test_game *game) {
    wg_gate gate = wg_gate_default();
    gate.balls = WG_BALLS_EACH;
    gate.from.x = -1e4;
    gate.to.x = 1e4;
    gate.height = 2000;
    return add_gate(game, "Gate", gate);
}

static void add_high_ball(test_game *game, double mass, wg_vec2 position, double speed) {
    host_body def = ball_def(RADIUS, mass, position, (wg_vec2){0, speed});
    def.motion.position.y = 1000;
    add_body(game, def);
}

START_TEST(a_heavy_ball_drives_no_stack_through) {
    for (int speed = 10; speed <= 200; speed += 10) {
        test_game *game = start_game(downhill);
        add_barrier(game);
        for (int i = 0; i < 3; i++)
            add_high_ball(game, 1, (wg_vec2){0, -0.45 - 0.85 * i}, 0);
        add_high_ball(game, 100, (wg_vec2){0, -20}, speed);
        for (int frame = 0; frame < 180; frame++) {
            play(game, 1);
            for (int i = 0; i < game->ball_count; i++)
                ck_assert_double_lt(position_of(game, &game->balls[i]).z, 0);
        }
        end_game(game);
    }
}
END_TEST

START_TEST(a_gate_held_open_blocks_nothing_and_still_latches) {
    test_game *game = start_game(still);
    wg_entity gate = add_lane_gate(game, WG_BALLS_EACH);
    ok(game->world, wg_gate_hold_open(game->world, gate, true));
    test_ball *ball = add_ball(game, (wg_vec2){0, 2}, (wg_vec2){0, -reachable(240, FRAME)});
    play(game, 2);
    ck_assert(ball->passes == 1 && is_shut(game, gate, ball));
    for (int speed = 6; speed <= 600; speed *= 10) {
        teleport(game, ball, (wg_vec2){0, -2}, (wg_vec2){0, reachable(speed, FRAME)});
        play(game, 40);
        ck_assert_double_eq(velocity_of(game, ball).z, reachable(speed, FRAME));
        ck_assert(!is_shut(game, gate, ball));
    }
    end_game(game);
}
END_TEST

START_TEST(a_released_flap_spares_the_ball_that_it_would_overlap) {
    test_game *game = start_game(still);
    wg_entity gate = add_lane_gate(game, WG_BALLS_EACH);
    ok(game->world, wg_gate_hold_open(game->world, gate, true));
    test_ball *inside = add_ball(game, (wg_vec2){-0.5, -1}, (wg_vec2){0, 3});
    test_ball *clear = add_ball(game, (wg_vec2){0.5, -3}, (wg_vec2){0, 3});
    play(game, 16);
    ok(game->world, wg_gate_hold_open(game->world, gate, false));
    play(game, 60);
    ck_assert_double_eq(velocity_of(game, inside).z, 3);
    ck_assert_double_lt(velocity_of(game, clear).z, 0);
    end_game(game);
}
END_TEST

START_TEST(a_teleported_ball_is_not_put_back_and_passes_again) {
    test_game *game = start_game(still);
    add_lane_gate(game, WG_BALLS_FIRST);
    test_ball *ball = &game->balls[0];
    add_ball(game, (wg_vec2){0, 2}, still);
    /* The faster launches reach the flap in the first step after the teleport. */
    for (int i = 1; i < COUNT(speeds); i++) {
        teleport(game, ball, (wg_vec2){0, 1}, (wg_vec2){0, -speed_at(i)});
        play(game, 30);
        ck_assert_int_eq(ball->passes, i);
        ck_assert_int_eq(ball->crossings, i);
        assert_stored(velocity_of(game, ball).z, -speed_at(i));
    }
    end_game(game);
}
END_TEST

START_TEST(a_teleport_past_the_gate_is_not_a_crossing) {
    test_game *game = start_game(still);
    add_lane_gate(game, WG_BALLS_FIRST);
    test_ball *ball = add_ball(game, (wg_vec2){0, 2}, still);
    play(game, 1);
    ok(game->world, wg_teleport(game->world, ball->entity, (wg_vec3){0, RADIUS, -2}, NULL));
    ck_assert_double_eq(position_of(game, ball).z, -2);
    play(game, 1);
    ck_assert(ball->passes == 1 && ball->crossings == 0);
    end_game(game);
}
END_TEST

/* Y points down the screen. One gate lets the ball up, and the other lets it go left. */
START_TEST(two_gates_hold_in_pixels) {
    for (int speed = 400; speed <= 10000; speed += 200) {
        test_game *game = start_game_in((host_world){.unit = 12});
        wg_gate up = wg_gate_default();
        ck_assert_int_eq(wg_gate_scale(&up, 12), WG_OK);
        wg_gate left = up;
        up.from = (wg_vec2){740, 400};
        up.to = (wg_vec2){800, 400};
        up.pass_dir = (wg_vec2){0, -1};
        left.from = (wg_vec2){600, 20};
        left.to = (wg_vec2){600, 80};
        left.pass_dir = (wg_vec2){-1, 0};
        add_gate(game, "Up", up);
        add_gate(game, "Left", left);
        int frames = frames_to_cover(300, speed) + 1;

        test_ball *ball =
            add_body(game, ball_def(12, 1, (wg_vec2){770, 550}, (wg_vec2){0, -speed}));
        play(game, frames);
        ck_assert(ball->passes == 1 && velocity_of(game, ball).z == -speed);
        teleport(game, ball, (wg_vec2){700, 50}, (wg_vec2){-speed, 0});
        play(game, frames);
        ck_assert(ball->passes == 2 && velocity_of(game, ball).x == -speed);

        teleport(game, ball, (wg_vec2){500, 50}, (wg_vec2){speed, 0});
        play(game, frames);
        ck_assert(position_of(game, ball).x < 600 && velocity_of(game, ball).x < 0);
        teleport(game, ball, (wg_vec2){770, 300}, (wg_vec2){0, speed});
        play(game, frames);
        ck_assert(position_of(game, ball).z < 400 && velocity_of(game, ball).z < 0);
        ck_assert(ball->passes == 2 && ball->crossings == 2);
        ck_assert_int_eq(count_warnings(game->world, WG_WARNING_BALL_TOO_LARGE), 0);
        end_game(game);
    }
}
END_TEST

START_TEST(of_two_flaps_crossed_in_one_frame_the_nearer_stops_the_ball) {
    for (int order = 0; order < 2; order++) {
        test_game *game = start_game(still);
        for (int i = 0; i < 2; i++) {
            wg_gate gate = wg_gate_default();
            gate.from.z = gate.to.z = i == order ? 0 : -3;
            add_gate(game, NULL, gate);
        }
        test_ball *ball = add_ball(game, (wg_vec2){0, 2}, (wg_vec2){0, -600});
        play(game, 1);
        ck_assert_int_eq(ball->crossings, 2);
        launch(game, ball, (wg_vec2){0, 1200});
        play(game, 1);
        ck_assert_double_lt(position_of(game, ball).z, -3);
        play(game, 2);
        ck_assert_int_eq(ball->passes, 2);
        end_game(game);
    }
}
END_TEST

/* This is what the other tests would see if the update did not put balls back. */
START_TEST(the_engine_alone_lets_a_fast_ball_through) {
    test_game *game = start_game(still);
    add_lane_gate(game, WG_BALLS_FIRST);
    test_ball *ball = add_ball(game, (wg_vec2){0, -2}, still);
    play(game, 1);
    teleport(game, ball, (wg_vec2){0, -2}, (wg_vec2){0, 240});
    game->host->step(game->physics, game->world, FRAME);
    ck_assert_double_gt(position_of(game, ball).z, 1);
    ok(game->world, wg_update(game->world, FRAME));
    ck_assert_double_eq_tol(position_of(game, ball).z, -RADIUS, 1e-3);
    end_game(game);
}
END_TEST

/* Balls of all weights meet at a gate from both sides. */
static void rattle(uint64_t seed) {
    uint64_t random = seed;
    test_game *game = start_game(downhill);
    wg_entity gate = add_barrier(game);
    for (int i = 0; i < 6; i++) {
        double side = i % 2 ? 1 : -1;
        double mass = random_magnitude(&random, 1, 100), x = random_between(&random, -0.5, 0.5);
        add_high_ball(game, mass, (wg_vec2){x, side * (1 + i)},
                      -side * random_magnitude(&random, 1, 500));
    }
    for (int frame = 0; frame < 120; frame++) {
        play(game, 1);
        for (test_ball *ball = game->balls; ball < game->balls + game->ball_count; ball++) {
            double z = position_of(game, ball).z;
            ck_assert_msg(ball->passes ? z < 0 : z >= -RADIUS, "seed %d: %d passes at z = %g",
                          (int)seed, ball->passes, z);
            ck_assert_int_eq(ball->passes, is_shut(game, gate, ball));
        }
    }
    end_game(game);
}

START_TEST(random_multiball_neither_leaks_nor_loses_a_pass) {
    for (uint64_t seed = 1; seed <= 200; seed++)
        rattle(seed);
}
END_TEST

void add_holding_tests(TCase *tests) {
    tcase_add_test(tests, the_right_way_passes_once_and_loses_no_speed);
    tcase_add_test(tests, the_wrong_way_is_bounced_by_the_flaps_restitution);
    tcase_add_test(tests, random_shots_neither_leak_nor_lose_a_pass);
    tcase_add_test(tests, a_launched_ball_comes_to_rest_on_the_gate);
    tcase_add_test(tests, a_fast_ball_beside_the_gate_is_left_alone);
    tcase_add_test(tests, a_ball_that_turns_back_inside_the_gate_does_not_pass);
    tcase_add_test(tests, a_ball_sunk_in_the_far_side_of_the_lane_gives_no_event);
    tcase_add_test(tests, safe_steps_keep_a_ball_between_a_wall_and_the_gate);
    tcase_add_test(tests, one_ball_rests_on_the_gate_while_another_passes);
    tcase_add_test(tests, a_heavy_ball_drives_no_stack_through);
    tcase_add_test(tests, a_gate_held_open_blocks_nothing_and_still_latches);
    tcase_add_test(tests, a_released_flap_spares_the_ball_that_it_would_overlap);
    tcase_add_test(tests, a_teleported_ball_is_not_put_back_and_passes_again);
    tcase_add_test(tests, a_teleport_past_the_gate_is_not_a_crossing);
    if (the_host()->largest_unit >= 12 && reachable(10000, FRAME) == 10000)
        tcase_add_test(tests, two_gates_hold_in_pixels);
    if (reachable(1200, FRAME) == 1200)
        tcase_add_test(tests, of_two_flaps_crossed_in_one_frame_the_nearer_stops_the_ball);
    if (!the_host()->continuous && reachable(240, FRAME) == 240)
        tcase_add_test(tests, the_engine_alone_lets_a_fast_ball_through);
    tcase_add_test(tests, random_multiball_neither_leaks_nor_loses_a_pass);
}
