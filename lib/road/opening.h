/* A waypoint's opening as a shape in the world, and the shortest way between two of them. */
#ifndef WG_ROAD_OPENING_H
#define WG_ROAD_OPENING_H

#include <waygate/components.h>
#include <waygate/internal/vec.h>

/* A way that is never further from the centre line than this many half-widths of its waypoints is
 * only the inside line through a bend. It is no shortcut, and no waypoint could close it. */
#define WG_INSIDE_LINE 1.5

typedef struct wg_opening {
    wg_waypoint_shape shape;
    wg_vec3 center;
    wg_vec3 facing, right, up; /* unit, and at right angles */
    wg_vec2 half;              /* of the box round it, along `right` and `up` */
    const wg_vec2 *outline;    /* of a polygon */
    size_t outline_count;
} wg_opening;

typedef struct wg_span {
    wg_vec3 from, to;
} wg_span;

/* Sets the three axes. Where `up` lies along `facing`, any other direction stands in. */
void wg_opening_aim(wg_opening *opening, wg_vec3 facing, wg_vec3 up);

static inline double wg_opening_size(const wg_opening *opening) {
    return greater(opening->half.x, opening->half.z);
}

/* A sphere is solid, and the other shapes are flat. */
wg_vec3 wg_opening_nearest(const wg_opening *opening, wg_vec3 point);

wg_span wg_shortest_way(const wg_opening *from, const wg_opening *to);

wg_vec3 wg_span_nearest(wg_span span, wg_vec3 point);

static inline double wg_apart(wg_vec3 a, wg_vec3 b) {
    return v3_length(v3_sub(a, b));
}

static inline wg_vec3 wg_heading(wg_vec3 from, wg_vec3 to) {
    return v3_unit(v3_sub(to, from));
}

static inline double wg_span_distance(wg_span span, wg_vec3 point) {
    return wg_apart(wg_span_nearest(span, point), point);
}

#endif
