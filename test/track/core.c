/* The basic rules: order, latches, events, colours, errors and warnings. */
#include "course.h"

#include <math.h>

START_TEST(defaults) {
    wg_waypoint waypoint = wg_waypoint_default();
    ck_assert_int_eq(waypoint.index, 0);
    ck_assert_int_eq(waypoint.shape, WG_WAYPOINT_SPHERE);
    assert_exact(waypoint.radius, 80);
    assert_vector(waypoint.forward, AT(0, 0, 1));
    assert_vector(waypoint.up, AT(0, 1, 0));
    ck_assert(!waypoint.reached && !waypoint.missed);
    ck_assert(waypoint.width == WG_AUTO && waypoint.height == WG_AUTO);

    wg_track track = wg_track_default();
    ck_assert(track.current_index == 0 && track.total_count == 0 && !track.completed);
    ck_assert(track.sweep && track.laps == 1 && track.miss_rule == WG_MISS_AUTO);
}
END_TEST

START_TEST(events_carry_their_payloads) {
    course *c = straight_course(any_backend(_i));
    ok(c->world, wg_teleport(c->world, c->gates[0], AT(0.25, 0.5, 10), NULL));
    expect(fly(c, c->player, AT(9, 0, 12)), "m0");
    wg_event missed = c->events[0];
    expect(fly(c, c->player, AT(0, 0, 10)), "r0");
    const wg_event both[] = {missed, c->events[0]};
    for (int i = 0; i < 2; i++) {
        ck_assert(both[i].entity == c->gates[0] && both[i].player == c->player);
        ck_assert(both[i].index == 0 && both[i].total == 3 && both[i].lap == 1);
        ck_assert_uint_eq(both[i].frame, (unsigned)i + 1);
        assert_vector(both[i].position, AT(0.25, 0.5, 10));
    }
    expect(wg_event_name(both[0].type), "wingman.waypoint.missed");
    expect(wg_event_name(both[1].type), "wingman.waypoint.reached");

    expect(fly(c, c->player, AT(0, 0, 30)), "r1 r2 done");
    expect(wg_event_name(c->events[2].type), "wingman.track.completed");
    ck_assert(c->events[2].total == 3 && c->events[2].entity == WG_NO_ENTITY);
    assert_exact(c->events[2].time, c->events[1].time);
    end_course(c);
}
END_TEST

START_TEST(the_final_gate_completes_once) {
    course *c = straight_course(any_backend(_i));
    expect(fly(c, c->player, AT(0, 0, 20)), "r0 r1");
    ck_assert(track_of(c, c->player).current_index == 2 && !track_of(c, c->player).completed);
    ck_assert(waypoint_of(c, c->gates[1]).reached && !waypoint_of(c, c->gates[2]).reached);
    expect(fly(c, c->player, AT(0, 0, 30)), "r2 done");
    ck_assert(track_of(c, c->player).current_index == 3 && track_of(c, c->player).completed);
    expect(fly(c, c->player, AT(0, 0, 0)), "");
    expect(fly(c, c->player, AT(0, 0, 40)), "");
    end_course(c);
}
END_TEST

/* These run with `sweep` off and on. */
START_TEST(the_sphere_includes_its_surface) {
    course *c = straight_course(NULL);
    EDIT(c, c->player, track, sweep, _i);
    expect(fly(c, c->player, AT(0, 0, nextafter(9, 0))), "");
    expect(fly(c, c->player, AT(0, 0, 9)), "r0");
    assert_near(c->events[0].time, 2);
    end_course(c);
}
END_TEST

START_TEST(a_miss_needs_more_than_a_radius) {
    course *c = straight_course(NULL);
    EDIT(c, c->player, track, sweep, _i);
    EDIT(c, c->gates[0], waypoint, forward, AT(0, 0, 50));
    expect(fly(c, c->player, AT(5, 0, 11)), "");
    expect(fly(c, c->player, AT(5, 0, nextafter(11, 12))), "m0");
    end_course(c);
}
END_TEST

START_TEST(passing_wide_misses_once_and_recovers) {
    course *c = straight_course(any_backend(_i));
    expect(jump(c, c->player, AT(1.5, 0, 0)), "");
    expect(fly(c, c->player, AT(1.5, 0, 12)), "m0");
    assert_exact(c->events[0].time, 2);
    expect(fly(c, c->player, AT(1.5, 0, 5)), "");
    expect(fly(c, c->player, AT(1.5, 0, 14)), "");
    ck_assert(progress_of(c, c->player).missed && track_of(c, c->player).current_index == 0);
    expect(fly(c, c->player, AT(0, 0, 10)), "r0");
    ck_assert(waypoint_of(c, c->gates[0]).reached && waypoint_of(c, c->gates[0]).missed);
    ck_assert(!progress_of(c, c->player).missed);
    end_course(c);
}
END_TEST

START_TEST(only_the_active_gate_is_tested) {
    course *c = straight_course(any_backend(_i));
    expect(jump(c, c->player, AT(-5, 0, 20)), "m0");
    expect(fly(c, c->player, AT(0, 0, 20)), "");
    expect(fly(c, c->player, AT(5, 0, 35)), "");
    ck_assert(!waypoint_of(c, c->gates[1]).reached && !waypoint_of(c, c->gates[1]).missed);
    end_course(c);
}
END_TEST

START_TEST(index_gives_the_order) {
    course *c = empty_course(NULL);
    add_gate(c, 2, WG_WAYPOINT_SPHERE, AT(0, 0, 30));
    add_gate(c, 0, WG_WAYPOINT_SPHERE, AT(0, 0, 10));
    add_gate(c, 1, WG_WAYPOINT_SPHERE, AT(0, 0, 20));
    expect(fly(c, c->player, AT(0, 0, 35)), "r0 r1 r2 done");
    ck_assert(wg_waypoint_at(c->world, 2) == c->gates[0]);
    ck_assert(!wg_waypoint_at(c->world, 3) && !wg_waypoint_at(c->world, -1));
    ck_assert_uint_eq(wg_warning_count(c->world), 0);
    end_course(c);
}
END_TEST

START_TEST(total_count_is_filled_once) {
    course *c = empty_course(NULL);
    expect(run_frames(c, 1, 1), "");
    add_gate(c, 0, WG_WAYPOINT_SPHERE, AT(0, 0, 10));
    ck_assert_int_eq(progress_of(c, c->player).total_count, 1);
    add_gate(c, 1, WG_WAYPOINT_SPHERE, AT(0, 0, 20));
    expect(run_frames(c, 1, 1), "");
    ck_assert_int_eq(track_of(c, c->player).total_count, 2);
    add_gate(c, 2, WG_WAYPOINT_SPHERE, AT(0, 0, 30));
    expect(fly(c, c->player, AT(0, 0, 35)), "r0 r1 done");
    end_course(c);
}
END_TEST

START_TEST(total_count_is_kept) {
    course *c = straight_course(NULL);
    EDIT(c, c->player, track, total_count, _i ? 4 : 2);
    expect(fly(c, c->player, AT(0, 0, 35)), _i ? "r0 r1 r2" : "r0 r1 done");
    ck_assert_int_eq(c->events[0].total, _i ? 4 : 2);
    ck_assert_int_eq(count_warnings(c->world, WG_WARNING_INDEX_MISSING), _i);
    end_course(c);
}
END_TEST

START_TEST(nothing_advances_without_a_whole_player) {
    course *c = straight_course(NULL);
    wg_entity second = add_racer(c, "Second", "player", AT(0, 0, 10));
    if (_i == 0) {
        ok(c->world, wg_remove_tag(c->world, second, "player"));
        ok(c->world, wg_remove_tag(c->world, c->player, "player"));
    } else if (_i < 3) {
        ok(c->world, wg_remove_component(c->world, c->player, _i == 1 ? WG_TRACK : WG_TRANSFORM));
    }
    expect(run_frames(c, 2, 1), "");
    ck_assert(!waypoint_of(c, c->gates[0]).reached);

    ok(c->world, wg_entity_remove(c->world, c->player));
    expect(run_frames(c, 1, 1), _i ? "Second:r0" : "");
    end_course(c);
}
END_TEST

START_TEST(the_track_sees_this_frames_pose) {
    course *c = straight_course(backend_at(_i));
    EDIT(c, c->player, track, sweep, false);
    add_body(c, c->player, AT(0, 0, 20));
    expect(run_frames(c, 1, 0.5), "r0");
    wg_transform transform;
    ok(c->world, wg_get_transform(c->world, c->player, &transform));
    near_at(__LINE__, transform.position.z, 10, 1e-4);
    end_course(c);
}
END_TEST

START_TEST(unswept_tests_one_position_and_one_gate) {
    course *c = straight_course(any_backend(_i));
    EDIT(c, c->player, track, sweep, false);
    EDIT(c, c->player, track, miss_rule, WG_MISS_FORWARD);
    expect(fly(c, c->player, AT(0, 0, 35)), "m0");
    ok(c->world, wg_teleport(c->world, c->gates[1], AT(0, 0, 10.5), NULL));
    ok(c->world, wg_teleport(c->world, c->gates[2], AT(0, 0, 5), NULL));
    expect(fly(c, c->player, AT(0, 0, 10)), "r0");
    assert_exact(c->events[0].time, 2);
    expect(run_frames(c, 1, 1), "r1");
    expect(run_frames(c, 1, 1), "m2");
    end_course(c);
}
END_TEST

static void assert_paint(course *c, int gate, wg_vec3 color, double emissive) {
    wg_renderable seen;
    ok(c->world, wg_get_renderable(c->world, c->gates[gate], &seen));
    assert_vector(AT(seen.color.r, seen.color.g, seen.color.b), color);
    assert_near(seen.emissive, emissive);
}

START_TEST(colours_show_state_from_the_first_frame) {
    course *c = straight_course(any_backend(_i));
    assert_paint(c, 0, AT(1, 1, 1), 0);
    expect(fly(c, c->player, AT(0, 0, 10)), "r0");
    EDIT(c, c->gates[2], renderable, emissive, 7);
    assert_paint(c, 0, AT(0.15, 0.9, 0.3), 0.5);
    assert_paint(c, 1, AT(1, 0.85, 0.1), 0.8);
    assert_paint(c, 2, AT(0.15, 0.25, 0.6), 0.25);
    expect(fly(c, c->player, AT(5, 0, 25)), "m1");
    assert_paint(c, 1, AT(1, 0.15, 0.1), 0.8);
    expect(fly(c, c->player, AT(0, 0, 20)), "r1");
    assert_paint(c, 1, AT(0.15, 0.9, 0.3), 0.5);
    expect(fly(c, c->player, AT(0, 0, 30)), "r2 done");
    assert_paint(c, 2, AT(0.15, 0.9, 0.3), 0.5);
    end_course(c);
}
END_TEST

START_TEST(the_active_gate_pulses) {
    course *c = straight_course(NULL);
    EDIT(c, c->gates[0], waypoint, missed, _i);
    const double quarters[] = {1, 0.8, 0.6, 0.8};
    for (int i = 0; i < 12; i++) {
        expect(run_frames(c, 1, 1 / 1.5 / 4), "");
        assert_paint(c, 0, AT(1, _i ? 0.15 : 0.85, 0.1), quarters[i % 4]);
    }
    end_course(c);
}
END_TEST

START_TEST(bad_gates_are_refused) {
    course *c = straight_course(NULL);
    wg_waypoint bad[7];
    for (int i = 0; i < COUNT(bad); i++)
        bad[i] = waypoint_of(c, c->gates[0]);
    bad[0].forward = AT(0, 0, 0);
    bad[1].radius = 0;
    bad[2].radius = -1;
    bad[3].radius = NAN;
    bad[4].index = -1;
    bad[5].shape = bad[6].shape = WG_WAYPOINT_RECT;
    bad[5].up = AT(0, 0, -2);
    bad[6].width = 0;
    const char *causes[] = {"forward", "radius", "radius", "radius", "index", "parallel", "width"};
    for (int i = 0; i < COUNT(bad); i++)
        refused(c->world, wg_set_waypoint(c->world, c->gates[0], &bad[i]), WG_ERROR_INVALID,
                causes[i]);

    wg_waypoint good = wg_waypoint_default();
    ck_assert_int_ne(wg_set_waypoint(c->world, new_entity(c->world, "Bare", NULL), &good), WG_OK);
    assert_contains(wg_error(c->world), "Transform6DOF");
    expect(fly(c, c->player, AT(0, 0, 35)), "r0 r1 r2 done");
    end_course(c);
}
END_TEST

static void assert_only_warning(course *c, wg_warning_code code, const char *path,
                                const char *part) {
    ok(c->world, wg_check(c->world));
    ok(c->world, wg_check(c->world));
    ck_assert_uint_eq(wg_warning_count(c->world), 1);
    wg_warning warning;
    ok(c->world, wg_get_warning(c->world, 0, &warning, sizeof warning));
    ck_assert_int_eq(warning.code, code);
    expect(warning.path, path);
    assert_contains(warning.message, part);
}

START_TEST(a_forward_over_one_percent_off_warns) {
    course *c = straight_course(NULL);
    EDIT(c, c->gates[0], waypoint, forward, AT(0, 0, 1.01));
    EDIT(c, c->gates[1], waypoint, forward, AT(0, 0, 0.99));
    EDIT(c, c->gates[2], waypoint, forward, AT(0, 0, _i ? 1.011 : 0.989));
    assert_only_warning(c, WG_WARNING_FORWARD_LENGTH, "Gate2.Waypoint.fx", _i ? "1.011" : "0.989");
    end_course(c);
}
END_TEST

START_TEST(a_missing_index_stalls_and_warns) {
    course *c = straight_course(NULL);
    EDIT(c, c->gates[2], waypoint, index, 1000000000);
    assert_only_warning(c, WG_WARNING_INDEX_MISSING, "Gate2.Waypoint.index", "index 2 is missing");
    expect(fly(c, c->player, AT(0, 0, 35)), "r0 r1");
    ck_assert(!progress_of(c, c->player).gate && !progress_of(c, c->player).completed);
    ck_assert(wg_waypoint_at(c->world, 1000000000) == c->gates[2]);
    add_gate(c, 2, WG_WAYPOINT_SPHERE, AT(0, 0, 40));
    expect(fly(c, c->player, AT(0, 0, 45)), "r2 done");
    end_course(c);
}
END_TEST

START_TEST(an_active_index_beyond_the_lap_warns) {
    course *c = straight_course(NULL);
    EDIT(c, c->player, track, current_index, 3);
    assert_only_warning(c, WG_WARNING_INDEX_MISSING, "Player.WaypointTrack.currentIndex", "stalls");
    expect(fly(c, c->player, AT(0, 0, 35)), "");
    end_course(c);
}
END_TEST

START_TEST(the_first_of_a_repeated_index_counts) {
    course *c = straight_course(NULL);
    wg_entity copy = add_gate(c, 1, WG_WAYPOINT_SPHERE, AT(0, 0, 15));
    assert_only_warning(c, WG_WARNING_INDEX_REPEATED, "Gate3.Waypoint.index", "Gate1");
    expect(fly(c, c->player, AT(0, 0, 35)), "r0 r1 r2 done");
    ck_assert(c->events[1].entity == c->gates[1] && !waypoint_of(c, copy).reached);
    ck_assert_int_eq(state_of(c, copy, WG_NO_ENTITY), WG_STATE_FUTURE);
    end_course(c);
}
END_TEST

START_TEST(a_gate_without_a_renderable_warns_and_counts) {
    course *c = straight_course(NULL);
    ok(c->world, wg_remove_component(c->world, c->gates[1], WG_RENDERABLE));
    assert_only_warning(c, WG_WARNING_NO_RENDERABLE, "Gate1.Renderable", "Renderable");
    expect(fly(c, c->player, AT(0, 0, 35)), "r0 r1 r2 done");
    end_course(c);
}
END_TEST

START_TEST(a_sharp_turn_warns_under_forward) {
    course *c = straight_course(NULL);
    if (_i)
        EDIT(c, c->player, track, laps, 2);
    else
        EDIT(c, c->gates[1], waypoint, forward, AT(0, 0, -1));
    EDIT(c, c->player, track, miss_rule, WG_MISS_APPROACH);
    ok(c->world, wg_check(c->world));
    ck_assert_uint_eq(wg_warning_count(c->world), 0);
    EDIT(c, c->player, track, miss_rule, WG_MISS_FORWARD);
    add_racer(c, "B", "racer", AT(0, 0, 0));
    assert_only_warning(c, WG_WARNING_MISS_RULE, "Player.WaypointTrack.missRule", "missRule");
    end_course(c);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, defaults);
    add_course_test(tests, events_carry_their_payloads);
    add_course_test(tests, the_final_gate_completes_once);
    tcase_add_loop_test(tests, the_sphere_includes_its_surface, 0, 2);
    tcase_add_loop_test(tests, a_miss_needs_more_than_a_radius, 0, 2);
    add_course_test(tests, passing_wide_misses_once_and_recovers);
    add_course_test(tests, only_the_active_gate_is_tested);
    tcase_add_test(tests, index_gives_the_order);
    tcase_add_test(tests, total_count_is_filled_once);
    tcase_add_loop_test(tests, total_count_is_kept, 0, 2);
    tcase_add_loop_test(tests, nothing_advances_without_a_whole_player, 0, 4);
    add_backend_test(tests, the_track_sees_this_frames_pose);
    add_course_test(tests, unswept_tests_one_position_and_one_gate);
    add_course_test(tests, colours_show_state_from_the_first_frame);
    tcase_add_loop_test(tests, the_active_gate_pulses, 0, 2);
    tcase_add_test(tests, bad_gates_are_refused);
    tcase_add_loop_test(tests, a_forward_over_one_percent_off_warns, 0, 2);
    tcase_add_test(tests, a_missing_index_stalls_and_warns);
    tcase_add_test(tests, an_active_index_beyond_the_lap_warns);
    tcase_add_test(tests, the_first_of_a_repeated_index_counts);
    tcase_add_test(tests, a_gate_without_a_renderable_warns_and_counts);
    tcase_add_loop_test(tests, a_sharp_turn_warns_under_forward, 0, 2);
}
