#include "gate/gates.h"

#include "gate/carrier.h"
#include "gate/flap_body.h"
#include "gate/gate.h"
#include "gate/platform.h"
#include "gate/riders.h"

static wg_status add_riders(wg_gates *gates) {
    WG_EACH (i, gates->bodies->movers) {
        wg_node *node = gates->bodies->movers.items[i]->collider.node;
        if (!node->rider && wg_rider_add(gates, node) != WG_OK) {
            gates->store->outdated |= WG_OUTDATED_GATES;
            return WG_ERROR_MEMORY;
        }
    }
    return WG_OK;
}

wg_status wg_gates_rebuild(wg_gates *gates, bool movers_changed) {
    bool outdated = gates->store->outdated & WG_OUTDATED_GATES;
    if (gates->follows_all && (movers_changed || outdated))
        WG_TRY(add_riders(gates));
    /* A query that is made from the engine's callbacks can do without the flaps. */
    if (!outdated || wg_is_locked(gates->bodies))
        return WG_OK;
    WG_EACH (i, gates->all)
        if (!wg_gate_reconcile(gates, gates->all.items[i]))
            return WG_ERROR_MEMORY;
    gates->store->outdated &= ~(unsigned)WG_OUTDATED_GATES;
    return WG_OK;
}

bool wg_gates_reserve(wg_gates *gates, size_t face_count) {
    face_count += gates->surfaces[WG_FLAPS].face_count + gates->surfaces[WG_PLATFORMS].face_count;
    return WG_RESERVE(gates->context, gates->nearby, gates->all.count + 1) &&
           WG_RESERVE(gates->context, gates->faces, face_count);
}

void wg_gates_follow_all(wg_gates *gates) {
    if (!gates->follows_all)
        gates->store->outdated |= WG_OUTDATED_GATES;
    gates->follows_all = true;
}

static void shift_rider(wg_rider *rider, wg_vec3 offset) {
    rider->pose.position = v3_add(rider->pose.position, offset);
    rider->before.position = v3_add(rider->before.position, offset);
}

void wg_gates_shift(wg_gates *gates, wg_vec3 offset) {
    WG_EACH (i, gates->followed)
        shift_rider(gates->followed.items[i], offset);
    wg_forget_strangers(gates);
    WG_EACH (i, gates->all)
        wg_gate_shift(gates, gates->all.items[i], offset);
    wg_stir_platforms(gates);
}

void wg_gates_leave_engine(wg_gates *gates) {
    for (size_t i = gates->all.count; i-- > 0;)
        wg_gate_drop(gates, gates->all.items[i]);
}

void wg_gates_free(wg_gates *gates) {
    WG_EACH (i, gates->all)
        wg_gate_free(gates, gates->all.items[i]);
    wg_platforms_free(gates);
    wg_riders_free(gates);
    for (int kind = 0; kind < WG_SURFACE_KINDS; kind++)
        wg_surfaces_free(gates->context, &gates->surfaces[kind]);
    WG_DEQUE_FREE(gates->context, gates->all);
    WG_DEQUE_FREE(gates->context, gates->carried);
    wg_release(gates->context, gates->strips.tree.nodes.items);
    wg_release(gates->context, gates->nearby.items);
    wg_release(gates->context, gates->faces.items);
}
