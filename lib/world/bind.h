/* The game's own bodies, in an attached world. */
#ifndef WG_WORLD_BIND_H
#define WG_WORLD_BIND_H

#include "world/world.h"

/* As wg_bind, but the gates and the track are not told. */
wg_status wg_bind_node(wg_world *world, wg_node *node, wg_handle handle, double radius,
                       double restitution);

/* As wg_unbind, but it cannot fail, and the gates are not told where the node is. */
void wg_unbind_node(wg_world *world, wg_node *node);

/* The error for a bound body that is not in range. */
wg_status wg_refuse_runaway(wg_world *world, const wg_node *node);

#endif
