/* Paths against gates: sweeps, placing, flat gates, the approach rule and recorded times. */
#include "course.h"

#include <math.h>
#include <string.h>

START_TEST(one_move_takes_three_gates) {
    course *c = straight_course(any_backend(_i));
    expect(fly(c, c->player, AT(0, 0, 35)), "r0 r1 r2 done");
    for (int i = 0; i < 3; i++) {
        assert_near(c->events[i].time, (9 + 10.0 * i) / 35);
        ck_assert_uint_eq(c->events[i].frame, 1);
    }
    end_course(c);
}
END_TEST

START_TEST(gates_count_only_in_path_order) {
    course *c = straight_course(NULL);
    ok(c->world, wg_teleport(c->world, c->gates[1], AT(0, 0, 5), NULL));
    expect(fly(c, c->player, AT(0, 0, 35)), "r0 m1");
    end_course(c);
}
END_TEST

START_TEST(a_teleport_sweeps_nothing) {
    course *c = straight_course(any_backend(_i));
    if (any_backend(_i))
        add_body(c, c->player, AT(0, 0, 0));
    expect(jump(c, c->player, AT(0, 0, 35)), "m0");
    expect(jump(c, c->player, AT(0, 0, 10)), "r0");
    assert_exact(c->events[0].time, 1);

    ok(c->world, wg_teleport(c->world, c->player, AT(0, 0, 20), NULL));
    expect(fly(c, c->player, AT(0, 0, 25)), "r1");
    end_course(c);
}
END_TEST

START_TEST(the_time_does_not_depend_on_the_frame_rate) {
    const int rates[] = {1, 2, 7, 30, 60, 144, 1000};
    const wg_backend *backend = any_backend(_i);
    for (int i = 0; i < COUNT(rates); i++) {
        course *c = straight_course(backend);
        if (backend)
            add_body(c, c->player, AT(0, 0, 7));
        for (int frame = 1; frame <= 2 * rates[i]; frame++) {
            if (!backend)
                ok(c->world, wg_move(c->world, c->player, AT(0, 0, 7.0 * frame / rates[i]), NULL));
            ok(c->world, wg_step(c->world, 1.0 / rates[i]));
        }
        expect(story(c), "r0");
        /* Box2D integrates in float. */
        bool in_float = backend && !strcmp(wg_backend_name(c->world), "box2d");
        near_at(__LINE__, c->events[0].time, 9.0 / 7, in_float ? 1e-4 : 1e-9);
        assert_near(split_of(c, c->player, 1, 0), c->events[0].time);
        end_course(c);
    }
}
END_TEST

START_TEST(a_body_passes_wide_and_turns_back) {
    course *c = straight_course(backend_at(_i));
    ok(c->world, wg_teleport(c->world, c->player, AT(1.5, 0, 0), NULL));
    add_body(c, c->player, AT(0, 0, 14));
    expect(run_frames(c, 60, FRAME), "m0");
    ok(c->world, wg_set_velocity(c->world, c->player, AT(-1.5, 0, -4)));
    expect(run_frames(c, 60, FRAME), "r0");
    end_course(c);
}
END_TEST

START_TEST(a_moved_gate_is_tested_where_it_is_now) {
    course *c = straight_course(NULL);
    expect(fly(c, c->player, AT(0, 0, 5)), "");
    ok(c->world, wg_move(c->world, c->gates[0], AT(0, 0, 5.5), NULL));
    expect(run_frames(c, 1, 1), "r0");
    assert_vector(c->events[0].position, AT(0, 0, 5.5));
    end_course(c);
}
END_TEST

static course *flat_course(const wg_backend *backend, wg_waypoint_shape shape) {
    course *c = empty_course(backend);
    for (int i = 0; i < 3; i++)
        add_gate(c, i, shape, AT(0, 0, 10.0 * (i + 1)));
    return c;
}

/* Flies along Z through gate 0's plane, and ends the course. */
static bool gets_through(course *c, double x, double y) {
    ok(c->world, wg_teleport(c->world, c->player, AT(x, y, 0), NULL));
    fly(c, c->player, AT(x, y, 16));
    ck_assert_int_eq(c->event_count, 1);
    assert_near(c->events[0].time, 10.0 / 16);
    bool reached = c->events[0].type == WG_EVENT_REACHED;
    end_course(c);
    return reached;
}

START_TEST(a_rect_has_edges) {
    const struct {
        double x, y;
        bool inside;
    } shots[] = {{0.19, 0, true}, {0.21, 0, false}, {-0.19, 0, true}, {-0.21, 0, false},
                 {0.2, 1, true},  {0, 1.01, false}, {0, -1.01, false}};
    for (int i = 0; i < COUNT(shots); i++) {
        course *c = flat_course(any_backend(_i), WG_WAYPOINT_RECT);
        EDIT(c, c->gates[0], waypoint, width, 0.4);
        ck_assert(gets_through(c, shots[i].x, shots[i].y) == shots[i].inside);

        /* On its side, by an up vector that is neither unit nor square to the facing. */
        c = flat_course(any_backend(_i), WG_WAYPOINT_RECT);
        EDIT(c, c->gates[0], waypoint, width, 0.4);
        EDIT(c, c->gates[0], waypoint, up, AT(4, 0, 3));
        ck_assert(gets_through(c, shots[i].y, shots[i].x) == shots[i].inside);
    }
}
END_TEST

START_TEST(a_ring_is_round_and_a_default_rect_is_its_square) {
    ck_assert(gets_through(flat_course(NULL, WG_WAYPOINT_RING), 1, 0));
    ck_assert(gets_through(flat_course(NULL, WG_WAYPOINT_RING), 0.7, -0.7));
    ck_assert(!gets_through(flat_course(NULL, WG_WAYPOINT_RING), 0.71, 0.71));
    ck_assert(gets_through(flat_course(NULL, WG_WAYPOINT_RECT), 1, -1));
    ck_assert(!gets_through(flat_course(NULL, WG_WAYPOINT_RECT), 1.001, 0));
}
END_TEST

/* These run for rings and for rects. */
START_TEST(a_flat_gate_is_one_way) {
    course *c = flat_course(NULL, (wg_waypoint_shape)_i);
    expect(jump(c, c->player, AT(0, 0, 15)), "");
    expect(fly(c, c->player, AT(0, 0, 5)), "");
    expect(fly(c, c->player, AT(9, 0, 15)), "m0");
    expect(fly(c, c->player, AT(9, 0, 5)), "");
    expect(fly(c, c->player, AT(9, 0, 15)), "");
    expect(jump(c, c->player, AT(0, 0, 10)), "");
    expect(fly(c, c->player, AT(0, 0, 5)), "");
    expect(fly(c, c->player, AT(0, 0, 15)), "r0");
    end_course(c);
}
END_TEST

START_TEST(landing_on_the_plane_counts_once) {
    course *c = empty_course(NULL);
    add_gate(c, 0, (wg_waypoint_shape)_i, AT(0, 0, 10));
    EDIT(c, c->player, track, laps, 3);
    expect(fly(c, c->player, AT(0, 0, 10)), "r0 lap1");
    assert_exact(c->events[0].time, 1);
    expect(run_frames(c, 1, 1), "");
    expect(fly(c, c->player, AT(0, 0, 11)), "");
    expect(fly(c, c->player, AT(0, 0, 10)), "");
    expect(fly(c, c->player, AT(0, 0, 11)), "");
    expect(fly(c, c->player, AT(0, 0, 9)), "");
    expect(fly(c, c->player, AT(0, 0, 12)), "r0 lap2");
    end_course(c);
}
END_TEST

START_TEST(flat_gates_are_always_swept) {
    course *c = flat_course(NULL, (wg_waypoint_shape)_i);
    EDIT(c, c->player, track, sweep, false);
    expect(fly(c, c->player, AT(0, 0, 40)), "r0 r1 r2 done");
    assert_near(c->events[1].time, 0.5);
    end_course(c);
}
END_TEST

START_TEST(taking_a_flat_gate_does_not_miss_its_neighbour) {
    for (int degrees = 0; degrees < 360; degrees++) {
        wg_quat turn = {0, sin(degrees / 114.6), 0, cos(degrees / 114.6)};
        course *c = empty_course(NULL);
        for (int i = 0; i < 2; i++) {
            wg_entity gate = add_gate(c, i, WG_WAYPOINT_RING, rotated(turn, AT(5.0 * i, 0, 10)));
            EDIT(c, gate, waypoint, forward, rotated(turn, AT(0, 0, 1)));
        }
        expect(fly(c, c->player, rotated(turn, AT(0.1, 0, 13))), "r0");
        end_course(c);
    }
}
END_TEST

/* A hairpin: each gate's forward points at the next, and so back at the racer. */
static course *hairpin(wg_miss_rule rule) {
    course *c = empty_course(NULL);
    add_gate(c, 0, WG_WAYPOINT_SPHERE, AT(0, 0, 20));
    add_gate(c, 1, WG_WAYPOINT_SPHERE, AT(0, 0, 5));
    EDIT(c, c->gates[0], waypoint, forward, AT(0, 0, -1));
    EDIT(c, c->player, track, miss_rule, rule);
    EDIT(c, c->player, track, laps, 2);
    return c;
}

START_TEST(approach_has_no_false_misses) {
    course *c = hairpin((wg_miss_rule)_i);
    for (int z = 1; z <= 35; z++) {
        ok(c->world, wg_move(c->world, c->player, AT(0, 0, 20 - fabs(20.0 - z)), NULL));
        ok(c->world, wg_step(c->world, FRAME));
    }
    expect(story(c), _i == WG_MISS_APPROACH ? "r0 r1 lap1" : "m0 r0 m1 r1 lap1 m0");
    end_course(c);
}
END_TEST

START_TEST(approach_comes_from_the_placing_and_then_the_gate_before) {
    course *c = hairpin(WG_MISS_APPROACH);
    expect(jump(c, c->player, AT(-30, 0, 20)), "");
    expect(fly(c, c->player, AT(1, 9, 40)), "");
    expect(fly(c, c->player, AT(1.1, 9, 20)), "m0");
    expect(fly(c, c->player, AT(0, 0, 20)), "r0");
    expect(fly(c, c->player, AT(9, 0, 4)), "");
    expect(fly(c, c->player, AT(9, 0, 3.9)), "m1");
    expect(fly(c, c->player, AT(0, 0, 5)), "r1 lap1");
    expect(fly(c, c->player, AT(9, 0, 21)), "");
    expect(fly(c, c->player, AT(9, 0, 21.1)), "m0");
    end_course(c);
}
END_TEST

START_TEST(recorded_times_may_be_negative_or_repeat) {
    course *c = straight_course(NULL);
    ok(c->world, wg_set_clock(c->world, 0, -100));
    ok(c->world, wg_move(c->world, c->player, AT(0, 0, 18), NULL));
    ok(c->world, wg_update_until(c->world, -90));
    ok(c->world, wg_move(c->world, c->player, AT(0, 0, 25), NULL));
    ok(c->world, wg_update_until(c->world, -90));
    expect(story(c), "r0 r1");
    assert_near(c->events[0].time, -95);
    assert_exact(c->events[1].time, -90);
    assert_near(split_of(c, c->player, 1, 0), 5);
    assert_near(split_of(c, c->player, 1, 1), 10);
    end_course(c);
}
END_TEST

START_TEST(a_sparse_path_is_timed_from_its_last_sample) {
    course *c = straight_course(NULL);
    expect(run_frames(c, 3, 1), "");
    refused(c->world, wg_move_since(c->world, c->player, AT(0, 0, 12), 3.5), WG_ERROR_INVALID,
            "since");
    refused(c->world, wg_move_since(c->world, c->player, AT(0, 0, 12), NAN), WG_ERROR_INVALID,
            "since");
    ck_assert_int_eq(wg_move_since(c->world, c->player, AT(0, 0, NAN), 0), WG_ERROR_INVALID);
    ok(c->world, wg_move_since(c->world, c->player, AT(0, 0, 18), 0));
    expect(run_frames(c, 1, 1), "r0");
    assert_near(c->events[0].time, 2);
    assert_near(split_of(c, c->player, 1, 0), 2);
    expect(fly(c, c->player, AT(0, 0, 20)), "r1");
    assert_near(c->events[0].time, 4.5);
    end_course(c);
}
END_TEST

START_TEST(the_rules_work_without_a_world) {
    wg_waypoint gate = wg_waypoint_default();
    wg_vec3 center = AT(0, 0, 100);
    ck_assert_int_eq(wg_waypoint_test(&gate, center, AT(0, 0, 0)), WG_VERDICT_NONE);
    ck_assert_int_eq(wg_waypoint_test(&gate, center, AT(48, 64, 100)), WG_VERDICT_REACHED);
    ck_assert_int_eq(wg_waypoint_test(&gate, center, AT(0, 0, 181)), WG_VERDICT_MISSED);
    ck_assert_int_eq(wg_waypoint_test(&gate, center, AT(0, 0, NAN)), WG_VERDICT_NONE);
    ck_assert_int_eq(wg_waypoint_test(NULL, center, center), WG_VERDICT_NONE);
    ck_assert_int_eq(wg_waypoint_sweep(NULL, center, center, center, NULL), WG_VERDICT_NONE);
    ck_assert_int_eq(wg_waypoint_sweep(&gate, center, center, center, NULL), WG_VERDICT_REACHED);

    double fraction = -1;
    ck_assert(!wg_waypoint_sweep(&gate, center, AT(0, 0, 10), AT(0, 0, -500), &fraction));
    assert_exact(fraction, -1);
    ck_assert_int_eq(wg_waypoint_sweep(&gate, center, AT(80, 0, 0), AT(80, 0, 400), &fraction),
                     WG_VERDICT_REACHED);
    assert_near(fraction, 0.25);
    ck_assert_int_eq(wg_waypoint_sweep(&gate, center, AT(81, 0, 0), AT(81, 0, 400), &fraction),
                     WG_VERDICT_MISSED);
    assert_exact(fraction, 1);
}
END_TEST

START_TEST(a_long_path_finds_a_small_sphere) {
    wg_waypoint gate = wg_waypoint_default();
    gate.radius = 0.005;
    double fraction = 0;
    wg_vec3 center = AT(0, 0, 0);
    ck_assert_int_eq(
        wg_waypoint_sweep(&gate, center, AT(0.003, 0, -1e8), AT(0.003, 0, 1e8), &fraction),
        WG_VERDICT_REACHED);
    near_at(__LINE__, (fraction - 0.5) * 2e8, -0.004, 1e-7);
    ck_assert_int_eq(wg_waypoint_sweep(&gate, center, AT(0.006, 0, -1e8), AT(0.006, 0, 1e8), NULL),
                     WG_VERDICT_MISSED);
}
END_TEST

void add_tests(TCase *tests) {
    add_course_test(tests, one_move_takes_three_gates);
    tcase_add_test(tests, gates_count_only_in_path_order);
    add_course_test(tests, a_teleport_sweeps_nothing);
    add_course_test(tests, the_time_does_not_depend_on_the_frame_rate);
    add_backend_test(tests, a_body_passes_wide_and_turns_back);
    tcase_add_test(tests, a_moved_gate_is_tested_where_it_is_now);
    add_course_test(tests, a_rect_has_edges);
    tcase_add_test(tests, a_ring_is_round_and_a_default_rect_is_its_square);
    tcase_add_loop_test(tests, a_flat_gate_is_one_way, WG_WAYPOINT_RING, WG_WAYPOINT_RECT + 1);
    tcase_add_loop_test(tests, landing_on_the_plane_counts_once, WG_WAYPOINT_RING,
                        WG_WAYPOINT_RECT + 1);
    tcase_add_loop_test(tests, flat_gates_are_always_swept, WG_WAYPOINT_RING, WG_WAYPOINT_RECT + 1);
    tcase_add_test(tests, taking_a_flat_gate_does_not_miss_its_neighbour);
    tcase_add_loop_test(tests, approach_has_no_false_misses, 0, 2);
    tcase_add_test(tests, approach_comes_from_the_placing_and_then_the_gate_before);
    tcase_add_test(tests, recorded_times_may_be_negative_or_repeat);
    tcase_add_test(tests, a_sparse_path_is_timed_from_its_last_sample);
    tcase_add_test(tests, the_rules_work_without_a_world);
    tcase_add_test(tests, a_long_path_finds_a_small_sphere);
}
