/* The gates' warnings. Only gates that are new or remade are looked at, until the balls change. */
#include "body/pose.h"
#include "gate/gates.h"
#include "store/warnings.h"

static wg_status check_balls(wg_gates *gates, const wg_gate_state *gate, const wg_node *largest) {
    const wg_node *first = gates->balls.items[0]->node;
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

wg_status wg_gates_check(wg_gates *gates) {
    const wg_node *ball = gates->balls.count ? gates->balls.items[0]->node : NULL;
    const wg_node *largest = ball;
    for (size_t i = 1; ball && i < gates->balls.count; i++)
        if (wg_ball_radius(gates->balls.items[i]->node) > wg_ball_radius(largest))
            largest = gates->balls.items[i]->node;
    wg_vec3 balls =
        ball ? v3(wg_ball_radius(ball), wg_ball_radius(largest), gates->balls.count > 1) : V3_ZERO;
    if (!v3_equal(balls, gates->checked_balls))
        gates->checked_before = 0;

    size_t first = gates->all.count;
    while (first > 0 && gates->all.items[first - 1]->node->order >= gates->checked_before)
        first--;
    for (size_t i = first; i < gates->all.count; i++) {
        const wg_gate_state *gate = gates->all.items[i];
        if (largest && !wg_by_shape(gate))
            WG_TRY(check_balls(gates, gate, largest));
        if (!wg_by_shape(gate))
            WG_TRY(check_steepness(gates, gate));
    }
    gates->checked_balls = balls;
    gates->checked_before = UINT64_MAX;
    return WG_OK;
}
