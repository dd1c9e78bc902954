/* Testing the balls against the gates, along the straight path that each took since the gates last
 * saw it. These need a prepared world. */
#ifndef WG_GATE_WATCH_H
#define WG_GATE_WATCH_H

#include "gate/carrier.h"

/* Follows a ball from where the gates last saw it to `center`, in no time. */
void wg_gates_watch(wg_gates *gates, size_t ball, wg_vec3 center);

/* Catches up with what the game did in a frame of this length: placing, moving, and an attached
 * engine's step. The clock then reads `end_time`. */
void wg_gates_catch_up(wg_gates *gates, double end_time, double seconds);

/* How long a ball can fly, at most `horizon`, before it is just far enough to flip a gate.
 * It also sets the ball's `near_gate`. */
double wg_gates_time_to_flip(wg_gates *gates, size_t ball, double horizon);

/* Follows an owned engine's step, which wg_gates_begin_step came before. */
void wg_gates_end_step(wg_gates *gates, double seconds);

#endif
