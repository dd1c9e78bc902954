#include "builds.h"

#ifdef dDOUBLE
#define OURS "double"
#define THEIRS "single"
#else
#define OURS "single"
#define THEIRS "double"
#endif

/* ODE's development branch still calls itself 0.16, but its contacts have another layout. It is
 * known by its adjustable iterations. */
#ifdef dWORLDQUICKSTEP_ITERATION_COUNT_DEFAULT
#define BUILT_FOR_DEVELOPMENT 1
#else
#define BUILT_FOR_DEVELOPMENT 0
void dWorldSetQuickStepDynamicIterationParameters(dWorldID, const dReal *, const dReal *,
                                                  const dReal *);
#endif

#ifdef __ELF__ /* whose loader takes one branch's library for the other's */
#pragma weak dWorldSetQuickStepDynamicIterationParameters
#define RUNS_ON_DEVELOPMENT (dWorldSetQuickStepDynamicIterationParameters != NULL)
#else
#define RUNS_ON_DEVELOPMENT BUILT_FOR_DEVELOPMENT
#endif

#define REMEDY "; build waygate against that copy"

const char *wg_ode_mismatch(void) {
    if (!dCheckConfiguration("ODE_" OURS "_precision"))
        return "waygate-ode was built for " OURS " precision, and this program's ODE has " THEIRS
               " precision" REMEDY;
    if (RUNS_ON_DEVELOPMENT == BUILT_FOR_DEVELOPMENT)
        return NULL;
    return BUILT_FOR_DEVELOPMENT
               ? "waygate-ode was built for ODE's development branch, and this program has "
                 "0.16" REMEDY
               : "waygate-ode was built for ODE 0.16, and this program has its development "
                 "branch" REMEDY;
}

void wg_ode_fix_iterations(dWorldID world, int count) {
    dWorldSetQuickStepNumIterations(world, count);
#if BUILT_FOR_DEVELOPMENT
    const dReal none = 0; /* no early exit, and no extra iterations */
    dWorldSetQuickStepDynamicIterationParameters(world, &none, &none, NULL);
#endif
}
