/* Types of event, which a later release adds to: a program picks those that it hears. */
#include "support.h"

#include <string.h>

enum {
    RELEASED_TYPES = WG_EVENT_TRACK_COMPLETED + 1,
    EVERY_RELEASED_TYPE = (1 << RELEASED_TYPES) - 1
};

static const char scene[] =
    "{\"Gate\": {\"components\": {\"PinballGate\": {}}},"
    " \"Ball\": {\"tags\": [\"ball\"], \"components\": {\"Physics\": {}, \"MeshPrimitive\":"
    "     {\"primitive\": \"sphere\", \"diameter\": 0.8, \"position\": [0, 0.4, -2]}}},"
    " \"Ship\": {\"tags\": [\"player\"], \"components\": {"
    "     \"Transform6DOF\": {}, \"WaypointTrack\": {\"laps\": 3}}},"
    " \"Ring\": {\"components\": {\"Transform6DOF\": {\"z\": 100},"
    "     \"Waypoint\": {\"shape\": \"rect\", \"height\": 0.3}}}}";

static wg_world *world;

static void open_scene(void) {
    world = new_world(NULL);
    ok(world, wg_load_memory(world, scene, strlen(scene), NULL));
}

static void close_scene(void) {
    wg_world_destroy(world);
}

static wg_entity named(const char *name) {
    return wg_entity_find(world, name);
}

/* The ball passes, and the ship misses its ring and then finishes. Gives a bit per type heard. */
static int play(void) {
    wg_entity ship = named("Ship");
    for (int lap = 0; lap < 4; lap++) {
        double x = lap == 0 ? 1000 : 0;
        ok(world, wg_teleport(world, ship, (wg_vec3){x, 0, 90}, NULL));
        ok(world, wg_move(world, ship, (wg_vec3){x, 0, 110}, NULL));
        ok(world, wg_update(world, 0.5));
    }
    int heard = 0;
    for (wg_event event; wg_poll_event(world, &event, sizeof event);)
        heard |= 1 << event.type;
    return heard;
}

static void load_again(void) {
    ok(world, wg_load_memory(world, scene, strlen(scene), NULL));
}

static wg_event_type first_unknown_type(void) {
    int type = 0;
    while (wg_event_name((wg_event_type)type))
        type++;
    return (wg_event_type)type;
}

START_TEST(the_released_types_and_no_others_are_heard_at_first) {
    ck_assert_int_eq(play(), EVERY_RELEASED_TYPE);
}
END_TEST

START_TEST(a_type_is_silent_until_it_is_enabled_again) {
    ok(world, wg_enable_event(world, (wg_event_type)_i, false));
    ck_assert_int_eq(play(), EVERY_RELEASED_TYPE & ~(1 << _i));
    load_again();
    ck_assert_int_eq(play(), EVERY_RELEASED_TYPE & ~(1 << _i));
    load_again();
    ok(world, wg_enable_event(world, (wg_event_type)_i, true));
    ck_assert_int_eq(play(), EVERY_RELEASED_TYPE);
}
END_TEST

START_TEST(play_goes_on_in_silence) {
    for (int type = 0; type < RELEASED_TYPES; type++)
        ok(world, wg_enable_event(world, (wg_event_type)type, false));
    ck_assert_int_eq(play(), 0);
    wg_gate gate;
    wg_track track;
    ok(world, wg_get_gate(world, named("Gate"), &gate));
    ok(world, wg_get_track(world, named("Ship"), &track));
    ck_assert(gate.solid && track.completed);
}
END_TEST

START_TEST(an_unknown_type_is_refused) {
    wg_event_type type = _i ? first_unknown_type() : (wg_event_type)-1;
    refused(world, wg_enable_event(world, type, true), WG_ERROR_INVALID, "event type");
    ck_assert_ptr_null(wg_event_key_at(type, 0));
    ck_assert_int_eq(wg_enable_event(NULL, WG_EVENT_PASSED, true), WG_ERROR_INVALID);
}
END_TEST

#define KEY(name, type, member)                                                                    \
    { name, WG_KEY_##type, offsetof(wg_event, member) }
#define GATE KEY("entityId", ENTITY, entity)
#define RACER KEY("playerId", ENTITY, player)
#define TOTAL KEY("total", INTEGER, total)
#define AT_WAYPOINT                                                                                \
    GATE, RACER, KEY("index", INTEGER, index), TOTAL, KEY("x", NUMBER, position.x),                \
        KEY("y", NUMBER, position.y), KEY("z", NUMBER, position.z)

/* As the first release printed them. */
static const struct {
    const char *name;
    wg_key_type type;
    size_t offset;
} released_keys[RELEASED_TYPES][8] = {
    {GATE, KEY("ballId", ENTITY, ball), KEY("crossed", BOOL, crossed)},
    {AT_WAYPOINT},
    {AT_WAYPOINT},
    {RACER, KEY("lap", INTEGER, lap), KEY("lapTime", NUMBER, lap_time)},
    {RACER, TOTAL},
};

START_TEST(a_released_type_keeps_its_keys) {
    size_t index = 0;
    for (; released_keys[_i][index].name; index++) {
        const wg_event_key *key = wg_event_key_at((wg_event_type)_i, index);
        ck_assert_ptr_nonnull(key);
        ck_assert_str_eq(key->name, released_keys[_i][index].name);
        ck_assert_int_eq(key->type, released_keys[_i][index].type);
        ck_assert_uint_eq(key->offset, released_keys[_i][index].offset);
    }
    ck_assert_ptr_null(wg_event_key_at((wg_event_type)_i, SIZE_MAX));
}
END_TEST

START_TEST(every_warning_code_has_a_name) {
    ck_assert_str_eq(wg_warning_name(WG_WARNING_HEIGHT_IGNORED), "height-ignored");
    ck_assert_str_eq(wg_warning_name(WG_WARNING_SPHERES_OVERLAP), "spheres-overlap");
    for (int code = 0; code < 64; code++)
        ck_assert_ptr_nonnull(wg_warning_name((wg_warning_code)code));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_warning_code_has_a_name);
    tcase_add_checked_fixture(tests, open_scene, close_scene);
    tcase_add_test(tests, the_released_types_and_no_others_are_heard_at_first);
    tcase_add_loop_test(tests, a_type_is_silent_until_it_is_enabled_again, 0, RELEASED_TYPES);
    tcase_add_test(tests, play_goes_on_in_silence);
    tcase_add_loop_test(tests, an_unknown_type_is_refused, 0, 2);
    tcase_add_loop_test(tests, a_released_type_keeps_its_keys, 0, RELEASED_TYPES);
}
