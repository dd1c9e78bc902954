/* Building and probing a track from C. test/command/test_roads.py tries the many shapes of road. */
#include "allocations.h"
#include "course.h"

#include <string.h>
#include <waygate/road.h>

enum {
    POINTS = 200
};

static wg_road round_road(void) {
    static wg_vec3 points[POINTS];
    for (int i = 0; i < POINTS; i++)
        points[i] = on_circle((double)i / POINTS);
    wg_road road = wg_road_default();
    road.points = points;
    road.point_count = POINTS;
    return road;
}

START_TEST(a_built_track_is_sound_and_can_be_driven_from_its_grid) {
    course *c = empty_course(NULL);
    wg_road road = round_road();
    wg_transform grid[2];
    ok(c->world, wg_build_track(c->world, &road, grid, COUNT(grid)));
    ck_assert_double_gt(distance_between(grid[0].position, grid[1].position), 2);
    ok(c->world, wg_teleport(c->world, c->player, grid[0].position, NULL));
    size_t count = 1;
    ok(c->world, wg_probe_track(c->world, 0.25, NULL, 0, &count));
    ck_assert_uint_eq(count, 0);
    for (int i = 0; i <= POINTS + 1; i++)
        ck_assert_ptr_null(strchr(fly(c, c->player, on_circle((double)i / POINTS)), 'm'));
    ck_assert(progress_of(c, c->player).finished);

    wg_entity gate = wg_waypoint_at(c->world, 1);
    wg_vec3 forward = waypoint_of(c, gate).forward;
    EDIT(c, gate, waypoint, forward, AT(-forward.x, 0, -forward.z));
    wg_fault fault;
    ok(c->world, wg_probe_track(c->world, 0.25, &fault, 1, &count));
    ck_assert(count == 1 && fault.kind == WG_FAULT_BACKWARDS && fault.gate == gate);
    end_course(c);
}
END_TEST

START_TEST(a_bad_road_adds_nothing) {
    course *c = empty_course(NULL);
    wg_road road = round_road();
    if (_i)
        road.point_count = 2;
    else
        road.width = -1;
    ck_assert_int_eq(wg_build_track(c->world, &road, NULL, 0), WG_ERROR_INVALID);
    ck_assert_ptr_nonnull(strstr(wg_error(c->world), _i ? "point" : "width"));
    ck_assert_uint_eq(wg_entity_count(c->world), 1);
    end_course(c);
}
END_TEST

START_TEST(running_out_of_memory_adds_nothing) {
    wg_road road = round_road();
    int failures = 0;
    for (wg_status status = WG_ERROR_MEMORY; status != WG_OK; failures++) {
        wg_world *world = wg_world_create_with(&counting_allocator);
        first_failure = allocations + failures;
        status = wg_build_track(world, &road, NULL, 0);
        first_failure = -1;
        ck_assert(status == WG_OK || (status == WG_ERROR_MEMORY && !wg_entity_count(world)));
        wg_world_destroy(world);
    }
    ck_assert_int_gt(failures, 10);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_built_track_is_sound_and_can_be_driven_from_its_grid);
    tcase_add_loop_test(tests, a_bad_road_adds_nothing, 0, 2);
    tcase_add_test(tests, running_out_of_memory_adds_nothing);
}
