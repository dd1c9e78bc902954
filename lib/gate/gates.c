#include "gate/gates.h"

#include "body/wall.h"
#include "gate/gate.h"
#include "gate/latch.h"
#include "gate/strips.h"
#include "store/warnings.h"

wg_status wg_gates_rebuild(wg_gates *gates) {
    WG_EACH (i, gates->balls)
        gates->balls.items[i].shortlist.current = false;
    /* A query that is made from the engine's callbacks can do without the flaps. */
    if (!(gates->store->outdated & WG_OUTDATED_GATES) || wg_is_locked(gates->bodies))
        return WG_OK;
    if (!wg_tree_resize(gates->context, &gates->flap_tree, gates->all.count) ||
        !wg_strips_rebuild(gates))
        return wg_fail_memory(gates->context);
    WG_EACH (i, gates->all) {
        wg_gate_state *gate = gates->all.items[i];
        WG_TRY(wg_segment_add(gates->bodies, &gate->collider, gate->def->height));
        if (!wg_gate_sync(gates, gate))
            return wg_fail_memory(gates->context);
        gates->flap_tree.item_bounds[i] = wg_convex_bounds(&gate->collider.convex);
    }
    wg_tree_build(&gates->flap_tree);
    gates->store->outdated &= ~(unsigned)WG_OUTDATED_GATES;
    return WG_OK;
}

wg_status wg_gates_check(wg_gates *gates) {
    if (!gates->balls.count)
        return WG_OK;
    const wg_node *first = gates->balls.items[0].node;
    const wg_node *largest = first;
    WG_EACH (i, gates->balls)
        if (wg_ball_radius(gates->balls.items[i].node) > wg_ball_radius(largest))
            largest = gates->balls.items[i].node;

    WG_EACH (i, gates->all) {
        const wg_gate_state *gate = gates->all.items[i];
        bool each = gate->def->balls == WG_BALLS_EACH;
        const wg_node *ball = each ? largest : first;
        if (wg_ball_radius(ball) > gate->def->ball_radius * (1 + 1e-9))
            WG_TRY(wg_warn_once(gates->store, gate->node, WG_WARNING_BALL_TOO_LARGE,
                                "PinballGate.ballRadius",
                                "%s has a radius of %g, more than ballRadius %g, so the gate may "
                                "shut on it",
                                ball->name, wg_ball_radius(ball), gate->def->ball_radius));
        if (!each && gates->balls.count > 1)
            WG_TRY(wg_warn_once(gates->store, gate->node, WG_WARNING_SEVERAL_BALLS,
                                "PinballGate.balls",
                                "there are %zu balls and the gate watches only %s; \"each\" "
                                "watches them all",
                                gates->balls.count, first->name));
    }
    return WG_OK;
}

uint64_t wg_gates_layout(const wg_gates *gates, uint64_t hash) {
    WG_EACH (i, gates->balls)
        hash = wg_hash(hash, gates->balls.items[i].node->id);
    WG_EACH (i, gates->all)
        hash = wg_hash(wg_hash(hash, gates->all.items[i]->node->id),
                       gates->all.items[i]->latches.count);
    return hash;
}

static void transfer_gate(wg_gates *gates, wg_gate_state *gate, wg_stream *stream) {
    WG_TRANSFER(stream, ((wg_gate *)gate->node->components[WG_GATE])->held_open);
    WG_TRANSFER(stream, gate->swing_angle);
    WG_TRANSFER(stream, gate->swing_time);
    WG_EACH (i, gate->latches) {
        uint8_t latch = gate->latches.items[i] & WG_LATCH_SAVED;
        WG_TRANSFER(stream, latch);
        if (stream->in)
            wg_gate_set_latch(gates, gate, i, latch);
    }
    if (stream->in)
        wg_gate_sync(gates, gate);
}

void wg_gates_transfer(wg_gates *gates, wg_stream *stream) {
    WG_TRANSFER(stream, gates->needs_test);
    WG_EACH (i, gates->balls)
        WG_TRANSFER(stream, gates->balls.items[i].last);
    WG_EACH (i, gates->all)
        transfer_gate(gates, gates->all.items[i], stream);
}

void wg_gates_leave_engine(wg_gates *gates) {
    for (size_t i = gates->all.count; i-- > 0;)
        wg_gate_drop(gates, gates->all.items[i]);
}

void wg_gates_free(wg_gates *gates) {
    WG_EACH (i, gates->all)
        wg_gate_free(gates, gates->all.items[i]);
    wg_release(gates->context, gates->balls.items);
    wg_release(gates->context, gates->all.items);
    wg_release(gates->context, gates->multiball.items);
    wg_tree_free(gates->context, &gates->flap_tree);
    wg_tree_free(gates->context, &gates->strip_tree);
}
