/* The default miss rule, and what a skipped gate does to a lap. */
#include "course.h"

#include <math.h>

/* Spheres of radius 1 through these centres, each facing the next. */
static course *bent_course(const wg_vec3 *centers, int count) {
    course *c = empty_course(NULL);
    for (int i = 0; i < count; i++) {
        wg_vec3 from = centers[i + 1 < count ? i : i - 1];
        wg_vec3 to = centers[i + 1 < count ? i + 1 : i];
        double length = distance_between(from, to);
        wg_entity gate = add_gate(c, i, WG_WAYPOINT_SPHERE, centers[i]);
        EDIT(c, gate, waypoint, forward, AT((to.x - from.x) / length, 0, (to.z - from.z) / length));
    }
    return c;
}

static int frame_of_first_miss(wg_miss_rule rule, wg_waypoint_shape shape, double aside,
                               double drift) {
    course *c = empty_course(NULL);
    for (int i = 0; i < 3; i++)
        add_gate(c, i, shape, AT(0, 0, 10 + 10 * i));
    EDIT(c, c->player, track, miss_rule, rule);
    ok(c->world, wg_teleport(c->world, c->player, AT(aside, 0, 0), NULL));
    int frame = 1;
    while (frame < 100 && !*fly(c, c->player, AT(aside + drift * frame, 0, 0.3 * frame)))
        frame++;
    end_course(c);
    return frame;
}

START_TEST(on_a_straight_track_the_miss_comes_in_the_same_frame_however_far_aside) {
    const double asides[] = {9, 50, 1e6};
    wg_waypoint_shape shape = _i ? WG_WAYPOINT_RING : WG_WAYPOINT_SPHERE;
    for (int i = 0; i < 3 * COUNT(asides); i++) {
        double drift = 0.1 * (i % 3 - 1);
        ck_assert_int_eq(frame_of_first_miss(WG_MISS_AUTO, shape, asides[i / 3], drift),
                         _i ? 34 : 37);
        ck_assert_int_eq(frame_of_first_miss(WG_MISS_FORWARD, shape, asides[i / 3], drift),
                         _i ? 34 : 37);
    }
}
END_TEST

START_TEST(a_hairpin_gives_no_miss_and_no_warning) {
    course *c = bent_course((wg_vec3[]){AT(0, 0, 50), AT(0, 0, 100), AT(5, 0, 20)}, 3);
    if (_i)
        add_race(c);
    expect(fly(c, c->player, AT(0, 0, 60)), "r0");
    expect(run_frames(c, 2, 1), "");
    expect(fly(c, c->player, AT(0, 0, 100)), "r1");
    expect(fly(c, c->player, AT(5, 0, 20)), "r2 done");
    ck_assert_int_eq(count_warnings(c->world, WG_WARNING_MISS_RULE), 0);
    end_course(c);
}
END_TEST

START_TEST(flying_past_a_hairpin_is_a_miss) {
    course *c = bent_course((wg_vec3[]){AT(0, 0, 50), AT(0, 0, 100), AT(5, 0, 20)}, 3);
    expect(fly(c, c->player, AT(0, 0, 60)), "r0");
    expect(fly(c, c->player, AT(-9, 0, 60)), "");
    expect(fly(c, c->player, AT(-9, 0, 100.9)), "");
    expect(fly(c, c->player, AT(-9, 0, 5000)), "m1");
    end_course(c);
}
END_TEST

START_TEST(overshooting_one_gate_does_not_miss_the_next) {
    course *c = bent_course((wg_vec3[]){AT(0, 0, 50), AT(100, 0, 60), AT(100, 0, 160)}, 3);
    expect(fly(c, c->player, AT(0, 0, 80)), "r0");
    expect(fly(c, c->player, AT(60, 0, 80)), "");
    expect(fly(c, c->player, AT(100, 0, 60)), "r1");
    end_course(c);
}
END_TEST

START_TEST(waiting_at_a_start_beside_the_first_gate_is_no_miss) {
    course *c = straight_course(NULL);
    ok(c->world, wg_teleport(c->world, c->player, AT(100, 0, 15), NULL));
    expect(run_frames(c, 3, 1), "");
    expect(fly(c, c->player, AT(0, 0, 10)), "r0");
    end_course(c);
}
END_TEST

START_TEST(passing_through_a_later_gate_is_a_miss_and_going_back_counts) {
    course *c = straight_race(NULL);
    expect(fly(c, c->player, AT(90, 0, 50)), "");
    expect(fly(c, c->player, AT(90, 0, 280)), "");
    expect(fly(c, c->player, AT(0, 0, 290)), "");
    expect(fly(c, c->player, AT(0, 0, 310)), "m0");
    expect(fly(c, c->player, AT(0, 0, 90)), "");
    expect(fly(c, c->player, AT(0, 0, 310)), "r0 r1 r2 done");
    end_course(c);
}
END_TEST

START_TEST(each_gate_left_out_is_skipped_with_its_penalty) {
    course *c = straight_race(NULL);
    EDIT(c, c->race, race, on_miss, WG_ON_MISS_SKIP);
    EDIT(c, c->race, race, penalty, 2);
    expect(fly(c, c->player, AT(90, 0, 50)), "");
    expect(fly(c, c->player, AT(90, 0, 280)), "");
    expect(fly(c, c->player, AT(0, 0, 290)), "");
    expect(fly(c, c->player, AT(0, 0, 310)), "m0 m1 r2 done");
    assert_near(progress_of(c, c->player).race_time, 3.5 + 4);
    end_course(c);
}
END_TEST

START_TEST(a_later_gate_that_has_moved_is_found_where_it_is) {
    course *c = straight_race(NULL);
    expect(fly(c, c->player, AT(500, 0, 0)), "");
    glide(c, c->gates[2], AT(500, 0, 20));
    expect(run_frames(c, 1, 1), "");
    expect(fly(c, c->player, AT(500, 0, 30)), "m0");
    end_course(c);
}
END_TEST

/* Gate 1 is used again as gate 4, and gate 5 stands on the way to gate 0. */
START_TEST(a_track_that_uses_a_place_twice_gives_no_miss) {
    const wg_vec3 centers[] = {AT(0, 0, 50),  AT(0, 0, 100), AT(50, 0, 150), AT(50, 0, 100),
                               AT(0, 0, 100), AT(0, 0, 25),  AT(-50, 0, 25)};
    course *c = bent_course(centers, COUNT(centers));
    if (_i) {
        add_race(c);
        EDIT(c, c->race, race, on_miss, WG_ON_MISS_SKIP);
    }
    wg_vec3 from = AT(0, 0, 0);
    for (int gate = 0; gate < COUNT(centers); from = centers[gate++]) {
        wg_vec3 to = centers[gate];
        for (int i = 1; i <= 200; i++) {
            glide(c, c->player,
                  AT(from.x + (to.x - from.x) * i / 200, 0, from.z + (to.z - from.z) * i / 200));
            ok(c->world, wg_update(c->world, FRAME));
        }
    }
    expect(story(c), "r0 r1 r2 r3 r4 r5 r6 done");
    end_course(c);
}
END_TEST

static bool is_clean(course *c, int lap) {
    bool clean = false;
    ok(c->world, wg_get_lap_clean(c->world, c->player, lap, &clean));
    return clean;
}

/* Each lap takes 20 s, and the racer is 35 over the first finish. */
START_TEST(a_skipped_finish_ends_its_lap_at_its_plane) {
    course *c = round_race(NULL, 3);
    EDIT(c, c->race, race, on_miss, WG_ON_MISS_SKIP);
    for (int frame = 1; frame <= 500; frame++) {
        wg_vec3 at = on_circle(frame / 200.0);
        at.y = fabs(frame - 200.0) < 20 ? 35 : 0;
        glide(c, c->player, at);
        ok(c->world, wg_update(c->world, 0.1));
        if (_i && frame % 7 == 0)
            reload(c);
    }
    ck_assert_double_eq_tol(lap_time_of(c, c->player, 1), 20, 1e-6);
    ck_assert_double_eq_tol(lap_time_of(c, c->player, 2), 20, 1e-6);
    ck_assert(!is_clean(c, 1) && is_clean(c, 2) && is_clean(c, 3));
    assert_exact(progress_of(c, c->player).best_lap, lap_time_of(c, c->player, 2));
    bool clean = false;
    ck_assert_int_eq(wg_get_lap_clean(c->world, c->player, 4, &clean), WG_ERROR_NOT_FOUND);
    end_course(c);
}
END_TEST

START_TEST(a_lap_with_a_skipped_gate_is_never_the_best) {
    course *c = straight_course(NULL);
    EDIT(c, c->player, track, laps, 2);
    if (_i)
        EDIT(c, c->player, track, current_index, 1);
    else
        ok(c->world, wg_skip_gate(c->world, c->player));
    ck_assert(!is_clean(c, 1));
    expect(fly(c, c->player, AT(0, 0, 30)), "r1 r2 lap1");
    ck_assert(!c->events[2].clean);
    assert_exact(progress_of(c, c->player).best_lap, 0);
    expect(fly(c, c->player, AT(0, 0, 10)), "r0");
    expect(fly(c, c->player, AT(0, 0, 30)), "r1 r2 lap2 done");
    ck_assert(c->events[2].clean);
    assert_exact(progress_of(c, c->player).best_lap, lap_time_of(c, c->player, 2));
    end_course(c);
}
END_TEST

START_TEST(the_last_4096_lap_times_are_kept) {
    course *c = straight_course(NULL);
    add_race(c);
    EDIT(c, c->player, track, laps, 100000);
    ok(c->world, wg_enable_event(c->world, WG_EVENT_REACHED, false));
    bool ran = true;
    for (int frame = 0; frame < 2 * 5000; frame++)
        ran &= !wg_move(c->world, c->player, AT(0, 0, frame % 2 ? 9.5 : 30), NULL) &&
               !wg_update(c->world, 1);
    ck_assert(ran);
    if (_i)
        reload(c);
    assert_near(lap_time_of(c, c->player, 5000), 2);
    assert_near(lap_time_of(c, c->player, 5000 - 4095), 2);
    double seconds = 0;
    ck_assert_int_eq(wg_get_lap_time(c->world, c->player, 5000 - 4096, &seconds),
                     WG_ERROR_NOT_FOUND);
    end_course(c);
}
END_TEST

START_TEST(of_two_that_miss_a_gate_the_first_there_leads) {
    course *c = straight_race(NULL);
    wg_entity rival = add_rival(c, "B", AT(7, 0, 0));
    ok(c->world, wg_teleport(c->world, c->player, AT(7, 0, 0), NULL));
    for (int frame = 1; frame <= 15; frame++) {
        glide(c, rival, AT(7, 0, 12 * frame));
        fly(c, c->player, AT(7, 0, 12 * (frame - 1)));
        ck_assert_int_eq(place_of(c, rival), 1);
    }
    ck_assert(progress_of(c, c->player).missed);
    end_course(c);
}
END_TEST

/* At every angle of turn, a racer flies straight from centre to centre, and another follows. */
START_TEST(flying_straight_at_the_next_sphere_is_never_the_wrong_way) {
    for (int degrees = 5; degrees < 360; degrees += 5) {
        double angle = degrees * PI / 180;
        wg_vec3 out = AT(sin(angle), 0, cos(angle));
        course *c =
            bent_course((wg_vec3[]){AT(0, 0, 20), AT(0, 0, 40), AT(50 * out.x, 0, 40 + 50 * out.z),
                                    AT(50 * out.x - 40, 0, 45 + 50 * out.z)},
                        4);
        add_race(c);
        wg_entity follower = add_rival(c, "B", AT(0, 0, 0));
        bool right = true;
        for (int frame = 1; frame < 890; frame++) {
            for (int i = 0; i < 2; i++) {
                double gone = fmax(0.1 * frame - 3 * i, 0);
                double beyond = fmax(gone - 40, 0);
                right &= !wg_move(c->world, i ? follower : c->player,
                                  AT(beyond * out.x, 0, gone - beyond + beyond * out.z), NULL);
            }
            wg_progress leader;
            int32_t place = 0;
            right &= !wg_update(c->world, 0.1) &&
                     !wg_get_progress(c->world, c->player, &leader, sizeof leader) &&
                     !wg_get_place(c->world, c->player, &place) && !leader.wrong_way && place == 1;
        }
        ck_assert_msg(right, "at %d degrees", degrees);
        end_course(c);
    }
}
END_TEST

START_TEST(a_game_that_never_polls_is_warned_once) {
    course *c = straight_course(NULL);
    EDIT(c, c->player, track, laps, 1000000);
    ok(c->world, wg_check(c->world));
    wg_clear_warnings(c->world);
    bool ran = true;
    for (int frame = 0; frame < 2 * 30000; frame++) {
        ran &= !wg_move(c->world, c->player, AT(0, 0, frame % 2 ? 9.5 : 30), NULL) &&
               !wg_update(c->world, 1);
        /* A lap has four events. */
        ran &= wg_warning_count(c->world) == (frame >= 2 * 24999);
    }
    ck_assert(ran);
    ck_assert_int_eq(count_warnings(c->world, WG_WARNING_EVENTS_UNREAD), 1);
    end_course(c);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(
        tests, on_a_straight_track_the_miss_comes_in_the_same_frame_however_far_aside, 0, 2);
    tcase_add_loop_test(tests, a_hairpin_gives_no_miss_and_no_warning, 0, 2);
    tcase_add_test(tests, flying_past_a_hairpin_is_a_miss);
    tcase_add_test(tests, overshooting_one_gate_does_not_miss_the_next);
    tcase_add_test(tests, waiting_at_a_start_beside_the_first_gate_is_no_miss);
    tcase_add_test(tests, passing_through_a_later_gate_is_a_miss_and_going_back_counts);
    tcase_add_test(tests, each_gate_left_out_is_skipped_with_its_penalty);
    tcase_add_test(tests, a_later_gate_that_has_moved_is_found_where_it_is);
    tcase_add_loop_test(tests, a_track_that_uses_a_place_twice_gives_no_miss, 0, 2);
    tcase_add_loop_test(tests, a_skipped_finish_ends_its_lap_at_its_plane, 0, 2);
    tcase_add_loop_test(tests, a_lap_with_a_skipped_gate_is_never_the_best, 0, 2);
    tcase_add_loop_test(tests, the_last_4096_lap_times_are_kept, 0, 2);
    tcase_add_test(tests, of_two_that_miss_a_gate_the_first_there_leads);
    tcase_add_test(tests, flying_straight_at_the_next_sphere_is_never_the_wrong_way);
    tcase_add_test(tests, a_game_that_never_polls_is_warned_once);
}
