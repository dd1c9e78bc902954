/* The gate's component. */
#include "gate/gate.h"
#include <waygate/portable.h>

#define OWNER wg_gate
static const char *const ball_modes[] = {"first", "each", NULL};
static const char *const rules[] = {"strip", "shape", NULL};
static const wg_gate gate_defaults = {.size = sizeof(OWNER),
                                      .from = {-1, 0},
                                      .to = {1, 0},
                                      .pass_dir = {0, -1},
                                      .height = 0.9,
                                      .thickness = 0.1,
                                      .ball_radius = 0.42,
                                      .balls = WG_BALLS_EACH,
                                      .restitution = WG_AUTO,
                                      .friction = WG_AUTO,
                                      .color = {0.9, 0.9, 0.95}};
static const wg_field gate_fields[] = {
    WG_FIELD("from", VEC2, from, WG_COORDINATE, .help = "One end, as [x, z]"),
    WG_FIELD("to", VEC2, to, WG_COORDINATE, .help = "The other end"),
    WG_FIELD("passDir", VEC2, pass_dir, WG_COORDINATE,
             .help = "Any vector towards the passed side"),
    WG_FIELD("height", NUMBER, height, WG_SIZE, .help = "The flap's height"),
    WG_FIELD("thickness", NUMBER, thickness, WG_SIZE, .help = "Extends away from the passed side"),
    WG_FIELD("ballRadius", NUMBER, ball_radius, WG_SIZE,
             .help = "How far past the gate a ball must be before it shuts"),
    WG_FIELD("color", COLOR, color, WG_AMOUNT, .help = "The flap's red, green and blue"),
    WG_FIELD("solid", BOOL, solid, WG_LIVE, .help = "The gate is shut"),
    WG_FIELD("balls", ENUM, balls, .choices = ball_modes, .help = "Which balls have a latch"),
    WG_FIELD("heldOpen", BOOL, held_open, .help = "The flap is lifted and blocks nothing"),
    WG_FIELD("restitution", NUMBER, restitution, WG_SURFACE, .flags = WG_FIELD_AUTO,
             .help = "The flap's; by default 0.5 under the strip rule, and 0 under the shape rule"),
    WG_FIELD("friction", NUMBER, friction, WG_SURFACE, .flags = WG_FIELD_AUTO,
             .help =
                 "The flap's; by default 0.05 under the strip rule, and 1 under the shape rule"),
    WG_FIELD("rule", ENUM, rule, .choices = rules, .help = "A pinball gate, or a one-way platform"),
    WG_FIELD("carrier", ENTITY, carrier, .help = "The entity that the gate rides on"),
};
#undef OWNER

static wg_status validate_gate(wg_context *context, const wg_node *node, const void *value) {
    const wg_gate *gate = value;
    if (wg_hypot(gate->to.x - gate->from.x, gate->to.z - gate->from.z) < 1e-6)
        return WG_REFUSE(context, node,
                         "PinballGate.to: found the same point as from, expected another");
    if (gate->pass_dir.x == 0 && gate->pass_dir.z == 0)
        return WG_REFUSE(context, node, "PinballGate.passDir: found zero, expected a direction");
    if (isnan(wg_gate_side(gate->from, gate->to, gate->pass_dir, gate->from)))
        return WG_REFUSE(
            context, node,
            "PinballGate.passDir: found a direction parallel to the gate, expected one "
            "that points to a side");
    return WG_OK;
}

const wg_table wg_gate_table = {
    .name = "PinballGate",
    .help = "A one-way gate",
    WG_TABLE_OF(gate),
    .validate = validate_gate,
};

wg_status wg_gate_scale(wg_gate *gate, double ball_radius) {
    if (!gate || !(ball_radius > 0 && ball_radius <= WG_MAX_COORDINATE))
        return WG_ERROR_INVALID;
    const wg_gate *usual = &gate_defaults;
    gate->ball_radius = ball_radius;
    gate->height = usual->height * (ball_radius / usual->ball_radius);
    gate->thickness = usual->thickness * (ball_radius / usual->ball_radius);
    return WG_OK;
}
