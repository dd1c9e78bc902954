/* The events of a gate under the shape rule. Whom its flap holds is for footing.h to say. */
#ifndef WG_GATE_SHAPE_RULE_H
#define WG_GATE_SHAPE_RULE_H

#include "gate/move.h"

/* Gives the ball's new latch, and emits what happened. Call it before the ball's footing changes.
 */
wg_latch wg_shape_follow(wg_gates *gates, wg_gate_state *gate, const wg_body_move *move,
                         const wg_ids *held);

#endif
