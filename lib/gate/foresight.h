/* For an owned engine, whose steps end when a gate is about to flip. */
#ifndef WG_GATE_FORESIGHT_H
#define WG_GATE_FORESIGHT_H

#include "gate/gates.h"

/* How long a ball can fly, at most `horizon`, before it is just far enough to flip a gate.
 * It also sets the ball's `near_gate`. */
double wg_gates_time_to_flip(wg_gates *gates, wg_rider *ball, double horizon);

#endif
