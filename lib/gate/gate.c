#include "gate/gate.h"

#include "gate/carrier.h"
#include "gate/flap.h"
#include "gate/flap_body.h"
#include "gate/judge.h"
#include "gate/latch.h"
#include "gate/placing.h"
#include "gate/riders.h"
#include "gate/strips.h"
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

static bool is_earlier_gate(const void *gate, const void *node) {
    return (*(wg_gate_state *const *)gate)->node->order < ((const wg_node *)node)->order;
}

static void change_membership(wg_gate_list *list, wg_gate_state *gate, bool was, bool is) {
    size_t place = WG_SEARCH(*list, gate->node, is_earlier_gate);
    if (was && !is)
        WG_DEQUE_ERASE(*list, place);
    if (!was && is)
        WG_INSERT(*list, place, gate);
}

static wg_status create(wg_gates *gates, wg_node *node, size_t latches) {
    wg_gate_state *gate = wg_allocate(gates->context, sizeof *gate);
    if (!gate)
        return wg_fail_memory(gates->context);
    wg_node *flap = NULL;
    bool has_room = WG_RESERVE(gates->context, gate->latches, latches) &&
                    WG_DEQUE_RESERVE(gates->context, gates->all, gates->all.count + 1) &&
                    wg_surfaces_reserve(gates->context, &gates->surfaces[WG_FLAPS]) &&
                    wg_gates_reserve(gates, 1);
    wg_status status = has_room ? create_flap(gates, node, &flap) : wg_fail_memory(gates->context);
    if (status != WG_OK) {
        wg_gate_free(gates, gate);
        return status;
    }
    gate->node = node;
    gate->flap = flap;
    gate->collider = (wg_collider){.node = node, .part = 1, .role = WG_ROLE_FLAP};
    gate->surface =
        (wg_surface){.id = node->key, .gate = gate, .faces = &gate->face, .face_count = 1};
    node->gate = flap->gate = gate;
    wg_surfaces_add(&gates->surfaces[WG_FLAPS], &gate->surface);
    change_membership(&gates->all, gate, false, true);
    return WG_OK;
}

/* All that can fail in giving a node this definition. */
static wg_status reserve(wg_gates *gates, wg_node *node, const wg_gate *def) {
    if (!wg_live_tree_reserve(gates->context, &gates->strips.tree) ||
        (def->carrier &&
         !WG_DEQUE_RESERVE(gates->context, gates->carried, gates->carried.count + 1)))
        return wg_fail_memory(gates->context);
    if (wg_watches_all(def) && !(node->gate && wg_watches_all(node->gate->def)))
        WG_TRY(wg_check_latch_limit(gates, node, gates->multiball_count + 1, gates->balls.count));
    if (!node->gate)
        return create(gates, node, latch_count(gates, def));
    return WG_RESERVE(gates->context, node->gate->latches, latch_count(gates, def))
               ? WG_OK
               : wg_fail_memory(gates->context);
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

static double or_else(double value, double automatic) {
    return value == WG_AUTO ? automatic : value;
}

/* A pinball gate is slick and springy. A platform grips, and does not bounce. */
static void shape(wg_gates *gates, wg_gate_state *gate) {
    const wg_gate *def = gate->def;
    gate->line = wg_line_between(def->from, def->to, def->pass_dir);
    gate->sweep = def->ball_radius + def->height + def->thickness;
    gate->collider.friction = or_else(def->friction, wg_by_shape(gate) ? 1 : 0.05);
    gate->collider.restitution = or_else(def->restitution, wg_by_shape(gate) ? 0 : 0.5);
    wg_gate_jump(gates, gate, &gate->carried);
    wg_strip_changed(gates, gate, !wg_by_shape(gate) && !gate->carrier);
}

static void fit_latches(wg_gates *gates, wg_gate_state *gate, const wg_gate *before) {
    gates->multiball_count += wg_watches_all(gate->def);
    gates->multiball_count -= before && wg_watches_all(before);
    gates->shape_count += wg_by_shape(gate);
    gates->shape_count -= before && before->rule == WG_RULE_SHAPE;
    size_t count = latch_count(gates, gate->def);
    /* The two rules' latches mean different things. */
    size_t kept = before && before->rule == gate->def->rule ? count : 0;
    while (gate->latches.count > kept)
        wg_set_latch(gates, gate, --gate->latches.count, (wg_latch){0});
    while (gate->latches.count < count)
        gate->latches.items[gate->latches.count++] = (wg_latch){0};
}

static void release(wg_gates *gates, wg_gate_state *gate) {
    wg_flap_release(gates, gate);
    wg_forget_catches(gates, &gate->surface);
    WG_EACH (i, gate->latches)
        wg_gate_wait_for(gates, gate, i, 0);
}

static void define(wg_gates *gates, wg_gate_state *gate, wg_gate *def, wg_node *carrier) {
    const wg_gate *before = gate->def;
    bool was_solid = before && gate->shut_count > 0;
    bool remade = !before || !same_flap(before, def);
    bool placed = !before || !same_place(before, def) || before->rule != def->rule ||
                  (def->rule == WG_RULE_SHAPE && !same_point(before->pass_dir, def->pass_dir));
    if (remade || placed)
        wg_gate_drop(gates, gate);
    gate->node->components[WG_GATE] = def;
    gate->def = def;
    gate->surface.active = wg_by_shape(gate) && !def->held_open;
    if (wg_by_shape(gate))
        wg_gates_follow_all(gates);
    if (carrier != gate->carrier) {
        change_membership(&gates->carried, gate, gate->carrier, carrier);
        gate->carrier = carrier;
        if (carrier)
            gate->carried = wg_node_motion(gates->bodies, carrier);
    }
    if (remade || placed) {
        shape(gates, gate);
        fit_latches(gates, gate, before);
    }
    if (remade && gate->node->order < gates->checked_before)
        gates->checked_before = gate->node->order;
    gates->store->unchecked |= remade;
    if (placed)
        wg_gate_placed(gates, gate);

    /* A gate that changes its rule starts open, whatever `solid` read under the old one. */
    bool writes_solid = def->solid != was_solid && !(before && before->rule != def->rule);
    if (!wg_by_shape(gate) && writes_solid)
        WG_EACH (i, gate->latches)
            wg_set_latch(gates, gate, i,
                         (wg_latch){.state = def->solid ? WG_LATCH_SHUT : WG_LATCH_OPEN});
    if (before && before->held_open && !def->held_open)
        release(gates, gate);
    gates->needs_test = true;
    wg_gate_reconcile(gates, gate);
}

static void destroy(wg_gates *gates, wg_node *node) {
    wg_gate_state *gate = node->gate;
    wg_gate_drop(gates, gate);
    gates->multiball_count -= wg_watches_all(gate->def);
    gates->shape_count -= wg_by_shape(gate);
    change_membership(&gates->carried, gate, gate->carrier, false);
    change_membership(&gates->all, gate, true, false);
    wg_strip_changed(gates, gate, false);
    wg_surfaces_remove(&gates->surfaces[WG_FLAPS], &gate->surface);
    wg_node_destroy(gates->store, gate->flap);
    wg_gate_free(gates, gate);
    node->gate = NULL;
    node->components[WG_GATE] = NULL;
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
    const wg_gates *gates = part;
    const wg_gate_state *gate = node->gate;
    bool shut = gate->shut_count > 0;
    for (size_t i = 0; wg_by_shape(gate) && !shut && i < gates->balls.count; i++)
        shut = wg_gate_is_shut_for(gates, gate, gates->balls.items[i]);
    ((wg_gate *)value)->solid = shut;
}

void wg_gate_set_held_open(wg_gates *gates, wg_gate_state *gate, bool held_open) {
    wg_gate *def = gate->node->components[WG_GATE];
    bool released = def->held_open && !held_open;
    def->held_open = held_open;
    gate->surface.active = wg_by_shape(gate) && !held_open;
    if (released)
        release(gates, gate);
    wg_gate_reconcile(gates, gate);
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
    wg_gate_reconcile(gates, gate);
}
