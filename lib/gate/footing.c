#include "gate/footing.h"

#define PATIENCE 0.5 /* seconds for which a drop waits for the body to get deeper */

static wg_vec3 center_of(const wg_stance *body) {
    return wg_point_on(body->pose, body->outline->size.center);
}

static wg_face_search faces_at(const wg_stance *body) {
    wg_vec3 at = body->pose.position;
    return wg_faces_near(at, at, body->outline->size.outer, body->gates->bodies->planar);
}

/* The face of a surface that a body is at, or NULL if the surface is gone. */
static const wg_face *face_by_id(const wg_stance *body, uint64_t id) {
    const wg_surface *surface = wg_surface_of_id(body->gates->surfaces, id);
    return surface && surface->active ? wg_nearest_face(surface, center_of(body)) : NULL;
}

/* A body may be as deep in one surface as it is in another that holds it, or as it has just grown.
 */
static double allowance(const wg_stance *body, const wg_face *face, const wg_extent *extent,
                        double skin) {
    const wg_gates *gates = body->gates;
    if (body->placed || (gates->bodies->attached && face->surface->placed_at >= gates->tick))
        return greater(WG_RESTING * wg_height(extent), skin);
    double most = wg_growth(body);
    for (size_t i = 0; body->rider && i < body->rider->held.count; i++) {
        const wg_face *holding = face_by_id(body, body->rider->held.items[i]);
        if (holding)
            most = greater(most, wg_dip_of(body->outline, body->pose, holding).depth);
    }
    return most + skin;
}

/* A tilted body can be clear of a face, while a corner hangs below its plane beyond an end or a
 * crest. So its lowest point may rise as it gets deeper. */
static bool has_just_touched(const wg_stance *earlier, const wg_face *face, const wg_dip *dip) {
    const wg_size *size = &earlier->outline->size;
    if (!(dip->depth > 0 && dip->depth <= wg_deepest(earlier->gates, size)))
        return false;
    double was = wg_dip_of(earlier->outline, earlier->pose, face).depth;
    return was < lesser(wg_skin(earlier->gates, size), dip->depth) &&
           (isfinite(was) || wg_is_above(earlier, face));
}

bool wg_emerges(const wg_stance *earlier, const wg_face *face, const wg_dip *dip) {
    wg_extent was = wg_extent_of(earlier->outline, earlier->pose, &face->axes);
    if (!earlier->placed && wg_growth(earlier) == 0)
        return dip->body.low.side > was.low.side && !has_just_touched(earlier, face, dip);
    wg_vec3 move =
        v3_sub(wg_point_at(&face->axes, dip->body.center), wg_point_at(&face->axes, was.center));
    double rise = lesser(dip->body.low.side - was.low.side, v3_dot(move, face->surface->up));
    return rise > 2 * wg_skin(earlier->gates, &earlier->outline->size);
}

bool wg_is_under_center(const wg_stance *body, const wg_face *face) {
    double skin = wg_skin(body->gates, &body->outline->size);
    wg_vec3 center = center_of(body);
    face = wg_follow_surface(body->gates->surfaces, face, center, skin);
    wg_spot spot = wg_spot_of(&face->axes, center);
    return spot.side > 0 && (wg_is_centered(face, spot) ||
                             wg_face_beyond(body->gates->surfaces, face, center, skin));
}

/* A body may also hang below a face's plane beyond an end or a bend, as a tilted crate does, so
 * long as it is clear of all of the surface that is under it. */
bool wg_is_above(const wg_stance *body, const wg_face *face) {
    double skin = wg_skin(body->gates, &body->outline->size);
    wg_extent extent = wg_extent_of(body->outline, body->pose, &face->axes);
    if (extent.low.side >= -skin)
        return true;
    double most = allowance(body, face, &extent, skin);
    if (extent.low.side >= -most)
        return true;
    if (wg_dip_of(body->outline, body->pose, face).depth > most)
        return false;
    const wg_surfaces *sets = body->gates->surfaces;
    wg_face_search search = faces_at(body);
    for (const wg_face *other; (other = wg_next_face(sets, &search));)
        if (other != face && wg_dip_of(body->outline, body->pose, other).depth > most &&
            wg_leads_to(sets, face, other, center_of(body), skin))
            return false;
    return wg_is_under_center(body, face);
}

/* Whether a face is one of these surfaces, or is joined to one of them under the body. */
static bool is_part_of(const wg_stance *body, const wg_ids *ids, const wg_face *face) {
    for (size_t i = 0; i < ids->count; i++) {
        const wg_face *known = face_by_id(body, ids->items[i]);
        if (known && wg_leads_to(body->gates->surfaces, known, face, center_of(body),
                                 wg_skin(body->gates, &body->outline->size)))
            return true;
    }
    return false;
}

bool wg_is_borne(const wg_stance *body, const wg_face *face) {
    return body->rider && !body->placed && is_part_of(body, &body->rider->held, face);
}

bool wg_drops_through(const wg_stance *body, const wg_face *face) {
    return body->rider && is_part_of(body, &body->rider->drop.through, face);
}

bool wg_passes_joined_face(const wg_stance *now, const wg_stance *earlier, const wg_face *face) {
    const wg_surfaces *sets = now->gates->surfaces;
    double skin = wg_skin(now->gates, &now->outline->size);
    if (now->rider && now->rider->held.count && !now->placed)
        return false;
    wg_face_search search = faces_at(now);
    for (const wg_face *other; (other = wg_next_face(sets, &search));)
        if (!v3_equal(other->axes.normal, face->axes.normal) &&
            wg_dip_of(now->outline, now->pose, other).depth > skin && !wg_holds(now, other) &&
            !wg_is_above(earlier, other) && wg_leads_to(sets, face, other, center_of(now), skin))
            return true;
    return false;
}

bool wg_is_own(const wg_surface *surface, const wg_rider *rider, wg_handle body) {
    const wg_node *carrier = surface->gate ? surface->gate->carrier : NULL;
    if (!carrier)
        return body && surface->body == body;
    return (rider && rider->node == carrier) ||
           (body && carrier->body && carrier->body->bound_to == body);
}

const wg_outline *wg_outline_at(const wg_gates *gates, wg_handle body, const wg_outline *whole,
                                const wg_surface *surface, wg_outline *room) {
    if (whole->part_count < 2 || !surface->owner)
        return whole;
    wg_engine_outline(gates->bodies, body, surface->owner, V3_ZERO, room);
    return room->count ? room : whole;
}

void wg_find_footing(const wg_gates *gates, const wg_body_move *move, const wg_face *face,
                     wg_ids *held) {
    const wg_rider *rider = move->rider;
    const wg_surface *surface = face->surface;
    wg_outline room;
    const wg_outline *outline = wg_outline_at(gates, rider->body, move->outline, surface, &room);
    wg_stance from = {gates, rider, outline, wg_move_start(move, surface), move->placed};
    wg_stance to = {gates, rider, outline, wg_pose_of(&move->to), move->placed};
    wg_dip dip = wg_dip_of(outline, to.pose, face);
    double skin = wg_skin(gates, &outline->size);
    bool touches = wg_has_id(&rider->touching, surface->id);
    if ((dip.depth < -skin && !(touches && dip.body.low.side > 0)) ||
        wg_has_id(held, surface->id) || wg_drops_through(&to, face))
        return;

    bool emerges = wg_emerges(&from, face, &dip);
    bool was_held = touches || wg_was_held(&from, surface) ||
                    ((emerges || dip.depth > skin) && wg_is_borne(&to, face));
    if (emerges && !was_held)
        return;
    /* A body that is sunk with its centre beyond the end is falling off, unless a contact bears it.
     * One that is very deep was not put back by the sweep, so it did not come from above. */
    double most = (gates->bodies->engine ? WG_RESTING : 1) * wg_height(&dip.body);
    bool bears = (touches || wg_is_centered(face, dip.body.center) ||
                  (dip.depth > skin && wg_is_under_center(&to, face))) &&
                 dip.depth <= greater(wg_deepest(gates, &outline->size), most + skin);
    bool is_above = (bears && was_held) ||
                    ((bears || dip.depth <= skin || move->placed) && wg_is_above(&to, face)) ||
                    (bears && wg_is_above(&from, face));
    if (is_above && (was_held || !wg_passes_joined_face(&to, &from, face)))
        wg_add_id(held, surface->id);
}

void wg_begin_drop(const wg_gates *gates, wg_rider *rider, wg_vec3 velocity,
                   const wg_ids *through) {
    wg_vec3 up = wg_surface_of_id(gates->surfaces, through->items[0])->up;
    rider->drop = (wg_drop_state){*through, up, v3_dot(velocity, up), -WG_MAX_COORDINATE, 0, 0};
    rider->held.count = 0;
    rider->caught = 0;
}

void wg_begin_refusal(const wg_gates *gates, wg_rider *rider, wg_vec3 velocity,
                      const wg_surface *surface) {
    wg_begin_drop(gates, rider, velocity, &(wg_ids){1, {surface->id}});
    rider->drop.age = PATIENCE;
}

/* How much further a dropping body has risen than its speed explains, as when the game moves it by
 * too little to count as placed. */
static double lift_of(const wg_body_move *move, double speed) {
    const wg_drop_state *drop = &move->rider->drop;
    return v3_dot(v3_sub(move->to.position, move->start.position), drop->up) -
           greater(greater(speed, drop->speed), 0) * move->seconds;
}

/* A body that was in a small hop when the drop began, or that falls out of the far side of a hill,
 * is given time to come down. The corners of one that spins rise and fall by themselves. */
static bool is_back_above(const wg_body_move *move, double depth, double speed, double skin) {
    const wg_drop_state *drop = &move->rider->drop;
    const wg_size *size = &move->outline->size;
    double risen = drop->deepest - depth;
    if (depth < skin && risen > skin && lift_of(move, speed) > skin)
        return true;
    if (drop->age >= PATIENCE)
        return risen > size->inner || (depth < 0 && drop->deepest > size->inner / 2);
    return speed > 0 && risen > (v3_is_zero(move->to.angular_velocity) ? size->inner : size->outer);
}

/* A drop is over when the body is wholly below the surface, has left it or is back above it; when
 * it jumps, or something catches it; or when it has long been getting no deeper. */
void wg_follow_drop(const wg_gates *gates, const wg_body_move *move) {
    wg_drop_state *drop = &move->rider->drop;
    wg_stance body = {gates, move->rider, move->outline, wg_pose_of(&move->to), false};
    double skin = wg_skin(gates, &move->outline->size);
    double depth = -INFINITY;
    wg_ids through = {0};
    for (size_t i = 0; i < drop->through.count && !move->placed; i++) {
        const wg_face *face = face_by_id(&body, drop->through.items[i]);
        if (!face)
            continue;
        face = wg_follow_surface(gates->surfaces, face, center_of(&body), skin);
        wg_dip dip = wg_dip_of(move->outline, body.pose, face);
        if (dip.body.high.side > 0 && wg_overlap(face, &dip.body) > -move->outline->size.outer) {
            wg_add_id(&through, face->surface->id);
            depth = greater(depth, isinf(dip.depth) ? -dip.body.low.side : dip.depth);
        }
    }
    double speed = v3_dot(move->to.velocity, drop->up);
    bool sinks = depth > drop->deepest + skin / 8;
    bool stopped = !sinks && (speed - drop->speed) * move->seconds > skin / 8;
    drop->age += move->seconds;
    bool is_back = is_back_above(move, depth, speed, skin);
    drop->idle = sinks ? 0 : drop->idle + move->seconds;
    drop->deepest = sinks ? depth : drop->deepest;
    drop->speed = move->seconds > 0 ? speed : drop->speed;
    drop->through = through;
    if (!through.count || stopped || is_back || drop->idle > PATIENCE)
        *drop = (wg_drop_state){0};
}
