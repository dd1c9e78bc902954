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

static void try_axis(const wg_convex *a, const wg_convex *b, wg_vec3 axis, wg_gap *widest) {
    double apart = v3_dot(v3_sub(a->center, b->center), axis);
    double distance = fabs(apart) - wg_convex_extent(a, axis) - wg_convex_extent(b, axis);
    if (distance > widest->distance)
        *widest = (wg_gap){distance, v3_scale(axis, apart < 0 ? -1 : 1)};
}

/* The widest gap between the inner boxes, across a face of either or an edge of each. It works in
 * the frame of the first, where the dot products of their axes give all the rest. */
static wg_gap gap_between_boxes(const wg_convex *a, const wg_convex *b) {
    const double a_half[3] = {a->half.x, a->half.y, a->half.z};
    const double b_half[3] = {b->half.x, b->half.y, b->half.z};
    wg_vec3 offset = v3_sub(a->center, b->center);
    double apart[3], turn[3][3], reach[3][3];
    for (int i = 0; i < 3; i++) {
        apart[i] = v3_dot(offset, a->axes[i]);
        for (int j = 0; j < 3; j++)
            reach[i][j] = fabs(turn[i][j] = v3_dot(a->axes[i], b->axes[j]));
    }

    wg_gap widest = {-INFINITY, {1, 0, 0}};
    for (int i = 0; i < 3; i++) {
        double of_a = fabs(apart[i]) - a_half[i] -
                      (b_half[0] * reach[i][0] + b_half[1] * reach[i][1] + b_half[2] * reach[i][2]);
        double of_b = fabs(v3_dot(offset, b->axes[i])) - b_half[i] -
                      (a_half[0] * reach[0][i] + a_half[1] * reach[1][i] + a_half[2] * reach[2][i]);
        if (greater(of_a, of_b) > widest.distance)
            widest = of_a > of_b ? (wg_gap){of_a, a->axes[i]} : (wg_gap){of_b, b->axes[i]};
    }
    bool flat = a_half[1] == WG_ENDLESS && b_half[1] == WG_ENDLESS;
    for (int i = 0; i < 3 && !flat; i++)
        for (int j = 0; j < 3 && a_half[i] > 0; j++) {
            int i1 = (i + 1) % 3, i2 = (i + 2) % 3, j1 = (j + 1) % 3, j2 = (j + 2) % 3;
            double length = sqrt(turn[i1][j] * turn[i1][j] + turn[i2][j] * turn[i2][j]);
            double gap = fabs(apart[i2] * turn[i1][j] - apart[i1] * turn[i2][j]) -
                         a_half[i1] * reach[i2][j] - a_half[i2] * reach[i1][j] -
                         b_half[j1] * reach[i][j2] - b_half[j2] * reach[i][j1];
            if (b_half[j] > 0 && length > 1e-6 && gap > widest.distance * length)
                widest =
                    (wg_gap){gap / length, v3_scale(v3_cross(a->axes[i], b->axes[j]), 1 / length)};
        }
    if (v3_dot(offset, widest.normal) < 0)
        widest.normal = v3_scale(widest.normal, -1);
    return widest;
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
    wg_gap widest = gap_between_boxes(a, b);
    widest.distance -= a->radius + b->radius;
    /* Two more axes that suit rounded ends. */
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
