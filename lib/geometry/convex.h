/* Every shape is a box, which may be flat or a point, rounded by a radius. */
#ifndef WG_GEOMETRY_CONVEX_H
#define WG_GEOMETRY_CONVEX_H

#include "geometry/tree.h"

/* Half the height of a planar backend's shapes, so that no gap is ever found along Y. */
#define WG_ENDLESS 1e12

typedef struct wg_convex {
    wg_vec3 center;
    wg_vec3 axes[3];
    wg_vec3 half; /* of the inner box, along `axes` */
    double radius;
} wg_convex;

/* A plane between two shapes. */
typedef struct wg_gap {
    double distance; /* below 0 when they overlap */
    wg_vec3 normal;  /* unit, towards the first */
} wg_gap;

/* How far the shape extends from its centre along a unit direction. */
static inline double wg_convex_extent(const wg_convex *convex, wg_vec3 direction) {
    return convex->half.x * fabs(v3_dot(convex->axes[0], direction)) +
           convex->half.y * fabs(v3_dot(convex->axes[1], direction)) +
           convex->half.z * fabs(v3_dot(convex->axes[2], direction)) + convex->radius;
}

void wg_convex_turn(wg_convex *convex, wg_quat rotation);
wg_bounds wg_convex_bounds(const wg_convex *convex);

/* Exact. */
wg_gap wg_gap_to_point(wg_vec3 point, const wg_convex *convex);

/* Exact if either is a sphere; otherwise never more than the true distance. */
wg_gap wg_gap_between(const wg_convex *a, const wg_convex *b);

/* Where a point that travels `from` + `path` first comes within `clearance` of a shape, or nearer
 * than it began if that is less. Gives the fraction of the path and the normal there. */
bool wg_convex_cast(const wg_convex *convex, wg_vec3 from, wg_vec3 path, double clearance,
                    double *fraction, wg_vec3 *normal);

/* When something closing at `speed`, with `acceleration`, has covered `distance` > 0. */
static inline double wg_time_to_cover(double distance, double speed, double acceleration) {
    double discriminant = speed * speed + 2 * acceleration * distance;
    if (discriminant < 0 || (speed <= 0 && acceleration <= 0))
        return INFINITY;
    /* Two forms of one root, each free of cancellation on its side. */
    double root = sqrt(discriminant);
    return speed > 0 ? 2 * distance / (speed + root) : (root - speed) / acceleration;
}

#endif
