/* Saves in each format, and the names that later formats took from games. Each fixture was written
 * by a release: never write one again. */
#include "scenes.h"

#define FORMAT_1 SOURCE_DIR "/test/scene/format-1/"
#define FORMAT_2 SOURCE_DIR "/test/scene/format-2/"
#define FORMAT_3 SOURCE_DIR "/test/scene/format-3/"

START_TEST(a_format_1_table_opens) {
    const char *backend = backend_at(_i)->name;
    wg_world *world = world_from_file(FORMAT_1 "lane.json", backend);
    wg_flap flap;
    wg_event event;
    ok(world, wg_get_flap(world, wg_entity_find(world, "Gate"), &flap, sizeof flap));
    ck_assert(wg_frame(world) == 21 && flap.angle > 1 && !flap.solid);
    ck_assert_str_eq(json_of(world, "Ball", "MeshPrimitive", "material"),
                     "{ \"id\": 18446744073709551615 }");
    ok(world, wg_step(world, 1.0 / 60));
    ck_assert(wg_poll_event(world, &event, sizeof event) && event.crossed && event.frame == 22);
    wg_world_destroy(world);

    world = world_from_file(FORMAT_1 "pile.json", backend);
    ck_assert(is_shut(world, "Gate", "Ball3") && !is_shut(world, "Gate", "Ball4"));
    ck_assert(is_shut(world, "Lifted", "Ball5") && wg_warning_count(world) == 0);
    wg_world_destroy(world);

    world = world_from_file(FORMAT_1 "shapes.json", backend);
    ck_assert_double_lt(motion_of(world, wg_entity_find(world, "Bare")).position.z, -1);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_format_1_race_opens) {
    wg_world *world = world_from_file(FORMAT_1 "race.json", NULL);
    wg_entity ship = wg_entity_find(world, "Ship");
    double seconds = 0;
    ok(world, wg_get_lap_time(world, ship, 2, &seconds));
    ck_assert_double_eq_tol(seconds, 0.845333, 1e-6);
    ck_assert(progress_of(world, "Ship").lap == 3 && progress_of(world, "Rival").gates_taken == 1);
    ck_assert_double_eq_tol(progress_of(world, "Ship").running_time, 1.25, 1e-12);

    /* The rival misses a gate. The ship takes three, ends its lap and finishes. */
    ck_assert_int_eq(run_frames(world, 60), 6);
    ck_assert(progress_of(world, "Ship").completed && progress_of(world, "Rival").missed);
    ok(world, wg_reset_race(world));
    ck_assert_double_eq(motion_of(world, ship).position.z, -8);
    wg_world_destroy(world);
}
END_TEST

static wg_entity carrier_of(wg_world *world, const char *name) {
    wg_gate gate;
    ok(world, wg_get_gate(world, wg_entity_find(world, name), &gate));
    return gate.carrier;
}

/* Saved after 17 frames, with the jumper half way through the ledge. */
START_TEST(format_2_platforms_open) {
    wg_world *world = world_from_file(FORMAT_2 "platforms.json", backend_at(_i)->name);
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
    wg_world *world = world_from_file(FORMAT_2 "circuit.json", NULL);
    wg_waypoint waypoint;
    ok(world, wg_get_waypoint(world, wg_entity_find(world, "Left"), &waypoint));
    ck_assert(waypoint.via_count == 2 && waypoint.via[1].z == 6);
    ok(world, wg_get_waypoint(world, wg_entity_find(world, "Wide"), &waypoint));
    ck_assert(waypoint.point_count == 3 && waypoint.points[2].z == 6);
    ck_assert_double_eq(progress_of(world, "Rival").penalty, 2);
    /* The ship was where the rival is, 33 units on, after 1.65 s. */
    ck_assert_double_eq_tol(progress_of(world, "Rival").gap_to_leader, 110 / 60.0 - 1.65, 0.02);

    /* Its first leg counted from the grid, so its past has moved along with its distance. */
    run_frames(world, 1);
    ck_assert_double_eq_tol(progress_of(world, "Rival").gap_to_leader, 111 / 600.0, 0.02);

    run_frames(world, 69);
    ck_assert_double_eq_tol(progress_of(world, "Ship").race_time, 50 / 20.0 - 0.25, 1e-6);
    ck_assert_double_eq_tol(progress_of(world, "Rival").race_time, 50 / 18.0 - 0.25 + 2, 1e-6);
    wg_world_destroy(world);
}
END_TEST

/* Saved after 24 frames: one ball has passed, the other is arriving, and a crate rides a lift. */
START_TEST(a_format_3_table_opens) {
    wg_world *world = world_from_file(FORMAT_3 "multiball.json", backend_at(_i)->name);
    ck_assert(is_shut(world, "Gate", "Early") && !is_shut(world, "Gate", "Late"));
    ck_assert_str_eq(json_of(world, "Gate", "PinballGate", "rule"), "\"bonus\"");
    ck_assert_int_eq(run_frames(world, 96), 1);
    ck_assert(is_shut(world, "Gate", "Late"));
    ck_assert_double_eq_tol(motion_of(world, wg_entity_find(world, "Crate")).position.z, -2.5,
                            0.05);
    wg_world_destroy(world);
}
END_TEST

/* Saved after 2 s: both racers have made a false start, and the rival has skipped a gate. */
START_TEST(a_format_3_race_opens) {
    wg_world *world = world_from_file(FORMAT_3 "sprint.json", NULL);
    bool clean = true;
    ok(world, wg_get_lap_clean(world, wg_entity_find(world, "Rival"), 1, &clean));
    ck_assert(!clean);
    ck_assert_double_eq(progress_of(world, "Rival").penalty, 5 + 2);

    run_frames(world, 180);
    ck_assert_double_eq_tol(progress_of(world, "Ship").race_time, 60 / 20.0 - 0.5 + 5, 1e-6);
    ck_assert(progress_of(world, "Rival").retired);
    wg_world_destroy(world);
}
END_TEST

/* Saved 70 units on, after the first two gates were removed. */
START_TEST(a_format_3_endless_race_opens) {
    wg_world *world = world_from_file(FORMAT_3 "endless.json", NULL);
    ok(world, wg_use_backend(world, NULL));
    ok(world, wg_move(world, wg_entity_find(world, "Car"), (wg_vec3){0, 0, 85}, NULL));
    ok(world, wg_update(world, 0.25));
    ck_assert_int_eq(progress_of(world, "Car").current_index, 4);
    ck_assert_double_eq_tol(progress_of(world, "Car").track_distance, 85, 1e-9);
    wg_world_destroy(world);
}
END_TEST

static const char *const own_names[] = {FORMAT_1 "own-names.json", FORMAT_2 "own-names.json"};

static void assert_old_defaults(wg_world *world) {
    wg_gate gate;
    wg_track track;
    ok(world, wg_get_gate(world, wg_entity_find(world, "Gate"), &gate));
    ok(world, wg_get_track(world, wg_entity_find(world, "Ship"), &track));
    ck_assert(gate.balls == WG_BALLS_FIRST && gate.restitution == 0.5 && gate.friction == 0.05);
    ck_assert_int_eq(track.miss_rule, WG_MISS_FORWARD);
}

static wg_world *reopened(wg_world *world) {
    char *save = save_of(world);
    assert_contains(save, "\"format\": 3");
    wg_world_destroy(world);
    world = world_from_save(save, NULL);
    assert_saves_as(world, save);
    free(save);
    return world;
}

START_TEST(an_old_save_keeps_the_defaults_that_it_left_out) {
    wg_world *world = world_from_file(own_names[_i], NULL);
    assert_old_defaults(world);
    world = reopened(world);
    assert_old_defaults(world);
    wg_world_destroy(world);
}
END_TEST

static void assert_own_names(wg_world *world, bool is_format_1) {
    wg_entity rules = wg_entity_find(world, "Rules");
    ck_assert_str_eq(json_of(world, "Ship", "WaypointTrack", "endless"), "\"night\"");
    ck_assert_str_eq(json_of(world, "Ship", "WaypointTrack", "game:endless"), "1");
    ck_assert_str_eq(json_of(world, "Ship", "WaypointTrack", "game:laps"), "2");
    ck_assert_str_eq(json_of(world, "Ship", "WaypointTrack", "game:mode"), "3");
    ck_assert(wg_has_component(world, rules, WG_RACE) != is_format_1);
    if (is_format_1) {
        ck_assert_str_eq(json_of(world, "Rules", "WaypointRace", NULL), "{\"start\": \"dawn\"}");
        ck_assert_str_eq(json_of(world, "Gate", "PinballGate", "Rule"), "\"bonus\"");
        ck_assert_str_eq(json_of(world, "Gate", "PinballGate", "carrier"), "7");
    } else {
        ck_assert_str_eq(json_of(world, "Rules", "WaypointRace", "cutOff"), "-4");
        ck_assert_str_eq(json_of(world, "Rules", "WaypointRace", "falseStartPenalty"), "[1, 2]");
    }
}

START_TEST(an_old_save_keeps_the_names_that_were_taken_since) {
    wg_world *world = world_from_file(own_names[_i], NULL);
    assert_own_names(world, _i == 0);
    world = reopened(world);
    assert_own_names(world, _i == 0);
    ck_assert_int_eq(count_warnings(world, WG_WARNING_UNKNOWN_NAME), 0);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_name_may_be_both_the_games_and_waygates) {
    wg_world *world =
        world_from_text("{'Gate': {'components': {'PinballGate': {'rule': 'shape'}}}}");
    wg_entity entity = wg_entity_find(world, "Gate");
    ok(world, wg_set_json(world, entity, "PinballGate", "rule", "8"));
    char *save = save_of(world);
    assert_contains(save, "\"rule\": \"shape\", \"game:rule\": 8");
    free(save);

    world = reopened(world);
    wg_gate gate;
    ok(world, wg_get_gate(world, wg_entity_find(world, "Gate"), &gate));
    ck_assert_int_eq(gate.rule, WG_RULE_SHAPE);
    ck_assert_str_eq(json_of(world, "Gate", "PinballGate", "rule"), "8");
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
    wg_world *world =
        world_from_text("{'Gate': {'components': {'Transform6DOF': {}, 'Waypoint': {}}}}");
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
    add_backend_test(tests, a_format_3_table_opens);
    tcase_add_test(tests, a_format_3_race_opens);
    tcase_add_test(tests, a_format_3_endless_race_opens);
    add_backend_test(tests, a_format_1_table_opens);
    tcase_add_test(tests, a_format_1_race_opens);
    tcase_add_loop_test(tests, an_old_save_keeps_the_defaults_that_it_left_out, 0, 2);
    tcase_add_loop_test(tests, an_old_save_keeps_the_names_that_were_taken_since, 0, 2);
    tcase_add_test(tests, a_name_may_be_both_the_games_and_waygates);
    tcase_add_test(tests, a_carrier_follows_its_id_into_a_live_world);
}
