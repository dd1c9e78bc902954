/* Moving entities, with the gates and the track told of it. */
#ifndef WG_WORLD_MOTION_H
#define WG_WORLD_MOTION_H

#include "world/world.h"

/* Teleports a node and sets its velocities. The values must be in range. */
void wg_node_place(wg_world *world, wg_node *node, const wg_motion *motion);

/* Tells the gates and the track that the node did not travel to where it is. */
void wg_node_placed(wg_world *world, wg_node *node);

/* The same for a node that has been given a game's body, which may be where the node was left. */
void wg_node_bound(wg_world *world, wg_node *node);

#endif
