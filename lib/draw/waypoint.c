/* The track. */
#include "body/pose.h"
#include "draw/pen.h"
#include "draw/subjects.h"

static void draw_rect(const wg_pen *pen, const wg_waypoint *rect, wg_vec3 forward) {
    wg_vec3 side = v3_unit(v3_cross(rect->up, forward));
    double half_width = rect->width == WG_AUTO ? rect->radius : rect->width / 2;
    double half_height = rect->height == WG_AUTO ? rect->radius : rect->height / 2;
    wg_vec3 right = v3_scale(side, half_width);
    wg_vec3 left = v3_scale(side, -half_width);
    wg_vec3 up = v3_scale(v3_cross(forward, side), half_height);
    const wg_vec3 corners[] = {v3_sub(left, up), v3_sub(right, up), v3_add(right, up),
                               v3_add(left, up)};
    wg_pen_polygon(pen, corners, 4);
    wg_pen_arrow(pen, V3_ZERO, v3_scale(forward, 0.8 * lesser(half_width, half_height)), side);
}

wg_status wg_draw_waypoint(wg_world *world, const wg_canvas *canvas, const wg_node *node) {
    const wg_waypoint *waypoint = node->components[WG_WAYPOINT];
    wg_look look;
    WG_TRY(wg_get_look(world, node->id, canvas->racer, &look, sizeof look));
    wg_pen pen = wg_pen_for(canvas, node, WG_DRAW_WAYPOINT, look.color);
    pen.style.emissive = look.emissive;
    pen.style.state = look.state;
    pen.style.index = waypoint->index;
    pen.origin = wg_node_position(node);

    wg_vec3 forward = v3_unit(waypoint->forward);
    if (waypoint->shape == WG_WAYPOINT_RECT) {
        draw_rect(&pen, waypoint, forward);
        return WG_OK;
    }
    wg_vec3 side = v3_unit(v3_cross(fabs(forward.y) < 0.9 ? v3(0, 1, 0) : v3(0, 0, 1), forward));
    wg_pen_circle(&pen, V3_ZERO, waypoint->shape == WG_WAYPOINT_RING ? forward : V3_ZERO,
                  waypoint->radius);
    wg_pen_arrow(&pen, V3_ZERO, v3_scale(forward, 0.8 * waypoint->radius), side);
    return WG_OK;
}
