#include "gate/placing.h"

#include "base/error.h"
#include "gate/carrier.h"
#include "gate/flap_body.h"
#include "gate/footing.h"
#include "gate/riders.h"
#include "gate/strip_rule.h"

void wg_gate_wait_for(wg_gates *gates, wg_gate_state *gate, size_t ball, double share) {
    wg_latch latch = gate->latches.items[ball];
    if (!wg_latch_is_shut(latch) || ball >= gates->balls.count)
        return;
    const wg_rider *rider = gates->balls.items[ball];
    if (!wg_node_has_pose(rider->node))
        return;
    wg_outline outline;
    wg_read_outline(gates, rider, &outline);
    wg_motion now = wg_own_motion(rider->node);
    wg_extent body = wg_extent_of(&outline, wg_pose_of(&now), &gate->face.axes);
    latch.state = WG_LATCH_WAITING;
    if (body.center.side < wg_strip_clearance(rider, &body) * (1 - share) &&
        wg_spot_level(gates, gate, body.center, wg_strip_drop(gates, rider, &body)))
        wg_set_latch(gates, gate, ball, latch);
}

void wg_start_afresh(wg_gates *gates, wg_gate_state *gate, size_t ball) {
    bool shut = wg_latch_is_shut(gate->latches.items[ball]);
    wg_set_latch(gates, gate, ball, (wg_latch){.state = shut ? WG_LATCH_SHUT : WG_LATCH_OPEN});
    wg_gate_wait_for(gates, gate, ball, 2 * WG_RESTING); /* one that only rests is still held */
}

/* Has a face hold a body that is spawned standing on it. */
static void set_down(const wg_gates *gates, wg_rider *rider, const wg_face *face) {
    if (wg_is_own(face->surface, rider, rider->body) || !wg_node_has_pose(rider->node))
        return;
    wg_outline outline;
    wg_read_outline(gates, rider, &outline);
    wg_body_move still = {
        .rider = rider,
        .outline = &outline,
        .to = {.position = rider->pose.position, .rotation = rider->pose.rotation},
        .placed = true,
        .start = rider->pose};
    wg_find_footing(gates, &still, face, &rider->held);
}

static void find_ground(const wg_gates *gates, wg_rider *rider) {
    wg_vec3 at = rider->pose.position;
    wg_face_search search = wg_faces_near(at, at, 2 * wg_rider_outer(rider), gates->bodies->planar);
    for (const wg_face *face;
         gates->follows_all && (face = wg_next_face(gates->surfaces, &search));)
        set_down(gates, rider, face);
}

wg_status wg_gates_take_stock(wg_gates *gates) {
    for (size_t i = 0; gates->follows_all && i < gates->store->nodes.count; i++) {
        wg_node *node = gates->store->nodes.items[i];
        if (node->rider) {
            node->rider->held.count = 0;
            find_ground(gates, node->rider);
        } else if (wg_body_moves(node->body)) {
            WG_TRY(wg_rider_add(gates, node));
        }
    }
    return WG_OK;
}

static void place_rider(wg_gates *gates, wg_rider *rider, bool remembers) {
    wg_motion now = wg_own_motion(rider->node);
    rider->pose = rider->before = wg_pose_of(&now);
    rider->velocity = V3_ZERO;
    rider->stride = 0;
    rider->caught = 0;
    rider->by_hand = false;
    if (!remembers) {
        rider->held.count = 0;
        rider->drop = (wg_drop_state){0};
    }
    wg_outline outline;
    wg_study(gates, rider, &outline);
    rider->grown = 0;
    find_ground(gates, rider);
    if (rider->ball == WG_NO_BALL)
        return;

    gates->needs_test = true;
    for (size_t i = rider->ball && !gates->multiball_count ? 0 : gates->all.count; i-- > 0;) {
        wg_gate_state *gate = gates->all.items[i];
        if (rider->ball >= gate->latches.count)
            continue;
        if (remembers)
            wg_gate_wait_for(gates, gate, rider->ball, 2 * WG_RESTING);
        else
            wg_start_afresh(gates, gate, rider->ball);
        wg_gate_reconcile(gates, gate);
    }
}

void wg_rider_placed(wg_gates *gates, const wg_node *node) {
    if (node->rider)
        place_rider(gates, node->rider, false);
}

static void remove_id(wg_ids *ids, uint64_t id) {
    for (size_t i = ids->count; i-- > 0;)
        if (ids->items[i] == id)
            ids->items[i] = ids->items[--ids->count];
}

static void meet_anew(const wg_gates *gates, const wg_gate_state *gate, wg_rider *rider) {
    remove_id(&rider->held, gate->surface.id);
    remove_id(&rider->drop.through, gate->surface.id);
    wg_vec3 at = rider->pose.position;
    wg_bounds near = wg_bounds_between(at, at, 2 * wg_rider_outer(rider));
    if (gate->surface.active && wg_bounds_overlap(&near, &gate->reach))
        set_down(gates, rider, &gate->face);
}

void wg_gate_placed(wg_gates *gates, wg_gate_state *gate) {
    WG_EACH (i, gate->latches)
        wg_start_afresh(gates, gate, i);
    gate->surface.placed_at = gates->tick;
    gates->needs_test = true;
    for (size_t i = 0; gates->follows_all && i < gates->followed.count; i++)
        meet_anew(gates, gate, gates->followed.items[i]);
}

static void place_carrier(wg_gates *gates, const wg_node *node, bool may_stay) {
    WG_EACH (i, gates->carried) {
        wg_gate_state *gate = gates->carried.items[i];
        if (gate->carrier != node)
            continue;
        wg_motion before = gate->carried;
        wg_gate_jump_to_carrier(gates, gate);
        if (!may_stay || !wg_about_same_pose(wg_pose_of(&before), wg_pose_of(&gate->carried)))
            wg_gate_placed(gates, gate);
        wg_gate_reconcile(gates, gate);
    }
}

void wg_carrier_placed(wg_gates *gates, const wg_node *node) {
    place_carrier(gates, node, false);
}

void wg_gates_take_up(wg_gates *gates, const wg_node *node) {
    place_carrier(gates, node, true);
    if (node->rider)
        place_rider(gates, node->rider,
                    wg_is_about_at(node->rider->pose.position, wg_ball_center(node)));
}
