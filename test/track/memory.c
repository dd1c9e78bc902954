/* What the track allocates, and what it does when it cannot. The linker sends the library's
 * allocations here. */
#include "course.h"

#include <stdlib.h>

static long allocations;
static bool exhausted;

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);

static bool granted(void) {
    allocations++;
    return !exhausted;
}

void *__wrap_malloc(size_t size) {
    return granted() ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    return granted() ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *block, size_t size) {
    return granted() ? __real_realloc(block, size) : NULL;
}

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

START_TEST(racing_and_rolling_back_allocate_nothing) {
    course *c = endless_course();
    ok(c->world, shuttle(c));
    drain(c);
    size_t first_size = 0;
    ok(c->world, wg_snapshot_size(c->world, &first_size));
    static char buffer[1 << 15];

    allocations = 0;
    for (int frame = 1; frame < 1000; frame++) {
        size_t size = 0;
        ok(c->world, wg_snapshot(c->world, buffer, sizeof buffer, &size));
        ck_assert((size == first_size) == (progress_of(c, c->player).gates_taken <= 512));
        ok(c->world, shuttle(c));
        long reached = drain(c);
        ok(c->world, wg_restore(c->world, buffer, size));
        ok(c->world, shuttle(c));
        ck_assert_int_eq(drain(c), reached);
        wg_entity leader = WG_NO_ENTITY;
        size_t count = 0;
        ok(c->world, wg_get_standings(c->world, &leader, 1, &count));
    }
    ck_assert_int_eq(allocations, 0);
    ck_assert_int_eq(progress_of(c, c->player).lap, 501);
    end_course(c);
}
END_TEST

/* Memory is refused to every frame until one fails. With events left unpolled the queue runs out,
 * and with them polled the splits do. */
START_TEST(a_failed_allocation_loses_no_event) {
    course *starved = endless_course();
    course *fed = endless_course();
    ok(starved->world, shuttle(starved));
    ok(fed->world, shuttle(fed));
    wg_status status = WG_OK;
    while (status == WG_OK) {
        ck_assert_uint_lt(wg_frame(fed->world), 5000);
        if (_i)
            ck_assert_int_eq(drain(starved), drain(fed));
        exhausted = true;
        status = shuttle(starved);
        exhausted = false;
        ok(fed->world, shuttle(fed));
    }
    ck_assert_int_eq(status, WG_ERROR_MEMORY);

    exhausted = true;
    status = shuttle(starved);
    exhausted = false;
    ck_assert_int_eq(status, WG_ERROR_MEMORY);
    ck_assert_uint_eq(wg_frame(starved->world), wg_frame(fed->world));

    ok(starved->world, shuttle(starved));
    ok(fed->world, shuttle(fed));
    wg_event got;
    for (wg_event wanted; wg_poll_event(fed->world, &wanted, sizeof wanted);) {
        ck_assert(wg_poll_event(starved->world, &got, sizeof got));
        ck_assert(got.type == wanted.type && got.index == wanted.index && got.lap == wanted.lap);
        assert_exact(got.time, wanted.time);
    }
    ck_assert(!wg_poll_event(starved->world, &got, sizeof got));
    end_course(starved);
    end_course(fed);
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
    tcase_add_loop_test(tests, a_failed_allocation_loses_no_event, 0, 2);
    tcase_add_test(tests, an_endless_race_keeps_its_latest_splits);
}
