/* Choosing a backend, or attaching to the game's engine. */
#ifndef WG_WORLD_ENGINE_H
#define WG_WORLD_ENGINE_H

#include "world/world.h"

void wg_leave_engine(wg_world *world);

/* The world has the engine's table already. */
void wg_enter_engine(wg_world *world, void *engine, bool planar);

#endif
