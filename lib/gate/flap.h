/* The flap as it is seen. It hangs from its top edge on the side that balls come from, so that a
 * level flap clears a ball as tall as the gate. */
#ifndef WG_GATE_FLAP_H
#define WG_GATE_FLAP_H

#include "gate/gates.h"

void wg_flap_swing(const wg_gates *gates, wg_gate_state *gate, wg_spot from, wg_spot to,
                   double radius, bool lifting);
void wg_flap_release(const wg_gates *gates, wg_gate_state *gate);

wg_flap wg_flap_now(const wg_gates *gates, const wg_gate_state *gate);

/* What the flap's entity shows as its components. */
wg_mesh wg_flap_mesh(const wg_gate_state *gate);
wg_physics wg_flap_physics(const wg_gate_state *gate);

#endif
