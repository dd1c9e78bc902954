/* Each gate's latch for each ball, and whom its flap therefore stops. */
#ifndef WG_GATE_LATCH_H
#define WG_GATE_LATCH_H

#include "body/pose.h"
#include "gate/gates.h"

/* The index in the balls of a node tagged "ball". */
size_t wg_ball_index(const wg_gates *gates, const wg_node *node);

static inline bool wg_is_bound(const wg_node *node) {
    return node->body && node->body->bound;
}

/* From the body's origin to its furthest point. */
static inline double wg_ball_outer(const wg_ball *ball) {
    return wg_is_bound(ball->node) ? ball->figure.outer : wg_ball_radius(ball->node);
}

/* Where the gates last saw a ball. */
wg_extent wg_last_extent(const wg_gates *gates, const wg_gate_state *gate, size_t ball);

static inline unsigned wg_latch(const wg_gate_state *gate, size_t ball) {
    return gate->latches.items[ball] & WG_LATCH_RULE;
}

static inline unsigned wg_saved_latch(const wg_gate_state *gate, size_t ball) {
    return gate->latches.items[ball] & WG_LATCH_SAVED;
}

static inline bool wg_has_arrived(const wg_gate_state *gate, size_t ball) {
    return gate->latches.items[ball] & WG_LATCH_ARRIVED;
}

static inline void wg_set_arrived(wg_gate_state *gate, size_t ball, bool arrived) {
    uint8_t *latch = &gate->latches.items[ball];
    *latch = (uint8_t)(arrived ? *latch | WG_LATCH_ARRIVED : *latch & ~WG_LATCH_ARRIVED);
}

/* Shut, and nothing keeps the flap from catching the ball. */
static inline bool wg_latch_holds(unsigned latch) {
    return (latch & (WG_LATCH_SHUT | WG_LATCH_WAITING | WG_LATCH_DROPPING)) == WG_LATCH_SHUT;
}

/* It clears no bit outside WG_LATCH_RULE. The engine follows at wg_gate_sync. */
void wg_gate_set_latch(wg_gates *gates, wg_gate_state *gate, size_t ball, unsigned latch);

/* A latch with the SHUT that the shape rule leaves to the ball's place. */
static inline unsigned wg_full_latch(const wg_gate_state *gate, unsigned latch,
                                     const wg_extent *body) {
    bool past = wg_by_shape(gate) &&
                wg_gate_shape_solid(false, false, body->low.side, body->high.side, false);
    return past ? latch | WG_LATCH_SHUT : latch;
}

/* The same for a ball where the gates last saw it. 0 if the gate does not watch it. */
unsigned wg_last_latch(const wg_gates *gates, const wg_gate_state *gate, size_t ball);

/* Whether the flap is in the way of this ball, or of any node's body. */
bool wg_gate_stops_ball(const wg_gates *gates, const wg_gate_state *gate, size_t ball);
bool wg_gate_stops(const wg_gates *gates, const wg_gate_state *gate, const wg_node *node);

/* The shape rule: whether any ball at all wants the flap. */
bool wg_gate_find_witness(const wg_gates *gates, wg_gate_state *gate);

#endif
