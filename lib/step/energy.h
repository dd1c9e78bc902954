/* Solvers make energy: from several elastic contacts at once, and from pushing overlaps apart.
 * Each island of touching bodies is held to what it had, plus the work done on it. */
#ifndef WG_STEP_ENERGY_H
#define WG_STEP_ENERGY_H

#include "step/stepper.h"

/* Takes away the energy that this step's contacts made out of nothing. */
void wg_limit_energy(wg_stepper *stepper, double seconds);

#endif
