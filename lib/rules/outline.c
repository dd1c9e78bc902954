#include "rules/outline.h"

#include <waygate/internal/vec.h>

typedef struct edge {
    wg_vec2 from, to;
} edge;

static edge edge_at(const wg_vec2 *points, size_t count, size_t index) {
    return (edge){points[index], points[index + 1 < count ? index + 1 : 0]};
}

static bool is_point(edge e) {
    return e.from.x == e.to.x && e.from.z == e.to.z;
}

/* Twice the area of the triangle, positive when the point is on the edge's left. */
static double turn(edge e, wg_vec2 point) {
    return (e.to.x - e.from.x) * (point.z - e.from.z) - (e.to.z - e.from.z) * (point.x - e.from.x);
}

static bool lies_on(edge e, wg_vec2 point) {
    return turn(e, point) == 0 && (point.x - e.from.x) * (point.x - e.to.x) <= 0 &&
           (point.z - e.from.z) * (point.z - e.to.z) <= 0;
}

static double distance_to(edge e, wg_vec2 point) {
    wg_vec3 span = v3(e.to.x - e.from.x, 0, e.to.z - e.from.z);
    wg_vec3 offset = v3(point.x - e.from.x, 0, point.z - e.from.z);
    double along = is_point(e) ? 0 : clamp(v3_dot(offset, span) / v3_dot(span, span), 0, 1);
    return v3_length(v3_madd(offset, span, -along));
}

double wg_outline_distance(const wg_vec2 *points, size_t count, wg_vec2 point) {
    bool inside = false;
    double nearest = HUGE_VAL;
    for (size_t i = 0; i < count; i++) {
        edge e = edge_at(points, count, i);
        if (lies_on(e, point))
            return 0;
        bool rises = e.to.z > point.z;
        if (rises != (e.from.z > point.z) && rises == (turn(e, point) > 0))
            inside = !inside;
        nearest = lesser(nearest, distance_to(e, point));
    }
    return inside ? 0 : nearest;
}

double wg_outline_area(const wg_vec2 *points, size_t count) {
    double twice = 0;
    for (size_t i = 0; i < count; i++)
        twice += turn(edge_at(points, count, i), points[0]);
    return fabs(twice) / 2;
}

static bool straddles(edge line, edge other) {
    return turn(line, other.from) * turn(line, other.to) < 0;
}

/* Each point is the start of one edge, so neighbours do not meet here unless they fold back. */
static bool meet(edge a, edge b, bool b_follows, bool a_follows) {
    return (straddles(a, b) && straddles(b, a)) || (!b_follows && lies_on(a, b.from)) ||
           (!a_follows && lies_on(b, a.from));
}

bool wg_outline_crosses(const wg_vec2 *points, size_t count, size_t *first, size_t *second) {
    size_t end = count;
    while (end > 0 && is_point(edge_at(points, count, end - 1)))
        end--;
    bool is_first = true;
    for (*first = 0; *first < end; ++*first) {
        edge a = edge_at(points, count, *first);
        if (is_point(a))
            continue;
        bool is_next = true;
        for (*second = *first + 1; *second < end; ++*second) {
            edge b = edge_at(points, count, *second);
            if (is_point(b))
                continue;
            if (meet(a, b, is_next, is_first && *second == end - 1))
                return true;
            is_next = false;
        }
        is_first = false;
    }
    return false;
}
