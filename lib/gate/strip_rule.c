/* The side test of wg_gate_solid is made where a ball's path becomes level with the gate, and where
 * it ends or stops being level. The rest keeps a shut flap off a ball that is going the allowed
 * way.
 */
#include "gate/strip_rule.h"

#include "gate/flap.h"
#include "gate/flap_body.h"
#include "gate/footing.h"
#include "gate/riders.h"
#include "gate/signals.h"
#include "gate/walls.h"

static wg_portion level_stretch(const wg_gates *gates, const wg_gate_state *gate, wg_spot from,
                                wg_spot to, double drop) {
    double reach = gate->def->ball_radius;
    double ceiling = gate->def->height + drop;
    wg_portion level = {0, 1};
    wg_narrow(&level, from.along + reach, to.along + reach);
    wg_narrow(&level, gate->line.length + reach - from.along, gate->line.length + reach - to.along);
    if (from.across > ceiling || to.across > ceiling)
        wg_narrow(&level, ceiling - from.across, ceiling - to.across);
    if (wg_has_underside(gates, gate))
        wg_narrow(&level, from.across + drop, to.across + drop);
    return level;
}

static double side_at(wg_spot from, wg_spot to, double fraction) {
    return from.side + (to.side - from.side) * fraction;
}

bool wg_strip_catches(const wg_gates *gates, const wg_gate_state *gate, const wg_body_move *move,
                      const wg_passage *passage) {
    wg_spot from = passage->from.center;
    wg_spot to = passage->to.center;
    wg_portion level =
        level_stretch(gates, gate, from, to, wg_strip_drop(gates, move->rider, &passage->to));
    if (wg_is_empty(level))
        return false;
    /* The gate stays open for one that is sunk in a wall, until it comes down on the flap. */
    double landing = wg_spot_between(from, to, wg_fraction_to_zero(from.side, to.side)).along;
    wg_latch latch = wg_latch_of(gate, move->rider);
    bool was_in_wall = wg_latch_is(latch, WG_LATCH_OPEN) && move->rider->body && landing > 0 &&
                       landing < gate->line.length;
    return wg_latch_holds(latch) || ((level.enter > 0 || was_in_wall) &&
                                     side_at(from, to, level.enter) > gate->def->ball_radius);
}

/* A ball that went round the end is still latched shut, and may come back the allowed way: from
 * behind, or rising across the line beside the flap. */
bool wg_strip_stops(const wg_gates *gates, const wg_gate_state *gate, const wg_rider *rider) {
    if (!gate->in_engine || !rider || rider->ball >= gate->latches.count)
        return gate->in_engine;
    if (!wg_latch_is(wg_latch_of(gate, rider), WG_LATCH_SHUT))
        return false;
    wg_spot center = wg_spot_of(&gate->face.axes, wg_point_on(rider->pose, rider->size.center));
    if (center.side < 0 || !rider->body ||
        wg_line_level(&gate->line, center.along, gate->def->ball_radius) ||
        wg_forward_speed(&gate->face, rider->pose.position, rider->velocity) <= 0)
        return center.side >= 0;
    wg_outline outline;
    wg_read_outline(gates, rider, &outline);
    return wg_extent_of(&outline, rider->pose, &gate->face.axes).low.side >= 0;
}

void wg_strip_let_through(wg_gates *gates, wg_gate_state *gate, const wg_rider *ball) {
    wg_outline outline;
    wg_read_outline(gates, ball, &outline);
    wg_extent body = wg_extent_of(&outline, ball->pose, &gate->face.axes);
    if (!wg_gate_watches(gate, ball) || body.high.side <= 0 || body.low.side > wg_height(&body) ||
        !wg_line_level(&gate->line, body.center.along, gate->def->ball_radius))
        return;
    wg_latch latch = wg_latch_of(gate, ball);
    latch.state = wg_latch_is_shut(latch) ? WG_LATCH_SHUT : latch.state;
    latch.let_through = true;
    wg_set_latch(gates, gate, ball->ball, latch);
    wg_gate_reconcile(gates, gate);
    if (ball->body)
        WG_CALL_ENGINE(gates->bodies, wake, ball->body);
}

/* Where a ball would be, freed from the walls that it overlaps. */
static wg_vec3 pushed_out(wg_bodies *bodies, const wg_body_move *move, wg_vec3 center) {
    const wg_node *node = move->rider->node;
    const wg_body *body = node->body;
    /* If the engine has stepped since, the ball is no longer there, so the engine cannot say what
     * walls it overlapped. */
    if (move->rider->body)
        return v3_equal(move->to.position, body->motion.position)
                   ? v3_add(center, wg_push_out(bodies, move->rider->body))
                   : center;
    double radius = body ? body->inner_radius : wg_ball_radius(node);
    wg_vec3 point = v3(center.x, bodies->planar ? 0 : center.y, center.z);
    wg_bounds near = wg_bounds_between(point, point, radius);
    uint32_t cursor = 0;
    for (uint32_t i; (i = wg_tree_next(&bodies->fixed_tree, &near, &cursor)) != WG_NO_ITEM;) {
        wg_gap gap = wg_gap_to_point(point, &bodies->fixed.items[i]->convex);
        if (gap.distance < radius)
            center = v3_madd(center, gap.normal, radius - gap.distance);
    }
    return center;
}

static wg_latch shut(wg_gates *gates, wg_gate_state *gate, const wg_body_move *move,
                     const wg_passage *passage, wg_latch latch) {
    if (wg_signal_passed(gates, gate, move, passage, latch.state == WG_LATCH_ENTERED))
        latch.state = move->rider->body ? WG_LATCH_LEAVING : WG_LATCH_SHUT;
    return latch;
}

/* Applies the side test at one level point of the path. */
static wg_latch test_side(wg_gates *gates, wg_gate_state *gate, const wg_body_move *move,
                          const wg_passage *passage, wg_latch latch, double side) {
    bool was_shut = wg_latch_is_shut(latch);
    if (wg_gate_solid(was_shut, true, side, gate->def->ball_radius) == was_shut)
        return latch;
    if (!was_shut)
        return shut(gates, gate, move, passage, latch);
    latch.state = WG_LATCH_OPEN;
    return latch;
}

/* Whether the ball began its move resting on another flap, which this one carries on. */
static bool is_held_in_line(const wg_gates *gates, const wg_gate_state *gate,
                            const wg_body_move *move, wg_spot center) {
    wg_vec3 nearest = wg_point_at(&gate->face.axes, wg_nearest_on(&gate->face, center));
    for (size_t i = 0; center.side > 0 && i < gates->nearby.count; i++) {
        const wg_gate_state *other = gates->nearby.items[i];
        const wg_face *face = &other->face;
        bool holds = wg_by_shape(other)
                         ? wg_has_id(&move->rider->held, other->surface.id)
                         : wg_latch_is(wg_latch_of(other, move->rider), WG_LATCH_SHUT);
        if (other == gate || !holds || other->def->held_open ||
            v3_dot(face->axes.normal, gate->face.axes.normal) < 0.5)
            continue;
        wg_extent body = wg_passage_of(move, face).from;
        double slack = wg_height(&body) / 8;
        if (body.center.side > 0 && body.low.side <= slack && wg_overlap(face, &body) > 0 &&
            fabs(wg_spot_of(&face->axes, nearest).side) <= slack)
            return true;
    }
    return false;
}

/* The velocity is that of the centre of mass, which may be at the origin or among the shapes. It
 * matters which when the gate turns. */
static bool is_turned_back(const wg_gate_state *gate, const wg_body_move *move) {
    wg_vec3 center = wg_point_on(wg_pose_of(&move->to), move->outline->size.center);
    return wg_forward_speed(&gate->face, move->to.position, move->to.velocity) <= 0 &&
           wg_forward_speed(&gate->face, center, move->to.velocity) <= 0;
}

/* Ends each reason for sparing a ball that no longer holds. */
static wg_latch stop_sparing(const wg_gate_state *gate, const wg_body_move *move,
                             const wg_extent *body, wg_latch latch, bool level) {
    if (latch.let_through && body->high.side <= 0)
        return (wg_latch){0};
    latch.let_through &= level && body->low.side <= wg_height(body);
    if (!wg_latch_is_shut(latch))
        return latch;
    /* One that is coming round the end the allowed way could strike it in the next step. */
    if (!level)
        latch.state =
            move->rider->body && body->center.side >= 0 ? WG_LATCH_LEAVING : WG_LATCH_SHUT;
    if (body->center.side >= wg_strip_clearance(move->rider, body) ||
        (latch.state == WG_LATCH_LEAVING && is_turned_back(gate, move)))
        latch.state = WG_LATCH_SHUT;
    return latch;
}

/* A point in the frame of `from` and `to`. */
static wg_vec2 on_table(const wg_gate_state *gate, wg_vec3 point) {
    if (gate->carrier)
        point = quat_rotate(quat_inverse(gate->carried.rotation),
                            v3_sub(point, gate->carried.position));
    return (wg_vec2){point.x, point.z};
}

static bool crosses_in_wall(wg_gates *gates, const wg_gate_state *gate, const wg_body_move *move,
                            const wg_passage *passage) {
    if (passage->from.center.side > 0 || passage->to.center.side <= 0)
        return false;
    wg_extent crossing = wg_crossing_of(passage);
    return wg_is_in_lane_wall(gates, move, &gate->face, &crossing);
}

static wg_latch follow(wg_gates *gates, wg_gate_state *gate, const wg_body_move *move,
                       const wg_passage *passage) {
    const wg_gate *def = gate->def;
    const wg_rider *ball = move->rider;
    wg_latch latch = wg_latch_of(gate, ball);
    double drop = wg_strip_drop(gates, ball, &passage->to);
    wg_spot from = passage->from.center;
    wg_spot to = passage->to.center;
    wg_portion level = level_stretch(gates, gate, from, to, drop);
    bool in_wall = !wg_latch_is_shut(latch) && crosses_in_wall(gates, gate, move, passage);
    if (in_wall)
        latch.state = WG_LATCH_ENTERED;
    if (wg_is_empty(level))
        return stop_sparing(gate, move, &passage->to, latch, false);

    /* The end of the path is tested with the very arithmetic of rules.h. */
    wg_vec3 center = wg_point_on(wg_pose_of(&move->to), move->outline->size.center);
    to.side = wg_line_side(&gate->line, on_table(gate, center));
    to.along = wg_line_along(&gate->line, on_table(gate, center));
    bool ends_level = wg_spot_level(gates, gate, to, drop);
    bool crosses = from.side <= 0 && to.side > 0;
    double crossing = crosses ? from.side / (from.side - to.side) : -1;
    bool through = crossing >= level.enter && crossing <= level.leave;

    /* A ball that has only sunk into the far side of the lane's wall is not level. That is costly
     * to know, so it is asked only of one that is about to flip the gate from outside. */
    bool was_shut = wg_latch_is_shut(latch);
    bool from_behind = was_shut && level.enter == 0 && from.side < -def->ball_radius &&
                       (ends_level || !wg_is_empty(wg_centered_portion(&gate->face, passage)));
    bool in_line = ends_level && !was_shut && gates->nearby.count > 1 &&
                   is_held_in_line(gates, gate, move, to);
    bool flips = wg_gate_solid(was_shut, true, to.side, def->ball_radius) != was_shut;
    if (ends_level && !through && latch.state != WG_LATCH_ENTERED &&
        (from_behind || flips || in_line) &&
        !wg_spot_level(gates, gate,
                       wg_spot_of(&gate->face.axes, pushed_out(gates->bodies, move, center)), drop))
        return latch;

    if (level.enter > 0 || through || from_behind || move->caught_by == &gate->surface)
        latch = test_side(gates, gate, move, passage, latch, side_at(from, to, level.enter));
    if (!wg_latch_is_shut(latch) && (crosses || to.side <= 0))
        latch.state = through || in_wall ? WG_LATCH_ENTERED : WG_LATCH_OPEN;
    else if (wg_latch_is(latch, WG_LATCH_SHUT) && from.side < 0 && to.side >= 0)
        latch.state = WG_LATCH_WAITING; /* it came round the end, and is going the allowed way */
    else if (wg_latch_is(latch, WG_LATCH_SHUT) && level.enter > 0 && ball->body)
        latch.state = WG_LATCH_LEAVING; /* which lasts only if it is rising astride */
    if (ends_level)
        latch = test_side(gates, gate, move, passage, latch, to.side);
    else if (level.enter > 0 || latch.state == WG_LATCH_ENTERED)
        latch = test_side(gates, gate, move, passage, latch, side_at(from, to, level.leave));
    if (in_line && !wg_latch_is_shut(latch))
        latch = shut(gates, gate, move, passage, latch);

    latch = stop_sparing(gate, move, &passage->to, latch, ends_level);
    double radius = wg_ball_radius(ball->node);
    bool under = latch.state == WG_LATCH_ENTERED || latch.state == WG_LATCH_WAITING ||
                 to.side <= 0 || to.side < radius;
    if (ends_level)
        wg_flap_swing(gates, gate, from, to, radius, !wg_latch_holds(latch) && under);
    return latch;
}

wg_latch wg_strip_follow(wg_gates *gates, wg_gate_state *gate, const wg_body_move *move) {
    wg_passage passage = wg_passage_of(move, &gate->face);
    wg_latch latch = follow(gates, gate, move, &passage);
    latch.arrived = wg_latch_holds(latch) && wg_signal_if_blocked(gates, gate, move, &passage);
    return latch;
}
