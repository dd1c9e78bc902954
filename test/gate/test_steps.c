/* Adaptive stepping: what it costs, and what else it holds. */
#include "table.h"

#include "random.h"

#include <waygate/internal/vec.h>

static void add_box(wg_world *world, double half, double restitution) {
    const wg_vec2 corners[] = {{-half, -half}, {half, -half}, {half, half}, {-half, half}};
    for (int i = 0; i < 4; i++)
        add_wall(world, corners[i], corners[(i + 1) % 4], restitution);
}

static void assert_stays_within(wg_world *world, wg_entity body, double half, double seconds,
                                int frames) {
    for (int frame = 0; frame < frames; frame++) {
        ok(world, wg_step(world, seconds));
        ck_assert(v3_within(motion_of(world, body).position, half));
    }
}

START_TEST(a_slow_or_resting_ball_costs_one_step_a_frame) {
    wg_world *world = new_world(backend_at(_i));
    add_gate(world, "Gate", WG_BALLS_FIRST);
    ok(world, wg_set_gravity(world, v3(0, 0, 14)));
    add_ball(world, 0, 0.45, 0);
    run(world, 600, NULL);
    ck_assert_uint_eq(wg_engine_steps(world), 600);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_fast_ball_in_a_lane_needs_no_short_steps) {
    wg_world *world = new_world(backend_at(_i));
    add_wall(world, (wg_vec2){-0.5, 5}, (wg_vec2){-0.5, -500}, 0.5);
    add_wall(world, (wg_vec2){0.5, 5}, (wg_vec2){0.5, -500}, 0.5);
    add_ball(world, 0, 0, 100);
    run(world, 60, NULL);
    ck_assert_uint_eq(wg_engine_steps(world), 60);
    wg_world_destroy(world);
}
END_TEST

START_TEST(the_first_simulation_rate_is_the_least) {
    wg_world *world = new_world(backend_at(_i));
    wg_entity first = add_ball(world, 0, 0, 0);
    edit(world, add_ball(world, 5, 0, 0), physics, simulation_hz, 6000);
    edit(world, first, physics, simulation_hz, 240);
    run(world, 10, NULL);
    ck_assert_uint_eq(wg_engine_steps(world), 40);
    wg_world_destroy(world);
}
END_TEST

START_TEST(walls_hold_tumbling_boxes_and_capsules) {
    for (int variant = 0; variant < 16; variant++) {
        wg_world *world = new_world(backend_at(_i));
        add_box(world, 5, 1);
        wg_entity body = add_ball(world, 0, 0, 0);
        edit(world, body, mesh, primitive, variant & 1 ? WG_PRIMITIVE_BOX : WG_PRIMITIVE_CAPSULE);
        edit(world, body, mesh, radius, 0.2);
        edit(world, body, mesh, height, variant & 1 ? 0.3 : 1.5);
        edit(world, body, mesh, rotation, v3(variant & 2 ? WG_PI / 2 : 0.3, variant, 0));
        edit(world, body, physics, shape, variant & 1 ? WG_SHAPE_BOX : WG_SHAPE_CAPSULE);
        edit(world, body, physics, velocity, v3(100 * variant, 0, 3000 - 100 * variant));
        edit(world, body, physics, angular_velocity, v3(0, 20 * variant, 0));
        assert_stays_within(world, body, 5, FRAME, 20);
        wg_world_destroy(world);
    }
}
END_TEST

START_TEST(bumpers_add_speed_up_to_the_maximum_with_one_warning) {
    wg_world *world = new_world(backend_at(_i));
    add_box(world, 5, 2);
    ok(world, wg_set_max_speed(world, 900));
    wg_entity ball = add_ball(world, 0, 0, 50);
    assert_stays_within(world, ball, 5, FRAME, 8);
    ck_assert_double_eq_tol(speed_of(world, ball), -90, 0.01);
    assert_stays_within(world, ball, 5, FRAME, 120);
    ck_assert_double_eq_tol(fabs(speed_of(world, ball)), 900, 0.01);
    ck_assert_int_eq(count_warnings(world, WG_WARNING_SPEED_CLAMPED), 1);
    wg_world_destroy(world);
}
END_TEST

START_TEST(past_the_step_limit_it_slows_down_and_holds) {
    wg_world *world = new_world(backend_at(_i));
    add_box(world, 0.6, 1);
    ok(world, wg_set_max_speed(world, 1e6));
    wg_entity ball = add_ball(world, 0, 0, 1e6);
    edit(world, ball, physics, restitution, 1);
    assert_stays_within(world, ball, 0.6, 1, 1);
    ck_assert_uint_le(wg_engine_steps(world), 16384);
    ck_assert_double_eq(wg_time(world), 1);
    ck_assert_int_eq(count_warnings(world, WG_WARNING_STEP_LIMIT), 1);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_kinematic_body_cannot_press_a_ball_through_a_wall) {
    wg_world *world = new_world(backend_at(_i));
    add_box(world, 5, 0.5);
    wg_entity ball = add_ball(world, 0, 3, 0);
    wg_entity ram = add_ball(world, 0, 0, 30);
    edit(world, ram, physics, motion_type, WG_KINEMATIC);
    assert_stays_within(world, ball, 5, FRAME, 60);
    ck_assert_double_eq_tol(side_of(world, ram), 30, 1e-3);
    wg_world_destroy(world);
}
END_TEST

START_TEST(an_elastic_ball_keeps_its_height_for_a_minute) {
    wg_world *world = new_world(backend_at(_i));
    add_box(world, 5, 1);
    ok(world, wg_set_gravity(world, v3(0, 0, 14)));
    wg_entity ball = add_ball(world, 0, 0, 0);
    edit(world, ball, physics, restitution, 1);
    run(world, 3600, NULL);
    double height = side_of(world, ball) + pow(speed_of(world, ball), 2) / 28;
    ck_assert_double_le(height, 1e-3);
    ck_assert_double_ge(height, -0.2);
    wg_world_destroy(world);
}
END_TEST

START_TEST(extreme_values_reach_no_abort) {
    const double sizes[] = {1e-6, 1, 1e9};
    const double frames[] = {1e-300, 1e-11, 1e-3};
    for (int variant = 0; variant < 3 * 3 * 3 * 2; variant++) {
        wg_world *world = new_world(backend_at(_i));
        add_box(world, 5, 1000);
        for (int i = 0; i < 2; i++) {
            wg_entity body = add_ball(world, 4.9, 0, 1e9);
            edit(world, body, mesh, diameter, sizes[(variant + i) % 3]);
            edit(world, body, physics, shape, (wg_shape)(variant / 3 % 3));
            edit(world, body, physics, mass, variant / 27 == i ? 1e-9 : 1e9);
            ok(world, wg_apply_force(world, body, v3(1e30, 1e30, -1e30)));
            ok(world, wg_apply_torque(world, body, v3(1e30, 1e30, -1e30)));
        }
        assert_stays_within(world, wg_first_tagged(world, "ball"), 1e9, frames[variant / 9 % 3], 1);
        wg_world_destroy(world);
    }
}
END_TEST

static void scatter(wg_world *world, wg_entity entity, uint64_t *random) {
    wg_gate gate = wg_gate_default();
    double angle = random_between(random, 0, 2 * WG_PI);
    gate.from = (wg_vec2){random_between(random, -90, 90), random_between(random, -90, 90)};
    gate.to = (wg_vec2){gate.from.x + cos(angle), gate.from.z + sin(angle)};
    gate.pass_dir = (wg_vec2){sin(angle), -cos(angle)};
    gate.balls = WG_BALLS_EACH;
    ok(world, wg_set_gate(world, entity, &gate));
}

/* Gives 1 if the ball is where the gate's rule decides its latch. */
static int check_latch(wg_world *world, wg_entity entity, wg_entity ball) {
    wg_gate gate;
    ok(world, wg_get_gate(world, entity, &gate));
    wg_vec3 at = motion_of(world, ball).position;
    double x = at.x - gate.from.x;
    double z = at.z - gate.from.z;
    double along = x * (gate.to.x - gate.from.x) + z * (gate.to.z - gate.from.z);
    double side = x * gate.pass_dir.x + z * gate.pass_dir.z;
    if (along < -0.3 || along > 1.3 || fabs(side) < 0.43)
        return 0;
    ck_assert(is_shut(world, entity, ball) == (side > 0));
    return 1;
}

/* Few gates fit a ball's shortlist, and many overflow it. */
START_TEST(no_gate_of_a_field_is_overlooked) {
    wg_world *world = new_world(backend_at(_i % 2));
    uint64_t random = 1;
    wg_entity gates[600];
    int count = _i < 2 ? 40 : COUNT(gates);
    for (int i = 0; i < count; i++)
        scatter(world, gates[i] = new_entity(world, NULL, NULL), &random);
    wg_entity balls[] = {add_ball(world, 0, 0, 0.5), add_ball(world, 9, -20, 20)};

    int checked = 0;
    for (int frame = 0; frame < 300; frame++) {
        for (int i = 0; frame % 150 == 140 && i < count; i++)
            edit(world, gates[i], gate, solid, false);
        if (frame > 200)
            scatter(world, gates[frame % count], &random);
        run(world, 1, NULL);
        for (int i = 0; i < 2 * count; i++)
            checked += check_latch(world, gates[i / 2], balls[i % 2]);
    }
    ck_assert_int_gt(checked, 100);
    wg_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, no_gate_of_a_field_is_overlooked, 0, 4);
    add_backend_test(tests, a_slow_or_resting_ball_costs_one_step_a_frame);
    add_backend_test(tests, a_fast_ball_in_a_lane_needs_no_short_steps);
    add_backend_test(tests, the_first_simulation_rate_is_the_least);
    add_backend_test(tests, walls_hold_tumbling_boxes_and_capsules);
    add_backend_test(tests, bumpers_add_speed_up_to_the_maximum_with_one_warning);
    add_backend_test(tests, past_the_step_limit_it_slows_down_and_holds);
    add_backend_test(tests, a_kinematic_body_cannot_press_a_ball_through_a_wall);
    add_backend_test(tests, an_elastic_ball_keeps_its_height_for_a_minute);
    add_backend_test(tests, extreme_values_reach_no_abort);
}
