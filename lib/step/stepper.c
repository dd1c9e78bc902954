#include "step/stepper.h"

#include "store/warnings.h"

wg_status wg_stepper_reserve(wg_stepper *stepper, size_t movers) {
    /* Room for a dense pile, so that steady frames allocate nothing. */
    size_t contacts = 4 * movers + 16;
    if (!wg_tree_resize(stepper->context, &stepper->mover_tree, movers) ||
        !WG_RESERVE(stepper->context, stepper->contacts, contacts) ||
        !WG_RESERVE(stepper->context, stepper->pairs, contacts))
        return wg_fail_memory(stepper->context);
    return WG_OK;
}

wg_status wg_warn_y_velocity(wg_stepper *stepper, const wg_body *body) {
    return wg_warn_once(stepper->store, body->collider.node, WG_WARNING_PLANAR, "Physics.velocity",
                        "%s is planar and ignores velocity along Y", stepper->bodies->backend.name);
}

wg_status wg_warn_y_gravity(wg_stepper *stepper) {
    if (stepper->bodies->gravity.y == 0 || stepper->bodies->gravity.x != 0 ||
        stepper->bodies->gravity.z != 0)
        return WG_OK;
    return wg_warn_once(stepper->store, NULL, WG_WARNING_PLANAR, "physics.gravity",
                        "%s is planar and ignores gravity along Y; a table slopes along Z",
                        stepper->bodies->backend.name);
}

wg_status wg_stepper_check(wg_stepper *stepper) {
    if (wg_is_planar(stepper->bodies) && !stepper->bodies->attached) {
        WG_TRY(wg_warn_y_gravity(stepper));
        WG_EACH (i, stepper->bodies->movers)
            if (stepper->bodies->movers.items[i]->motion.velocity.y != 0)
                WG_TRY(wg_warn_y_velocity(stepper, stepper->bodies->movers.items[i]));
    }
    return WG_OK;
}

void wg_stepper_free(wg_stepper *stepper) {
    wg_tree_free(stepper->context, &stepper->mover_tree);
    wg_release(stepper->context, stepper->contacts.items);
    wg_release(stepper->context, stepper->pairs.items);
}
