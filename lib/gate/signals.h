/* The gates' events. */
#ifndef WG_GATE_SIGNALS_H
#define WG_GATE_SIGNALS_H

#include "gate/passage.h"

/* False if memory is short: then leave the latch as it is, and the next frame tries again. */
bool wg_signal_passed(wg_gates *gates, wg_gate_state *gate, const wg_move_of_ball *move,
                      const wg_passage *passage, bool crossed);

/* For a ball that the gate holds. Emits `blocked` if it has just arrived at the flap. */
void wg_signal_if_blocked(wg_gates *gates, wg_gate_state *gate, const wg_move_of_ball *move,
                          const wg_passage *passage, bool holds);

#endif
