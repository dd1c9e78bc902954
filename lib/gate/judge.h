/* What the engine and the game's queries ask: whether a surface is in a body's way. Nothing here
 * writes, so any number of threads may ask inside a step. */
#ifndef WG_GATE_JUDGE_H
#define WG_GATE_JUDGE_H

#include "gate/gates.h"

/* For an attached engine. The touch's normal points from the surface to the body. */
bool wg_surface_stops(const wg_gates *gates, const wg_surface *surface, wg_handle body,
                      wg_touch_kind kind, wg_vec3 normal, double gap);

bool wg_surface_stops_ray(const wg_gates *gates, const wg_surface *surface, wg_vec3 origin,
                          wg_vec3 direction);

/* For an owned engine. */
bool wg_gate_stops(const wg_gates *gates, const wg_gate_state *gate, const wg_node *node);

/* Under either rule, for a ball where the gates last saw it. */
bool wg_gate_is_shut_for(const wg_gates *gates, const wg_gate_state *gate, const wg_rider *ball);

bool wg_body_drops_through(const wg_gates *gates, wg_handle body, const wg_surface *surface);

/* The surfaces that a body stands on: one for each that is apart from the others, and first the one
 * that is nearest to its centre. `rider` is NULL for a body that has never been seen. */
wg_ids wg_find_ground(const wg_gates *gates, const wg_rider *rider, wg_handle body);

#endif
