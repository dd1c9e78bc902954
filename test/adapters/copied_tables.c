/* A program of release 1.0 may copy a shipped table into a struct of that release's size. */
#include "table.h"

#include <stdlib.h>
#include <string.h>

START_TEST(a_copy_of_the_released_size_works) {
    const size_t released = offsetof(wg_backend, push_out) + sizeof backend_at(_i)->push_out;
    ck_assert_uint_eq(backend_at(_i)->size, released);
    void *copy = memcpy(malloc(released), backend_at(_i), released);
    wg_world *world = new_world(copy);
    add_gate(world, "Gate", WG_BALLS_FIRST);
    wg_entity ball = add_ball(world, 0, 2, -6);
    ck_assert_int_eq(run(world, 60, NULL), 1);
    ck_assert_double_gt(speed_of(world, ball), 0);
    wg_world_destroy(world);
    free(copy);
}
END_TEST

void add_tests(TCase *tests) {
    add_backend_test(tests, a_copy_of_the_released_size_works);
}
