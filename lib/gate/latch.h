/* Each gate's latch for each ball. */
#ifndef WG_GATE_LATCH_H
#define WG_GATE_LATCH_H

#include "gate/gates.h"

static inline wg_latch wg_latch_of(const wg_gate_state *gate, const wg_rider *ball) {
    return gate->latches.items[ball->ball];
}

static inline bool wg_latch_is_shut(wg_latch latch) {
    return latch.state >= WG_LATCH_SHUT;
}

static inline bool wg_latch_needs_flap(wg_latch latch) {
    return latch.state == WG_LATCH_SHUT || latch.state == WG_LATCH_LEAVING;
}

/* Shut, and nothing keeps the flap from catching the ball. */
static inline bool wg_latch_holds(wg_latch latch) {
    return wg_latch_needs_flap(latch) && !latch.let_through;
}

/* In this state, and not let through. */
static inline bool wg_latch_is(wg_latch latch, wg_latch_state state) {
    return latch.state == state && !latch.let_through;
}

/* The engine follows at wg_gate_reconcile. */
static inline void wg_set_latch(wg_gates *gates, wg_gate_state *gate, size_t ball, wg_latch latch) {
    wg_latch before = gate->latches.items[ball];
    gate->latches.items[ball] = latch;
    if (latch.state == before.state && latch.let_through == before.let_through)
        return;
    if (ball < gates->balls.count && !wg_by_shape(gate))
        gates->balls.items[ball]->shortlist.edition = 0;
    gate->shut_count += (size_t)wg_latch_is_shut(latch) - wg_latch_is_shut(before);
    gate->holding_count += (size_t)wg_latch_needs_flap(latch) - wg_latch_needs_flap(before);
}

#endif
