/* The gate, and runs that are interrupted, on the backend. */
#include "conformance.h"

#include <stdlib.h>

static const double speeds[] = {1, 31, 240, 4000};

static wg_entity add_shot(double x, double z, double speed) {
    thing what = ball_at(x, z);
    what.physics.restitution = 0.9;
    what.physics.velocity.z = speed;
    return add(&what);
}

static bool flap_is_solid(wg_entity gate) {
    wg_flap flap;
    ok(wg_get_flap(world, gate, &flap, sizeof flap));
    return flap.solid;
}

START_TEST(the_flap_goes_in_and_out) {
    double speed = speeds[_i];
    wg_entity gate = add_gate(WG_BALLS_FIRST);
    wg_entity ball = add_shot(0, 1, -speed);
    for (int round = 0; round < 2; round++) {
        ck_assert_int_eq(run(120), 1);
        ck_assert(flap_is_solid(gate));
        assert_near(motion(ball).velocity.z / speed, -1, 1e-6);

        ok(wg_teleport(world, ball, (wg_vec3){0, LEVEL, -1}, NULL));
        ok(wg_set_velocity(world, ball, (wg_vec3){0, 0, speed}));
        ck_assert_int_eq(run(60), 0);
        assert_near(motion(ball).velocity.z / speed, -0.45, 0.01);

        ok(wg_teleport(world, ball, (wg_vec3){0, LEVEL, 1}, NULL));
        ok(wg_set_velocity(world, ball, (wg_vec3){0, 0, 0}));
        run(1);
        ck_assert(!flap_is_solid(gate));
        ok(wg_set_velocity(world, ball, (wg_vec3){0, 0, -speed}));
    }
}
END_TEST

START_TEST(one_ball_rests_on_the_flap_while_another_passes) {
    ok(wg_set_gravity(world, (wg_vec3){0, 0, 14}));
    add_gate(WG_BALLS_EACH);
    wg_entity resting = add_shot(-1, -1, 0);
    ck_assert_int_eq(run(120), 1);
    wg_entity launched = add_shot(1, 2, -20);
    ck_assert_int_eq(run(30), 1);
    assert_near(motion(launched).velocity.z, -13, 1e-4);
    ck_assert_int_eq(run(600), 0);
    assert_near(motion(resting).position.z, -RADIUS, 0.05 * RADIUS);
    assert_near(motion(launched).position.z, -RADIUS, 0.05 * RADIUS);
}
END_TEST

/* A walled table whose lane has a gate at its top, with the ball on its way up. */
static wg_entity add_shooter_lane(double speed) {
    static const wg_vec2 outline[] = {{1, 60}, {1, -4}, {-3, -10}, {-15, -10}, {-15, 60}, {1, 60}};
    ok(wg_set_gravity(world, (wg_vec3){0, 0, 14}));
    for (int i = 1; i < COUNT(outline); i++)
        add_wall(outline[i - 1], outline[i], 0.9, 0.05);
    add_wall((wg_vec2){-0.8, 60}, (wg_vec2){-0.8, 0}, 0.5, 0.05);
    wg_entity entity = add_gate(WG_BALLS_EACH);
    wg_gate gate;
    ok(wg_get_gate(world, entity, &gate));
    gate.from.x = -0.6;
    gate.to.x = 0.8;
    ok(wg_set_gate(world, entity, &gate));
    return add_shot(0.1, 3, -speed);
}

static int run_outside_the_lane(wg_entity ball, int frames) {
    int passes = 0;
    for (int frame = 0; frame < frames; frame++) {
        passes += run(1);
        wg_vec3 at = motion(ball).position;
        ck_assert(at.x > -15 && at.x < 1 && at.z > -10 && at.z < 60);
        ck_assert(at.x < -0.8 || at.z < 0);
    }
    return passes;
}

START_TEST(the_shooter_lane_is_one_way) {
    wg_entity ball = add_shooter_lane(15 * pow(4, _i));
    ck_assert_int_eq(run(30), 1);
    ck_assert_int_eq(run_outside_the_lane(ball, 570), 0);
}
END_TEST

START_TEST(a_run_survives_a_change_of_engine) {
    wg_entity ball = add_shooter_lane(60);
    ck_assert_int_eq(run(30), 1);
    for (int round = 0; round < 10; round++) {
        wg_motion before = motion(ball);
        ok(wg_use_backend(world, NULL));
        ok(wg_use_backend(world, backend));
        wg_motion after = motion(ball);
        ck_assert(same_motion(&before, &after));
        ck_assert_int_eq(run_outside_the_lane(ball, 20), 0);
    }
}
END_TEST

enum {
    PILE = 6
};

/* Balls that fall on a shut gate between two walls, the heaviest last. */
static void add_pile(wg_entity pile[PILE], int layout) {
    ok(wg_set_gravity(world, (wg_vec3){0, 0, 14}));
    add_gate(WG_BALLS_EACH);
    add_wall((wg_vec2){-1.2, -50}, (wg_vec2){-1.2, 1}, 0.5, 0.3);
    add_wall((wg_vec2){1.2, -50}, (wg_vec2){1.2, 1}, 0.5, 0.3);
    for (int i = 0; i < PILE; i++) {
        thing what = ball_at(0.5 * sin(i * (2 + 0.1 * layout)), -1 - i);
        what.physics.mass = 1 + i * i;
        what.physics.friction = what.physics.restitution = 0.6;
        pile[i] = add(&what);
    }
}

START_TEST(a_pile_settles_on_the_flap) {
    wg_entity pile[PILE];
    add_pile(pile, _i);
    ck_assert_int_eq(run(600), PILE);
    double mean_speed = 0; /* a wedged ball may still slip now and then */
    for (int frame = 0; frame < 120; frame++) {
        run(1);
        for (int i = 0; i < PILE; i++) {
            ck_assert_double_lt(motion(pile[i]).position.z, -0.85 * RADIUS);
            mean_speed += length(motion(pile[i]).velocity) / (120 * PILE);
        }
    }
    ck_assert_double_lt(mean_speed, 14 * FRAME / 4);
}
END_TEST

/* By a snapshot into the same engine, and then into a new one. */
START_TEST(a_pile_resumes_exactly) {
    wg_entity pile[PILE];
    add_pile(pile, 0);
    run(20 + 70 * _i);
    size_t size = 0;
    ok(wg_snapshot_size(world, &size));
    void *snapshot = malloc(size);
    ok(wg_snapshot(world, snapshot, size, NULL));
    run(40);
    wg_motion expected[PILE];
    for (int i = 0; i < PILE; i++)
        expected[i] = motion(pile[i]);

    for (int round = 0; round < 2; round++) {
        ok(wg_restore(world, snapshot, size));
        if (round == 1) {
            ok(wg_use_backend(world, NULL));
            ok(wg_use_backend(world, backend));
        }
        run(40);
        for (int i = 0; i < PILE; i++) {
            wg_motion resumed = motion(pile[i]);
            ck_assert_msg(same_motion(&resumed, &expected[i]), "ball %d differs in round %d", i,
                          round);
        }
    }
    free(snapshot);
}
END_TEST

void add_gate_tests(const groups *tests) {
    tcase_add_loop_test(tests->core, the_flap_goes_in_and_out, 0, COUNT(speeds));
    tcase_add_test(tests->core, one_ball_rests_on_the_flap_while_another_passes);
    tcase_add_loop_test(tests->core, the_shooter_lane_is_one_way, 0, 4);
    tcase_add_test(tests->core, a_run_survives_a_change_of_engine);
    tcase_add_loop_test(tests->spin, a_pile_settles_on_the_flap, 0, 8);
    if (backend->exact_resume)
        tcase_add_loop_test(tests->core, a_pile_resumes_exactly, 0, 3);
}
