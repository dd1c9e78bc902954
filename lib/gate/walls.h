/* The game's walls at the ends of a flap, through which a fast ball could get behind it. */
#ifndef WG_GATE_WALLS_H
#define WG_GATE_WALLS_H

#include "gate/sweep.h"

/* As wg_sweep, but it also asks the engine whether a ball went round the end inside a wall. */
wg_hit wg_find_hit(wg_gates *gates, const wg_body_move *move, const wg_face *face);

#endif
