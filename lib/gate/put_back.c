#include "gate/put_back.h"

#include "gate/balls.h"
#include "gate/flap_body.h"
#include "gate/shape_rule.h"
#include "gate/strip_rule.h"

typedef struct hit {
    wg_gate_state *gate; /* NULL for none */
    double fraction;
    wg_spot center; /* where to put the ball's */
    wg_spot normal;
} hit;

static const wg_spot FACE = {0, 1, 0};

static bool within_height(const wg_gates *gates, const wg_gate_state *gate, double low,
                          double high) {
    return wg_is_planar(gates->bodies) ||
           (low <= gate->def->height && (high >= 0 || !(wg_by_shape(gate) || gate->carrier)));
}

static bool is_over_flap(const wg_gate_state *gate, double along, double slack) {
    return along >= -slack && along <= gate->line.length + slack;
}

/* Whether the body's centre is over the flap at any time from `fraction` of its path on. */
static bool gets_over_flap(const wg_gate_state *gate, const wg_passage *passage, double fraction) {
    double first = wg_spot_between(passage->from.center, passage->to.center, fraction).along;
    double last = passage->to.center.along;
    return greater(first, last) >= 0 && lesser(first, last) <= gate->line.length;
}

static hit sphere_hit(wg_gate_state *gate, const wg_passage *passage, double radius) {
    double half = gate->line.length / 2;
    wg_convex flap = {.center = v3(half, 0, -gate->def->thickness / 2),
                      .axes = {v3(1, 0, 0), v3(0, 1, 0), v3(0, 0, 1)},
                      .half.x = half,
                      .radius = gate->def->thickness / 2};
    wg_spot from = passage->from.center;
    wg_spot to = passage->to.center;
    wg_vec3 start = v3(from.along, 0, from.side);
    wg_vec3 path = v3(to.along - from.along, 0, to.side - from.side);
    double fraction;
    wg_vec3 normal;
    if (!wg_convex_cast(&flap, start, path, radius * (1 - 2 * WG_RESTING), &fraction, &normal) ||
        !wg_convex_cast(&flap, start, path, radius, &fraction, &normal))
        return (hit){0};
    return (hit){gate, fraction, wg_spot_between(from, to, fraction), {normal.x, normal.z, 0}};
}

/* Adds a point of the body that has gone from a gap `from` to a gap `to` over the flap's face. */
static void add_touch(hit *first, wg_gate_state *gate, const wg_passage *passage, double from,
                      double to) {
    double fraction = wg_fraction_to_zero(from, to);
    /* The body keeps its new heading, at which this lifts the point back to where it touched, or to
     * where the body still counts as resting. */
    double deepest = -0.99 * WG_RESTING * wg_depth(&passage->to);
    double side = passage->to.center.side + greater(lesser(from, 0), deepest) - to;
    if (first->gate) {
        fraction = lesser(fraction, first->fraction);
        side = greater(side, first->center.side);
    }
    *first = (hit){gate, fraction,
                   wg_spot_between(passage->from.center, passage->to.center, fraction), FACE};
    first->center.side = side;
}

/* No body's centre is nearer to a face than half its least width, less what it may sink. */
static double lowest_center(const wg_move_of_ball *move, const wg_passage *passage) {
    return lesser(passage->from.center.side, move->figure->inner * (1 - 2 * WG_RESTING));
}

/* Only a real point of the body counts: one that tips over the flap's end is rightly below the line
 * with the rest of it. */
static hit corner_hit(const wg_gates *gates, wg_gate_state *gate, const wg_move_of_ball *move,
                      const wg_passage *passage) {
    hit first = {0};
    double allowed = WG_RESTING * wg_depth(&passage->to);
    double length = gate->line.length;
    for (uint32_t i = 0; i < move->figure->count; i++) {
        const wg_corner *corner = &move->figure->corners[i];
        wg_spot from = wg_spot_of(
            &gate->axes_before,
            v3_add(move->ball->last, quat_rotate(move->ball->last_rotation, corner->center)));
        wg_spot to = wg_spot_of(
            &gate->axes, v3_add(move->to.position, quat_rotate(move->to.rotation, corner->center)));
        double before = from.side - corner->radius;
        double after = to.side - corner->radius;
        if (after >= -allowed || before < -greater(allowed, WG_RESTING * wg_depth(&passage->from)))
            continue;
        wg_spot touch = wg_spot_between(from, to, wg_fraction_to_zero(before, after));
        double sinks = wg_fraction_to_zero(before + allowed, after + allowed);
        wg_spot sunk = wg_spot_between(from, to, sinks);
        /* It may have touched on a neighbouring flap, and may end up over a third. */
        bool from_above =
            is_over_flap(gate, touch.along, 0) || gets_over_flap(gate, passage, sinks);
        if (from_above && is_over_flap(gate, sunk.along, 0) &&
            within_height(gates, gate, sunk.y - corner->radius, sunk.y + corner->radius))
            add_touch(&first, gate, passage, before, after);
    }

    /* A body may also cover the whole flap, or get its corners past the ends. */
    if (passage->from.center.side > 0 && passage->to.center.side <= 0) {
        wg_extent crossing = wg_extent_between(
            &passage->from, &passage->to,
            wg_fraction_to_zero(passage->from.center.side, passage->to.center.side));
        bool centred = crossing.center.along >= 0 && crossing.center.along <= length;
        if (centred || (crossing.low.along < 0 && crossing.high.along > length))
            add_touch(&first, gate, passage, passage->from.low.side, passage->to.low.side);
    } else if (!first.gate && passage->to.center.side > 0 &&
               passage->to.center.side < lowest_center(move, passage) &&
               is_over_flap(gate, passage->to.center.along, 0)) {
        add_touch(&first, gate, passage, passage->from.low.side, passage->to.low.side);
    }
    return first;
}

static hit flap_hit(const wg_gates *gates, wg_gate_state *gate, const wg_move_of_ball *move,
                    const wg_passage *passage) {
    const wg_body *body = move->ball->node->body;
    if (!wg_by_shape(gate) && !wg_strip_catches(gates, gate, move, passage))
        return (hit){0};
    hit first = !body->bound && !wg_by_shape(gate) ? sphere_hit(gate, passage, body->inner_radius)
                : move->figure->count < 2          ? sphere_hit(gate, passage, move->figure->inner)
                                                   : corner_hit(gates, gate, move, passage);
    wg_extent there = wg_extent_between(&passage->from, &passage->to, first.fraction);
    if (!first.gate || ((wg_by_shape(gate) || gate->carrier) &&
                        !within_height(gates, gate, there.low.y, there.high.y)))
        return (hit){0};
    /* It may have turned, or touched with a high corner while the low ones were beyond the end. */
    if (first.normal.along == 0)
        first.center.side = greater(first.center.side, lowest_center(move, passage));
    /* A ball that is pressed into the flap keeps sliding along it. */
    if ((body->bound || gate->carrier) && first.fraction == 0 && first.normal.along == 0) {
        first.center.along = passage->to.center.along;
        first.center.y = passage->to.center.y;
    }
    return first;
}

static wg_vec3 position_for(const wg_move_of_ball *move, const wg_gate_state *gate,
                            wg_spot center) {
    wg_vec3 position = wg_point_at(&gate->axes, center);
    if (!v3_is_zero(move->figure->center))
        position = v3_sub(position, quat_rotate(move->to.rotation, move->figure->center));
    return position;
}

/* A ball can sink into the game's wall, pass the flap's end in there, and be pushed out behind it.
 * It has hit the flap if, from where it met the line, the wall would push it onto the flap. */
static hit wall_hit(wg_gates *gates, wg_gate_state *gate, const wg_move_of_ball *move,
                    const wg_passage *passage) {
    wg_bodies *bodies = gates->bodies;
    const wg_body *body = move->ball->node->body;
    const wg_extent *from = &passage->from;
    double slack = move->figure->inner / 2;
    /* One that is this far down already may be tipping off the end, and only touching a wall. */
    bool sunk = from->low.side < -WG_RESTING * wg_depth(from) * (1 + 1e-6);
    hit first = {0};
    add_touch(&first, gate, passage, sunk ? 0 : from->low.side, passage->to.low.side);
    wg_extent there = wg_extent_between(from, &passage->to, first.fraction);
    if (from->center.side <= 0 ||
        !is_over_flap(gate, first.center.along, move->figure->outer + 2 * move->ball->stride) ||
        !within_height(gates, gate, there.low.y, there.high.y))
        return (hit){0};
    bool ends_in_wall = !v3_is_zero(wg_push_out(bodies, body));

    /* Lifted above its path, it could be past the middle of a slanted wall. */
    wg_spot met = {first.center.along, lesser(first.center.side, from->center.side),
                   first.center.y};
    wg_motion trial = move->to;
    trial.position = position_for(move, gate, met);
    WG_CALL_ENGINE(bodies, set_motion, body->collider.handle, &trial);
    wg_vec3 push = wg_push_out(bodies, body);
    WG_CALL_ENGINE(bodies, set_motion, body->collider.handle, &move->to);
    double along = v3_dot(push, gate->axes.along);
    double up = v3_dot(push, gate->axes.normal);
    /* Where it would be clear of a slanted wall, by sliding along the line. */
    double clear = first.center.along + along + (fabs(along) > fabs(up) / 8 ? up * up / along : 0);
    bool walled = sunk ? v3_length(push) > slack ||
                             (ends_in_wall && is_over_flap(gate, first.center.along, 0))
                       : ends_in_wall || !v3_is_zero(push);
    first.center.along = up < 0 ? clear : first.center.along + along;
    first.center.side += greater(up, 0);
    return walled && is_over_flap(gate, clear, 0.45 * (there.high.along - there.low.along))
               ? first
               : (hit){0};
}

static hit find_hit(wg_gates *gates, wg_gate_state *gate, const wg_move_of_ball *move) {
    wg_passage passage = wg_passage_of(move, gate);
    const wg_extent *from = &passage.from;
    const wg_extent *to = &passage.to;
    if (to->low.side >= -WG_RESTING * wg_depth(to) ||
        from->center.side <= -gate->def->thickness / 2)
        return (hit){0};
    unsigned latch = wg_full_latch(gate, wg_latch(gate, move->index), from);
    bool asks_walls = wg_is_bound(move->ball->node) && gates->bodies->backend.push_out;
    if (to->center.side >= from->center.side) {
        /* Turning astride inside a wall would open the gate. */
        bool turned = asks_walls && wg_by_shape(gate) && latch == WG_LATCH_SHUT &&
                      to->low.side < from->low.side && !is_over_flap(gate, to->center.along, 0);
        return turned ? wall_hit(gates, gate, move, &passage) : (hit){0};
    }
    bool holds = wg_latch_holds(latch) ||
                 (wg_by_shape(gate) && !latch && wg_held_in_line(gates, gate, move, from));
    if (!holds && wg_by_shape(gate))
        return (hit){0};
    hit first = flap_hit(gates, gate, move, &passage);
    double low = first.center.side - (to->center.side - to->low.side);
    bool on_face = first.gate && first.normal.along == 0 && low >= -WG_RESTING * wg_depth(to) &&
                   is_over_flap(gate, first.center.along, 0);
    if (on_face || !asks_walls || !(holds || wg_strip_catches(gates, gate, move, &passage)))
        return first;
    hit in_wall = wall_hit(gates, gate, move, &passage);
    return in_wall.gate ? in_wall : first;
}

/* A body's shapes may each have a filter of their own, so it looks again at those that count. */
static hit filtered_hit(wg_gates *gates, wg_gate_state *gate, wg_move_of_ball *move,
                        wg_vec3 *position) {
    hit first = find_hit(gates, gate, move);
    if (!first.gate)
        return first;
    *position = position_for(move, gate, first.center);
    if (!wg_is_bound(move->ball->node) || wg_gate_add_body(gates, gate) != WG_OK)
        return first;
    uint32_t count = move->figure->count;
    wg_ball_read_figure(gates, move->ball, gate->collider.handle);
    if (move->figure->count == count && count > 0)
        return first;
    first = move->figure->count ? find_hit(gates, gate, move) : (hit){0};
    *position = position_for(move, gate, first.center);
    wg_ball_read_figure(gates, move->ball, NULL);
    return first;
}

static void bounce(wg_gates *gates, wg_move_of_ball *move, const hit *first, wg_vec3 position) {
    wg_bodies *bodies = gates->bodies;
    wg_body *body = move->ball->node->body;
    const wg_gate_state *gate = first->gate;
    wg_vec3 normal = v3_madd(v3_scale(gate->axes.along, first->normal.along), gate->axes.normal,
                             first->normal.side);
    wg_vec3 relative = v3_sub(body->motion.velocity, wg_flap_velocity_at(gate, position));
    double closing = lesser(v3_dot(relative, normal), 0);
    double restitution =
        bodies->backend.mix_restitution
            ? bodies->backend.mix_restitution(body->collider.restitution, gate->def->restitution)
            : body->collider.restitution * gate->def->restitution;

    wg_passage passage = wg_passage_of(move, gate);
    double travel = passage.from.center.side - passage.to.center.side;
    move->caught_by = gate;
    move->caught_speed = greater(-closing, move->seconds > 0 ? travel / move->seconds : 0);
    if (wg_is_planar(bodies))
        position.y = body->motion.position.y;
    body->motion.position = position;
    body->motion.velocity = v3_madd(body->motion.velocity, normal, -(1 + restitution) * closing);
    move->to = body->motion;
    if (body->bound)
        WG_CALL_ENGINE(bodies, set_motion, body->collider.handle, &body->motion);
}

bool wg_put_back(wg_gates *gates, wg_move_of_ball *move, bool guarded) {
    hit first = {.fraction = 1};
    wg_vec3 position = V3_ZERO;
    const wg_figure *figure = move->figure;
    double clearance = figure->outer - (figure->count < 2 ? 2 * WG_RESTING * figure->inner : 0);
    WG_EACH (i, gates->nearby) {
        wg_gate_state *gate = gates->nearby.items[i];
        bool clear = wg_spot_of(&gate->axes, move->to.position).side > clearance;
        if (clear || gate->def->held_open ||
            (guarded && !gate->carrier && !(wg_latch(gate, move->index) & WG_LATCH_LEAVING)))
            continue;
        wg_vec3 there = V3_ZERO;
        hit next = filtered_hit(gates, gate, move, &there);
        if (next.gate && next.fraction <= first.fraction) {
            first = next;
            position = there;
        }
    }
    if (first.gate)
        bounce(gates, move, &first, position);
    return first.gate != NULL;
}
