/* Keeping a lap, and racing against it. */
#include "allocations.h"
#include "circuit.h"

typedef struct trial {
    wg_world *world;
    wg_entity car;
    double laps; /* how far the car has gone */
} trial;

static trial start_trial(bool race, int laps) {
    trial run = {.world = circuit_world(race)};
    run.car = join_circuit(run.world, "Car", laps, V3_ZERO);
    ok(run.world, wg_keep_laps(run.world, run.car, true));
    return run;
}

/* At the pace of a lap in `lap_seconds`. */
static void go(trial *run, double lap_seconds, double seconds) {
    drive(run->world, run->car, &run->laps, 1 / lap_seconds, seconds);
}

static void start_again(trial *run) {
    ok(run->world, wg_reset_race(run->world));
    run->laps = 0;
}

static wg_ghost *ghost_of(trial *run, wg_lap_choice lap) {
    wg_ghost *ghost;
    ok(run->world, wg_get_ghost(run->world, run->car, lap, &ghost));
    return ghost;
}

static double kept_time(trial *run, wg_lap_choice lap) {
    wg_ghost *ghost = ghost_of(run, lap);
    double seconds = wg_ghost_lap_time(ghost);
    wg_ghost_free(ghost);
    return seconds;
}

static void assert_no_lap(trial *run, wg_lap_choice lap) {
    wg_ghost *ghost;
    refused(run->world, wg_get_ghost(run->world, run->car, lap, &ghost), WG_ERROR_NOT_FOUND,
            "has not yet driven");
}

static wg_motion ghost_at(wg_world *world, const wg_ghost *ghost, double seconds) {
    wg_motion at;
    ok(world, wg_get_ghost_motion(world, ghost, seconds, &at));
    return at;
}

static double gap_to(trial *run, const wg_ghost *ghost) {
    double gap;
    ok(run->world, wg_get_ghost_gap(run->world, ghost, run->car, &gap));
    return gap;
}

static void assert_even_lap(wg_world *world, const wg_ghost *ghost, double seconds) {
    ck_assert_double_eq_tol(wg_ghost_lap_time(ghost), seconds, 1e-3);
    for (int step = 0; step <= 200; step++) {
        wg_motion at = ghost_at(world, ghost, seconds * step / 200);
        assert_close(at.position, on_circuit(step / 200.0), 0.03);
        assert_close(quat_rotate(at.rotation, v3(0, 0, 1)),
                     v3(sin(WG_PI * step / 100), 0, cos(WG_PI * step / 100)), 0.005);
    }
}

START_TEST(a_ghost_drives_the_lap_again_from_line_to_line) {
    trial run = start_trial(_i, 3);
    go(&run, 7.013, 14.1); /* so that no lap ends with a frame */
    wg_ghost *ghost = ghost_of(&run, WG_LAST_LAP);
    assert_even_lap(run.world, ghost, 7.013);
    assert_close(ghost_at(run.world, ghost, 7.013 / 4).velocity, v3(200 * WG_PI / 7.013, 0, 0), 1);
    assert_close(ghost_at(run.world, ghost, -5).position, V3_ZERO, 0.03);
    assert_close(ghost_at(run.world, ghost, HUGE_VAL).velocity, V3_ZERO, 0);
    size_t racers;
    ok(run.world, wg_get_standings(run.world, NULL, 0, &racers));
    ck_assert_uint_eq(racers, 1);
    wg_world_destroy(run.world);
    wg_ghost_free(ghost);
}
END_TEST

START_TEST(a_lap_begins_with_the_clock_after_a_countdown_or_a_flying_start) {
    trial run = start_trial(true, 1);
    wg_race race = wg_race_default();
    race.countdown = 1;
    race.start = (wg_start)_i;
    ok(run.world, wg_set_race(run.world, wg_entity_find(run.world, "Race"), &race));
    run.laps = race.start == WG_START_FLYING ? -0.0511 : 0;
    ok(run.world, wg_teleport(run.world, run.car, on_circuit(run.laps), NULL));
    go(&run, HUGE_VAL, 1);
    go(&run, 6, 7);
    wg_ghost *ghost = ghost_of(&run, WG_BEST_LAP);
    assert_even_lap(run.world, ghost, 6);
    wg_ghost_free(ghost);
    wg_world_destroy(run.world);
}
END_TEST

START_TEST(the_gap_is_the_time_lost_so_far_whoever_else_is_on_the_grid) {
    trial first = start_trial(_i, 1);
    go(&first, 8, 8.1);
    wg_ghost *ghost = ghost_of(&first, WG_BEST_LAP);
    void *bytes;
    size_t size;
    ok(first.world, wg_save_ghost_memory(first.world, ghost, &bytes, &size));
    wg_ghost_free(ghost);
    wg_world_destroy(first.world);

    trial run = start_trial(_i, 1);
    join_circuit(run.world, "Last on the grid", 1, v3(0, 0, -60));
    ok(run.world, wg_load_ghost_memory(run.world, bytes, size, &ghost));
    ck_assert_double_eq(gap_to(&run, ghost), 0);
    for (int frame = 1; frame <= 9 * 60; frame++) {
        go(&run, frame <= 120 ? 4 : 12, FRAME);
        double expected = run.laps < 1 ? frame * FRAME - 8 * run.laps : 0;
        ck_assert_double_eq_tol(gap_to(&run, ghost), expected, 1e-3);
    }
    wg_free(bytes);
    wg_ghost_free(ghost);
    wg_world_destroy(run.world);
}
END_TEST

START_TEST(waiting_where_the_ghost_waited_loses_nothing) {
    trial run = start_trial(false, 1);
    go(&run, HUGE_VAL, 1);
    go(&run, 4, 4.1);
    wg_ghost *ghost = ghost_of(&run, WG_BEST_LAP);
    start_again(&run);
    go(&run, HUGE_VAL, 0.5);
    ck_assert_double_eq_tol(gap_to(&run, ghost), 0, 1e-9);
    go(&run, HUGE_VAL, 1);
    ck_assert_double_eq_tol(gap_to(&run, ghost), 0.5, 1e-9);
    wg_ghost_free(ghost);
    wg_world_destroy(run.world);
}
END_TEST

START_TEST(a_respawn_is_a_jump_and_the_gap_goes_by_the_second_try) {
    trial run = start_trial(true, 1);
    go(&run, 8, 1.5);
    ok(run.world, wg_respawn(run.world, run.car));
    run.laps = 1.0 / RINGS;
    go(&run, 8, 7.1);
    wg_ghost *ghost = ghost_of(&run, WG_BEST_LAP);
    assert_close(ghost_at(run.world, ghost, 1.499).position, on_circuit(1.499 / 8), 0.03);
    assert_close(ghost_at(run.world, ghost, 1.501).position, on_circuit(1.001 / 8), 0.03);
    start_again(&run);
    go(&run, 8, 1.25);
    ck_assert_double_eq_tol(gap_to(&run, ghost), -0.5, 1e-3);
    wg_ghost_free(ghost);
    wg_world_destroy(run.world);
}
END_TEST

START_TEST(the_best_lap_is_the_fastest_clean_one_of_all_attempts) {
    trial run = start_trial(true, 1);
    assert_no_lap(&run, WG_LAST_LAP);
    const double times[] = {6, 5, 7, 8};
    for (int i = 0; i < COUNT(times); i++) {
        go(&run, times[i], times[i] + 0.1);
        start_again(&run);
        ck_assert_double_eq_tol(kept_time(&run, WG_LAST_LAP), times[i], 1e-3);
        ck_assert_double_eq_tol(kept_time(&run, WG_BEST_LAP), i ? 5 : 6, 1e-3);
    }
    go(&run, 2, 1); /* an attempt that is given up is no lap */
    start_again(&run);
    go(&run, 2, 1.9);
    ok(run.world, wg_skip_gate(run.world, run.car));
    ck_assert_double_eq_tol(kept_time(&run, WG_LAST_LAP), 1.9, 1e-3);
    ck_assert_double_eq_tol(kept_time(&run, WG_BEST_LAP), 5, 1e-3);
    wg_world_destroy(run.world);
}
END_TEST

START_TEST(a_lap_that_was_under_way_is_not_kept) {
    trial run = start_trial(false, 3);
    ok(run.world, wg_keep_laps(run.world, run.car, false));
    go(&run, 4, 1);
    ok(run.world, wg_keep_laps(run.world, run.car, true));
    go(&run, 4, 4);
    assert_no_lap(&run, WG_LAST_LAP);
    go(&run, 4, 4);
    ck_assert_double_eq_tol(kept_time(&run, WG_LAST_LAP), 4, 1e-3);
    wg_world_destroy(run.world);
}
END_TEST

START_TEST(a_long_lap_allocates_nothing_and_stays_small_and_true) {
    trial run = start_trial(true, 2);
    ok(run.world, wg_enable_event(run.world, WG_EVENT_REACHED, false));
    go(&run, 1200, 1);
    long before = allocations;
    go(&run, 1200, 1200);
    ck_assert_int_eq(allocations, before);
    wg_ghost *ghost = ghost_of(&run, WG_BEST_LAP);
    assert_even_lap(run.world, ghost, 1200);
    void *bytes;
    size_t size;
    ok(run.world, wg_save_ghost_memory(run.world, ghost, &bytes, &size));
    ck_assert_uint_lt(size, 140000);
    wg_free(bytes);
    wg_ghost_free(ghost);
    wg_world_destroy(run.world);
}
END_TEST

START_TEST(a_long_lap_keeps_its_respawns_as_jumps) {
    trial run = start_trial(false, 1);
    double last_respawn = 0;
    for (int ring = 1; ring < RINGS; ring++) {
        go(&run, 400, 400 * ((ring + 0.8) / RINGS - run.laps) + ring * FRAME);
        ok(run.world, wg_respawn(run.world, run.car));
        run.laps = (double)ring / RINGS;
        last_respawn = wg_time(run.world);
    }
    go(&run, 16, 2.1);
    wg_ghost *ghost = ghost_of(&run, WG_BEST_LAP);
    for (int frame = 0; frame * FRAME < wg_ghost_lap_time(ghost); frame++) {
        wg_vec3 at = ghost_at(run.world, ghost, (frame + 0.5) * FRAME).position;
        ck_assert_double_eq_tol(v3_length(v3_sub(at, v3(100, 0, 0))), 100, 0.2);
    }
    assert_close(ghost_at(run.world, ghost, last_respawn + 1e-6).position, on_circuit(7.0 / RINGS),
                 0.01);
    wg_ghost_free(ghost);
    wg_world_destroy(run.world);
}
END_TEST

START_TEST(a_racer_that_the_game_sends_back_a_waypoint_still_has_a_lap) {
    trial run = start_trial(false, 1);
    go(&run, 8, 2.5);
    wg_track track;
    ok(run.world, wg_get_track(run.world, run.car, &track));
    track.current_index = 1;
    ok(run.world, wg_set_track(run.world, run.car, &track));
    run.laps = 1.5 / RINGS;
    ok(run.world, wg_teleport(run.world, run.car, on_circuit(run.laps), NULL));
    go(&run, 8, 6.6);
    ck_assert_double_eq_tol(kept_time(&run, WG_LAST_LAP), 9, 1e-3);
    wg_world_destroy(run.world);
}
END_TEST

START_TEST(a_rotation_that_changes_its_sign_does_not_spin_the_ghost) {
    trial run = start_trial(false, 1);
    for (int frame = 1; frame <= 250; frame++) {
        wg_quat ahead = {0, 0.6 * (frame % 2 ? 1 : -1), 0, 0.8 * (frame % 2 ? 1 : -1)};
        ok(run.world, wg_move(run.world, run.car, on_circuit(frame / 240.0), &ahead));
        ok(run.world, wg_update(run.world, FRAME));
    }
    wg_ghost *ghost = ghost_of(&run, WG_BEST_LAP);
    wg_quat between = ghost_at(run.world, ghost, 10.5 * FRAME).rotation;
    ck_assert_double_eq_tol(fabs(between.y), 0.6, 1e-3);
    wg_ghost_free(ghost);
    wg_world_destroy(run.world);
}
END_TEST

START_TEST(backing_over_the_line_is_not_the_end_of_the_lap) {
    trial run = start_trial(false, 1);
    go(&run, 8, 8.1);
    wg_ghost *ghost = ghost_of(&run, WG_BEST_LAP);
    start_again(&run);
    go(&run, -50, 0.5);
    ck_assert_double_eq_tol(gap_to(&run, ghost), 0.5, 1e-6);
    wg_ghost_free(ghost);
    wg_world_destroy(run.world);
}
END_TEST

static unsigned char snapshot[1 << 14];

static double take_snapshot(trial *run) {
    ok(run->world, wg_snapshot(run->world, snapshot, sizeof snapshot, NULL));
    return run->laps;
}

static void restore(trial *run, double laps) {
    ok(run->world, wg_restore(run->world, snapshot, sizeof snapshot));
    run->laps = laps;
}

START_TEST(a_rollback_takes_back_a_finish_that_never_was) {
    trial run = start_trial(true, 1 + _i);
    go(&run, 6, 5.5);
    double laps = take_snapshot(&run);
    go(&run, 1, 0.2);
    ck_assert_double_lt(kept_time(&run, WG_BEST_LAP), 5.6);
    restore(&run, laps);
    assert_no_lap(&run, WG_BEST_LAP);
    go(&run, 6, 0.6);
    wg_ghost *ghost = ghost_of(&run, WG_BEST_LAP);
    assert_even_lap(run.world, ghost, 6);
    wg_ghost_free(ghost);
    wg_world_destroy(run.world);
}
END_TEST

START_TEST(a_restore_to_the_start_is_a_new_attempt) {
    trial run = start_trial(true, 1);
    take_snapshot(&run);
    go(&run, 4, 4.1);
    restore(&run, 0);
    go(&run, 5, 5.1);
    ck_assert_double_eq_tol(kept_time(&run, WG_BEST_LAP), 4, 1e-3);
    ck_assert_double_eq_tol(kept_time(&run, WG_LAST_LAP), 5, 1e-3);
    wg_world_destroy(run.world);
}
END_TEST

START_TEST(a_lap_that_a_restore_has_leapt_through_is_not_kept) {
    trial other = start_trial(true, 2);
    go(&other, 8, _i ? 9 : 6);
    double laps = take_snapshot(&other);
    trial run = start_trial(true, 2);
    go(&run, 8, 1);
    restore(&run, laps);
    go(&run, 8, 3);
    assert_no_lap(&run, WG_LAST_LAP);
    wg_world_destroy(other.world);
    wg_world_destroy(run.world);
}
END_TEST

START_TEST(a_ghost_follows_a_shift_of_the_origin) {
    trial run = start_trial(false, 1);
    go(&run, 4, 4.1);
    wg_vec3 offset = v3(1e5, 0.1, -3e4);
    ok(run.world, wg_shift_origin(run.world, offset));
    wg_ghost *ghost = ghost_of(&run, WG_BEST_LAP);
    assert_close(ghost_at(run.world, ghost, 1).position, v3_add(on_circuit(0.25), offset), 0.01);
    wg_ghost_free(ghost);
    wg_world_destroy(run.world);
}
END_TEST

static const char *change_track(wg_world *world, int how) {
    wg_entity ring = wg_entity_find(world, how >= 3 ? "R7" : "R3");
    wg_waypoint waypoint;
    ok(world, wg_get_waypoint(world, ring, &waypoint));
    if (how == 0) {
        ok(world, wg_teleport(world, ring, v3_add(on_circuit(0.5), v3(0, 0.5, 0)), NULL));
        return "R3 (index 3) has moved";
    }
    if (how == 1) {
        waypoint.radius++;
        ok(world, wg_set_waypoint(world, ring, &waypoint));
        return "R3 (index 3) has another shape, size or direction";
    }
    if (how == 2) {
        ok(world, wg_teleport(world, ring, on_circuit(0.5), &(wg_quat){0, 0.6, 0, 0.8}));
        return "R3 (index 3) has turned";
    }
    if (how == 3) {
        waypoint.index = 9;
        ok(world, wg_set_waypoint(world, ring, &waypoint));
        return "R7 (index 9) has another index";
    }
    ok(world, wg_entity_remove(world, ring));
    return "a track of 8 waypoints, and this one has 7";
}

START_TEST(a_ghost_of_a_track_that_has_changed_is_refused_with_the_reason) {
    trial run = start_trial(true, 1);
    wg_waypoint turning;
    ok(run.world, wg_get_waypoint(run.world, wg_waypoint_at(run.world, 3), &turning));
    turning.oriented = true;
    ok(run.world, wg_set_waypoint(run.world, wg_waypoint_at(run.world, 3), &turning));
    go(&run, 4, 4.1);
    wg_ghost *ghost = ghost_of(&run, WG_BEST_LAP);
    wg_ghost *loaded;
    void *bytes;
    size_t size;
    ok(run.world, wg_save_ghost_memory(run.world, ghost, &bytes, &size));
    const char *reason = change_track(run.world, _i);
    refused(run.world, wg_check_ghost(run.world, ghost), WG_ERROR_STATE, reason);
    refused(run.world, wg_load_ghost_memory(run.world, bytes, size, &loaded), WG_ERROR_STATE,
            reason);
    assert_no_lap(&run, WG_BEST_LAP);
    wg_free(bytes);
    wg_ghost_free(ghost);
    wg_world_destroy(run.world);
}
END_TEST

START_TEST(a_slower_lap_of_a_changed_track_is_its_best) {
    trial run = start_trial(true, 1);
    for (int seconds = 4; seconds < 8; seconds++) {
        if (seconds == 6)
            change_track(run.world, 1);
        go(&run, seconds, seconds + 0.1);
        start_again(&run);
    }
    ck_assert_double_eq_tol(kept_time(&run, WG_BEST_LAP), 6, 1e-3);
    wg_world_destroy(run.world);
}
END_TEST

START_TEST(a_waypoint_that_moves_during_the_lap_may_be_anywhere) {
    trial run = start_trial(true, 1);
    wg_entity ring = wg_entity_find(run.world, "R3");
    for (int frame = 0; frame < 250; frame++) {
        ok(run.world,
           wg_move(run.world, ring, v3_add(on_circuit(0.5), v3(0, sin(frame), 0)), NULL));
        go(&run, 4, FRAME);
    }
    wg_ghost *ghost = ghost_of(&run, WG_BEST_LAP);
    wg_world *fresh = circuit_world(false);
    ok(fresh, wg_check_ghost(fresh, ghost));
    wg_ghost_free(ghost);
    wg_world_destroy(fresh);
    wg_world_destroy(run.world);
}
END_TEST

START_TEST(laps_go_with_their_racer) {
    long blocks = live_blocks;
    trial run = start_trial(true, 1);
    go(&run, 4, 1);
    if (_i == 0)
        ok(run.world, wg_entity_remove(run.world, run.car));
    else if (_i == 1)
        ok(run.world, wg_remove_component(run.world, run.car, WG_TRACK));
    else
        ok(run.world, wg_load_memory(run.world, "{}", 2, NULL));
    ok(run.world, wg_update(run.world, FRAME));
    wg_world_destroy(run.world);
    ck_assert_int_eq(live_blocks, blocks);
}
END_TEST

START_TEST(wrong_calls_name_their_cause) {
    wg_world *world = circuit_world(false);
    wg_entity car = join_circuit(world, "Car", 1, V3_ZERO);
    wg_ghost *ghost;
    refused(world, wg_get_ghost(world, car, WG_BEST_LAP, &ghost), WG_ERROR_STATE, "wg_keep_laps");
    refused(world, wg_keep_laps(world, wg_entity_find(world, "R0"), true), WG_ERROR_STATE,
            "not a racer");
    refused(world, wg_load_ghost(world, "no/such/ghost", &ghost), WG_ERROR_IO, "no/such/ghost");
    wg_track track = wg_track_default();
    track.endless = true;
    ok(world, wg_set_track(world, car, &track));
    refused(world, wg_keep_laps(world, car, true), WG_ERROR_STATE, "endless");
    wg_world_destroy(world);
}
END_TEST

START_TEST(any_allocation_may_fail) {
    wg_status status = WG_ERROR_MEMORY;
    for (long failure = 0; status != WG_OK; failure++) {
        long blocks = live_blocks;
        trial run = start_trial(false, 2);
        go(&run, 1, 1.1);
        wg_entity other = join_circuit(run.world, "Other", 1, V3_ZERO);
        wg_ghost *ghost = NULL;
        first_failure = allocations + failure;
        single_failure = true;
        status = wg_keep_laps(run.world, other, true);
        if (status == WG_OK)
            status = wg_get_ghost(run.world, run.car, WG_BEST_LAP, &ghost);
        first_failure = -1;
        ck_assert(status == WG_OK || status == WG_ERROR_MEMORY);
        wg_ghost_free(ghost);
        wg_world_destroy(run.world);
        ck_assert_int_eq(live_blocks, blocks);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_ghost_drives_the_lap_again_from_line_to_line, 0, 2);
    tcase_add_loop_test(tests, a_lap_begins_with_the_clock_after_a_countdown_or_a_flying_start, 0,
                        2);
    tcase_add_loop_test(tests, the_gap_is_the_time_lost_so_far_whoever_else_is_on_the_grid, 0, 2);
    tcase_add_test(tests, waiting_where_the_ghost_waited_loses_nothing);
    tcase_add_test(tests, a_respawn_is_a_jump_and_the_gap_goes_by_the_second_try);
    tcase_add_test(tests, the_best_lap_is_the_fastest_clean_one_of_all_attempts);
    tcase_add_test(tests, a_lap_that_was_under_way_is_not_kept);
    tcase_add_test(tests, a_long_lap_allocates_nothing_and_stays_small_and_true);
    tcase_add_loop_test(tests, a_rollback_takes_back_a_finish_that_never_was, 0, 2);
    tcase_add_test(tests, a_long_lap_keeps_its_respawns_as_jumps);
    tcase_add_test(tests, a_racer_that_the_game_sends_back_a_waypoint_still_has_a_lap);
    tcase_add_test(tests, a_rotation_that_changes_its_sign_does_not_spin_the_ghost);
    tcase_add_test(tests, backing_over_the_line_is_not_the_end_of_the_lap);
    tcase_add_test(tests, a_restore_to_the_start_is_a_new_attempt);
    tcase_add_loop_test(tests, a_lap_that_a_restore_has_leapt_through_is_not_kept, 0, 2);
    tcase_add_test(tests, a_ghost_follows_a_shift_of_the_origin);
    tcase_add_loop_test(tests, a_ghost_of_a_track_that_has_changed_is_refused_with_the_reason, 0,
                        5);
    tcase_add_test(tests, a_slower_lap_of_a_changed_track_is_its_best);
    tcase_add_test(tests, a_waypoint_that_moves_during_the_lap_may_be_anywhere);
    tcase_add_loop_test(tests, laps_go_with_their_racer, 0, 3);
    tcase_add_test(tests, wrong_calls_name_their_cause);
    tcase_add_test(tests, any_allocation_may_fail);
}
