/* What differs between builds of ODE, which all have the same file name. */
#ifndef WG_ODE_BUILDS_H
#define WG_ODE_BUILDS_H

#include <ode/ode.h>
#include <stdbool.h>

/* For wg_backend.mismatch. */
const char *wg_ode_mismatch(void);

/* Has every dWorldQuickStep take exactly this many iterations. */
void wg_ode_fix_iterations(dWorldID world, int count);

/* Call it before colliding: a world may be updated on any thread, and ODE may keep its colliders'
 * caches by thread. False if memory is short. */
static inline bool wg_ode_enter_thread(void) {
    return dAllocateODEDataForThread(dAllocateFlagCollisionData);
}

#endif
