/* Tracks on which the default rules need more than their main idea: one test for each exception. */
#include "course.h"

#include <math.h>

/* Two arguments: a list of x and z, and its length. */
#define POINTS(...) (const wg_vec2[]){__VA_ARGS__}, COUNT(((const wg_vec2[]){__VA_ARGS__}))

/* Gates of radius 1, each facing the next. The last faces on. */
static course *lay(wg_waypoint_shape shape, const wg_vec2 *centers, int count) {
    course *c = empty_course(NULL);
    wg_vec2 way = {0, 1};
    for (int i = 0; i < count; i++) {
        if (i + 1 < count)
            way = (wg_vec2){centers[i + 1].x - centers[i].x, centers[i + 1].z - centers[i].z};
        double length = hypot(way.x, way.z);
        wg_entity gate = add_gate(c, i, shape, AT(centers[i].x, 0, centers[i].z));
        EDIT(c, gate, waypoint, forward, AT(way.x / length, 0, way.z / length));
    }
    return c;
}

static void face(course *c, int gate, double x, double z) {
    EDIT(c, c->gates[gate], waypoint, shape, WG_WAYPOINT_RING);
    EDIT(c, c->gates[gate], waypoint, forward, AT(x, 0, z));
}

static void go_to(course *c, wg_vec3 to) {
    wg_motion now;
    ok(c->world, wg_get_motion(c->world, c->player, &now));
    wg_vec3 from = now.position;
    int frames = (int)ceil(distance_between(from, to) / 0.4);
    bool ran = true;
    for (int i = 1; i <= frames; i++) {
        double share = (double)i / frames;
        wg_vec3 at = AT(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
                        from.z + (to.z - from.z) * share);
        ran = ran && !wg_move(c->world, c->player, at, NULL) && !wg_update(c->world, FRAME);
    }
    ck_assert(ran);
}

static const char *go(course *c, const wg_vec2 *corners, int count) {
    for (int i = 0; i < count; i++)
        go_to(c, AT(corners[i].x, 0, corners[i].z));
    return story(c);
}

static void skip_misses(course *c) {
    add_race(c);
    EDIT(c, c->race, race, on_miss, WG_ON_MISS_SKIP);
}

START_TEST(the_last_gate_counts_as_passed_from_the_racers_own_side) {
    course *c = lay(WG_WAYPOINT_SPHERE, POINTS({0, 50}, {100, 0}, {50, 200}, {0, 100}));
    expect(go(c, POINTS({0, 105})), "r0 m1");
    end_course(c);
}
END_TEST

START_TEST(a_later_gate_inside_the_one_just_taken_is_not_passed) {
    course *c = lay(WG_WAYPOINT_SPHERE, POINTS({0, 50}, {5, 0}, {50, 20}, {0, 50}, {0, 100}));
    EDIT(c, c->gates[0], waypoint, radius, 3);
    expect(go(c, POINTS({0, 52}, {2, 52}, {5, 0})), "r0 r1");
    end_course(c);
}
END_TEST

START_TEST(a_later_gate_just_beyond_the_active_one_is_passed) {
    course *c = lay(WG_WAYPOINT_RING, POINTS({0, 100}, {1.5, 101}, {1.5, 200}));
    face(c, 0, 0, 1);
    add_race(c);
    EDIT(c, c->race, race, miss_range, 0);
    expect(go(c, POINTS({1.5, 0}, {1.5, 103})), "m0");
    end_course(c);
}
END_TEST

/* The racer is closing on its gate, but only just. */
START_TEST(a_later_gate_is_passed_in_line_with_it_and_not_across_it) {
    course *c =
        lay(WG_WAYPOINT_SPHERE, POINTS({0, 50}, {200, 150}, {100, 100}, {0, 100}, {-99, 200}));
    face(c, 3, _i ? 0 : -0.95, _i ? 1 : 0.3);
    expect(go(c, POINTS({0, 105})), _i ? "r0 m1" : "r0");
    end_course(c);
}
END_TEST

/* It turns round beside the leg that it has just done. */
START_TEST(changing_to_the_other_lane_of_a_hairpin_is_a_miss_and_backing_up_is_not) {
    course *c =
        lay(WG_WAYPOINT_RING, POINTS({0, 50}, {0, 100}, {0, 150}, {20, 150}, {20, 75}, {20, 0}));
    EDIT(c, c->player, track, laps, 2);
    face(c, 4, _i ? 0 : 0.7, _i ? -1 : -0.7);
    expect(go(c, POINTS({0, 101}, {20, 101}, {20, 70})), _i ? "r0 r1 m2" : "r0 r1");
    end_course(c);
}
END_TEST

START_TEST(a_racer_on_a_leg_that_runs_through_a_later_gate_skips_only_as_far_as_that_leg) {
    course *c = lay(WG_WAYPOINT_RING, POINTS({0, 100}, {0, 300}, {50, 250}, {0, 200}, {-50, 250}));
    /* Gates that face aslant make the guessed route bulge, away from the straight line. */
    face(c, 0, 0.7 * _i, 1);
    face(c, 1, -0.7 * _i, 1);
    face(c, 3, 0, 1);
    skip_misses(c);
    expect(go(c, POINTS({90, 50}, {90, 150}, {0, 180}, {0, 310})), "m0 r1");
    end_course(c);
}
END_TEST

/* Twelve spheres on the circle, for two laps of a race. */
static course *clock_face(void) {
    wg_vec2 centers[12];
    for (int i = 0; i < 12; i++)
        centers[i] = (wg_vec2){on_circle((i + 1) / 12.0).x, on_circle((i + 1) / 12.0).z};
    course *c = lay(WG_WAYPOINT_SPHERE, centers, COUNT(centers));
    EDIT(c, c->player, track, laps, 2);
    add_race(c);
    return c;
}

/* From one hour to another, either way round, at this height. */
static const char *go_round(course *c, double from, double to, double height) {
    int steps = (int)ceil(10 * fabs(to - from));
    for (int i = 0; i <= steps; i++) {
        wg_vec3 at = on_circle((from + (to - from) * i / steps) / 12);
        go_to(c, AT(at.x, height, at.z));
    }
    return story(c);
}

START_TEST(a_missed_gate_counts_even_from_a_lap_backwards) {
    course *c = clock_face();
    if (_i) {
        expect(go_round(c, 0, 1.3, 2), "m0");
        expect(go_round(c, 0.5, 0, 2), "");
    }
    expect(go_round(c, 0, -11.1, 0), _i ? "r0" : "");
    end_course(c);
}
END_TEST

START_TEST(a_racer_that_is_going_the_wrong_way_passes_no_later_gate) {
    course *c = clock_face();
    wg_vec3 at = on_circle(-3.5 / 12);
    wg_vec3 onward = on_circle(-3.6 / 12);
    ok(c->world, wg_teleport(c->world, c->gates[3], AT(at.x, 5, at.z), NULL));
    face(c, 3, onward.x - at.x, onward.z - at.z);
    expect(go_round(c, 0, -4, 5), "");
    end_course(c);
}
END_TEST

START_TEST(a_racer_that_is_put_back_on_its_leg_is_no_longer_going_backwards) {
    course *c = clock_face();
    expect(go_round(c, 0, -4, 0), "");
    ok(c->world, wg_teleport(c->world, c->player, on_circle(0), NULL));
    go_round(c, 0, 1.2, 9);
    expect(go_round(c, 1.2, 0.9, 0), "r0");
    end_course(c);
}
END_TEST

START_TEST(cutting_across_to_more_than_half_a_lap_on_is_going_back) {
    course *c = clock_face();
    go_round(c, 0, 9.1, 0);
    double hour = _i ? 2 : 5;
    go_to(c, AT(0, 500, 100));
    expect(go_round(c, hour - 0.1, hour + 0.1, 0), _i ? "m9" : "");
    end_course(c);
}
END_TEST

START_TEST(a_frame_with_no_new_position_is_no_miss) {
    course *c = lay(WG_WAYPOINT_SPHERE, POINTS({0, 50}, {100, 60}, {100, 160}));
    expect(go(c, POINTS({0, 80}, {40, 80}, {80, 70})), "r0");
    expect(run_frames(c, 2, FRAME), "");
    end_course(c);
}
END_TEST

START_TEST(a_sphere_is_approached_along_the_end_of_its_via) {
    course *c = lay(WG_WAYPOINT_SPHERE, POINTS({0, 50}, {20, 50}, {20, 0}));
    set_via(c, c->gates[1], (wg_vec3[]){AT(0, 0, 100), AT(20, 0, 100)}, 2);
    expect(go(c, POINTS({0, 100}, {17, 100}, {17, 45})), "r0 m1");
    end_course(c);
}
END_TEST

START_TEST(a_via_that_crosses_a_gates_plane_early_is_no_miss_outside_a_race) {
    course *c = lay(WG_WAYPOINT_RING, POINTS({0, 50}, {2.5, 100}));
    face(c, 1, 0, 1);
    set_via(c, c->gates[1],
            (wg_vec3[]){AT(0, 0, 150), AT(30, 0, 150), AT(30, 0, 60), AT(2.5, 0, 60)}, 4);
    expect(go(c, POINTS({0, 150}, {30, 150}, {30, 60}, {2.5, 60}, {2.5, 110})), "r0 r1 done");
    end_course(c);
}
END_TEST

START_TEST(an_alternative_at_a_hairpin_is_ahead_of_a_racer_that_heads_for_it) {
    course *c = lay(WG_WAYPOINT_SPHERE, POINTS({0, 50}, {0, 100}, {5, 20}));
    wg_entity further = add_gate(c, 1, WG_WAYPOINT_SPHERE, AT(2, 0, 120));
    EDIT(c, further, waypoint, forward, AT(0, 0, -1));
    EDIT(c, further, waypoint, alternative, true);
    expect(go(c, POINTS({0, 60}, {2, 70}, {2, 120})), "r0 r1");
    end_course(c);
}
END_TEST

START_TEST(a_lap_that_began_past_the_line_is_not_clean) {
    course *c = round_race(NULL, 3);
    EDIT(c, c->race, race, on_miss, WG_ON_MISS_SKIP);
    expect(go_round(c, 0, 10, 0), "r0 r1 r2");
    ok(c->world, wg_teleport(c->world, c->player, on_circle(0.1), NULL));
    expect(go_round(c, 1.2, 12.5, 0), "m3 lap1 r0 r1 r2 r3 lap2");
    assert_exact(progress_of(c, c->player).best_lap, 0);
    end_course(c);
}
END_TEST

START_TEST(a_skipped_sphere_ends_its_lap_where_it_would_have_been_entered) {
    course *c = straight_course(NULL);
    skip_misses(c);
    expect(fly(c, c->player, AT(0, 0, 20)), "r0 r1");
    expect(fly(c, c->player, AT(2, 0, 25)), "");
    expect(fly(c, c->player, AT(2, 0, 35)), "m2 done");
    assert_near(lap_time_of(c, c->player, 1), 2.4);
    end_course(c);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_last_gate_counts_as_passed_from_the_racers_own_side);
    tcase_add_test(tests, a_later_gate_inside_the_one_just_taken_is_not_passed);
    tcase_add_test(tests, a_later_gate_just_beyond_the_active_one_is_passed);
    tcase_add_loop_test(tests, a_later_gate_is_passed_in_line_with_it_and_not_across_it, 0, 2);
    tcase_add_loop_test(
        tests, changing_to_the_other_lane_of_a_hairpin_is_a_miss_and_backing_up_is_not, 0, 2);
    tcase_add_loop_test(
        tests, a_racer_on_a_leg_that_runs_through_a_later_gate_skips_only_as_far_as_that_leg, 0, 2);
    tcase_add_test(tests, a_racer_that_is_going_the_wrong_way_passes_no_later_gate);
    tcase_add_loop_test(tests, a_missed_gate_counts_even_from_a_lap_backwards, 0, 2);
    tcase_add_test(tests, a_racer_that_is_put_back_on_its_leg_is_no_longer_going_backwards);
    tcase_add_loop_test(tests, cutting_across_to_more_than_half_a_lap_on_is_going_back, 0, 2);
    tcase_add_test(tests, a_frame_with_no_new_position_is_no_miss);
    tcase_add_test(tests, a_sphere_is_approached_along_the_end_of_its_via);
    tcase_add_test(tests, a_via_that_crosses_a_gates_plane_early_is_no_miss_outside_a_race);
    tcase_add_test(tests, an_alternative_at_a_hairpin_is_ahead_of_a_racer_that_heads_for_it);
    tcase_add_test(tests, a_lap_that_began_past_the_line_is_not_clean);
    tcase_add_test(tests, a_skipped_sphere_ends_its_lap_where_it_would_have_been_entered);
}
