/* The engine asks about each contact with a surface. A contact stands if the surface holds the
 * body (footing.h), and its normal points up from the face. One that meets the end of a tile,
 * where the next tile carries on, is refused, so that no joint is felt.
 *
 * A body may have sunk past the skin within one step, so its pose a step ago counts too. Which
 * pose that is depends on the engine. Some find contacts and then move bodies, and others move
 * them first. A body that is still where waygate last saw it is in the first kind of engine, and
 * its earlier pose is the one before that. */
#include "gate/judge.h"

#include "gate/riders.h"
#include "gate/strip_rule.h"
#include "gate/sweep.h"

#define FLAT 0.02     /* the sine of a lean that is only rounding */
#define STEEPEST 0.25 /* the cosine of the steepest contact that can bear a body at all */

/* A body and a surface as they are at this moment, moved together to where the surface was last
 * seen. */
typedef struct meeting {
    wg_stance now, earlier;
    wg_motion motion;
    bool is_held;
    wg_quat turn;    /* what that move did to directions */
    bool was_let_go; /* the last update saw it in this pose, and nothing held it */
    wg_outline whole, filtered;
} meeting;

static wg_pose present_pose(const wg_gates *gates, const wg_surface *surface) {
    wg_motion motion = surface->motion;
    if (surface->body)
        gates->bodies->adapter.get_motion(gates->bodies->engine, surface->body, &motion);
    return wg_pose_of(&motion);
}

static bool read_body(const wg_gates *gates, const wg_rider *rider, wg_handle body, meeting *m) {
    const wg_bodies *bodies = gates->bodies;
    if (rider && !body) {
        m->motion = wg_own_motion(rider->node);
        wg_own_outline(rider->node, &m->whole);
        return true;
    }
    if (!bodies->adapter.get_motion(bodies->engine, body, &m->motion))
        return false;
    if (rider && bodies->planar)
        m->motion.position.y = rider->pose.position.y;
    wg_engine_outline(bodies, body, 0, V3_ZERO, &m->whole);
    return m->whole.count > 0;
}

static void meet(const wg_gates *gates, const wg_rider *rider, wg_handle body,
                 const wg_surface *surface, meeting *m) {
    const wg_outline *outline = wg_outline_at(gates, body, &m->whole, surface, &m->filtered);
    wg_pose pose = wg_pose_of(&m->motion);
    m->now = m->earlier = (wg_stance){gates, rider, outline, pose, false};
    m->turn = QUAT_IDENTITY;
    m->is_held = m->was_let_go = false;
    if (!body)
        return;
    bool unmoved = false;
    if (!rider || rider->is_new || wg_was_placed(gates, rider, &m->motion)) {
        m->now.placed = m->earlier.placed = true;
        m->earlier.pose.position = v3_madd(pose.position, m->motion.velocity, -gates->step);
    } else {
        unmoved = wg_about_same_pose(pose, rider->pose);
        m->earlier.pose = unmoved ? wg_carried_by(surface, rider->before) : rider->pose;
        m->was_let_go = unmoved && !rider->held.count && wg_growth(&m->now) == 0;
    }
    wg_pose present = present_pose(gates, surface), seen = wg_pose_of(&surface->motion);
    if (wg_same_pose(present, seen) || wg_about_same_pose(present, seen))
        return;
    /* This engine has moved the platform but not yet the body. Its last contacts were found before
     * the body's last move, so the higher of the two poses is the earlier one. */
    if (unmoved) {
        const wg_basis *axes = &surface->faces->axes;
        bool was_higher = wg_extent_of(outline, rider->before, axes).low.side >
                          wg_extent_of(outline, pose, axes).low.side;
        m->earlier.pose = was_higher ? rider->before : pose;
    }
    m->now.pose = wg_carry(pose, present, seen);
    m->turn = quat_mul(seen.rotation, quat_inverse(present.rotation));
}

/* Within a step, an engine may try a body that is below the face at a pose above it. */
static bool is_clear_above(const meeting *m, const wg_face *face, const wg_dip *dip) {
    const wg_size *size = &m->now.outline->size;
    return isfinite(dip->depth) && dip->depth < -wg_skin(m->now.gates, size) &&
           (m->was_let_go ||
            wg_spot_of(&face->axes, wg_point_on(m->earlier.pose, size->center)).side > 0);
}

/* Whether the face holds the body at this moment. One that is too deep to have just arrived is left
 * to the sweep, which knows where it came in. One that is still rising through the face gets no
 * contact, which would push it. */
static bool is_held(const meeting *m, const wg_face *face, const wg_dip *dip) {
    const wg_stance *now = &m->now;
    if (dip->body.high.side < 0 || wg_drops_through(now, face))
        return false;
    if (dip->body.low.side >= 0 || wg_was_held(now, face->surface))
        return true;
    if (!(now->rider && now->rider->held.count) && !is_clear_above(m, face, dip) &&
        wg_emerges(&m->earlier, face, dip))
        return false;
    if (wg_is_above(now, face) || wg_is_borne(now, face))
        return true;
    if (dip->body.center.side <= 0 ||
        dip->depth > wg_deepest(now->gates, &now->outline->size) + wg_growth(now))
        return false;
    /* An update leaves the choice to the contact only for a body that is beyond the end. */
    wg_stance earlier = m->earlier;
    if (m->was_let_go && wg_is_under_center(now, face))
        earlier.pose = now->rider->pose;
    return wg_is_above(&earlier, face);
}

/* At a joint an engine sees the end of each face, which is really buried in the next. A normal may
 * lean over a joint only as far as the next face does. */
static bool leans_over_joint(const wg_gates *gates, const wg_face *face, wg_spot center,
                             wg_spot lean, double skin) {
    double amount = fabs(lean.along + lean.across);
    if (amount < FLAT)
        return false;
    wg_spot beyond = wg_nearest_on(face, center);
    if (lean.along != 0)
        beyond.along = lean.along > 0 ? face->length + skin : -skin;
    else
        beyond.across = lean.across > 0 ? face->width + skin : -skin;
    beyond.side = skin;
    const wg_face *next =
        wg_face_beyond(gates->surfaces, face, wg_point_at(&face->axes, beyond), skin);
    if (!next)
        return false;
    double allowed = v3_dot(next->axes.normal, wg_vector_of(&face->axes, lean)) / amount;
    return amount > greater(allowed, 0) + FLAT;
}

static bool is_upright(const meeting *m, const wg_face *face, const wg_dip *dip, wg_spot normal) {
    const wg_gates *gates = m->now.gates;
    double skin = wg_skin(gates, &m->now.outline->size);
    wg_spot center = dip->body.center;
    /* If a corner is sunk in this very face, no other will bear it. A body that was put back takes
     * any contact that can bear it, since the game's callback hears only of those that stand. */
    if ((dip->depth > skin && dip->depth >= -dip->body.low.side && dip->normal.side == 1) ||
        (m->now.rider && m->now.rider->caught))
        return normal.side >= STEEPEST;
    return normal.side >= (wg_is_centered(face, center) ? STEEPEST : WG_UPRIGHT) &&
           !leans_over_joint(gates, face, center, (wg_spot){normal.along, 0, 0}, skin) &&
           !leans_over_joint(gates, face, center, (wg_spot){0, 0, normal.across}, skin);
}

/* Predicts whether a contact would be upright, for an engine that asks before it has found one. A
 * flat foot that is barely over the face would meet its end, and not its top. */
static bool would_be_upright(const meeting *m, const wg_face *face, const wg_dip *dip) {
    if (dip->body.low.side > wg_skin(m->now.gates, &m->now.outline->size))
        return true;
    return !isinf(dip->depth) && wg_overlap(face, &dip->body) > 2 * dip->depth &&
           is_upright(m, face, dip, dip->normal);
}

static bool sweep_lands(const meeting *m, const wg_face *face) {
    wg_rider unknown = {0};
    wg_body_move move = {.rider = m->now.rider ? (wg_rider *)m->now.rider : &unknown,
                         .outline = m->now.outline,
                         .to = {.position = m->now.pose.position, .rotation = m->now.pose.rotation},
                         .placed = m->now.placed,
                         .start = m->earlier.pose};
    return wg_sweep(m->now.gates, &move, face).face != NULL;
}

static bool face_stops(meeting *m, const wg_face *face, wg_touch_kind kind, wg_vec3 normal) {
    if (kind == WG_TOUCH_SWEEP)
        return sweep_lands(m, face);
    wg_dip dip = wg_dip_of(m->now.outline, m->now.pose, face);
    /* A body that is not over the face cannot be rising through it. */
    if (kind == WG_TOUCH_NEAR && isinf(dip.depth))
        return wg_holds(&m->now, face);
    bool may_touch = kind == WG_TOUCH_CONTACT || dip.body.low.side < 0;
    if (!is_held(m, face, &dip) || (may_touch && wg_passes_joined_face(&m->now, &m->earlier, face)))
        return false;
    m->is_held = true;
    if (kind != WG_TOUCH_CONTACT)
        return kind == WG_TOUCH_NEAR || would_be_upright(m, face, &dip);
    normal = quat_rotate(m->turn, normal);
    const wg_basis *axes = &face->axes;
    wg_spot lean = {v3_dot(normal, axes->along), v3_dot(normal, axes->normal),
                    isinf(face->width) ? 0 : v3_dot(normal, axes->across)};
    if (lean.side > 1 - FLAT * FLAT / 2)
        return true;
    bool is_wall = v3_dot(normal, face->surface->up) < FLAT; /* the end of a slope can be one */
    return !is_wall && is_upright(m, face, &dip, lean);
}

static const wg_face *face_towards(const wg_surface *surface, wg_vec3 normal) {
    const wg_face *best = surface->faces;
    for (size_t i = 1; i < surface->face_count; i++)
        if (v3_dot(v3_sub(surface->faces[i].axes.normal, best->axes.normal), normal) > 0)
            best = &surface->faces[i];
    return best;
}

/* Whether a body has only slid along a still surface in its last step, and is where that left it.
 */
static bool only_slides(const wg_gates *gates, const wg_rider *rider, const wg_surface *surface) {
    double rise =
        v3_dot(v3_sub(rider->pose.position, rider->before.position), surface->faces->axes.normal);
    bool same_outline = rider->size.outer == rider->size.inner ||
                        quat_equal(rider->pose.rotation, rider->before.rotation);
    wg_motion now;
    return surface->face_count == 1 && !surface->moved && same_outline &&
           fabs(rise) < gates->slop / 10 &&
           gates->bodies->adapter.get_motion(gates->bodies->engine, rider->body, &now) &&
           v3_equal(now.position, rider->pose.position);
}

bool wg_surface_stops(const wg_gates *gates, const wg_surface *surface, wg_handle body,
                      wg_touch_kind kind, wg_vec3 normal, double gap) {
    if (surface->gate && !wg_by_shape(surface->gate)) {
        const wg_rider *ball = wg_ball_of_body(gates, body);
        return !wg_is_own(surface, ball, body) && wg_strip_stops(gates, surface->gate, ball);
    }
    wg_rider *rider = wg_map_find(&gates->by_body, body);
    if (rider && rider->caught == surface->id && kind != WG_TOUCH_NEAR)
        atomic_store_explicit(&rider->offered, true, memory_order_relaxed);
    if (!surface->face_count || (surface->gate && wg_is_own(surface, rider, body)))
        return false;
    const wg_face *face = surface->faces, *end = face + surface->face_count;
    bool rests = wg_rests_on(rider, surface);
    if (kind == WG_TOUCH_CONTACT) {
        face = face_towards(surface, normal);
        end = face + 1;
        /* Nearly every contact is one that stood in the last step, or one from below. */
        double upright = v3_dot(normal, face->axes.normal);
        if (upright < STEEPEST / 2)
            return false;
        if (rests && upright > 1 - FLAT * FLAT / 2 && gap > -wg_skin(gates, &rider->size))
            return true;
    }
    if (kind == WG_TOUCH_PAIR && rests && only_slides(gates, rider, surface))
        return true;
    meeting m;
    if (!read_body(gates, rider, body, &m))
        return false;
    meet(gates, rider, body, surface, &m);
    if (kind == WG_TOUCH_NEAR) {
        face = wg_nearest_face(surface, wg_point_on(m.now.pose, m.whole.size.center));
        end = face + 1;
    }
    while (face < end && !face_stops(&m, face, kind, normal))
        face++;
    if (face == end && m.is_held && rider)
        atomic_store_explicit(&rider->unsupported, surface->id, memory_order_relaxed);
    return face < end;
}

/* The ray must come down through the face's skin, which reaches as deep as the engine rounds it. */
bool wg_surface_stops_ray(const wg_gates *gates, const wg_surface *surface, wg_vec3 origin,
                          wg_vec3 direction) {
    wg_pose ray = wg_carry((wg_pose){origin, QUAT_IDENTITY}, present_pose(gates, surface),
                           wg_pose_of(&surface->motion));
    direction = quat_rotate(ray.rotation, direction);
    for (const wg_face *face = surface->faces; face < surface->faces + surface->face_count;
         face++) {
        double slack = gates->slop + 1e-4 * face->length;
        double closing = -v3_dot(direction, face->axes.normal);
        double height = wg_spot_of(&face->axes, ray.position).side;
        if (!(closing > 0) || height < -slack - face->radius)
            continue;
        wg_vec3 top = v3_madd(ray.position, direction, height / closing);
        wg_spot in = wg_spot_of(&face->axes, top);
        wg_spot out = wg_spot_of(&face->axes, v3_madd(top, direction, face->radius / closing));
        wg_extent crossing = {in,
                              {lesser(in.along, out.along), 0, lesser(in.across, out.across)},
                              {greater(in.along, out.along), 0, greater(in.across, out.across)}};
        if (wg_overlap(face, &crossing) >= -slack)
            return true;
    }
    return false;
}

bool wg_gate_stops(const wg_gates *gates, const wg_gate_state *gate, const wg_node *node) {
    const wg_rider *rider = node->rider;
    if (node == gate->carrier)
        return false;
    if (!wg_by_shape(gate))
        return wg_strip_stops(gates, gate, rider);
    if (!gate->in_engine)
        return false;
    wg_outline outline;
    wg_own_outline(node, &outline);
    const wg_motion *motion = &node->body->motion;
    wg_stance body = {gates, rider, &outline, wg_pose_of(motion), false};
    if (!wg_holds(&body, &gate->face))
        return false;
    return wg_was_held(&body, &gate->surface) ||
           wg_forward_speed(&gate->face, motion->position, motion->velocity) <= 0 ||
           wg_dip_of(&outline, body.pose, &gate->face).depth <= 0;
}

bool wg_gate_is_shut_for(const wg_gates *gates, const wg_gate_state *gate, const wg_rider *ball) {
    if (!wg_gate_watches(gate, ball))
        return false;
    if (!wg_by_shape(gate))
        return wg_latch_is_shut(wg_latch_of(gate, ball)) && !wg_latch_of(gate, ball).let_through;
    wg_outline whole, room;
    wg_read_outline(gates, ball, &whole);
    const wg_outline *outline = wg_outline_at(gates, ball->body, &whole, &gate->surface, &room);
    return wg_node_has_pose(ball->node) &&
           wg_holds(&(wg_stance){gates, ball, outline, ball->pose, false}, &gate->face);
}

bool wg_body_drops_through(const wg_gates *gates, wg_handle body, const wg_surface *surface) {
    const wg_rider *rider = wg_map_find(&gates->by_body, body);
    meeting m;
    if (!rider || !rider->drop.through.count || !read_body(gates, rider, body, &m))
        return false;
    wg_stance now = {gates, rider, &m.whole, wg_pose_of(&m.motion), false};
    const wg_face *face = wg_nearest_face(surface, now.pose.position);
    return face && wg_drops_through(&now, face);
}

/* A body that is leaving is not standing, unless it only runs downhill. */
static bool stands_on(const wg_gates *gates, const wg_rider *rider, wg_handle body, meeting *m,
                      const wg_face *face) {
    const wg_surface *surface = face->surface;
    const wg_adapter *adapter = &gates->bodies->adapter;
    double skin = wg_skin(gates, &m->whole.size);
    if (wg_is_own(surface, rider, body) ||
        (!surface->gate && adapter->exists &&
         !adapter->exists(gates->bodies->engine, surface->shape)))
        return false;
    meet(gates, rider, body, surface, m);
    wg_dip dip = wg_dip_of(m->now.outline, m->now.pose, face);
    wg_vec3 carried = wg_surface_velocity(surface, m->motion.position);
    wg_vec3 relative = v3_sub(m->motion.velocity, carried);
    /* An engine that moves a lift before its riders leaves them a step ahead of it. */
    double ahead = greater(v3_dot(carried, face->axes.normal) * gates->step, 0);
    double away = v3_dot(relative, face->axes.normal);
    double leaving = lesser(away, v3_dot(relative, surface->up));
    double downhill = greater(away - greater(leaving, 0), 0) * gates->step;
    if (dip.depth < -skin - ahead - downhill || leaving * gates->step > 2 * skin ||
        !is_held(m, face, &dip) || dip.normal.side < WG_UPRIGHT ||
        wg_passes_joined_face(&m->now, &m->earlier, face))
        return false;
    if (body)
        wg_engine_outline(gates->bodies, body, surface->owner, V3_ZERO, &m->filtered);
    return !body || m->filtered.count > 0;
}

static double distance_from(const wg_face *face, wg_vec3 point) {
    wg_spot spot = wg_spot_of(&face->axes, point);
    return v3_length(v3_sub(point, wg_point_at(&face->axes, wg_nearest_on(face, spot))));
}

static bool is_nearer(const wg_face *a, const wg_face *b, wg_vec3 point) {
    double lead = distance_from(b, point) - distance_from(a, point);
    return lead > 0 || (lead == 0 && wg_face_before(a, b));
}

wg_ids wg_find_ground(const wg_gates *gates, const wg_rider *rider, wg_handle body) {
    const wg_face *found[WG_MOST_IDS];
    wg_ids ground = {0};
    meeting m;
    if (!read_body(gates, rider, body, &m))
        return ground;
    /* A character controller has no velocity but its last move, unless that was a teleport. */
    if (body && rider && !rider->dynamic &&
        v3_length(rider->velocity) * gates->step < rider->size.outer)
        m.motion.velocity = rider->velocity;
    wg_vec3 origin = m.motion.position;
    wg_vec3 center = wg_point_on(wg_pose_of(&m.motion), m.whole.size.center);
    double skin = wg_skin(gates, &m.whole.size);
    double travel = gates->surface_travel + v3_length(m.motion.velocity) * gates->step;
    wg_face_search search =
        wg_faces_near(origin, origin, m.whole.size.outer + skin + travel, gates->bodies->planar);
    for (const wg_face *face; (face = wg_next_face(gates->surfaces, &search));) {
        if (!stands_on(gates, rider, body, &m, face))
            continue;
        size_t at = 0;
        while (at < ground.count && !wg_leads_to(gates->surfaces, found[at], face, center, skin))
            at++;
        if (at < ground.count && is_nearer(face, found[at], center))
            found[at] = face;
        else if (at == ground.count && at < WG_MOST_IDS)
            found[ground.count++] = face;
    }
    for (size_t i = 0; i < ground.count; i++) {
        size_t first = i;
        for (size_t j = i + 1; j < ground.count; j++)
            if (is_nearer(found[j], found[first], center))
                first = j;
        ground.items[i] = found[first]->surface->id;
        found[first] = found[i];
    }
    return ground;
}
