#include "world/rows.h"

#include "body/tables.h"
#include "body/wall.h"
#include "gate/gate.h"
#include "track/edit.h"
#include "track/look.h"
#include "track/racer.h"
#include "track/tables.h"
#include "world/bodily.h"

#define PART(name) offsetof(wg_world, name)

const wg_row wg_rows[WG_COMPONENT_COUNT] = {
    [WG_TRANSFORM] = {&wg_transform_table, WG_WHOLE_WORLD, wg_transform_write, wg_transform_read},
    [WG_RENDERABLE] = {&wg_renderable_table, PART(course), NULL, wg_race_paint},
    [WG_MESH] = {&wg_mesh_table, WG_WHOLE_WORLD, wg_mesh_write, wg_mesh_read},
    [WG_PHYSICS] = {&wg_physics_table, WG_WHOLE_WORLD, wg_physics_write, wg_physics_read},
    [WG_WALL] = {&wg_wall_table, PART(bodies), wg_wall_write, NULL},
    [WG_GATE] = {&wg_gate_table, PART(gates), wg_gate_write, wg_gate_read},
    [WG_WAYPOINT] = {&wg_waypoint_table, PART(course), wg_waypoint_write, wg_waypoint_read, true},
    [WG_TRACK] = {&wg_track_table, PART(course), wg_track_write, NULL},
    [WG_RACE] = {&wg_race_table, PART(course), wg_race_write, NULL},
};
