/* A side counts if it is within 45 degrees of up, or is the one that is nearest to that. A steeper
 * one, of up to 63 degrees, counts too unless it is small: that is the end of a tilted plank, and
 * an end is never a wall. */
#include "gate/faces.h"

#include "gate/footing.h"

#define STEEP 0.45

static double area_of(const wg_face *face) {
    return isinf(face->width) ? face->length : face->length * face->width;
}

static wg_face box_side(const wg_platform *box, size_t index) {
    const double half[] = {box->half_extent.x, box->half_extent.y, box->half_extent.z};
    const wg_vec3 units[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    size_t out = index / 2, along = (out + 1) % 3, across = (out + 2) % 3;
    wg_vec3 normal = v3_scale(units[out], index % 2 ? -1 : 1);
    wg_vec3 corner = v3_madd(v3_scale(units[along], -half[along]), units[across], -half[across]);
    wg_basis local = {v3_madd(corner, normal, half[out] + box->radius), units[along], units[across],
                      normal};
    return (wg_face){wg_place_basis(&local, (wg_pose){box->center, box->rotation}), 2 * half[along],
                     2 * half[across], box->radius, NULL};
}

/* The two sides of a segment are those of a polygon with two corners. */
static wg_face polygon_side(const wg_platform *polygon, size_t index) {
    const wg_vec3 *corners = polygon->corners;
    size_t count = polygon->corner_count;
    wg_vec3 edge = v3_sub(corners[(index + 1) % count], corners[index]);
    wg_vec3 along = v3_unit(edge), normal = v3(along.z, 0, -along.x);
    if (count > 2 &&
        v3_dot(v3_sub(corners[(index + 1 + count / 2) % count], corners[index]), normal) > 0)
        normal = v3_scale(normal, -1);
    return (wg_face){{v3_madd(corners[index], normal, polygon->radius), along, v3(0, 1, 0), normal},
                     v3_length(edge),
                     INFINITY,
                     polygon->radius,
                     NULL};
}

size_t wg_list_faces(const wg_platform *shape, wg_face *faces) {
    wg_face (*side)(const wg_platform *, size_t) = shape->corner_count ? polygon_side : box_side;
    size_t sides = shape->corner_count ? shape->corner_count : 6;
    double best = 1e-3, largest = 0;
    for (size_t i = 0; i < sides; i++) {
        wg_face face = side(shape, i);
        double upright = v3_dot(face.axes.normal, shape->up);
        best = greater(best, upright);
        largest = upright > 0 ? greater(largest, area_of(&face)) : largest;
    }
    size_t count = 0;
    for (size_t i = 0; i < sides; i++) {
        wg_face face = side(shape, i);
        double upright = v3_dot(face.axes.normal, shape->up);
        bool counts = upright >= lesser(WG_UPRIGHT, best * (1 - 1e-6)) ||
                      (upright >= STEEP && area_of(&face) >= largest / 2);
        if (counts && faces)
            faces[count] = face;
        count += counts;
    }
    return count;
}

wg_bounds wg_face_bounds(const wg_face *face) {
    const wg_basis *axes = &face->axes;
    wg_vec3 end = v3_madd(axes->origin, axes->along, face->length);
    wg_bounds edge = wg_bounds_between(axes->origin, end, face->radius);
    wg_vec3 across = v3_scale(axes->across, isinf(face->width) ? 0 : face->width);
    return wg_bounds_union(&edge,
                           &(wg_bounds){v3_add(edge.low, across), v3_add(edge.high, across)});
}
