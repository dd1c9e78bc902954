/* Short steps do not stop a heavy ball from pressing a light one through a wall: an engine's solver
 * gives up first. So no body's centre is let within half its radius of anything fixed. */
#ifndef WG_STEP_GUARD_H
#define WG_STEP_GUARD_H

#include "step/stepper.h"

/* Puts back a body that this step took through, or deep into, anything fixed. */
void wg_guard(const wg_stepper *stepper, wg_body *body);

#endif
