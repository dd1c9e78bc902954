/* Makes fixed shapes that meet end to end feel like one surface.
 *
 * A resting body is sunk a little into what bears it, so an engine would run it into the buried
 * end of the next shape. And a curve that is made of segments would take speed at each. */
#ifndef WG_STEP_SEAMS_H
#define WG_STEP_SEAMS_H

#include "step/stepper.h"

/* The contacts from `first` on are one body's with fixed shapes. Drops those with a buried end. */
void wg_drop_buried_contacts(wg_stepper *stepper, size_t first);

/* Whether the shape is wholly behind the surface that the contact is with, so that the body cannot
 * get further into it than into that. */
bool wg_is_behind(const wg_convex *shape, const wg_contact *contact);

/* Whether a ball has slid into this contact along a surface that is nearly in line with it. */
bool wg_follows_bend(const wg_stepper *stepper, const wg_contact *contact);

/* After a step: gives such a ball back the speed that the bend took. */
void wg_round_bend(const wg_stepper *stepper, wg_body *ball);

#endif
