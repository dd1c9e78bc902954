#include "gate/signals.h"

#include "body/pose.h"
#include "gate/flap.h"
#include "store/events.h"

/* Gaps, as shares of a ball's depth. One that has touched must part before it can arrive again, so
 * that a tremor or an engine's rebound is no new arrival. */
#define TOUCH 0.015
#define PARTED 0.125

static bool emit(wg_gates *gates, const wg_gate_state *gate, const wg_body_move *move,
                 wg_event event) {
    if (!wg_reserve_events(gates->store, 1)) {
        gates->store->short_of_memory = gates->needs_test = true;
        return false;
    }
    event.time = gates->store->time;
    event.entity = gate->node->id;
    event.ball = move->rider->node->id;
    wg_emit(gates->store, event);
    return true;
}

bool wg_signal_passed(wg_gates *gates, wg_gate_state *gate, const wg_body_move *move,
                      const wg_passage *passage, bool crossed) {
    if (!emit(gates, gate, move, (wg_event){.type = WG_EVENT_PASSED, .crossed = crossed}))
        return false;
    if (crossed) {
        /* However fast it went, it lifted the flap on the way. */
        double radius = wg_ball_radius(move->rider->node);
        wg_spot under = {0, wg_by_shape(gate) ? radius : gate->def->ball_radius,
                         passage->to.center.across};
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
    return error < fabs(passage->to.low.side - if_turned) && error < wg_height(&passage->to) / 4;
}

static bool filters_allow(const wg_gates *gates, const wg_gate_state *gate, wg_handle body) {
    wg_outline stopped;
    if (body)
        wg_engine_outline(gates->bodies, body, gate->surface.owner, V3_ZERO, &stopped);
    return !body || stopped.count > 0;
}

static bool signal_arrival(wg_gates *gates, const wg_gate_state *gate, const wg_body_move *move,
                           const wg_passage *passage) {
    const wg_body *body = move->rider->node->body;
    double gap = passage->from.low.side;
    if (gap <= TOUCH * wg_height(&passage->from) || !(move->seconds > 0) ||
        !gates->bodies->engine || !body || body->type != WG_DYNAMIC)
        return false;

    double after = -wg_forward_speed(&gate->face, move->to.position, move->to.velocity);
    double before =
        body->bound ? -wg_forward_speed(&gate->face, move->to.position, move->rider->velocity) : 0;
    double travelled = (gap - passage->to.low.side) / move->seconds;
    double speed = body->bound || after <= 0 ? greater(greater(before, after), travelled) : after;
    if (move->caught_by == &gate->surface) {
        speed = move->caught_speed;
    } else {
        bool touches = passage->to.low.side <= TOUCH * wg_height(&passage->to);
        double fraction = touches ? wg_fraction_to_zero(gap, passage->to.low.side) : 0.5;
        wg_extent arrival = wg_extent_between(&passage->from, &passage->to, fraction);
        if (!(touches ||
              (before > 0 && bounced_within_step(passage, before, -after, move->seconds))) ||
            wg_overlap(&gate->face, &arrival) <= 0 ||
            !filters_allow(gates, gate, move->rider->body))
            return false;
    }
    return emit(gates, gate, move, (wg_event){.type = WG_EVENT_BLOCKED, .speed = speed});
}

bool wg_signal_if_blocked(wg_gates *gates, wg_gate_state *gate, const wg_body_move *move,
                          const wg_passage *passage) {
    if (!(gates->store->events.enabled >> WG_EVENT_BLOCKED & 1) || gate->def->held_open)
        return false;
    const wg_extent *to = &passage->to;
    double height = wg_height(to);
    bool rests = to->low.side <= lesser(TOUCH * height, passage->from.low.side);
    bool arrived = wg_latch_of(gate, move->rider).arrived ||
                   signal_arrival(gates, gate, move, passage) || rests;
    /* It counts from a little beyond the ends, for a ball that comes over a joint. */
    return arrived && to->low.side <= PARTED * height && wg_overlap(&gate->face, to) > -height / 2;
}
