/* The game's walls at the ends of a flap, through which a fast ball could get round it. */
#ifndef WG_GATE_WALLS_H
#define WG_GATE_WALLS_H

#include "gate/sweep.h"

/* As wg_sweep, but it also asks the engine whether a ball went round the end inside a wall. */
wg_hit wg_find_hit(wg_gates *gates, const wg_body_move *move, const wg_face *face);

/* Whether a ball, at this point of its move, is beside the flap only because it has sunk into a
 * wall that will push it back into the lane. Going the allowed way there counts as going through
 * the gate. */
bool wg_is_in_lane_wall(wg_gates *gates, const wg_body_move *move, const wg_face *face,
                        const wg_extent *body);

#endif
