/* The gates' part of a snapshot. A ball carries its own latches, so that balls may come and go. */
#include "gate/snapshot.h"

#include "gate/carrier.h"
#include "gate/flap_body.h"
#include "gate/latch.h"
#include "gate/riders.h"

#include <float.h>

uint64_t wg_gates_layout(const wg_gates *gates) {
    uint64_t hash = 1;
    WG_EACH (i, gates->all) {
        const wg_gate_state *gate = gates->all.items[i];
        hash = wg_hash(wg_hash(hash, gate->node->key), gate->carrier ? gate->carrier->key : 0);
        hash = wg_hash(hash, 2 * (uint64_t)gate->def->rule + wg_watches_all(gate->def));
    }
    return hash;
}

void wg_gates_transfer(wg_gates *gates, wg_stream *stream) {
    wg_transfer_bool(stream, &gates->needs_test);
}

void wg_gate_transfer(wg_gates *gates, wg_node *node, wg_stream *stream) {
    wg_gate_state *gate = node->gate;
    wg_transfer_bool(stream, &((wg_gate *)node->components[WG_GATE])->held_open);
    wg_transfer_number(stream, &gate->swing_angle, -WG_PI, WG_PI);
    wg_transfer_number(stream, &gate->swing_time, -DBL_MAX, DBL_MAX);
    if (!gate->carrier)
        return;
    wg_motion carried = gate->carried;
    wg_transfer_motion(stream, &carried);
    wg_transfer_bool(stream, &gate->driven);
    if (wg_applies(stream))
        wg_gate_jump(gates, gate, &carried);
}

/* Every slot is listed, so that a snapshot's size is steady. */
static void transfer_ids(wg_stream *stream, wg_ids *ids) {
    uint8_t count = (uint8_t)ids->count;
    wg_transfer_byte(stream, &count, WG_MOST_IDS);
    for (size_t i = 0; i < WG_MOST_IDS; i++) {
        uint64_t unused = 0;
        wg_transfer_u64(stream, i < count ? &ids->items[i] : &unused, UINT64_MAX);
    }
    ids->count = count;
}

static void transfer_footing(wg_rider *rider, wg_stream *stream) {
    wg_drop_state *drop = &rider->drop;
    transfer_ids(stream, &rider->held);
    transfer_ids(stream, &drop->through);
    wg_transfer_vec3(stream, &drop->up, 2);
    wg_transfer_number(stream, &drop->speed, -DBL_MAX, DBL_MAX);
    wg_transfer_number(stream, &drop->deepest, -DBL_MAX, DBL_MAX);
    wg_transfer_number(stream, &drop->age, 0, DBL_MAX);
    wg_transfer_number(stream, &drop->idle, 0, DBL_MAX);
}

static void transfer_latch(wg_gates *gates, wg_gate_state *gate, size_t ball, wg_stream *stream) {
    bool watches = ball < gate->latches.count;
    wg_latch latch = watches ? gate->latches.items[ball] : (wg_latch){0};
    uint8_t packed = (uint8_t)(4 * latch.state + 2 * latch.let_through + latch.arrived);
    wg_transfer_byte(stream, &packed,
                     4 * (wg_by_shape(gate) ? WG_LATCH_ENTERED : WG_LATCH_WAITING) + 3);
    if (wg_applies(stream) && watches)
        wg_set_latch(gates, gate, ball, (wg_latch){packed / 4, packed & 2, packed & 1});
}

void wg_rider_transfer(wg_gates *gates, wg_node *node, wg_stream *stream) {
    wg_rider *rider = node->rider;
    /* Only the game's bodies use these, so an owned world does not keep them up. */
    wg_vec3 velocity = rider->body ? rider->velocity : V3_ZERO;
    wg_pose before = rider->body ? rider->before : rider->pose;
    wg_transfer_vec3(stream, &rider->pose.position, 2 * WG_MAX_COORDINATE);
    wg_transfer_rotation(stream, &rider->pose.rotation);
    wg_transfer_vec3(stream, &before.position, 4 * WG_MAX_COORDINATE);
    wg_transfer_rotation(stream, &before.rotation);
    wg_transfer_vec3(stream, &velocity, DBL_MAX);
    wg_transfer_number(stream, &rider->stride, 0, 8 * WG_MAX_COORDINATE);
    wg_transfer_u64(stream, &rider->caught, UINT64_MAX);
    transfer_footing(rider, stream);
    if (wg_applies(stream)) {
        rider->velocity = velocity;
        rider->before = before;
        rider->by_hand = false;
    }
    for (size_t i = 0; rider->ball != WG_NO_BALL && i < gates->all.count; i++)
        transfer_latch(gates, gates->all.items[i], rider->ball, stream);
}

void wg_gates_restored(wg_gates *gates) {
    wg_forget_strangers(gates);
    WG_EACH (i, gates->all) {
        wg_gate_state *gate = gates->all.items[i];
        gate->surface.active = wg_by_shape(gate) && !gate->def->held_open;
        wg_gate_reconcile(gates, gate);
    }
}
