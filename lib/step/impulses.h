/* Warm starts: from the bodies' loads to a step's impulses, and back. */
#ifndef WG_STEP_IMPULSES_H
#define WG_STEP_IMPULSES_H

#include "step/stepper.h"

/* Guesses each pair's impulse for a step of this length. */
void wg_guess_impulses(wg_stepper *stepper, double seconds);

/* Turns what the backend made of them into loads, once every body has forgotten its old ones. */
void wg_keep_impulses(wg_stepper *stepper, double seconds);

#endif
