/* A body's straight path since the gates last saw it, and that path as one gate sees it. */
#ifndef WG_GATE_MOVE_H
#define WG_GATE_MOVE_H

#include "gate/latch.h"

typedef struct wg_body_move {
    wg_rider *rider;
    const wg_outline *outline;
    wg_motion to;
    double seconds;   /* 0 if no time has passed */
    bool with_frames; /* the surfaces have been followed over the same time */

    /* The game has placed it by its engine's own call. A strip gate sweeps that path, from the
     * rider's pose. Any other surface sees it come from `start`, where its velocity says. */
    bool placed;
    wg_pose start;

    const wg_surface *caught_by; /* at which it was put back, or NULL */
    double caught_speed;
} wg_body_move;

/* Where the move began, relative to the surface as it is now. */
static inline wg_pose wg_move_start(const wg_body_move *move, const wg_surface *surface) {
    bool is_strip = surface->gate && !wg_by_shape(surface->gate);
    wg_pose start = is_strip ? move->rider->pose : move->start;
    return move->with_frames ? wg_carried_by(surface, start) : start;
}

typedef struct wg_passage {
    wg_extent from, to;
} wg_passage;

static inline wg_passage wg_passage_of(const wg_body_move *move, const wg_face *face) {
    return (wg_passage){
        wg_extent_of(move->outline, wg_move_start(move, face->surface), &face->axes),
        wg_extent_of(move->outline, wg_pose_of(&move->to), &face->axes)};
}

/* The body as its centre meets the face's line, for a passage in which it does. */
static inline wg_extent wg_crossing_of(const wg_passage *passage) {
    double from = passage->from.center.side, to = passage->to.center.side;
    return wg_extent_between(&passage->from, &passage->to, from / (from - to));
}

/* Of the body's origin, when it is turned as at the end of its move and has its centre here. */
static inline wg_vec3 wg_position_for(const wg_body_move *move, const wg_face *face,
                                      wg_spot center) {
    wg_vec3 arm = quat_rotate(move->to.rotation, move->outline->size.center);
    return v3_sub(wg_point_at(&face->axes, center), arm);
}

/* How fast a body with this velocity goes the allowed way, relative to the face. */
static inline double wg_forward_speed(const wg_face *face, wg_vec3 position, wg_vec3 velocity) {
    return v3_dot(v3_sub(velocity, wg_surface_velocity(face->surface, position)),
                  face->axes.normal);
}

/* How far along a path a quantity that falls from `from` to `to` reaches 0. */
static inline double wg_fraction_to_zero(double from, double to) {
    return from <= 0 ? 0 : to >= 0 ? 1 : from / (from - to);
}

/* A part of a path, as fractions of it. */
typedef struct wg_portion {
    double enter, leave;
} wg_portion;

/* Keeps the part where a quantity that runs from `start` to `end` is above 0. */
static inline void wg_narrow(wg_portion *stretch, double start, double end) {
    if (start <= 0 && end <= 0)
        stretch->leave = -1;
    else if (start <= 0)
        stretch->enter = greater(stretch->enter, start / (start - end));
    else if (end <= 0)
        stretch->leave = lesser(stretch->leave, start / (start - end));
}

static inline bool wg_is_empty(wg_portion portion) {
    return portion.enter > portion.leave;
}

/* Where the body's centre is over the face. */
static inline wg_portion wg_centered_portion(const wg_face *face, const wg_passage *passage) {
    wg_spot from = passage->from.center, to = passage->to.center;
    wg_portion over = {0, 1};
    wg_narrow(&over, from.along, to.along);
    wg_narrow(&over, face->length - from.along, face->length - to.along);
    if (!isinf(face->width)) {
        wg_narrow(&over, from.across, to.across);
        wg_narrow(&over, face->width - from.across, face->width - to.across);
    }
    return over;
}

#endif
