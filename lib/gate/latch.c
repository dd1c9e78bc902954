/* The balls, each gate's latch for each, and the flap's body that follows the latches. */
#include "gate/gate.h"

/* A latch is a byte, for every ball at every multiball gate. */
#define MOST_LATCHES ((size_t)1 << 24)

size_t wg_ball_index(const wg_world *world, const wg_node *node) {
    size_t low = 0;
    for (size_t high = world->balls.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (world->balls.items[middle].node->order < node->order)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void wg_gate_set_latch(wg_world *world, wg_gate_state *gate, size_t index, unsigned latch) {
    uint8_t *stored = &gate->latches.items[index];
    if (((*stored ^ latch) & WG_LATCH_SAVED) && index < world->balls.count)
        world->balls.items[index].shortlist.current = false;
    gate->shut_count -= *stored & WG_LATCH_SHUT;
    gate->blocked_count -= wg_latch_blocks(*stored);
    *stored = (uint8_t)((latch & WG_LATCH_SAVED) | (*stored & WG_LATCH_EXEMPT));
    gate->shut_count += *stored & WG_LATCH_SHUT;
    gate->blocked_count += wg_latch_blocks(*stored);
}

void wg_gate_load_latch(wg_world *world, wg_gate_state *gate, size_t index, uint8_t latch) {
    wg_gate_set_latch(world, gate, index, latch);
    world->dirty |= WG_DIRTY_FIXED;
}

bool wg_gate_stops(const wg_world *world, const wg_gate_state *gate, const wg_node *node) {
    if (!gate->in_engine || gate->def->balls == WG_BALLS_FIRST)
        return gate->in_engine;
    return (node->tags & WG_TAG_BALL) &&
           wg_latch_blocks(gate->latches.items[wg_ball_index(world, node)]);
}

static bool set_exempt(wg_world *world, wg_gate_state *gate, size_t ball, bool exempt) {
    uint8_t *latch = &gate->latches.items[ball];
    if (exempt == ((*latch & WG_LATCH_EXEMPT) != 0))
        return true;
    void *body = world->balls.items[ball].node->body->collider.handle;
    if (!world->backend.exempt(world->engine, gate->collider.handle, body, exempt))
        return false;
    *latch ^= WG_LATCH_EXEMPT;
    return true;
}

bool wg_gate_sync(wg_world *world, wg_gate_state *gate) {
    if (!gate->collider.handle)
        return true;
    bool solid = gate->blocked_count && !gate->def->held_open;
    if (solid != gate->in_engine)
        world->backend.set_solid(world->engine, gate->collider.handle, solid);
    gate->in_engine = solid;

    /* An owned engine needs no exemptions: it collides only the pairs that it is given. */
    bool done = true;
    if (world->attached && gate->def->balls == WG_BALLS_EACH)
        WG_EACH (i, gate->latches) {
            const wg_body *body = world->balls.items[i].node->body;
            if (body && body->bound)
                done &=
                    set_exempt(world, gate, i, solid && !wg_latch_blocks(gate->latches.items[i]));
        }
    if (!done)
        world->dirty |= WG_DIRTY_FIXED;
    return done;
}

void wg_gate_drop(wg_world *world, wg_gate_state *gate) {
    WG_EACH (i, gate->latches)
        set_exempt(world, gate, i, false);
    wg_collider_drop(world, &gate->collider);
    gate->in_engine = false;
}

void wg_ball_unbind(wg_world *world, const wg_node *node) {
    size_t ball = wg_ball_index(world, node);
    WG_EACH (i, world->multiball_gates)
        set_exempt(world, world->multiball_gates.items[i], ball, false);
}

void wg_gate_spare(wg_world *world, wg_gate_state *gate, size_t ball, double clearance) {
    const wg_node *node = world->balls.items[ball].node;
    wg_spot spot = wg_spot_of(gate, wg_ball_center(node));
    uint8_t latch = gate->latches.items[ball];
    if ((latch & WG_LATCH_SHUT) && wg_node_has_pose(node) && spot.side < clearance &&
        wg_spot_level(gate, spot, wg_ball_radius(node)))
        wg_gate_set_latch(world, gate, ball, latch | WG_LATCH_SPARED);
}

static void place_ball(wg_world *world, size_t ball) {
    const wg_node *node = world->balls.items[ball].node;
    world->balls.items[ball].last = wg_ball_center(node);
    world->retest = true;
    wg_gate_state **gates = ball == 0 ? world->gates.items : world->multiball_gates.items;
    for (size_t i = ball == 0 ? world->gates.count : world->multiball_gates.count; i-- > 0;) {
        wg_gate_set_latch(world, gates[i], ball, gates[i]->latches.items[ball] & WG_LATCH_SHUT);
        /* A ball that is only resting on the flap is still held by it. */
        wg_gate_spare(world, gates[i], ball, wg_ball_radius(node) / 2);
        wg_gate_sync(world, gates[i]);
    }
}

void wg_ball_placed(wg_world *world, const wg_node *node) {
    place_ball(world, wg_ball_index(world, node));
}

wg_status wg_check_latch_limit(wg_world *world, const wg_node *node, size_t gates, size_t balls) {
    if (balls && gates > MOST_LATCHES / balls)
        return wg_fail(world, WG_ERROR_LIMIT,
                       "%s: balls times gates with \"balls\": \"each\" is at most 16,777,216",
                       node->name);
    return WG_OK;
}

wg_status wg_ball_add(wg_world *world, wg_node *node) {
    size_t total = world->balls.count + 1;
    WG_TRY(wg_check_latch_limit(world, node, world->multiball_gates.count, total));
    if (!WG_RESERVE(world->balls, total))
        return wg_fail_memory(world);
    WG_EACH (i, world->multiball_gates)
        if (!WG_RESERVE(world->multiball_gates.items[i]->latches, total))
            return wg_fail_memory(world);

    size_t ball = wg_ball_index(world, node);
    WG_INSERT(world->balls, ball, (wg_ball){.node = node});
    WG_EACH (i, world->multiball_gates)
        WG_INSERT(world->multiball_gates.items[i]->latches, ball, 0);
    place_ball(world, ball);
    wg_touch(world, WG_DIRTY_MOVERS);
    return WG_OK;
}

void wg_ball_remove(wg_world *world, wg_node *node) {
    size_t ball = wg_ball_index(world, node);
    wg_ball_unbind(world, node);
    node->tags &= ~WG_TAG_BALL;
    WG_ERASE(world->balls, ball);
    WG_EACH (i, world->multiball_gates) {
        wg_gate_state *gate = world->multiball_gates.items[i];
        wg_gate_set_latch(world, gate, ball, 0);
        WG_ERASE(gate->latches, ball);
        wg_gate_sync(world, gate);
    }

    /* A gate that watched it stays as it is, and turns to the next ball. */
    for (size_t i = 0; ball == 0 && i < world->gates.count; i++) {
        wg_gate_state *gate = world->gates.items[i];
        if (gate->def->balls == WG_BALLS_EACH)
            continue;
        wg_gate_set_latch(world, gate, 0, gate->latches.items[0] & WG_LATCH_SHUT);
        if (world->balls.count)
            wg_gate_spare(world, gate, 0, wg_ball_radius(world->balls.items[0].node) / 2);
        wg_gate_sync(world, gate);
    }
    world->retest = true;
    wg_touch(world, WG_DIRTY_MOVERS);
}
