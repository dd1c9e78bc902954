/* A frame, in each of the ways that a game can run one, and the clock. */
#ifndef WG_WORLD_FRAME_H
#define WG_WORLD_FRAME_H

#include <stdint.h>

#define WG_LATEST_TIME 1e15 /* s: leaves room for a Unix time in microseconds taken for seconds */
#define WG_LAST_FRAME ((int64_t)1 << 53) /* beyond it, JSON readers round */

#endif
