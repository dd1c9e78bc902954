/* Hold: puts a body back at the first face that should have stopped it. */
#ifndef WG_GATE_HOLD_H
#define WG_GATE_HOLD_H

#include "gate/move.h"

/* Looks at gates->faces, and at the strip gates in gates->nearby, for a dynamic body. Gives true if
 * it has changed the body and the move's end. With `guarded`, it leaves alone the strip gates that
 * an owned step guards itself. */
bool wg_put_back(wg_gates *gates, wg_body_move *move, bool guarded);

#endif
