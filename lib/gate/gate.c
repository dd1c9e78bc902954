#include "gate/gate.h"

#include "body/pose.h"
#include "gate/balls.h"
#include "gate/carrier.h"
#include "gate/flap.h"
#include "gate/flap_body.h"
#include "gate/latch.h"
#include "store/entities.h"
#include <stdio.h>
#include <string.h>

void wg_gate_free(wg_gates *gates, wg_gate_state *gate) {
    wg_release(gates->context, gate->latches.items);
    wg_release(gates->context, gate);
}

static wg_status create_flap(wg_gates *gates, wg_node *node, wg_node **flap) {
    size_t size = strlen(node->name) + sizeof "_flap";
    char *name = wg_allocate(gates->context, size);
    if (!name)
        return wg_fail_memory(gates->context);
    (void)snprintf(name, size, "%s_flap", node->name);
    wg_status status = wg_node_create(gates->store, name, node, flap);
    wg_release(gates->context, name);
    return status;
}

static size_t latch_count(const wg_gates *gates, const wg_gate *def) {
    return wg_watches_all(def) ? gates->balls.count : 1;
}

static wg_status create(wg_gates *gates, wg_node *node, size_t latches) {
    wg_gate_state *gate = wg_allocate(gates->context, sizeof *gate);
    if (!gate)
        return wg_fail_memory(gates->context);
    wg_node *flap = NULL;
    wg_status status = WG_RESERVE(gates->context, gate->latches, latches) &&
                               WG_RESERVE(gates->context, gates->all, gates->all.count + 1)
                           ? create_flap(gates, node, &flap)
                           : wg_fail_memory(gates->context);
    if (status != WG_OK) {
        wg_gate_free(gates, gate);
        return status;
    }
    gate->node = node;
    gate->flap = flap;
    gate->collider = (wg_collider){.node = node, .part = 1, .role = WG_ROLE_FLAP};
    node->gate = flap->gate = gate;
    size_t place = gates->all.count;
    while (place > 0 && gates->all.items[place - 1]->node->order > node->order)
        place--;
    WG_INSERT(gates->all, place, gate);
    return WG_OK;
}

/* All that can fail in giving a node this definition. */
static wg_status reserve(wg_gates *gates, wg_node *node, const wg_gate *def) {
    if (def->carrier && !WG_RESERVE(gates->context, gates->carried, gates->carried.count + 1))
        return wg_fail_memory(gates->context);
    if (wg_watches_all(def) && !(node->gate && wg_watches_all(node->gate->def))) {
        size_t total = gates->multiball.count + 1;
        WG_TRY(wg_check_latch_limit(gates, node, total, gates->balls.count));
        if (!WG_RESERVE(gates->context, gates->multiball, total))
            return wg_fail_memory(gates->context);
    }
    if (!node->gate)
        return create(gates, node, latch_count(gates, def));
    return WG_RESERVE(gates->context, node->gate->latches, latch_count(gates, def))
               ? WG_OK
               : wg_fail_memory(gates->context);
}

static void leave(wg_gate_list *list, const wg_gate_state *gate) {
    size_t index = list->count - 1;
    while (list->items[index] != gate)
        index--;
    WG_ERASE(*list, index);
}

static void change_membership(wg_gate_list *list, wg_gate_state *gate, bool was, bool is) {
    if (was && !is)
        leave(list, gate);
    if (!was && is)
        list->items[list->count++] = gate;
}

static bool same_point(wg_vec2 a, wg_vec2 b) {
    return a.x == b.x && a.z == b.z;
}

static bool same_place(const wg_gate *a, const wg_gate *b) {
    return same_point(a->from, b->from) && same_point(a->to, b->to) && a->carrier == b->carrier;
}

static bool same_flap(const wg_gate *a, const wg_gate *b) {
    return same_point(a->pass_dir, b->pass_dir) && a->height == b->height &&
           a->thickness == b->thickness && a->ball_radius == b->ball_radius &&
           a->restitution == b->restitution && a->friction == b->friction && a->balls == b->balls &&
           a->rule == b->rule && a->carrier == b->carrier;
}

static void shape(wg_gates *gates, wg_gate_state *gate) {
    const wg_gate *def = gate->def;
    gate->line = wg_line_between(def->from, def->to, def->pass_dir);
    gate->sweep = def->ball_radius + def->height + def->thickness;
    gate->collider.friction = def->friction;
    gate->collider.restitution = def->restitution;
    wg_gate_jump(gates, gate, &gate->carried);
}

static void fit_latches(wg_gates *gates, wg_gate_state *gate, const wg_gate *before) {
    change_membership(&gates->multiball, gate, before && wg_watches_all(before),
                      wg_watches_all(gate->def));
    size_t count = latch_count(gates, gate->def);
    /* The two rules' latches mean different things. */
    size_t kept = before && before->rule == gate->def->rule ? count : 0;
    while (gate->latches.count > kept)
        wg_gate_set_latch(gates, gate, --gate->latches.count, 0);
    while (gate->latches.count < count)
        gate->latches.items[gate->latches.count++] = 0;
}

static void release(wg_gates *gates, wg_gate_state *gate) {
    wg_flap_release(gates, gate);
    for (size_t i = 0; i < gates->balls.count && i < gate->latches.count; i++) {
        if (!wg_by_shape(gate))
            wg_gate_wait_for(gates, gate, i, 0);
        else if (!(wg_latch(gate, i) & WG_LATCH_DROPPING))
            wg_gate_set_latch(gates, gate, i, wg_latch(gate, i) & WG_LATCH_THROUGH);
    }
}

static void define(wg_gates *gates, wg_gate_state *gate, wg_gate *def, wg_node *carrier) {
    const wg_gate *before = gate->def;
    bool was_solid = before && wg_gate_is_shut(gate);
    bool remade = !before || !same_flap(before, def);
    bool placed = !before || !same_place(before, def) || before->rule != def->rule ||
                  (def->rule == WG_RULE_SHAPE && !same_point(before->pass_dir, def->pass_dir));
    if (remade || placed) {
        wg_wake_riders(gates, gate);
        wg_gate_drop(gates, gate);
    }
    gate->node->components[WG_GATE] = def;
    gate->def = def;
    if (carrier != gate->carrier) {
        change_membership(&gates->carried, gate, gate->carrier, carrier);
        gate->carrier = carrier;
        if (carrier)
            gate->carried = wg_node_motion(gates->bodies, carrier);
    }
    /* The tree of flaps follows one that is only placed. That of strips also orders events, which a
     * save must repeat, so it is built anew. */
    if (remade || (placed && !wg_by_shape(gate) && !carrier))
        gates->store->outdated |= WG_OUTDATED_GATES;
    if (remade || placed) {
        shape(gates, gate);
        fit_latches(gates, gate, before);
    }
    if (!(gates->store->outdated & WG_OUTDATED_GATES) && wg_gate_add_body(gates, gate) != WG_OK)
        gates->store->outdated |= WG_OUTDATED_GATES;
    /* Looking for warnings visits every wall, which placing a gate on each frame must not. */
    gates->store->unchecked |= remade;
    if (placed)
        wg_gate_placed(gates, gate);

    if (!wg_by_shape(gate) && def->solid != was_solid)
        WG_EACH (i, gate->latches)
            wg_gate_set_latch(gates, gate, i, def->solid ? WG_LATCH_SHUT : 0);
    if (before && before->held_open && !def->held_open)
        release(gates, gate);
    gates->needs_test = true;
    wg_gate_sync_all(gates, gate);
}

static void destroy(wg_gates *gates, wg_node *node) {
    wg_gate_state *gate = node->gate;
    wg_wake_riders(gates, gate);
    wg_gate_drop(gates, gate);
    change_membership(&gates->multiball, gate, wg_watches_all(gate->def), false);
    change_membership(&gates->carried, gate, gate->carrier, false);
    leave(&gates->all, gate);
    wg_node_destroy(gates->store, gate->flap);
    wg_gate_free(gates, gate);
    node->gate = NULL;
    node->components[WG_GATE] = NULL;
    wg_outdate(gates->store, WG_OUTDATED_GATES);
}

wg_status wg_gate_write(void *part, wg_node *node, void *block) {
    wg_gates *gates = part;
    if (!block) {
        destroy(gates, node);
        return WG_OK;
    }
    wg_node *carrier;
    WG_TRY(wg_find_carrier(gates, node, block, &carrier));
    WG_TRY(reserve(gates, node, block));
    define(gates, node->gate, block, carrier);
    return WG_OK;
}

void wg_gate_read(void *part, const wg_node *node, void *value) {
    (void)part;
    ((wg_gate *)value)->solid = wg_gate_is_shut(node->gate);
}

void wg_gate_set_held_open(wg_gates *gates, wg_gate_state *gate, bool held_open) {
    wg_gate *def = gate->node->components[WG_GATE];
    bool released = def->held_open && !held_open;
    def->held_open = held_open;
    if (released)
        release(gates, gate);
    wg_gate_sync_all(gates, gate);
}

void wg_gate_drop_through(wg_gates *gates, wg_gate_state *gate, size_t ball) {
    wg_extent body = wg_last_extent(gates, gate, ball);
    bool in_span = wg_by_shape(gate)
                       ? wg_over_span(gates, gate, &body)
                       : wg_line_level(&gate->line, body.center.along, gate->def->ball_radius);
    if (!wg_gate_watches(gates, gate, ball) || !in_span || body.high.side <= 0 ||
        body.low.side > wg_depth(&body))
        return;
    unsigned kept = wg_by_shape(gate) ? WG_LATCH_THROUGH : WG_LATCH_THROUGH | WG_LATCH_SHUT;
    wg_gate_set_latch(gates, gate, ball, (wg_latch(gate, ball) & kept) | WG_LATCH_DROPPING);
    gate->wanted = gate->wanted && wg_gate_find_witness(gates, gate);
    wg_gate_sync(gates, gate);
    wg_gate_sync_ball(gates, gate, ball);
    const wg_node *node = gates->balls.items[ball].node;
    if (wg_is_bound(node) && gates->bodies->backend.wake)
        WG_CALL_ENGINE(gates->bodies, wake, node->body->collider.handle);
}

void wg_gate_shift(wg_gates *gates, wg_gate_state *gate, wg_vec3 offset) {
    wg_gate *def = gate->node->components[WG_GATE];
    if (gate->carrier) {
        gate->carried.position = v3_add(gate->carried.position, offset);
    } else {
        wg_gate_drop(gates, gate);
        def->from = (wg_vec2){def->from.x + offset.x, def->from.z + offset.z};
        def->to = (wg_vec2){def->to.x + offset.x, def->to.z + offset.z};
    }
    shape(gates, gate);
    wg_gate_sync_all(gates, gate);
}
