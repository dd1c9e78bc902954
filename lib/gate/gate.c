/* A gate's lifetime and its public calls. */
#include "gate/gate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static wg_status create_flap(wg_world *world, wg_node *node, wg_node **flap) {
    size_t size = strlen(node->name) + sizeof "_flap";
    char *name = malloc(size);
    if (!name)
        return wg_fail_memory(world);
    (void)snprintf(name, size, "%s_flap", node->name);
    wg_status status = wg_node_create(world, name, node, flap);
    free(name);
    return status;
}

static size_t latch_count(const wg_world *world, const wg_gate *def) {
    return def->balls == WG_BALLS_EACH ? world->balls.count : 1;
}

static wg_status create(wg_world *world, wg_node *node, size_t latches) {
    wg_gate_state *gate = calloc(1, sizeof *gate);
    if (!gate)
        return wg_fail_memory(world);
    wg_node *flap = NULL;
    wg_status status =
        WG_RESERVE(gate->latches, latches) && WG_RESERVE(world->gates, world->gates.count + 1)
            ? create_flap(world, node, &flap)
            : wg_fail_memory(world);
    if (status != WG_OK) {
        wg_gate_free(gate);
        return status;
    }
    gate->node = node;
    gate->flap = flap;
    gate->collider = (wg_collider){.node = node, .part = 1, .role = WG_ROLE_FLAP};
    node->gate = flap->gate = gate;
    size_t place = world->gates.count;
    while (place > 0 && world->gates.items[place - 1]->node->order > node->order)
        place--;
    WG_INSERT(world->gates, place, gate);
    return WG_OK;
}

wg_status wg_gate_reserve(wg_world *world, wg_node *node, const wg_gate *def) {
    if (def->balls == WG_BALLS_EACH && !(node->gate && node->gate->def->balls == WG_BALLS_EACH)) {
        size_t total = world->multiball_gates.count + 1;
        WG_TRY(wg_check_latch_limit(world, node, total, world->balls.count));
        if (!WG_RESERVE(world->multiball_gates, total))
            return wg_fail_memory(world);
    }
    if (!node->gate)
        return create(world, node, latch_count(world, def));
    return WG_RESERVE(node->gate->latches, latch_count(world, def)) ? WG_OK : wg_fail_memory(world);
}

static size_t index_in(wg_gate_state *const *gates, size_t count, const wg_gate_state *gate) {
    while (gates[--count] != gate)
        continue;
    return count;
}

static void leave_multiball(wg_world *world, const wg_gate_state *gate) {
    size_t index = index_in(world->multiball_gates.items, world->multiball_gates.count, gate);
    WG_ERASE(world->multiball_gates, index);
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
    gate->origin = from;
    gate->sweep = def->ball_radius + def->height + def->thickness;
    gate->length = hypot(to.x - from.x, to.z - from.z);
    gate->along = v3((to.x - from.x) / gate->length, 0, (to.z - from.z) / gate->length);
    gate->normal = v3(-gate->along.z, 0, gate->along.x);
    if (v3_dot(gate->normal, v3_on_table(def->pass_dir, 0)) < 0)
        gate->normal = v3_scale(gate->normal, -1);

    /* Its face is on the line. Centred, it would appear inside the ball and kick it. */
    wg_vec3 back = v3_scale(gate->normal, -def->thickness / 2);
    wg_segment_shape(&gate->collider, v3_add(from, back), v3_add(to, back), def->thickness);
    gate->collider.friction = def->friction;
    gate->collider.restitution = def->restitution;
}

static void fit_latches(wg_world *world, wg_gate_state *gate, const wg_gate *before) {
    bool was_each = before && before->balls == WG_BALLS_EACH;
    if (was_each && gate->def->balls != WG_BALLS_EACH)
        leave_multiball(world, gate);
    if (!was_each && gate->def->balls == WG_BALLS_EACH)
        world->multiball_gates.items[world->multiball_gates.count++] = gate;

    size_t count = latch_count(world, gate->def);
    while (gate->latches.count > count)
        wg_gate_set_latch(world, gate, --gate->latches.count, 0);
    while (gate->latches.count < count)
        gate->latches.items[gate->latches.count++] = 0;
}

static void release(wg_world *world, wg_gate_state *gate) {
    wg_flap_release(world, gate);
    for (size_t i = 0; i < world->balls.count && wg_gate_watches(gate, i); i++)
        wg_gate_spare(world, gate, i, wg_ball_radius(world->balls.items[i].node));
}

/* A failure here leaves the gate dirty, and the next frame reports it. */
static void follow_in_engine(wg_world *world, wg_gate_state *gate) {
    wg_gate_sync(world, gate);
    if (world->attached && gate->blocked_count && !gate->collider.handle)
        (void)wg_prepare(world);
}

void wg_gate_define(wg_world *world, wg_node *node, const wg_gate *before) {
    wg_gate_state *gate = node->gate;
    bool was_solid = gate->shut_count > 0;
    gate->def = node->components[WG_GATE];
    if (!before || !same_flap(before, gate->def)) {
        wg_gate_drop(world, gate);
        shape(gate);
        fit_latches(world, gate, before);
        wg_touch(world, WG_DIRTY_FIXED);
    }
    if (gate->def->solid != was_solid)
        WG_EACH (i, gate->latches)
            wg_gate_set_latch(world, gate, i, gate->def->solid ? WG_LATCH_SHUT : 0);
    if (before && before->held_open && !gate->def->held_open)
        release(world, gate);
    world->retest = true;
    follow_in_engine(world, gate);
}

void wg_gate_free(wg_gate_state *gate) {
    free(gate->latches.items);
    free(gate);
}

void wg_gate_remove(wg_world *world, wg_node *node) {
    wg_gate_state *gate = node->gate;
    wg_gate_drop(world, gate);
    if (gate->def->balls == WG_BALLS_EACH)
        leave_multiball(world, gate);
    size_t index = index_in(world->gates.items, world->gates.count, gate);
    WG_ERASE(world->gates, index);
    wg_node_destroy(world, gate->flap);
    wg_gate_free(gate);
    node->gate = NULL;
    wg_touch(world, WG_DIRTY_FIXED);
}

wg_status wg_lookup_gate(wg_world *world, wg_entity entity, wg_gate_state **gate) {
    wg_node *node;
    WG_TRY(wg_lookup(world, entity, &node));
    *gate = node->gate;
    if (!*gate)
        return wg_fail(world, WG_ERROR_NOT_FOUND, "%s has no PinballGate", node->name);
    return WG_OK;
}

wg_status wg_gate_scale(wg_gate *gate, double ball_radius) {
    if (!gate || !(ball_radius > 0 && ball_radius <= WG_MAX_COORDINATE))
        return WG_ERROR_INVALID;
    const wg_gate *usual = wg_components[WG_GATE].defaults;
    gate->ball_radius = ball_radius;
    gate->height = usual->height * (ball_radius / usual->ball_radius);
    gate->thickness = usual->thickness * (ball_radius / usual->ball_radius);
    return WG_OK;
}

wg_status wg_gate_hold_open(wg_world *world, wg_entity gate, bool held_open) {
    wg_gate_state *state;
    WG_TRY(wg_lookup_gate(world, gate, &state));
    WG_TRY(wg_require_unlocked(world));
    wg_gate *def = state->node->components[WG_GATE];
    bool released = def->held_open && !held_open;
    def->held_open = held_open;
    if (released)
        release(world, state);
    follow_in_engine(world, state);
    return WG_OK;
}

wg_status wg_get_latch(wg_world *world, wg_entity gate, wg_entity ball, bool *shut) {
    wg_gate_state *state;
    wg_node *node;
    WG_TRY(wg_lookup_gate(world, gate, &state));
    WG_TRY(wg_lookup(world, ball, &node));
    WG_REQUIRE(world, shut);
    size_t index = wg_ball_index(world, node);
    *shut = (node->tags & WG_TAG_BALL) && wg_gate_watches(state, index) &&
            (state->latches.items[index] & WG_LATCH_SHUT);
    return WG_OK;
}
