/* Warm starts: from the bodies' loads to a step's impulses, and back. */
#ifndef WG_STEP_IMPULSES_H
#define WG_STEP_IMPULSES_H

#include "step/stepper.h"

#include <string.h>

/* Guesses each pair's impulse for a step of this length. */
void wg_guess_impulses(wg_stepper *stepper, double seconds);

static inline void wg_forget_loads(wg_body *body) {
    if (body->loads[0].order)
        memset(body->loads, 0, sizeof body->loads);
    body->load_count = 0;
}

/* Turns what the backend made of them into loads, once every body has forgotten its old ones. */
void wg_keep_impulses(wg_stepper *stepper, double seconds);

#endif
