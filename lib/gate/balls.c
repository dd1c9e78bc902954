#include "gate/balls.h"

#include "base/error.h"
#include "body/pose.h"
#include "gate/carrier.h"
#include "gate/flap_body.h"
#include "gate/latch.h"
#include "gate/strip_rule.h"
#include <float.h>

/* A latch is a byte, for every ball at every multiball gate. */
#define MOST_LATCHES ((size_t)1 << 24)

void wg_gate_wait_for(wg_gates *gates, wg_gate_state *gate, size_t ball, double share) {
    const wg_node *node = gates->balls.items[ball].node;
    unsigned latch = wg_latch(gate, ball);
    if (wg_by_shape(gate) || !(latch & WG_LATCH_SHUT) || !wg_node_has_pose(node))
        return;
    wg_corner corners[WG_BOX_CORNERS];
    wg_figure figure =
        wg_is_bound(node) ? gates->balls.items[ball].figure : wg_own_figure(node, corners);
    wg_quat rotation = node->body ? node->body->motion.rotation : QUAT_IDENTITY;
    wg_extent body = wg_extent_of(&figure, wg_ball_center(node), rotation, &gate->axes);
    if (body.center.side < wg_strip_clearance(node, &body) * (1 - share) &&
        wg_spot_level(gates, gate, body.center, wg_strip_drop(gates, node, &body)))
        wg_gate_set_latch(gates, gate, ball, latch | WG_LATCH_WAITING);
}

static void start_afresh(wg_gates *gates, wg_gate_state *gate, size_t ball) {
    wg_set_arrived(gate, ball, false);
    wg_gate_set_latch(gates, gate, ball,
                      wg_by_shape(gate) ? 0 : wg_latch(gate, ball) & WG_LATCH_SHUT);
    if (ball < gates->balls.count)
        wg_gate_wait_for(gates, gate, ball, 2 * WG_RESTING); /* one that only rests is still held */
}

void wg_ball_read_figure(wg_gates *gates, wg_ball *ball, void *flap) {
    wg_body *body = ball->node->body;
    if (!wg_read_figure(gates->bodies, body->collider.handle, flap, &ball->figure))
        gates->store->short_of_memory = gates->needs_test = true;
    body->form.radius = body->inner_radius = body->outer_radius = ball->figure.inner;
}

static void place_ball(wg_gates *gates, size_t index, bool keeps_latches) {
    wg_ball *ball = &gates->balls.items[index];
    const wg_body *body = ball->node->body;
    ball->last = wg_ball_center(ball->node);
    ball->last_rotation = body ? body->motion.rotation : QUAT_IDENTITY;
    ball->last_velocity = V3_ZERO;
    ball->stride = 0;
    if (wg_is_bound(ball->node))
        wg_ball_read_figure(gates, ball, NULL);
    gates->needs_test = true;

    const wg_gate_list *watching = index == 0 ? &gates->all : &gates->multiball;
    for (size_t i = watching->count; i-- > 0;) {
        wg_gate_state *gate = watching->items[i];
        if (keeps_latches)
            wg_gate_wait_for(gates, gate, index, 2 * WG_RESTING);
        else
            start_afresh(gates, gate, index);
        if (wg_by_shape(gate))
            gate->wanted = wg_latch_holds(wg_last_latch(gates, gate, index)) ||
                           (gate->wanted && wg_gate_find_witness(gates, gate));
        wg_gate_sync(gates, gate);
    }
    wg_ball_sync(gates, index, NULL);
}

void wg_ball_placed(wg_gates *gates, const wg_node *node) {
    place_ball(gates, wg_ball_index(gates, node), false);
}

void wg_gate_placed(wg_gates *gates, wg_gate_state *gate) {
    WG_EACH (i, gate->latches)
        start_afresh(gates, gate, i);
    gate->wanted = wg_by_shape(gate) && wg_gate_find_witness(gates, gate);
    gates->needs_test = true;
}

/* The same but for the rounding of an engine that keeps floats. */
static bool is_about_at(wg_vec3 a, wg_vec3 b) {
    return v3_length(v3_sub(a, b)) <= 4 * FLT_EPSILON * v3_length(a);
}

static bool is_about_turned(wg_quat a, wg_quat b) {
    wg_quat turn = quat_mul(a, quat_inverse(b));
    return v3_length(v3(turn.x, turn.y, turn.z)) <= 4 * FLT_EPSILON;
}

static void place_carrier(wg_gates *gates, const wg_node *node, bool may_stay) {
    WG_EACH (i, gates->carried) {
        wg_gate_state *gate = gates->carried.items[i];
        if (gate->carrier != node)
            continue;
        wg_motion before = gate->carried;
        wg_gate_jump_to_carrier(gates, gate);
        if (!may_stay || !is_about_at(before.position, gate->carried.position) ||
            !is_about_turned(before.rotation, gate->carried.rotation))
            wg_gate_placed(gates, gate);
        wg_gate_sync_all(gates, gate);
    }
}

void wg_carrier_placed(wg_gates *gates, const wg_node *node) {
    place_carrier(gates, node, false);
}

void wg_gates_take_up(wg_gates *gates, const wg_node *node) {
    place_carrier(gates, node, true);
    if (!(node->tags & WG_TAG_BALL))
        return;
    size_t index = wg_ball_index(gates, node);
    place_ball(gates, index, is_about_at(gates->balls.items[index].last, wg_ball_center(node)));
}

static uint64_t key_of(const wg_gates *gates, const void *body) {
    return gates->bodies->backend.body_ids ? *(const uint64_t *)body : (uintptr_t)body;
}

static bool has_lower_key(const void *ball, const void *key) {
    return ((const wg_bound_ball *)ball)->key < *(const uint64_t *)key;
}

static size_t place_of_key(const wg_gates *gates, uint64_t key) {
    return WG_SEARCH(gates->bound, &key, has_lower_key);
}

bool wg_gate_stops_body(const wg_gates *gates, const wg_gate_state *gate, const void *body) {
    uint64_t key = key_of(gates, body);
    const wg_node *carrier = gate->carrier;
    if (carrier && wg_is_bound(carrier) && key == key_of(gates, carrier->body->collider.handle))
        return false;
    size_t place = place_of_key(gates, key);
    if (place == gates->bound.count || gates->bound.items[place].key != key)
        return gate->in_engine;
    return wg_gate_stops(gates, gate, gates->bound.items[place].node);
}

static void list_bound(wg_gates *gates, wg_ball *ball) {
    const wg_body *body = ball->node->body;
    uint64_t key = key_of(gates, body->collider.handle);
    size_t place = place_of_key(gates, key);
    WG_INSERT(gates->bound, place, ((wg_bound_ball){key, ball->node}));
    ball->figure.center = V3_ZERO;
    ball->figure.inner = ball->figure.outer = body->outer_radius;
    wg_ball_read_figure(gates, ball, NULL);
}

static void unlist_bound(wg_gates *gates, const wg_node *node) {
    size_t place = place_of_key(gates, key_of(gates, node->body->collider.handle));
    while (gates->bound.items[place].node != node)
        place++;
    WG_ERASE(gates->bound, place);
}

void wg_gates_bound(wg_gates *gates, wg_node *node) {
    if (node->tags & WG_TAG_BALL)
        list_bound(gates, &gates->balls.items[wg_ball_index(gates, node)]);
}

void wg_gates_unbinding(wg_gates *gates, const wg_node *node) {
    wg_end_exemptions(gates, node);
    if (node->tags & WG_TAG_BALL)
        unlist_bound(gates, node);
}

wg_status wg_check_latch_limit(wg_gates *gates, const wg_node *node, size_t multiball,
                               size_t balls) {
    if (balls && multiball > MOST_LATCHES / balls)
        return wg_fail(
            gates->context, WG_ERROR_LIMIT,
            "%s: balls times gates with \"balls\": \"each\" or \"rule\": \"shape\" is at "
            "most 16,777,216",
            node->name);
    return WG_OK;
}

/* The gates that watch one ball may now be looking at another. */
static void change_first_ball(wg_gates *gates) {
    gates->edition++;
    WG_EACH (i, gates->all)
        wg_gate_sync_all(gates, gates->all.items[i]);
}

wg_status wg_ball_add(wg_gates *gates, wg_node *node) {
    size_t total = gates->balls.count + 1;
    WG_TRY(wg_check_latch_limit(gates, node, gates->multiball.count, total));
    if (!WG_RESERVE(gates->context, gates->balls, total) ||
        !WG_RESERVE(gates->context, gates->bound, total))
        return wg_fail_memory(gates->context);
    WG_EACH (i, gates->multiball)
        if (!WG_RESERVE(gates->context, gates->multiball.items[i]->latches, total))
            return wg_fail_memory(gates->context);

    size_t ball = wg_ball_index(gates, node);
    bool displaces = ball == 0 && total > 1;
    if (displaces)
        wg_end_exemptions(gates, gates->balls.items[0].node);
    WG_INSERT(gates->balls, ball, (wg_ball){.node = node});
    node->tags |= WG_TAG_BALL;
    WG_EACH (i, gates->multiball)
        WG_INSERT(gates->multiball.items[i]->latches, ball, 0);
    wg_outdate_node(gates->store, node, WG_OUTDATED_MOVERS);
    if (wg_is_bound(node))
        list_bound(gates, &gates->balls.items[ball]);
    place_ball(gates, ball, false);
    if (displaces)
        change_first_ball(gates);
    return WG_OK;
}

/* The engine is told last, since the game's handlers may then look at the world. */
void wg_ball_remove(wg_gates *gates, wg_node *node) {
    size_t ball = wg_ball_index(gates, node);
    if (wg_is_bound(node))
        wg_gates_unbinding(gates, node);
    WG_EACH (i, gates->multiball) {
        wg_gate_set_latch(gates, gates->multiball.items[i], ball, 0);
        WG_ERASE(gates->multiball.items[i]->latches, ball);
    }
    node->tags &= ~WG_TAG_BALL;
    wg_release(gates->context, gates->balls.items[ball].figure.corners);
    WG_ERASE(gates->balls, ball);
    gates->needs_test = true;
    wg_outdate_node(gates->store, node, WG_OUTDATED_MOVERS);

    /* A gate that watched it stays as it is, and turns to the next ball. */
    for (size_t i = 0; ball == 0 && i < gates->all.count; i++)
        if (!wg_watches_all(gates->all.items[i]->def))
            start_afresh(gates, gates->all.items[i], 0);
    WG_EACH (i, gates->multiball) {
        wg_gate_state *gate = gates->multiball.items[i];
        gate->wanted = gate->wanted && wg_gate_find_witness(gates, gate);
        wg_gate_sync(gates, gate);
    }
    if (ball == 0)
        change_first_ball(gates);
    WG_EACH (i, gates->carried)
        if (gates->carried.items[i]->carrier == node)
            wg_gate_sync_all(gates, gates->carried.items[i]);
}
