/* Walls and bodies that waygate builds in a game's engine, and keeps in step with their entities.
 */
#ifndef WG_WORLD_BUILD_H
#define WG_WORLD_BUILD_H

#include "world/world.h"

/* Builds whatever is missing or outdated, in a world that builds. */
wg_status wg_build_all(wg_world *world);

/* Follows an edit at once, since the game steps before waygate's next frame. If memory is short,
 * that frame tries again and reports it. */
void wg_build_edited(wg_world *world, wg_node *node, wg_component edited);

/* Takes the node's objects out of the engine, and frees them. */
void wg_unbuild(wg_world *world, wg_node *node);
void wg_unbuild_all(wg_world *world);

/* Whether the node is bound to a body that waygate built. */
static inline bool wg_has_built_body(const wg_node *node) {
    return node->body && node->body->built;
}

#endif
