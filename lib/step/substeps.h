/* A frame as a run of engine steps. */
#ifndef WG_STEP_SUBSTEPS_H
#define WG_STEP_SUBSTEPS_H

#include "step/stepper.h"

/* Runs the engine for a frame, testing the gates and moving the clock as it goes. */
void wg_run_engine(wg_stepper *stepper, double seconds);

#endif
