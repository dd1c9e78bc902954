/* What a scene asks of a built body's motion, and a game's engine does not do. */
#ifndef WG_WORLD_BUILT_MOTION_H
#define WG_WORLD_BUILT_MOTION_H

#include "world/world.h"

/* After the game's step: damps built bodies, and holds a ball that keeps its y. */
void wg_adjust_built(wg_world *world, double seconds);

/* Gives built bodies the motion that a snapshot has restored. */
void wg_restore_built(wg_world *world);

#endif
