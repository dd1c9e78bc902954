#include "gate/gate.h"

#include "body/pose.h"
#include "body/wall.h"
#include "gate/flap.h"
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
    return def->balls == WG_BALLS_EACH ? gates->balls.count : 1;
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
    if (def->balls == WG_BALLS_EACH && !(node->gate && node->gate->def->balls == WG_BALLS_EACH)) {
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

static size_t index_in(wg_gate_state *const *gates, size_t count, const wg_gate_state *gate) {
    while (gates[--count] != gate)
        continue;
    return count;
}

static void leave_multiball(wg_gates *gates, const wg_gate_state *gate) {
    size_t index = index_in(gates->multiball.items, gates->multiball.count, gate);
    WG_ERASE(gates->multiball, index);
}

static bool same_flap(const wg_gate *a, const wg_gate *b) {
    return a->from.x == b->from.x && a->from.z == b->from.z && a->to.x == b->to.x &&
           a->to.z == b->to.z && a->pass_dir.x == b->pass_dir.x && a->pass_dir.z == b->pass_dir.z &&
           a->height == b->height && a->thickness == b->thickness &&
           a->ball_radius == b->ball_radius && a->restitution == b->restitution &&
           a->friction == b->friction && a->balls == b->balls;
}

static void shape(wg_gate_state *gate) {
    const wg_gate *def = gate->def;
    wg_vec3 from = v3_on_table(def->from, 0);
    wg_vec3 to = v3_on_table(def->to, 0);
    gate->line = wg_line_between(def->from, def->to, def->pass_dir);
    gate->sweep = def->ball_radius + def->height + def->thickness;

    /* Its face is on the line. Centred, it would appear inside the ball and kick it. */
    wg_vec3 back = v3_scale(gate->line.normal, -def->thickness / 2);
    wg_segment_shape(&gate->collider, v3_add(from, back), v3_add(to, back), def->thickness);
    gate->collider.friction = def->friction;
    gate->collider.restitution = def->restitution;
}

static void fit_latches(wg_gates *gates, wg_gate_state *gate, const wg_gate *before) {
    bool was_each = before && before->balls == WG_BALLS_EACH;
    if (was_each && gate->def->balls != WG_BALLS_EACH)
        leave_multiball(gates, gate);
    if (!was_each && gate->def->balls == WG_BALLS_EACH)
        gates->multiball.items[gates->multiball.count++] = gate;

    size_t count = latch_count(gates, gate->def);
    while (gate->latches.count > count)
        wg_gate_set_latch(gates, gate, --gate->latches.count, 0);
    while (gate->latches.count < count)
        gate->latches.items[gate->latches.count++] = 0;
}

static void release(wg_gates *gates, wg_gate_state *gate) {
    wg_flap_release(gates, gate);
    for (size_t i = 0; i < gates->balls.count && wg_gate_watches(gate, i); i++)
        wg_gate_wait_for(gates, gate, i, wg_ball_radius(gates->balls.items[i].node));
}

/* A failure here leaves the gates outdated, and the next frame reports it. */
static void follow_in_engine(wg_gates *gates, wg_gate_state *gate) {
    wg_gate_sync(gates, gate);
    if (gates->bodies->attached && gate->blocked_count && !gate->collider.handle)
        (void)wg_gates_rebuild(gates);
}

static void define(wg_gates *gates, wg_node *node, const wg_gate *before) {
    wg_gate_state *gate = node->gate;
    bool was_solid = gate->shut_count > 0;
    gate->def = node->components[WG_GATE];
    if (!before || !same_flap(before, gate->def)) {
        wg_gate_drop(gates, gate);
        shape(gate);
        fit_latches(gates, gate, before);
        wg_outdate(gates->store, WG_OUTDATED_GATES);
    }
    if (gate->def->solid != was_solid)
        WG_EACH (i, gate->latches)
            wg_gate_set_latch(gates, gate, i, gate->def->solid ? WG_LATCH_SHUT : 0);
    if (before && before->held_open && !gate->def->held_open)
        release(gates, gate);
    gates->needs_test = true;
    follow_in_engine(gates, gate);
}

static void destroy(wg_gates *gates, wg_node *node) {
    wg_gate_state *gate = node->gate;
    wg_gate_drop(gates, gate);
    if (gate->def->balls == WG_BALLS_EACH)
        leave_multiball(gates, gate);
    size_t index = index_in(gates->all.items, gates->all.count, gate);
    WG_ERASE(gates->all, index);
    wg_node_destroy(gates->store, gate->flap);
    wg_gate_free(gates, gate);
    node->gate = NULL;
    wg_outdate(gates->store, WG_OUTDATED_GATES);
}

wg_status wg_gate_write(void *part, wg_node *node, void *block) {
    wg_gates *gates = part;
    if (block)
        WG_TRY(reserve(gates, node, block));
    else
        destroy(gates, node);
    const wg_gate *before = node->components[WG_GATE];
    node->components[WG_GATE] = block;
    if (block)
        define(gates, node, before);
    return WG_OK;
}

void wg_gate_read(void *part, const wg_node *node, void *value) {
    (void)part;
    ((wg_gate *)value)->solid = node->gate->shut_count > 0;
}

void wg_gate_set_held_open(wg_gates *gates, wg_gate_state *gate, bool held_open) {
    wg_gate *def = gate->node->components[WG_GATE];
    bool released = def->held_open && !held_open;
    def->held_open = held_open;
    if (released)
        release(gates, gate);
    follow_in_engine(gates, gate);
}
