/* Polygons and alternatives, how they are drawn, and what a track refuses. */
#include "course.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* An L, whose notch is at the upper right. */
static const wg_vec2 ell[] = {{-2, -2}, {4, -2}, {4, 0}, {0, 0}, {0, 2}, {-2, 2}};

static wg_status set_outline(course *c, wg_entity gate, const wg_vec2 *points, int count) {
    wg_waypoint waypoint = waypoint_of(c, gate);
    waypoint.shape = WG_WAYPOINT_POLYGON;
    waypoint.points = points;
    waypoint.point_count = (size_t)count;
    return wg_set_waypoint(c->world, gate, &waypoint);
}

START_TEST(a_polygon_is_taken_inside_its_outline) {
    const struct {
        double x, y, outside;
    } shots[] = {{3, -1, 0}, {-1, 1, 0},    {4, 0, 0},   {0, 1, 0},
                 {-1, 0, 0}, {2, 1.5, 1.5}, {-3, -1, 1}, {7, 4, 5}};
    course *c = empty_course(NULL);
    ok(c->world, set_outline(c, add_gate(c, 0, WG_WAYPOINT_RING, AT(0, 0, 10)), ell, COUNT(ell)));
    reload(c);
    for (int i = 0; i < COUNT(shots); i++) {
        ok(c->world, wg_reset_race(c->world));
        jump(c, c->player, AT(shots[i].x, shots[i].y, 0));
        expect(fly(c, c->player, AT(shots[i].x, shots[i].y, 20)),
               shots[i].outside ? "m0" : "r0 done");
        assert_near(c->events[0].missed_by, shots[i].outside);
    }
    end_course(c);
}
END_TEST

START_TEST(every_shape_tells_how_far_it_was_missed_by) {
    course *c = empty_course(NULL);
    add_gate(c, 0, (wg_waypoint_shape)(_i % 3), AT(-4, -5, 10));
    if (_i > 2) {
        add_race(c);
        EDIT(c, c->race, race, miss_range, 10);
    }
    expect(fly(c, c->player, AT(0, 0, 50)), "m0");
    assert_near(c->events[0].missed_by, _i % 3 == WG_WAYPOINT_RECT ? 5 : sqrt(41) - 1);
    end_course(c);
}
END_TEST

START_TEST(an_outline_must_be_simple) {
    const struct {
        wg_vec2 points[6];
        int count;
        const char *cause;
    } outlines[] = {
        {{{0, 0}, {1, 0}, {1, 1}, {0, 0}}, 4, NULL},
        {{{0, 0}, {0, 0}, {0, 1}, {1, 1}, {1, 1}, {2, 1}}, 6, NULL},
        {{{0, 0}}, 0, "found 0 points"},
        {{{0, 0}, {1, 0}}, 2, "found 2 points"},
        {{{0, 0}, {2, 2}, {3, 0}, {0, 1}}, 4, "crosses itself"},
        {{{0, 0}, {4, 0}, {4, 2}, {2, 0}, {0, 2}}, 5, "crosses itself"},
        {{{0, 0}, {4, 0}, {2, 0}, {2, 2}}, 4, "crosses itself"},
        {{{0, 0}, {1, 1}, {1, 1}}, 3, "no area"},
        {{{0, 0}, {1, 0}, {NAN, 1}}, 3, "expected a number"},
    };
    course *c = straight_course(NULL);
    for (int i = 0; i < COUNT(outlines); i++) {
        size_t before = waypoint_of(c, c->gates[1]).point_count;
        wg_status status = set_outline(c, c->gates[1], outlines[i].points, outlines[i].count);
        ck_assert_int_eq(status, outlines[i].cause ? WG_ERROR_INVALID : WG_OK);
        if (!outlines[i].cause)
            continue;
        assert_contains(wg_error(c->world), "Gate1.Waypoint.points");
        assert_contains(wg_error(c->world), outlines[i].cause);
        ck_assert_uint_eq(waypoint_of(c, c->gates[1]).point_count, before);
    }
    end_course(c);
}
END_TEST

/* Rings of radius 5 at x = 0 and, as the alternative, at this place. */
static course *fork_at(wg_vec3 center, bool is_race) {
    course *c = empty_course(NULL);
    add_ring(c, 0, AT(0, 0, 100), AT(0, 0, 1), 5);
    wg_entity other = add_ring(c, 0, center, AT(0, 0, 1), 5);
    EDIT(c, other, waypoint, alternative, true);
    add_ring(c, 1, AT(0, 0, 200), AT(0, 0, 1), 5);
    if (is_race)
        add_race(c);
    return c;
}

START_TEST(any_gate_of_an_index_counts) {
    const double depths[] = {100, 104, 96};
    course *c = fork_at(AT(12, 0, depths[_i / 2]), _i % 2);
    jump(c, c->player, AT(12, 0, 90));
    ck_assert_int_eq(state_of(c, c->gates[1], c->player), WG_STATE_ACTIVE);
    expect(fly(c, c->player, AT(12, 0, 95)), "");
    const char *first = fly(c, c->player, AT(12, 0, 102));
    expect(*first ? first : fly(c, c->player, AT(12, 0, 110)), "r0");
    ck_assert_uint_eq(c->events[0].entity, c->gates[1]);
    ck_assert_int_eq(c->events[0].total, 2);
    ck_assert(waypoint_of(c, c->gates[1]).reached && !waypoint_of(c, c->gates[0]).reached);
    ck_assert_uint_eq(wg_waypoint_at(c->world, 0), c->gates[0]);
    ck_assert_uint_eq(wg_warning_count(c->world), 0);
    end_course(c);
}
END_TEST

START_TEST(missing_every_choice_is_one_miss_of_the_last) {
    const double depths[] = {100, 104, 96};
    course *c = fork_at(AT(12, 0, depths[_i / 2]), _i % 2);
    jump(c, c->player, AT(6.5, 0, 90));
    expect(fly(c, c->player, AT(6.5, 0, 110)), "m0");
    ck_assert_uint_eq(c->events[0].entity, c->gates[_i / 2 < 2]);
    ck_assert(progress_of(c, c->player).missed);
    end_course(c);
}
END_TEST

START_TEST(an_alternative_out_of_range_excuses_only_the_frame_that_takes_it) {
    course *c = fork_at(AT(8, 0, 150), true);
    jump(c, c->player, AT(8, 0, 90));
    expect(fly(c, c->player, AT(8, 0, _i ? 160 : 110)), _i ? "r0" : "m0");
    end_course(c);
}
END_TEST

START_TEST(an_alternative_stands_in_for_a_gate_that_is_removed) {
    course *c = fork_at(AT(12, 0, 100), true);
    wg_waypoint waypoint = waypoint_of(c, c->gates[2]);
    waypoint.alternative = true;
    refused(c->world, wg_set_waypoint(c->world, c->gates[2], &waypoint), WG_ERROR_INVALID,
            "Gate2.Waypoint.alternative");
    ok(c->world, wg_entity_remove(c->world, c->gates[0]));
    reload(c);
    ck_assert_uint_eq(wg_waypoint_at(c->world, 0), c->gates[1]);
    end_course(c);
}
END_TEST

#define GATE(name, fields)                                                                         \
    "\"" name "\": {\"components\": {\"Transform6DOF\": {}, \"Waypoint\": {" fields "}}}"
#define RACE(name, fields) "\"" name "\": {\"components\": {\"WaypointRace\": {" fields "}}}"

START_TEST(a_bad_scene_names_its_path_and_changes_nothing) {
    const char *const scenes[][2] = {
        {GATE("G", "\"shape\": \"polygon\", \"points\": [[0, 0], [1, 1]]"), "G.Waypoint.points"},
        {GATE("G", "\"shape\": \"polygon\""), "G.Waypoint.points"},
        {GATE("G", "") "," GATE("H", "\"index\": 1, \"alternative\": true"),
         "H.Waypoint.alternative"},
        {GATE("G", "\"via\": [[0, 0, 0], [0, 2e9, 0]]"), "G.Waypoint.via[1]"},
        {GATE("G", "\"via\": [[0, 0]]"), "G.Waypoint.via[0]"},
        {RACE("A", "") "," RACE("B", ""), "B.WaypointRace"},
        {RACE("A", "\"countdown\": -1"), "A.WaypointRace.countdown"},
        {RACE("A", "\"penalty\": -1"), "A.WaypointRace.penalty"},
        {RACE("A", "\"minLapTime\": -1"), "A.WaypointRace.minLapTime"},
        {RACE("A", "\"timeLimit\": -1"), "A.WaypointRace.timeLimit"},
        {RACE("A", "\"start\": \"rolling\""), "A.WaypointRace.start"},
    };
    course *c = straight_race(NULL);
    for (int i = 0; i < COUNT(scenes); i++) {
        char text[512];
        (void)snprintf(text, sizeof text, "{%s}", scenes[i][0]);
        refused(c->world, wg_load_memory(c->world, text, strlen(text), NULL), WG_ERROR_INVALID,
                scenes[i][1]);
    }
    wg_race race = wg_race_default();
    refused(c->world, wg_set_race(c->world, c->player, &race), WG_ERROR_INVALID,
            "Player.WaypointRace");
    ck_assert(!wg_has_component(c->world, c->player, WG_RACE));
    expect(fly(c, c->player, AT(0, 0, 301)), "r0 r1 r2 done");

    const char *any_order = "{" GATE("H", "\"alternative\": true") "," GATE("G", "") "}";
    ok(c->world, wg_load_memory(c->world, any_order, strlen(any_order), NULL));
    ck_assert_uint_eq(wg_waypoint_at(c->world, 0), wg_entity_find(c->world, "G"));
    end_course(c);
}
END_TEST

START_TEST(a_sphere_inside_the_next_is_warned_of) {
    course *c = straight_course(NULL);
    EDIT(c, c->gates[2], waypoint, radius, 9.9);
    ok(c->world, wg_check(c->world));
    ck_assert_uint_eq(wg_warning_count(c->world), 0);
    if (_i)
        EDIT(c, c->gates[2], waypoint, radius, 10.1);
    else
        glide(c, c->gates[2], AT(0, 0, 29.8));
    ok(c->world, wg_check(c->world));
    ck_assert_int_eq(count_warnings(c->world, WG_WARNING_SPHERES_OVERLAP), 1);
    ok(c->world, wg_remove_component(c->world, c->gates[0], WG_RENDERABLE));
    ok(c->world, wg_check(c->world));
    ck_assert_int_eq(count_warnings(c->world, WG_WARNING_NO_RENDERABLE), 1);
    end_course(c);
}
END_TEST

typedef struct drawing {
    double route, outline, highest;
} drawing;

static void measure_line(void *user, wg_vec3 from, wg_vec3 to, const wg_draw_style *style) {
    drawing *drawn = user;
    if (style->route)
        drawn->route += distance_between(from, to);
    if (style->guide)
        return;
    drawn->outline += distance_between(from, to);
    drawn->highest = fmax(drawn->highest, to.y);
}

START_TEST(a_turned_polygon_and_its_route_are_drawn) {
    course *c = empty_course(NULL);
    wg_entity gate = add_gate(c, 0, WG_WAYPOINT_RING, AT(0, 0, 200));
    ok(c->world, set_outline(c, gate, ell, COUNT(ell)));
    EDIT(c, gate, waypoint, oriented, true);
    wg_quat rolled = turn_about(AT(0, 0, 1), PI / 2);
    ok(c->world, wg_teleport(c->world, gate, AT(0, 0, 200), &rolled));
    wg_vec3 via[151];
    for (int i = 0; i < COUNT(via); i++)
        via[i] = AT(0.75 * (i % 2), 0, i);
    set_via(c, gate, via, COUNT(via));

    drawing drawn = {0};
    wg_canvas canvas;
    wg_canvas_init(&canvas, sizeof canvas);
    canvas.user = &drawn;
    canvas.line = measure_line;
    ok(c->world, wg_draw_entity(c->world, gate, &canvas));
    assert_near(drawn.route, 150 * 1.25 + 50);
    assert_near(drawn.outline, 20);
    assert_near(drawn.highest, 4);
    end_course(c);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_polygon_is_taken_inside_its_outline);
    tcase_add_loop_test(tests, every_shape_tells_how_far_it_was_missed_by, 0, 6);
    tcase_add_test(tests, an_outline_must_be_simple);
    tcase_add_loop_test(tests, any_gate_of_an_index_counts, 0, 6);
    tcase_add_loop_test(tests, missing_every_choice_is_one_miss_of_the_last, 0, 6);
    tcase_add_loop_test(tests, an_alternative_out_of_range_excuses_only_the_frame_that_takes_it, 0,
                        2);
    tcase_add_test(tests, an_alternative_stands_in_for_a_gate_that_is_removed);
    tcase_add_test(tests, a_bad_scene_names_its_path_and_changes_nothing);
    tcase_add_loop_test(tests, a_sphere_inside_the_next_is_warned_of, 0, 2);
    tcase_add_test(tests, a_turned_polygon_and_its_route_are_drawn);
}
