#include "gate/walls.h"

#include "gate/flap_body.h"

enum {
    BISECTIONS = 10
};

static bool is_over(const wg_face *face, double along, double slack) {
    return along >= -slack && along <= face->length + slack;
}

static bool is_at_height(const wg_face *face, const wg_extent *body) {
    return isinf(face->width) || (body->low.across <= face->width && body->high.across >= 0);
}

/* The walls' push on the ball with its centre here, turned as it ended its move. */
static wg_vec3 push_at(wg_gates *gates, const wg_body_move *move, const wg_face *face,
                       wg_spot center) {
    wg_motion trial = move->to;
    trial.position = wg_position_for(move, face, center);
    WG_CALL_ENGINE(gates->bodies, set_motion, move->rider->body, &trial);
    wg_vec3 push = wg_push_out(gates->bodies, move->rider->body);
    WG_CALL_ENGINE(gates->bodies, set_motion, move->rider->body, &move->to);
    return push;
}

/* Deep in a wall a push may point any way, so this finds the push where the ball went in, during
 * this step or the last. It tells the lane's side of the wall from the other. */
static wg_vec3 entry_push(wg_gates *gates, const wg_body_move *move, const wg_face *face,
                          wg_spot inside) {
    wg_spot outside = wg_passage_of(move, face).from.center;
    if (!v3_is_zero(push_at(gates, move, face, outside))) {
        wg_pose before = wg_carried_by(face->surface, move->rider->before);
        inside = outside;
        outside = wg_extent_of(move->outline, before, &face->axes).center;
        wg_vec3 earliest = push_at(gates, move, face, outside);
        if (!v3_is_zero(earliest))
            return earliest;
    }
    wg_vec3 push = V3_ZERO;
    for (int i = 0; i < BISECTIONS; i++) {
        wg_spot middle = wg_spot_between(outside, inside, 0.5);
        wg_vec3 there = push_at(gates, move, face, middle);
        *(v3_is_zero(there) ? &outside : &inside) = middle;
        push = v3_is_zero(there) ? push : there;
    }
    return push;
}

/* Whether a ball that met the line deep in a wall belongs on the flap: the wall leaves no gap, and
 * the ball came from the lane or is back in it. */
static bool went_through_wall(wg_gates *gates, const wg_body_move *move, const wg_face *face,
                              wg_spot met, wg_spot end, double width) {
    double inward = met.along < face->length / 2 ? 1 : -1;
    wg_spot beside = met;
    beside.along = inward > 0 ? -width / 2 : face->length + width / 2;
    if (v3_length(push_at(gates, move, face, beside)) <= width / 4)
        return false;
    if (is_over(face, end.along, 0))
        return true;
    bool is_same_wall = !v3_is_zero(push_at(gates, move, face, wg_spot_between(beside, met, 0.5)));
    return is_same_wall &&
           inward * v3_dot(entry_push(gates, move, face, met), face->axes.along) > 0;
}

/* A ball can sink into the game's wall, pass the flap's end in there, and be pushed out behind it.
 * It has hit the flap if, from where it met the line, the wall would push it onto the flap. */
static wg_hit wall_hit(wg_gates *gates, const wg_body_move *move, const wg_face *face) {
    const wg_size *size = &move->outline->size;
    wg_passage passage = wg_passage_of(move, face);
    const wg_extent *from = &passage.from, *to = &passage.to;
    double allowed = face->surface->active ? wg_skin(gates, size) : wg_deepest(gates, size);
    if (to->low.side >= lesser(-allowed, from->low.side) || from->center.side <= 0)
        return (wg_hit){0};
    /* A ball this deep already may be tipping off the flap's end, and only touching a wall. */
    bool sunk = from->low.side < -wg_deepest(gates, size);
    double fraction = wg_fraction_to_zero(from->low.side, to->low.side);
    wg_extent there = wg_extent_between(from, to, fraction);
    wg_spot center = there.center;
    center.side = to->center.side - to->low.side;
    if (!is_at_height(face, &there) ||
        !is_over(face, center.along, size->outer + 2 * move->rider->stride) ||
        !(wg_latch_holds(wg_latch_of(face->surface->gate, move->rider)) ||
          wg_flap_is_due(gates, move, face, &passage)))
        return (wg_hit){0};

    /* Ask the wall at a point on the ball's real path. If the ball were lifted to the flap first,
     * it could be past the middle of a slanted wall, which would push it out of the lane. */
    bool ends_in_wall = !v3_is_zero(wg_push_out(gates->bodies, move->rider->body));
    wg_spot met = {center.along, lesser(center.side, from->center.side), center.across};
    wg_vec3 push = push_at(gates, move, face, met);
    double along = v3_dot(push, face->axes.along), up = v3_dot(push, face->axes.normal);
    /* Where it would be clear of a slanted wall, by sliding along the line. */
    double clear = center.along + along + (fabs(along) > fabs(up) / 8 ? up * up / along : 0);
    bool walled =
        sunk ? v3_length(push) > size->inner / 2 || (ends_in_wall && is_over(face, center.along, 0))
             : ends_in_wall || !v3_is_zero(push);
    double width = there.high.along - there.low.along;
    if (walled && is_over(face, clear, 0.45 * width)) {
        center.along = up < 0 ? clear : center.along + along;
        center.side += greater(up, 0);
    } else if (walled && to->center.side < 0 &&
               went_through_wall(gates, move, face, met, to->center, width)) {
        double inset = lesser(width, face->length) / 2;
        center.along = clamp(to->center.along, inset, face->length - inset);
    } else {
        return (wg_hit){0};
    }
    return (wg_hit){face, fraction, wg_position_for(move, face, center), face->axes.normal, true};
}

wg_hit wg_find_hit(wg_gates *gates, const wg_body_move *move, const wg_face *face) {
    wg_hit hit = wg_sweep(gates, move, face);
    const wg_gate_state *gate = face->surface->gate;
    if (!gate || !move->rider->body || !gates->bodies->adapter.push_out ||
        !wg_gate_watches(gate, move->rider))
        return hit;
    wg_pose end = hit.face ? (wg_pose){hit.position, move->to.rotation} : wg_pose_of(&move->to);
    wg_spot center = wg_spot_of(&face->axes, wg_point_on(end, move->outline->size.center));
    if (hit.face && (hit.face != face || is_over(face, center.along, 0)))
        return hit;
    /* A ball that is still on the passed side of this flap, or of the next, has not got round an
     * end. */
    if (!hit.face && center.side > 0 &&
        (is_over(face, center.along, 0) ||
         wg_face_beyond(gates->surfaces, face, wg_point_at(&face->axes, center),
                        wg_skin(gates, &move->outline->size))))
        return hit;
    wg_hit in_wall = wall_hit(gates, move, face);
    return in_wall.face ? in_wall : hit;
}

/* Without frames the engine may have stepped since, so the ball is not where its move ended. */
bool wg_is_in_lane_wall(wg_gates *gates, const wg_body_move *move, const wg_face *face,
                        const wg_extent *body) {
    double gap = clamp(body->center.along, 0, face->length) - body->center.along;
    if (!move->with_frames || !move->rider->body || gap == 0 || !is_at_height(face, body))
        return false;
    wg_vec3 inward = v3_scale(face->axes.along, copysign(1, gap));
    return v3_dot(wg_push_out(gates->bodies, move->rider->body), inward) > 0 &&
           v3_dot(push_at(gates, move, face, body->center), inward) > fabs(gap);
}
