/* A gate and its flap, and a one-way platform. */
#include "draw/pen.h"
#include "draw/subjects.h"

static void draw_line(const wg_pen *pen, const wg_gate_state *gate) {
    wg_vec3 from = v3_on_table(gate->def->from, 0);
    wg_vec3 to = v3_on_table(gate->def->to, 0);
    wg_vec3 middle = v3_lerp(from, to, 0.5);
    double radius = gate->def->ball_radius;
    wg_pen_line(pen, from, to);
    wg_pen_arrow(pen, v3_madd(middle, gate->line.normal, -3 * radius),
                 v3_madd(middle, gate->line.normal, -radius / 2), gate->line.along);
}

/* A gate and its flap share one state. */
wg_status wg_draw_gate(wg_world *world, const wg_canvas *canvas, const wg_node *node) {
    const wg_gate_state *gate = node->gate;
    wg_flap flap;
    WG_TRY(wg_get_flap(world, gate->node->id, &flap, sizeof flap));
    wg_pen pen =
        wg_pen_for(canvas, node, node->is_flap ? WG_DRAW_FLAP : WG_DRAW_GATE, gate->def->color);
    pen.style.solid = flap.solid;
    if (node->is_flap) {
        pen.origin = flap.position;
        pen.rotation = flap.rotation;
        wg_pen_box(&pen, flap.extent);
        return WG_OK;
    }
    if (gate->carrier) {
        pen.origin = gate->carried.position;
        pen.rotation = gate->carried.rotation;
    }
    draw_line(&pen, gate);
    return WG_OK;
}

void wg_draw_gate_shape(const wg_canvas *canvas, const wg_node *node) {
    wg_pen pen = wg_pen_for(canvas, node, WG_DRAW_GATE, node->gate->def->color);
    draw_line(&pen, node->gate);
}

/* A rounded shape is drawn where bodies land on it. An arrow shows which way they pass. */
void wg_draw_platform_shape(const wg_canvas *canvas, const wg_platform *platform) {
    wg_pen pen = {.canvas = canvas,
                  .style = {.kind = WG_DRAW_GATE, .color = wg_gate_default().color, .solid = true},
                  .origin = v3_scale(platform->up, platform->radius),
                  .rotation = QUAT_IDENTITY};
    size_t count = platform->corner_count;
    wg_vec3 middle = count ? V3_ZERO : platform->center;
    for (size_t i = 0; i < count; i++)
        middle = v3_madd(middle, platform->corners[i], 1 / (double)count);
    double reach = v3_length(count ? v3_sub(platform->corners[0], middle) : platform->half_extent);
    if (count == 2) {
        wg_pen_line(&pen, platform->corners[0], platform->corners[1]);
    } else if (count) {
        wg_pen_polygon(&pen, platform->corners, count);
    } else {
        wg_pen box = pen;
        box.origin = v3_add(pen.origin, middle);
        box.rotation = platform->rotation;
        wg_pen_box(&box, v3_scale(platform->half_extent, 2));
    }
    wg_vec3 side =
        count ? v3_cross(platform->up, v3(0, 1, 0)) : quat_rotate(platform->rotation, v3(1, 0, 0));
    wg_pen_arrow(&pen, v3_madd(middle, platform->up, -reach / 4), middle, side);
}
