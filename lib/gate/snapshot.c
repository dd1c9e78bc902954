/* The gates' part of a snapshot. A ball carries its own latches, so that balls may come and go. */
#include "gate/snapshot.h"

#include "gate/carrier.h"
#include "gate/flap_body.h"
#include "gate/latch.h"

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
    wg_transfer_bool(stream, &gate->wanted);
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

void wg_ball_transfer(wg_gates *gates, wg_node *node, wg_stream *stream) {
    size_t index = wg_ball_index(gates, node);
    wg_ball *ball = &gates->balls.items[index];
    wg_transfer_vec3(stream, &ball->last, 2 * WG_MAX_COORDINATE);
    wg_transfer_rotation(stream, &ball->last_rotation);
    wg_transfer_vec3(stream, &ball->last_velocity, WG_MAX_COORDINATE);
    wg_transfer_number(stream, &ball->stride, 0, 8 * WG_MAX_COORDINATE);
    WG_EACH (i, gates->all) {
        wg_gate_state *gate = gates->all.items[i];
        bool watches = index < gate->latches.count;
        uint8_t latch = watches ? (uint8_t)wg_saved_latch(gate, index) : 0;
        wg_transfer_byte(stream, &latch, WG_LATCH_SAVED);
        if (wg_applies(stream) && watches) {
            wg_gate_set_latch(gates, gate, index, latch & WG_LATCH_RULE);
            wg_set_arrived(gate, index, latch & WG_LATCH_ARRIVED);
        }
    }
}

void wg_gates_restored(wg_gates *gates) {
    WG_EACH (i, gates->all)
        wg_gate_sync_all(gates, gates->all.items[i]);
}
