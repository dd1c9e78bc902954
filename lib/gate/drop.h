/* Down-and-jump, for a body and all that is jointed to it. */
#ifndef WG_GATE_DROP_H
#define WG_GATE_DROP_H

#include "gate/gates.h"

/* For a body of the game's. With NULL for `through`, it drops through what it stands on. */
wg_status wg_drop_body(wg_gates *gates, wg_handle body, const wg_surface *through);

/* Drops a ball if it stands on the surface that a gate's flap is part of. */
wg_status wg_drop_ball(wg_gates *gates, wg_rider *ball, const wg_gate_state *gate);

#endif
