/* Distance along the route, and what follows from it: places, gaps, the wrong way and respawns. */
#include "course.h"

#include <math.h>

static double distance_of(course *c, wg_entity racer) {
    return progress_of(c, racer).track_distance;
}

/* The point this far along a polyline. */
static wg_vec3 along(const wg_vec3 *line, int count, double length) {
    for (int i = 1;; i++) {
        wg_vec3 a = line[i - 1];
        wg_vec3 b = line[i];
        double f = length / distance_between(a, b);
        if (f <= 1 || i == count - 1)
            return AT(a.x + (b.x - a.x) * f, a.y + (b.y - a.y) * f, a.z + (b.z - a.z) * f);
        length -= distance_between(a, b);
    }
}

/* Drives the player along a line in steps of 0.5, to the finish. Each must gain within these. */
static void drive_smoothly(course *c, const wg_vec3 *line, int count, double least, double most) {
    jump(c, c->player, line[0]);
    double before = distance_of(c, c->player);
    for (int step = 1; step < 4000; step++) {
        glide(c, c->player, along(line, count, step / 2.0));
        run_frames(c, 1, 0.1);
        wg_progress now = progress_of(c, c->player);
        ck_assert(!now.wrong_way && !now.missed);
        if (now.completed)
            return;
        double gain = (now.track_distance - before) * 2;
        ck_assert_msg(gain >= least && gain <= most, "step %d gains %g", step, gain);
        before = now.track_distance;
    }
    ck_abort_msg("it never finished");
}

static const wg_vec3 hairpin[] = {{0, 0, 0}, {0, 0, 100}, {20, 0, 100}, {20, 0, 0}};

/* Its route is drawn from the start, or from the bend. */
static course *hairpin_race(int first_point) {
    course *c = empty_course(NULL);
    wg_entity gate = add_ring(c, 0, AT(20, 0, 0), AT(0, 0, -1), 8);
    set_via(c, gate, hairpin + first_point, 3 - first_point);
    add_race(c);
    return c;
}

START_TEST(the_leader_leads_round_a_hairpin) {
    course *c = hairpin_race(_i);
    wg_entity leader = add_rival(c, "B", along(hairpin, 4, 20));
    for (int step = 1; step < 200; step++) {
        glide(c, leader, along(hairpin, 4, step + 20));
        glide(c, c->player, along(hairpin, 4, step));
        run_frames(c, 1, 0.05);
        ck_assert_int_eq(place_of(c, leader), 1);
        ck_assert_double_eq_tol(distance_of(c, leader) - distance_of(c, c->player), 20, 1e-6);
        ck_assert_double_eq_tol(progress_of(c, c->player).gap_to_leader, fmin(step / 20.0, 1),
                                1e-6);
    }
    end_course(c);
}
END_TEST

START_TEST(distance_is_smooth_inside_and_outside_a_bend) {
    double off = _i ? 4 : -4;
    const wg_vec3 line[] = {
        {off, 0, 0}, {off, 0, 100 - off}, {20 - off, 0, 100 - off}, {20 - off, 0, 0}};
    course *c = hairpin_race(0);
    drive_smoothly(c, line, COUNT(line), 0.2, 3);
    end_course(c);
}
END_TEST

START_TEST(a_swerve_towards_the_other_lane_is_no_shortcut) {
    const wg_vec3 line[] = {{0, 0, 0},  {0, 0, 10},  {13, 0, 30},  {13, 0, 40},
                            {0, 0, 60}, {0, 0, 100}, {20, 0, 100}, {20, 0, 0}};
    course *c = hairpin_race(0);
    drive_smoothly(c, line, COUNT(line), 0.5, 1.5);
    end_course(c);
}
END_TEST

START_TEST(a_racer_that_cuts_across_or_is_placed_is_found) {
    course *c = hairpin_race(0);
    fly(c, c->player, AT(0, 0, 40));
    if (_i)
        ok(c->world, wg_teleport(c->world, c->player, AT(20, 0, 40), NULL));
    for (int x = 1; !_i && x <= 20; x++)
        fly(c, c->player, AT(x, 0, 40));
    ck_assert_double_eq_tol(distance_of(c, c->player), 180, 1e-6);
    end_course(c);
}
END_TEST

/* The branches share their first 50 and their last 50, and one is half as long again. */
START_TEST(distance_is_smooth_on_either_branch_of_a_fork) {
    const wg_vec3 direct[] = {{0, 0, 0}, {0, 0, 400}};
    const wg_vec3 detour[] = {{0, 0, 0},    {0, 0, 150}, {60, 0, 170}, {60, 0, 200},
                              {60, 0, 230}, {0, 0, 250}, {0, 0, 400}};
    course *c = straight_race(NULL);
    wg_entity other = add_ring(c, 1, detour[3], AT(0, 0, 1), 5);
    EDIT(c, other, waypoint, alternative, true);
    set_via(c, other, detour + 1, 2);
    set_via(c, c->gates[2], detour + 4, 2);
    drive_smoothly(c, _i ? detour : direct, _i ? COUNT(detour) : COUNT(direct), 0.2, 2);
    end_course(c);
}
END_TEST

/* The route out and the route back are one line, so only the racer's own way tells them apart. */
START_TEST(a_racer_turns_where_the_route_folds_back) {
    const wg_vec3 line[] = {{1, 0, 0}, {1, 0, _i ? 97 : 104}, {1, 0, -50}};
    course *c = empty_course(NULL);
    wg_entity gate = add_ring(c, 0, AT(0, 0, -50), AT(0, 0, -1), 5);
    set_via(c, gate, (wg_vec3[]){{0, 0, 0}, {0, 0, 100}}, 2);
    add_race(c);
    drive_smoothly(c, line, COUNT(line), -1e-3, 16);
    end_course(c);
}
END_TEST

START_TEST(a_grid_need_not_be_at_the_finish) {
    course *c = straight_race(NULL);
    EDIT(c, c->player, track, laps, 2);
    for (int i = 0; i < 3; i++)
        EDIT(c, c->gates[i], waypoint, shape, (wg_waypoint_shape)_i);
    wg_entity leader = add_rival(c, "B", AT(0, 0, 10));
    for (int z = 1; z < 280; z++) {
        glide(c, leader, AT(0, 0, z + 10));
        glide(c, c->player, AT(0, 0, z));
        run_frames(c, 1, 0.1);
        ck_assert_msg(place_of(c, leader) == 1 && !progress_of(c, leader).wrong_way, "at %d", z);
    }
    end_course(c);
}
END_TEST

START_TEST(where_distance_stops_the_first_there_leads) {
    course *c = straight_race(NULL);
    wg_entity leader = add_rival(c, "B", AT(0, 0, 0));
    expect(fly(c, leader, AT(60, 0, 140)), "");
    expect(fly(c, c->player, AT(40, 0, 110)), "");
    assert_exact(distance_of(c, c->player), distance_of(c, leader));
    ck_assert_int_eq(place_of(c, leader), 1);
    end_course(c);
}
END_TEST

START_TEST(sideways_offset_is_not_distance) {
    course *c = straight_race(NULL);
    for (int i = 0; i < 3; i++)
        EDIT(c, c->gates[i], waypoint, shape, (wg_waypoint_shape)_i);
    ok(c->world, wg_teleport(c->world, c->player, AT(-30, 0, 1), NULL));
    wg_entity rival = add_rival(c, "B", AT(30, 0, -1));
    assert_near(distance_of(c, c->player), 1);
    assert_near(distance_of(c, rival), -1);
    glide(c, rival, AT(0, 0, 49));
    fly(c, c->player, AT(-40, 7, 50));
    assert_near(distance_of(c, c->player), 50);
    ck_assert_int_eq(place_of(c, c->player), 1);
    fly(c, c->player, AT(-40, 0, 250));
    assert_near(distance_of(c, c->player), 100);
    end_course(c);
}
END_TEST

START_TEST(without_via_the_route_curves_through_the_gates) {
    course *c = round_race(NULL, 2);
    for (int i = 0; i < 4; i++)
        EDIT(c, c->gates[i], waypoint, shape, (wg_waypoint_shape)_i);
    for (int step = 1; step < 190; step++) {
        fly(c, c->player, on_circle(step / 100.0));
        ck_assert_double_eq_tol(distance_of(c, c->player), 2 * PI * step, 0.6);
    }
    wg_vec3 points[32];
    size_t count = 0;
    ok(c->world, wg_get_route(c->world, c->gates[0], c->gates[3], points, 32, &count));
    assert_vector(points[0], on_circle(0));
    assert_vector(points[count - 1], on_circle(0.25));
    for (size_t i = 0; i < count; i++)
        ck_assert_double_eq_tol(distance_between(points[i], AT(100, 0, 0)), 100, 0.05);
    refused(c->world, wg_get_route(c->world, c->gates[0], c->gates[1], NULL, 0, &count),
            WG_ERROR_INVALID, "Gate1 is not a gate just before Gate0");
    end_course(c);
}
END_TEST

START_TEST(a_dense_route_is_thinned_and_keeps_its_length) {
    static wg_vec3 via[20000];
    for (int i = 0; i < COUNT(via); i++)
        via[i] = on_circle(0.25 * i / COUNT(via));
    course *c = round_race(NULL, 1);
    set_via(c, c->gates[0], via, COUNT(via));
    ck_assert_uint_eq(waypoint_of(c, c->gates[0]).via_count, COUNT(via));
    size_t count = 0;
    ok(c->world, wg_get_route(c->world, c->gates[0], WG_NO_ENTITY, NULL, 0, &count));
    ck_assert_uint_lt(count, 200);
    for (int step = 1; step < 25; step++) {
        fly(c, c->player, on_circle(step / 100.0));
        ck_assert_double_eq_tol(distance_of(c, c->player), 2 * PI * step, 1e-3);
    }
    end_course(c);
}
END_TEST

START_TEST(the_route_ahead_can_be_steered_by) {
    course *c = hairpin_race(0);
    if (_i)
        ok(c->world, wg_entity_remove(c->world, c->race));
    fly(c, c->player, AT(2, 0, 70));
    wg_vec3 point;
    wg_vec3 direction;
    ok(c->world, wg_get_route_ahead(c->world, c->player, 40, &point, &direction));
    assert_vector(point, AT(10, 0, 100));
    assert_vector(direction, AT(1, 0, 0));
    refused(c->world, wg_get_route_ahead(c->world, c->player, NAN, &point, NULL), WG_ERROR_INVALID,
            "ahead");
    end_course(c);
}
END_TEST

START_TEST(a_moving_gate_does_not_stretch_the_track) {
    course *c = straight_race(NULL);
    fly(c, c->player, AT(0, 0, 250));
    fly(c, c->gates[0], AT(70, 0, 100));
    reload(c);
    run_frames(c, 1, 1);
    ck_assert_double_eq_tol(distance_of(c, c->player), 250, 1e-6);
    end_course(c);
}
END_TEST

static double surging(double seconds) {
    return seconds > 0 ? (seconds + 1.5 * sin(seconds / 2)) / 20 : 0;
}

START_TEST(a_gap_is_how_long_ago_they_were_here) {
    course *c = round_race(NULL, 1000);
    const wg_entity racers[] = {c->player, add_rival(c, "B", AT(0, 0, 0)),
                                add_rival(c, "C", AT(0, 0, 0))};
    const double delays[] = {0, 1.5, 30};
    double worst[3] = {0};
    for (int frame = 1; frame <= 3000; frame++) {
        for (int i = 0; i < 3; i++)
            wg_move(c->world, racers[i], on_circle(surging(frame / 30.0 - delays[i])), NULL);
        run_frames(c, 1, 1.0 / 30);
        if (frame < 1000)
            continue;
        wg_progress last = progress_of(c, racers[2]);
        worst[0] = fmax(worst[0], fabs(progress_of(c, racers[1]).gap_to_leader - 1.5));
        worst[1] = fmax(worst[1], fabs(last.gap_to_leader - 30));
        worst[2] = fmax(worst[2], fabs(last.gap_ahead - 28.5));
    }
    ck_assert_double_le(worst[0], 0.03);
    ck_assert_double_le(fmax(worst[1], worst[2]), 0.1);
    assert_exact(progress_of(c, c->player).gap_to_leader, 0);
    end_course(c);
}
END_TEST

START_TEST(a_gap_counts_from_the_latest_time_that_they_were_here) {
    course *c = straight_race(NULL);
    wg_entity rival = add_rival(c, "B", AT(0, 0, 0));
    const double places[] = {80, 20, 20, 40, 60};
    for (int i = 0; i < COUNT(places); i++)
        fly(c, c->player, AT(0, 0, places[i]));
    fly(c, rival, AT(0, 0, 10));
    assert_near(progress_of(c, rival).gap_ahead, 6 - 0.125);
    fly(c, rival, AT(0, 0, 30));
    assert_near(progress_of(c, rival).gap_ahead, 7 - 3.5);
    end_course(c);
}
END_TEST

START_TEST(the_wrong_way_takes_a_second_and_lasts_for_laps) {
    course *c = round_race(NULL, 3);
    ok(c->world, wg_enable_event(c->world, WG_EVENT_WRONG_WAY_CHANGED, true));
    for (int step = 1; step <= 30; step++)
        fly(c, c->player, on_circle(step / 100.0));
    for (int step = 1; step <= 250; step++) {
        glide(c, c->player, on_circle(0.3 - step / 100.0));
        expect(run_frames(c, 1, 0.1), step == 10 ? "wrong" : "");
        ck_assert_int_eq(progress_of(c, c->player).wrong_way, step >= 10);
    }
    expect(_i ? fly(c, c->player, on_circle(-2.19)) : run_frames(c, 2, 0.5), "right");
    end_course(c);
}
END_TEST

START_TEST(going_back_for_a_missed_gate_is_not_the_wrong_way) {
    course *c = straight_race(NULL);
    expect(fly(c, c->player, AT(12, 0, 180)), "m0");
    for (int z = 170; z >= 60; z -= 10) {
        fly(c, c->player, AT(8, 0, z));
        ck_assert(!progress_of(c, c->player).wrong_way);
    }
    end_course(c);
}
END_TEST

static wg_motion respawn(course *c, wg_entity racer) {
    wg_vec3 before = motion_of(c->world, racer).position;
    double distance = distance_of(c, racer);
    wg_motion pose;
    ok(c->world, wg_get_respawn(c->world, racer, &pose));
    assert_vector(motion_of(c->world, racer).position, before);
    ok(c->world, wg_respawn(c->world, racer));
    assert_vector(motion_of(c->world, racer).position, pose.position);
    ck_assert_double_le(distance_of(c, racer), distance + 1e-6);
    return pose;
}

START_TEST(respawn_is_where_the_gate_was_taken) {
    course *c = straight_race(any_backend(_i));
    EDIT(c, c->gates[0], waypoint, shape, WG_WAYPOINT_SPHERE);
    fly(c, c->player, AT(3, 0, 50));
    assert_vector(respawn(c, c->player).position, AT(0, 0, 0));
    fly(c, c->player, AT(3, 0, 0));
    expect(fly(c, c->player, AT(3, 0, 97)), "r0");
    wg_motion pose = respawn(c, c->player);
    assert_vector(pose.position, AT(3, 0, 96));
    assert_vector(rotated(pose.rotation, AT(0, 0, 1)), AT(0, 0, 1));

    fly(c, c->player, AT(30, 0, 40));
    assert_vector(respawn(c, c->player).position, AT(3, 0, 40));
    fly(c, c->player, AT(30, 0, 250));
    ok(c->world, wg_skip_gate(c->world, c->player));
    assert_vector(respawn(c, c->player).position, AT(3, 0, 96));
    ck_assert_double_eq_tol(distance_of(c, c->player), 96, 1e-6);
    end_course(c);
}
END_TEST

START_TEST(respawn_faces_along_the_route_and_clear_of_others) {
    course *c = round_race(NULL, 2);
    const wg_entity racers[] = {c->player, add_rival(c, "B", AT(0, 0, 0)),
                                add_rival(c, "C", AT(0, 0, 0))};
    wg_mesh car = wg_mesh_default();
    car.primitive = WG_PRIMITIVE_SPHERE;
    car.diameter = 4;
    wg_vec3 places[3];
    for (int i = 0; i < 3; i++) {
        ok(c->world, wg_set_mesh(c->world, racers[i], &car));
        for (int step = 1; step <= 40; step++)
            fly(c, racers[i], on_circle(step / 100.0 + 1e-12));
        wg_motion pose = respawn(c, racers[i]);
        places[i] = pose.position;
        ck_assert_double_gt(rotated(pose.rotation, AT(0, 0, 1)).x, 0.98);
        ck_assert_double_lt(distance_between(places[i], on_circle(0.25)), 6.1 * i + 1e-6);
        for (int other = 0; other < i; other++)
            ck_assert_double_ge(distance_between(places[i], places[other]), 4);
    }
    end_course(c);
}
END_TEST

START_TEST(a_plain_track_tells_its_respawn_too) {
    course *c = straight_course(NULL);
    fly(c, c->player, AT(0, 0, 15));
    assert_vector(respawn(c, c->player).position, AT(0, 0, 10));
    end_course(c);
}
END_TEST

START_TEST(a_respawn_far_back_on_a_circuit_gains_nothing) {
    course *c = round_race(NULL, 3);
    for (int i = 1; i <= 70; i++)
        fly(c, c->player, on_circle(-i / 100.0));
    double before = progress_of(c, c->player).track_distance;
    ck_assert_double_lt(before, -400);
    ok(c->world, wg_respawn(c->world, c->player));
    run_frames(c, 1, FRAME);
    ck_assert_double_eq_tol(progress_of(c, c->player).track_distance, before, 0.5);
    end_course(c);
}
END_TEST

START_TEST(out_and_back_round_a_sphere_is_nearly_straight) {
    course *c = empty_course(NULL);
    add_race(c);
    wg_entity turn = add_gate(c, 0, WG_WAYPOINT_SPHERE, AT(0, 0, 100));
    EDIT(c, turn, waypoint, radius, 12);
    add_gate(c, 1, WG_WAYPOINT_SPHERE, AT(2, 0, 0));
    int short_by = _i; /* steps from the centre, at which it turns */
    expect(fly(c, c->player, AT(0, 0, 100 - 5 * short_by)), "r0");
    for (int i = short_by + 1; i < 20; i++) {
        fly(c, c->player, AT(i / 10.0, 0, 100 - 5 * i));
        ck_assert(!progress_of(c, c->player).wrong_way);
        ck_assert_double_eq_tol(progress_of(c, c->player).track_distance, 100 + 5 * i, 0.5);
    }
    end_course(c);
}
END_TEST

START_TEST(looking_between_an_edit_and_a_move_changes_no_length) {
    course *c = straight_race(NULL);
    fly(c, c->player, AT(0, 0, 50));
    EDIT(c, c->gates[0], waypoint, radius, 6);
    if (_i == 1)
        progress_of(c, c->player);
    if (_i == 2)
        reload(c);
    glide(c, c->gates[0], AT(0, 0, 120));
    fly(c, c->player, AT(0, 0, 60));
    /* The first leg now counts as 80, like the second, and its gate is 60 away. */
    ck_assert_double_eq_tol(progress_of(c, c->player).track_distance, 20, 1e-6);
    end_course(c);
}
END_TEST

START_TEST(distance_does_not_depend_on_who_is_on_the_grid) {
    double alone[40];
    for (int crowded = 0; crowded < 2; crowded++) {
        course *c = straight_race(NULL);
        for (int i = 0; i < 3; i++)
            EDIT(c, c->gates[i], waypoint, shape, (wg_waypoint_shape)(_i % 2));
        if (_i / 2)
            set_via(c, c->gates[0], (wg_vec3[]){{9, 0, 20}, {3, 0, 60}}, 2);
        if (crowded)
            add_rival(c, "B", AT(70, 0, -90));
        for (int i = 0; i < COUNT(alone); i++) {
            fly(c, c->player, AT(2, 1, 7 * i));
            if (crowded)
                assert_exact(distance_of(c, c->player), alone[i]);
            alone[i] = distance_of(c, c->player);
        }
        end_course(c);
    }
}
END_TEST

START_TEST(a_save_keeps_a_grid_at_the_origin) {
    course *c = straight_race(NULL);
    fly(c, c->player, AT(0, 0, 50));
    reload(c);
    fly(c, c->player, AT(0, 0, 60));
    ck_assert_double_eq_tol(progress_of(c, c->player).track_distance, 60, 1e-6);
    end_course(c);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, distance_does_not_depend_on_who_is_on_the_grid, 0, 4);
    tcase_add_test(tests, a_save_keeps_a_grid_at_the_origin);
    tcase_add_loop_test(tests, looking_between_an_edit_and_a_move_changes_no_length, 0, 3);
    tcase_add_test(tests, a_respawn_far_back_on_a_circuit_gains_nothing);
    tcase_add_loop_test(tests, out_and_back_round_a_sphere_is_nearly_straight, 0, 3);
    tcase_add_loop_test(tests, the_leader_leads_round_a_hairpin, 0, 2);
    tcase_add_loop_test(tests, distance_is_smooth_inside_and_outside_a_bend, 0, 2);
    tcase_add_test(tests, a_swerve_towards_the_other_lane_is_no_shortcut);
    tcase_add_loop_test(tests, a_racer_that_cuts_across_or_is_placed_is_found, 0, 2);
    tcase_add_loop_test(tests, distance_is_smooth_on_either_branch_of_a_fork, 0, 2);
    tcase_add_loop_test(tests, a_racer_turns_where_the_route_folds_back, 0, 2);
    tcase_add_loop_test(tests, a_grid_need_not_be_at_the_finish, 0, 2);
    tcase_add_test(tests, where_distance_stops_the_first_there_leads);
    tcase_add_loop_test(tests, sideways_offset_is_not_distance, 0, 3);
    tcase_add_loop_test(tests, without_via_the_route_curves_through_the_gates, 0, 2);
    tcase_add_test(tests, a_dense_route_is_thinned_and_keeps_its_length);
    tcase_add_loop_test(tests, the_route_ahead_can_be_steered_by, 0, 2);
    tcase_add_test(tests, a_moving_gate_does_not_stretch_the_track);
    tcase_add_test(tests, a_gap_is_how_long_ago_they_were_here);
    tcase_add_test(tests, a_gap_counts_from_the_latest_time_that_they_were_here);
    tcase_add_loop_test(tests, the_wrong_way_takes_a_second_and_lasts_for_laps, 0, 2);
    tcase_add_test(tests, going_back_for_a_missed_gate_is_not_the_wrong_way);
    add_course_test(tests, respawn_is_where_the_gate_was_taken);
    tcase_add_test(tests, respawn_faces_along_the_route_and_clear_of_others);
    tcase_add_test(tests, a_plain_track_tells_its_respawn_too);
}
