/* A body that went through a face in one step is put back where it entered.
 *
 * At a platform it keeps its velocity, and is left just touching. The game's engine then makes
 * the contact in its next step, so the game's materials and callbacks count as in any other
 * landing. If the game refuses that contact, the body drops through. If the engine misses it
 * several times, the body is stopped here.
 *
 * At a strip gate, and in an owned world, the body is bounced here at once. */
#include "gate/hold.h"

#include "gate/platform.h"
#include "gate/walls.h"

static void read_allowed(wg_gates *gates, wg_handle body, const wg_surface *surface, wg_vec3 normal,
                         wg_outline *allowed) {
    gates->bodies->engine_calls++; /* it may call the game back */
    wg_engine_outline(gates->bodies, body, surface->owner, normal, allowed);
    gates->bodies->engine_calls--;
}

/* The game's filters and vetoes may keep some of the body's shapes from the surface, or all. */
static wg_hit filtered_hit(wg_gates *gates, const wg_body_move *whole, const wg_face *face) {
    const wg_surface *surface = face->surface;
    wg_handle body = whole->rider->body;
    wg_outline room, allowed;
    wg_body_move move = *whole;
    move.outline = wg_outline_at(gates, body, whole->outline, surface, &room);
    wg_hit hit = wg_find_hit(gates, &move, face);
    if (!hit.face || !body)
        return hit;
    if (!wg_is_where_it_seems(gates, hit.face->surface))
        return (wg_hit){0};
    read_allowed(gates, body, hit.face->surface, hit.normal, &allowed);
    if (allowed.count == move.outline->count)
        return hit;
    move.outline = &allowed;
    return allowed.count ? wg_find_hit(gates, &move, face) : (wg_hit){0};
}

/* A body that is in two faces at once must be lifted out of both. */
static void keep_first(wg_hit *first, wg_hit next) {
    if (next.face && (!first->face || next.fraction < first->fraction ||
                      (next.fraction == first->fraction &&
                       v3_dot(v3_sub(next.position, first->position), next.normal) > 0)))
        *first = next;
}

static double restitution_at(const wg_gates *gates, const wg_rider *rider, const wg_surface *at) {
    double (*mix)(double, double) = gates->bodies->adapter.mix_restitution;
    double own = rider->node ? rider->node->body->collider.restitution : 0;
    if (!at->gate)
        return 0;
    return mix ? mix(own, at->gate->collider.restitution) : own * at->gate->collider.restitution;
}

/* How a body that has just landed may move in the next step, and still be on the surface. */
static wg_vec3 waiting_velocity(const wg_gates *gates, const wg_body_move *move, const wg_hit *hit,
                                double closing) {
    const wg_size *size = &move->outline->size;
    wg_vec3 carried = wg_surface_velocity(hit->face->surface, hit->position);
    wg_vec3 sliding = v3_madd(move->to.velocity, hit->normal, closing);
    wg_pose next = {v3_madd(hit->position, v3_sub(sliding, carried), gates->step),
                    move->to.rotation};
    wg_vec3 center = wg_point_on(next, size->center);
    const wg_face *face =
        wg_follow_surface(gates->surfaces, hit->face, center, wg_skin(gates, size));
    wg_dip dip = wg_dip_of(move->outline, next, face);
    bool stays = wg_is_centered(face, dip.body.center) && dip.depth > 0 &&
                 dip.depth <= wg_deepest(gates, size);
    return stays ? sliding : carried;
}

/* Whether the engine's next step will find the contact. One that moves bodies first must wait. */
static bool engine_will_stop(wg_gates *gates, const wg_body_move *move, const wg_hit *hit,
                             double closing) {
    const wg_bodies *bodies = gates->bodies;
    const wg_rider *rider = move->rider;
    const wg_surface *surface = hit->face->surface;
    if (!rider->body || !surface->active || hit->in_wall || rider->by_hand ||
        (rider->caught && rider->chances >= WG_MOST_CHANCES))
        return false;
    return !bodies->adapter.pause ||
           closing * gates->step <= wg_deepest(gates, &move->outline->size) / 2 ||
           bodies->adapter.pause(bodies->engine, rider->body,
                                 waiting_velocity(gates, move, hit, closing));
}

static void hold(wg_gates *gates, wg_body_move *move, const wg_hit *hit) {
    wg_rider *rider = move->rider;
    const wg_surface *surface = hit->face->surface;
    wg_motion *motion = &move->to;
    wg_vec3 relative = v3_sub(motion->velocity, wg_surface_velocity(surface, hit->position));
    double closing = greater(-v3_dot(relative, hit->normal), 0);
    wg_passage passage = wg_passage_of(move, hit->face);
    double travel = passage.from.center.side - passage.to.center.side;
    move->caught_by = surface;
    move->caught_speed = greater(closing, move->seconds > 0 ? travel / move->seconds : 0);

    motion->position =
        v3(hit->position.x, gates->bodies->planar ? motion->position.y : hit->position.y,
           hit->position.z);
    if (rider->body)
        WG_CALL_ENGINE(gates->bodies, set_motion, rider->body, motion);
    if (engine_will_stop(gates, move, hit, closing)) {
        rider->chances = rider->caught ? rider->chances + 1 : 1;
        rider->caught = surface->id;
        rider->offered = false;
    } else {
        double rebound = (1 + restitution_at(gates, rider, surface)) * closing;
        motion->velocity = v3_madd(motion->velocity, hit->normal, rebound);
        rider->caught = 0;
        if (rider->body)
            WG_CALL_ENGINE(gates->bodies, set_motion, rider->body, motion);
    }
    if (rider->node)
        rider->node->body->motion = *motion;
}

static bool engine_finds_contact(wg_gates *gates, const wg_body_move *move, const wg_face *face,
                                 wg_pose pose) {
    if (!(wg_dip_of(move->outline, pose, face).depth > 0))
        return false;
    wg_bodies *bodies = gates->bodies;
    wg_handle body = move->rider->body;
    wg_motion trial = move->to;
    trial.position = pose.position;
    trial.rotation = pose.rotation;
    bodies->engine_calls++; /* it may call the game back */
    bodies->adapter.set_motion(bodies->engine, body, &trial);
    bool found = bodies->adapter.touches(bodies->engine, body, face->surface->owner);
    bodies->adapter.set_motion(bodies->engine, body, &move->to);
    bodies->engine_calls--;
    return found;
}

/* Whether the engine surely had a contact as the step began. The body was then where it was last
 * seen or, if the game has lifted it since, where its velocity leads back to. The engine may have
 * moved the surface before it looked, or after. */
static bool engine_had_contact(wg_gates *gates, const wg_body_move *move, const wg_face *face) {
    wg_pose seen = move->rider->pose;
    if (!gates->bodies->adapter.touches || wg_about_same_pose(seen, wg_pose_of(&move->to)))
        return false;
    wg_pose traced = {v3_madd(move->to.position, move->to.velocity, -gates->step), seen.rotation};
    return engine_finds_contact(gates, move, face, seen) &&
           engine_finds_contact(gates, move, face, traced) &&
           engine_finds_contact(gates, move, face, wg_carried_by(face->surface, seen)) &&
           engine_finds_contact(gates, move, face, wg_carried_by(face->surface, traced));
}

static bool is_kept_from(wg_gates *gates, const wg_rider *rider, const wg_face *face) {
    wg_outline allowed;
    read_allowed(gates, rider->body, face->surface, face->axes.normal, &allowed);
    return !allowed.count;
}

/* Whether a surface that holds a body, and with which no contact stood, is to let go of it: the
 * game keeps the body from that face or from the one under its centre, or the body is beyond the
 * end and its engine finds nothing there. */
static bool is_refused(wg_gates *gates, const wg_body_move *move, const wg_face *face) {
    const wg_rider *rider = move->rider;
    const wg_surface *surface = face->surface;
    const wg_size *size = &move->outline->size;
    wg_pose judged = gates->bodies->adapter.pause ? wg_pose_of(&move->to) : rider->pose;
    const wg_face *under = wg_follow_surface(
        gates->surfaces, face, wg_point_on(judged, size->center), wg_skin(gates, size));
    if (is_kept_from(gates, rider, face) ||
        (under != face && rider->caught && is_kept_from(gates, rider, under)))
        return true;
    wg_passage passage = wg_passage_of(move, face);
    if (rider->caught != surface->id || passage.to.low.side > 0)
        return false;
    if (!rider->offered && engine_had_contact(gates, move, face))
        return true;
    return rider->chances >= WG_MOST_CHANCES && wg_is_empty(wg_centered_portion(face, &passage)) &&
           !wg_is_under_center(&(wg_stance){gates, rider, move->outline, rider->pose, false}, face);
}

/* A body that the game lets through one tile would otherwise be caught at the next. */
static bool let_through(wg_gates *gates, const wg_body_move *move) {
    wg_rider *rider = move->rider;
    if (!rider->body || rider->touching.count || rider->by_hand || move->placed)
        return false;
    WG_EACH (i, gates->faces) {
        const wg_face *face = gates->faces.items[i];
        if (wg_has_id(&rider->held, face->surface->id) && is_refused(gates, move, face)) {
            wg_begin_refusal(gates, rider, move->to.velocity, face->surface);
            return true;
        }
    }
    return false;
}

static wg_hit first_hit(wg_gates *gates, const wg_body_move *move, bool guarded) {
    const wg_rider *rider = move->rider;
    wg_hit first = {0};
    WG_EACH (i, gates->faces)
        keep_first(&first, filtered_hit(gates, move, gates->faces.items[i]));
    WG_EACH (i, gates->nearby) {
        const wg_gate_state *gate = gates->nearby.items[i];
        if (wg_by_shape(gate) || gate->def->held_open || !wg_gate_watches(gate, rider) ||
            (guarded && !gate->carrier) ||
            wg_spot_of(&gate->face.axes, move->to.position).side >
                move->outline->size.outer - move->outline->size.inner / 2)
            continue;
        keep_first(&first, filtered_hit(gates, move, &gate->face));
    }
    return first;
}

bool wg_put_back(wg_gates *gates, wg_body_move *move, bool guarded) {
    if (guarded && !gates->faces.count && !gates->carried.count && !move->rider->caught)
        return false; /* the usual step of an owned ball, for which first_hit would find nothing */
    wg_hit first = first_hit(gates, move, guarded);
    if ((first.face || move->rider->caught) && let_through(gates, move))
        first = first_hit(gates, move, guarded);
    if (first.face)
        hold(gates, move, &first);
    return first.face != NULL;
}
