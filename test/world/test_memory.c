#include "allocations.h"
#include "busy.h"

#include <stdlib.h>
#include <string.h>

START_TEST(frames_and_snapshots_allocate_nothing) {
    static unsigned char buffer[1 << 14];
    wg_world *world = busy_world(backend_at(_i), 0);
    long at_first = allocations;
    busy_run(world, 1);
    ck_assert_int_gt(allocations, at_first);
    long before = allocations;
    wg_status saved = wg_snapshot(world, buffer, sizeof buffer, NULL);
    uint64_t hash = busy_run(world, 600);
    wg_status restored = wg_restore(world, buffer, sizeof buffer);
    ck_assert_int_eq(allocations - before, 0);
    ck_assert(saved == WG_OK && restored == WG_OK && hash != 0);
    wg_world_destroy(world);
}
END_TEST

static wg_status change(wg_world *world, wg_entity entity, int which) {
    wg_gate gate = wg_gate_default();
    gate.balls = WG_BALLS_EACH;
    wg_wall wall = wg_wall_default();
    wall.points = (wg_vec2[]){{5, 5}, {6, 6}};
    wall.point_count = 2;
    wg_physics physics = wg_physics_default();
    wg_track track = wg_track_default();
    switch (which) {
    case 0:
        return wg_set_gate(world, entity, &gate);
    case 1:
        return wg_set_wall(world, entity, &wall);
    case 2:
        return wg_set_physics(world, entity, &physics);
    case 3:
        return wg_set_track(world, entity, &track);
    case 4:
        return wg_add_tag(world, entity, "shiny");
    case 5:
        return wg_entity_create(world, "New", &entity);
    case 6:
        return wg_use_backend(world, backend_at(0));
    default:
        return wg_step(world, FRAME);
    }
}

static char *text_of(wg_world *world) {
    char *text;
    ok(world, wg_save_memory(world, &text, NULL));
    return text;
}

START_TEST(a_failed_allocation_leaves_the_world_as_it_was) {
    for (int which = 0; which < 8; which++) {
        wg_status status = WG_ERROR_MEMORY;
        int allowed = 0;
        for (; status != WG_OK; allowed++) {
            wg_world *world = busy_world(backend_at(_i), 0);
            wg_entity entity = new_entity(world, "Spare", NULL);
            ok(world, wg_check(world));
            edit(world, wg_first_tagged(world, "ball"), physics, mass, 2);
            char *before = text_of(world);
            first_failure = allocations + allowed;
            status = change(world, entity, which);
            first_failure = -1;
            char *after = text_of(world);
            if (status != WG_OK) {
                ck_assert_int_eq(status, WG_ERROR_MEMORY);
                ck_assert_str_eq(before, after);
                ok(world, change(world, entity, which));
            }
            ck_assert_uint_ne(busy_run(world, 2), 0);
            wg_free(before);
            wg_free(after);
            wg_world_destroy(world);
        }
        ck_assert_int_gt(allowed, 1);
    }
}
END_TEST

START_TEST(a_frame_that_runs_out_of_memory_loses_no_event) {
    enum {
        GATES = 300
    };
    wg_world *world = new_world(backend_at(_i));
    for (int i = 0; i < GATES; i++)
        add_gate(world, NULL, WG_BALLS_FIRST);
    add_ball(world, 0, -3, 120);
    ck_assert_int_eq(run(world, 1, NULL), 0);
    first_failure = allocations;
    wg_status status = wg_step(world, FRAME);
    first_failure = -1;
    ck_assert_int_eq(status, WG_ERROR_MEMORY);
    ck_assert_int_eq(run(world, 2, NULL), GATES);
    wg_world_destroy(world);
}
END_TEST

START_TEST(every_block_goes_back_and_text_outlives_its_world) {
    long before = live_blocks;
    wg_world *world = busy_world(backend_at(_i), 0);
    busy_run(world, 5);
    char *text = text_of(world);
    ok(world, wg_load_memory(world, text, strlen(text), NULL));
    busy_run(world, 5);
    wg_world_destroy(world);
    ck_assert_int_eq(live_blocks - before, 1);
    assert_contains(text, "entities");
    wg_free(text);
    ck_assert_int_eq(live_blocks, before);
}
END_TEST

static void *reallocate_counted(void *user, void *block, size_t size) {
    ck_assert_uint_gt(size, 0);
    *(int *)user += !block;
    return realloc(block, size);
}

static void release_counted(void *user, void *block) {
    ck_assert_ptr_nonnull(block);
    --*(int *)user;
    free(block);
}

START_TEST(each_world_keeps_a_copy_of_its_own_allocator) {
    int blocks[2] = {0};
    wg_world *worlds[2];
    wg_allocator table = {sizeof table, reallocate_counted, release_counted, NULL};
    for (int i = 0; i < 2; i++) {
        table.user = &blocks[i];
        worlds[i] = wg_world_create_with(&table);
    }
    memset(&table, 0, sizeof table);
    ok(worlds[0], wg_load_file(worlds[0], SOURCE_DIR "/demos/scenes/race.json", NULL));
    ck_assert_int_gt(blocks[0], 10);
    ck_assert_int_eq(blocks[1], 1);
    for (int i = 0; i < 2; i++) {
        wg_world_destroy(worlds[i]);
        ck_assert_int_eq(blocks[i], 0);
    }
}
END_TEST

START_TEST(no_world_comes_of_a_bad_or_empty_allocator) {
    wg_allocator bad[] = {counting_allocator, counting_allocator, counting_allocator};
    bad[0].size = 0;
    bad[1].reallocate = NULL;
    bad[2].release = NULL;
    for (int i = 0; i < COUNT(bad); i++)
        ck_assert_ptr_null(wg_world_create_with(&bad[i]));
    first_failure = allocations;
    ck_assert_ptr_null(wg_world_create_with(&counting_allocator));
    first_failure = -1;
}
END_TEST

void add_tests(TCase *tests) {
    add_backend_test(tests, every_block_goes_back_and_text_outlives_its_world);
    tcase_add_test(tests, each_world_keeps_a_copy_of_its_own_allocator);
    tcase_add_test(tests, no_world_comes_of_a_bad_or_empty_allocator);
    tcase_add_loop_test(tests, frames_and_snapshots_allocate_nothing, 0, 2);
    add_backend_test(tests, a_failed_allocation_leaves_the_world_as_it_was);
    tcase_add_loop_test(tests, a_frame_that_runs_out_of_memory_loses_no_event, 0, 2);
}
