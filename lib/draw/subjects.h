/* What each kind of entity looks like. */
#ifndef WG_DRAW_SUBJECTS_H
#define WG_DRAW_SUBJECTS_H

#include "world/world.h"

void wg_draw_wall(const wg_canvas *canvas, const wg_node *node);
void wg_draw_body(const wg_world *world, const wg_canvas *canvas, const wg_node *node);
wg_status wg_draw_gate(wg_world *world, const wg_canvas *canvas, const wg_node *node);
wg_status wg_draw_waypoint(wg_world *world, const wg_canvas *canvas, const wg_node *node);

/* The same things in their own axes, for a recording. These need no prepared world. */
void wg_draw_body_shape(const wg_canvas *canvas, const wg_node *node);
void wg_draw_gate_shape(const wg_canvas *canvas, const wg_node *node);
void wg_draw_platform_shape(const wg_canvas *canvas, const wg_platform *platform);
void wg_draw_waypoint_shape(const wg_canvas *canvas, const wg_node *node);

#endif
