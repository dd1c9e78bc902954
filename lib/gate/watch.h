/* Following bodies past the surfaces, along the straight path that each took since the gates last
 * saw it. These need a prepared world. */
#ifndef WG_GATE_WATCH_H
#define WG_GATE_WATCH_H

#include "gate/carrier.h"

/* Follows a ball from where the gates last saw it to where it is, in no time. */
void wg_gates_watch(wg_gates *gates, wg_rider *ball);

/* Follows a body of the game's to where the adapter has seen it. */
void wg_follow_seen(wg_gates *gates, wg_rider *rider);

/* Catches up with what the game did in a frame of this length: placing, moving, and an attached
 * engine's step. The clock then reads `end_time`. An error is the adapter's, and stops nothing. */
wg_status wg_gates_catch_up(wg_gates *gates, double end_time, double seconds);

/* Follows an owned engine's step, which wg_gates_begin_step came before. */
void wg_gates_end_step(wg_gates *gates, double seconds);

#endif
