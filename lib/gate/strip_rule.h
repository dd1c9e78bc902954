/* The strip rule, along a path. */
#ifndef WG_GATE_STRIP_RULE_H
#define WG_GATE_STRIP_RULE_H

#include "body/pose.h"
#include "gate/passage.h"

/* Gives the ball's new latch, and emits what happened. */
unsigned wg_strip_follow(wg_gates *gates, wg_gate_state *gate, const wg_move_of_ball *move);

/* Whether the gate is shut for the ball by the time that the path brings it to the flap. */
bool wg_strip_catches(const wg_gates *gates, const wg_gate_state *gate, const wg_move_of_ball *move,
                      const wg_passage *passage);

/* How far a ball reaches from its centre towards the flap, and towards the table. */
static inline double wg_strip_clearance(const wg_node *node, const wg_extent *body) {
    return wg_is_bound(node) ? body->center.side - body->low.side : wg_ball_radius(node);
}

static inline double wg_strip_drop(const wg_gates *gates, const wg_node *node,
                                   const wg_extent *body) {
    return wg_is_bound(node) && !wg_is_planar(gates->bodies) ? body->center.y - body->low.y
                                                             : wg_ball_radius(node);
}

/* A carrier can lift a gate, so that a ball goes under it. */
static inline bool wg_has_underside(const wg_gates *gates, const wg_gate_state *gate) {
    return gate->carrier && !wg_is_planar(gates->bodies);
}

static inline bool wg_spot_level(const wg_gates *gates, const wg_gate_state *gate, wg_spot spot,
                                 double drop) {
    return wg_line_level(&gate->line, spot.along, gate->def->ball_radius) &&
           spot.y - drop <= gate->def->height &&
           (spot.y + drop > 0 || !wg_has_underside(gates, gate));
}

#endif
