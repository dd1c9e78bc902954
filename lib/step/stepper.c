#include "step/stepper.h"

#include "base/error.h"

bool wg_stepper_reserve_contacts(wg_stepper *stepper, size_t count) {
    return WG_RESERVE(stepper->context, stepper->contacts, count) &&
           WG_RESERVE(stepper->context, stepper->unsorted, count) &&
           WG_RESERVE(stepper->context, stepper->pairs, count) &&
           WG_RESERVE(stepper->context, stepper->impulses, count);
}

wg_status wg_stepper_reserve(wg_stepper *stepper, size_t movers) {
    /* Room for a dense pile, so that steady frames allocate nothing. */
    if (!wg_neighbours_reserve(stepper->context, &stepper->neighbours, movers) ||
        !WG_RESERVE(stepper->context, stepper->touched, movers) ||
        !wg_stepper_reserve_contacts(stepper, 4 * movers + 16))
        return wg_fail_memory(stepper->context);
    return WG_OK;
}

void wg_stepper_free(wg_stepper *stepper) {
    wg_neighbours_free(stepper->context, &stepper->neighbours);
    wg_release(stepper->context, stepper->touched.items);
    wg_release(stepper->context, stepper->contacts.items);
    wg_release(stepper->context, stepper->unsorted.items);
    wg_release(stepper->context, stepper->pairs.items);
    wg_release(stepper->context, stepper->impulses.items);
}
