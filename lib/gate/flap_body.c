#include "gate/flap_body.h"

#include "base/error.h"
#include "body/wall.h"
#include "gate/latch.h"
#include "gate/nearby.h"

static void carry(wg_gate_state *gate, bool planar) {
    const wg_motion *carrier = &gate->carried;
    wg_quat turn = carrier->rotation;
    wg_gate_axes *axes = &gate->axes;
    *axes = (wg_gate_axes){v3_add(carrier->position, quat_rotate(turn, axes->origin)),
                           quat_rotate(turn, axes->along), quat_rotate(turn, axes->up),
                           quat_rotate(turn, axes->normal)};

    wg_convex *convex = &gate->collider.convex;
    wg_motion *flap = &gate->motion;
    wg_vec3 arm = quat_rotate(turn, convex->center);
    flap->position = v3_add(carrier->position, arm);
    flap->rotation = quat_mul(turn, flap->rotation);
    flap->angular_velocity = carrier->angular_velocity;
    flap->velocity = v3_add(carrier->velocity, v3_cross(carrier->angular_velocity, arm));
    if (planar) {
        flap->position.y = flap->velocity.y = 0;
        flap->angular_velocity.x = flap->angular_velocity.z = 0;
        flap->rotation = quat_heading(axes->along);
    }
    convex->center = flap->position;
    wg_convex_turn(convex, flap->rotation);
}

void wg_gate_locate(const wg_gates *gates, wg_gate_state *gate) {
    const wg_gate *def = gate->def;
    const wg_line *line = &gate->line;
    gate->axes = (wg_gate_axes){line->origin, line->along, v3(0, 1, 0), line->normal};

    /* Its face is on the line. Centred, it would appear inside the ball and kick it. */
    wg_vec3 back = v3_scale(line->normal, -def->thickness / 2);
    wg_segment_shape(&gate->collider, v3_add(v3_on_table(def->from, 0), back),
                     v3_add(v3_on_table(def->to, 0), back), def->thickness);
    wg_body_def body = wg_segment_fit(gates->bodies, &gate->collider, def->height);
    gate->motion = (wg_motion){.position = body.position, .rotation = body.rotation};
    if (gate->carrier)
        carry(gate, wg_is_planar(gates->bodies));
}

static bool moves_flaps(const wg_bodies *bodies) {
    return !bodies->attached || bodies->backend.move_flap;
}

wg_status wg_gate_add_body(wg_gates *gates, wg_gate_state *gate) {
    if (gate->collider.handle)
        return WG_OK;
    wg_bodies *bodies = gates->bodies;
    wg_gate_locate(gates, gate); /* the engine may be another by now */
    bool moves = gate->carrier && moves_flaps(bodies);
    wg_body_def def = {.size = sizeof def,
                       .shape = WG_SHAPE_SEGMENT,
                       .motion_type = moves ? WG_KINEMATIC : WG_STATIC,
                       .half_extent = v3(gate->collider.convex.half.x, gate->def->height / 2, 0),
                       .radius = gate->collider.convex.radius,
                       .friction = gate->collider.friction,
                       .restitution = gate->collider.restitution,
                       .position = gate->motion.position,
                       .rotation = gate->motion.rotation,
                       .gate = gate->node->id};
    WG_TRY(wg_collider_add(bodies, &gate->collider, &def));
    if (moves && bodies->attached)
        WG_CALL_ENGINE(bodies, move_flap, gate->collider.handle, &gate->motion);
    return WG_OK;
}

static bool tell(wg_gates *gates, const wg_gate_state *gate, const wg_node *node, bool exempt) {
    wg_bodies *bodies = gates->bodies;
    bodies->engine_calls++;
    bool done = bodies->backend.exempt(bodies->engine, gate->collider.handle,
                                       node->body->collider.handle, exempt);
    bodies->engine_calls--;
    if (!done)
        gates->store->outdated |= WG_OUTDATED_GATES;
    return done;
}

static bool set_exempt(wg_gates *gates, wg_gate_state *gate, size_t ball, bool exempt) {
    if (exempt == ((gate->latches.items[ball] & WG_LATCH_EXEMPT) != 0))
        return true;
    if (!tell(gates, gate, gates->balls.items[ball].node, exempt))
        return false;
    gate->latches.items[ball] ^= WG_LATCH_EXEMPT;
    gates->balls.items[ball].exemptions += exempt ? 1 : UINT32_MAX;
    return true;
}

static bool set_carrier_exempt(wg_gates *gates, wg_gate_state *gate, bool exempt) {
    if (gate->carrier && exempt != gate->carrier_exempt &&
        !tell(gates, gate, gate->carrier, exempt))
        return false;
    gate->carrier_exempt = exempt;
    return true;
}

static bool needs_exemption(const wg_gates *gates, const wg_gate_state *gate, size_t ball) {
    const wg_ball *seen = &gates->balls.items[ball];
    if (!gate->in_engine || !wg_is_bound(seen->node) || seen->node == gate->carrier)
        return false;
    wg_spot spot = wg_spot_of(&gate->axes, seen->last);
    bool near = gates->bodies->backend.exempt_within == 0 ||
                wg_path_is_near(gates, gate, spot, spot, wg_margins_of(gates, seen, 0));
    return near && !wg_gate_stops_ball(gates, gate, ball);
}

/* An owned engine needs no exemptions: it collides only the pairs that it is given. */
bool wg_gate_sync_ball(wg_gates *gates, wg_gate_state *gate, size_t ball) {
    return !wg_engine_exempts(gates) || ball >= gate->latches.count ||
           set_exempt(gates, gate, ball, needs_exemption(gates, gate, ball));
}

bool wg_ball_sync(wg_gates *gates, size_t ball, const wg_gate_list *nearby) {
    if (!wg_engine_exempts(gates))
        return true;
    bool done = true;
    if (nearby && gates->bodies->backend.exempt_within > 0) {
        size_t found = 0;
        WG_EACH (i, *nearby) {
            done &= wg_gate_sync_ball(gates, nearby->items[i], ball);
            found += (nearby->items[i]->latches.items[ball] & WG_LATCH_EXEMPT) != 0;
        }
        if (found == gates->balls.items[ball].exemptions)
            return done;
    }
    const wg_gate_list *watching = ball == 0 ? &gates->all : &gates->multiball;
    WG_EACH (i, *watching)
        done &= wg_gate_sync_ball(gates, watching->items[i], ball);
    return done;
}

static bool sync_exemptions(wg_gates *gates, wg_gate_state *gate) {
    if (!wg_engine_exempts(gates))
        return true;
    bool done = set_carrier_exempt(gates, gate,
                                   gate->in_engine && gate->carrier && wg_is_bound(gate->carrier));
    for (size_t i = 0; i < gate->latches.count && i < gates->balls.count; i++)
        done &= wg_gate_sync_ball(gates, gate, i);
    return done;
}

/* An adapter wakes what it finds on a flap. An engine in parts may keep a ball out of its sight. */
void wg_wake_riders(wg_gates *gates, const wg_gate_state *gate) {
    if (!gate->in_engine || !gates->bodies->attached || !gates->bodies->backend.body_locked ||
        !gates->bodies->backend.wake)
        return;
    WG_EACH (i, gates->balls) {
        const wg_ball *ball = &gates->balls.items[i];
        wg_spot spot = wg_spot_of(&gate->axes, ball->last);
        if (wg_is_bound(ball->node) &&
            wg_path_is_near(gates, gate, spot, spot, wg_margins_of(gates, ball, 0)))
            WG_CALL_ENGINE(gates->bodies, wake, ball->node->body->collider.handle);
    }
}

/* An attached game steps before waygate's next frame, so its flaps cannot wait for that. */
static bool add_at_once(wg_gates *gates, wg_gate_state *gate) {
    if (wg_gate_add_body(gates, gate) == WG_OK)
        return true;
    gates->store->outdated |= WG_OUTDATED_GATES;
    return false;
}

bool wg_gate_sync(wg_gates *gates, wg_gate_state *gate) {
    bool solid = wg_flap_is_solid(gate);
    if (solid == gate->in_engine)
        return true;
    if (gates->bodies->attached && !add_at_once(gates, gate))
        return false;
    if (!gate->collider.handle)
        return true;
    wg_wake_riders(gates, gate);
    gate->in_engine = solid;
    WG_CALL_ENGINE(gates->bodies, set_solid, gate->collider.handle, solid);
    return sync_exemptions(gates, gate);
}

bool wg_gate_sync_all(wg_gates *gates, wg_gate_state *gate) {
    return wg_flap_is_solid(gate) == gate->in_engine ? sync_exemptions(gates, gate)
                                                     : wg_gate_sync(gates, gate);
}

void wg_gate_drop(wg_gates *gates, wg_gate_state *gate) {
    if (!gate->collider.handle)
        return;
    set_carrier_exempt(gates, gate, false);
    WG_EACH (i, gate->latches)
        set_exempt(gates, gate, i, false);
    gates->bodies->engine_calls++;
    wg_collider_drop(gates->bodies, &gate->collider);
    gates->bodies->engine_calls--;
    gate->in_engine = false;
}

bool wg_gate_send_motion(wg_gates *gates, wg_gate_state *gate) {
    if (!gates->bodies->attached || !gate->collider.handle)
        return true;
    if (moves_flaps(gates->bodies)) {
        WG_CALL_ENGINE(gates->bodies, move_flap, gate->collider.handle, &gate->motion);
        return true;
    }
    wg_gate_drop(gates, gate);
    return add_at_once(gates, gate) && wg_gate_sync(gates, gate);
}

void wg_end_exemptions(wg_gates *gates, const wg_node *node) {
    if (!wg_engine_exempts(gates))
        return;
    WG_EACH (i, gates->carried)
        if (gates->carried.items[i]->carrier == node)
            set_carrier_exempt(gates, gates->carried.items[i], false);
    if (!(node->tags & WG_TAG_BALL))
        return;
    size_t ball = wg_ball_index(gates, node);
    for (size_t i = 0; gates->balls.items[ball].exemptions && i < gates->all.count; i++)
        if (ball < gates->all.items[i]->latches.count)
            set_exempt(gates, gates->all.items[i], ball, false);
}

wg_vec3 wg_push_out(wg_bodies *bodies, const wg_body *body) {
    if (!bodies->backend.push_out)
        return V3_ZERO;
    bodies->engine_calls++;
    wg_vec3 push = bodies->backend.push_out(bodies->engine, body->collider.handle);
    bodies->engine_calls--;
    return v3_within(push, WG_MAX_COORDINATE) ? push : V3_ZERO;
}
