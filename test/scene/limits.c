/* Each limit, at its value and just past it, in 1 GiB of address space. */
#include "scenes.h"

#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#define MAX_BYTES ((size_t)256 << 20)

static wg_world *world;
static char *text;
static size_t length;

static void set_up(void) {
    ck_assert_int_eq(setrlimit(RLIMIT_AS, &(struct rlimit){1 << 30, 1 << 30}), 0);
    world = new_world(NULL);
    text = malloc(MAX_BYTES + 2);
    length = 0;
    ck_assert_ptr_nonnull(text);
}

static void tear_down(void) {
    wg_world_destroy(world);
    free(text);
}

/* `pattern` may have a %d, for the number of the copy. */
static void add(const char *pattern, int copies) {
    char *format = quoted(pattern);
    for (int i = 0; i < copies; i++)
        length += (size_t)snprintf(text + length, MAX_BYTES - length, format, i);
    free(format);
}

static void expect(bool too_much, const char *limit) {
    if (too_much)
        refused(world, wg_load_memory(world, text, length, NULL), WG_ERROR_LIMIT, limit);
    else
        ok(world, wg_load_memory(world, text, length, NULL));
}

START_TEST(bytes) {
    add("{}", 1);
    length = MAX_BYTES + (size_t)_i;
    memset(text + 2, ' ', length - 2);
    expect(_i, "256 MiB");
}
END_TEST

START_TEST(a_huge_file_is_not_read) {
    char path[] = "/tmp/waygate-XXXXXX";
    int file = mkstemp(path);
    ck_assert_int_eq(ftruncate(file, (off_t)3 << 30), 0);
    wg_status status = wg_load_file(world, path, NULL);
    close(file);
    unlink(path);
    refused(world, status, WG_ERROR_LIMIT, "256 MiB");
}
END_TEST

START_TEST(entities) {
    bool second_form = _i & 2;
    add(second_form ? "{'entities': {" : "{'$schema': '',", 1);
    add("'G': {'components': {'PinballGate': {}}}, 'G_flap': {'parent': 'G'},", 1);
    add("'e%d': {},", WG_MAX_ENTITIES - 1 + _i % 2);
    add("}", 1 + second_form);
    expect(_i % 2, "200,000");
    if (_i == 0)
        free(save_of(world));
}
END_TEST

START_TEST(entities_named_like_flaps) {
    add("{", 1);
    add("'e%d_flap': {},", WG_MAX_ENTITIES + 1);
    add("}", 1);
    expect(true, "200,000");
}
END_TEST

START_TEST(nesting) {
    add("{'entities': {'A': {'note': ", 1);
    add("[", 61 + _i);
    add("]", 61 + _i);
    add("}}}", 1);
    expect(_i, "limit of 64");
    free(save_of(world));
}
END_TEST

START_TEST(values) {
    add("{'Other': {'note': [0, 0]}, 'A': {'note': [", 1);
    add("0,", 1000000 - 2 + _i);
    add("]}}", 1);
    expect(_i, "1,000,000");
}
END_TEST

START_TEST(nothing_is_saved_that_could_not_be_loaded) {
    char *save = NULL;
    wg_entity entity = new_entity(world, "A", NULL);
    add("[", 61);
    add("]", 61);
    refused(world, wg_set_json(world, entity, "Deep", NULL, text), WG_ERROR_LIMIT, "limit of 64");

    length = 0;
    add("[", 1);
    add("0,", 600000);
    add("]", 1);
    ok(world, wg_set_json(world, entity, "One", NULL, text));
    ok(world, wg_set_json(world, entity, "Two", NULL, text));
    refused(world, wg_save_memory(world, &save, NULL), WG_ERROR_LIMIT, "1,000,000");

    length = MAX_BYTES / 2 + 1;
    memset(text, 'x', length);
    text[0] = text[length - 1] = '"';
    text[length] = '\0';
    ok(world, wg_set_json(world, new_entity(world, "B", NULL), "Long", NULL, text));
    ok(world, wg_set_json(world, new_entity(world, "C", NULL), "Long", NULL, text));
    free(text);
    text = NULL;
    refused(world, wg_save_memory(world, &save, NULL), WG_ERROR_LIMIT, "256 MiB");
    ck_assert_ptr_null(save);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, bytes, 0, 2);
    tcase_add_test(tests, a_huge_file_is_not_read);
    tcase_add_loop_test(tests, entities, 0, 4);
    tcase_add_test(tests, entities_named_like_flaps);
    tcase_add_loop_test(tests, nesting, 0, 2);
    tcase_add_loop_test(tests, values, 0, 2);
    tcase_add_test(tests, nothing_is_saved_that_could_not_be_loaded);
}
