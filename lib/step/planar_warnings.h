/* Warnings of what is lost along Y. */
#ifndef WG_STEP_PLANAR_WARNINGS_H
#define WG_STEP_PLANAR_WARNINGS_H

#include "step/stepper.h"

wg_status wg_warn_y_velocity(wg_stepper *stepper, const wg_body *body);

/* Only if there is no other gravity. */
wg_status wg_warn_y_gravity(wg_stepper *stepper);

/* If a ball that keeps its y is being struck along Y. */
wg_status wg_warn_held_ball(wg_stepper *stepper, const wg_contact *contact);

#endif
