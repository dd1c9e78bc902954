/* The gates' warnings. */
#include "body/pose.h"
#include "gate/gates.h"
#include "store/warnings.h"

static wg_status check_balls(wg_gates *gates, const wg_gate_state *gate, const wg_node *largest) {
    const wg_node *first = gates->balls.items[0].node;
    bool each = gate->def->balls == WG_BALLS_EACH;
    const wg_node *ball = each ? largest : first;
    if (wg_ball_radius(ball) > gate->def->ball_radius * (1 + 1e-9) && ball != gate->carrier)
        WG_TRY(wg_warn_once(gates->store, gate->node, WG_WARNING_BALL_TOO_LARGE,
                            "PinballGate.ballRadius",
                            "%s has a radius of %g, more than ballRadius %g, so the gate may "
                            "shut on it",
                            ball->name, wg_ball_radius(ball), gate->def->ball_radius));
    if (!each && gates->balls.count > 1)
        WG_TRY(wg_warn_once(gates->store, gate->node, WG_WARNING_SEVERAL_BALLS, "PinballGate.balls",
                            "there are %zu balls and the gate watches only %s; \"each\" "
                            "watches them all",
                            gates->balls.count, first->name));
    return WG_OK;
}

static wg_status check_steepness(wg_gates *gates, const wg_gate_state *gate) {
    wg_vec2 way = gate->def->pass_dir;
    double longer = greater(fabs(way.x), fabs(way.z));
    double cosine = v3_dot(v3_unit(v3(way.x / longer, 0, way.z / longer)), gate->line.normal);
    if (cosine >= 0.5 - 1e-9)
        return WG_OK;
    return wg_warn_once(gates->store, gate->node, WG_WARNING_STEEP_GATE, "PinballGate.passDir",
                        "it is %.0f degrees off the gate's normal, so a ball can cross without "
                        "shutting it; use \"rule\": \"shape\"",
                        wg_acos(cosine) * 180 / WG_PI);
}

/* Whether a wall or a static body is in the way of a ball that rolls over this end of a gate. */
static bool is_divided_at(const wg_gates *gates, const wg_gate_state *gate, double along) {
    double radius = gate->def->ball_radius;
    wg_vec3 ball = wg_point_at(&gate->axes, (wg_spot){along, radius, radius});
    ball.y = wg_is_planar(gates->bodies) ? 0 : ball.y;
    wg_bounds near = wg_bounds_between(ball, ball, radius);
    const wg_bodies *bodies = gates->bodies;
    uint32_t cursor = 0;
    for (uint32_t i; (i = wg_tree_next(&bodies->fixed_tree, &near, &cursor)) != WG_NO_ITEM;)
        if (wg_gap_to_point(ball, &bodies->fixed.items[i]->convex).distance < 0.9 * radius)
            return true;
    return false;
}

/* Whether `next` begins about where `gate` ends, and carries it on, facing the same way. */
static bool meets_end_to_end(const wg_gates *gates, const wg_gate_state *gate,
                             const wg_gate_state *next) {
    wg_spot from = wg_spot_of(&gate->axes, next->axes.origin);
    wg_spot to =
        wg_spot_of(&gate->axes, v3_madd(next->axes.origin, next->axes.along, next->line.length));
    double reach = gate->def->ball_radius;
    double length = gate->line.length;
    if (v3_dot(gate->axes.normal, next->axes.normal) < 0.5 || fabs(from.y) > gate->def->height)
        return false;
    wg_spot first = from.along < to.along ? from : to;
    wg_spot last = from.along < to.along ? to : from;
    if (fabs(first.along - length) < reach && fabs(first.side) < reach && last.along > length)
        return !is_divided_at(gates, gate, length);
    return fabs(last.along) < reach && fabs(last.side) < reach && first.along < 0 &&
           !is_divided_at(gates, gate, 0);
}

static wg_status check_neighbours(wg_gates *gates, const wg_gate_state *gate) {
    wg_bounds near =
        wg_bounds_between(gate->reach.low, gate->reach.high, 2 * gate->def->ball_radius);
    const wg_gate_state *met = NULL;
    uint32_t cursor = 0;
    for (const wg_collider *flap; (flap = wg_next_flap(gates, &near, &cursor));) {
        const wg_gate_state *other = flap->node->gate;
        /* Of two under the strip rule, the later one speaks for both. */
        if ((other->index < gate->index || wg_by_shape(other)) &&
            meets_end_to_end(gates, gate, other) && (!met || other->index < met->index))
            met = other;
    }
    if (!met)
        return WG_OK;
    return wg_warn_once(gates->store, gate->node, WG_WARNING_GATES_IN_LINE, "PinballGate.rule",
                        "it meets %s end to end, so a ball that rolls across can fall through; "
                        "use \"rule\": \"shape\"",
                        met->node->name);
}

static wg_status check_other_bodies(wg_gates *gates, const wg_gate_state *gate) {
    WG_EACH (i, gates->bodies->movers) {
        const wg_body *body = gates->bodies->movers.items[i];
        wg_node *node = body->collider.node;
        const wg_physics *physics = node->components[WG_PHYSICS];
        if (physics && physics->motion_type == WG_DYNAMIC && !(node->tags & WG_TAG_BALL) &&
            node != gate->carrier)
            WG_TRY(
                wg_warn_once(gates->store, node, WG_WARNING_NOT_A_BALL, "tags",
                             "it is a dynamic body with no \"ball\" tag, so the shape rule of %s "
                             "does not watch it, and engines differ on whether it meets the flap",
                             gate->node->name));
    }
    return WG_OK;
}

wg_status wg_gates_check(wg_gates *gates) {
    const wg_node *largest = NULL;
    double largest_radius = -1;
    WG_EACH (i, gates->balls) {
        const wg_node *ball = gates->balls.items[i].node;
        if (wg_ball_radius(ball) > largest_radius) {
            largest = ball;
            largest_radius = wg_ball_radius(ball);
        }
    }

    const wg_gate_state *by_shape = NULL;
    WG_EACH (i, gates->all) {
        const wg_gate_state *gate = gates->all.items[i];
        if (wg_by_shape(gate))
            by_shape = by_shape ? by_shape : gate;
        else if (largest)
            WG_TRY(check_balls(gates, gate, largest));
    }
    return by_shape ? check_other_bodies(gates, by_shape) : WG_OK;
}

wg_status wg_gates_check_places(wg_gates *gates) {
    WG_EACH (i, gates->all) {
        const wg_gate_state *gate = gates->all.items[i];
        if (wg_by_shape(gate))
            continue;
        WG_TRY(check_steepness(gates, gate));
        if (!(gates->store->outdated & WG_OUTDATED_GATES))
            WG_TRY(check_neighbours(gates, gate));
    }
    return WG_OK;
}
