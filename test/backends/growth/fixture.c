#include "growth.h"

#include <stdlib.h>
#include <string.h>

size_t size_in(int build, sizes of) {
    return build == 0 ? of.released : of.present + TAIL;
}

void *new_block(size_t size) {
    void *block = malloc(size);
    ck_assert_ptr_nonnull(block);
    return memset(block, GARBAGE, size);
}

void *resized(const void *value, sizes of, size_t size) {
    void *block = new_block(size);
    memcpy(block, value, size < of.present ? size : of.present);
    return memcpy(block, &size, sizeof size);
}

void assert_tail_is_zero(const void *block, sizes of, size_t size) {
    for (size_t i = of.present; i < size; i++)
        ck_assert_uint_eq(((const unsigned char *)block)[i], 0);
}

void assert_filled(const void *block, sizes of, size_t size) {
    ck_assert_uint_eq(*(const size_t *)block, size);
    assert_tail_is_zero(block, of, size);
}

const char scene[] =
    "{\"Gate\": {\"components\": {\"PinballGate\": {\"color\": [0.1, 0.2, 0.3]}}},"
    " \"Wall\": {\"components\": {\"PinballWall\": {\"points\": [[5, 0], [6, 0]],"
    "                                               \"friction\": 0.3}}},"
    " \"Ball\": {\"tags\": [\"ball\"], \"components\": {"
    "     \"MeshPrimitive\": {\"primitive\": \"sphere\", \"diameter\": 0.8,"
    "                         \"position\": [0, 0.4, -2], \"color\": [0.1, 0.2, 0.3]},"
    "     \"Physics\": {\"angularDamping\": 0.3}}},"
    " \"Ship\": {\"tags\": [\"player\"], \"components\": {"
    "     \"Transform6DOF\": {\"qy\": 1, \"qw\": 0}, \"Renderable\": {\"emissive\": 0.3},"
    "     \"WaypointTrack\": {\"laps\": 3}}},"
    " \"Ring\": {\"components\": {\"Transform6DOF\": {\"z\": 100},"
    "     \"Waypoint\": {\"shape\": \"rect\", \"height\": 0.3}}}}";

wg_world *world;

static void open_scene(void) {
    world = new_world(NULL);
    ok(world, wg_load_memory(world, scene, strlen(scene), NULL));
}

static void close_scene(void) {
    wg_world_destroy(world);
}

wg_entity named(const char *name) {
    return wg_entity_find(world, name);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, open_scene, close_scene);
    add_component_tests(tests);
    add_argument_tests(tests);
    add_result_tests(tests);
    add_event_tests(tests);
}
