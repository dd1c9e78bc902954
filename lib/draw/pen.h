/* Figures in an entity's own axes, reduced to a canvas's lines, circles and boxes. */
#ifndef WG_DRAW_PEN_H
#define WG_DRAW_PEN_H

#include "store/node.h"
#include <waygate/draw.h>
#include <waygate/internal/vec.h>

typedef struct wg_pen {
    const wg_canvas *canvas;
    wg_draw_style style;
    wg_vec3 origin;
    wg_quat rotation;
} wg_pen;

void wg_pen_line(const wg_pen *pen, wg_vec3 from, wg_vec3 to);
void wg_pen_circle(const wg_pen *pen, wg_vec3 center, wg_vec3 normal, double radius);
void wg_pen_box(const wg_pen *pen, wg_vec3 extent);

/* Closed, in order. */
void wg_pen_polygon(const wg_pen *pen, const wg_vec3 *corners, size_t count);

/* Along Y, with its ends at +-half_length: discs for a cylinder, or spheres for a capsule. */
void wg_pen_tube(const wg_pen *pen, double half_length, double radius, bool rounded);

/* Guides. An arrow's barbs spread along the unit vector `side`, and a dart points along +Z. */
void wg_pen_arrow(const wg_pen *pen, wg_vec3 tail, wg_vec3 tip, wg_vec3 side);
void wg_pen_dart(const wg_pen *pen, wg_vec3 extent);

static inline wg_pen wg_pen_for(const wg_canvas *canvas, const wg_node *node, wg_draw_kind kind,
                                wg_color color) {
    return (wg_pen){.canvas = canvas,
                    .style = {.entity = node->id, .kind = kind, .color = color},
                    .rotation = QUAT_IDENTITY};
}

#endif
