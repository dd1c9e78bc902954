/* Gates that move and turn. */
#include "course.h"
#include "random.h"

#include <math.h>

#define X_AXIS AT(1, 0, 0)
#define Y_AXIS AT(0, 1, 0)

static void turn(course *c, wg_entity gate, wg_quat rotation) {
    ok(c->world, wg_move(c->world, gate, motion_of(c->world, gate).position, &rotation));
}

START_TEST(a_ring_at_any_speed_is_taken_in_every_pass) {
    const double speeds[] = {0, -2, -5, -20, -3000, 5, 19};
    const double speed = speeds[_i];
    uint64_t seed = 1;
    course *c = empty_course(NULL);
    wg_entity ring = add_ring(c, 0, AT(0, 0, 5), AT(0, 0, 1), 3);
    int taken = 0;
    bool ran = true; /* one assertion for all frames, because Check writes each one to a file */
    for (int pass = 0; pass < 1000; pass++) {
        double start = random_between(&seed, 5, 6);
        double frame = random_magnitude(&seed, 0.005, 0.2);
        double meeting = start / (20 - speed);
        double began = wg_time(c->world);
        ran &= !wg_reset_race(c->world) && !wg_teleport(c->world, ring, AT(0, 0, start), NULL);
        for (int i = 1; (i - 2) * frame < meeting; i++)
            ran &= !wg_move(c->world, ring, AT(0, 0, start + speed * i * frame), NULL) &&
                   !wg_move(c->world, c->player, AT(0, 0, 20 * i * frame), NULL) &&
                   !wg_update(c->world, frame);
        for (wg_event e; wg_poll_event(c->world, &e, sizeof e);)
            taken += e.type == WG_EVENT_REACHED && fabs(e.time - began - meeting) < 1e-6;
    }
    ck_assert(ran);
    ck_assert_int_eq(taken, 1000);
    end_course(c);
}
END_TEST

START_TEST(a_gate_passes_over_a_ship_at_rest) {
    for (wg_waypoint_shape shape = WG_WAYPOINT_SPHERE; shape <= WG_WAYPOINT_RECT; shape++) {
        course *c = empty_course(any_backend(_i));
        wg_entity gate = add_gate(c, 0, shape, AT(0, 0, 10));
        if (shape == WG_WAYPOINT_RECT)
            set_position(c->world, gate, AT(0, 0, -30));
        else
            glide(c, gate, AT(0, 0, -30));
        expect(run_frames(c, 1, 1), "r0 done");
        assert_near(c->events[0].time, shape == WG_WAYPOINT_SPHERE ? 9.0 / 40 : 0.25);
        assert_vector(c->events[0].position, AT(0, 0, -30));
        end_course(c);
    }
}
END_TEST

START_TEST(a_gate_with_a_body_is_swept) {
    course *c = empty_course(backend_at(_i));
    wg_entity gate = add_gate(c, 0, WG_WAYPOINT_RING, AT(0, 0, 10));
    wg_physics physics = wg_physics_default();
    physics.motion_type = WG_KINEMATIC;
    physics.velocity.z = -16;
    ok(c->world, wg_set_physics(c->world, gate, &physics));
    expect(run_frames(c, 4, 0.25), "r0 done");
    ck_assert_double_eq_tol(c->events[0].time, 10.0 / 16, 1e-5);
    end_course(c);
}
END_TEST

START_TEST(a_teleported_gate_sweeps_nothing) {
    course *c = empty_course(NULL);
    wg_entity gate = add_gate(c, 0, WG_WAYPOINT_RING, AT(0, 0, 10));
    glide(c, gate, AT(0, 0, 8));
    expect(jump(c, gate, AT(0, 0, -10)), "");
    ok(c->world, wg_teleport(c->world, gate, AT(0, 0, 3), NULL));
    expect(fly(c, gate, AT(0, 0, -1)), "r0 done");
    assert_near(c->events[0].time, 1.75);
    end_course(c);
}
END_TEST

START_TEST(only_relative_motion_counts) {
    course *c = empty_course(NULL);
    wg_entity gate = add_gate(c, 0, WG_WAYPOINT_RING, AT(0, 0, 1));
    EDIT(c, gate, waypoint, oriented, true);
    for (int i = 1; i <= 9; i++) {
        wg_quat carousel = turn_about(Y_AXIS, 2.0 * i);
        wg_vec3 ship = rotated(carousel, AT(0, 0, i < 9 ? -1 : 3));
        ok(c->world, wg_move(c->world, gate, AT(50.0 * i, 0, 0), &carousel));
        expect(fly(c, c->player, AT(50.0 * i + ship.x, 0, ship.z)), i < 9 ? "" : "r0 done");
    }
    assert_near(c->events[0].time, 8.25);
    end_course(c);
}
END_TEST

START_TEST(a_turning_gate_sweeps_but_a_spinning_sphere_does_not) {
    course *c = empty_course(NULL);
    wg_entity gate = add_gate(c, 0, _i ? WG_WAYPOINT_SPHERE : WG_WAYPOINT_RING, AT(0, -3, 0.1));
    EDIT(c, gate, waypoint, radius, _i ? 2.9 : 4);
    EDIT(c, gate, waypoint, oriented, true);
    turn(c, gate, turn_about(X_AXIS, _i ? -3 : -0.3));
    expect(run_frames(c, 1, 1), _i ? "" : "r0 done");
    end_course(c);
}
END_TEST

START_TEST(a_flat_gate_with_no_direction_of_its_own_turns_with_its_entity) {
    course *c = empty_course(NULL);
    wg_entity gate = add_gate(c, 0, WG_WAYPOINT_RING, AT(5, 0, 0));
    EDIT(c, gate, waypoint, oriented, _i);
    wg_quat east = turn_about(Y_AXIS, PI / 2);
    ok(c->world, wg_teleport(c->world, gate, AT(5, 0, 0), &east));
    expect(fly(c, c->player, AT(10, 0, 0)), "r0 done");
    ck_assert_int_eq(waypoint_of(c, gate).oriented, _i);
    end_course(c);
}
END_TEST

START_TEST(a_snapshot_brings_a_moved_gate_back) {
    static char buffer[4096];
    course *c = empty_course(any_backend(_i));
    wg_entity gate = add_gate(c, 0, WG_WAYPOINT_RING, AT(0, 0, 10));
    size_t size = 0;
    size_t later = 0;
    ok(c->world, wg_snapshot(c->world, buffer, sizeof buffer, &size));
    turn(c, gate, turn_about(Y_AXIS, 1));
    fly(c, gate, AT(5, 0, 10));
    glide(c, gate, AT(0, 0, -5));
    ok(c->world, wg_snapshot_size(c->world, &later));
    ck_assert_uint_eq(later, size);
    ok(c->world, wg_restore(c->world, buffer, size));
    assert_vector(motion_of(c->world, gate).position, AT(0, 0, 10));
    assert_exact(motion_of(c->world, gate).rotation.w, 1);
    expect(run_frames(c, 1, 1), "");
    end_course(c);
}
END_TEST

START_TEST(a_move_that_awaits_its_frame_outlasts_a_save_or_a_snapshot) {
    static char buffer[4096];
    course *c = empty_course(NULL);
    wg_entity gate = add_gate(c, 0, WG_WAYPOINT_RING, AT(0, 0, 10));
    glide(c, gate, AT(0, 0, -10));
    if (_i) {
        reload(c);
    } else {
        ok(c->world, wg_snapshot(c->world, buffer, sizeof buffer, NULL));
        run_frames(c, 1, 1);
        ok(c->world, wg_restore(c->world, buffer, sizeof buffer));
    }
    expect(run_frames(c, 1, 1), "r0 done");
    assert_near(c->events[0].time, 0.5);
    end_course(c);
}
END_TEST

START_TEST(a_moving_gate_can_be_rewritten_or_removed) {
    course *c = empty_course(NULL);
    for (int i = 0; i < 3; i++)
        add_gate(c, 2 - i, WG_WAYPOINT_RING, AT(0, 0, 30 - 10.0 * i));
    for (int i = 0; i < 3; i++)
        glide(c, c->gates[i], AT(0, 0, -10 - 10.0 * i));
    ok(c->world, wg_entity_remove(c->world, c->gates[0]));
    EDIT(c, c->gates[2], waypoint, radius, 2);
    expect(run_frames(c, 1, 1), "r0 r1 done");
    end_course(c);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_ring_at_any_speed_is_taken_in_every_pass, 0, 7);
    add_course_test(tests, a_gate_passes_over_a_ship_at_rest);
    add_backend_test(tests, a_gate_with_a_body_is_swept);
    tcase_add_test(tests, a_teleported_gate_sweeps_nothing);
    tcase_add_test(tests, only_relative_motion_counts);
    tcase_add_loop_test(tests, a_turning_gate_sweeps_but_a_spinning_sphere_does_not, 0, 2);
    tcase_add_loop_test(tests, a_flat_gate_with_no_direction_of_its_own_turns_with_its_entity, 0,
                        2);
    add_course_test(tests, a_snapshot_brings_a_moved_gate_back);
    tcase_add_loop_test(tests, a_move_that_awaits_its_frame_outlasts_a_save_or_a_snapshot, 0, 2);
    tcase_add_test(tests, a_moving_gate_can_be_rewritten_or_removed);
}
