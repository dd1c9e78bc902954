/* A scene in a stock engine world, as a game would run it: the engine's own broad phase, solver and
 * sleeping, at one step a frame. Each thread may have worlds of its own. */
#ifndef NATIVE_H
#define NATIVE_H

#include <waygate/waygate.h>

typedef struct native native;

/* Moves a loaded world from its backend to a stock world of the same engine. Close `*opened`
 * whatever the outcome. wg_error has a failure's cause. */
wg_status native_open(wg_world *world, native **opened);

/* In place of wg_step. */
wg_status native_step(native *host, double seconds);

/* After wg_world_destroy. Accepts NULL. */
void native_close(native *host);

#endif
