/* Laps, rivals, standings, respawn, reset, and edits to a race under way. */
#include "course.h"

static void race_laps(course *c, wg_entity racer, int laps) {
    EDIT(c, racer, track, laps, laps);
    EDIT(c, racer, track, miss_rule, WG_MISS_APPROACH);
}

static void assert_no_split(course *c, int lap, int index) {
    double seconds = 0;
    refused(c->world, wg_get_split(c->world, c->player, lap, index, &seconds), WG_ERROR_NOT_FOUND,
            "no split");
}

START_TEST(laps_have_events_splits_and_times) {
    course *c = straight_course(any_backend(_i));
    race_laps(c, c->player, 2);
    expect(fly(c, c->player, AT(0, 0, 30)), "r0 r1 r2 lap1");
    expect(wg_event_name(c->events[3].type), "wingman.lap.completed");
    assert_near(c->events[3].lap_time, 29.0 / 30);
    ck_assert(c->events[2].lap == 1 && track_of(c, c->player).current_index == 0);
    assert_no_split(c, 2, 0);
    double seconds = 0;
    refused(c->world, wg_get_lap_time(c->world, c->player, 2, &seconds), WG_ERROR_NOT_FOUND,
            "lap 2");

    expect(fly(c, c->player, AT(0, 0, 10)), "r0");
    ck_assert(progress_of(c, c->player).lap == 2 && progress_of(c, c->player).gates_taken == 4);
    expect(fly(c, c->player, AT(0, 0, 30)), "r1 r2 lap2 done");
    assert_near(c->events[2].lap_time, 2.95 - 29.0 / 30);
    assert_exact(lap_time_of(c, c->player, 2), c->events[2].lap_time);
    assert_near(lap_time_of(c, c->player, 1), 29.0 / 30);
    assert_near(split_of(c, c->player, 1, 1), 19.0 / 30);
    assert_near(split_of(c, c->player, 2, 0), 1.95);
    assert_no_split(c, 0, 0);
    assert_no_split(c, 1, 3);
    assert_no_split(c, 2, -1);
    assert_no_split(c, INT32_MAX, 0);

    expect(run_frames(c, 3, 1), "");
    wg_progress progress = progress_of(c, c->player);
    ck_assert(progress.completed && progress.lap == 2 && progress.gates_taken == 6);
    assert_near(progress.running_time, 2.95);
    end_course(c);
}
END_TEST

START_TEST(a_new_lap_clears_the_latches) {
    course *c = straight_course(NULL);
    race_laps(c, c->player, 2);
    expect(fly(c, c->player, AT(5, 0, 12)), "m0");
    expect(fly(c, c->player, AT(0, 0, 10)), "r0");
    expect(fly(c, c->player, AT(0, 0, 30)), "r1 r2 lap1");
    for (int i = 0; i < 3; i++) {
        ck_assert(!waypoint_of(c, c->gates[i]).reached && !waypoint_of(c, c->gates[i]).missed);
        ck_assert_int_eq(state_of(c, c->gates[i], c->player),
                         i ? WG_STATE_FUTURE : WG_STATE_ACTIVE);
    }
    expect(fly(c, c->player, AT(5, 0, 0)), "m0");
    end_course(c);
}
END_TEST

START_TEST(swinging_over_the_finish_is_one_lap) {
    for (int shape = WG_WAYPOINT_SPHERE; shape <= WG_WAYPOINT_RECT; shape++) {
        course *c = straight_course(any_backend(_i));
        EDIT(c, c->gates[2], waypoint, shape, (wg_waypoint_shape)shape);
        race_laps(c, c->player, 5);
        expect(fly(c, c->player, AT(0, 0, 35)), "r0 r1 r2 lap1");
        for (int i = 0; i < 8; i++)
            expect(fly(c, c->player, AT(0, 0, i % 2 ? 35 : 25)), "");
        end_course(c);
    }
}
END_TEST

START_TEST(a_sphere_counts_again_only_after_it_is_left) {
    course *c = empty_course(NULL);
    add_gate(c, 0, WG_WAYPOINT_SPHERE, AT(0, 0, 10));
    race_laps(c, c->player, 1000000000);
    EDIT(c, c->player, track, sweep, _i);
    expect(fly(c, c->player, AT(0, 0, 10)), "r0 lap1");
    expect(fly(c, c->player, AT(0, 0, 11)), "");
    expect(jump(c, c->player, AT(0, 0, 10)), "");
    expect(fly(c, c->player, AT(0, 0, 12)), "");
    ok(c->world, wg_respawn(c->world, c->player));
    expect(run_frames(c, 2, 1), "");
    expect(fly(c, c->player, AT(0, 0, 12)), "");
    expect(jump(c, c->player, AT(0, 0, 10)), "r0 lap2");
    end_course(c);
}
END_TEST

START_TEST(a_sphere_around_the_whole_lap_must_be_left_too) {
    course *c = straight_course(NULL);
    EDIT(c, c->gates[1], waypoint, radius, 15);
    race_laps(c, c->player, 2);
    expect(fly(c, c->player, AT(0, 0, 30)), "r0 r1 r2 lap1");
    expect(fly(c, c->player, AT(0, 0, 10)), "r0");
    expect(fly(c, c->player, AT(0, 0, 30)), "");
    expect(fly(c, c->player, AT(0, 0, 0)), "");
    expect(fly(c, c->player, AT(0, 0, 30)), "r1 r2 lap2 done");
    end_course(c);
}
END_TEST

START_TEST(a_pile_of_spheres_gives_one_lap) {
    course *c = empty_course(NULL);
    for (int i = 0; i < 6; i++)
        add_gate(c, i, WG_WAYPOINT_SPHERE, AT(0, 0, 0));
    race_laps(c, c->player, 1000000000);
    expect(run_frames(c, 5, 1), "r0 r1 r2 r3 r4 r5 lap1");
    end_course(c);
}
END_TEST

static void assert_order(course *c, wg_entity first, wg_entity second) {
    wg_entity order[3] = {0};
    size_t count = 0;
    ok(c->world, wg_get_standings(c->world, order, 3, &count));
    ck_assert(count == 2 && order[0] == first && order[1] == second && !order[2]);
    for (int i = 0; i < 2; i++) {
        int32_t place = 0;
        ok(c->world, wg_get_place(c->world, order[i], &place));
        ck_assert_int_eq(place, i + 1);
    }
}

START_TEST(an_overtaking_rival_scores_every_gate) {
    course *c = straight_course(any_backend(_i));
    wg_entity rival = add_racer(c, "B", "racer", AT(0, 0, -15));
    assert_order(c, c->player, rival);
    ok(c->world, wg_move(c->world, rival, AT(0, 0, 55), NULL));
    expect(fly(c, c->player, AT(0, 0, 35)), "r0 B:r0 B:r1 r1 B:r2 B:done r2 done");
    for (int i = 1; i < c->event_count; i++)
        ck_assert(c->events[i - 1].time <= c->events[i].time);
    assert_order(c, rival, c->player);
    end_course(c);
}
END_TEST

START_TEST(bodies_race_without_a_player) {
    course *c = straight_course(backend_at(_i));
    ok(c->world, wg_entity_remove(c->world, c->player));
    wg_entity slow = add_racer(c, "A", "racer", AT(0.7, 0, 0));
    wg_entity fast = add_racer(c, "B", "racer", AT(-0.7, 0, -15));
    add_body(c, slow, AT(0, 0, 35));
    add_body(c, fast, AT(0, 0, 70));
    expect(run_frames(c, 60, FRAME), "A:r0 B:r0 B:r1 A:r1 B:r2 B:done A:r2 A:done");
    assert_order(c, fast, slow);
    ck_assert(!waypoint_of(c, c->gates[0]).reached);
    ck_assert_int_eq(state_of(c, c->gates[0], WG_NO_ENTITY), WG_STATE_FUTURE);
    end_course(c);
}
END_TEST

START_TEST(backing_over_the_finish_gains_nothing) {
    course *c = empty_course(any_backend(_i));
    add_gate(c, 0, WG_WAYPOINT_RING, AT(0, 0, 10));
    add_gate(c, 1, WG_WAYPOINT_RING, AT(0, 0, -2));
    wg_entity rival = add_racer(c, "B", "racer", AT(0, 0, 0));
    ok(c->world, wg_move(c->world, rival, AT(0, 0, 3), NULL));
    expect(fly(c, c->player, AT(0, 0, -3)), "");
    assert_order(c, rival, c->player);
    expect(fly(c, c->player, AT(0, 0, 0)), "");
    assert_order(c, rival, c->player);
    end_course(c);
}
END_TEST

START_TEST(standings_go_by_finish_gates_and_distance) {
    course *c = straight_course(NULL);
    wg_entity rival = add_racer(c, "B", "racer", AT(0, 0, 0));
    add_racer(c, "Spectator", NULL, AT(0, 0, 10));
    assert_order(c, c->player, rival);
    expect(fly(c, rival, AT(0, 0, 8)), "");
    assert_order(c, rival, c->player);
    expect(fly(c, c->player, AT(0, 0, 9)), "r0");
    assert_order(c, c->player, rival);

    race_laps(c, c->player, 3);
    expect(fly(c, c->player, AT(0, 0, 30)), "r1 r2 lap1");
    expect(fly(c, rival, AT(0, 0, 28)), "B:r0 B:r1");
    expect(fly(c, c->player, AT(0, 0, 10)), "r0");
    assert_order(c, c->player, rival);
    expect(fly(c, rival, AT(0, 0, 30)), "B:r2 B:done");
    assert_order(c, rival, c->player);

    wg_entity top[2] = {0};
    size_t count = 0;
    ok(c->world, wg_get_standings(c->world, top, 1, &count));
    ck_assert(count == 2 && top[0] == rival && !top[1]);
    ok(c->world, wg_get_standings(c->world, NULL, 0, &count));
    end_course(c);
}
END_TEST

START_TEST(each_racer_has_its_own_miss_and_colours) {
    course *c = straight_course(NULL);
    wg_entity rival = add_racer(c, "B", "racer", AT(0, 0, 0));
    expect(fly(c, rival, AT(5, 0, 12)), "B:m0");
    expect(run_frames(c, 1, 1), "");
    ck_assert(!waypoint_of(c, c->gates[0]).missed);
    ck_assert_int_eq(state_of(c, c->gates[0], rival), WG_STATE_MISSED);
    ck_assert_int_eq(state_of(c, c->gates[0], WG_NO_ENTITY), WG_STATE_ACTIVE);
    expect(fly(c, c->player, AT(5, 0, 12)), "m0");
    expect(fly(c, rival, AT(0, 0, 10)), "B:r0");
    ck_assert_int_eq(state_of(c, c->gates[0], rival), WG_STATE_REACHED);
    ck_assert_int_eq(state_of(c, c->gates[1], rival), WG_STATE_ACTIVE);
    ck_assert_int_eq(state_of(c, c->gates[1], WG_NO_ENTITY), WG_STATE_FUTURE);
    expect(fly(c, rival, AT(5, 0, 22)), "B:m1");

    ok(c->world, wg_remove_tag(c->world, c->player, "player"));
    ok(c->world, wg_add_tag(c->world, rival, "player"));
    expect(run_frames(c, 1, 1), "");
    ck_assert(waypoint_of(c, c->gates[0]).reached && waypoint_of(c, c->gates[1]).missed);
    end_course(c);
}
END_TEST

START_TEST(a_late_entry_starts_from_where_and_when_it_joins) {
    course *c = straight_course(NULL);
    wg_entity late = add_racer(c, "B", NULL, AT(0, 0, 15));
    expect(fly(c, late, AT(0, 0, 0)), "");
    ok(c->world, wg_add_tag(c->world, late, "racer"));
    expect(fly(c, late, AT(0, 0, 18)), "B:r0");
    assert_near(c->events[0].time, 1.5);
    assert_near(split_of(c, late, 1, 0), 0.5);
    end_course(c);
}
END_TEST

START_TEST(the_hud_points_at_the_active_gate) {
    course *c = straight_course(NULL);
    expect(fly(c, c->player, AT(3, 0, 6)), "");
    wg_progress progress = progress_of(c, c->player);
    ck_assert(progress.gate == c->gates[0] && progress.laps == 1);
    assert_vector(progress.direction, AT(-0.6, 0, 0.8));
    assert_near(progress.distance, 5);
    ok(c->world, wg_set_clock(c->world, 900, -50));
    expect(run_frames(c, 1, 0.5), "");
    assert_near(progress_of(c, c->player).running_time, 1.5);

    ok(c->world, wg_teleport(c->world, c->player, AT(0, 0, 10), NULL));
    assert_vector(progress_of(c, c->player).direction, AT(0, 0, 0));
    end_course(c);
}
END_TEST

START_TEST(a_respawn_before_the_first_gate_is_the_start_pose) {
    course *c = straight_course(any_backend(_i));
    wg_quat turned = {0, 0.6, 0, 0.8};
    ok(c->world, wg_teleport(c->world, c->player, AT(1, 2, 3), &turned));
    if (any_backend(_i))
        add_body(c, c->player, AT(4, 0, 0));
    expect(run_frames(c, 1, 1), "");
    ok(c->world, wg_teleport(c->world, c->player, AT(-1, -2, 17), &(wg_quat){0, 0, 0, 1}));
    ok(c->world, wg_respawn(c->world, c->player));
    wg_motion motion = motion_of(c->world, c->player);
    assert_vector(motion.position, AT(1, 2, 3));
    assert_vector(rotated(motion.rotation, AT(0, 0, 1)), rotated(turned, AT(0, 0, 1)));
    assert_vector(motion.velocity, AT(0, 0, 0));
    expect(run_frames(c, 1, 1), "");
    end_course(c);
}
END_TEST

START_TEST(a_respawn_rests_at_the_last_gate_and_faces_the_next) {
    course *c = straight_course(backend_at(_i));
    ok(c->world, wg_teleport(c->world, c->gates[1], AT(-6, 0, 18), NULL));
    add_body(c, c->player, AT(0, 0, 15));
    ok(c->world, wg_set_angular_velocity(c->world, c->player, AT(0, 2, 0)));
    expect(run_frames(c, 1, 1), "r0");
    ok(c->world, wg_teleport(c->world, c->player, AT(-12, 0, 26), NULL));
    ok(c->world, wg_apply_force(c->world, c->player, AT(0, 0, 100)));
    ok(c->world, wg_respawn(c->world, c->player));
    assert_vector(rotated(motion_of(c->world, c->player).rotation, AT(0, 0, 1)), AT(-0.6, 0, 0.8));
    expect(run_frames(c, 1, 1), "");
    wg_motion motion = motion_of(c->world, c->player);
    assert_vector(motion.position, AT(0, 0, 10));
    assert_vector(motion.angular_velocity, AT(0, 0, 0));
    assert_near(progress_of(c, c->player).running_time, 2);
    end_course(c);
}
END_TEST

START_TEST(a_respawn_is_upright) {
    course *c = empty_course(NULL);
    wg_entity gate = add_gate(c, 0, WG_WAYPOINT_SPHERE, AT(0, 0, 0));
    wg_entity next = add_gate(c, 1, WG_WAYPOINT_SPHERE, AT(-10, 0, 0));
    const wg_vec3 ups[] = {{0, 1, 0}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, -1, 0}};
    wg_vec3 up = ups[_i];
    if (_i == 1 || _i == 4)
        ok(c->world, wg_set_gravity(c->world, AT(0, -9 * up.y, -9 * up.z)));
    if (_i == 2)
        EDIT(c, gate, waypoint, up, up);
    if (_i == 3)
        ok(c->world, wg_teleport(c->world, c->player, AT(0, 0, 0), &(wg_quat){.5, .5, .5, .5}));
    expect(run_frames(c, 1, 1), "r0");
    ok(c->world, wg_respawn(c->world, c->player));
    assert_vector(rotated(motion_of(c->world, c->player).rotation, AT(0, 0, 1)), AT(-1, 0, 0));
    assert_vector(rotated(motion_of(c->world, c->player).rotation, AT(0, 1, 0)), up);

    ok(c->world, wg_teleport(c->world, next, AT(0, 9 * up.y, 9 * up.z), NULL));
    ok(c->world, wg_respawn(c->world, c->player));
    assert_vector(rotated(motion_of(c->world, c->player).rotation, AT(0, 0, 1)), up);
    end_course(c);
}
END_TEST

START_TEST(a_respawn_on_a_new_lap_is_at_the_finish) {
    course *c = straight_course(NULL);
    race_laps(c, c->player, 2);
    expect(fly(c, c->player, AT(0, 0, 35)), "r0 r1 r2 lap1");
    ok(c->world, wg_respawn(c->world, c->player));
    assert_vector(motion_of(c->world, c->player).position, AT(0, 0, 30));
    assert_vector(rotated(motion_of(c->world, c->player).rotation, AT(0, 0, 1)), AT(0, 0, -1));
    end_course(c);
}
END_TEST

START_TEST(every_reset_gives_the_same_race) {
    course *c = straight_course(any_backend(_i));
    wg_entity rival = add_racer(c, "B", "racer", AT(5, 0, 12));
    if (any_backend(_i))
        add_body(c, c->player, AT(0, 0, 0));
    double splits[3];
    for (int round = 0; round < 5; round++) {
        for (int frame = 1; frame <= 130; frame++) {
            ok(c->world, any_backend(_i)
                             ? wg_apply_force(c->world, c->player, AT(0, 0, 17))
                             : wg_move(c->world, c->player, AT(0, 0, 0.3 * frame), NULL));
            ok(c->world, wg_step(c->world, FRAME));
        }
        expect(story(c), "B:m0 r0 r1 r2 done");
        for (int i = 0; i < 3; i++) {
            if (round == 0)
                splits[i] = split_of(c, c->player, 1, i);
            assert_exact(split_of(c, c->player, 1, i), splits[i]);
        }
        expect(fly(c, rival, AT(0, 0, 10)), "B:r0");

        ok(c->world, wg_reset_race(c->world));
        assert_no_split(c, 1, 0);
        assert_exact(progress_of(c, rival).running_time, 0);
        ck_assert(!waypoint_of(c, c->gates[2]).reached && !track_of(c, c->player).completed);
    }
    end_course(c);
}
END_TEST

START_TEST(progress_can_be_moved_by_hand) {
    course *c = straight_course(NULL);
    expect(fly(c, c->player, AT(0, 0, 18)), "r0");
    EDIT(c, c->player, track, current_index, 2);
    assert_near(split_of(c, c->player, 1, 0), 0.5);
    assert_no_split(c, 1, 1);
    expect(fly(c, c->player, AT(5, 0, 35)), "m2");

    EDIT(c, c->player, track, current_index, 1);
    ck_assert(waypoint_of(c, c->gates[0]).reached && !waypoint_of(c, c->gates[2]).missed);
    expect(jump(c, c->player, AT(0, 0, 20)), "r1");
    expect(fly(c, c->player, AT(0, 0, 30)), "r2 done");
    assert_near(split_of(c, c->player, 1, 0), 0.5);
    assert_near(split_of(c, c->player, 1, 1), 2);

    wg_track fresh = wg_track_default();
    ok(c->world, wg_set_track(c->world, c->player, &fresh));
    expect(jump(c, c->player, AT(0, 0, 0)), "");
    expect(fly(c, c->player, AT(0, 0, 18)), "r0");
    assert_near(split_of(c, c->player, 1, 0), 1.5);
    end_course(c);
}
END_TEST

START_TEST(gates_and_racers_can_go_during_play) {
    course *c = straight_course(NULL);
    wg_entity rival = add_racer(c, "B", "racer", AT(0, 0, 0));
    expect(fly(c, c->player, AT(0, 0, 10)), "r0");
    ok(c->world, wg_entity_remove(c->world, rival));
    ok(c->world, wg_entity_remove(c->world, c->gates[0]));
    ok(c->world, wg_remove_component(c->world, c->gates[2], WG_WAYPOINT));
    ck_assert_int_eq(state_of(c, c->gates[1], WG_NO_ENTITY), WG_STATE_ACTIVE);
    expect(fly(c, c->player, AT(0, 0, 35)), "r1");
    end_course(c);
}
END_TEST

START_TEST(bad_calls_name_their_cause) {
    course *c = straight_course(NULL);
    wg_world *world = c->world;
    wg_entity gone = add_racer(c, "Gone", "racer", AT(0, 0, 0));
    wg_entity idle = add_racer(c, "Idle", NULL, AT(0, 0, 0));
    ok(world, wg_entity_remove(world, gone));
    wg_look look;
    int32_t place = 0;
    size_t count = 0;
    refused(world, wg_respawn(world, c->gates[0]), WG_ERROR_STATE, "no WaypointTrack");
    refused(world, wg_get_place(world, idle, &place), WG_ERROR_STATE, "Idle is not racing");
    refused(world, wg_get_look(world, idle, idle, &look, sizeof look), WG_ERROR_NOT_FOUND,
            "no Waypoint");
    refused(world, wg_get_look(world, c->gates[0], idle, NULL, 0), WG_ERROR_INVALID, "look");
    refused(world, wg_get_progress(world, idle, NULL, 0), WG_ERROR_INVALID, "progress");
    refused(world, wg_get_split(world, idle, 1, 0, NULL), WG_ERROR_INVALID, "seconds");
    refused(world, wg_get_lap_time(world, idle, 1, NULL), WG_ERROR_INVALID, "seconds");
    refused(world, wg_get_place(world, c->player, NULL), WG_ERROR_INVALID, "place");
    refused(world, wg_get_standings(world, NULL, 1, &count), WG_ERROR_INVALID, "racers");
    refused(world, wg_get_standings(world, NULL, 0, NULL), WG_ERROR_INVALID, "count");
    ck_assert_int_eq(wg_respawn(world, gone), WG_ERROR_STALE);
    ck_assert_int_eq(wg_get_look(world, c->gates[0], gone, &look, sizeof look), WG_ERROR_STALE);
    ck_assert_int_eq(wg_reset_race(NULL), WG_ERROR_INVALID);
    ck_assert_int_eq(wg_respawn(NULL, c->player), WG_ERROR_INVALID);
    ck_assert_int_eq(wg_get_standings(NULL, NULL, 0, &count), WG_ERROR_INVALID);
    ck_assert(!wg_waypoint_at(NULL, 0));
    end_course(c);
}
END_TEST

void add_tests(TCase *tests) {
    add_course_test(tests, laps_have_events_splits_and_times);
    tcase_add_test(tests, a_new_lap_clears_the_latches);
    add_course_test(tests, swinging_over_the_finish_is_one_lap);
    tcase_add_loop_test(tests, a_sphere_counts_again_only_after_it_is_left, 0, 2);
    tcase_add_test(tests, a_sphere_around_the_whole_lap_must_be_left_too);
    tcase_add_test(tests, a_pile_of_spheres_gives_one_lap);
    add_course_test(tests, an_overtaking_rival_scores_every_gate);
    add_backend_test(tests, bodies_race_without_a_player);
    add_course_test(tests, backing_over_the_finish_gains_nothing);
    tcase_add_test(tests, standings_go_by_finish_gates_and_distance);
    tcase_add_test(tests, each_racer_has_its_own_miss_and_colours);
    tcase_add_test(tests, a_late_entry_starts_from_where_and_when_it_joins);
    tcase_add_test(tests, the_hud_points_at_the_active_gate);
    add_course_test(tests, a_respawn_before_the_first_gate_is_the_start_pose);
    add_backend_test(tests, a_respawn_rests_at_the_last_gate_and_faces_the_next);
    tcase_add_loop_test(tests, a_respawn_is_upright, 0, 5);
    tcase_add_test(tests, a_respawn_on_a_new_lap_is_at_the_finish);
    add_course_test(tests, every_reset_gives_the_same_race);
    tcase_add_test(tests, progress_can_be_moved_by_hand);
    tcase_add_test(tests, gates_and_racers_can_go_during_play);
    tcase_add_test(tests, bad_calls_name_their_cause);
}
