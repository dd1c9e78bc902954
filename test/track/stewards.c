/* How races start and end. */
#include "course.h"

#include <math.h>
#include <string.h>

typedef struct car {
    wg_entity entity;
    double lap_seconds, delay;
} car;

/* Drives them round the circle. With `saves`, the world is saved and loaded as it goes. */
static void drive_round(course *c, const car *cars, int count, double seconds, bool saves) {
    for (int frame = 1; frame <= seconds * 4; frame++) {
        for (int i = 0; i < count; i++)
            glide(c, cars[i].entity,
                  on_circle(fmax(frame / 4.0 - cars[i].delay, 0) / cars[i].lap_seconds));
        run_frames(c, 1, 0.25);
        if (saves && frame % 11 == 0)
            reload(c);
    }
}

static void assert_finish(course *c, wg_entity racer, int laps, double seconds) {
    wg_progress progress = progress_of(c, racer);
    ck_assert(progress.finished);
    ck_assert_int_eq(progress.lap, laps);
    ck_assert_double_eq_tol(progress.race_time, seconds, 0.01);
}

/* The leader begins its sixth lap just before the limit, and the player just after, in one frame.
 */
START_TEST(the_flag_falls_when_the_leader_next_ends_a_lap_after_the_limit) {
    course *c = round_race(NULL, 99);
    EDIT(c, c->race, race, time_limit, 100.1);
    EDIT(c, c->race, race, finish_with_leader, true);
    car cars[] = {{c->player, 20.03, 0},
                  {add_rival(c, "Lead", on_circle(0)), 20.01, 0},
                  {add_rival(c, "Slow", on_circle(0)), 26, 0}};
    drive_round(c, cars, COUNT(cars), 150, _i);
    assert_finish(c, cars[1].entity, 6, 120.06);
    assert_finish(c, c->player, 6, 120.18);
    assert_finish(c, cars[2].entity, 5, 130);
    end_course(c);
}
END_TEST

START_TEST(the_cut_off_retires_the_rest_in_the_order_that_they_got_to) {
    course *c = round_race(NULL, 3);
    EDIT(c, c->race, race, cut_off, 10.1);
    /* From the limit, or without one from the winner's finish at 60 s. */
    double cut_off = _i % 2 ? 65.1 : 70.1;
    EDIT(c, c->race, race, time_limit, _i % 2 ? 55 : 0);
    car cars[] = {{c->player, 45, 0},
                  {add_rival(c, "Near", on_circle(0)), (cut_off + 0.05) / 3, 0},
                  {add_rival(c, "Winner", on_circle(0)), 20, 0}};
    drive_round(c, cars, COUNT(cars), 100, _i / 2);
    assert_finish(c, cars[2].entity, 3, 60);
    for (int i = 0; i < 2; i++) {
        wg_progress out = progress_of(c, cars[i].entity);
        ck_assert(out.retired && !out.finished);
        assert_near(out.running_time, cut_off);
        ck_assert_int_eq(place_of(c, cars[i].entity), 3 - i);
    }
    ck_assert_double_eq_tol(progress_of(c, c->player).track_distance, 200 * PI * cut_off / 45, 1);
    end_course(c);
}
END_TEST

START_TEST(a_racer_that_has_not_started_when_the_flag_falls_does_not_start) {
    course *c = round_race(NULL, 1);
    EDIT(c, c->race, race, finish_with_leader, true);
    if (_i)
        EDIT(c, c->race, race, start, WG_START_FLYING);
    car cars[] = {{c->player, 20, 0}, {WG_NO_ENTITY, 20, 30}};
    if (_i)
        cars[1].entity = add_rival(c, "Late", on_circle(0));
    drive_round(c, cars, _i ? 2 : 1, 80, false);
    if (!_i) {
        cars[1].entity = add_rival(c, "Late", on_circle(0));
        drive_round(c, cars + 1, 1, 60, false);
    }
    ck_assert(progress_of(c, c->player).finished && progress_of(c, cars[1].entity).retired);
    ck_assert_int_eq(progress_of(c, cars[1].entity).gates_taken, 0);
    end_course(c);
}
END_TEST

START_TEST(the_result_of_a_finisher_who_is_retired_stands) {
    course *c = straight_race(NULL);
    wg_entity rival = add_rival(c, "B", AT(0, 0, 0));
    fly(c, c->player, AT(0, 0, 400));
    fly(c, rival, AT(0, 0, 400));
    ok(c->world, wg_retire(c->world, c->player));
    ck_assert_int_eq(place_of(c, c->player), 1);
    ck_assert(!progress_of(c, c->player).retired);
    end_course(c);
}
END_TEST

static course *counting_down(void) {
    course *c = straight_race(NULL);
    EDIT(c, c->race, race, countdown, 5);
    EDIT(c, c->race, race, false_start_penalty, 7);
    return c;
}

static int false_starts(course *c, wg_vec3 to) {
    glide(c, c->player, to);
    ok(c->world, wg_update(c->world, 1));
    int count = 0;
    for (wg_event event; wg_poll_event(c->world, &event, sizeof event);)
        count +=
            event.type == WG_EVENT_FALSE_START && event.player == c->player && event.penalty == 7;
    return count;
}

START_TEST(leaving_early_is_one_false_start) {
    course *c = counting_down();
    ok(c->world, wg_enable_event(c->world, WG_EVENT_FALSE_START, _i));
    ck_assert_int_eq(false_starts(c, AT(0, 0, 0)), 0);
    ck_assert_int_eq(false_starts(c, AT(0, 0, 2)), _i);
    reload(c);
    ck_assert_int_eq(false_starts(c, AT(0, 0, 9)), 0);
    assert_exact(progress_of(c, c->player).penalty, 7);
    ok(c->world, wg_reset_race(c->world));
    assert_exact(progress_of(c, c->player).penalty, 0);
    end_course(c);
}
END_TEST

START_TEST(settling_and_being_placed_and_leaving_on_time_are_no_false_start) {
    course *c = counting_down();
    ok(c->world, wg_enable_event(c->world, WG_EVENT_FALSE_START, true));
    ck_assert_int_eq(false_starts(c, AT(0.05, -0.8, 0.1)), 0);
    ok(c->world, wg_teleport(c->world, c->player, AT(0, 0, -20), NULL));
    ck_assert_int_eq(false_starts(c, AT(0, -0.3, -20)), 0);
    ok(c->world, wg_set_gravity(c->world, AT(0, -10, 0)));
    for (int second = 3; second <= 5; second++)
        ck_assert_int_eq(false_starts(c, AT(0, -9, -20)), 0);
    ck_assert_int_eq(false_starts(c, AT(0, -9, 50)), 0);
    assert_exact(progress_of(c, c->player).penalty, 0);
    end_course(c);
}
END_TEST

START_TEST(a_negative_time_is_refused_by_its_path) {
    course *c = counting_down();
    wg_race race;
    ok(c->world, wg_get_race(c->world, c->race, &race));
    *(_i ? &race.cut_off : &race.false_start_penalty) = -1;
    ck_assert_int_eq(wg_set_race(c->world, c->race, &race), WG_ERROR_INVALID);
    ck_assert_ptr_nonnull(
        strstr(wg_error(c->world), _i ? "WaypointRace.cutOff" : "WaypointRace.falseStartPenalty"));
    ok(c->world, wg_get_race(c->world, c->race, &race));
    ck_assert(race.cut_off == 0 && race.false_start_penalty == 7);
    end_course(c);
}
END_TEST

START_TEST(a_teleport_to_the_respawn_pose_gains_no_more_than_a_respawn) {
    course *c = round_race(NULL, 3);
    for (int frame = 1; frame <= 100; frame++)
        fly(c, c->player, on_circle(frame <= 30 ? frame / 100.0 : 0.6 - frame / 100.0));
    double before = progress_of(c, c->player).track_distance;
    ck_assert_double_lt(before, -250);
    wg_motion pose;
    ok(c->world, wg_get_respawn(c->world, c->player, &pose));
    ok(c->world, _i ? wg_teleport(c->world, c->player, pose.position, &pose.rotation)
                    : wg_respawn(c->world, c->player));
    run_frames(c, 1, 1);
    ck_assert_double_eq_tol(progress_of(c, c->player).track_distance, before, 1);
    end_course(c);
}
END_TEST

START_TEST(a_whole_field_respawns_clear_of_each_other) {
    course *c = straight_race(NULL);
    wg_entity field[300];
    for (int i = 0; i < COUNT(field); i++) {
        field[i] = add_rival(c, NULL, AT(0, 0, 0));
        glide(c, field[i], AT(0, 0, 150));
    }
    ok(c->world, wg_update(c->world, 1));
    wg_motion placed[COUNT(field)];
    double nearest = INFINITY;
    for (int i = 0; i < COUNT(field); i++) {
        ok(c->world, wg_respawn(c->world, field[i]));
        ok(c->world, wg_get_motion(c->world, field[i], &placed[i]));
        for (int other = 0; other < i; other++)
            nearest = fmin(nearest, distance_between(placed[i].position, placed[other].position));
        ck_assert_double_ge(placed[i].position.z, 100 - 3 * (i + 1));
    }
    ck_assert_double_ge(nearest, 2);
    end_course(c);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_flag_falls_when_the_leader_next_ends_a_lap_after_the_limit, 0,
                        2);
    tcase_add_loop_test(tests, the_cut_off_retires_the_rest_in_the_order_that_they_got_to, 0, 4);
    tcase_add_loop_test(tests, a_racer_that_has_not_started_when_the_flag_falls_does_not_start, 0,
                        2);
    tcase_add_test(tests, the_result_of_a_finisher_who_is_retired_stands);
    tcase_add_loop_test(tests, leaving_early_is_one_false_start, 0, 2);
    tcase_add_test(tests, settling_and_being_placed_and_leaving_on_time_are_no_false_start);
    tcase_add_loop_test(tests, a_negative_time_is_refused_by_its_path, 0, 2);
    tcase_add_loop_test(tests, a_teleport_to_the_respawn_pose_gains_no_more_than_a_respawn, 0, 2);
    tcase_add_test(tests, a_whole_field_respawns_clear_of_each_other);
}
