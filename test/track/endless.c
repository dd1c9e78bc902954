/* A road that the game adds to ahead of its racers, and removes behind them. */
#include "course.h"

#include <math.h>
#include <stdlib.h>

enum {
    SPACING = 50,
    AHEAD = 6,
};

typedef struct road {
    course *c;
    wg_entity rival;
    wg_waypoint_shape shape;
    int made, gone;
} road;

static wg_vec3 winding(double z) {
    return AT(40 * sin(z / 90), 0, z);
}

static void extend(road *way, int gates) {
    for (; way->made < gates; way->made++) {
        wg_world *world = way->c->world;
        wg_entity entity = WG_NO_ENTITY;
        wg_waypoint gate = wg_waypoint_default();
        gate.index = way->made;
        gate.shape = way->shape;
        gate.radius = 5;
        ok(world, wg_entity_create(world, NULL, &entity));
        set_position(world, entity, winding(SPACING * (way->made + 1)));
        ok(world, wg_set_waypoint(world, entity, &gate));
    }
}

static void remove_gate(road *way, int index) {
    ok(way->c->world, wg_entity_remove(way->c->world, wg_waypoint_at(way->c->world, index)));
}

static road open_road(wg_waypoint_shape shape, bool is_race) {
    road way = {.c = empty_course(NULL), .shape = shape};
    way.rival = add_racer(way.c, "B", "racer", AT(0, 0, 0));
    EDIT(way.c, way.c->player, track, endless, true);
    EDIT(way.c, way.rival, track, endless, true);
    if (is_race)
        add_race(way.c);
    extend(&way, AHEAD);
    return way;
}

/* The player goes 5 units a frame, and the rival is 12 frames behind. */
static void run_frame(road *way, int frame) {
    glide(way->c, way->c->player, winding(5.0 * frame));
    glide(way->c, way->rival, winding(5 * fmax(frame - 12, 0)));
    run_frames(way->c, 1, 0.25);
    for (int i = 0; i < way->c->event_count; i++)
        ck_assert_int_eq(way->c->events[i].type, WG_EVENT_REACHED);
    extend(way, progress_of(way->c, way->c->player).current_index + AHEAD);
}

typedef enum removal {
    AT_ONCE,
    BACKWARDS_IN_FIVES,
    ALL_BUT_EVERY_TENTH,
    WITH_SAVES,
    REMOVALS,
} removal;

static void clear_behind(road *way, removal kind) {
    int batch = kind == BACKWARDS_IN_FIVES ? 5 : 1;
    if (way->gone + batch > progress_of(way->c, way->rival).current_index)
        return;
    for (int index = way->gone + batch - 1; index >= way->gone; index--)
        if (kind != ALL_BUT_EVERY_TENTH || index % 10)
            remove_gate(way, index);
    way->gone += batch;
    if (kind == WITH_SAVES)
        reload(way->c);
}

START_TEST(distances_gaps_and_standings_are_those_of_the_whole_road) {
    wg_waypoint_shape shape = _i % 2 ? WG_WAYPOINT_RING : WG_WAYPOINT_SPHERE;
    road whole = open_road(shape, true);
    road streamed = open_road(shape, true);
    for (int frame = 1; frame <= 600; frame++) {
        run_frame(&whole, frame);
        run_frame(&streamed, frame);
        clear_behind(&streamed, (removal)(_i / 2));
        wg_progress wanted = progress_of(whole.c, whole.rival);
        wg_progress got = progress_of(streamed.c, streamed.rival);
        ck_assert_double_eq_tol(got.track_distance, wanted.track_distance, 0.5);
        ck_assert_double_eq_tol(got.gap_to_leader, wanted.gap_to_leader, 0.03);
        ck_assert_int_eq(place_of(streamed.c, streamed.rival), 2);
        ck_assert(!got.wrong_way && !got.completed && got.total_count == 0);
    }
    ck_assert_double_eq_tol(progress_of(streamed.c, streamed.rival).gap_to_leader, 3, 0.01);
    ck_assert_int_eq(progress_of(streamed.c, streamed.c->player).gates_taken, 60);
    ck_assert_int_eq(count_warnings(streamed.c->world, WG_WARNING_INDEX_MISSING), 0);
    end_course(whole.c);
    end_course(streamed.c);
}
END_TEST

START_TEST(a_racer_waits_at_the_end_of_the_road_for_more) {
    road way = open_road(WG_WAYPOINT_RING, _i);
    for (int index = 1; index < AHEAD; index++)
        remove_gate(&way, index);
    ok(way.c->world, wg_remove_tag(way.c->world, way.rival, "racer"));
    for (way.made = 1; way.made < 20;) {
        fly(way.c, way.c->player, winding(SPACING * way.made + 1));
        ck_assert_int_eq(way.c->event_count, 1);
        ck_assert_int_eq(way.c->events[0].type, WG_EVENT_REACHED);
        remove_gate(&way, way.made - 1);
        expect(run_frames(way.c, 1, 1), "");
        if (_i)
            ck_assert_double_ge(progress_of(way.c, way.c->player).track_distance,
                                SPACING * (way.made - 1));
        extend(&way, way.made + 1);
    }
    end_course(way.c);
}
END_TEST

START_TEST(a_racer_whose_gate_is_removed_goes_on_to_the_next) {
    road way = open_road(WG_WAYPOINT_RING, _i);
    run_frames(way.c, 1, 1);
    remove_gate(&way, 0);
    remove_gate(&way, 1);
    expect(fly(way.c, way.c->player, winding(2 * SPACING + 45)), "");
    expect(fly(way.c, way.c->player, winding(3 * SPACING + 1)), "r2");
    end_course(way.c);
}
END_TEST

START_TEST(a_racer_respawns_at_a_gate_that_has_been_removed) {
    road way = open_road(WG_WAYPOINT_RING, _i);
    for (int frame = 1; frame <= 35; frame++)
        run_frame(&way, frame);
    for (int index = 0; index < 3; index++)
        remove_gate(&way, index);
    ok(way.c->world, wg_shift_origin(way.c->world, AT(0, 1000, 0)));
    wg_motion pose;
    ok(way.c->world, wg_get_respawn(way.c->world, way.c->player, &pose));
    ck_assert_double_lt(distance_between(pose.position, AT(winding(150).x, 1000, 150)), 0.5);
    end_course(way.c);
}
END_TEST

START_TEST(a_snapshot_keeps_its_size_and_restores) {
    road way = open_road(WG_WAYPOINT_RING, _i);
    size_t sizes[2] = {0};
    for (int round = 0; round < 2; round++) {
        while (way.gone < (round ? 5000 : 10)) {
            glide(way.c, way.rival, winding(SPACING * (way.gone + 1) + 1));
            fly(way.c, way.c->player, winding(SPACING * (way.gone + 1) + 1));
            clear_behind(&way, AT_ONCE);
            extend(&way, way.gone + AHEAD);
        }
        ok(way.c->world, wg_snapshot_size(way.c->world, &sizes[round]));
    }
    ck_assert_uint_eq(sizes[0], sizes[1]);
    void *buffer = malloc(sizes[1]);
    uint64_t hashes[2];
    ok(way.c->world, wg_snapshot(way.c->world, buffer, sizes[1], NULL));
    for (int round = 0; round < 2; round++) {
        expect(fly(way.c, way.c->player, winding(SPACING * 5001 + 1)), "r5000");
        ok(way.c->world, wg_state_hash(way.c->world, &hashes[round]));
        ok(way.c->world, wg_reset_race(way.c->world));
        ok(way.c->world, wg_restore(way.c->world, buffer, sizes[1]));
    }
    ck_assert_uint_eq(hashes[0], hashes[1]);
    free(buffer);
    end_course(way.c);
}
END_TEST

/* Both stop beyond a gate that they have missed, where their distances are equal. */
START_TEST(removing_gates_does_not_reorder_two_that_are_level) {
    road way = open_road(WG_WAYPOINT_RING, true);
    for (int frame = 1; frame <= 405; frame++)
        run_frame(&way, frame);
    fly(way.c, way.c->player, AT(winding(2100).x + 99, 0, 2150));
    for (int frame = 394; frame <= 405; frame++)
        fly(way.c, way.rival, winding(5.0 * frame));
    fly(way.c, way.rival, AT(winding(2100).x + 50, 0, 2120));
    for (int index = 0; index < 39; index++) {
        remove_gate(&way, index);
        run_frames(way.c, 1, 1);
        assert_exact(progress_of(way.c, way.rival).track_distance,
                     progress_of(way.c, way.c->player).track_distance);
        ck_assert_int_eq(place_of(way.c, way.c->player), 1);
    }
    end_course(way.c);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, removing_gates_does_not_reorder_two_that_are_level);
    tcase_add_loop_test(tests, distances_gaps_and_standings_are_those_of_the_whole_road, 0,
                        2 * REMOVALS);
    tcase_add_loop_test(tests, a_racer_waits_at_the_end_of_the_road_for_more, 0, 2);
    tcase_add_loop_test(tests, a_racer_whose_gate_is_removed_goes_on_to_the_next, 0, 2);
    tcase_add_loop_test(tests, a_racer_respawns_at_a_gate_that_has_been_removed, 0, 2);
    tcase_add_loop_test(tests, a_snapshot_keeps_its_size_and_restores, 0, 2);
}
