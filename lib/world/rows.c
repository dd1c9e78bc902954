#include "world/rows.h"

#include "body/tables.h"
#include "body/wall.h"
#include "gate/gate.h"
#include "track/edit.h"
#include "track/progress.h"
#include "track/racer.h"
#include "track/tables.h"
#include "world/body_components.h"

#define PART(name) offsetof(wg_world, name)

const wg_row wg_rows[WG_COMPONENT_COUNT] = {
    [WG_TRANSFORM] = {.table = &wg_transform_table,
                      .part = WG_WHOLE_WORLD,
                      .write = wg_transform_write,
                      .read = wg_transform_read},
    [WG_RENDERABLE] = {.table = &wg_renderable_table,
                       .part = PART(course),
                       .write = wg_renderable_write,
                       .read = wg_paint_waypoint},
    [WG_MESH] = {.table = &wg_mesh_table,
                 .part = WG_WHOLE_WORLD,
                 .write = wg_mesh_write,
                 .read = wg_mesh_read},
    [WG_PHYSICS] = {.table = &wg_physics_table,
                    .part = WG_WHOLE_WORLD,
                    .write = wg_physics_write,
                    .read = wg_physics_read},
    [WG_WALL] = {.table = &wg_wall_table, .part = PART(bodies), .write = wg_wall_write},
    [WG_GATE] = {.table = &wg_gate_table,
                 .part = PART(gates),
                 .write = wg_gate_write,
                 .read = wg_gate_read},
    [WG_WAYPOINT] = {.table = &wg_waypoint_table,
                     .part = PART(course),
                     .write = wg_waypoint_write,
                     .read = wg_waypoint_read,
                     .packs = true},
    [WG_TRACK] = {.table = &wg_track_table, .part = PART(course), .write = wg_track_write},
    [WG_RACE] = {.table = &wg_race_table, .part = PART(course), .write = wg_race_write},
};
