/* Reading and writing components. A write validates, then allocates, then changes the world. */
#ifndef WG_WORLD_COMPONENT_H
#define WG_WORLD_COMPONENT_H

#include "world/rows.h"
#include "world/world.h"

bool wg_node_has(const wg_node *node, wg_component component);

/* The component, which must be there, with its live values. */
void wg_read_component(wg_world *world, const wg_node *node, wg_component component,
                       wg_any_component *value);

/* Has each part let go of a node that is about to be destroyed. */
void wg_strip_components(wg_world *world, wg_node *node);

#endif
