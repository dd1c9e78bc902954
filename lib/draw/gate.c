/* A gate and its flap. */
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
