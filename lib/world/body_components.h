/* The rows of the transform, the mesh and the physics. They share one body, and the gates and the
 * track follow it, so their `part` is the whole world. */
#ifndef WG_WORLD_BODY_COMPONENTS_H
#define WG_WORLD_BODY_COMPONENTS_H

#include "world/world.h"

wg_status wg_transform_write(void *part, wg_node *node, void *block);
wg_status wg_mesh_write(void *part, wg_node *node, void *block);
wg_status wg_physics_write(void *part, wg_node *node, void *block);

void wg_transform_read(void *part, const wg_node *node, void *value);
void wg_mesh_read(void *part, const wg_node *node, void *value);
void wg_physics_read(void *part, const wg_node *node, void *value);

#endif
