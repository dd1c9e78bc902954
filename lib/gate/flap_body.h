/* Reconcile: the flap as an engine has it, a body that follows the latches and the carrier. */
#ifndef WG_GATE_FLAP_BODY_H
#define WG_GATE_FLAP_BODY_H

#include "gate/gates.h"

/* Works out the gate's face and its flap's shape and motion, from `def` and `carried`. */
void wg_gate_locate(const wg_gates *gates, wg_gate_state *gate);

bool wg_update_flap_body(wg_gates *gates, wg_gate_state *gate);

/* Gives the engine the flap's body, and adds it or takes it out as the latches say. An attached
 * game steps before waygate's next frame, so this follows every change at once. If memory is short
 * it gives false, and leaves the rest to the next wg_prepare. */
static inline bool wg_gate_reconcile(wg_gates *gates, wg_gate_state *gate) {
    return (gate->collider.handle && wg_flap_is_solid(gate) == gate->in_engine) ||
           wg_update_flap_body(gates, gate);
}

/* Takes the flap's body away, until it is next reconciled. */
void wg_gate_drop(wg_gates *gates, wg_gate_state *gate);

/* Tells an attached engine where a carried flap is now. */
void wg_gate_send_motion(wg_gates *gates, wg_gate_state *gate);

/* The shift that would free a body from the game's walls. */
wg_vec3 wg_push_out(wg_bodies *bodies, wg_handle body);

#endif
