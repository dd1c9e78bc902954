#include "gate/carrier.h"

#include "base/error.h"
#include "body/pose.h"
#include "gate/flap_body.h"
#include "store/entities.h"
#include <inttypes.h>

#define MOST_TILT 1e-6 /* radians: what rounding may leave of a turn about Y */

enum {
    STEPS_PER_REFIT = 16
};

static wg_status require_flat(const wg_gates *gates, const wg_node *gate, const wg_node *carrier,
                              wg_quat rotation) {
    wg_vec3 up = quat_rotate(rotation, v3(0, 1, 0));
    if (fabs(up.x) <= MOST_TILT && fabs(up.z) <= MOST_TILT)
        return WG_OK;
    return wg_fail(gates->context, WG_ERROR_INVALID,
                   "%s.PinballGate.carrier: found %s turned off the XZ plane, expected a turn "
                   "about Y alone, since the engine is planar",
                   gate->name, carrier->name);
}

wg_status wg_find_carrier(const wg_gates *gates, const wg_node *node, const wg_gate *def,
                          wg_node **carrier) {
    *carrier = def->carrier ? wg_node_of(gates->store, def->carrier) : NULL;
    if (!def->carrier)
        return WG_OK;
    if (!*carrier)
        return wg_fail(gates->context, WG_ERROR_STALE,
                       "%s.PinballGate.carrier: entity id %#" PRIx64
                       " is stale: it was removed, or never created",
                       node->name, def->carrier);
    if ((*carrier)->is_flap)
        return wg_fail(gates->context, WG_ERROR_INVALID,
                       "%s.PinballGate.carrier: found the flap %s, which cannot carry a gate",
                       node->name, (*carrier)->name);
    if (!wg_is_planar(gates->bodies))
        return WG_OK;
    return require_flat(gates, node, *carrier, wg_node_motion(gates->bodies, *carrier).rotation);
}

wg_gate_state *wg_gate_carried_by(const wg_gates *gates, const wg_node *node) {
    for (size_t i = gates->carried.count; i-- > 0;)
        if (gates->carried.items[i]->carrier == node)
            return gates->carried.items[i];
    return NULL;
}

wg_status wg_check_carrier_turn(const wg_gates *gates, const wg_node *node, wg_quat rotation) {
    if (!wg_is_planar(gates->bodies) || (rotation.x == 0 && rotation.z == 0))
        return WG_OK;
    const wg_gate_state *gate = wg_gate_carried_by(gates, node);
    return gate ? require_flat(gates, gate->node, node, rotation) : WG_OK;
}

wg_status wg_check_carriers(const wg_gates *gates, bool planar) {
    for (size_t i = 0; planar && i < gates->carried.count; i++) {
        const wg_gate_state *gate = gates->carried.items[i];
        WG_TRY(require_flat(gates, gate->node, gate->carrier,
                            wg_node_motion(gates->bodies, gate->carrier).rotation));
    }
    return WG_OK;
}

static bool has_velocity(const wg_motion *motion) {
    return !v3_is_zero(motion->velocity) || !v3_is_zero(motion->angular_velocity);
}

static bool same_pose(const wg_motion *a, const wg_motion *b) {
    return wg_same_pose(wg_pose_of(a), wg_pose_of(b));
}

/* Widens the flap's reach by its travel in this time, and its box in the tree if that is too small.
 * That box has room for several steps, so most leave the tree and the shortlists alone. */
static void cover(wg_gates *gates, wg_gate_state *gate, double seconds) {
    const wg_motion *flap = &gate->surface.motion;
    double arm = gate->line.length / 2 + gate->def->height + gate->def->thickness;
    double travel = (v3_length(flap->velocity) + v3_length(flap->angular_velocity) * arm) * seconds;
    gate->reach = wg_bounds_between(gate->reach.low, gate->reach.high, travel);
    gates->edition += wg_surface_cover(&gates->surfaces[WG_FLAPS], &gate->surface, &gate->reach,
                                       STEPS_PER_REFIT * travel);
}

void wg_gate_jump(wg_gates *gates, wg_gate_state *gate, const wg_motion *carried) {
    gate->carried = *carried;
    wg_gate_locate(gates, gate);
    gate->surface.moved = false;
    gate->reach = wg_convex_bounds(&gate->collider.convex);
    cover(gates, gate, 0);
    wg_gate_send_motion(gates, gate);
}

void wg_gate_jump_to_carrier(wg_gates *gates, wg_gate_state *gate) {
    wg_motion now = wg_node_motion(gates->bodies, gate->carrier);
    gate->driven = has_velocity(&now);
    wg_gate_jump(gates, gate, &now);
}

void wg_carrier_driven(wg_gates *gates, const wg_node *node) {
    WG_EACH (i, gates->carried) {
        wg_gate_state *gate = gates->carried.items[i];
        if (gate->carrier != node)
            continue;
        wg_motion now = wg_node_motion(gates->bodies, node);
        now.position = gate->carried.position;
        now.rotation = gate->carried.rotation;
        gate->driven |= has_velocity(&now);
        wg_gate_jump(gates, gate, &now);
    }
}

/* Gives true if the pose is new. The flap's reach covers where it was, too. */
static bool move(wg_gates *gates, wg_gate_state *gate, const wg_motion *now, double seconds) {
    bool moved = !same_pose(now, &gate->carried);
    gate->surface.moved = moved;
    gate->surface.before = wg_pose_of(&gate->surface.motion);
    if (!moved && !has_velocity(now) && !has_velocity(&gate->carried))
        return false;
    wg_bounds before = wg_convex_bounds(&gate->collider.convex);
    gate->carried = *now;
    wg_gate_locate(gates, gate);
    wg_bounds after = wg_convex_bounds(&gate->collider.convex);
    gate->reach = wg_bounds_union(&before, &after);
    cover(gates, gate, seconds);
    wg_gate_send_motion(gates, gate);
    gates->surface_travel =
        greater(gates->surface_travel, greater(v3_length(v3_sub(after.low, before.low)),
                                               v3_length(v3_sub(after.high, before.high))));
    return moved;
}

static wg_vec3 within_range(wg_vec3 v) {
    const double most = WG_MAX_COORDINATE;
    return v3(clamp(v.x, -most, most), clamp(v.y, -most, most), clamp(v.z, -most, most));
}

/* The velocities that lead from one pose to the other in this time. */
static void take_velocity(wg_motion *to, const wg_motion *from, double seconds) {
    wg_quat turn = quat_mul(to->rotation, quat_inverse(from->rotation));
    double rate = 1 / greater(seconds, 1e-9);
    to->velocity = within_range(v3_scale(v3_sub(to->position, from->position), rate));
    to->angular_velocity =
        within_range(v3_scale(v3(turn.x, turn.y, turn.z), turn.w < 0 ? -2 * rate : 2 * rate));
}

bool wg_carriers_follow(wg_gates *gates, double seconds, bool engine_runs) {
    bool moved = false;
    gates->frame_left = seconds;
    WG_EACH (i, gates->carried) {
        wg_gate_state *gate = gates->carried.items[i];
        /* A carrier that has lost its body, and with it its pose, leaves the gate standing. */
        wg_motion now = wg_node_has_pose(gate->carrier)
                            ? wg_node_motion(gates->bodies, gate->carrier)
                            : (wg_motion){.position = gate->carried.position,
                                          .rotation = gate->carried.rotation};
        /* A game's body that has just stopped came here by its own velocity. */
        bool stopped = gate->driven && gates->bodies->attached;
        bool falls = engine_runs && gate->carrier->body && gate->carrier->body->type == WG_DYNAMIC;
        gate->driven = has_velocity(&now);
        bool by_hand = !gate->driven && !stopped && !falls && !same_pose(&now, &gate->carried);
        if (by_hand)
            take_velocity(&now, &gate->carried, seconds);
        gate->gliding = by_hand && engine_runs;
        if (gate->gliding) {
            now.position = gate->carried.position;
            now.rotation = gate->carried.rotation;
        }
        moved |= move(gates, gate, &now, seconds);
    }
    return moved;
}

bool wg_carriers_stepped(wg_gates *gates, double seconds) {
    bool moved = false;
    double fraction = seconds / gates->frame_left;
    gates->frame_left -= seconds;
    WG_EACH (i, gates->carried) {
        wg_gate_state *gate = gates->carried.items[i];
        gate->surface.moved = false;
        if (!gate->gliding && !wg_body_moves(gate->carrier->body))
            continue;
        wg_motion now = wg_node_motion(gates->bodies, gate->carrier);
        if (gate->gliding) {
            now.velocity = gate->carried.velocity;
            now.angular_velocity = gate->carried.angular_velocity;
        }
        /* The stepper takes no step as short as this, so then the frame is over. */
        if (gate->gliding && gates->frame_left >= 1e-12) {
            now.position = v3_lerp(gate->carried.position, now.position, fraction);
            now.rotation = quat_lerp(gate->carried.rotation, now.rotation, fraction);
        }
        moved |= move(gates, gate, &now, 0);
    }
    return moved;
}

void wg_gates_begin_step(wg_gates *gates, double horizon) {
    WG_EACH (i, gates->carried) {
        wg_gate_state *gate = gates->carried.items[i];
        if (!gate->gliding && wg_body_moves(gate->carrier->body)) {
            /* The stepper may have slowed it since the gate last looked. */
            gate->carried = wg_node_motion(gates->bodies, gate->carrier);
            wg_gate_locate(gates, gate);
        }
        gate->reach = wg_convex_bounds(&gate->collider.convex);
        cover(gates, gate, horizon);
        gates->bodies->backend.set_motion(gates->bodies->engine, gate->collider.handle,
                                          &gate->surface.motion);
    }
}
