/* The flap as an engine has it: a body that follows the latches and the carrier. */
#ifndef WG_GATE_FLAP_BODY_H
#define WG_GATE_FLAP_BODY_H

#include "gate/gates.h"

/* Works out the gate's axes and its flap's shape and motion, from `def` and `carried`. */
void wg_gate_locate(const wg_gates *gates, wg_gate_state *gate);

/* Gives the engine a body for the flap, unless it has one. */
wg_status wg_gate_add_body(wg_gates *gates, wg_gate_state *gate);

/* Takes the flap's body away, until it is next needed. */
void wg_gate_drop(wg_gates *gates, wg_gate_state *gate);

/* Tells an attached engine where a carried flap is now. */
bool wg_gate_send_motion(wg_gates *gates, wg_gate_state *gate);

/* Before a flap leaves the engine or starts to move. */
void wg_wake_riders(wg_gates *gates, const wg_gate_state *gate);

/* Each of these gives false if memory is short, and leaves the rest to the next wg_prepare. */

/* Adds the flap to the engine or takes it out, as the latches say. */
bool wg_gate_sync(wg_gates *gates, wg_gate_state *gate);

/* The same after an edit, which may have changed whom it stops. */
bool wg_gate_sync_all(wg_gates *gates, wg_gate_state *gate);

/* Tells an attached engine whether this flap lets this ball through. */
bool wg_gate_sync_ball(wg_gates *gates, wg_gate_state *gate, size_t ball);

/* The same for every flap. `nearby` holds all that are near the ball, or is NULL. */
bool wg_ball_sync(wg_gates *gates, size_t ball, const wg_gate_list *nearby);

/* Ends a bound body's exemptions, as a ball and as a carrier. */
void wg_end_exemptions(wg_gates *gates, const wg_node *node);

/* The shift that would free a bound body from the game's walls. */
wg_vec3 wg_push_out(wg_bodies *bodies, const wg_body *body);

static inline bool wg_engine_exempts(const wg_gates *gates) {
    return gates->bodies->attached && gates->bodies->backend.exempt;
}

#endif
