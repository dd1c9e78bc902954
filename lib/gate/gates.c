#include "gate/gates.h"

#include "gate/carrier.h"
#include "gate/flap_body.h"
#include "gate/gate.h"
#include "gate/latch.h"
#include "gate/strips.h"

wg_status wg_gates_rebuild(wg_gates *gates) {
    /* A query that is made from the engine's callbacks can do without the flaps. */
    if (!(gates->store->outdated & WG_OUTDATED_GATES) || wg_is_locked(gates->bodies))
        return WG_OK;
    size_t count = gates->all.count;
    gates->edition++;
    if (!WG_RESERVE(gates->context, gates->strips, count) ||
        !WG_RESERVE(gates->context, gates->by_shape, count) ||
        !WG_RESERVE(gates->context, gates->nearby, count) ||
        !WG_RESERVE(gates->context, gates->doubted, count) ||
        !WG_RESERVE(gates->context, gates->next_latches, count) ||
        !wg_tree_resize(gates->context, &gates->flap_tree, count) || !wg_strips_rebuild(gates))
        return wg_fail_memory(gates->context);
    gates->by_shape.count = 0;
    WG_EACH (i, gates->all) {
        wg_gate_state *gate = gates->all.items[i];
        gate->index = (uint32_t)i;
        if (wg_by_shape(gate))
            gates->by_shape.items[gates->by_shape.count++] = gate;
        WG_TRY(wg_gate_add_body(gates, gate));
        if (!wg_gate_sync_all(gates, gate))
            return wg_fail_memory(gates->context);
        gates->flap_tree.item_bounds[i] = gate->reach = wg_convex_bounds(&gate->collider.convex);
    }
    wg_tree *tree = &gates->flap_tree;
    wg_tree_build(tree);
    for (uint32_t at = 0; at < tree->branch_count; at++)
        if (tree->branches[at].item != WG_NO_ITEM)
            gates->all.items[tree->branches[at].item]->leaf = at;
    gates->store->outdated &= ~(unsigned)WG_OUTDATED_GATES;
    return WG_OK;
}

void wg_gates_shift(wg_gates *gates, wg_vec3 offset) {
    gates->store->outdated |= WG_OUTDATED_GATES;
    WG_EACH (i, gates->balls)
        gates->balls.items[i].last = v3_add(gates->balls.items[i].last, offset);
    WG_EACH (i, gates->all)
        wg_gate_shift(gates, gates->all.items[i], offset);
}

void wg_gates_leave_engine(wg_gates *gates) {
    for (size_t i = gates->all.count; i-- > 0;) {
        if (gates->bodies->shares_engine) /* a load: at the world's end the bodies may be gone */
            wg_wake_riders(gates, gates->all.items[i]);
        wg_gate_drop(gates, gates->all.items[i]);
    }
}

void wg_gates_free(wg_gates *gates) {
    WG_EACH (i, gates->all)
        wg_gate_free(gates, gates->all.items[i]);
    WG_EACH (i, gates->balls)
        wg_release(gates->context, gates->balls.items[i].figure.corners);
    wg_release(gates->context, gates->balls.items);
    wg_release(gates->context, gates->all.items);
    wg_release(gates->context, gates->multiball.items);
    wg_release(gates->context, gates->carried.items);
    wg_release(gates->context, gates->bound.items);
    wg_release(gates->context, gates->strips.items);
    wg_release(gates->context, gates->by_shape.items);
    wg_release(gates->context, gates->nearby.items);
    wg_release(gates->context, gates->doubted.items);
    wg_release(gates->context, gates->next_latches.items);
    wg_tree_free(gates->context, &gates->flap_tree);
    wg_tree_free(gates->context, &gates->strip_tree);
}
