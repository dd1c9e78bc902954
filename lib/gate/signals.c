#include "gate/signals.h"

#include "body/pose.h"
#include "gate/flap.h"
#include "store/events.h"

/* Gaps, as shares of a ball's depth. One that has touched must part before it can arrive again, so
 * that a tremor or an engine's rebound is no new arrival. */
#define TOUCH 0.015
#define PARTED 0.125

static bool emit(wg_gates *gates, const wg_gate_state *gate, const wg_move_of_ball *move,
                 wg_event event) {
    if (!wg_reserve_events(gates->store, 1)) {
        gates->store->short_of_memory = gates->needs_test = true;
        return false;
    }
    event.time = gates->store->time;
    event.entity = gate->node->id;
    event.ball = move->ball->node->id;
    wg_emit(gates->store, event);
    return true;
}

bool wg_signal_passed(wg_gates *gates, wg_gate_state *gate, const wg_move_of_ball *move,
                      const wg_passage *passage, bool crossed) {
    if (!emit(gates, gate, move, (wg_event){.type = WG_EVENT_PASSED, .crossed = crossed}))
        return false;
    if (crossed) {
        /* However fast it went, it lifted the flap on the way. */
        double radius = wg_ball_radius(move->ball->node);
        wg_spot under = {0, wg_by_shape(gate) ? radius : gate->def->ball_radius,
                         passage->to.center.y};
        wg_flap_swing(gates, gate, under, under, radius, true);
    }
    return true;
}

/* An engine with continuous collision bounces a ball within one step. It then ends where a bounce
 * would leave it, and not where it would be had the game itself turned it round. */
static bool bounced_within_step(const wg_passage *passage, double closing, double parting,
                                double seconds) {
    double gap = passage->from.low.side;
    if (closing * seconds < gap || parting <= -closing / 2)
        return false;
    double if_bounced = parting * (seconds - gap / closing);
    double if_turned = gap + parting * seconds;
    double error = fabs(passage->to.low.side - if_bounced);
    return error < fabs(passage->to.low.side - if_turned) && error < wg_depth(&passage->to) / 4;
}

static bool filters_allow(const wg_gates *gates, const wg_gate_state *gate, const wg_body *body) {
    wg_figure stopped = {.count = 1};
    if (body->bound && gate->collider.handle)
        wg_measure(gates->bodies, body->collider.handle, gate->collider.handle, &stopped);
    return stopped.count > 0;
}

static bool signal_arrival(wg_gates *gates, const wg_gate_state *gate, const wg_move_of_ball *move,
                           const wg_passage *passage) {
    const wg_body *body = move->ball->node->body;
    double gap = passage->from.low.side;
    if (gap <= TOUCH * wg_depth(&passage->from) || !(move->seconds > 0) || !gates->bodies->engine ||
        !body || body->type != WG_DYNAMIC)
        return false;

    double after = -wg_forward_speed(gate, move, move->to.velocity);
    double before = body->bound ? -wg_forward_speed(gate, move, move->ball->last_velocity) : 0;
    double travelled = (gap - passage->to.low.side) / move->seconds;
    double speed = body->bound || after <= 0 ? greater(greater(before, after), travelled) : after;
    if (move->caught_by == gate) {
        speed = move->caught_speed;
    } else {
        bool touches = passage->to.low.side <= TOUCH * wg_depth(&passage->to);
        double fraction = touches ? wg_fraction_to_zero(gap, passage->to.low.side) : 0.5;
        wg_extent arrival = wg_extent_between(&passage->from, &passage->to, fraction);
        if (!(touches ||
              (before > 0 && bounced_within_step(passage, before, -after, move->seconds))) ||
            !wg_over_span(gates, gate, &arrival) || !filters_allow(gates, gate, body))
            return false;
    }
    return emit(gates, gate, move, (wg_event){.type = WG_EVENT_BLOCKED, .speed = speed});
}

/* It counts from a little beyond the ends, for a ball that comes over a seam. */
static bool is_close(const wg_gates *gates, const wg_gate_state *gate, wg_extent body) {
    double depth = wg_depth(&body);
    body.low.along -= depth / 2;
    body.high.along += depth / 2;
    return body.low.side <= PARTED * depth && wg_over_span(gates, gate, &body);
}

void wg_signal_if_blocked(wg_gates *gates, wg_gate_state *gate, const wg_move_of_ball *move,
                          const wg_passage *passage, bool holds) {
    if (!(gates->store->events.enabled >> WG_EVENT_BLOCKED & 1) || !holds || gate->def->held_open) {
        wg_set_arrived(gate, move->index, false);
        return;
    }
    const wg_extent *to = &passage->to;
    bool rests = to->low.side <= lesser(TOUCH * wg_depth(to), passage->from.low.side);
    bool arrived =
        wg_has_arrived(gate, move->index) || signal_arrival(gates, gate, move, passage) || rests;
    wg_set_arrived(gate, move->index, arrived && is_close(gates, gate, *to));
}
