#include "gate/shape_rule.h"

#include "body/pose.h"
#include "gate/flap.h"
#include "gate/flap_body.h"
#include "gate/signals.h"

#define IN_LINE 0.999 /* the cosine of 2.5 degrees */

/* Below 0 once a body has sunk too far to be resting. */
static double room_to_sink(const wg_extent *body) {
    return body->low.side + WG_RESTING * wg_depth(body);
}

static bool is_astride(const wg_extent *body) {
    return room_to_sink(body) < 0 && body->high.side > 0;
}

/* Whether another of these gates is in line with this one and holds the ball, which is where the
 * move began or where it ended. */
static bool held_in_line(const wg_gates *gates, const wg_gate_list *others,
                         const wg_gate_state *gate, const wg_move_of_ball *move,
                         const wg_extent *body, bool at_end) {
    for (size_t i = 0; is_astride(body) && i < others->count; i++) {
        const wg_gate_state *other = others->items[i];
        if (other == gate || other->def->held_open || !wg_gate_watches(gates, other, move->index) ||
            !wg_latch_holds(wg_latch(other, move->index)) ||
            v3_dot(other->axes.normal, gate->axes.normal) < IN_LINE)
            continue;
        wg_passage passage = wg_passage_of(move, other);
        bool falls = move->seconds > 0 && passage.to.center.side < passage.from.center.side;
        if ((wg_latch(other, move->index) & WG_LATCH_LEAVING) && !falls)
            continue;
        const wg_extent *there = at_end ? &passage.to : &passage.from;
        if (wg_over_span(gates, other, there) &&
            fabs(there->center.side - body->center.side) <= wg_depth(body) / 16)
            return true;
    }
    return false;
}

bool wg_held_in_line(const wg_gates *gates, const wg_gate_state *gate, const wg_move_of_ball *move,
                     const wg_extent *from) {
    return held_in_line(gates, &gates->nearby, gate, move, from, false);
}

bool wg_gate_is_shut_for(const wg_gates *gates, const wg_gate_state *gate, size_t ball) {
    unsigned latch = wg_last_latch(gates, gate, ball);
    if (latch || !wg_by_shape(gate) || !wg_gate_watches(gates, gate, ball))
        return (latch & (WG_LATCH_SHUT | WG_LATCH_DROPPING)) == WG_LATCH_SHUT;
    wg_ball *seen = &gates->balls.items[ball];
    wg_corner corners[WG_BOX_CORNERS];
    wg_figure figure = wg_is_bound(seen->node) ? seen->figure : wg_own_figure(seen->node, corners);
    wg_move_of_ball still = {.index = ball, .ball = seen, .figure = &figure};
    wg_extent body = wg_last_extent(gates, gate, ball);
    return held_in_line(gates, &gates->all, gate, &still, &body, false);
}

static bool was_shut(const wg_gates *gates, const wg_gate_state *gate, const wg_move_of_ball *move,
                     const wg_passage *passage, unsigned latch) {
    const wg_extent *from = &passage->from;
    if (!(wg_full_latch(gate, latch, from) & WG_LATCH_SHUT))
        return wg_held_in_line(gates, gate, move, from);
    if (room_to_sink(from) < 0 || room_to_sink(&passage->to) >= 0)
        return true;
    /* One that sank beside the span has opened the gate on the way. */
    double fraction = wg_fraction_to_zero(room_to_sink(from), room_to_sink(&passage->to));
    wg_extent sinking = wg_extent_between(from, &passage->to, fraction);
    return wg_over_span(gates, gate, &sinking);
}

static bool came_through(const wg_gates *gates, const wg_gate_state *gate,
                         const wg_passage *passage, unsigned latch) {
    double from = passage->from.center.side;
    double to = passage->to.center.side;
    if (to <= 0 || from > 0)
        return to > 0 && (latch & WG_LATCH_THROUGH);
    wg_extent crossing = wg_extent_between(&passage->from, &passage->to, from / (from - to));
    return wg_over_span(gates, gate, &crossing);
}

/* With SHUT whenever the gate is shut. */
static unsigned follow(wg_gates *gates, wg_gate_state *gate, const wg_move_of_ball *move,
                       const wg_passage *passage) {
    unsigned latch = wg_latch(gate, move->index);
    const wg_extent *to = &passage->to;
    bool over = wg_over_span(gates, gate, to);
    bool dropping = latch & WG_LATCH_DROPPING;
    if (dropping && over && to->high.side > 0 && to->low.side <= wg_depth(to))
        return WG_LATCH_DROPPING |
               (came_through(gates, gate, passage, latch) ? WG_LATCH_THROUGH : 0);

    bool was = !dropping && was_shut(gates, gate, move, passage, latch);
    bool held = held_in_line(gates, &gates->nearby, gate, move, to, true);
    bool through = !was && came_through(gates, gate, passage, latch);
    bool beside =
        to->high.along > -wg_depth(to) / 4 && to->low.along < gate->line.length + wg_depth(to) / 4;
    if (!wg_gate_shape_solid(was, over, to->low.side, to->high.side, held))
        return through && beside ? WG_LATCH_THROUGH : 0;
    if (through && !wg_signal_passed(gates, gate, move, passage, true))
        return WG_LATCH_THROUGH;

    /* The gate shuts while the ball still overlaps the flap, which would push it on. */
    bool leaving = (!was || (latch & WG_LATCH_LEAVING)) && !held && beside && to->low.side < 0 &&
                   wg_forward_speed(gate, move, move->to.velocity) > 0;
    return leaving ? WG_LATCH_SHUT | WG_LATCH_LEAVING : WG_LATCH_SHUT;
}

unsigned wg_shape_follow(wg_gates *gates, wg_gate_state *gate, const wg_move_of_ball *move) {
    wg_passage passage = wg_passage_of(move, gate);
    unsigned latch = follow(gates, gate, move, &passage);
    bool holds = wg_latch_holds(latch);
    wg_signal_if_blocked(gates, gate, move, &passage, holds);
    if (holds) {
        gate->wanted = true;
        gate->witness = move->index;
    } else if (gate->wanted && !gate->doubted) {
        gate->doubted = true;
        gates->doubted.items[gates->doubted.count++] = gate;
    }
    double radius = wg_ball_radius(move->ball->node);
    if (wg_over_span(gates, gate, &passage.to))
        wg_flap_swing(gates, gate, passage.from.center, passage.to.center, radius,
                      latch != WG_LATCH_SHUT && passage.to.center.side < radius);
    return latch == WG_LATCH_SHUT && room_to_sink(&passage.to) >= 0 ? 0 : latch;
}

void wg_shape_settle(wg_gates *gates) {
    while (gates->doubted.count) {
        wg_gate_state *gate = gates->doubted.items[--gates->doubted.count];
        gate->doubted = false;
        gate->wanted = wg_gate_find_witness(gates, gate);
        gates->store->short_of_memory |= !wg_gate_sync(gates, gate);
    }
}

void wg_shape_audit(wg_gates *gates) {
    enum {
        PAIRS_PER_FRAME = 8
    };
    size_t count = gates->by_shape.count;
    size_t turns = 1;
    size_t next = 0;
    if (count > 1) {
        turns = 1 + PAIRS_PER_FRAME / (gates->balls.count + 1);
        next = (size_t)(gates->store->frame * turns % count);
    }
    for (; turns-- > 0; next = next + 1 < count ? next + 1 : 0) {
        wg_gate_state *gate = gates->by_shape.items[next];
        if (gate->wanted == wg_gate_find_witness(gates, gate))
            continue;
        gate->wanted = !gate->wanted;
        gates->store->short_of_memory |= !wg_gate_sync(gates, gate);
    }
}
