/* What a save holds, how it bears editing, and reloading into a live world. */
#include "scenes.h"

#include <math.h>
#include <random.h>

static char *save_after(const char *path, int frames) {
    wg_world *world = world_from_file(path, NULL);
    run_frames(world, frames);
    char *save = save_of(world);
    wg_world_destroy(world);
    return save;
}

START_TEST(unknown_json_comes_back_untouched) {
    wg_world *first = world_from_text(
        "{'$schema': 's', 'author': 1.50, 'physics': {'solver': [ 1,2 ]}, 'entities': {'A': {"
        " 'note': '\\u0000\\/', 'parent': 'B', 'components': {'Mine': {'id':18446744073709551615},"
        " 'Nothing': null, 'MeshPrimitive': {'material': 1e999}}}}}");
    char *save = save_of(first);
    wg_world *world = world_from_save(save, NULL);
    ck_assert_str_eq(json_of(world, NULL, NULL, "$schema"), "\"s\"");
    ck_assert_str_eq(json_of(world, NULL, NULL, "author"), "1.50");
    ck_assert_str_eq(json_of(world, NULL, "physics", "solver"), "[ 1,2 ]");
    ck_assert_str_eq(json_of(world, "A", NULL, "note"), "\"\\u0000\\/\"");
    ck_assert_str_eq(json_of(world, "A", NULL, "parent"), "\"B\"");
    ck_assert_str_eq(json_of(world, "A", "Mine", NULL), "{\"id\":18446744073709551615}");
    ck_assert_str_eq(json_of(world, "A", "Nothing", NULL), "null");
    ck_assert_str_eq(json_of(world, "A", "MeshPrimitive", "material"), "1e999");
    free(save);
    wg_world_destroy(first);
    wg_world_destroy(world);
}
END_TEST

START_TEST(the_game_writes_json) {
    wg_world *world = world_from_file(CORPUS "lane.json", NULL);
    wg_entity ball = wg_entity_find(world, "Ball");
    const char *json = NULL;
    ok(world, wg_set_json(world, ball, "Score", NULL, " [1, 2,] // points"));
    ok(world, wg_set_json(world, ball, NULL, "Score", json_of(world, "Ball", "Score", NULL)));
    ok(world, wg_set_json(world, ball, "Score", NULL, "3"));
    ck_assert_str_eq(json_of(world, "Ball", "Score", NULL), "3");
    ck_assert_str_eq(json_of(world, "Ball", NULL, "Score"), "[1, 2]");

    char *before = save_of(world);
    refused(world, wg_set_json(world, ball, "Score", NULL, "{"), WG_ERROR_INVALID, "Score:1:2");
    refused(world, wg_set_json(world, ball, "Score", NULL, "1, \"x\": 2"), WG_ERROR_INVALID, "end");
    refused(world, wg_set_json(world, ball, "physics", NULL, "{}"), WG_ERROR_INVALID, "own");
    refused(world, wg_set_json(world, ball, "Physics", "Mass", "1"), WG_ERROR_INVALID, "own");
    refused(world, wg_set_json(world, ball, NULL, "tags", "[]"), WG_ERROR_INVALID, "own");
    refused(world, wg_set_json(world, ball, "Score", "x", "1"), WG_ERROR_INVALID, "kept whole");
    refused(world, wg_set_json(world, ball, "Waypoint", "x", "1"), WG_ERROR_NOT_FOUND, "Waypoint");
    refused(world, wg_set_json(world, ball, "\xFF", NULL, "1"), WG_ERROR_INVALID, "UTF-8");
    refused(world, wg_set_json(world, WG_NO_ENTITY, NULL, "entities", "1"), WG_ERROR_INVALID,
            "own");
    refused(world, wg_set_json(world, wg_entity_find(world, "Gate_flap"), "Mine", NULL, "1"),
            WG_ERROR_STATE, "flap");
    assert_saves_as(world, before);

    ok(world, wg_set_json(world, ball, "Score", NULL, NULL));
    refused(world, wg_get_json(world, ball, "Score", NULL, &json), WG_ERROR_NOT_FOUND, "Score");
    ok(world, wg_entity_remove(world, ball));
    ck_assert_int_eq(wg_get_json(world, ball, NULL, "Score", &json), WG_ERROR_STALE);
    free(before);
    wg_world_destroy(world);
}
END_TEST

START_TEST(numbers_and_names_read_back_exactly) {
    static const char name[] = "\"\\\n\x01</script>é🎱";
    uint64_t random = 1;
    wg_world *world = new_world(NULL);
    wg_entity entity = new_entity(world, name, name);
    ok(world, wg_set_clock(world, (UINT64_C(1) << 53) - 1, 0.1 + 0.2));
    for (int i = 0; i < 300; i++) {
        wg_transform pose = wg_transform_default();
        pose.position = (wg_vec3){random_magnitude(&random, 1e-320, 1e9), 0.42, -0.0};
        ok(world, wg_set_transform(world, entity, &pose));
        char *save = save_of(world);
        assert_contains(save, "\"y\": 0.42, \"z\": -0.0,");
        ok(world, wg_load_memory(world, save, strlen(save), NULL));
        wg_vec3 read = motion_of(world, entity).position;
        ck_assert(read.x == pose.position.x && signbit(read.z));
        free(save);
    }
    ck_assert_str_eq(wg_entity_name(world, entity), name);
    ck_assert(wg_has_tag(world, entity, name));
    ck_assert(wg_frame(world) == (UINT64_C(1) << 53) - 1 && wg_time(world) == 0.1 + 0.2);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_load_takes_the_frames_that_the_clock_takes) {
    wg_world *world = world_from_text("{'entities': {}, 'waygate': {'frame': 9007199254740992}}");
    ok(world, wg_set_clock(world, wg_frame(world), 0));
    refused(world, wg_set_clock(world, wg_frame(world) + 1, 0), WG_ERROR_INVALID, "2^53");
    refused(world, load_text(world, "{'entities': {}, 'waygate': {'frame': 9007199254740993}}"),
            WG_ERROR_INVALID, "waygate.frame");
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_save_has_its_documented_keys) {
    char *save = save_after(CORPUS "lane.json", 30);
    assert_contains(save, "\"physics\": {\"backend\": \"chipmunk\", \"gravity\": [0, 0, 25]}");
    assert_contains(save, "\"Gate_flap\": {\n      \"parent\": \"Gate\",");
    assert_contains(save, "\"solid\": true");
    assert_contains(save, "\"format\": 3,\n    \"frame\": 30,");
    assert_contains(save, "\"order\": [\"Gate\", \"Gate_flap\", \"Walls\", \"Ball\"]");

    /* A tool with no backend passes the scene's choice on. */
    wg_world *world = new_world(NULL);
    ok(world, wg_load_memory(world, save, strlen(save), NULL));
    char *again = save_of(world);
    assert_contains(again, "\"backend\": \"chipmunk\"");

    save = edited(save, "'format': 3", "'format': 4, 'frame2': []");
    refused(world, load_text(world, save), WG_ERROR_VERSION, "waygate.format: found format 4");
    free(save);
    free(again);
    wg_world_destroy(world);
}
END_TEST

START_TEST(order_outlasts_sorted_keys) {
    wg_world *world =
        world_from_text("{'entities': {'A': {}, 'G_flap': {'parent': 'G'}, 'New': {}, 'Z': {},"
                        " 'G': {'components': {'PinballGate': {}}}, 'Z_flap': {'parent': 'Z'}},"
                        " 'waygate': {'order': ['Z', 'Gone', 'G', 'G_flap', 'A', 'Z']}}");
    static const char *const expected[] = {"Z", "G", "G_flap", "A", "New", "Z_flap"};
    ck_assert_uint_eq(wg_entity_count(world), COUNT(expected));
    for (int i = 0; i < COUNT(expected); i++)
        ck_assert_str_eq(wg_entity_name(world, wg_entity_at(world, (size_t)i)), expected[i]);
    ck_assert_int_eq(count_warnings(world, WG_WARNING_UNKNOWN_NAME), 1);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_bare_solid_shuts_for_every_watched_ball) {
    wg_world *world = world_from_text(
        "{'Before': {'tags': ['ball'], 'components': {'MeshPrimitive': {'position': [9, 0, 0]}}},"
        " 'Each': {'components': {'PinballGate': {'solid': true, 'balls': 'each'}}},"
        " 'First': {'components': {'PinballGate': {'solid': true, 'balls': 'first'}}},"
        " 'After': {'tags': ['ball'], 'components': {'MeshPrimitive': {'position': [0, 0, -3]}}}}");
    ck_assert(is_shut(world, "Each", "Before") && is_shut(world, "Each", "After"));
    ck_assert(is_shut(world, "First", "Before") && !is_shut(world, "First", "After"));
    ck_assert_int_eq(run_frames(world, 1), 0);
    wg_world_destroy(world);
}
END_TEST

START_TEST(edits_overrule_hidden_state) {
    char *save = save_after(CORPUS "lane.json", 30);
    save = edited(save, "'solid': true", "'solid': false");
    save = edited(save, "'pivotAtBottom': true, 'position'", "'position': [0, 1, 5], 'was'");
    wg_world *world = world_from_save(save, NULL);
    ck_assert(!is_shut(world, "Gate", "Ball"));
    ck_assert_double_eq(motion_of(world, wg_entity_find(world, "Ball")).position.z, 5);
    free(save);

    save = edited(save_after(CORPUS "shapes.json", 1), "[2.5, 0.1, 2]", "[2.5, 0.1, -3]");
    ok(world, load_text(world, save));
    char *again = save_of(world);
    ck_assert_double_eq(motion_of(world, wg_entity_find(world, "Post")).position.z, -3);
    ck_assert_ptr_null(strstr(strstr(again, "\"bodies\""), "Post"));
    free(again);
    free(save);

    /* A racer that is moved in the file is placed there, and sweeps nothing on the way. */
    save = edited(save_after(CORPUS "race.json", 1), "'z': -6.9", "'z': 2, 'was': -6.9");
    ok(world, load_text(world, save));
    run_frames(world, 1);
    ck_assert_double_gt(motion_of(world, wg_entity_find(world, "Rival")).position.z, 2);
    ck_assert_int_eq(progress_of(world, "Rival").gates_taken, 0);
    free(save);
    wg_world_destroy(world);
}
END_TEST

START_TEST(splits_follow_an_edited_gate) {
    char *save =
        edited(save_after(CORPUS "race.json", 12), "'currentIndex': 2", "'currentIndex': 1");
    wg_world *world = world_from_save(save, NULL);
    wg_entity ship = wg_entity_find(world, "Ship");
    double seconds = 0;
    ok(world, wg_get_split(world, ship, 1, 0, &seconds));
    ck_assert_double_eq_tol(seconds, 4.0 / 45, 1e-9);
    ck_assert_int_eq(wg_get_split(world, ship, 1, 1, &seconds), WG_ERROR_NOT_FOUND);
    free(save);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_body_at_the_edge_of_the_range_is_saved) {
    wg_world *world = world_from_text("{'A': {'components': {'Transform6DOF': {'x': 1e9},"
                                      " 'Physics': {'velocity': [9, 0, 0]}}}}");
    run_frames(world, 1);
    char *save = save_of(world);
    assert_contains(save, "\"x\": 1000000000,");
    free(save);
    wg_world_destroy(world);
}
END_TEST

START_TEST(another_versions_engine_state_is_ignored) {
    char *save = edited(save_after(CORPUS "lane.json", 30), "'center': [", "'center': 0, 'x': [");
    wg_world *world = new_world(NULL);
    refused(world, load_text(world, save), WG_ERROR_INVALID, "waygate.engine.bodies.Ball.center");
    save = edited(save, "'version': '", "'version': 'other ");
    ok(world, load_text(world, save));
    free(save);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_save_opens_on_every_backend) {
    wg_world *first = world_from_file(CORPUS "lane.json", backend_at(_i)->name);
    ck_assert_int_eq(run_frames(first, 30), 1);
    wg_motion saved = motion_of(first, wg_entity_find(first, "Ball"));
    char *save = save_of(first);
    for (int other = 0; other < backend_count(); other++) {
        wg_world *world = world_from_save(save, backend_at(other)->name);
        wg_entity ball = wg_entity_find(world, "Ball");
        ck_assert_str_eq(wg_backend_name(world), backend_at(other)->name);
        ck_assert_double_eq(motion_of(world, ball).position.z, saved.position.z);
        ck_assert_double_eq(motion_of(world, ball).velocity.z, saved.velocity.z);
        ck_assert(wg_frame(world) == 30 && is_shut(world, "Gate", "Ball"));
        ck_assert_int_eq(run_frames(world, 240), 0);
        ck_assert_double_lt(motion_of(world, ball).position.z, 0);
        wg_world_destroy(world);
    }
    free(save);
    wg_world_destroy(first);
}
END_TEST

START_TEST(an_edited_scene_reloads_into_a_live_world) {
    wg_world *world = world_from_file(CORPUS "lane.json", backend_at(_i)->name);
    wg_entity ball = wg_entity_find(world, "Ball");
    wg_entity walls = wg_entity_find(world, "Walls");
    ck_assert_int_eq(run_frames(world, 30), 1);

    char *text = edited(contents_of(CORPUS "lane.json"), "'Walls'", "'Rails'");
    text = edited(text, "-31", "-2");
    ok(world, wg_load_memory(world, text, strlen(text), NULL));
    ck_assert(wg_entity_find(world, "Ball") == ball && !wg_entity_exists(world, walls));
    ck_assert(wg_frame(world) == 0 && !is_shut(world, "Gate", "Ball"));

    wg_world *fresh = world_from_save(text, backend_at(_i)->name);
    ck_assert_int_eq(run_frames(world, 60) + run_frames(fresh, 60), 0);
    ck_assert_double_eq_tol(motion_of(world, ball).position.z,
                            motion_of(fresh, wg_entity_find(fresh, "Ball")).position.z, 1e-9);
    free(text);
    wg_world_destroy(world);
    wg_world_destroy(fresh);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, unknown_json_comes_back_untouched);
    tcase_add_test(tests, the_game_writes_json);
    tcase_add_test(tests, numbers_and_names_read_back_exactly);
    tcase_add_test(tests, a_load_takes_the_frames_that_the_clock_takes);
    tcase_add_test(tests, a_save_has_its_documented_keys);
    tcase_add_test(tests, order_outlasts_sorted_keys);
    tcase_add_test(tests, a_bare_solid_shuts_for_every_watched_ball);
    tcase_add_test(tests, edits_overrule_hidden_state);
    tcase_add_test(tests, splits_follow_an_edited_gate);
    tcase_add_test(tests, a_body_at_the_edge_of_the_range_is_saved);
    tcase_add_test(tests, another_versions_engine_state_is_ignored);
    add_backend_test(tests, a_save_opens_on_every_backend);
    add_backend_test(tests, an_edited_scene_reloads_into_a_live_world);
}
