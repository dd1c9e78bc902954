/* What the track allocates, and what it does when it cannot. */
#include "allocations.h"
#include "course.h"

static course *endless_course(void) {
    course *c = straight_course(NULL);
    EDIT(c, c->player, track, laps, 1000000000);
    EDIT(c, c->player, track, miss_rule, WG_MISS_APPROACH);
    return c;
}

/* Frames alternate between the course's two ends, which makes a lap in every two. */
static wg_status shuttle(course *c) {
    wg_status moved = wg_move(c->world, c->player, AT(0, 0, wg_frame(c->world) % 2 ? 9 : 35), NULL);
    return moved == WG_OK ? wg_step(c->world, 1) : moved;
}

static long drain(course *c) {
    long count = 0;
    for (wg_event event; wg_poll_event(c->world, &event, sizeof event);)
        count += event.type == WG_EVENT_REACHED;
    return count;
}

/* A frame that is run, rolled back and run again. It has no assertions, since those allocate. */
static bool shuttle_twice(course *c, size_t *snapshot_size) {
    static char buffer[1 << 15];
    if (wg_snapshot(c->world, buffer, sizeof buffer, snapshot_size) || shuttle(c))
        return false;
    long reached = drain(c);
    wg_entity leader = WG_NO_ENTITY;
    size_t count = 0;
    return !wg_restore(c->world, buffer, *snapshot_size) && !shuttle(c) && drain(c) == reached &&
           !wg_get_standings(c->world, &leader, 1, &count);
}

START_TEST(racing_and_rolling_back_allocate_nothing) {
    course *c = endless_course();
    size_t first_size = 0;
    ck_assert(shuttle_twice(c, &first_size));
    for (int frame = 1; frame < 1000; frame++) {
        bool few_splits = progress_of(c, c->player).gates_taken <= 512;
        size_t size = 0;
        allocations = 0;
        bool ran = shuttle_twice(c, &size);
        ck_assert_int_eq(allocations, 0);
        ck_assert_msg(ran, "%s", wg_error(c->world));
        ck_assert((size == first_size) == few_splits);
    }
    ck_assert_int_eq(progress_of(c, c->player).lap, 501);
    end_course(c);
}
END_TEST

START_TEST(an_endless_race_allocates_nothing_and_its_snapshot_never_grows) {
    course *c = round_race(NULL, 1000000000);
    wg_entity rival = add_rival(c, "B", AT(0, 0, 0));
    ok(c->world, wg_enable_event(c->world, WG_EVENT_PLACE_CHANGED, true));
    size_t first_size = 0;
    size_t size = 0;
    ok(c->world, wg_snapshot_size(c->world, &first_size));
    fly(c, c->gates[1], AT(200, 1, 0));
    allocations = 0;
    bool ran = true;
    wg_progress progress = {0};
    for (int frame = 1; frame <= 60000; frame++) {
        ran &= !wg_move(c->world, c->player, on_circle(frame / 20.0 + 0.001), NULL) &&
               !wg_move(c->world, rival, on_circle(frame / 20.0 - 0.049), NULL) &&
               !wg_move(c->world, c->gates[1], AT(200, frame % 2, 0), NULL) &&
               !wg_update(c->world, 1) && !wg_snapshot_size(c->world, &size) &&
               size == first_size && !wg_get_progress(c->world, rival, &progress, sizeof progress);
        drain(c);
    }
    ck_assert(ran);
    ck_assert_int_eq(allocations, 0);
    ck_assert_double_eq_tol(progress.gap_to_leader, 1, 0.01);
    assert_near(lap_time_of(c, c->player, 3000), 20);
    end_course(c);
}
END_TEST

/* More gates than there is room for events, or for splits. */
enum {
    LONG_COURSE = 5000
};

static course *long_course(void) {
    course *c = empty_course(NULL);
    wg_waypoint waypoint = wg_waypoint_default();
    waypoint.radius = 0.25;
    for (; waypoint.index < LONG_COURSE; waypoint.index++) {
        wg_entity gate = new_entity(c->world, NULL, NULL);
        set_position(c->world, gate, AT(0, 0, waypoint.index + 1));
        ok(c->world, wg_set_waypoint(c->world, gate, &waypoint));
    }
    return c;
}

static wg_status starved_step(course *c) {
    first_failure = allocations;
    wg_status status = wg_step(c->world, 1);
    first_failure = -1;
    return status;
}

/* The queue runs out first, unless a rival has already made it grow: then the splits do. */
START_TEST(a_failed_allocation_loses_no_event) {
    course *c = long_course();
    wg_entity rival = add_racer(c, "B", "racer", AT(0, 0, 0));
    ok(c->world, wg_move(c->world, rival, AT(0, 0, _i * LONG_COURSE), NULL));
    ok(c->world, wg_step(c->world, 1));
    ck_assert_int_eq(drain(c), _i * LONG_COURSE);

    ok(c->world, wg_move(c->world, c->player, AT(0, 0, LONG_COURSE), NULL));
    ck_assert_int_eq(starved_step(c), WG_ERROR_MEMORY);
    ck_assert_int_lt(track_of(c, c->player).current_index, LONG_COURSE);
    ok(c->world, wg_move(c->world, c->player, AT(1e6, 0, 0), NULL));
    ck_assert_int_eq(starved_step(c), WG_ERROR_MEMORY);
    ck_assert_uint_eq(wg_frame(c->world), 2);
    ok(c->world, wg_step(c->world, 1));

    wg_event event;
    for (int i = 0; i < LONG_COURSE; i++) {
        ck_assert(wg_poll_event(c->world, &event, sizeof event));
        ck_assert(event.type == WG_EVENT_REACHED && event.index == i);
        assert_near(event.time, 1 + (i + 0.75) / LONG_COURSE);
        assert_near(split_of(c, c->player, 1, i), event.time);
    }
    expect(story(c), "done");
    end_course(c);
}
END_TEST

START_TEST(an_endless_race_keeps_its_latest_splits) {
    course *c = endless_course();
    bool ran = true;
    long reached = 0;
    for (int frame = 0; frame < 400000; frame++) {
        ran = ran && shuttle(c) == WG_OK;
        reached += drain(c);
    }
    ck_assert(ran);
    ck_assert_int_eq(reached, 600001);
    assert_near(lap_time_of(c, c->player, 200000), 2);
    assert_near(split_of(c, c->player, 120000, 2), 239998 + 20.0 / 26);
    double seconds = 0;
    ck_assert_int_eq(wg_get_split(c->world, c->player, 1, 0, &seconds), WG_ERROR_NOT_FOUND);

    char *save = NULL;
    size_t length = 0;
    ok(c->world, wg_save_memory(c->world, &save, &length));
    ok(c->world, wg_load_memory(c->world, save, length, NULL));
    assert_near(lap_time_of(c, c->player, 200000), 2);
    wg_free(save);
    end_course(c);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, racing_and_rolling_back_allocate_nothing);
    tcase_add_test(tests, an_endless_race_allocates_nothing_and_its_snapshot_never_grows);
    tcase_add_loop_test(tests, a_failed_allocation_loses_no_event, 0, 2);
    tcase_add_test(tests, an_endless_race_keeps_its_latest_splits);
}
