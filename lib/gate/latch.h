/* The balls, each gate's latch for each, and the flap's body that follows the latches. */
#ifndef WG_GATE_LATCH_H
#define WG_GATE_LATCH_H

#include "gate/gates.h"

/* The index in the balls of a node tagged "ball". */
size_t wg_ball_index(const wg_gates *gates, const wg_node *node);
wg_status wg_ball_add(wg_gates *gates, wg_node *node);
void wg_ball_remove(wg_gates *gates, wg_node *node);
void wg_ball_placed(wg_gates *gates, const wg_node *node);

/* Ends a bound ball's exemptions, before its body goes. */
void wg_ball_unbind(wg_gates *gates, const wg_node *node);
wg_status wg_check_latch_limit(wg_gates *gates, const wg_node *node, size_t multiball,
                               size_t balls);

void wg_gate_set_latch(wg_gates *gates, wg_gate_state *gate, size_t index, unsigned latch);

/* Sets the saved bits of latches.items[index]. The engine follows at the next wg_prepare. */
void wg_gate_load_latch(wg_gates *gates, wg_gate_state *gate, size_t index, uint8_t latch);

/* Keeps the flap off a ball that the gate is shut for, if it is level and under `clearance` past.
 */
void wg_gate_wait_for(wg_gates *gates, wg_gate_state *gate, size_t ball, double clearance);

/* Whether the flap is in the way of this node's body. */
bool wg_gate_stops(const wg_gates *gates, const wg_gate_state *gate, const wg_node *node);

/* Brings the engine in line with the latches. False if memory is short, which leaves the rest to
 * the next wg_prepare. */
bool wg_gate_sync(wg_gates *gates, wg_gate_state *gate);

/* Takes the flap's body away, until the next wg_prepare. */
void wg_gate_drop(wg_gates *gates, wg_gate_state *gate);

#endif
