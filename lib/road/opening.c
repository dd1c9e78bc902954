#include "road/opening.h"

#include "rules/outline.h"

enum {
    MOST_PROJECTIONS = 16
};

void wg_opening_aim(wg_opening *opening, wg_vec3 facing, wg_vec3 up) {
    opening->facing = v3_unit(facing);
    wg_vec3 right = v3_cross(v3_unit(up), opening->facing);
    if (v3_length(right) < 1e-9)
        right = v3_cross(fabs(opening->facing.x) < 0.5 ? v3(1, 0, 0) : v3(0, 1, 0), facing);
    opening->right = v3_unit(right);
    opening->up = v3_cross(opening->facing, opening->right);
}

wg_vec3 wg_span_nearest(wg_span span, wg_vec3 point) {
    wg_vec3 way = v3_sub(span.to, span.from);
    double squared = v3_dot(way, way);
    double along = squared > 0 ? v3_dot(v3_sub(point, span.from), way) / squared : 0;
    return v3_madd(span.from, way, clamp(along, 0, 1));
}

/* Points are (right, 0, up) here. */
static wg_vec3 nearest_in_outline(const wg_opening *polygon, wg_vec3 point) {
    size_t count = polygon->outline_count;
    if (wg_outline_distance(polygon->outline, count, (wg_vec2){point.x, point.z}) == 0)
        return point;
    wg_vec3 nearest = v3_on_table(polygon->outline[0], 0);
    for (size_t i = 0; i < count; i++) {
        wg_span edge = {v3_on_table(polygon->outline[i], 0),
                        v3_on_table(polygon->outline[(i + 1) % count], 0)};
        if (wg_span_distance(edge, point) < wg_apart(nearest, point))
            nearest = wg_span_nearest(edge, point);
    }
    return nearest;
}

static wg_vec3 no_longer_than(wg_vec3 offset, double most) {
    double length = v3_length(offset);
    return length > most ? v3_scale(offset, most / length) : offset;
}

wg_vec3 wg_opening_nearest(const wg_opening *opening, wg_vec3 point) {
    wg_vec3 offset = v3_sub(point, opening->center);
    wg_vec2 half = opening->half;
    if (opening->shape == WG_WAYPOINT_SPHERE)
        return v3_add(opening->center, no_longer_than(offset, half.x));
    wg_vec3 at = v3(v3_dot(offset, opening->right), 0, v3_dot(offset, opening->up));
    if (opening->shape == WG_WAYPOINT_RECT)
        at = v3(clamp(at.x, -half.x, half.x), 0, clamp(at.z, -half.z, half.z));
    else if (opening->shape == WG_WAYPOINT_RING)
        at = no_longer_than(at, half.x);
    else
        at = nearest_in_outline(opening, at);
    return v3_madd(v3_madd(opening->center, opening->right, at.x), opening->up, at.z);
}

/* Each end in turn moves as near to the other as it can. That is slow to settle only between
 * openings that are almost parallel, where the length hardly depends on the ends. */
wg_span wg_shortest_way(const wg_opening *from, const wg_opening *to) {
    wg_span way = {from->center, to->center};
    for (int i = 0; i < MOST_PROJECTIONS; i++) {
        wg_vec3 before = way.to;
        way.from = wg_opening_nearest(from, way.to);
        way.to = wg_opening_nearest(to, way.from);
        if (wg_apart(before, way.to) <= 1e-6 * to->half.x)
            break;
    }
    return way;
}
