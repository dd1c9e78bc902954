/* Read: every body, owned or attached, as the same kind of shape, and how it lies at a face. */
#ifndef WG_GATE_OUTLINE_H
#define WG_GATE_OUTLINE_H

#include "body/pose.h"

#include <float.h>

static inline wg_vec3 wg_point_on(wg_pose pose, wg_vec3 local) {
    return v3_is_zero(local) ? pose.position
                             : v3_add(pose.position, quat_rotate(pose.rotation, local));
}

/* The same but for the rounding of an engine that keeps floats. */
static inline bool wg_is_about_at(wg_vec3 a, wg_vec3 b) {
    return v3_length(v3_sub(a, b)) <= 4 * FLT_EPSILON * v3_length(a);
}

static inline bool wg_about_same_pose(wg_pose a, wg_pose b) {
    if (!wg_is_about_at(a.position, b.position))
        return false;
    wg_quat turn = quat_mul(a.rotation, quat_inverse(b.rotation));
    return v3_length(v3(turn.x, turn.y, turn.z)) <= 4 * FLT_EPSILON;
}

/* Where a pose gets to if it is fixed to a frame that goes from one pose to another. */
wg_pose wg_carry(wg_pose pose, wg_pose from, wg_pose to);

/* A face's frame: one of its corners, unit vectors along its two edges, and its normal. On a gate
 * these are `from`, the way to `to`, its height and the passed side. */
typedef struct wg_basis {
    wg_vec3 origin, along, across, normal;
} wg_basis;

/* A point in that frame. */
typedef struct wg_spot {
    double along, side, across;
} wg_spot;

static inline wg_spot wg_spot_of(const wg_basis *axes, wg_vec3 point) {
    wg_vec3 offset = v3_sub(point, axes->origin);
    return (wg_spot){v3_dot(offset, axes->along), v3_dot(offset, axes->normal),
                     v3_dot(offset, axes->across)};
}

static inline wg_vec3 wg_vector_of(const wg_basis *axes, wg_spot spot) {
    wg_vec3 in_plane = v3_madd(v3_scale(axes->along, spot.along), axes->across, spot.across);
    return v3_madd(in_plane, axes->normal, spot.side);
}

static inline wg_vec3 wg_point_at(const wg_basis *axes, wg_spot spot) {
    return v3_add(axes->origin, wg_vector_of(axes, spot));
}

static inline wg_spot wg_spot_between(wg_spot from, wg_spot to, double fraction) {
    return (wg_spot){from.along + (to.along - from.along) * fraction,
                     from.side + (to.side - from.side) * fraction,
                     from.across + (to.across - from.across) * fraction};
}

wg_basis wg_place_basis(const wg_basis *local, wg_pose pose);

/* A rectangle on which bodies land. On a planar engine its width is INFINITY, to either side. */
typedef struct wg_face {
    wg_basis axes;
    double length, width;
    double radius; /* its edges are rounded off by this, beyond the rectangle */
    const struct wg_surface *surface;
} wg_face;

/* The point of the face that is nearest to a spot. */
static inline wg_spot wg_nearest_on(const wg_face *face, wg_spot spot) {
    return (wg_spot){clamp(spot.along, 0, face->length), 0,
                     isinf(face->width) ? spot.across : clamp(spot.across, 0, face->width)};
}

typedef struct wg_size {
    wg_vec3 center; /* of its bounds, in its own frame */
    double inner;   /* half its least width */
    double outer;   /* from the body's origin to its furthest point */
} wg_size;

enum {
    WG_MOST_CORNERS = 128
};

/* A body's solid shapes, in its own frame. Each convex part is the spheres at its corners. It lives
 * on the stack, since an engine's hook may not allocate. */
typedef struct wg_outline {
    wg_size size;
    uint32_t count, part_count;
    wg_vec3 normal; /* for wg_outline_normal */
    struct wg_corner {
        wg_vec3 center;
        double radius;
        uint32_t part;
    } corners[WG_MOST_CORNERS];
} wg_outline;

void wg_sphere_outline(wg_outline *outline, wg_size size);

/* Of a node that is not bound. One with no body is a sphere. */
void wg_own_outline(const wg_node *node, wg_outline *outline);

/* Of a body of the game's; see `get_shapes`. The count is 0 if it has no such shapes. */
void wg_engine_outline(const wg_bodies *bodies, wg_handle body, wg_handle against, wg_vec3 normal,
                       wg_outline *outline);

/* A body in a face's frame: its centre, and the box round it. */
typedef struct wg_extent {
    wg_spot center, low, high;
} wg_extent;

static inline wg_spot wg_spot_plus(wg_spot spot, double amount) {
    return (wg_spot){spot.along + amount, spot.side + amount, spot.across + amount};
}

wg_extent wg_extent_of_corners(const wg_outline *outline, wg_pose pose, const wg_basis *axes);

/* Most balls are a sphere on their origin, whose rotation plays no part. */
static inline wg_extent wg_extent_of(const wg_outline *outline, wg_pose pose,
                                     const wg_basis *axes) {
    double radius = outline->size.inner;
    if (outline->size.outer != radius)
        return wg_extent_of_corners(outline, pose, axes);
    wg_spot spot = wg_spot_of(axes, pose.position);
    return (wg_extent){spot, wg_spot_plus(spot, -radius), wg_spot_plus(spot, radius)};
}

static inline wg_extent wg_extent_between(const wg_extent *from, const wg_extent *to,
                                          double fraction) {
    return (wg_extent){wg_spot_between(from->center, to->center, fraction),
                       wg_spot_between(from->low, to->low, fraction),
                       wg_spot_between(from->high, to->high, fraction)};
}

/* Along the face's normal. */
static inline double wg_height(const wg_extent *body) {
    return body->high.side - body->low.side;
}

/* How far into the face's rectangle the body's box reaches, from the nearest edge. */
static inline double wg_overlap(const wg_face *face, const wg_extent *body) {
    double along = lesser(body->high.along, face->length - body->low.along);
    double across =
        isinf(face->width) ? along : lesser(body->high.across, face->width - body->low.across);
    return lesser(along, across) + face->radius;
}

/* How far a body reaches under a face, counting only the part of it that is over the face. */
typedef struct wg_dip {
    wg_extent body;
    double depth;   /* below 0 for a gap, and -INFINITY if no part is over the face */
    wg_spot normal; /* of a contact at that point: it leans if the point is at an edge */
} wg_dip;

wg_dip wg_dip_of(const wg_outline *outline, wg_pose pose, const wg_face *face);

#endif
