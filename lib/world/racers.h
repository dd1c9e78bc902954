/* Finding a racer, for the public calls that take one. */
#ifndef WG_WORLD_RACERS_H
#define WG_WORLD_RACERS_H

#include "world/world.h"

/* As wg_lookup, for an entity with a track and a pose. It prepares the race. */
wg_status wg_lookup_racer(wg_world *world, wg_entity entity, wg_node **node);

#endif
