#include "gate/latch.h"
#include "gate/carrier.h"

static bool is_earlier_ball(const void *ball, const void *node) {
    return ((const wg_ball *)ball)->node->order < ((const wg_node *)node)->order;
}

size_t wg_ball_index(const wg_gates *gates, const wg_node *node) {
    return WG_SEARCH(gates->balls, node, is_earlier_ball);
}

wg_extent wg_last_extent(const wg_gates *gates, const wg_gate_state *gate, size_t ball) {
    const wg_ball *seen = &gates->balls.items[ball];
    if (wg_is_bound(seen->node))
        return wg_extent_of(&seen->figure, seen->last, seen->last_rotation, &gate->axes);
    wg_corner corners[WG_BOX_CORNERS];
    wg_figure figure = wg_own_figure(seen->node, corners);
    return wg_extent_of(&figure, seen->last, seen->last_rotation, &gate->axes);
}

static bool needs_flap(unsigned latch) {
    return (latch & (WG_LATCH_SHUT | WG_LATCH_WAITING)) == WG_LATCH_SHUT;
}

void wg_gate_set_latch(wg_gates *gates, wg_gate_state *gate, size_t ball, unsigned latch) {
    unsigned before = wg_latch(gate, ball);
    if (latch != before && ball < gates->balls.count && !wg_by_shape(gate))
        gates->balls.items[ball].shortlist.edition = 0;
    gate->shut_count -= before & WG_LATCH_SHUT;
    gate->shut_count += latch & WG_LATCH_SHUT;
    gate->blocked_count -= needs_flap(before);
    gate->blocked_count += needs_flap(latch);
    gate->latches.items[ball] = (uint8_t)(latch | (gate->latches.items[ball] & ~WG_LATCH_RULE));
}

unsigned wg_last_latch(const wg_gates *gates, const wg_gate_state *gate, size_t ball) {
    if (!wg_gate_watches(gates, gate, ball))
        return 0;
    unsigned latch = wg_latch(gate, ball);
    if (!wg_by_shape(gate) || latch || !wg_node_has_pose(gates->balls.items[ball].node))
        return latch;
    wg_extent body = wg_last_extent(gates, gate, ball);
    return wg_full_latch(gate, latch, &body);
}

bool wg_gate_stops_ball(const wg_gates *gates, const wg_gate_state *gate, size_t ball) {
    if (!gate->in_engine || gates->balls.items[ball].node == gate->carrier)
        return false;
    if (ball >= gate->latches.count)
        return true;
    if (wg_last_latch(gates, gate, ball) != WG_LATCH_SHUT)
        return false;
    if (wg_by_shape(gate))
        return true;
    /* A ball that went round the end is still latched shut, and may come back the allowed way: from
     * behind, or rising across the line beside the flap. */
    const wg_ball *seen = &gates->balls.items[ball];
    wg_extent body = wg_last_extent(gates, gate, ball);
    if (body.center.side < 0)
        return false;
    return body.low.side >= 0 || !wg_is_bound(seen->node) ||
           wg_line_level(&gate->line, body.center.along, gate->def->ball_radius) ||
           v3_dot(v3_sub(seen->last_velocity, wg_flap_velocity_at(gate, seen->last)),
                  gate->axes.normal) <= 0;
}

bool wg_gate_stops(const wg_gates *gates, const wg_gate_state *gate, const wg_node *node) {
    if (!gate->in_engine)
        return false;
    if (node->tags & WG_TAG_BALL)
        return wg_gate_stops_ball(gates, gate, wg_ball_index(gates, node));
    return !wg_watches_all(gate->def) && node != gate->carrier;
}

static inline bool wants_flap(const wg_gates *gates, const wg_gate_state *gate, size_t ball) {
    const wg_ball *seen = &gates->balls.items[ball];
    double side = v3_dot(v3_sub(seen->last, gate->axes.origin), gate->axes.normal);
    double outer = wg_ball_outer(seen);
    if (side < -outer || !wg_latch_holds(wg_latch(gate, ball) | WG_LATCH_SHUT))
        return false;
    if (side > outer && seen->node->body)
        return seen->node != gate->carrier;
    return wg_latch_holds(wg_last_latch(gates, gate, ball));
}

bool wg_gate_find_witness(const wg_gates *gates, wg_gate_state *gate) {
    if (gate->witness < gates->balls.count && wants_flap(gates, gate, gate->witness))
        return true;
    WG_EACH (i, gates->balls)
        if (i != gate->witness && wants_flap(gates, gate, i)) {
            gate->witness = i;
            return true;
        }
    return false;
}
