/* A game's steps may be too long for its engine to notice a flap. A ball that went through one, or
 * a quarter of its depth in, is put back where it first touched, and bounced. */
#ifndef WG_GATE_PUT_BACK_H
#define WG_GATE_PUT_BACK_H

#include "gate/passage.h"

/* Looks at gates->nearby, for a ball with a dynamic body. Gives true if it has changed the body and
 * the move's end. With `guarded`, it leaves alone the flaps that an owned step guards itself. */
bool wg_put_back(wg_gates *gates, wg_move_of_ball *move, bool guarded);

#endif
