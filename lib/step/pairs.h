/* What the backend is told of each contact. */
#ifndef WG_STEP_PAIRS_H
#define WG_STEP_PAIRS_H

#include "step/stepper.h"

/* Fills the pairs from the contacts, for a step of this length. */
void wg_list_pairs(wg_stepper *stepper, double seconds);

#endif
