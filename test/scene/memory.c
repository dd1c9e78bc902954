/* Fails each of waygate's allocations in turn. */
#include "allocations.h"
#include "scenes.h"

static void fail_one_after(long granted) {
    single_failure = true;
    first_failure = allocations + granted;
}

typedef wg_status attempt(wg_world *world, const char *argument);

static wg_status load_file(wg_world *world, const char *path) {
    wg_load_options options = options_for(NULL);
    return wg_load_file(world, path, &options);
}

static wg_status load_memory(wg_world *world, const char *text) {
    return wg_load_memory(world, text, strlen(text), NULL);
}

static wg_status save_memory(wg_world *world, const char *expected) {
    char *text = NULL;
    wg_status status = wg_save_memory(world, &text, NULL);
    bool right = status == WG_OK ? strcmp(text, expected) == 0 : !text;
    wg_free(text);
    return right ? status : WG_ERROR_INVALID;
}

static wg_status set_json(wg_world *world, const char *json) {
    return wg_set_json(world, wg_entity_find(world, "Ball"), "Mine", NULL, json);
}

static wg_world *running_world(const char *path) {
    wg_world *world = world_from_file(path, NULL);
    run_frames(world, 30);
    return world;
}

/* Every failure must be reported and change nothing, until the call at last gets through. */
static void exhaust(const char *path, attempt *call, const char *argument) {
    wg_world *world = running_world(path);
    wg_world *twin = running_world(path);
    char *before = save_of(world);
    long failures = 0;
    for (;; failures++) {
        fail_one_after(failures);
        wg_status status = call(world, argument);
        first_failure = -1;
        if (status == WG_OK)
            break;
        refused(world, status, WG_ERROR_MEMORY, "memory");
        assert_saves_as(world, before);
    }
    ck_assert_int_gt(failures, 0);

    ok(twin, call(twin, argument));
    ck_assert_int_eq(run_frames(world, 30), run_frames(twin, 30));
    char *expected = save_of(twin);
    assert_saves_as(world, expected);
    free(before);
    free(expected);
    wg_world_destroy(world);
    wg_world_destroy(twin);
}

START_TEST(loading_and_saving_survive) {
    wg_world *world = running_world(scene_path(_i));
    char *save = save_of(world);
    wg_world_destroy(world);
    exhaust(CORPUS "lane.json", load_file, scene_path(_i));
    exhaust(scene_path(_i), load_memory, save);
    exhaust(scene_path(_i), save_memory, save);
    free(save);
}
END_TEST

START_TEST(warnings_and_json_survive) {
    exhaust(CORPUS "lane.json", load_file, CORPUS "untidy.json");
    exhaust(CORPUS "lane.json", set_json, "{\"a\": 1, \"b\": 2}");
    exhaust(CORPUS "lane.json", wg_set_scene_name, "renamed");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, loading_and_saving_survive, 0, SCENE_COUNT);
    tcase_add_test(tests, warnings_and_json_survive);
}
