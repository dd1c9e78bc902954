/* The components that give an entity a pose, a shape or a body. */
#ifndef WG_BODY_TABLES_H
#define WG_BODY_TABLES_H

#include "store/fields.h"

extern const wg_table wg_transform_table;
extern const wg_table wg_renderable_table;
extern const wg_table wg_mesh_table;
extern const wg_table wg_physics_table;
extern const wg_table wg_wall_table;

#endif
