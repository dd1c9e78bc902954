#include "gate/watch.h"

#include "gate/flap.h"
#include "gate/latch.h"
#include "gate/strips.h"
#include "store/events.h"

/* How far beyond a flip a step may carry a ball, as a share of the gate's ballRadius. */
#define OVERSHOOT 0.05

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

static span level_span(const wg_gate_state *gate, wg_spot from, wg_spot to, double radius) {
    double reach = gate->def->ball_radius;
    double ceiling = gate->def->height + radius;
    span level = {0, 1};
    clip(&level, from.along + reach, to.along + reach);
    clip(&level, gate->line.length + reach - from.along, gate->line.length + reach - to.along);
    if (from.y > ceiling || to.y > ceiling)
        clip(&level, ceiling - from.y, ceiling - to.y);
    return level;
}

static double side_at(wg_spot from, wg_spot to, double fraction) {
    return from.side + (to.side - from.side) * fraction;
}

/* Where a ball would be, freed from the walls that it overlaps. */
static wg_vec3 pushed_out(const wg_gates *gates, const wg_node *node, wg_vec3 center) {
    const wg_body *body = node->body;
    if (body && body->bound)
        return gates->bodies->backend.push_out
                   ? v3_add(center, gates->bodies->backend.push_out(gates->bodies->engine,
                                                                    body->collider.handle))
                   : center;
    double radius = body ? body->inner_radius : wg_ball_radius(node);
    wg_vec3 point = v3(center.x, wg_is_planar(gates->bodies) ? 0 : center.y, center.z);
    wg_bounds near = wg_bounds_between(point, point, radius);
    uint32_t cursor = 0;
    for (uint32_t i;
         (i = wg_tree_next(&gates->bodies->fixed_tree, &near, &cursor)) != WG_NO_ITEM;) {
        wg_gap gap = wg_gap_to_point(point, &gates->bodies->fixed.items[i]->convex);
        if (gap.distance < radius)
            center = v3_madd(center, gap.normal, radius - gap.distance);
    }
    return center;
}

/* Applies the rule at one level point of the path, and gives the new latch. */
static unsigned judge(wg_gates *gates, wg_gate_state *gate, const wg_node *ball, unsigned latch,
                      double side) {
    bool was_shut = latch & WG_LATCH_SHUT;
    if (wg_gate_solid(was_shut, true, side, gate->def->ball_radius) == was_shut)
        return latch;
    if (was_shut)
        return 0;
    if (!wg_reserve_events(gates->store, 1)) {
        gates->store->short_of_memory = gates->needs_test = true;
        return latch;
    }
    bool crossed = latch & WG_LATCH_THROUGH;
    wg_emit(gates->store, (wg_event){.type = WG_EVENT_PASSED,
                                     .time = gates->store->time,
                                     .entity = gate->node->id,
                                     .ball = ball->id,
                                     .crossed = crossed});
    if (crossed) {
        /* However fast it went, it lifted the flap on the way. */
        wg_spot under = {0, gate->def->ball_radius, wg_ball_center(ball).y};
        wg_flap_swing(gates, gate, under, under, wg_ball_radius(ball), true);
    }
    return WG_LATCH_SHUT;
}

static unsigned follow(wg_gates *gates, wg_gate_state *gate, const wg_node *ball, unsigned latch,
                       wg_spot from, wg_vec3 center) {
    double radius = wg_ball_radius(ball);
    const wg_gate *def = gate->def;
    wg_vec2 end = {center.x, center.z};
    wg_spot to = {wg_line_along(&gate->line, end),
                  wg_gate_side(def->from, def->to, def->pass_dir, end), center.y};
    span level = level_span(gate, from, to, radius);
    if (level.enter > level.leave)
        return latch & ~WG_LATCH_WAITING;
    bool ends_level =
        wg_gate_level(def->from, def->to, end, def->ball_radius) && to.y - radius <= def->height;
    bool crosses = from.side <= 0 && to.side > 0;
    double crossing = crosses ? from.side / (from.side - to.side) : -1;
    bool through = crossing >= level.enter && crossing <= level.leave;

    /* A ball that has only sunk into the far side of the lane's wall is not level. That is costly
     * to know, so it is asked only of one that is about to flip the gate from outside. */
    bool was_shut = latch & WG_LATCH_SHUT;
    if (ends_level && !through && !(latch & WG_LATCH_THROUGH) &&
        wg_gate_solid(was_shut, true, to.side, gate->def->ball_radius) != was_shut &&
        !wg_spot_level(gate, wg_spot_of(gate, pushed_out(gates, ball, center)), radius))
        return latch;

    if (level.enter > 0)
        latch = judge(gates, gate, ball, latch, side_at(from, to, level.enter));
    if (!(latch & WG_LATCH_SHUT) && (crosses || to.side <= 0))
        latch = through ? WG_LATCH_THROUGH : 0;
    if (ends_level)
        latch = judge(gates, gate, ball, latch, to.side);
    else if (level.enter > 0 || (latch & WG_LATCH_THROUGH))
        latch = judge(gates, gate, ball, latch, side_at(from, to, level.leave));

    if (!ends_level || to.side >= radius)
        latch &= ~WG_LATCH_WAITING;
    if (ends_level)
        wg_flap_swing(gates, gate, from, to, radius,
                      !wg_latch_blocks((uint8_t)latch) &&
                          (to.side <= 0 || (latch & (WG_LATCH_THROUGH | WG_LATCH_WAITING)) ||
                           to.side < radius));
    return latch;
}

void wg_gates_watch(wg_gates *gates, size_t ball, wg_vec3 center) {
    wg_ball *watched = &gates->balls.items[ball];
    double radius = wg_ball_radius(watched->node);
    wg_strip_search search = wg_strips_near(gates, ball, watched->last, center, 0);
    for (wg_gate_state *gate; (gate = wg_strips_next(gates, &search));) {
        unsigned latch = gate->latches.items[ball] & WG_LATCH_SAVED;
        wg_spot from = wg_spot_of(gate, watched->last);
        if (wg_gate_settled(gate, latch, from.side, wg_spot_of(gate, center).side, radius))
            continue;
        unsigned next = follow(gates, gate, watched->node, latch, from, center);
        if (next == latch)
            continue;
        wg_gate_set_latch(gates, gate, ball, next);
        gates->store->short_of_memory |= !wg_gate_sync(gates, gate);
    }
    watched->last = center;
}

/* Whether a path runs backwards into a flap that is shut for the ball by the time it gets there. */
static bool runs_into(const wg_gate_state *gate, size_t ball, wg_vec3 start, wg_vec3 end,
                      double radius) {
    wg_spot from = wg_spot_of(gate, start);
    wg_spot to = wg_spot_of(gate, end);
    if (gate->def->held_open || to.side >= from.side || from.side <= -gate->def->thickness / 2)
        return false;
    span level = level_span(gate, from, to, radius);
    return level.enter <= level.leave &&
           (wg_latch_blocks(gate->latches.items[ball]) ||
            (level.enter > 0 && side_at(from, to, level.enter) > gate->def->ball_radius));
}

/* The game's steps may be too long for its engine to notice a flap. A ball that went through, or
 * half its radius in, is put back where it first touched, and bounced. */
static void put_back(wg_gates *gates, size_t ball, wg_body *body) {
    wg_vec3 start = gates->balls.items[ball].last;
    wg_vec3 path = v3_sub(body->motion.position, start);
    double radius = body->inner_radius;
    const wg_gate_state *hit = NULL;
    double first = 1;
    wg_vec3 first_normal = V3_ZERO;

    wg_strip_search search = wg_strips_near(gates, ball, start, body->motion.position, 0);
    for (const wg_gate_state *gate; (gate = wg_strips_next(gates, &search));) {
        wg_convex flap = gate->collider.convex;
        flap.half.y = WG_ENDLESS; /* runs_into has judged the height */
        double fraction;
        wg_vec3 normal;
        if (runs_into(gate, ball, start, body->motion.position, radius) &&
            wg_convex_cast(&flap, start, path, radius / 2, &fraction, &normal) &&
            wg_convex_cast(&flap, start, path, radius, &fraction, &normal) && fraction <= first) {
            hit = gate;
            first = fraction;
            first_normal = normal;
        }
    }
    if (!hit)
        return;
    double closing = lesser(v3_dot(body->motion.velocity, first_normal), 0);
    double restitution = body->collider.restitution * hit->def->restitution;
    body->motion.position = v3_madd(start, path, first);
    body->motion.velocity =
        v3_madd(body->motion.velocity, first_normal, -(1 + restitution) * closing);
    if (body->bound)
        gates->bodies->backend.set_motion(gates->bodies->engine, body->collider.handle,
                                          &body->motion);
}

void wg_gates_catch_up(wg_gates *gates, double end_time) {
    if (gates->needs_test) {
        gates->needs_test = false;
        WG_EACH (i, gates->balls)
            if (wg_node_has_pose(gates->balls.items[i].node))
                wg_gates_watch(gates, i, gates->balls.items[i].last);
    }
    gates->store->time = end_time;
    WG_EACH (i, gates->balls) {
        wg_node *node = gates->balls.items[i].node;
        if (v3_equal(wg_ball_center(node), gates->balls.items[i].last) || !wg_node_has_pose(node))
            continue;
        if (gates->bodies->engine && node->body && node->body->type == WG_DYNAMIC)
            put_back(gates, i, node->body);
        wg_gates_watch(gates, i, wg_ball_center(node));
    }
}

/* The time to get beyond a plane that is `distance` away along `direction`; 0 if already there. */
static double time_beyond(const wg_body *body, wg_vec3 direction, double distance, double slack) {
    if (distance < 0)
        return 0;
    return wg_time_to_cover(distance + slack, v3_dot(body->motion.velocity, direction),
                            v3_dot(body->acceleration, direction));
}

double wg_gates_time_to_flip(wg_gates *gates, size_t ball, double horizon) {
    const wg_body *body = gates->balls.items[ball].node->body;
    gates->balls.items[ball].near_gate = false;
    wg_vec3 center = body->motion.position;
    wg_vec3 end = v3_madd(center, body->motion.velocity, horizon);
    double drift = body->pull * horizon * horizon / 2;
    wg_strip_search search = wg_strips_near(gates, ball, center, end, drift);
    for (const wg_gate_state *gate; (gate = wg_strips_next(gates, &search));) {
        unsigned latch = gate->latches.items[ball];
        wg_spot spot = wg_spot_of(gate, center);
        if (wg_gate_settled(gate, latch, spot.side, wg_spot_of(gate, end).side,
                            body->outer_radius + drift))
            continue;
        gates->balls.items[ball].near_gate = true;
        double reach = gate->def->ball_radius;
        double way = latch & WG_LATCH_SHUT ? -1 : 1;

        /* The ball flips it once it is beyond all four planes, so no sooner than the last. */
        double slack = OVERSHOOT * reach;
        double across =
            time_beyond(body, v3_scale(gate->line.normal, way), reach - way * spot.side, slack);
        if (across >= horizon)
            continue;
        double times[] = {
            time_beyond(body, gate->line.along, -reach - spot.along, slack),
            time_beyond(body, v3_scale(gate->line.along, -1),
                        spot.along - gate->line.length - reach, slack),
            time_beyond(body, v3(0, -1, 0), spot.y - body->outer_radius - gate->def->height, slack),
        };
        double time = greater(greater(across, times[0]), greater(times[1], times[2]));
        if (time > 0)
            horizon = lesser(horizon, time);
    }
    return horizon;
}
