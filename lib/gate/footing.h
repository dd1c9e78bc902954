/* The platform rule: which surfaces hold a body. It serves the game's platforms, and the flaps of
 * gates under the shape rule.
 *
 * A surface holds a body that is above it: all of the body is within a thin skin of the face, or
 * higher. A body that rests on a surface is remembered as held, and stays so however deep a blow or
 * a change of shape sinks it. One that has just been placed may be sunk by a quarter of its height.
 */
#ifndef WG_GATE_FOOTING_H
#define WG_GATE_FOOTING_H

#include "gate/move.h"

#define WG_UPRIGHT 0.7 /* the cosine of the steepest contact on which a body lands: 45 degrees */

static inline bool wg_has_id(const wg_ids *ids, uint64_t id) {
    for (size_t i = 0; i < ids->count; i++)
        if (ids->items[i] == id)
            return true;
    return false;
}

/* More than fit are not missed: a surface in line with one that holds a body holds it too. */
static inline void wg_add_id(wg_ids *ids, uint64_t id) {
    if (ids->count < WG_MOST_IDS && !wg_has_id(ids, id))
        ids->items[ids->count++] = id;
}

/* How deep a body may be in a face and still be above it, and how far off and still touch it. */
static inline double wg_skin(const wg_gates *gates, const wg_size *size) {
    return lesser(1.5 * gates->slop + size->inner / 25, 0.9 * size->inner);
}

/* Deeper than this, a body is put back: a quarter of its least width, unless the engine is so loose
 * that it would rest there. */
static inline double wg_deepest(const wg_gates *gates, const wg_size *size) {
    return greater(size->inner / 2, wg_skin(gates, size));
}

/* Whether a centre is over a face, seen along its normal or along the platform's up. */
static inline bool wg_is_centered(const wg_face *face, wg_spot center) {
    double least = (1 - WG_UPRIGHT) * face->radius;
    if (wg_overlap(face, &(wg_extent){center, center, center}) >= least)
        return true;
    wg_vec3 up = face->surface->up;
    double fall = greater(center.side, 0) / v3_dot(up, face->axes.normal);
    center.along -= fall * v3_dot(up, face->axes.along);
    center.across -= fall * v3_dot(up, face->axes.across);
    return wg_overlap(face, &(wg_extent){center, center, center}) >= least;
}

/* A body at one moment, as the rule sees it. */
typedef struct wg_stance {
    const wg_gates *gates;
    const wg_rider *rider; /* NULL for a body that has never been seen */
    const wg_outline *outline;
    wg_pose pose;
    bool placed;
} wg_stance;

/* About as far as the game may have moved a body's feet, by changing its shape since it was
 * followed. That explains nothing once the body is somewhere else. */
static inline double wg_growth(const wg_stance *body) {
    const wg_rider *rider = body->rider;
    if (!rider || !rider->body ||
        v3_length(v3_sub(body->pose.position, rider->pose.position)) > body->outline->size.outer)
        return 0;
    return 2 * (rider->grown + greater(body->outline->size.outer - rider->size.outer, 0));
}

/* What is remembered of a body that has been placed counts no more. */
static inline bool wg_was_held(const wg_stance *body, const wg_surface *surface) {
    return body->rider && !body->placed && wg_has_id(&body->rider->held, surface->id);
}

/* Whether the surface held it at the last update, and it has begun no drop. `rider` may be NULL. */
static inline bool wg_rests_on(const wg_rider *rider, const wg_surface *surface) {
    return rider && wg_has_id(&rider->held, surface->id) && !rider->drop.through.count;
}

/* Whether the face is joined to a surface that held the body. */
bool wg_is_borne(const wg_stance *body, const wg_face *face);

/* Whether a body that has got from `earlier` to this dip is on its way up through the face. One
 * that has just been placed or has grown is meant to stand, unless it is clearly jumping. */
bool wg_emerges(const wg_stance *earlier, const wg_face *face, const wg_dip *dip);

/* Whether the surface that a face is part of runs on under the body's centre. */
bool wg_is_under_center(const wg_stance *body, const wg_face *face);

bool wg_is_above(const wg_stance *body, const wg_face *face);
bool wg_drops_through(const wg_stance *body, const wg_face *face);

static inline bool wg_holds(const wg_stance *body, const wg_face *face) {
    return (wg_was_held(body, face->surface) || wg_is_above(body, face) ||
            wg_is_borne(body, face)) &&
           !wg_drops_through(body, face);
}

/* Whether a body is passing through a face that is joined to this one. In a dip, it can do that
 * while it is clear of the other slope. */
bool wg_passes_joined_face(const wg_stance *now, const wg_stance *earlier, const wg_face *face);

/* Whether the surface is fixed to this very body. `rider` may be NULL. */
bool wg_is_own(const wg_surface *surface, const wg_rider *rider, wg_handle body);

/* A body of several shapes, without those that the game's filters keep from the surface. */
const wg_outline *wg_outline_at(const wg_gates *gates, wg_handle body, const wg_outline *whole,
                                const wg_surface *surface, wg_outline *room);

/* Adds a face's surface to `held` if the body rests on it at the end of its move. */
void wg_find_footing(const wg_gates *gates, const wg_body_move *move, const wg_face *face,
                     wg_ids *held);

/* Ends the body's drop if it is over, and otherwise keeps it up with the body. */
void wg_follow_drop(const wg_gates *gates, const wg_body_move *move);

/* Has a body, which is at this pose with this velocity, drop through these surfaces. */
void wg_begin_drop(const wg_gates *gates, wg_rider *rider, wg_vec3 velocity, const wg_ids *through);

/* A drop that the game did not ask for, through a surface that has let go of the body. It ends as
 * soon as the body is back above, where the game can refuse it again. */
void wg_begin_refusal(const wg_gates *gates, wg_rider *rider, wg_vec3 velocity,
                      const wg_surface *surface);

#endif
