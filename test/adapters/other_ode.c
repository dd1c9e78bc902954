/* Has a call that only ODE's development branch has, as a program that loads that one does. */
#include "support.h"

#include <waygate/ode.h>

void dWorldSetQuickStepDynamicIterationParameters(void);
void dWorldSetQuickStepDynamicIterationParameters(void) {
    ck_abort_msg("called on an engine that was refused");
}

START_TEST(the_development_branch_is_refused) {
    wg_world *world = new_world(NULL);
    refused(world, wg_use_backend(world, wg_ode_backend()), WG_ERROR_VERSION, "development branch");
    wg_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_development_branch_is_refused);
}
