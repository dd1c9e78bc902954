/* Entities, tags and components through the C API, and bad input to it. */
#include "table.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static wg_world *world;

static void set_up(void) {
    world = new_world(backend_at(1));
}

static void tear_down(void) {
    wg_world_destroy(world);
}

START_TEST(ids_go_stale_and_are_not_reused) {
    wg_entity first = new_entity(world, "A", "ball");
    ok(world, wg_entity_remove(world, first));
    wg_entity second = new_entity(world, "A", NULL);
    ck_assert(second != first && !wg_entity_exists(world, first));
    ck_assert(!wg_entity_name(world, first) && !wg_has_tag(world, second, "ball"));
    refused(world, wg_entity_remove(world, first), WG_ERROR_STALE, "stale");
    refused(world, wg_add_tag(world, WG_NO_ENTITY, "x"), WG_ERROR_STALE, "stale");
    refused(world, wg_apply_force(world, 123456789, (wg_vec3){0}), WG_ERROR_STALE, "stale");
}
END_TEST

START_TEST(names_are_unique_text_and_found_after_removals) {
    char name[16];
    for (int i = 0; i < 500; i++) {
        (void)snprintf(name, sizeof name, "é%d", i);
        new_entity(world, name, NULL);
    }
    for (size_t i = 0; i < 250; i++)
        ok(world, wg_entity_remove(world, wg_entity_at(world, i)));
    for (int i = 0; i < 500; i++) {
        (void)snprintf(name, sizeof name, "é%d", i);
        ck_assert_uint_eq(wg_entity_find(world, name),
                          i % 2 ? wg_entity_at(world, (size_t)i / 2) : 0);
    }
    wg_entity entity;
    refused(world, wg_entity_create(world, "é1", &entity), WG_ERROR_INVALID, "already");
    const char *malformed[] = {"", "\xC3", "\xC0\xAF", "\xED\xA0\x80", "\xFF"};
    for (int i = 0; i < COUNT(malformed); i++)
        refused(world, wg_entity_create(world, malformed[i], &entity), WG_ERROR_INVALID, "UTF-8");
}
END_TEST

START_TEST(the_entity_limit_leaves_flaps_aside) {
    add_gate(world, "Gate", WG_BALLS_FIRST);
    wg_entity entity;
    int made = 1;
    while (wg_entity_create(world, NULL, &entity) == WG_OK)
        made++;
    ck_assert_int_eq(made, 200000);
    assert_contains(wg_error(world), "200,000");
}
END_TEST

START_TEST(tags_come_and_go) {
    wg_entity entity = new_entity(world, "A", "red");
    const char *tags[] = {"racer", "green", "blue", "red"};
    for (int i = 0; i < COUNT(tags); i++)
        ok(world, wg_add_tag(world, entity, tags[i]));
    ok(world, wg_remove_tag(world, entity, "green"));
    ok(world, wg_remove_tag(world, entity, "absent"));
    ck_assert_str_eq(wg_tag_at(world, entity, 0), "racer");
    ck_assert_str_eq(wg_tag_at(world, entity, 1), "red");
    ck_assert_str_eq(wg_tag_at(world, entity, 2), "blue");
    ck_assert_ptr_null(wg_tag_at(world, entity, 3));
    ck_assert_uint_eq(wg_first_tagged(world, "blue"), entity);
    ck_assert_uint_eq(wg_first_tagged(world, "green"), WG_NO_ENTITY);
}
END_TEST

START_TEST(defaults_are_the_documented_ones) {
    wg_physics physics = wg_physics_default();
    ck_assert(physics.shape == WG_SHAPE_SPHERE && physics.motion_type == WG_DYNAMIC);
    ck_assert(physics.mass == 1 && physics.friction == 0.5 && physics.restitution == 0.5);
    ck_assert(physics.simulation_hz == 60 && physics.auto_create && !physics.lock_rotation);
    wg_mesh mesh = wg_mesh_default();
    ck_assert(mesh.primitive == WG_PRIMITIVE_BOX && mesh.diameter == 1 && mesh.radius == 0.5);
    wg_wall wall = wg_wall_default();
    ck_assert(wall.height == 1.2 && wall.thickness == 0.1 && wall.friction == 0.05);
    ck_assert(wg_transform_default().rotation.w == 1 && wg_renderable_default().scale.y == 1);
    ck_assert(wg_max_speed(world) == 5000 && wg_gravity(world).y == 0);
}
END_TEST

START_TEST(what_a_component_points_to_is_copied) {
    wg_entity entity = add_wall(world, (wg_vec2){1, 2}, (wg_vec2){3, 4}, 0.5);
    edit(world, entity, wall, height, 3);
    char shape[] = "ship";
    wg_renderable renderable = wg_renderable_default();
    renderable.shape = shape;
    ok(world, wg_set_renderable(world, entity, &renderable));
    shape[0] = 'x';
    wg_wall wall;
    ok(world, wg_get_wall(world, entity, &wall));
    ok(world, wg_get_renderable(world, entity, &renderable));
    ck_assert(wall.point_count == 2 && wall.points[1].z == 4 && wall.height == 3);
    ck_assert_str_eq(renderable.shape, "ship");
}
END_TEST

START_TEST(bad_values_name_their_cause_and_change_nothing) {
    wg_entity ball = add_ball(world, 0, 0, 3);
    wg_entity empty = new_entity(world, "Empty", NULL);
    char *before;
    ok(world, wg_save_memory(world, &before, NULL));
    wg_vec3 nan = {0, NAN, 0};
#define INVALID(call, cause) refused(world, call, WG_ERROR_INVALID, cause)
#define BAD(component, member, value, cause)                                                       \
    do {                                                                                           \
        wg_##component bad = wg_##component##_default();                                           \
        bad.member = value;                                                                        \
        INVALID(wg_set_##component(world, ball, &bad), cause);                                     \
    } while (0)
    BAD(physics, mass, 0, "Physics.mass");
    BAD(physics, restitution, -1, "Physics.restitution");
    BAD(physics, velocity, nan, "Physics.velocity");
    BAD(physics, shape, WG_SHAPE_SEGMENT, "Physics.shapeType");
    BAD(mesh, diameter, 0, "MeshPrimitive.diameter");
    BAD(transform, position.x, 1.1e9, "Transform6DOF.x");
    BAD(transform, rotation.w, 0, "zero quaternion");
    BAD(wall, point_count, 2, "PinballWall.points");
    BAD(renderable, shape, NULL, "Renderable.shape");
    BAD(waypoint, index, 0, "Transform6DOF");
    INVALID(wg_set_gravity(world, nan), "gravity");
    INVALID(wg_set_max_speed(world, 0), "maxSpeed");
    INVALID(wg_set_velocity(world, ball, nan), "velocity");
    INVALID(wg_apply_torque(world, ball, nan), "torque");
    INVALID(wg_teleport(world, ball, nan, NULL), "position");
    INVALID(wg_move(world, ball, (wg_vec3){0}, &(wg_quat){0}), "rotation");
    INVALID(wg_step(world, 0), "frame time");
    INVALID(wg_step(world, 1.001), "frame time");
    INVALID(wg_step(world, NAN), "frame time");
    INVALID(wg_set_clock(world, 0, INFINITY), "time");
    INVALID(wg_set_gate(world, ball, NULL), "NULL");
    INVALID(wg_get_motion(world, ball, NULL), "NULL");
    INVALID(wg_remove_component(world, ball, (wg_component)99), "not a component");
    wg_backend hollow;
    wg_backend_init(&hollow, sizeof hollow);
    INVALID(wg_use_backend(world, &hollow), "name");
    refused(world, wg_update(world, FRAME), WG_ERROR_STATE, "wg_step");
    refused(world, wg_apply_force(world, empty, (wg_vec3){0}), WG_ERROR_STATE, "no moving body");
    refused(world, wg_move(world, empty, (wg_vec3){0}, NULL), WG_ERROR_STATE, "no pose");
    refused(world, wg_gate_hold_open(world, ball, true), WG_ERROR_NOT_FOUND, "PinballGate");

    char *after;
    ok(world, wg_save_memory(world, &after, NULL));
    ck_assert_str_eq(before, after);
    wg_free(before);
    wg_free(after);
}
END_TEST

START_TEST(a_null_world_is_an_error) {
    wg_entity entity;
    wg_event event;
    size_t size;
    const wg_status results[] = {
        wg_step(NULL, FRAME),       wg_update(NULL, FRAME),
        wg_update_until(NULL, 1),   wg_entity_create(NULL, "A", &entity),
        wg_add_tag(NULL, 1, "x"),   wg_check(NULL),
        wg_use_backend(NULL, NULL), wg_snapshot_size(NULL, &size),
        wg_restore(NULL, &size, 8), wg_gate_hold_open(NULL, 1, true),
        wg_unbind(NULL, 1),         wg_set_clock(NULL, 0, 0),
    };
    for (int i = 0; i < COUNT(results); i++)
        ck_assert_int_eq(results[i], WG_ERROR_INVALID);
    ck_assert(!wg_poll_event(NULL, &event, sizeof event) && !wg_entity_find(NULL, "A"));
    assert_contains(wg_error(NULL), "NULL");
    wg_world_destroy(NULL);
}
END_TEST

START_TEST(unpolled_events_wait_in_order) {
    add_gate(world, "Gate", WG_BALLS_FIRST);
    wg_entity ball = add_ball(world, 0, 0, 0);
    uint64_t polled = 0;
    wg_event event;
    for (int frame = 0; frame < 3000; frame++) {
        relaunch(world, ball, 0, -1, 120);
        ok(world, wg_step(world, FRAME));
        if (frame % 3 == 0 && wg_poll_event(world, &event, sizeof event))
            ck_assert_uint_eq(event.frame, ++polled);
    }
    while (wg_poll_event(world, &event, sizeof event))
        ck_assert_uint_eq(event.frame, ++polled);
    ck_assert_uint_eq(polled, 3000);
}
END_TEST

START_TEST(reading_and_writing_back_does_not_disturb_a_run) {
    wg_entity bodies[2];
    for (int i = 0; i < 2; i++) {
        bodies[i] = add_ball(world, 0, 0, 3);
        edit(world, bodies[i], mesh, pivot_at_bottom, true);
        edit(world, bodies[i], physics, motion_type, WG_KINEMATIC);
        edit(world, bodies[i], physics, angular_velocity, ((wg_vec3){1, 2, 3}));
        edit(world, bodies[i], physics, velocity.y, 0.37);
    }
    for (int frame = 0; frame < 100; frame++) {
        run(world, 1, NULL);
        edit(world, bodies[1], mesh, color.r, frame);
        edit(world, bodies[1], physics, friction, frame);
    }
    wg_motion untouched = motion_of(world, bodies[0]);
    wg_motion edited = motion_of(world, bodies[1]);
    ck_assert_mem_eq(&untouched, &edited, sizeof edited);
}
END_TEST

START_TEST(a_body_keeps_its_pose_when_it_goes_or_turns_static) {
    wg_entity ball = add_ball(world, 0, 0, 6);
    run(world, 10, NULL);
    edit(world, ball, physics, motion_type, WG_STATIC);
    run(world, 10, NULL);
    ck_assert_double_eq_tol(side_of(world, ball), 1, 1e-9);
    edit(world, ball, physics, motion_type, WG_DYNAMIC);
    relaunch(world, ball, 0, 1, 6);
    run(world, 10, NULL);
    edit(world, ball, physics, auto_create, false);
    run(world, 10, NULL);
    ck_assert_double_eq_tol(side_of(world, ball), 2, 1e-9);
}
END_TEST

START_TEST(euler_angles_are_roll_then_pitch_then_yaw) {
    wg_entity body = add_ball(world, 0, 0, 0);
    double quarter = acos(0);
    edit(world, body, mesh, rotation, ((wg_vec3){quarter, quarter, 0}));
    wg_quat q = motion_of(world, body).rotation;
    ck_assert(fabs(q.x - 0.5) + fabs(q.y - 0.5) + fabs(q.z + 0.5) + fabs(q.w - 0.5) < 1e-12);

    const wg_vec3 angles[] = {{0.3, -2, 1}, {quarter, 1, 0.5}, {-quarter, 0, 2}};
    for (int i = 0; i < COUNT(angles); i++) {
        edit(world, body, mesh, rotation, angles[i]);
        q = motion_of(world, body).rotation;
        wg_entity copy = add_ball(world, 0, 0, 0);
        edit(world, copy, physics, motion_type, WG_STATIC); /* which holds only angles */
        ok(world, wg_teleport(world, copy, (wg_vec3){0}, &q));
        wg_quat p = motion_of(world, copy).rotation;
        ck_assert_double_eq_tol(fabs(p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w), 1, 1e-12);
    }
}
END_TEST

START_TEST(a_planar_backend_warns_of_motion_along_y) {
    ok(world, wg_use_backend(world, backend_at(0)));
    wg_entity ball = add_ball(world, 0, 0, 0);
    ok(world, wg_set_gravity(world, (wg_vec3){0, -9.8, 1}));
    run(world, 2, NULL);
    ck_assert_uint_eq(wg_warning_count(world), 0);
    ok(world, wg_set_gravity(world, (wg_vec3){0, -9.8, 0}));
    ok(world, wg_set_velocity(world, ball, (wg_vec3){0, 1, 0}));
    run(world, 2, NULL);
    ck_assert_int_eq(count_warnings(world, WG_WARNING_PLANAR), 2);
    ck_assert_double_eq(motion_of(world, ball).position.y, RADIUS);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, ids_go_stale_and_are_not_reused);
    tcase_add_test(tests, names_are_unique_text_and_found_after_removals);
    tcase_add_test(tests, the_entity_limit_leaves_flaps_aside);
    tcase_add_test(tests, tags_come_and_go);
    tcase_add_test(tests, defaults_are_the_documented_ones);
    tcase_add_test(tests, what_a_component_points_to_is_copied);
    tcase_add_test(tests, bad_values_name_their_cause_and_change_nothing);
    tcase_add_test(tests, a_null_world_is_an_error);
    tcase_add_test(tests, unpolled_events_wait_in_order);
    tcase_add_test(tests, reading_and_writing_back_does_not_disturb_a_run);
    tcase_add_test(tests, a_body_keeps_its_pose_when_it_goes_or_turns_static);
    tcase_add_test(tests, euler_angles_are_roll_then_pitch_then_yaw);
    tcase_add_test(tests, a_planar_backend_warns_of_motion_along_y);
}
