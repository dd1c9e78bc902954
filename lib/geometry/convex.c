#include "geometry/convex.h"

void wg_convex_turn(wg_convex *convex, wg_quat rotation) {
    convex->axes[0] = quat_rotate(rotation, v3(1, 0, 0));
    convex->axes[1] = quat_rotate(rotation, v3(0, 1, 0));
    convex->axes[2] = quat_rotate(rotation, v3(0, 0, 1));
}

wg_bounds wg_convex_bounds(const wg_convex *convex) {
    wg_vec3 half = v3(wg_convex_extent(convex, v3(1, 0, 0)), wg_convex_extent(convex, v3(0, 1, 0)),
                      wg_convex_extent(convex, v3(0, 0, 1)));
    return (wg_bounds){v3_sub(convex->center, half), v3_add(convex->center, half)};
}

wg_gap wg_gap_to_point(wg_vec3 point, const wg_convex *convex) {
    wg_vec3 offset = v3_sub(point, convex->center);
    const double half[3] = {convex->half.x, convex->half.y, convex->half.z};
    double local[3];
    wg_vec3 outside = V3_ZERO;
    for (int i = 0; i < 3; i++) {
        local[i] = v3_dot(offset, convex->axes[i]);
        outside = v3_madd(outside, convex->axes[i], local[i] - clamp(local[i], -half[i], half[i]));
    }
    double distance = v3_length(outside);
    if (distance > 0)
        return (wg_gap){distance - convex->radius, v3_scale(outside, 1 / distance)};

    int face = 0;
    for (int i = 1; i < 3; i++)
        if (fabs(local[i]) - half[i] > fabs(local[face]) - half[face])
            face = i;
    return (wg_gap){fabs(local[face]) - half[face] - convex->radius,
                    v3_scale(convex->axes[face], local[face] < 0 ? -1 : 1)};
}

static inline void try_axis(const wg_convex *a, const wg_convex *b, wg_vec3 axis, wg_gap *widest) {
    double apart = v3_dot(v3_sub(a->center, b->center), axis);
    double distance = fabs(apart) - wg_convex_extent(a, axis) - wg_convex_extent(b, axis);
    if (distance > widest->distance)
        *widest = (wg_gap){distance, v3_scale(axis, apart < 0 ? -1 : 1)};
}

/* An edge of each. The ends of a capsule's other two axes are no edges. */
static void try_edges(const wg_convex *a, const wg_convex *b, wg_gap *widest) {
    const double a_half[3] = {a->half.x, a->half.y, a->half.z};
    const double b_half[3] = {b->half.x, b->half.y, b->half.z};
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3 && a_half[i] > 0; j++) {
            wg_vec3 across = v3_cross(a->axes[i], b->axes[j]);
            double squared = v3_dot(across, across);
            if (b_half[j] > 0 && squared > 1e-12)
                try_axis(a, b, v3_scale(across, 1 / sqrt(squared)), widest);
        }
}

wg_gap wg_gap_between(const wg_convex *a, const wg_convex *b) {
    if (v3_is_zero(a->half)) {
        wg_gap gap = wg_gap_to_point(a->center, b);
        return (wg_gap){gap.distance - a->radius, gap.normal};
    }
    if (v3_is_zero(b->half)) {
        wg_gap gap = wg_gap_to_point(b->center, a);
        return (wg_gap){gap.distance - b->radius, v3_scale(gap.normal, -1)};
    }
    /* The separating axes of two boxes, and two more that suit rounded ends. */
    wg_gap widest = {-INFINITY, {1, 0, 0}};
    bool flat = a->half.y == WG_ENDLESS && b->half.y == WG_ENDLESS;
    for (int i = 0; i < 3; i += flat ? 2 : 1) {
        try_axis(a, b, a->axes[i], &widest);
        try_axis(a, b, b->axes[i], &widest);
    }
    if (!flat)
        try_edges(a, b, &widest);
    if (a->radius > 0 || b->radius > 0) {
        try_axis(a, b, wg_gap_to_point(a->center, b).normal, &widest);
        try_axis(a, b, wg_gap_to_point(b->center, a).normal, &widest);
    }
    return widest;
}

/* Newton's method. Distance to a convex shape is convex, so it never steps past the answer. */
bool wg_convex_cast(const wg_convex *convex, wg_vec3 from, wg_vec3 path, double clearance,
                    double *fraction, wg_vec3 *normal) {
    wg_gap gap = wg_gap_to_point(from, convex);
    if (gap.distance <= -convex->radius)
        return false; /* from the very middle, every way leads out */
    double limit = lesser(clearance, gap.distance);
    double travelled = 0;
    for (int i = 0; i < 32; i++) {
        double closing = -v3_dot(path, gap.normal);
        double room = gap.distance - limit;
        if (closing * (1 - travelled) <= greater(room, 0))
            return false;
        if (room <= 1e-6 * clearance)
            break;
        travelled += room / closing;
        gap = wg_gap_to_point(v3_madd(from, path, travelled), convex);
    }
    *fraction = travelled;
    *normal = gap.normal;
    return true;
}
