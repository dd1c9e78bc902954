/* The shape rule, along a path. */
#ifndef WG_GATE_SHAPE_RULE_H
#define WG_GATE_SHAPE_RULE_H

#include "gate/passage.h"

/* Gives the ball's new latch, and emits what happened. It looks at the latches of gates->nearby, so
 * change none of them until all have been followed. */
unsigned wg_shape_follow(wg_gates *gates, wg_gate_state *gate, const wg_move_of_ball *move);

/* Settles which flaps are wanted, once every ball has been followed. */
void wg_shape_settle(wg_gates *gates);

/* A ball that crosses a gate's line far from it tells it nothing. So a few gates, of which there
 * must be one, look at every ball on each frame, in turn. */
void wg_shape_audit(wg_gates *gates);

/* Whether either rule's gate is shut for a ball where the gates last saw it. */
bool wg_gate_is_shut_for(const wg_gates *gates, const wg_gate_state *gate, size_t ball);

/* Whether a flap in line with this one held the ball where its move began, which is `from`. */
bool wg_held_in_line(const wg_gates *gates, const wg_gate_state *gate, const wg_move_of_ball *move,
                     const wg_extent *from);

#endif
