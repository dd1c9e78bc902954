/* A ball's shape, and where it lies in a gate's own frame. */
#ifndef WG_GATE_FIGURE_H
#define WG_GATE_FIGURE_H

#include "body/body.h"

/* A gate's frame, in the world: its `from`, and unit vectors to `to`, up, and the passed side. */
typedef struct wg_gate_axes {
    wg_vec3 origin, along, up, normal;
} wg_gate_axes;

/* A point in that frame. */
typedef struct wg_spot {
    double along, side, y;
} wg_spot;

static inline wg_spot wg_spot_of(const wg_gate_axes *axes, wg_vec3 point) {
    wg_vec3 offset = v3_sub(point, axes->origin);
    return (wg_spot){v3_dot(offset, axes->along), v3_dot(offset, axes->normal),
                     v3_dot(offset, axes->up)};
}

static inline wg_vec3 wg_point_at(const wg_gate_axes *axes, wg_spot spot) {
    wg_vec3 on_line = v3_madd(axes->origin, axes->along, spot.along);
    return v3_madd(v3_madd(on_line, axes->normal, spot.side), axes->up, spot.y);
}

static inline wg_spot wg_spot_between(wg_spot from, wg_spot to, double fraction) {
    return (wg_spot){from.along + (to.along - from.along) * fraction,
                     from.side + (to.side - from.side) * fraction,
                     from.y + (to.y - from.y) * fraction};
}

/* A corner of a shape, with its rounding. */
typedef struct wg_corner {
    wg_vec3 center;
    double radius;
} wg_corner;

/* A body's solid shapes, in its own frame. */
typedef struct wg_figure {
    wg_vec3 center;
    double inner; /* half its least width */
    double outer; /* from the body's origin to its furthest point */
    wg_corner *corners;
    uint32_t count, capacity; /* under two corners, it is a sphere of radius `inner` */
} wg_figure;

enum {
    WG_BOX_CORNERS = 8
};

/* Of a node that is not bound. One with no body is a sphere. */
wg_figure wg_own_figure(const wg_node *node, wg_corner corners[WG_BOX_CORNERS]);

/* Asks the game's engine for a body's shapes, or for just those that a flap may stop. Corners past
 * the figure's capacity are counted and not kept. With no shapes, its sizes stay as they were. */
void wg_measure(const wg_bodies *bodies, void *body, void *flap, wg_figure *figure);

/* The same, making room. If memory is short it gives false, and the sphere inside the body. */
bool wg_read_figure(const wg_bodies *bodies, void *body, void *flap, wg_figure *figure);

/* A body in a gate's frame: its centre, and the box round it. */
typedef struct wg_extent {
    wg_spot center, low, high;
} wg_extent;

static inline wg_spot wg_spot_plus(wg_spot spot, double amount) {
    return (wg_spot){spot.along + amount, spot.side + amount, spot.y + amount};
}

wg_extent wg_extent_of_corners(const wg_figure *figure, wg_vec3 position, wg_quat rotation,
                               const wg_gate_axes *axes);

/* Most balls are a sphere on their origin, whose rotation plays no part. */
static inline wg_extent wg_extent_of(const wg_figure *figure, wg_vec3 position, wg_quat rotation,
                                     const wg_gate_axes *axes) {
    if (figure->count > 1 || figure->outer != figure->inner)
        return wg_extent_of_corners(figure, position, rotation, axes);
    wg_spot spot = wg_spot_of(axes, position);
    return (wg_extent){spot, wg_spot_plus(spot, -figure->inner), wg_spot_plus(spot, figure->inner)};
}

static inline wg_extent wg_extent_between(const wg_extent *from, const wg_extent *to,
                                          double fraction) {
    return (wg_extent){wg_spot_between(from->center, to->center, fraction),
                       wg_spot_between(from->low, to->low, fraction),
                       wg_spot_between(from->high, to->high, fraction)};
}

/* Across the gate's line. */
static inline double wg_depth(const wg_extent *body) {
    return body->high.side - body->low.side;
}

#endif
