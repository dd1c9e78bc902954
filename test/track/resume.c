/* Races that come from a scene, a save or a snapshot. */
#include "course.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FRAMES = 60
};

static char *saved(course *c) {
    char *text = NULL;
    ok(c->world, wg_save_memory(c->world, &text, NULL));
    return text;
}

static course *loaded(const char *text) {
    course *c = empty_course(NULL);
    ok(c->world, wg_load_memory(c->world, text, strlen(text), NULL));
    c->player = wg_entity_find(c->world, "Player");
    return c;
}

/* Three laps, with misses, a rival, and gates that overlap. */
static course *eventful_course(void) {
    course *c = straight_course(NULL);
    EDIT(c, c->gates[1], waypoint, radius, 14);
    EDIT(c, c->gates[2], waypoint, shape, WG_WAYPOINT_RING);
    const wg_entity racers[] = {c->player, add_racer(c, "B", "racer", AT(0, 0, 40))};
    for (int i = 0; i < 2; i++) {
        EDIT(c, racers[i], track, laps, 3);
        EDIT(c, racers[i], track, miss_rule, WG_MISS_APPROACH);
    }
    return c;
}

/* Leaves moves pending, so that a save has those to keep too. */
static void steer(course *c) {
    double beat = (double)wg_frame(c->world);
    for (int i = 0; i < 2; i++) {
        wg_vec3 to = AT(1.4 * sin(beat * 0.37 + 2 - i), 0,
                        20 - (13 + 3 * sin(beat * 0.2)) * cos(beat * 0.9 + 3 * i));
        ok(c->world, wg_move_since(c->world, wg_entity_find(c->world, i ? "B" : "Player"), to,
                                   wg_time(c->world) - 0.001 * i));
    }
}

static void run_until(course *c, uint64_t frame) {
    while (wg_frame(c->world) < frame) {
        ok(c->world, wg_step(c->world, FRAME));
        steer(c);
    }
    story(c);
}

static void assert_same_ending(course *a, course *b) {
    run_until(a, FRAMES);
    run_until(b, FRAMES);
    expect(a->story, b->story);
    for (int i = 0; i < a->event_count; i++) {
        assert_exact(a->events[i].time, b->events[i].time);
        assert_exact(a->events[i].lap_time, b->events[i].lap_time);
    }
    ok(a->world, wg_reset_race(a->world));
    ok(b->world, wg_reset_race(b->world));
    char *save_a = saved(a);
    char *save_b = saved(b);
    ck_assert_msg(!strcmp(save_a, save_b), "the races differ after a reset");
    wg_free(save_a);
    wg_free(save_b);
}

START_TEST(the_eventful_course_is_eventful) {
    course *c = eventful_course();
    run_until(c, FRAMES);
    const char *parts[] = {" m0", "B:m0", "m2", " lap2", "B:lap2", "done"};
    for (int i = 0; i < COUNT(parts); i++)
        assert_contains(c->story, parts[i]);
    end_course(c);
}
END_TEST

START_TEST(a_save_at_any_frame_resumes_exactly) {
    for (uint64_t frame = 0; frame < FRAMES; frame++) {
        course *whole = eventful_course();
        run_until(whole, frame);
        char *save = saved(whole);
        course *resumed = loaded(save);
        char *again = saved(resumed);
        ck_assert_msg(!strcmp(save, again), "loading changed the save of frame %d", (int)frame);
        assert_same_ending(whole, resumed);
        wg_free(save);
        wg_free(again);
        end_course(whole);
        end_course(resumed);
    }
}
END_TEST

START_TEST(a_snapshot_at_any_frame_outlasts_a_finish_and_a_reset) {
    for (uint64_t frame = 0; frame < FRAMES; frame++) {
        course *whole = eventful_course();
        course *rolled = eventful_course();
        run_until(whole, frame);
        run_until(rolled, frame);
        size_t size = 0;
        ok(rolled->world, wg_snapshot_size(rolled->world, &size));
        void *buffer = malloc(size);
        ok(rolled->world, wg_snapshot(rolled->world, buffer, size, NULL));
        run_until(rolled, FRAMES);
        ok(rolled->world, wg_reset_race(rolled->world));
        run_until(rolled, FRAMES + 20);
        ok(rolled->world, wg_restore(rolled->world, buffer, size));

        char *wanted = saved(whole);
        char *restored = saved(rolled);
        ck_assert_msg(!strcmp(wanted, restored), "frame %d was not restored", (int)frame);
        assert_same_ending(whole, rolled);
        wg_free(wanted);
        wg_free(restored);
        free(buffer);
        end_course(whole);
        end_course(rolled);
    }
}
END_TEST

START_TEST(a_snapshot_of_another_track_is_refused) {
    course *c = straight_course(NULL);
    char buffer[4096];
    size_t size = 0;
    ok(c->world, wg_snapshot(c->world, buffer, sizeof buffer, &size));
    ok(c->world, wg_entity_remove(c->world, c->gates[2]));
    ck_assert_int_eq(wg_restore(c->world, buffer, size), WG_ERROR_VERSION);
    end_course(c);
}
END_TEST

/* Ends the course, and gives one loaded from its save. */
static course *reopened(course *c) {
    char *save = saved(c);
    end_course(c);
    c = loaded(save);
    wg_free(save);
    return c;
}

/* The player leaves a nest of spheres from the innermost out, and comes back after each. */
START_TEST(spheres_not_yet_left_survive_a_save) {
    course *c = empty_course(NULL);
    for (int i = 0; i < 4; i++) {
        wg_entity gate = add_gate(c, i, WG_WAYPOINT_SPHERE, AT(0, 0, 0));
        EDIT(c, gate, waypoint, radius, i + 1);
    }
    EDIT(c, c->player, track, laps, 2);
    expect(run_frames(c, 1, 1), "r0 r1 r2 r3 lap1");
    c = reopened(c);
    const char *stories[] = {"r0", "r1", "r2", "r3 lap2 done"};
    for (int i = 0; i < 4; i++) {
        expect(fly(c, c->player, AT(i + 1.5, 0, 0)), "");
        expect(fly(c, c->player, AT(0, 0, 0)), stories[i]);
    }
    end_course(c);
}
END_TEST

START_TEST(the_first_approach_survives_a_save) {
    course *c = straight_course(NULL);
    EDIT(c, c->player, track, miss_rule, WG_MISS_APPROACH);
    expect(run_frames(c, 1, 1), "");
    expect(jump(c, c->player, AT(-30, 0, 10)), "");
    expect(fly(c, c->player, AT(0, 9, 40)), "");
    c = reopened(c);
    expect(run_frames(c, 1, 1), "");
    expect(fly(c, c->player, AT(2, 9, 40)), "m0");
    end_course(c);
}
END_TEST

START_TEST(skipped_gates_survive_a_save) {
    course *c = straight_course(NULL);
    expect(fly(c, c->player, AT(0, 0, 18)), "r0");
    EDIT(c, c->player, track, current_index, 2);
    c = reopened(c);
    assert_near(split_of(c, c->player, 1, 0), 0.5);
    double seconds = 0;
    ck_assert_int_eq(wg_get_split(c->world, c->player, 1, 1, &seconds), WG_ERROR_NOT_FOUND);
    end_course(c);
}
END_TEST

/* Gate 1 has been missed, and the player is beside it. */
static const char *scene(const char *state) {
    static char text[2048];
    (void)snprintf(
        text, sizeof text,
        "{'Player': {'tags': ['player'], %s 'components': {'Transform6DOF': {'x': 5, 'z': 25},"
        "   'WaypointTrack': {'currentIndex': 1, 'laps': 2, 'missRule': 'approach'}}},"
        " 'A': {'components': {'Transform6DOF': {'z': 10}, 'Waypoint': {'radius': 1}}},"
        " 'B': {'components': {'Transform6DOF': {'z': 20},"
        "   'Waypoint': {'index': 1, 'radius': 1, 'missed': true}}}}",
        state);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return text;
}

START_TEST(a_bare_scene_can_begin_mid_race) {
    course *c = loaded(scene(""));
    expect(run_frames(c, 1, 1), "");
    ck_assert_int_eq(state_of(c, wg_waypoint_at(c->world, 0), WG_NO_ENTITY), WG_STATE_REACHED);
    ck_assert_int_eq(state_of(c, wg_waypoint_at(c->world, 1), WG_NO_ENTITY), WG_STATE_MISSED);
    ok(c->world, wg_respawn(c->world, c->player));
    expect(fly(c, c->player, AT(0, 0, 20)), "r1 lap1");
    assert_near(split_of(c, c->player, 1, 1), 1.9);
    assert_near(lap_time_of(c, c->player, 1), 1.9);
    double seconds = 0;
    ck_assert_int_eq(wg_get_split(c->world, c->player, 1, 0, &seconds), WG_ERROR_NOT_FOUND);
    end_course(c);
}
END_TEST

START_TEST(a_state_that_makes_no_sense_is_safe) {
    const char *states[] = {
        "'waygate': {'race': {'lap': 1e9}, 'splits': [9, 8, 7, 6, 5, 4]},",
        "'waygate': {'race': {'time': 1.7e308, 'lag': 1.7e308, 'lapStart': 1.7e308}},",
        "'waygate': {'race': {'lag': 1.7e308}},",
        "'waygate': {'race': {'inside0': 1e9, 'inside1': 7, 'inside2': 7, 'inside3': 0}},",
        "'waygate': {'race': {'started': true, 'startQw': 0}},",
        "'waygate': {'race': {'started': true, 'startQx': 1e9, 'start': [1e9, 1e9, 1e9]}},",
        "'waygate': {},",
    };
    for (int i = 0; i < COUNT(states); i++) {
        course *c = loaded(scene(states[i]));
        assert_contains(fly(c, c->player, AT(0, 0, 20)), "r1 lap");
        ck_assert(isfinite(c->events[0].time) && isfinite(c->events[1].lap_time));
        ok(c->world, wg_respawn(c->world, c->player));
        ok(c->world, wg_reset_race(c->world));
        wg_vec3 nose = rotated(motion_of(c->world, c->player).rotation, AT(0, 0, 1));
        assert_near(distance_between(nose, AT(0, 0, 0)), 1);
        end_course(reopened(c));
    }
}
END_TEST

START_TEST(a_state_out_of_range_is_refused) {
    const char *cases[][2] = {{"'waygate': {'race': {'lap': 0}},", "lap"},
                              {"'waygate': {'race': {'time': -1}},", "time"},
                              {"'waygate': {'race': {'inside2': -2}},", "inside2"},
                              {"'waygate': {'splits': [1, -0.5]},", "splits"}};
    wg_world *world = new_world(NULL);
    for (int i = 0; i < COUNT(cases); i++) {
        const char *text = scene(cases[i][0]);
        refused(world, wg_load_memory(world, text, strlen(text), NULL), WG_ERROR_INVALID,
                cases[i][1]);
    }
    wg_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_eventful_course_is_eventful);
    tcase_add_test(tests, a_save_at_any_frame_resumes_exactly);
    tcase_add_test(tests, a_snapshot_at_any_frame_outlasts_a_finish_and_a_reset);
    tcase_add_test(tests, a_snapshot_of_another_track_is_refused);
    tcase_add_test(tests, spheres_not_yet_left_survive_a_save);
    tcase_add_test(tests, the_first_approach_survives_a_save);
    tcase_add_test(tests, skipped_gates_survive_a_save);
    tcase_add_test(tests, a_bare_scene_can_begin_mid_race);
    tcase_add_test(tests, a_state_that_makes_no_sense_is_safe);
    tcase_add_test(tests, a_state_out_of_range_is_refused);
}
