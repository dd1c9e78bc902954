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
    if (!wg_tree_resize(stepper->context, &stepper->mover_tree, movers) ||
        !wg_stepper_reserve_contacts(stepper, 4 * movers + 16))
        return wg_fail_memory(stepper->context);
    return WG_OK;
}

void wg_stepper_free(wg_stepper *stepper) {
    wg_tree_free(stepper->context, &stepper->mover_tree);
    wg_release(stepper->context, stepper->contacts.items);
    wg_release(stepper->context, stepper->unsorted.items);
    wg_release(stepper->context, stepper->pairs.items);
    wg_release(stepper->context, stepper->impulses.items);
}
