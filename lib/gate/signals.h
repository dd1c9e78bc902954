/* The gates' events. */
#ifndef WG_GATE_SIGNALS_H
#define WG_GATE_SIGNALS_H

#include "gate/move.h"

/* False if memory is short: then leave the latch as it is, and the next frame tries again. */
bool wg_signal_passed(wg_gates *gates, wg_gate_state *gate, const wg_body_move *move,
                      const wg_passage *passage, bool crossed);

/* For a ball that the gate holds. Emits `blocked` if it has just arrived at the flap, and
 * gives its latch's `arrived`. */
bool wg_signal_if_blocked(wg_gates *gates, wg_gate_state *gate, const wg_body_move *move,
                          const wg_passage *passage);

#endif
