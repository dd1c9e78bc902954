/* What scenes mean, how forgiving the loader is, and what its errors say. */
#include "fuzz.h"
#include "scenes.h"

#include <glob.h>
#include <stdio.h>

#define WITH(components) "{'A': {'components': {" components "}}}"
#define SCENE(keys) "{" keys ", 'entities': {}}"

START_TEST(every_component_is_read) {
    wg_world *world = world_from_text(
        "{'$schema': 'x', 'name': 'all', 'physics': {'gravity': [1, 2, 3], 'maxSpeed': 70},"
        " 'entities': {'A': {'tags': ['player', 'mine'], 'components': {"
        "  'Waypoint': {'index': 2.0, 'shape': 'rect', 'width': 3, 'fx': 1, 'fz': 0},"
        "  'Transform6DOF': {'x': 1, 'y': 2, 'z': 3, 'qy': 1, 'qw': 0},"
        "  'Renderable': {'shape': 'ship', 'sy': 4}, 'WaypointTrack': {'laps': 5}}},"
        " 'B': {'components': {'MeshPrimitive': {'primitive': 'capsule', 'position': {'y': 7},"
        "   'color': {'r': 1, 'g': 0.5, 'b': 0}}, 'Physics': {'mass': 0},"
        "  'PinballWall': {'points': [[1, 2], {'x': 3, 'z': 4}]}}},"
        " 'C': {'components': {'PinballGate': {'passDir': [1, 1], 'balls': 'each'}}}}}");
    wg_entity a = wg_entity_at(world, 0);
    wg_entity b = wg_entity_at(world, 1);
    ck_assert_str_eq(wg_scene_name(world), "all");
    ck_assert(wg_gravity(world).y == 2 && wg_max_speed(world) == 70);
    ck_assert(wg_has_tag(world, a, "player") && wg_has_tag(world, a, "mine"));
    ck_assert(motion_of(world, a).position.z == 3 && motion_of(world, a).rotation.y == 1);

    wg_waypoint waypoint;
    wg_renderable renderable;
    wg_track track;
    ok(world, wg_get_waypoint(world, a, &waypoint));
    ok(world, wg_get_renderable(world, a, &renderable));
    ok(world, wg_get_track(world, a, &track));
    ck_assert(waypoint.index == 2 && waypoint.shape == WG_WAYPOINT_RECT && waypoint.width == 3);
    ck_assert(waypoint.radius == 80 && waypoint.forward.x == 1 && track.laps == 5 && track.sweep);
    ck_assert_str_eq(renderable.shape, "ship");

    wg_mesh mesh;
    wg_physics physics;
    wg_wall wall;
    wg_gate gate;
    ok(world, wg_get_mesh(world, b, &mesh));
    ok(world, wg_get_physics(world, b, &physics));
    ok(world, wg_get_wall(world, b, &wall));
    ok(world, wg_get_gate(world, wg_entity_at(world, 2), &gate));
    ck_assert(mesh.primitive == WG_PRIMITIVE_CAPSULE && mesh.position.y == 7 &&
              mesh.color.g == 0.5);
    ck_assert_int_eq(physics.motion_type, WG_STATIC);
    ck_assert(wall.point_count == 2 && wall.points[1].z == 4 && wall.height == 1.2);
    ck_assert(gate.balls == WG_BALLS_EACH && gate.pass_dir.x == 1 && gate.ball_radius == 0.42);
    ck_assert_str_eq(wg_entity_name(world, wg_entity_at(world, 3)), "C_flap");
    wg_world_destroy(world);
}
END_TEST

START_TEST(the_backend_is_chosen) {
    static const char ship[] =
        "{\"A\": {\"components\": {\"Transform6DOF\": {}, \"Physics\": {}}}}";
    wg_world *world = world_from_text(WITH("'Physics': {}"));
    ck_assert_str_eq(wg_backend_name(world), "chipmunk");
    ok(world, load_text(world, ship));
    ck_assert_str_eq(wg_backend_name(world), "ode");
    ok(world, wg_load_memory(world, "{}", 2, NULL));
    ck_assert_str_eq(wg_backend_name(world), "ode");

    wg_load_options options = options_for("chipmunk");
    ok(world, wg_load_memory(world, ship, strlen(ship), &options));
    ck_assert_str_eq(wg_backend_name(world), "chipmunk");
    ok(world, load_text(world, SCENE("'physics': {'backend': 'ode'}")));
    ck_assert_str_eq(wg_backend_name(world), "ode");

    options = options_for(NULL);
    options.backend_count = 1;
    ok(world, wg_load_memory(world, ship, strlen(ship), &options));
    ck_assert_str_eq(wg_backend_name(world), "chipmunk");
    options.backend = "ode";
    refused(world, wg_load_memory(world, "{}", 2, &options), WG_ERROR_NOT_FOUND,
            "found \"ode\", expected one of the available backends: chipmunk");
    refused(world, load_text(world, SCENE("'physics': {'backend': 'havok'}")), WG_ERROR_NOT_FOUND,
            "physics.backend: found \"havok\"");
    wg_world_destroy(world);
}
END_TEST

static const struct {
    const char *text, *error;
} wrong[] = {
    {"", ":1:1: found the end of the text, expected a JSON object"},
    {"[]", ":1:1: found '[', expected a JSON object"},
    {"{}\n\n x", ":3:2: found 'x', expected the end of the text"},
    {"{\r\n'é': {} 'B': {}}", ":2:9: found '\"', expected ',' or '}'"},
    {"{\r'A' {}}", ":2:5: found '{', expected ':'"},
    {"{A: {}}", ":1:2: found 'A', expected a key in double quotes"},
    {"{“A”: {}}", ":1:2: found '“' (U+201C), expected a key"},
    {"{,}", ":1:2: found ','"},
    {"{'A': {'n': [1,,]}}", ":1:16: found ','"},
    {"{'A': {'n': 01}}", ":1:13: found '01', expected a number"},
    {"{'A': {'n': NaN}}", "found 'NaN'"},
    {"{'A': {'n': 1.}}", "found '1.'"},
    {"{'A': {'n': 'C:\\dir'}}", "found 'dir', expected an escape"},
    {"{'A': {'n': '\\ud83c'}}", "half of a surrogate pair"},
    {"{'A\n': {}}", ":1:4: found the end of the line, expected a closing"},
    {"{'caf\xE9': {}}", ":1:6: this is not UTF-8 text; save the file"},
    {"{'\xED\xA0\x80': {}}", "not UTF-8"},
    {"{} /* open", ":1:4: found a comment with no end"},
    {"{'A': {},\n '\\u0041': {}}", ":2:2: found the duplicate key \"\\u0041\""},
    {WITH("'Mine': {'deep': [{'k': 1, 'k': 2}]}"), "duplicate key \"k\""},
    {WITH("'Physics': {'mass': 1, 'Mass': 2}"), ": A.Physics.mass: found a duplicate key"},
    {"{'': {}}", "found \"\", expected an entity's id"},
    {"{'A\\u0000B': {}}", "expected a string without \\u0000"},
    {"{'name': 'x'}", ": name: found \"x\", expected an entity, as the scene has no top-level"},
    {"{'physics': {'gravity': [0, 0, 1]}}", ": physics: found settings, expected an entity"},
    {"{'entities': []}", ": entities: found an array of 0, expected an object"},
    {"{'entities': {'A': 3}}", ": A: found 3, expected an object"},
    {SCENE("'name': 3"), ": name: found 3, expected a string"},
    {SCENE("'physics': {'maxSpeed': 0}"), ": physics.maxSpeed: found 0, expected a positive"},
    {SCENE("'waygate': {'frame': -1}"), ": waygate.frame: found -1, expected a whole number"},
    {SCENE("'waygate': {'time': 1e999}"), ": waygate.time: found 1e999"},
    {SCENE("'waygate': {'order': [1]}"), ": waygate.order[0]: found 1"},
    {"{'A': {'tags': 'ball'}}", ": A.tags: found \"ball\", expected an array of strings"},
    {"{'A': {'tags': ['x', 2]}}", ": A.tags[1]: found 2, expected a string"},
    {"{'A': {'components': []}}", ": A.components: found an array of 0, expected an object"},
    {WITH("'Physics': null"), ": A.Physics: found null, expected an object"},
    {WITH("'Physics': {'mass': '1,5'}"), ": A.Physics.mass: found \"1,5\", expected a number"},
    {WITH("'Physics': {'mass': '0x10'}"), "expected a number"},
    {WITH("'Physics': {'mass': 'nan'}"), "expected a number"},
    {WITH("'Physics': {'mass': ''}"), "expected a number"},
    {WITH("'Physics': {'mass': 0, 'motionType': 'dynamic'}"), "A.Physics.mass"},
    {WITH("'Physics': {'lockRotation': 1}"), "lockRotation: found 1, expected true or false"},
    {WITH("'Physics': {'shapeType': 'cube'}"),
     "found \"cube\", expected \"sphere\", \"box\" or \"capsule\""},
    {WITH("'Transform6DOF': {'x': 1.1e9}"), ": A.Transform6DOF.x: found 1.1e9, expected a number"},
    {WITH("'Transform6DOF': {'qw': 0}"), "A.Transform6DOF"},
    {WITH("'MeshPrimitive': {'position': [1, null, 3]}"), "position[1]: found null"},
    {WITH("'MeshPrimitive': {'position': {'w': 1}}"), "position: found \"w\", expected \"x\""},
    {WITH("'PinballWall': {}"), "A.PinballWall.points"},
    {WITH("'PinballWall': {'points': [[0, 0], [1]]}"), "points[1]: found an array of 1"},
    {WITH("'PinballGate': {'passDir': [0, 0, -1]}"),
     ": A.PinballGate.passDir: found an array of 3, expected 2 numbers, as [x, z]"},
    {WITH("'PinballGate': {'passDir': [1, 0]}"), "A.PinballGate.passDir"},
    {WITH("'Waypoint': {}"), "Transform6DOF"},
    {WITH("'Transform6DOF': {}, 'Waypoint': {'index': 1.5}"), "index: found 1.5, expected a whole"},
    {WITH("'Transform6DOF': {}, 'Waypoint': {'width': -1}"),
     "width: found -1, expected a positive"},
    {"{'A': {'components': {'PinballGate': {}}}, 'A_flap': {}}", "A_flap"},
};

START_TEST(what_is_wrong_is_named_and_changes_nothing) {
    wg_world *world = world_from_file(CORPUS "lane.json", NULL);
    run_frames(world, 30);
    char *before = save_of(world);
    ck_assert_int_ne(load_text(world, wrong[_i].text), WG_OK);
    assert_contains(wg_error(world), "test.json");
    assert_contains(wg_error(world), wrong[_i].error);
    assert_saves_as(world, before);
    free(before);
    wg_world_destroy(world);
}
END_TEST

static const char clean[] = "{\n'name': 'é🎱',\n'physics': {'backend': 'ode'},\n'entities': {\n"
                            "'球': {'tags': ['ball'], 'components': {\n"
                            "'Physics': {'mass': 2, 'shapeType': 'box', 'lockRotation': true},\n"
                            "'Renderable': {'shape': 'waypoint'}, 'WaypointTrack': {'laps': 2},\n"
                            "'Mine': {'url': 'a//b/*c*/,]',\n'list': [1, 2]}}}}}\n";

enum {
    SILENT = -1
};

static const struct {
    const char *old, *replacement;
    int warning;
    const char *path;
} untidy[] = {
    {"{", "\xEF\xBB\xBF{", SILENT, NULL},
    {",\n'list'", ",\r\n'list'", SILENT, NULL},
    {",\n'list'", ", // it is {odd\n'list'", SILENT, NULL},
    {"[1, 2]}}}}}\n", "[1, 2,] /* ] */,},},},},} // end", SILENT, NULL},
    {"'mass': 2", "/**/'mass'/***/:/* / */2/**/", SILENT, NULL},
    {"'laps': 2", "'laps': 2.0", SILENT, NULL},
    {"'laps': 2", "'laps': 20E-1, 'sweep': null", SILENT, NULL},
    {"é🎱", "\\u00E9\\ud83c\\udfb1", SILENT, NULL},
    {"'mass'", "'m\\u0061ss'", SILENT, NULL},
    {"'entities'", "'Entities '", WG_WARNING_SPELLING, "entities"},
    {"'ode'", "'ODE'", WG_WARNING_SPELLING, "physics.backend"},
    {"'components'", "'COMPONENTS'", WG_WARNING_SPELLING, "球.components"},
    {"'Physics'", "'physics'", WG_WARNING_SPELLING, "球.Physics"},
    {"'mass'", "'\\tMass\\u00a0'", WG_WARNING_SPELLING, "球.Physics.mass"},
    {"'box'", "' Box'", WG_WARNING_SPELLING, "球.Physics.shapeType"},
    {"'waypoint'", "'Waypoint'", WG_WARNING_SPELLING, "球.Renderable.shape"},
    {"'ball'", "'Ball '", WG_WARNING_SPELLING, "球.tags"},
    {"'mass': 2", "'mass': ' +2.0 '", WG_WARNING_QUOTED, "球.Physics.mass"},
    {"'laps': 2", "'laps': '2'", WG_WARNING_QUOTED, "球.WaypointTrack.laps"},
    {"true", "'True'", WG_WARNING_QUOTED, "球.Physics.lockRotation"},
};

static void assert_as_clean(wg_world *world) {
    wg_world *reference = world_from_text(clean);
    char *expected = save_of(reference);
    assert_saves_as(world, expected);
    free(expected);
    wg_world_destroy(reference);
}

static wg_warning only_warning(wg_world *world) {
    wg_warning warning;
    ck_assert_uint_eq(wg_warning_count(world), 1);
    ok(world, wg_get_warning(world, 0, &warning, sizeof warning));
    return warning;
}

START_TEST(an_untidy_file_gives_the_clean_result) {
    char *text = edited(quoted(clean), untidy[_i].old, untidy[_i].replacement);
    wg_world *world = world_from_text(text);
    assert_as_clean(world);
    if (untidy[_i].warning == SILENT) {
        ck_assert_uint_eq(wg_warning_count(world), 0);
    } else {
        ck_assert_int_eq(only_warning(world).code, untidy[_i].warning);
        ck_assert_str_eq(only_warning(world).path, untidy[_i].path);
    }
    free(text);
    wg_world_destroy(world);
}
END_TEST

/* UTF-16 and UTF-32, in each byte order, with a byte-order mark and without. */
START_TEST(wide_text_is_refused_with_the_remedy) {
    static const uint_least16_t units[] = u"\uFEFF// a scene\n{}";
    static const uint_least16_t plain[] = u"\uFEFF{\"name\": \"\"} ";
    size_t width = _i & 1 ? 4 : 2;
    unsigned char bytes[4 * COUNT(units)] = {0};
    for (size_t i = 0; i < COUNT(units); i++) {
        unsigned unit = _i & 2 ? units[i] : plain[i];
        bytes[width * i + (_i & 4 ? width - 1 : 0)] = unit & 0xFF;
        bytes[width * i + (_i & 4 ? width - 2 : 1)] = unit >> 8;
    }
    size_t skipped = _i & 8 ? width : 0;
    wg_world *world = new_world(NULL);
    refused(world, wg_load_memory(world, bytes + skipped, width * 13 - skipped, NULL),
            WG_ERROR_INVALID, "not UTF-8 text; save the file with the encoding UTF-8");
    wg_world_destroy(world);
}
END_TEST

static const struct {
    const char *text, *suggestion;
} unknown[] = {
    {WITH("'Physics': {'mas': 1}"), "\"mass\""},
    {WITH("'Physics': {'msas': 1}"), "\"mass\""},
    {WITH("'Physics': {'resttutin': 1}"), "\"restitution\""},
    {WITH("'PinbalGat': {}"), "\"PinballGate\""},
    {SCENE("'phisics': {}"), "\"physics\""},
    {SCENE("'physics': {'gravty': 1}"), "\"gravity\""},
    {"{'A': {'component': {}}}", "\"components\""},
    {"{'A': {'Physics': {}}}", "inside \"components\""},
    {"{'entites': {'A': {}}}", "\"entities\""},
    {WITH("'Physics': {'masses': 1, 'rstttion': 1}"), NULL},
    {WITH("'Transform6DOF': {'w': 1}, 'Autopilot': {}"), NULL},
    {WITH("'MeshPrimitive': {'material': {}, 'segments': 8, 'visible': true}"), NULL},
    {"{'Entities': {'components': {}}, 'physics': {'tags': []}, 'name': {}}", NULL},
};

START_TEST(a_near_name_gets_a_suggestion) {
    wg_world *world = world_from_text(unknown[_i].text);
    if (unknown[_i].suggestion) {
        ck_assert_int_eq(only_warning(world).code, WG_WARNING_UNKNOWN_NAME);
        assert_contains(only_warning(world).message, unknown[_i].suggestion);
    } else {
        ck_assert_uint_eq(wg_warning_count(world), 0);
    }
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_cut_file_is_refused) {
    char *text = contents_of(CORPUS "untidy.json");
    wg_world *world = new_world(NULL);
    size_t whole = (size_t)(strrchr(text, '}') - text) + 1;
    for (size_t length = 1; length <= whole; length++) {
        char *cut = malloc(length); /* with nothing after it, for the address sanitizer */
        memcpy(cut, text, length);
        ck_assert_int_eq(wg_load_memory(world, cut, length, NULL),
                         length < whole ? WG_ERROR_INVALID : WG_OK);
        free(cut);
    }
    free(text);
    wg_world_destroy(world);
}
END_TEST

START_TEST(the_corpus_keeps_the_fuzzers_promises) {
    glob_t found;
    ck_assert_int_eq(glob(CORPUS "*.json", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *text = contents_of(found.gl_pathv[i]);
        wg_world_destroy(world_from_save(text, NULL));
        LLVMFuzzerTestOneInput((const uint8_t *)text, strlen(text));
        free(text);
    }
    globfree(&found);
}
END_TEST

START_TEST(null_arguments_are_refused) {
    wg_world *world = new_world(NULL);
    wg_load_options options = {0};
    char *text = NULL;
    refused(world, wg_load_file(world, NULL, NULL), WG_ERROR_INVALID, "path is NULL");
    refused(world, wg_load_memory(world, NULL, 2, NULL), WG_ERROR_INVALID, "text is NULL");
    refused(world, wg_load_memory(world, "{}", 2, &options), WG_ERROR_INVALID, "has size 0");
    options = (wg_load_options){.size = sizeof options, .backend_count = 1};
    refused(world, wg_load_memory(world, "{}", 2, &options), WG_ERROR_INVALID, "backends[0]");
    refused(world, wg_save_file(world, NULL), WG_ERROR_INVALID, "path is NULL");
    refused(world, wg_save_memory(world, NULL, NULL), WG_ERROR_INVALID, "text is NULL");
    refused(world, wg_set_scene_name(world, NULL), WG_ERROR_INVALID, "name is NULL");
    refused(world, wg_set_scene_name(world, "\xFF"), WG_ERROR_INVALID, "UTF-8");
    ck_assert_int_eq(wg_load_memory(NULL, "{}", 2, NULL), WG_ERROR_INVALID);
    ck_assert_int_eq(wg_save_memory(NULL, &text, NULL), WG_ERROR_INVALID);
    ck_assert_int_eq(wg_set_json(NULL, WG_NO_ENTITY, NULL, "a", "1"), WG_ERROR_INVALID);
    ck_assert_str_eq(wg_scene_name(NULL), "");
    wg_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_component_is_read);
    tcase_add_test(tests, the_backend_is_chosen);
    tcase_add_loop_test(tests, what_is_wrong_is_named_and_changes_nothing, 0, COUNT(wrong));
    tcase_add_loop_test(tests, an_untidy_file_gives_the_clean_result, 0, COUNT(untidy));
    tcase_add_loop_test(tests, wide_text_is_refused_with_the_remedy, 0, 16);
    tcase_add_loop_test(tests, a_near_name_gets_a_suggestion, 0, COUNT(unknown));
    tcase_add_test(tests, a_cut_file_is_refused);
    tcase_add_test(tests, the_corpus_keeps_the_fuzzers_promises);
    tcase_add_test(tests, null_arguments_are_refused);
}
