/* The public calls on gates. */
#include "gate/gate.h"
#include "gate/drop.h"
#include "gate/flap.h"
#include "gate/judge.h"
#include "gate/strip_rule.h"
#include "world/prepare.h"

static wg_status lookup_gate(wg_world *world, wg_entity entity, wg_gate_state **gate) {
    wg_node *node;
    WG_TRY(wg_lookup(world, entity, &node));
    *gate = node->gate;
    if (!*gate)
        return wg_fail(&world->context, WG_ERROR_NOT_FOUND, "%s has no PinballGate", node->name);
    return WG_OK;
}

wg_status wg_gate_hold_open(wg_world *world, wg_entity gate, bool held_open) {
    wg_gate_state *state;
    WG_TRY(lookup_gate(world, gate, &state));
    WG_TRY(wg_require_unlocked(world));
    wg_gate_set_held_open(&world->gates, state, held_open);
    return WG_OK;
}

wg_status wg_gate_let_through(wg_world *world, wg_entity gate, wg_entity ball) {
    wg_gate_state *state;
    wg_node *node;
    WG_TRY(lookup_gate(world, gate, &state));
    WG_TRY(wg_lookup_for_edit(world, ball, &node));
    if (!(node->tags & WG_TAG_BALL))
        return wg_fail(&world->context, WG_ERROR_STATE, "%s is not tagged \"ball\"", node->name);
    if (node->rider->ball >= state->latches.count)
        return wg_fail(&world->context, WG_ERROR_STATE,
                       "%s watches only the first ball, and not %s; \"each\" watches them all",
                       state->node->name, node->name);
    if (wg_by_shape(state)) {
        WG_TRY(wg_prepare(world));
        return wg_drop_ball(&world->gates, node->rider, state);
    }
    wg_strip_let_through(&world->gates, state, node->rider);
    return WG_OK;
}

wg_status wg_get_latch(wg_world *world, wg_entity gate, wg_entity ball, bool *shut) {
    wg_gate_state *state;
    wg_node *node;
    WG_TRY(lookup_gate(world, gate, &state));
    WG_TRY(wg_lookup(world, ball, &node));
    WG_REQUIRE(world, shut);
    *shut = (node->tags & WG_TAG_BALL) && wg_gate_is_shut_for(&world->gates, state, node->rider);
    return WG_OK;
}

wg_status wg_get_flap(wg_world *world, wg_entity gate, wg_flap *flap, size_t size) {
    wg_gate_state *state;
    WG_TRY(lookup_gate(world, gate, &state));
    WG_REQUIRE(world, flap);
    WG_TRY(wg_check_sizeof(&world->context, "the wg_flap", size, sizeof *flap));
    *flap = wg_flap_now(&world->gates, state);
    return WG_OK;
}

wg_status wg_get_flap_body(wg_world *world, wg_entity gate, void **flap) {
    wg_gate_state *state;
    WG_TRY(lookup_gate(world, gate, &state));
    WG_REQUIRE(world, flap);
    if (!state->collider.handle) {
        WG_TRY(wg_require_unlocked(world));
        WG_TRY(wg_prepare(world));
    }
    if (!state->collider.handle)
        return wg_fail(&world->context, WG_ERROR_STATE, "the world has no backend");
    *flap = state->collider.handle;
    return WG_OK;
}

void *wg_next_flap_body(const wg_world *world, size_t *cursor) {
    while (world && cursor && *cursor < world->gates.all.count) {
        void *flap = world->gates.all.items[(*cursor)++]->collider.handle;
        if (flap)
            return flap;
    }
    return NULL;
}
