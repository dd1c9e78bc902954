/* A WaypointRace's starts, misses and finishes, and the calls that steward a racer. */
#include "course.h"

#include <math.h>

/* Takes the player round the circle in frames of 1 s, a twentieth of a lap each. */
static const char *circle(course *c, int from, int to) {
    for (int i = from + 1; i <= to; i++) {
        glide(c, c->player, on_circle(i / 20.0 + 1e-12));
        ok(c->world, wg_step(c->world, 1));
    }
    return story(c);
}

START_TEST(no_gate_counts_in_the_countdown) {
    course *c = straight_race(any_backend(_i));
    EDIT(c, c->race, race, countdown, 2.5);
    for (int round = 0; round < 2; round++) {
        assert_near(progress_of(c, c->player).countdown, 2.5);
        expect(fly(c, c->player, AT(0, 0, 110)), "");
        expect(fly(c, c->player, AT(0, 0, 40)), "");
        assert_near(progress_of(c, c->player).countdown, 0.5);
        assert_exact(progress_of(c, c->player).running_time, 0);
        refused(c->world, wg_skip_gate(c->world, c->player), WG_ERROR_STATE, "not started");
        expect(fly(c, c->player, AT(0, 0, round ? 120 : 180)), round ? "r0" : "");
        assert_near(progress_of(c, c->player).running_time, 0.5);
        if (round)
            assert_near(split_of(c, c->player, 1, 0), 0.25);
        ok(c->world, wg_reset_race(c->world));
    }
    end_course(c);
}
END_TEST

START_TEST(a_late_joiner_shares_the_clock) {
    course *c = straight_race(NULL);
    run_frames(c, 9, 1);
    expect(fly(c, c->player, AT(0, 0, 300)), "r0 r1 r2 done");
    run_frames(c, 2, 1);
    wg_entity late = add_rival(c, "Late", AT(0, 0, 0));
    fly(c, late, AT(0, 0, 300));
    assert_near(c->events[3].race_time, 13);
    ck_assert_int_eq(place_of(c, late), 2);
    assert_near(progress_of(c, late).gap_to_leader, 3);
    end_course(c);
}
END_TEST

START_TEST(a_flying_start_begins_at_the_finish) {
    course *c = round_race(NULL, 1);
    EDIT(c, c->race, race, start, WG_START_FLYING);
    EDIT(c, c->race, race, on_miss, WG_ON_MISS_SKIP);
    expect(jump(c, c->player, AT(8, 0, -10)), "");
    expect(fly(c, c->player, AT(8, 0, 10)), "");
    jump(c, c->player, on_circle(-0.1));
    wg_progress waiting = progress_of(c, c->player);
    ck_assert(waiting.gate == c->gates[3] && waiting.current_index == 3 && !waiting.missed);
    ck_assert_double_eq_tol(waiting.track_distance, -20 * PI, 0.2);
    assert_exact(waiting.running_time, 0);
    expect(circle(c, -2, 1), "");
    assert_near(progress_of(c, c->player).running_time, 1);
    expect(circle(c, 1, 20), "r0 r1 r2 r3 done");
    assert_near(c->events[4].race_time, 20);
    end_course(c);
}
END_TEST

START_TEST(a_miss_is_called_only_within_range) {
    course *c = straight_race(NULL);
    EDIT(c, c->gates[0], waypoint, shape, (wg_waypoint_shape)_i);
    jump(c, c->player, AT(15.1, 0, 0));
    expect(fly(c, c->player, AT(15.1, 0, 5000)), "");
    expect(fly(c, c->player, AT(14, 0, 0)), "");
    expect(fly(c, c->player, AT(14, 0, 5000)), "m0");
    assert_near(c->events[0].time, 3 + (_i ? 100 : 105) / 5000.0);
    end_course(c);
}
END_TEST

START_TEST(a_road_may_pass_a_gate_on_its_way_there) {
    course *c = straight_race(NULL);
    const wg_vec3 loop[] = {{10, 0, 50}, {10, 0, 150}, {60, 0, 150}, {60, 0, 20}, {0, 0, 20}};
    set_via(c, c->gates[0], loop, COUNT(loop));
    for (int i = 0; i < COUNT(loop); i++)
        expect(fly(c, c->player, loop[i]), "");
    expect(fly(c, c->player, AT(-8, 0, 110)), "m0");
    end_course(c);
}
END_TEST

START_TEST(a_skipped_gate_costs_its_penalty) {
    course *c = straight_race(any_backend(_i));
    EDIT(c, c->race, race, on_miss, WG_ON_MISS_SKIP);
    EDIT(c, c->race, race, penalty, 2);
    wg_entity clean = add_rival(c, "B", AT(0, 0, 0));
    jump(c, c->player, AT(8, 0, 0));
    expect(fly(c, c->player, AT(8, 0, 300)), "m0 m1 m2 done");
    assert_near(c->events[3].penalty, 6);
    assert_near(c->events[3].race_time, 8);
    double seconds = 0;
    refused(c->world, wg_get_split(c->world, c->player, 1, 0, &seconds), WG_ERROR_NOT_FOUND,
            "split");
    ck_assert_int_eq(place_of(c, c->player), 1);
    fly(c, clean, AT(0, 0, 300));
    ck_assert_int_eq(place_of(c, c->player), 2);
    assert_near(progress_of(c, c->player).gap_ahead, 5);
    end_course(c);
}
END_TEST

START_TEST(taking_the_following_gate_skips_the_active_one) {
    course *c = straight_race(NULL);
    EDIT(c, c->race, race, on_miss, WG_ON_MISS_SKIP);
    if (_i)
        ok(c->world, wg_entity_remove(c->world, c->gates[2]));
    expect(fly(c, c->player, AT(100, 0, 150)), "");
    expect(fly(c, c->player, AT(0, 0, 190)), "");
    expect(fly(c, c->player, AT(0, 0, 210)), _i ? "m0 r1 done" : "m0 r1");
    end_course(c);
}
END_TEST

START_TEST(a_car_parked_on_the_line_laps_nothing) {
    course *c = empty_course(NULL);
    add_ring(c, 0, AT(0, 0, 10), AT(0, 0, 1), 5);
    EDIT(c, c->player, track, laps, 5);
    add_race(c);
    expect(fly(c, c->player, AT(0, 0, 10.1)), "r0 lap1");
    for (int i = 0; i < 6; i++)
        expect(fly(c, c->player, AT(0, 0, i % 2 ? 14.9 : 5.1)), "");
    ok(c->world, wg_respawn(c->world, c->player));
    expect(fly(c, c->player, AT(0, 0, 11)), "");
    expect(fly(c, c->player, AT(0, 0, 5)), "");
    expect(fly(c, c->player, AT(0, 0, 11)), "r0 lap2");
    end_course(c);
}
END_TEST

START_TEST(the_finish_does_not_count_too_soon) {
    course *c = round_race(NULL, 2);
    EDIT(c, c->race, race, min_lap_time, 20.5);
    expect(circle(c, 0, 21), "r0 r1 r2");
    expect(circle(c, 18, 21), "r3 lap1");
    assert_near(progress_of(c, c->player).best_lap, 23);
    end_course(c);
}
END_TEST

START_TEST(after_the_time_limit_a_lap_is_the_last) {
    course *c = round_race(NULL, 1000);
    EDIT(c, c->race, race, time_limit, 20.5);
    expect(circle(c, 0, 45), "r0 r1 r2 r3 lap1 r0 r1 r2 r3 lap2 done");
    ck_assert(progress_of(c, c->player).finished);
    end_course(c);
}
END_TEST

/* The player is first in the scene and a lap down, and ends its lap in the leader's last frame. */
START_TEST(lapped_racers_finish_with_the_leader) {
    course *c = round_race(NULL, 2);
    EDIT(c, c->race, race, finish_with_leader, true);
    wg_entity leader = add_rival(c, "B", AT(0, 0, 0));
    for (int i = 1; i < 40; i++) {
        glide(c, c->player, on_circle(i / 40.0));
        fly(c, leader, on_circle(i / 20.0 + 1e-12));
    }
    glide(c, c->player, on_circle(_i ? 1.001 : 1.04));
    expect(fly(c, leader, on_circle(2.02)),
           _i ? "B:r3 B:lap2 B:done r3 lap1 done" : "r3 lap1 B:r3 B:lap2 B:done");
    ck_assert_int_eq(place_of(c, leader), 1);
    end_course(c);
}
END_TEST

START_TEST(quitters_and_the_retired_come_last) {
    course *c = straight_race(NULL);
    if (_i % 2)
        ok(c->world, wg_remove_component(c->world, c->race, WG_RACE));
    wg_entity winner = add_rival(c, "B", AT(0, 0, 0));
    wg_entity slow = add_rival(c, "C", AT(0, 0, 0));
    fly(c, c->player, AT(0, 0, 250));
    ck_assert_int_eq(place_of(c, c->player), 1);
    if (_i / 2)
        ok(c->world, wg_retire(c->world, c->player));
    else
        EDIT(c, c->player, track, completed, true);
    ck_assert_int_eq(place_of(c, c->player), 3);
    fly(c, winner, AT(0, 0, 300));
    reload(c);
    expect(fly(c, c->player, AT(0, 0, 400)), "");
    ck_assert(place_of(c, winner) == 1 && place_of(c, slow) == 2);
    wg_progress out = progress_of(c, c->player);
    ck_assert(out.retired == _i / 2 && !out.finished && out.gate == WG_NO_ENTITY);
    assert_near(out.running_time, 1);
    end_course(c);
}
END_TEST

START_TEST(a_racer_put_at_the_finish_has_no_time_to_win_with) {
    course *c = straight_course(NULL);
    wg_entity winner = add_rival(c, "B", AT(0, 0, 0));
    EDIT(c, c->player, track, current_index, 3);
    EDIT(c, c->player, track, completed, true);
    fly(c, winner, AT(0, 0, 30));
    ck_assert_int_eq(place_of(c, winner), 1);
    end_course(c);
}
END_TEST

START_TEST(skipping_the_last_gate_ends_the_lap) {
    course *c = round_race(NULL, 2);
    EDIT(c, c->race, race, penalty, 3);
    if (_i)
        ok(c->world, wg_remove_component(c->world, c->race, WG_RACE));
    circle(c, 0, 18);
    ok(c->world, wg_skip_gate(c->world, c->player));
    expect(story(c), "lap1");
    assert_near(lap_time_of(c, c->player, 1), 18);
    expect(circle(c, 18, 39), "r0 r1 r2");
    ok(c->world, wg_skip_gate(c->world, c->player));
    expect(story(c), "lap2 done");
    assert_near(c->events[1].race_time, _i ? 39 : 45);
    ck_assert(progress_of(c, c->player).finished);
    refused(c->world, wg_skip_gate(c->world, c->player), WG_ERROR_STATE, "no active gate");
    end_course(c);
}
END_TEST

START_TEST(a_restart_clears_one_racer) {
    course *c = round_race(NULL, 3);
    if (_i)
        ok(c->world, wg_remove_component(c->world, c->race, WG_RACE));
    wg_entity other = add_rival(c, "B", AT(0, 0, 0));
    circle(c, 0, 24);
    expect(fly(c, c->player, AT(110, 0, 112)), "m0");
    ok(c->world, wg_retire(c->world, c->player));
    ok(c->world, wg_restart_racer(c->world, c->player));
    wg_progress fresh = progress_of(c, c->player);
    ck_assert(fresh.lap == 1 && !fresh.missed && !fresh.retired && !fresh.gates_taken);
    ck_assert(fresh.running_time == 0 && fresh.best_lap == 0);
    ck_assert(!waypoint_of(c, c->gates[0]).missed);
    expect(circle(c, 3, 5), "r0");
    assert_near(split_of(c, c->player, 1, 0), 2);
    assert_near(progress_of(c, other).running_time, 27);
    end_course(c);
}
END_TEST

START_TEST(places_are_told_once_enabled) {
    course *c = straight_race(NULL);
    wg_entity rival = add_rival(c, "B", AT(0, 0, 1));
    expect(run_frames(c, 1, 1), "");
    ok(c->world, wg_enable_event(c->world, WG_EVENT_PLACE_CHANGED, true));
    expect(run_frames(c, 2, 1), "p2 B:p1");
    reload(c);
    expect(fly(c, rival, AT(0, 0, 2)), "");
    expect(fly(c, c->player, AT(0, 0, 3)), "p1 B:p2");
    end_course(c);
}
END_TEST

START_TEST(places_follow_every_change_between_frames) {
    course *c = straight_course(NULL);
    wg_entity rival = add_rival(c, "B", AT(3, 0, 1));
    ck_assert_int_eq(place_of(c, rival), 1);
    glide(c, c->player, AT(0, 0, 1));
    ck_assert_int_eq(place_of(c, rival), 2);
    set_position(c->world, c->gates[0], AT(3, 0, 10));
    ck_assert_int_eq(place_of(c, rival), 1);
    ok(c->world, wg_teleport(c->world, rival, AT(0, 0, -9), NULL));
    ck_assert_int_eq(place_of(c, rival), 2);
    ok(c->world, wg_skip_gate(c->world, rival));
    ck_assert_int_eq(place_of(c, rival), 1);
    end_course(c);
}
END_TEST

START_TEST(a_best_lap_outlasts_an_edit_and_a_save) {
    course *c = straight_course(NULL);
    fly(c, c->player, AT(0, 0, 30));
    glide(c, c->gates[0], AT(1, 0, 10));
    if (_i == 1)
        add_race(c);
    if (_i == 2)
        ok(c->world, wg_retire(c->world, c->player));
    if (_i == 3)
        EDIT(c, c->gates[0], waypoint, oriented, true);
    reload(c);
    assert_near(progress_of(c, c->player).best_lap, 29.0 / 30);
    end_course(c);
}
END_TEST

START_TEST(a_race_added_on_the_grid_starts_every_clock) {
    course *c = straight_race(NULL);
    ok(c->world, wg_remove_component(c->world, c->race, WG_RACE));
    bool under_way = _i;
    run_frames(c, 4, 1);
    expect(fly(c, c->player, AT(0, 0, under_way ? 150 : 0)), under_way ? "r0" : "");
    wg_race race = wg_race_default();
    race.countdown = 2;
    ok(c->world, wg_set_race(c->world, c->race, &race));
    for (int second = 1; second <= 4; second++) {
        run_frames(c, 1, 1);
        assert_near(progress_of(c, c->player).running_time, 5 * under_way + fmax(second - 2, 0));
    }
    EDIT(c, c->race, race, start, WG_START_FLYING);
    run_frames(c, 1, 1);
    assert_near(progress_of(c, c->player).running_time, under_way ? 8 : 0);
    end_course(c);
}
END_TEST

static course *one_gate_circuit(wg_waypoint_shape shape) {
    course *c = empty_course(NULL);
    add_race(c);
    add_gate(c, 0, shape, AT(0, 0, 10));
    EDIT(c, c->player, track, laps, 5);
    return c;
}

START_TEST(with_only_a_finish_line_the_first_over_it_leads) {
    course *c = one_gate_circuit(WG_WAYPOINT_RING);
    wg_entity rival = add_rival(c, "B", AT(0, 0, 0));
    expect(fly(c, rival, AT(0, 0, 50)), "B:r0 B:lap1");
    expect(fly(c, c->player, AT(0, 0, 20)), "r0 lap1");
    ck_assert_int_eq(place_of(c, rival), 1);
    end_course(c);
}
END_TEST

START_TEST(a_car_that_the_game_respawns_laps_nothing) {
    course *c = one_gate_circuit(_i ? WG_WAYPOINT_RING : WG_WAYPOINT_SPHERE);
    expect(fly(c, c->player, AT(0, 0, 50)), "r0 lap1");
    wg_motion pose;
    ok(c->world, wg_get_respawn(c->world, c->player, &pose));
    expect(jump(c, c->player, pose.position), "");
    expect(fly(c, c->player, AT(0, 0, 9.9)), "");
    expect(fly(c, c->player, AT(0, 0, 50)), "");
    end_course(c);
}
END_TEST

START_TEST(a_respawn_after_a_skip_is_at_the_last_gate_reached) {
    course *c = straight_course(NULL);
    bool took_one = _i;
    expect(fly(c, c->player, AT(0, 0, took_one ? 15 : 5)), took_one ? "r0" : "");
    ok(c->world, wg_skip_gate(c->world, c->player));
    reload(c);
    wg_motion pose;
    ok(c->world, wg_get_respawn(c->world, c->player, &pose));
    assert_vector(pose.position, AT(0, 0, took_one ? 10 : 0));
    fly(c, c->player, AT(0, 0, 35));
    ok(c->world, wg_get_respawn(c->world, c->player, &pose));
    assert_vector(pose.position, AT(0, 0, 30));
    end_course(c);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_race_added_on_the_grid_starts_every_clock, 0, 2);
    tcase_add_test(tests, with_only_a_finish_line_the_first_over_it_leads);
    tcase_add_loop_test(tests, a_car_that_the_game_respawns_laps_nothing, 0, 2);
    tcase_add_loop_test(tests, a_respawn_after_a_skip_is_at_the_last_gate_reached, 0, 2);
    add_course_test(tests, no_gate_counts_in_the_countdown);
    tcase_add_test(tests, a_late_joiner_shares_the_clock);
    tcase_add_test(tests, a_flying_start_begins_at_the_finish);
    tcase_add_loop_test(tests, a_miss_is_called_only_within_range, 0, 3);
    tcase_add_test(tests, a_road_may_pass_a_gate_on_its_way_there);
    add_course_test(tests, a_skipped_gate_costs_its_penalty);
    tcase_add_loop_test(tests, taking_the_following_gate_skips_the_active_one, 0, 2);
    tcase_add_test(tests, a_car_parked_on_the_line_laps_nothing);
    tcase_add_test(tests, the_finish_does_not_count_too_soon);
    tcase_add_test(tests, after_the_time_limit_a_lap_is_the_last);
    tcase_add_loop_test(tests, lapped_racers_finish_with_the_leader, 0, 2);
    tcase_add_loop_test(tests, quitters_and_the_retired_come_last, 0, 4);
    tcase_add_test(tests, a_racer_put_at_the_finish_has_no_time_to_win_with);
    tcase_add_loop_test(tests, skipping_the_last_gate_ends_the_lap, 0, 2);
    tcase_add_loop_test(tests, a_restart_clears_one_racer, 0, 2);
    tcase_add_test(tests, places_are_told_once_enabled);
    tcase_add_test(tests, places_follow_every_change_between_frames);
    tcase_add_loop_test(tests, a_best_lap_outlasts_an_edit_and_a_save, 0, 4);
}
