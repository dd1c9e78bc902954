/* Between two convex shapes lies a plane. Until one has flown as far as that plane, they cannot
 * meet, whatever their speeds along it. So steps are short only while something closes in. */
#ifndef WG_STEP_LOOKAHEAD_H
#define WG_STEP_LOOKAHEAD_H

#include "step/stepper.h"

/* The longest step, at most `horizon`, in which nothing gets far into anything.
 * It also lists what touches now, in the contacts. */
double wg_look_ahead(wg_stepper *stepper, double horizon);

#endif
