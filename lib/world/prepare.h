/* Rebuilds what edits have outdated: the lists, the spatial indexes and the engine's bodies. */
#ifndef WG_WORLD_PREPARE_H
#define WG_WORLD_PREPARE_H

#include "world/world.h"

wg_status wg_rebuild(wg_world *world);

/* wg_check, but for the warnings that a game's own walls, which waygate cannot see, may answer. */
wg_status wg_check_edits(wg_world *world);

/* Brings everything derived up to date. */
static inline wg_status wg_prepare(wg_world *world) {
    return world->store.outdated ? wg_rebuild(world) : WG_OK;
}

#endif
