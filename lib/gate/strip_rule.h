/* The strip rule, along a path. */
#ifndef WG_GATE_STRIP_RULE_H
#define WG_GATE_STRIP_RULE_H

#include "body/pose.h"
#include "gate/move.h"

/* Gives the ball's new latch, and emits what happened. */
wg_latch wg_strip_follow(wg_gates *gates, wg_gate_state *gate, const wg_body_move *move);

/* Whether the gate is shut for the ball by the time that the path brings it to the flap. */
bool wg_strip_catches(const wg_gates *gates, const wg_gate_state *gate, const wg_body_move *move,
                      const wg_passage *passage);

/* Whether the flap is in the way of a body that is not its carrier. `rider` may be NULL. */
bool wg_strip_stops(const wg_gates *gates, const wg_gate_state *gate, const wg_rider *rider);

/* Opens the gate for a ball that is at its flap. */
void wg_strip_let_through(wg_gates *gates, wg_gate_state *gate, const wg_rider *ball);

/* How far a ball reaches from its centre towards the flap, and towards the table. */
static inline double wg_strip_clearance(const wg_rider *ball, const wg_extent *body) {
    return ball->body ? body->center.side - body->low.side : wg_ball_radius(ball->node);
}

static inline double wg_strip_drop(const wg_gates *gates, const wg_rider *ball,
                                   const wg_extent *body) {
    return ball->body && !gates->bodies->planar ? body->center.across - body->low.across
                                                : wg_ball_radius(ball->node);
}

/* A carrier can lift a gate, so that a ball goes under it. */
static inline bool wg_has_underside(const wg_gates *gates, const wg_gate_state *gate) {
    return gate->carrier && !gates->bodies->planar;
}

static inline bool wg_spot_level(const wg_gates *gates, const wg_gate_state *gate, wg_spot spot,
                                 double drop) {
    return wg_line_level(&gate->line, spot.along, gate->def->ball_radius) &&
           spot.across - drop <= gate->def->height &&
           (spot.across + drop > 0 || !wg_has_underside(gates, gate));
}

#endif
