#include "gate/strip_rule.h"

#include "gate/flap.h"
#include "gate/flap_body.h"
#include "gate/signals.h"

/* The part of a path that is level with a gate, as fractions of it. */
typedef struct span {
    double enter, leave;
} span;

/* Keeps the part where a quantity that runs from `start` to `end` is above 0. */
static void clip(span *level, double start, double end) {
    if (start <= 0 && end <= 0)
        level->leave = -1;
    else if (start <= 0)
        level->enter = greater(level->enter, start / (start - end));
    else if (end <= 0)
        level->leave = lesser(level->leave, start / (start - end));
}

static span level_span(const wg_gates *gates, const wg_gate_state *gate, wg_spot from, wg_spot to,
                       double drop) {
    double reach = gate->def->ball_radius;
    double ceiling = gate->def->height + drop;
    span level = {0, 1};
    clip(&level, from.along + reach, to.along + reach);
    clip(&level, gate->line.length + reach - from.along, gate->line.length + reach - to.along);
    if (from.y > ceiling || to.y > ceiling)
        clip(&level, ceiling - from.y, ceiling - to.y);
    if (wg_has_underside(gates, gate))
        clip(&level, from.y + drop, to.y + drop);
    return level;
}

static double side_at(wg_spot from, wg_spot to, double fraction) {
    return from.side + (to.side - from.side) * fraction;
}

bool wg_strip_catches(const wg_gates *gates, const wg_gate_state *gate, const wg_move_of_ball *move,
                      const wg_passage *passage) {
    wg_spot from = passage->from.center;
    wg_spot to = passage->to.center;
    span level =
        level_span(gates, gate, from, to, wg_strip_drop(gates, move->ball->node, &passage->to));
    if (level.enter > level.leave)
        return false;
    /* The gate stays open for one that is sunk in a wall, until it comes down on the flap. */
    double landing = wg_spot_between(from, to, wg_fraction_to_zero(from.side, to.side)).along;
    unsigned latch = wg_latch(gate, move->index);
    bool was_in_wall =
        latch == 0 && wg_is_bound(move->ball->node) && landing > 0 && landing < gate->line.length;
    return wg_latch_holds(latch) || ((level.enter > 0 || was_in_wall) &&
                                     side_at(from, to, level.enter) > gate->def->ball_radius);
}

/* Where a ball would be, freed from the walls that it overlaps. */
static wg_vec3 pushed_out(wg_bodies *bodies, const wg_move_of_ball *move, wg_vec3 center) {
    const wg_node *node = move->ball->node;
    const wg_body *body = node->body;
    /* The game's engine cannot say, if it has since stepped the ball away from there. */
    if (wg_is_bound(node))
        return v3_equal(move->to.position, body->motion.position)
                   ? v3_add(center, wg_push_out(bodies, body))
                   : center;
    double radius = body ? body->inner_radius : wg_ball_radius(node);
    wg_vec3 point = v3(center.x, wg_is_planar(bodies) ? 0 : center.y, center.z);
    wg_bounds near = wg_bounds_between(point, point, radius);
    uint32_t cursor = 0;
    for (uint32_t i; (i = wg_tree_next(&bodies->fixed_tree, &near, &cursor)) != WG_NO_ITEM;) {
        wg_gap gap = wg_gap_to_point(point, &bodies->fixed.items[i]->convex);
        if (gap.distance < radius)
            center = v3_madd(center, gap.normal, radius - gap.distance);
    }
    return center;
}

/* Applies the rule at one level point of the path, and gives the new latch. */
static unsigned judge(wg_gates *gates, wg_gate_state *gate, const wg_move_of_ball *move,
                      const wg_passage *passage, unsigned latch, double side) {
    bool was_shut = latch & WG_LATCH_SHUT;
    if (wg_gate_solid(was_shut, true, side, gate->def->ball_radius) == was_shut)
        return latch;
    if (was_shut)
        return 0;
    if (!wg_signal_passed(gates, gate, move, passage, latch & WG_LATCH_THROUGH))
        return latch;
    return wg_is_bound(move->ball->node) ? WG_LATCH_SHUT | WG_LATCH_LEAVING : WG_LATCH_SHUT;
}

/* Ends each reason for sparing a ball that no longer holds. */
static unsigned stop_sparing(const wg_gate_state *gate, const wg_move_of_ball *move,
                             const wg_extent *body, unsigned latch, bool level) {
    if ((latch & WG_LATCH_DROPPING) && body->high.side <= 0)
        return 0;
    if (!level) {
        latch &= WG_LATCH_SHUT | WG_LATCH_THROUGH;
        /* One that is coming round the end the allowed way could strike it in the next step. */
        if (latch == WG_LATCH_SHUT && wg_is_bound(move->ball->node) && body->center.side >= 0)
            latch |= WG_LATCH_LEAVING;
    }
    if (body->center.side >= wg_strip_clearance(move->ball->node, body))
        latch &= ~(WG_LATCH_WAITING | WG_LATCH_LEAVING);
    if ((latch & WG_LATCH_LEAVING) && wg_forward_speed(gate, move, move->to.velocity) <= 0)
        latch &= ~WG_LATCH_LEAVING;
    if (body->low.side > wg_depth(body))
        latch &= ~WG_LATCH_DROPPING;
    return latch;
}

/* The ball's centre, in the world, and in the frame of `from` and `to`. */
static wg_vec3 center_of(const wg_move_of_ball *move) {
    if (v3_is_zero(move->figure->center))
        return move->to.position;
    return v3_add(move->to.position, quat_rotate(move->to.rotation, move->figure->center));
}

static wg_vec2 on_table(const wg_gate_state *gate, wg_vec3 point) {
    if (gate->carrier)
        point = quat_rotate(quat_inverse(gate->carried.rotation),
                            v3_sub(point, gate->carried.position));
    return (wg_vec2){point.x, point.z};
}

static unsigned follow(wg_gates *gates, wg_gate_state *gate, const wg_move_of_ball *move,
                       const wg_passage *passage) {
    const wg_gate *def = gate->def;
    const wg_node *ball = move->ball->node;
    unsigned latch = wg_latch(gate, move->index);
    double drop = wg_strip_drop(gates, ball, &passage->to);
    wg_spot from = passage->from.center;
    wg_spot to = passage->to.center;
    span level = level_span(gates, gate, from, to, drop);
    if (level.enter > level.leave)
        return stop_sparing(gate, move, &passage->to, latch, false);

    wg_vec3 center = center_of(move);
    wg_vec2 end = on_table(gate, center);
    to.side = wg_gate_side(def->from, def->to, def->pass_dir, end);
    bool ends_level = wg_gate_level(def->from, def->to, end, def->ball_radius) &&
                      to.y - drop <= def->height &&
                      (to.y + drop > 0 || !wg_has_underside(gates, gate));
    bool crosses = from.side <= 0 && to.side > 0;
    double crossing = crosses ? from.side / (from.side - to.side) : -1;
    bool through = crossing >= level.enter && crossing <= level.leave;

    /* A ball that has only sunk into the far side of the lane's wall is not level. That is costly
     * to know, so it is asked only of one that is about to flip the gate from outside. */
    bool was_shut = latch & WG_LATCH_SHUT;
    bool from_behind = ends_level && was_shut && level.enter == 0 && from.side < -def->ball_radius;
    if (ends_level && !through && !(latch & WG_LATCH_THROUGH) &&
        (from_behind || wg_gate_solid(was_shut, true, to.side, def->ball_radius) != was_shut) &&
        !wg_spot_level(gates, gate,
                       wg_spot_of(&gate->axes, pushed_out(gates->bodies, move, center)), drop))
        return latch;

    unsigned dropping = latch & WG_LATCH_DROPPING;
    if (level.enter > 0 || through || from_behind || move->caught_by == gate)
        latch = judge(gates, gate, move, passage, latch, side_at(from, to, level.enter));
    if (!(latch & WG_LATCH_SHUT) && (crosses || to.side <= 0))
        latch = through ? WG_LATCH_THROUGH : 0;
    else if (latch == WG_LATCH_SHUT && from.side < 0 && to.side >= 0)
        latch |= WG_LATCH_WAITING; /* it came round the end, and is going the allowed way */
    else if (latch == WG_LATCH_SHUT && level.enter > 0 && wg_is_bound(ball))
        latch |= WG_LATCH_LEAVING; /* which lasts only if it is rising astride */
    if (ends_level)
        latch = judge(gates, gate, move, passage, latch, to.side);
    else if (level.enter > 0 || (latch & WG_LATCH_THROUGH))
        latch = judge(gates, gate, move, passage, latch, side_at(from, to, level.leave));

    latch = stop_sparing(gate, move, &passage->to, latch | dropping, ends_level);
    double radius = wg_ball_radius(ball);
    if (ends_level)
        wg_flap_swing(gates, gate, from, to, radius,
                      !wg_latch_holds(latch) && ((latch & (WG_LATCH_THROUGH | WG_LATCH_WAITING)) ||
                                                 to.side <= 0 || to.side < radius));
    return latch;
}

unsigned wg_strip_follow(wg_gates *gates, wg_gate_state *gate, const wg_move_of_ball *move) {
    wg_passage passage = wg_passage_of(move, gate);
    unsigned latch = follow(gates, gate, move, &passage);
    wg_signal_if_blocked(gates, gate, move, &passage, wg_latch_holds(latch));
    return latch;
}
