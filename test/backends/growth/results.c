/* Structs that are only handed out. Each is checked by its last released field. */
#include "growth.h"

#include <stdlib.h>
#include <string.h>

static bool read_flap(void *block, size_t size) {
    ok(world, wg_get_flap(world, named("Gate"), block, size));
    return ((wg_flap *)block)->matrix[15] == 1;
}

static bool read_progress(void *block, size_t size) {
    ok(world, wg_get_progress(world, named("Ship"), block, size));
    return ((wg_progress *)block)->distance == 100;
}

static bool read_look(void *block, size_t size) {
    ok(world, wg_get_look(world, named("Ring"), WG_NO_ENTITY, block, size));
    return ((wg_look *)block)->emissive == 0.8;
}

static bool read_warning(void *block, size_t size) {
    ok(world, wg_get_warning(world, 0, block, size));
    return strstr(((wg_warning *)block)->message, "Renderable") != NULL;
}

static bool read_event(void *block, size_t size) {
    ok(world, wg_update(world, 0.5));
    const wg_event *event = block;
    return wg_poll_event(world, block, size) && event->ball == named("Ball") &&
           event->lap_time == 0;
}

static const struct {
    bool (*read)(void *block, size_t size);
    sizes sizes;
} results[] = {
    {read_flap, SIZES(wg_flap, matrix)},     {read_progress, SIZES(wg_progress, distance)},
    {read_look, SIZES(wg_look, emissive)},   {read_warning, SIZES(wg_warning, message)},
    {read_event, SIZES(wg_event, lap_time)},
};

START_TEST(a_result_is_handed_out) {
    sizes of = results[_i / BUILDS].sizes;
    size_t size = size_in(_i % BUILDS, of);
    void *block = new_block(size);
    ck_assert(results[_i / BUILDS].read(block, size));
    assert_tail_is_zero(block, of, size);
    free(block);
}
END_TEST

void add_result_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_result_is_handed_out, 0, COUNT(results) * BUILDS);
}
