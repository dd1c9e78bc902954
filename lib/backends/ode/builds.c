#include "builds.h"

#ifdef dDOUBLE
#define OURS "double"
#define THEIRS "single"
#else
#define OURS "single"
#define THEIRS "double"
#endif

const char *wg_ode_mismatch(void) {
    if (dCheckConfiguration("ODE_" OURS "_precision"))
        return NULL;
    return "waygate-ode was built for " OURS " precision, and this program's ODE has " THEIRS
           " precision; build waygate against that copy";
}

/* After 0.16, ODE adds and drops iterations as it sees fit. Where a loader can put such an ODE in
 * the place of the one that we were built with, look for its call at run time. */
typedef void adjustment(dWorldID world, const dReal *exit_below, const dReal *extra_share,
                        const dReal *extra_above);
#if defined(dWORLDQUICKSTEP_ITERATION_COUNT_DEFAULT)
static adjustment *const adjust = dWorldSetQuickStepDynamicIterationParameters;
#elif defined(__ELF__)
__attribute__((weak)) adjustment dWorldSetQuickStepDynamicIterationParameters;
static adjustment *const adjust = dWorldSetQuickStepDynamicIterationParameters;
#else
static adjustment *const adjust = NULL;
#endif

void wg_ode_fix_iterations(dWorldID world, int count) {
    const dReal none = 0;
    dWorldSetQuickStepNumIterations(world, count);
    if (adjust)
        adjust(world, &none, &none, NULL);
}
