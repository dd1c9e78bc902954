#include "gate/latch.h"

#include "base/error.h"
#include "body/pose.h"

/* A latch is a byte, for every ball at every multiball gate. */
#define MOST_LATCHES ((size_t)1 << 24)

size_t wg_ball_index(const wg_gates *gates, const wg_node *node) {
    size_t low = 0;
    for (size_t high = gates->balls.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (gates->balls.items[middle].node->order < node->order)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void wg_gate_set_latch(wg_gates *gates, wg_gate_state *gate, size_t index, unsigned latch) {
    uint8_t *stored = &gate->latches.items[index];
    if (((*stored ^ latch) & WG_LATCH_SAVED) && index < gates->balls.count)
        gates->balls.items[index].shortlist.current = false;
    gate->shut_count -= *stored & WG_LATCH_SHUT;
    gate->blocked_count -= wg_latch_blocks(*stored);
    *stored = (uint8_t)((latch & WG_LATCH_SAVED) | (*stored & WG_LATCH_EXEMPT));
    gate->shut_count += *stored & WG_LATCH_SHUT;
    gate->blocked_count += wg_latch_blocks(*stored);
}

void wg_gate_load_latch(wg_gates *gates, wg_gate_state *gate, size_t index, uint8_t latch) {
    wg_gate_set_latch(gates, gate, index, latch);
    gates->store->outdated |= WG_OUTDATED_GATES;
}

bool wg_gate_stops(const wg_gates *gates, const wg_gate_state *gate, const wg_node *node) {
    if (!gate->in_engine || gate->def->balls == WG_BALLS_FIRST)
        return gate->in_engine;
    return (node->tags & WG_TAG_BALL) &&
           wg_latch_blocks(gate->latches.items[wg_ball_index(gates, node)]);
}

static bool set_exempt(wg_gates *gates, wg_gate_state *gate, size_t ball, bool exempt) {
    uint8_t *latch = &gate->latches.items[ball];
    if (exempt == ((*latch & WG_LATCH_EXEMPT) != 0))
        return true;
    void *body = gates->balls.items[ball].node->body->collider.handle;
    if (!gates->bodies->backend.exempt(gates->bodies->engine, gate->collider.handle, body, exempt))
        return false;
    *latch ^= WG_LATCH_EXEMPT;
    return true;
}

bool wg_gate_sync(wg_gates *gates, wg_gate_state *gate) {
    if (!gate->collider.handle)
        return true;
    bool solid = gate->blocked_count && !gate->def->held_open;
    if (solid != gate->in_engine)
        gates->bodies->backend.set_solid(gates->bodies->engine, gate->collider.handle, solid);
    gate->in_engine = solid;

    /* An owned engine needs no exemptions: it collides only the pairs that it is given. */
    bool done = true;
    if (gates->bodies->attached && gate->def->balls == WG_BALLS_EACH)
        WG_EACH (i, gate->latches) {
            const wg_body *body = gates->balls.items[i].node->body;
            if (body && body->bound)
                done &=
                    set_exempt(gates, gate, i, solid && !wg_latch_blocks(gate->latches.items[i]));
        }
    if (!done)
        gates->store->outdated |= WG_OUTDATED_GATES;
    return done;
}

void wg_gate_drop(wg_gates *gates, wg_gate_state *gate) {
    WG_EACH (i, gate->latches)
        set_exempt(gates, gate, i, false);
    wg_collider_drop(gates->bodies, &gate->collider);
    gate->in_engine = false;
}

void wg_ball_unbind(wg_gates *gates, const wg_node *node) {
    size_t ball = wg_ball_index(gates, node);
    WG_EACH (i, gates->multiball)
        set_exempt(gates, gates->multiball.items[i], ball, false);
}

void wg_gate_wait_for(wg_gates *gates, wg_gate_state *gate, size_t ball, double clearance) {
    const wg_node *node = gates->balls.items[ball].node;
    wg_spot spot = wg_spot_of(gate, wg_ball_center(node));
    uint8_t latch = gate->latches.items[ball];
    if ((latch & WG_LATCH_SHUT) && wg_node_has_pose(node) && spot.side < clearance &&
        wg_spot_level(gate, spot, wg_ball_radius(node)))
        wg_gate_set_latch(gates, gate, ball, latch | WG_LATCH_WAITING);
}

static void place_ball(wg_gates *gates, size_t ball) {
    const wg_node *node = gates->balls.items[ball].node;
    gates->balls.items[ball].last = wg_ball_center(node);
    gates->needs_test = true;
    wg_gate_state **watching = ball == 0 ? gates->all.items : gates->multiball.items;
    for (size_t i = ball == 0 ? gates->all.count : gates->multiball.count; i-- > 0;) {
        wg_gate_set_latch(gates, watching[i], ball,
                          watching[i]->latches.items[ball] & WG_LATCH_SHUT);
        /* A ball that is only resting on the flap is still held by it. */
        wg_gate_wait_for(gates, watching[i], ball, wg_ball_radius(node) / 2);
        wg_gate_sync(gates, watching[i]);
    }
}

void wg_ball_placed(wg_gates *gates, const wg_node *node) {
    place_ball(gates, wg_ball_index(gates, node));
}

wg_status wg_check_latch_limit(wg_gates *gates, const wg_node *node, size_t multiball,
                               size_t balls) {
    if (balls && multiball > MOST_LATCHES / balls)
        return wg_fail(gates->context, WG_ERROR_LIMIT,
                       "%s: balls times gates with \"balls\": \"each\" is at most 16,777,216",
                       node->name);
    return WG_OK;
}

wg_status wg_ball_add(wg_gates *gates, wg_node *node) {
    size_t total = gates->balls.count + 1;
    WG_TRY(wg_check_latch_limit(gates, node, gates->multiball.count, total));
    if (!WG_RESERVE(gates->context, gates->balls, total))
        return wg_fail_memory(gates->context);
    WG_EACH (i, gates->multiball)
        if (!WG_RESERVE(gates->context, gates->multiball.items[i]->latches, total))
            return wg_fail_memory(gates->context);

    size_t ball = wg_ball_index(gates, node);
    WG_INSERT(gates->balls, ball, (wg_ball){.node = node});
    WG_EACH (i, gates->multiball)
        WG_INSERT(gates->multiball.items[i]->latches, ball, 0);
    place_ball(gates, ball);
    wg_outdate(gates->store, WG_OUTDATED_MOVERS);
    return WG_OK;
}

void wg_ball_remove(wg_gates *gates, wg_node *node) {
    size_t ball = wg_ball_index(gates, node);
    wg_ball_unbind(gates, node);
    node->tags &= ~WG_TAG_BALL;
    WG_ERASE(gates->balls, ball);
    WG_EACH (i, gates->multiball) {
        wg_gate_state *gate = gates->multiball.items[i];
        wg_gate_set_latch(gates, gate, ball, 0);
        WG_ERASE(gate->latches, ball);
        wg_gate_sync(gates, gate);
    }

    /* A gate that watched it stays as it is, and turns to the next ball. */
    for (size_t i = 0; ball == 0 && i < gates->all.count; i++) {
        wg_gate_state *gate = gates->all.items[i];
        if (gate->def->balls == WG_BALLS_EACH)
            continue;
        wg_gate_set_latch(gates, gate, 0, gate->latches.items[0] & WG_LATCH_SHUT);
        if (gates->balls.count)
            wg_gate_wait_for(gates, gate, 0, wg_ball_radius(gates->balls.items[0].node) / 2);
        wg_gate_sync(gates, gate);
    }
    gates->needs_test = true;
    wg_outdate(gates->store, WG_OUTDATED_MOVERS);
}
