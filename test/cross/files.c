/* What files must do on every system. It runs in an empty folder, and its names are not ASCII. */
#include "support.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>

#define NAME "caf\xC3\xA9 \xE3\x82\xB2\xE3\x83\xBC\xE3\x83\x88 \xF0\x9F\x8F\x81.json"

static wg_world *world;

static void start(void) {
    world = new_world(NULL);
}

static void finish(void) {
    wg_world_destroy(world);
}

static wg_status save_as(const char *scene_name, const char *path) {
    ok(world, wg_set_scene_name(world, scene_name));
    return wg_save_file(world, path);
}

static void assert_holds(const char *path, const char *scene_name) {
    ok(world, wg_set_scene_name(world, ""));
    ok(world, wg_load_file(world, path, NULL));
    ck_assert_str_eq(wg_scene_name(world), scene_name);
}

START_TEST(a_save_replaces_a_longer_one) {
    ok(world, save_as("a name that makes the first save the longer", NAME));
    ok(world, save_as("second", NAME));
    assert_holds(NAME, "second");
}
END_TEST

/* Windows refuses while the file is open. Either way, nothing is written into the old one. */
START_TEST(a_reader_keeps_the_old_save_whole) {
    ok(world, save_as("old", "open.json"));
    FILE *reader = fopen("open.json", "rb");
    ck_assert_ptr_nonnull(reader);
    wg_status status = save_as("new", "open.json");
    char text[4096];
    size_t length = fread(text, 1, sizeof text, reader);
    fclose(reader);
    ok(world, wg_load_memory(world, text, length, NULL));
    ck_assert_str_eq(wg_scene_name(world), "old");
    ck_assert(!memchr(text, '\r', length));
    assert_holds("open.json", status == WG_OK ? "new" : "old");
}
END_TEST

START_TEST(errors_name_the_file_and_the_cause) {
    refused(world, wg_load_file(world, "no " NAME, NULL), WG_ERROR_IO,
            "no " NAME ": cannot read: No such file");
    refused(world, wg_save_file(world, "none/" NAME), WG_ERROR_IO, "cannot write: No such file");
    refused(world, wg_load_file(world, ".", NULL), WG_ERROR_IO, "directory");
    refused(world, wg_save_file(world, "."), WG_ERROR_IO, "directory");
}
END_TEST

#ifdef _WIN32 /* test/scene/locale.c has to build a locale for Linux */
START_TEST(a_decimal_comma_changes_nothing) {
    ck_assert_ptr_nonnull(setlocale(LC_ALL, "German"));
    ck_assert_str_eq(localeconv()->decimal_point, ",");
    ok(world, wg_set_max_speed(world, 12.5));
    ok(world, save_as("German", NAME));
    assert_holds(NAME, "German");
    ck_assert(wg_max_speed(world) == 12.5);
    setlocale(LC_ALL, "C");
}
END_TEST
#endif

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, start, finish);
    tcase_add_test(tests, a_save_replaces_a_longer_one);
    tcase_add_test(tests, a_reader_keeps_the_old_save_whole);
    tcase_add_test(tests, errors_name_the_file_and_the_cause);
#ifdef _WIN32
    tcase_add_test(tests, a_decimal_comma_changes_nothing);
#endif
}
