/* Edits that are rare, or that a game makes on every frame. */
#include "allocations.h"
#include "host.h"
#include "table.h"

#include <math.h>
#include <waygate/backend.h>

static const wg_quat quarter_roll = {0, 0, 1, 1};

static wg_entity add_box(wg_world *world, wg_motion_type type, wg_vec3 position, double height) {
    wg_entity entity = new_entity(world, NULL, NULL);
    wg_mesh mesh = wg_mesh_default();
    mesh.position = position;
    mesh.height = height;
    ok(world, wg_set_mesh(world, entity, &mesh));
    wg_physics physics = wg_physics_default();
    physics.shape = WG_SHAPE_BOX;
    physics.motion_type = type;
    ok(world, wg_set_physics(world, entity, &physics));
    return entity;
}

static void make_player(wg_world *world, wg_entity entity, wg_vec3 position) {
    wg_transform transform = wg_transform_default();
    transform.position = position;
    ok(world, wg_set_transform(world, entity, &transform));
    wg_track track = wg_track_default();
    ok(world, wg_set_track(world, entity, &track));
    ok(world, wg_add_tag(world, entity, "player"));
}

START_TEST(a_world_at_its_limits_can_be_saved) {
    wg_world *world = new_world(backend_at(1));
    refused(world, wg_set_max_speed(world, 1e-7), WG_ERROR_INVALID, "1e-6");
    for (int i = 1; i <= 20; i++) {
        double way = i % 2 ? 1 : -1;
        wg_entity box =
            add_box(world, WG_DYNAMIC, (wg_vec3){5 * i, way * 1e9, 0}, 1e7 * i + 0.3 * i);
        edit(world, box, mesh, pivot_at_bottom, true);
        ok(world, wg_set_velocity(world, box, (wg_vec3){0, way * 100, 0}));
    }
    run(world, 2, NULL);
    for (size_t i = 0; i < wg_entity_count(world); i++)
        ck_assert_double_eq_tol(fabs(motion_of(world, wg_entity_at(world, i)).position.y), 1e9,
                                1e-6);
    ok(world, wg_set_clock(world, 0, 1e15));
    refused(world, wg_step(world, 1), WG_ERROR_INVALID, "1e15");
    char *text;
    ok(world, wg_save_memory(world, &text, NULL));
    wg_free(text);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_racer_races_only_while_it_has_a_transform) {
    wg_world *world = new_world(NULL);
    wg_entity ship = new_entity(world, NULL, NULL);
    make_player(world, ship, (wg_vec3){0});
    wg_transform transform = wg_transform_default();
    for (size_t round = 1; round <= 3; round++) {
        size_t racers;
        ok(world, wg_get_standings(world, NULL, 0, &racers));
        ck_assert_uint_eq(racers, round % 2);
        ok(world, racers ? wg_remove_component(world, ship, WG_TRANSFORM)
                         : wg_set_transform(world, ship, &transform));
    }
    wg_world_destroy(world);
}
END_TEST

START_TEST(the_events_of_a_long_frame_come_in_order) {
    enum {
        GATES = 3000,
        RACERS = 4
    };
    wg_world *world = new_world(NULL);
    for (int i = 0; i < GATES; i++) {
        wg_entity gate = new_entity(world, NULL, NULL);
        wg_transform transform = wg_transform_default();
        transform.position.z = 200.0 * (i + 1);
        wg_waypoint waypoint = wg_waypoint_default();
        waypoint.index = i;
        ok(world, wg_set_transform(world, gate, &transform));
        ok(world, wg_set_waypoint(world, gate, &waypoint));
    }
    /* Two pairs, each flying as one, so that there are ties. */
    for (int i = 0; i < RACERS; i++) {
        wg_entity ship = new_entity(world, NULL, "racer");
        make_player(world, ship, (wg_vec3){0});
        ok(world, wg_move(world, ship, (wg_vec3){0, 0, (i % 2 ? 201.0 : 290.0) * GATES}, NULL));
    }
    ok(world, wg_update(world, 1));
    int count = 0;
    wg_event last = {0};
    for (wg_event event; wg_poll_event(world, &event, sizeof event); last = event, count++)
        ck_assert(event.frame == 1 && (event.time > last.time ||
                                       (event.time == last.time && event.player >= last.player)));
    ck_assert_int_eq(count, RACERS * (GATES + 1));
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_force_does_not_outlast_a_spell_as_a_static_body) {
    wg_world *world = new_world(backend_at(0));
    wg_entity ball = add_ball(world, 0, 0, 0);
    ok(world, wg_apply_force(world, ball, (wg_vec3){0, 0, -600}));
    edit(world, ball, physics, motion_type, WG_STATIC);
    run(world, 5, NULL);
    edit(world, ball, physics, motion_type, WG_DYNAMIC);
    run(world, 1, NULL);
    ck_assert_double_eq(speed_of(world, ball), 0);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_box_that_becomes_a_ground_leaves_a_planar_engine) {
    wg_world *world = new_world(backend_at(0));
    wg_entity box = add_box(world, WG_KINEMATIC, (wg_vec3){0, 0.5, -2}, 1);
    wg_entity ball = add_ball(world, 0, 0, 6);
    run(world, 1, NULL);
    edit(world, box, mesh, primitive, WG_PRIMITIVE_GROUND);
    run(world, 60, NULL);
    ck_assert_double_eq_tol(speed_of(world, ball), 6, 1e-9);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_restore_stands_a_toppled_box_up_again) {
    static unsigned char buffer[4096];
    wg_world *world = new_world(backend_at(0));
    const wg_vec3 place = {2, 3, -3};
    wg_entity pillar = add_box(world, WG_KINEMATIC, place, 6);
    wg_entity ball = add_ball(world, 0, 0, 6);
    size_t size;
    ok(world, wg_snapshot(world, buffer, sizeof buffer, &size));
    ok(world, wg_teleport(world, pillar, place, &quarter_roll));
    run(world, 60, NULL);
    ck_assert_double_le(speed_of(world, ball), 0);
    ok(world, wg_restore(world, buffer, size));
    run(world, 60, NULL);
    ck_assert_double_eq_tol(speed_of(world, ball), 6, 1e-9);
    wg_world_destroy(world);
}
END_TEST

START_TEST(turning_a_flipper_on_every_frame_allocates_nothing) {
    wg_world *world = new_world(backend_at(_i));
    const wg_vec3 place = {5, 0.5, 0};
    wg_entity flipper = add_box(world, WG_KINEMATIC, place, 1);
    add_ball(world, 0, 0, 1);
    run(world, 1, NULL);
    long before = allocations;
    bool sound = true; /* an assertion would allocate */
    for (int frame = 0; frame < 50; frame++) {
        sound &= wg_move(world, flipper, place, &(wg_quat){0, 0.1 * frame, 0, 1}) == WG_OK;
        sound &= wg_step(world, FRAME) == WG_OK;
    }
    ck_assert_int_eq(allocations, before);
    ck_assert(sound);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_ball_without_a_body_is_checked_when_it_grows) {
    wg_world *world = new_world(NULL);
    add_gate(world, "Gate", WG_BALLS_FIRST);
    wg_entity ball = add_ball(world, 0, -5, 0);
    ok(world, wg_remove_component(world, ball, WG_PHYSICS));
    run(world, 1, NULL);
    edit(world, ball, mesh, diameter, 3);
    run(world, 1, NULL);
    ck_assert_int_eq(count_warnings(world, WG_WARNING_BALL_TOO_LARGE), 1);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_dropped_ball_rolls_over_a_ground_and_rests_on_the_gate) {
    wg_world *world = new_world(backend_at(1));
    ok(world, wg_set_gravity(world, (wg_vec3){0, -9.8, 2}));
    wg_entity gate = add_gate(world, "Gate", WG_BALLS_FIRST);
    wg_entity ground = add_box(world, WG_STATIC, (wg_vec3){0}, 1);
    edit(world, ground, mesh, primitive, WG_PRIMITIVE_GROUND);
    edit(world, ground, mesh, width, 10);
    edit(world, ground, mesh, depth, 60);
    wg_entity ball = add_ball(world, 0, -3, 8);
    edit(world, ball, physics, friction, 0.5);
    ok(world, wg_teleport(world, ball, (wg_vec3){0, 1, 3}, NULL));
    ck_assert_int_eq(run(world, 900, NULL), 1);
    ck_assert(is_shut(world, gate, ball));
    ck_assert_double_eq_tol(side_of(world, ball), RADIUS, 0.02);
    ck_assert_double_eq_tol(motion_of(world, ball).position.y, RADIUS, 0.02);
    ck_assert_double_eq_tol(speed_of(world, ball), 0, 0.01);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_respawn_opens_an_attached_gate_before_the_next_step) {
    wg_world *world = new_world(NULL);
    host *game = host_create(world, _i);
    wg_entity gate = add_gate(world, "Gate", WG_BALLS_FIRST);
    wg_entity ball = new_entity(world, NULL, "ball");
    const wg_vec3 start = {0, RADIUS, 0.6};
    make_player(world, ball, start);
    ok(world, host_bind(game, 0, ball, start, RADIUS));
    ok(world, wg_update(world, FRAME));
    for (int round = 0; round < 2; round++) {
        ok(world, wg_move(world, ball, (wg_vec3){0, RADIUS, -2}, NULL));
        ok(world, wg_update(world, FRAME));
        ck_assert(flap_of(world, gate).solid);
        ok(world, round ? wg_reset_race(world) : wg_respawn(world, ball));
        ck_assert(!is_shut(world, gate, ball));
    }
    wg_world_destroy(world);
    host_destroy(game);
}
END_TEST

START_TEST(an_unbound_entity_has_its_physics_again) {
    wg_world *world = new_world(NULL);
    host *game = host_create(world, _i);
    wg_entity ball = add_ball(world, 0, 0, 0);
    refused(world, host_bind(game, 0, ball, (wg_vec3){2e9, 0, 0}, 1), WG_ERROR_INVALID, "over 1e9");
    ok(world, host_bind(game, 0, ball, (wg_vec3){0, RADIUS, -3}, RADIUS));
    ok(world, wg_unbind(world, ball));
    host_free_body(game, 0);
    ok(world, wg_set_velocity(world, ball, (wg_vec3){0, 0, -2}));
    ok(world, wg_update(world, FRAME));
    ck_assert_double_eq(side_of(world, ball), 3);
    ck_assert_double_eq(speed_of(world, ball), 2);
    wg_world_destroy(world);
    host_destroy(game);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_world_at_its_limits_can_be_saved);
    tcase_add_test(tests, a_racer_races_only_while_it_has_a_transform);
    tcase_add_test(tests, the_events_of_a_long_frame_come_in_order);
    tcase_add_test(tests, a_force_does_not_outlast_a_spell_as_a_static_body);
    tcase_add_test(tests, a_box_that_becomes_a_ground_leaves_a_planar_engine);
    tcase_add_test(tests, a_restore_stands_a_toppled_box_up_again);
    tcase_add_loop_test(tests, turning_a_flipper_on_every_frame_allocates_nothing, 0, 2);
    tcase_add_test(tests, a_ball_without_a_body_is_checked_when_it_grows);
    tcase_add_test(tests, a_dropped_ball_rolls_over_a_ground_and_rests_on_the_gate);
    tcase_add_loop_test(tests, a_respawn_opens_an_attached_gate_before_the_next_step, 0, 2);
    tcase_add_loop_test(tests, an_unbound_entity_has_its_physics_again, 0, 2);
}
