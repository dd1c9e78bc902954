#include <math.h>
#include <waygate/attach/plane.h>
#include <waygate/portable.h>

wg_motion wg_plane_motion(wg_vec2 position, double angle, wg_vec2 velocity, double spin) {
    return (wg_motion){{position.x, 0, position.z},
                       {0, 0 - wg_sin(angle / 2), 0, wg_cos(angle / 2)},
                       {velocity.x, 0, velocity.z},
                       {0, 0 - spin, 0}};
}

double wg_plane_angle(wg_quat rotation) {
    return 0 - 2 * wg_atan2(rotation.y, rotation.w);
}

typedef struct way_out {
    wg_vec2 direction;
    double depth;
} way_out;

static double reach(const wg_hull *hull, double x, double z) {
    double furthest = -INFINITY;
    for (size_t i = 0; i < hull->count; i++)
        furthest = fmax(furthest, hull->corners[i].x * x + hull->corners[i].z * z);
    return furthest + hull->radius;
}

/* Keeps either way along an axis, if it is the shortest so far. */
static void try_axis(const wg_hull *shape, const wg_hull *wall, wg_vec2 axis, way_out *best) {
    double length = sqrt(axis.x * axis.x + axis.z * axis.z);
    for (int sign = -1; length > 0 && sign <= 1; sign += 2) {
        double x = sign * axis.x / length, z = sign * axis.z / length;
        double depth = reach(wall, x, z) + reach(shape, -x, -z);
        if (depth < best->depth)
            *best = (way_out){{x, z}, depth};
    }
}

static wg_vec2 edge_normal(const wg_hull *hull, size_t index) {
    wg_vec2 from = hull->corners[index], to = hull->corners[(index + 1) % hull->count];
    return (wg_vec2){to.z - from.z, from.x - to.x};
}

static wg_vec2 between_nearest_corners(const wg_hull *a, const wg_hull *b) {
    wg_vec2 least = {INFINITY, 0};
    for (size_t i = 0; i < a->count; i++)
        for (size_t j = 0; j < b->count; j++) {
            wg_vec2 gap = {a->corners[i].x - b->corners[j].x, a->corners[i].z - b->corners[j].z};
            if (gap.x * gap.x + gap.z * gap.z < least.x * least.x + least.z * least.z)
                least = gap;
        }
    return least;
}

static bool is_hull(const wg_hull *hull) {
    return hull && hull->count > 0 && hull->count <= WG_HULL_CORNERS;
}

/* The shortest way out is square to an edge, or runs from corner to corner. */
void wg_hull_push_out(const wg_hull *shape, const wg_hull *wall, wg_vec3 *shift) {
    if (!is_hull(shape) || !is_hull(wall) || !shift)
        return;
    way_out best = {.depth = INFINITY};
    try_axis(shape, wall, (wg_vec2){1, 0}, &best); /* for circles with one centre */
    try_axis(shape, wall, between_nearest_corners(shape, wall), &best);
    for (size_t i = 0; i < shape->count; i++)
        try_axis(shape, wall, edge_normal(shape, i), &best);
    for (size_t i = 0; i < wall->count; i++)
        try_axis(shape, wall, edge_normal(wall, i), &best);

    double left = best.depth - (shift->x * best.direction.x + shift->z * best.direction.z);
    if (best.depth > 0 && left > 0 && isfinite(left)) {
        shift->x += left * best.direction.x;
        shift->z += left * best.direction.z;
    }
}

wg_quat wg_plane_rotation(double cosine, double sine) {
    /* The half angle's larger part comes from a root, and the other from that. */
    const double length = sqrt(cosine * cosine + sine * sine);
    const double larger = sqrt((1 + fabs(cosine) / length) / 2);
    const double smaller = sine / (2 * length * larger);
    const wg_quat ahead = {0, 0 - smaller, 0, larger}, behind = {0, 0 - larger, 0, smaller};
    return cosine >= 0 ? ahead : behind;
}

void wg_outline_add_hull(wg_outline *outline, const wg_hull *hull) {
    for (size_t i = 0; i < hull->count; i++) {
        const wg_vec3 corner = {hull->corners[i].x, 0, hull->corners[i].z};
        wg_outline_add(outline, corner, hull->radius);
    }
    wg_outline_next(outline);
}

wg_status wg_add_hull_platform(wg_world *world, wg_handle shape, wg_handle owner, wg_handle body,
                               const wg_hull *hull, wg_vec3 up) {
    wg_vec3 corners[WG_HULL_CORNERS];
    for (size_t i = 0; i < hull->count; i++) {
        const wg_vec3 corner = {hull->corners[i].x, 0, hull->corners[i].z};
        corners[i] = corner;
    }
    wg_platform platform = {.shape = shape,
                            .owner = owner,
                            .body = body,
                            .up = up,
                            .corners = corners,
                            .corner_count = hull->count,
                            .radius = hull->radius};
    return wg_add_platform(world, &platform);
}
