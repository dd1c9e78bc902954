/* Gates that ride on an entity. */
#ifndef WG_GATE_CARRIER_H
#define WG_GATE_CARRIER_H

#include "gate/gates.h"

/* The node that a definition names as its carrier, or NULL if it names none. */
wg_status wg_find_carrier(const wg_gates *gates, const wg_node *node, const wg_gate *def,
                          wg_node **carrier);

/* Refuses a rotation that would turn a carrier off a planar engine's plane. */
wg_status wg_check_carrier_turn(const wg_gates *gates, const wg_node *node, wg_quat rotation);

/* The same for every carrier as it is, before the world takes an engine. */
wg_status wg_check_carriers(const wg_gates *gates, bool planar);

/* One of the gates that ride on this node, or NULL. */
wg_gate_state *wg_gate_carried_by(const wg_gates *gates, const wg_node *node);

/* Puts a gate where its carrier had this motion, and sweeps nothing. */
void wg_gate_jump(wg_gates *gates, wg_gate_state *gate, const wg_motion *carried);

/* The same where its carrier is now. */
void wg_gate_jump_to_carrier(wg_gates *gates, wg_gate_state *gate);

/* Passes a new velocity on to the flaps that a node carries, ahead of the game's next step. */
void wg_carrier_driven(wg_gates *gates, const wg_node *node);

/* Each of the next two gives true if a gate has moved. */

/* Follows what the game did in a frame of this length. If `engine_runs` next, the gate of a carrier
 * that was moved by hand takes that frame to get there. */
bool wg_carriers_follow(wg_gates *gates, double seconds, bool engine_runs);

/* Follows an owned engine's step. */
bool wg_carriers_stepped(wg_gates *gates, double seconds);

/* Readies the flaps for an owned engine's step of at most this length. */
void wg_gates_begin_step(wg_gates *gates, double horizon);

#endif
