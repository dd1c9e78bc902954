#include "gate/flap_body.h"

#include "base/error.h"
#include "body/wall.h"
#include "gate/footing.h"

static void carry(wg_gate_state *gate, bool planar) {
    const wg_motion *carrier = &gate->carried;
    wg_quat turn = carrier->rotation;
    gate->face.axes = wg_place_basis(&gate->face.axes, wg_pose_of(carrier));

    wg_convex *convex = &gate->collider.convex;
    wg_motion *flap = &gate->surface.motion;
    wg_vec3 arm = quat_rotate(turn, convex->center);
    flap->position = v3_add(carrier->position, arm);
    flap->rotation = quat_mul(turn, flap->rotation);
    flap->angular_velocity = carrier->angular_velocity;
    flap->velocity = v3_add(carrier->velocity, v3_cross(carrier->angular_velocity, arm));
    if (planar) {
        flap->position.y = flap->velocity.y = 0;
        flap->angular_velocity.x = flap->angular_velocity.z = 0;
        flap->rotation = quat_heading(gate->face.axes.along);
    }
    convex->center = flap->position;
    wg_convex_turn(convex, flap->rotation);
}

void wg_gate_locate(const wg_gates *gates, wg_gate_state *gate) {
    const wg_gate *def = gate->def;
    const wg_line *line = &gate->line;
    bool planar = gates->bodies->planar;
    gate->face = (wg_face){{line->origin, line->along, v3(0, 1, 0), line->normal},
                           line->length,
                           planar ? INFINITY : def->height,
                           0,
                           &gate->surface};

    /* Its face is on the line. Centred, it would appear inside the ball and kick it. */
    wg_vec3 back = v3_scale(line->normal, -def->thickness / 2);
    wg_segment_shape(&gate->collider, v3_add(v3_on_table(def->from, 0), back),
                     v3_add(v3_on_table(def->to, 0), back), def->thickness);
    wg_body_def body = wg_segment_fit(gates->bodies, &gate->collider, def->height);
    gate->surface.motion = (wg_motion){.position = body.position, .rotation = body.rotation};
    if (gate->carrier)
        carry(gate, planar);

    /* A sloping ledge's up is its passDir, but that may also point nearly along the gate. */
    wg_vec3 pass = v3_unit(v3_on_table(def->pass_dir, 0));
    wg_spot lean = {v3_dot(pass, line->along), v3_dot(pass, line->normal), 0};
    gate->surface.up = wg_by_shape(gate) && lean.side >= WG_UPRIGHT
                           ? wg_vector_of(&gate->face.axes, lean)
                           : gate->face.axes.normal;
}

static bool add_body(wg_gates *gates, wg_gate_state *gate) {
    wg_bodies *bodies = gates->bodies;
    wg_surface *surface = &gate->surface;
    wg_body_def def = {.size = sizeof def,
                       .shape = WG_SHAPE_SEGMENT,
                       .motion_type = gate->carrier ? WG_KINEMATIC : WG_STATIC,
                       .half_extent = v3(gate->collider.convex.half.x, gate->def->height / 2, 0),
                       .radius = gate->collider.convex.radius,
                       .friction = gate->collider.friction,
                       .restitution = gate->collider.restitution,
                       .position = surface->motion.position,
                       .rotation = surface->motion.rotation,
                       .gate = gate->node->id};
    if (!bodies->attached)
        return wg_collider_add(bodies, &gate->collider, &def) == WG_OK;
    wg_handle body = 0;
    gate->collider.handle = bodies->adapter.add_flap(bodies->engine, &def, &surface->shape, &body);
    if (!gate->collider.handle)
        return wg_fail_memory(gates->context) == WG_OK;
    surface->owner = surface->shape;
    surface->body = gate->carrier ? body : 0;
    wg_map_add(&gates->surfaces[WG_FLAPS].by_shape, surface->shape, surface);
    wg_gate_send_motion(gates, gate);
    return true;
}

bool wg_update_flap_body(wg_gates *gates, wg_gate_state *gate) {
    wg_bodies *bodies = gates->bodies;
    if (!bodies->engine)
        return true;
    if (!gate->collider.handle && !add_body(gates, gate)) {
        gates->store->outdated |= WG_OUTDATED_GATES;
        return false;
    }
    bool solid = wg_flap_is_solid(gate);
    if (solid == gate->in_engine)
        return true;
    gate->in_engine = solid;
    if (bodies->attached)
        WG_CALL_ENGINE(bodies, set_solid, gate->collider.handle, solid);
    else
        bodies->backend.set_solid(bodies->engine, gate->collider.handle, solid);
    return true;
}

void wg_gate_drop(wg_gates *gates, wg_gate_state *gate) {
    wg_surface *surface = &gate->surface;
    if (surface->shape) {
        WG_CALL_ENGINE(gates->bodies, remove_flap, gate->collider.handle);
        wg_map_remove(&gates->surfaces[WG_FLAPS].by_shape, surface->shape, surface);
        surface->shape = surface->owner = surface->body = 0;
        gate->collider.handle = NULL;
    }
    wg_collider_drop(gates->bodies, &gate->collider);
    gate->in_engine = false;
}

void wg_gate_send_motion(wg_gates *gates, wg_gate_state *gate) {
    if (gate->surface.body)
        WG_CALL_ENGINE(gates->bodies, move_flap, gate->collider.handle, &gate->surface.motion);
}

wg_vec3 wg_push_out(wg_bodies *bodies, wg_handle body) {
    if (!bodies->adapter.push_out)
        return V3_ZERO;
    bodies->engine_calls++;
    wg_vec3 push = bodies->adapter.push_out(bodies->engine, body);
    bodies->engine_calls--;
    return v3_within(push, WG_MAX_COORDINATE) ? push : V3_ZERO;
}
