/* Choosing a backend, or attaching to the game's engine. */
#ifndef WG_WORLD_ENGINE_H
#define WG_WORLD_ENGINE_H

#include "world/world.h"

void wg_leave_engine(wg_world *world);

#endif
