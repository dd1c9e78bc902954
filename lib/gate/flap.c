#include "gate/flap.h"

#include "body/tables.h"
#include <cglm/cglm.h>
#include <string.h>
#include <waygate/portable.h>

#define FALL_RATE 14.0 /* 1/s: critically damped, and all but down in half a second */
#define HELD_ANGLE (WG_PI / 2)

/* In closed form, so that a falling flap costs a frame nothing. */
static double angle_at(const wg_gate_state *gate, double time) {
    double fallen = FALL_RATE * greater(time - gate->swing_time, 0);
    return fallen < 20 ? gate->swing_angle * (1 + fallen) * wg_exp(-fallen) : 0;
}

static void set_angle(const wg_gates *gates, wg_gate_state *gate, double angle) {
    gate->swing_angle = clamp(angle, 0, WG_PI);
    gate->swing_time = gates->store->time;
}

/* A ball as the hinge sees it: its bearing from straight down, and its distance. */
static double bearing_of(const wg_gate_state *gate, wg_spot spot) {
    return wg_atan2(spot.side + gate->def->thickness, gate->def->height - spot.across);
}

static double distance_of(const wg_gate_state *gate, wg_spot spot) {
    double forward = spot.side + gate->def->thickness;
    double down = gate->def->height - spot.across;
    return sqrt(forward * forward + down * down);
}

/* The angle between a ball's centre and a plate of this length that just touches it. */
static double clearance(double distance, double radius, double length) {
    if (distance * distance - radius * radius <= length * length)
        return wg_asin(lesser(radius / distance, 1));
    double cosine =
        (distance * distance + length * length - radius * radius) / (2 * distance * length);
    return wg_acos(lesser(cosine, 1));
}

void wg_flap_swing(const wg_gates *gates, wg_gate_state *gate, wg_spot from, wg_spot to,
                   double radius, bool lifting) {
    const wg_gate *def = gate->def;
    double length = sqrt(def->height * def->height + def->thickness * def->thickness);
    double distance = distance_of(gate, to);
    if (distance >= length + radius || distance == 0)
        return;
    double angle = angle_at(gate, gates->store->time);
    if (!lifting && angle == 0)
        return;

    bool under = lifting;
    if (!under && distance_of(gate, from) < length + radius) {
        double before = bearing_of(gate, from);
        under = before < gate->swing_angle && before < angle + clearance(distance, radius, length);
    }
    if (under) {
        double least = bearing_of(gate, to) + clearance(distance, radius, length);
        if (least > angle)
            set_angle(gates, gate, least);
    } else {
        /* A ball that comes back pushes it down, on the face that is a thickness further on. */
        double most = bearing_of(gate, to) - clearance(distance, radius + def->thickness, length);
        if (most < angle)
            set_angle(gates, gate, most);
    }
}

void wg_flap_release(const wg_gates *gates, wg_gate_state *gate) {
    set_angle(gates, gate, greater(angle_at(gate, gates->store->time), HELD_ANGLE));
}

/* The flap at an angle, without its matrix. */
static wg_flap flap_at(const wg_gate_state *gate, double angle) {
    const wg_gate *def = gate->def;
    wg_vec3 up = v3(0, 1, 0);
    wg_vec3 hinge = v3_madd(v3_madd(gate->line.origin, gate->line.along, gate->line.length / 2),
                            gate->line.normal, -def->thickness);
    hinge.y = def->height;
    wg_quat swing = quat_about(v3_cross(gate->line.normal, up), angle);
    wg_vec3 hanging =
        v3_madd(v3_scale(gate->line.normal, def->thickness / 2), up, -def->height / 2);
    wg_flap flap = {.entity = gate->flap->id,
                    .solid = wg_flap_is_solid(gate),
                    .angle = angle,
                    .position = v3_add(hinge, quat_rotate(swing, hanging)),
                    .rotation = quat_mul(swing, quat_heading(gate->line.along)),
                    .extent = v3(gate->line.length, def->height, def->thickness)};
    if (gate->carrier) {
        const wg_motion *carrier = &gate->carried;
        flap.position = v3_add(carrier->position, quat_rotate(carrier->rotation, flap.position));
        flap.rotation = quat_mul(carrier->rotation, flap.rotation);
    }
    return flap;
}

wg_flap wg_flap_now(const wg_gates *gates, const wg_gate_state *gate) {
    wg_flap now = flap_at(
        gate, greater(angle_at(gate, gates->store->time), gate->def->held_open ? HELD_ANGLE : 0));

    mat4 matrix;
    wg_quat q = now.rotation;
    versor rotation = {(float)q.x, (float)q.y, (float)q.z, (float)q.w};
    glm_translate_make(matrix,
                       (vec3){(float)now.position.x, (float)now.position.y, (float)now.position.z});
    glm_quat_rotate(matrix, rotation, matrix);
    glm_scale(matrix, (vec3){(float)now.extent.x, (float)now.extent.y, (float)now.extent.z});
    memcpy(now.matrix, matrix, sizeof now.matrix);
    return now;
}

wg_mesh wg_flap_mesh(const wg_gate_state *gate) {
    wg_mesh mesh = *(const wg_mesh *)wg_mesh_table.defaults;
    wg_flap hanging = flap_at(gate, 0);
    mesh.position = hanging.position;
    mesh.rotation = wg_euler_from_quat(hanging.rotation);
    mesh.width = hanging.extent.x;
    mesh.height = hanging.extent.y;
    mesh.depth = hanging.extent.z;
    mesh.color = gate->def->color;
    return mesh;
}

wg_physics wg_flap_physics(const wg_gate_state *gate) {
    wg_physics physics = *(const wg_physics *)wg_physics_table.defaults;
    physics.shape = WG_SHAPE_BOX;
    physics.motion_type = gate->carrier ? WG_KINEMATIC : WG_STATIC;
    physics.mass = 0;
    physics.friction = gate->collider.friction;
    physics.restitution = gate->collider.restitution;
    return physics;
}
