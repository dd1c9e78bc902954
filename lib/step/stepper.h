/* Adaptive stepping of an owned engine, once for all backends. docs/design.md explains the whole.
 */
#ifndef WG_STEP_STEPPER_H
#define WG_STEP_STEPPER_H

#include "gate/gates.h"
#include "step/contact.h"
#include "step/neighbours.h"

typedef struct wg_heights {
    double low, high;
} wg_heights;

typedef struct wg_stepper {
    wg_context *context;
    wg_store *store;
    wg_bodies *bodies;
    wg_gates *gates;
    uint64_t engine_steps;
    wg_heights checked_heights; /* that the fixed colliders were checked against */

    /* Scratch for one engine step. */
    wg_neighbours neighbours;
    WG_LIST(wg_body *) touched; /* the movers that are in a contact, in scene order */
    WG_LIST(wg_contact) contacts, unsorted;
    WG_LIST(wg_pair) pairs;       /* one for each contact */
    WG_LIST(wg_impulse) impulses; /* likewise */
} wg_stepper;

/* Makes room for this many moving bodies. */
wg_status wg_stepper_reserve(wg_stepper *stepper, size_t movers);
bool wg_stepper_reserve_contacts(wg_stepper *stepper, size_t count);

/* Warns of what a planar backend ignores. */
wg_status wg_stepper_check(wg_stepper *stepper);
void wg_stepper_free(wg_stepper *stepper);

#endif
