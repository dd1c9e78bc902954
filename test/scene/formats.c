/* Format 2: its fixtures, when a save needs it, and the names that it took from games. */
#include "scenes.h"

#define FIXTURES SOURCE_DIR "/test/scene/format-2/"

static wg_entity carrier_of(wg_world *world, const char *name) {
    wg_gate gate;
    ok(world, wg_get_gate(world, wg_entity_find(world, name), &gate));
    return gate.carrier;
}

/* Saved after 17 frames, with the jumper half way through the ledge. */
START_TEST(format_2_platforms_open) {
    wg_world *world = world_from_file(FIXTURES "platforms.json", backend_at(_i)->name);
    ck_assert_uint_eq(carrier_of(world, "Deck"), wg_entity_find(world, "Lift"));
    ck_assert_int_eq(run_frames(world, 103), 1);
    ck_assert_double_eq_tol(motion_of(world, wg_entity_find(world, "Rider")).position.z, -2.5,
                            0.05);
    ck_assert_double_eq_tol(motion_of(world, wg_entity_find(world, "Jumper")).position.z, -2.3,
                            0.05);
    wg_world_destroy(world);
}
END_TEST

/* Saved after 110 frames: the rival has taken the alternative, and skipped a gate. */
START_TEST(a_format_2_race_opens) {
    wg_world *world = world_from_file(FIXTURES "circuit.json", NULL);
    wg_waypoint waypoint;
    ok(world, wg_get_waypoint(world, wg_entity_find(world, "Left"), &waypoint));
    ck_assert(waypoint.via_count == 2 && waypoint.via[1].z == 6);
    ok(world, wg_get_waypoint(world, wg_entity_find(world, "Wide"), &waypoint));
    ck_assert(waypoint.point_count == 3 && waypoint.points[2].z == 6);
    ck_assert_double_eq(progress_of(world, "Rival").penalty, 2);
    /* The ship was where the rival is, 33 units on, after 1.65 s. */
    ck_assert_double_eq_tol(progress_of(world, "Rival").gap_to_leader, 110 / 60.0 - 1.65, 0.02);

    run_frames(world, 70);
    ck_assert_double_eq_tol(progress_of(world, "Ship").race_time, 50 / 20.0 - 0.25, 1e-6);
    ck_assert_double_eq_tol(progress_of(world, "Rival").race_time, 50 / 18.0 - 0.25 + 2, 1e-6);
    wg_world_destroy(world);
}
END_TEST

#define POSED "'Transform6DOF': {}, "
static const struct {
    const char *components;
    const char *format;
} needs[] = {
    {"'PinballGate': {'rule': 'strip'}", "\"format\": 1"},
    {POSED "'Waypoint': {'via': [], 'oriented': false}", "\"format\": 1"},
    {"'PinballGate': {'rule': 'shape'}", "\"format\": 2"},
    {POSED "'PinballGate': {'carrier': 'It'}", "\"format\": 2"},
    {POSED "'Waypoint': {'via': [[1, 2, 3]]}", "\"format\": 2"},
    {POSED "'Waypoint': {'oriented': true}", "\"format\": 2"},
    {"'WaypointRace': {}", "\"format\": 2"},
};

START_TEST(a_save_says_the_earliest_format_that_holds_it) {
    char *scene = edited(quoted("{'It': {'components': {@}}}"), "@", needs[_i].components);
    wg_world *world = world_from_text(scene);
    char *save = save_of(world);
    assert_contains(save, needs[_i].format);
    free(save);
    free(scene);
    wg_world_destroy(world);
}
END_TEST

START_TEST(format_1_keeps_the_names_that_format_2_took) {
    wg_world *world = world_from_text(
        "{'waygate': {'format': 1}, 'entities': {'Gate': {'components': {"
        "'PinballGate': {'rule': 'bonus', 'carrier': 7}, 'WaypointRace': {'start': 'dawn'}}}}}");
    wg_entity entity = wg_entity_find(world, "Gate");
    ck_assert(!wg_has_component(world, entity, WG_RACE) && !carrier_of(world, "Gate"));
    const char *json = NULL;
    ok(world, wg_get_json(world, entity, "PinballGate", "rule", &json));
    ck_assert_str_eq(json, "\"bonus\"");
    ok(world, wg_set_json(world, entity, "PinballGate", "carrier", "8"));
    char *save = save_of(world);
    assert_contains(save, "\"rule\": \"bonus\", \"carrier\": 8");
    assert_contains(save, "\"WaypointRace\": {\"start\": \"dawn\"}");
    assert_contains(save, "\"format\": 1");
    free(save);

    wg_gate gate;
    ok(world, wg_get_gate(world, entity, &gate));
    gate.rule = WG_RULE_SHAPE;
    ok(world, wg_set_gate(world, entity, &gate));
    refused(world, wg_save_memory(world, &save, NULL), WG_ERROR_STATE, "Gate keeps the game's own");
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_carrier_follows_its_id_into_a_live_world) {
    wg_world *world = world_from_text("{'Spare': {}, 'Rider': {}, 'Lift': {}, 'Deck': {}}");
    wg_entity lift = wg_entity_find(world, "Lift");
    wg_load_options options = options_for(NULL);
    ok(world, wg_load_file(world, CORPUS "platforms.json", &options));
    ck_assert_uint_eq(carrier_of(world, "Deck"), lift);
    refused(world,
            load_text(world, "{'Deck': {'components': {'PinballGate': {'carrier': 'Ghost'}}}}"),
            WG_ERROR_INVALID, "Deck.PinballGate.carrier: found \"Ghost\"");
    ck_assert_uint_eq(carrier_of(world, "Deck"), lift);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_list_with_a_count_must_be_there) {
    wg_world *world = world_from_text("{'Gate': {'components': {" POSED "'Waypoint': {}}}}");
    wg_waypoint waypoint = wg_waypoint_default();
    waypoint.via_count = 2;
    refused(world, wg_set_waypoint(world, wg_entity_find(world, "Gate"), &waypoint),
            WG_ERROR_INVALID, "Gate.Waypoint.via");
    wg_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_list_with_a_count_must_be_there);
    add_backend_test(tests, format_2_platforms_open);
    tcase_add_test(tests, a_format_2_race_opens);
    tcase_add_loop_test(tests, a_save_says_the_earliest_format_that_holds_it, 0, COUNT(needs));
    tcase_add_test(tests, format_1_keeps_the_names_that_format_2_took);
    tcase_add_test(tests, a_carrier_follows_its_id_into_a_live_world);
}
