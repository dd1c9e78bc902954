/* A struct whose size is not waygate's own is refused, and neither it nor the world changes. */
#include "table.h"

/* As from {0}, and as from the headers of a version whose struct was smaller or larger. */
#define WRONG_SIZE(value) ((size_t[]){0, sizeof(value) - 8, sizeof(value) + 8}[_i])
#define refused_for_size(call) refused(world, call, WG_ERROR_INVALID, _i ? "headers" : "{0}")

static wg_world *world;
static wg_entity gate, ball;

static void set_up(void) {
    world = new_world(backend_at(0));
    gate = add_gate(world, "Gate", WG_BALLS_FIRST);
    ball = add_ball(world, 0, 2, 0);
}

static void tear_down(void) {
    wg_world_destroy(world);
}

START_TEST(a_component_is_refused) {
    wg_gate value = wg_gate_default();
    value.height = 7;
    value.size = WRONG_SIZE(value);
    refused_for_size(wg_set_gate(world, gate, &value));
    refused_for_size(wg_get_component(world, gate, WG_GATE, &value, value.size));
    ck_assert_int_eq(wg_component_init(WG_GATE, &value, value.size), WG_ERROR_INVALID);
    ck_assert_double_eq(value.height, 7);
    ok(world, wg_get_gate(world, gate, &value));
    ck_assert_double_ne(value.height, 7);
}
END_TEST

START_TEST(a_backend_is_refused) {
    wg_backend table = *backend_at(1);
    table.size = WRONG_SIZE(table);
    refused_for_size(wg_use_backend(world, &table));
    ck_assert_str_eq(wg_backend_name(world), backend_at(0)->name);
}
END_TEST

START_TEST(arguments_are_refused) {
    wg_canvas canvas = {.size = WRONG_SIZE(canvas)};
    refused_for_size(wg_draw(world, &canvas));
    wg_load_options options = {.size = WRONG_SIZE(options)};
    refused_for_size(wg_load_memory(world, "{}", 2, &options));
    ck_assert_uint_eq(wg_entity_find(world, "Gate"), gate);
}
END_TEST

START_TEST(results_are_refused) {
    wg_flap flap;
    refused_for_size(wg_get_flap(world, gate, &flap, WRONG_SIZE(flap)));
    wg_warning warning;
    refused_for_size(wg_get_warning(world, 0, &warning, WRONG_SIZE(warning)));
}
END_TEST

START_TEST(a_refused_poll_keeps_its_event) {
    ok(world, wg_step(world, FRAME));
    wg_event event;
    ck_assert(!wg_poll_event(world, &event, WRONG_SIZE(event)));
    assert_contains(wg_error(world), "wg_event has size");
    ck_assert(wg_poll_event(world, &event, sizeof event));
    ck_assert_uint_eq(event.ball, ball);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_component_is_refused, 0, 3);
    tcase_add_loop_test(tests, a_backend_is_refused, 0, 3);
    tcase_add_loop_test(tests, arguments_are_refused, 0, 3);
    tcase_add_loop_test(tests, results_are_refused, 0, 3);
    tcase_add_loop_test(tests, a_refused_poll_keeps_its_event, 0, 3);
}
