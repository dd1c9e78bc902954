/* The gate's core rules, defaults and boundaries. */
#include "table.h"

#include <math.h>

static const wg_vec2 from = {-1, 0};
static const wg_vec2 to = {1, 0};

START_TEST(side_is_the_signed_distance_from_the_line) {
    ck_assert_double_eq(wg_gate_side(from, to, (wg_vec2){0, -1}, (wg_vec2){50, -3}), 3);
    ck_assert_double_eq(wg_gate_side(to, from, (wg_vec2){70, -2}, (wg_vec2){50, -3}), 3);
    ck_assert_double_eq(wg_gate_side(from, to, (wg_vec2){0, 1e-9}, (wg_vec2){0, -3}), -3);
    ck_assert_double_eq_tol(wg_gate_side(from, (wg_vec2){2, 4}, (wg_vec2){1, 0}, (wg_vec2){4, 0}),
                            4, 1e-12);
    ck_assert_double_nan(wg_gate_side(from, from, (wg_vec2){0, 1}, to));
    ck_assert_double_nan(wg_gate_side(from, to, (wg_vec2){0, 0}, to));
    ck_assert_double_nan(wg_gate_side(from, to, (wg_vec2){3, 0}, to));
}
END_TEST

START_TEST(only_a_level_ball_beyond_the_bounds_flips) {
    for (int was = 0; was < 2; was++) {
        ck_assert(wg_gate_solid(was, true, nextafter(0.5, 1), 0.5));
        ck_assert(!wg_gate_solid(was, true, nextafter(-0.5, -1), 0.5));
        ck_assert(wg_gate_solid(was, true, 0.5, 0.5) == was);
        ck_assert(wg_gate_solid(was, true, -0.5, 0.5) == was);
        ck_assert(wg_gate_solid(was, false, 9, 0.5) == was);
        ck_assert(wg_gate_solid(was, false, -9, 0.5) == was);
        ck_assert(wg_gate_solid(was, true, NAN, 0.5) == was);
    }
    ck_assert(wg_gate_level(from, to, (wg_vec2){1.499, 1e6}, 0.5));
    ck_assert(wg_gate_level(from, to, (wg_vec2){-1.499, 0}, 0.5));
    ck_assert(!wg_gate_level(from, to, (wg_vec2){1.5, 0}, 0.5));
    ck_assert(!wg_gate_level(from, to, (wg_vec2){-1.5, 0}, 0.5));
}
END_TEST

START_TEST(defaults_and_scaling) {
    wg_gate gate = wg_gate_default();
    ck_assert(gate.from.x == -1 && gate.from.z == 0 && gate.to.x == 1 && gate.to.z == 0);
    ck_assert(gate.pass_dir.x == 0 && gate.pass_dir.z == -1);
    ck_assert(gate.height == 0.9 && gate.thickness == 0.1 && gate.ball_radius == 0.42);
    ck_assert(gate.color.r == 0.9 && gate.color.g == 0.9 && gate.color.b == 0.95);
    ck_assert(gate.restitution == WG_AUTO && gate.friction == WG_AUTO);
    ck_assert(!gate.solid && !gate.held_open && gate.balls == WG_BALLS_EACH);
    ck_assert_int_eq(wg_gate_scale(&gate, 4.2), WG_OK);
    ck_assert_int_eq(wg_gate_scale(&gate, 4.2), WG_OK);
    ck_assert_double_eq_tol(gate.height, 9, 1e-12);
    ck_assert_double_eq_tol(gate.thickness, 1, 1e-12);
    ck_assert_int_eq(wg_gate_scale(&gate, 0), WG_ERROR_INVALID);
}
END_TEST

START_TEST(bad_gates_are_refused) {
    wg_world *world = new_world(NULL);
    wg_entity entity = new_entity(world, "G", NULL);
#define REFUSED(member, value, cause)                                                              \
    do {                                                                                           \
        wg_gate gate = wg_gate_default();                                                          \
        gate.member = value;                                                                       \
        refused(world, wg_set_gate(world, entity, &gate), WG_ERROR_INVALID, cause);                \
    } while (0)
    REFUSED(to.x, -1, "G.PinballGate.to");
    REFUSED(pass_dir.z, 0, "zero");
    REFUSED(pass_dir, ((wg_vec2){2, 0}), "parallel");
    REFUSED(height, 0, "G.PinballGate.height");
    REFUSED(thickness, -1, "G.PinballGate.thickness");
    REFUSED(ball_radius, NAN, "G.PinballGate.ballRadius");
    new_entity(world, "G_flap", NULL);
    REFUSED(height, 1, "G_flap");
    ck_assert(!wg_has_component(world, entity, WG_GATE));
    ck_assert_uint_eq(wg_entity_count(world), 2);
    wg_world_destroy(world);
}
END_TEST

START_TEST(the_flap_is_a_child_with_a_body_while_shut) {
    wg_world *world = new_world(backend_at(_i));
    wg_entity gate = add_gate(world, "G", WG_BALLS_FIRST);
    wg_entity flap = wg_entity_find(world, "G_flap");
    ck_assert_uint_eq(wg_entity_parent(world, flap), gate);
    wg_mesh mesh;
    ok(world, wg_get_mesh(world, flap, &mesh));
    ck_assert(mesh.width == 2 && mesh.height == 0.9 && mesh.depth == 0.1 && mesh.color.b == 0.95);
    ck_assert_double_eq_tol(mesh.position.y, 0.45, 1e-12);
    ck_assert_double_eq_tol(mesh.position.z, 0.05, 1e-12);
    refused(world, wg_entity_remove(world, flap), WG_ERROR_STATE, "flap");

    ck_assert_int_eq(run(world, 3, NULL), 0); /* it idles without a ball */
    ck_assert(!wg_has_component(world, flap, WG_PHYSICS));
    wg_entity ball = add_ball(world, 0, 2, 0);
    wg_event event;
    ck_assert_int_eq(run(world, 3, &event), 1);
    ck_assert(event.type == WG_EVENT_PASSED && event.entity == gate && event.ball == ball);
    ck_assert(event.frame == 4 && !event.crossed);
    ck_assert(wg_has_component(world, flap, WG_PHYSICS));
    relaunch(world, ball, 0, -2, 0);
    ck_assert_int_eq(run(world, 1, NULL), 0);
    ck_assert(!wg_has_component(world, flap, WG_PHYSICS));

    ok(world, wg_entity_remove(world, gate));
    ck_assert(!wg_entity_exists(world, flap));
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_ball_that_is_not_level_flips_nothing) {
    wg_world *world = new_world(backend_at(_i));
    add_gate(world, "G", WG_BALLS_FIRST);
    wg_entity ball = add_ball(world, 1.43, -2, 10);
    ck_assert_int_eq(run(world, 60, NULL), 0);
    ok(world, wg_teleport(world, ball, (wg_vec3){0, 0.9 + RADIUS + 0.01, 2}, NULL));
    ck_assert_int_eq(run(world, 60, NULL), 0);
    ck_assert_double_gt(side_of(world, ball), 5);
    relaunch(world, ball, 1.41, -2, 10);
    ck_assert_int_eq(run(world, 60, NULL), 1);
    wg_world_destroy(world);
}
END_TEST

START_TEST(it_watches_the_first_ball_and_is_a_wall_to_others) {
    wg_world *world = new_world(backend_at(_i));
    wg_entity gate = add_gate(world, "G", WG_BALLS_FIRST);
    wg_entity first = add_ball(world, 0, -20, 0);
    wg_entity second = add_ball(world, 0, -2, 10);
    ck_assert_int_eq(run(world, 60, NULL), 0);
    ck_assert(!is_shut(world, gate, second));
    ck_assert_int_eq(count_warnings(world, WG_WARNING_SEVERAL_BALLS), 1);

    relaunch(world, first, 0, 20, 0);
    relaunch(world, second, 0, -2, 100);
    ck_assert_int_eq(run(world, 10, NULL), 1);
    ck_assert_double_eq_tol(speed_of(world, second), -45, 0.1);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_large_ball_gets_a_warning) {
    wg_world *world = new_world(backend_at(_i));
    add_gate(world, "G", WG_BALLS_FIRST);
    wg_entity ball = add_ball(world, 0, -2, 0);
    run(world, 1, NULL);
    ck_assert_uint_eq(wg_warning_count(world), 0);
    edit(world, ball, mesh, diameter, 0.85);
    run(world, 2, NULL);
    ck_assert_int_eq(count_warnings(world, WG_WARNING_BALL_TOO_LARGE), 1);
    wg_world_destroy(world);
}
END_TEST

START_TEST(the_event_is_timed_at_the_step_that_shut_it) {
    wg_world *world = new_world(backend_at(_i));
    add_gate(world, "G", WG_BALLS_FIRST);
    add_ball(world, 0, -5, 200);
    wg_event event;
    ck_assert_int_eq(run(world, 5, &event), 1);
    ck_assert_uint_eq(event.frame, 2);
    ck_assert_double_gt(event.time, 5.42 / 200);
    ck_assert_double_lt(event.time, 5.47 / 200);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_ball_without_a_body_is_watched_as_the_game_moves_it) {
    wg_world *world = new_world(NULL);
    wg_entity gate = add_gate(world, "G", WG_BALLS_FIRST);
    wg_entity ball = add_ball(world, -9, -9, 0);
    ok(world, wg_remove_component(world, ball, WG_PHYSICS));
    ok(world, wg_move(world, ball, (wg_vec3){9, RADIUS, -9}, NULL));
    wg_event event;
    ck_assert_int_eq(run(world, 1, &event), 1);
    ck_assert(event.crossed && is_shut(world, gate, ball));
    wg_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, side_is_the_signed_distance_from_the_line);
    tcase_add_test(tests, only_a_level_ball_beyond_the_bounds_flips);
    tcase_add_test(tests, defaults_and_scaling);
    tcase_add_test(tests, bad_gates_are_refused);
    tcase_add_test(tests, a_ball_without_a_body_is_watched_as_the_game_moves_it);
    add_backend_test(tests, the_flap_is_a_child_with_a_body_while_shut);
    add_backend_test(tests, a_ball_that_is_not_level_flips_nothing);
    add_backend_test(tests, it_watches_the_first_ball_and_is_a_wall_to_others);
    add_backend_test(tests, a_large_ball_gets_a_warning);
    add_backend_test(tests, the_event_is_timed_at_the_step_that_shut_it);
}
