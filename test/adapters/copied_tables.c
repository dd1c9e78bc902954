/* A program of release 1.0 may copy a shipped table into a struct of that release's size. */
#include "table.h"

#include <stdlib.h>
#include <string.h>

/* The symbols that such a program calls. Today's headers name others. */
#undef wg_chipmunk_backend
#undef wg_ode_backend
#undef wg_box2d_backend
#undef wg_bullet_backend
const wg_backend *wg_chipmunk_backend(void), *wg_ode_backend(void), *wg_box2d_backend(void),
    *wg_bullet_backend(void);

static const wg_backend *(*const released_tables[])(void) = {
    wg_chipmunk_backend,
    wg_ode_backend,
#ifdef HAVE_BOX2D
    wg_box2d_backend,
#endif
#ifdef HAVE_BULLET
    wg_bullet_backend,
#endif
};

START_TEST(a_copy_of_the_released_size_works) {
    const wg_backend *table = released_tables[_i]();
    const size_t released = offsetof(wg_backend, push_out) + sizeof table->push_out;
    ck_assert_uint_eq(table->size, released);
    void *copy = memcpy(malloc(released), table, released);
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
