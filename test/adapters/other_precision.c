/* The adapters' checks are compiled for float, and the engines are in double. */
#include "support.h"

#include <waygate/chipmunk.h>
#include <waygate/ode.h>

/* The engines' headers would bring nothing but the question of precision. */
struct cpSpace *cpSpaceNew(void);
void cpSpaceFree(struct cpSpace *space);

START_TEST(an_owned_engine_is_refused) {
    wg_world *world = new_world(NULL);
    refused(world, wg_use_backend(world, _i ? wg_ode_backend() : wg_chipmunk_backend()),
            WG_ERROR_VERSION, "built for single precision");
    assert_contains(wg_error(world), "has double precision");
    ck_assert_ptr_null(wg_backend_name(world));
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_games_space_is_refused) {
    wg_world *world = new_world(NULL);
    struct cpSpace *space = cpSpaceNew();
    refused(world, wg_chipmunk_attach(world, space), WG_ERROR_VERSION, "CP_USE_DOUBLES=0");
    wg_world_destroy(world);
    cpSpaceFree(space);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_owned_engine_is_refused, 0, 2);
    tcase_add_test(tests, a_games_space_is_refused);
}
