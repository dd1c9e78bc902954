/* The balls that the gates watch: their coming and going, and the game's placing of things. */
#ifndef WG_GATE_BALLS_H
#define WG_GATE_BALLS_H

#include "gate/gates.h"

wg_status wg_check_latch_limit(wg_gates *gates, const wg_node *node, size_t multiball,
                               size_t balls);
wg_status wg_ball_add(wg_gates *gates, wg_node *node);
void wg_ball_remove(wg_gates *gates, wg_node *node);

/* Any node has been given a game's body, or is about to lose it. */
void wg_gates_bound(wg_gates *gates, wg_node *node);
void wg_gates_unbinding(wg_gates *gates, const wg_node *node);

/* Whether the flap is to collide with a body of the game's, which need not be bound. */
bool wg_gate_stops_body(const wg_gates *gates, const wg_gate_state *gate, const void *body);

/* Reads a bound ball's shapes again, or just those that a flap may stop. */
void wg_ball_read_figure(wg_gates *gates, wg_ball *ball, void *flap);

/* Each has been put somewhere, and did not travel there. */
void wg_ball_placed(wg_gates *gates, const wg_node *node);
void wg_gate_placed(wg_gates *gates, wg_gate_state *gate);
void wg_carrier_placed(wg_gates *gates, const wg_node *node);

/* A node has just been bound. If it is where the gates last saw it, as after a load, they go on
 * from there; otherwise it has been placed. */
void wg_gates_take_up(wg_gates *gates, const wg_node *node);

/* Keeps a strip's flap off a ball that it is shut for, if that ball is level and has sunk in by
 * more than this share of its radius. */
void wg_gate_wait_for(wg_gates *gates, wg_gate_state *gate, size_t ball, double share);

#endif
