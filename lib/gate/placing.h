/* What the game has put somewhere, and did not travel there. */
#ifndef WG_GATE_PLACING_H
#define WG_GATE_PLACING_H

#include "gate/gates.h"

/* The first does nothing for a node that has no rider. */
void wg_rider_placed(wg_gates *gates, const wg_node *node);
void wg_gate_placed(wg_gates *gates, wg_gate_state *gate);
void wg_carrier_placed(wg_gates *gates, const wg_node *node);

/* A node has just been bound. If it is where the gates last saw it, as after a load, they go on
 * from there; otherwise it has been placed. */
void wg_gates_take_up(wg_gates *gates, const wg_node *node);

/* A scene has been read. Gives a rider to each body that needs one, and finds what it stands on. */
wg_status wg_gates_take_stock(wg_gates *gates);

/* Forgets all that a gate knows of a ball, except that a strip gate is shut. */
void wg_start_afresh(wg_gates *gates, wg_gate_state *gate, size_t ball);

/* Keeps a strip's flap off a ball that it is shut for, if that ball is level and has sunk in by
 * more than this share of its radius. */
void wg_gate_wait_for(wg_gates *gates, wg_gate_state *gate, size_t ball, double share);

#endif
