#include "gate/outline.h"

#include "body/pose.h"

typedef struct wg_corner corner;

wg_pose wg_carry(wg_pose pose, wg_pose from, wg_pose to) {
    wg_vec3 arm = v3_sub(pose.position, from.position);
    if (quat_equal(from.rotation, to.rotation))
        return (wg_pose){v3_add(to.position, arm), pose.rotation};
    wg_quat turn = quat_mul(to.rotation, quat_inverse(from.rotation));
    return (wg_pose){v3_add(to.position, quat_rotate(turn, arm)), quat_mul(turn, pose.rotation)};
}

wg_basis wg_place_basis(const wg_basis *local, wg_pose pose) {
    wg_quat turn = pose.rotation;
    return (wg_basis){v3_add(pose.position, quat_rotate(turn, local->origin)),
                      quat_rotate(turn, local->along), quat_rotate(turn, local->across),
                      quat_rotate(turn, local->normal)};
}

/* A mesh with too many corners keeps the outermost in each of 124 directions. */
static void thin_out(wg_outline *outline) {
    bool kept[WG_MOST_CORNERS] = {false};
    for (int i = 0; i < 125; i++) {
        int x = i % 5 - 2, y = i / 5 % 5 - 2, z = i / 25 - 2;
        wg_vec3 way = v3_unit(v3(x, y, z));
        const corner *best = outline->corners;
        for (const corner *next = best; next < outline->corners + outline->count; next++)
            if (v3_dot(v3_sub(next->center, best->center), way) > best->radius - next->radius)
                best = next;
        kept[best - outline->corners] = true;
    }
    outline->count = 0;
    for (int i = 0; i < WG_MOST_CORNERS; i++)
        if (kept[i])
            outline->corners[outline->count++] = outline->corners[i];
}

void wg_outline_add(wg_outline *outline, wg_vec3 center, double radius) {
    if (!outline || !v3_within(center, WG_MAX_COORDINATE) ||
        !(radius >= 0 && radius <= WG_MAX_COORDINATE))
        return;
    if (outline->count == WG_MOST_CORNERS)
        thin_out(outline);
    outline->corners[outline->count++] = (corner){center, radius, outline->part_count};
}

void wg_outline_next(wg_outline *outline) {
    if (outline)
        outline->part_count++;
}

wg_vec3 wg_outline_normal(const wg_outline *outline) {
    return outline ? outline->normal : V3_ZERO;
}

static wg_size measure(const wg_outline *outline, bool planar) {
    const corner *first = outline->corners;
    if (outline->count == 1)
        return (wg_size){first->center, first->radius, v3_length(first->center) + first->radius};
    wg_bounds bounds = {first->center, first->center};
    double outer = 0;
    for (const corner *next = first; next < first + outline->count; next++) {
        wg_bounds sphere = wg_bounds_between(next->center, next->center, next->radius);
        bounds = wg_bounds_union(&bounds, &sphere);
        outer = greater(outer, v3_length(next->center) + next->radius);
    }
    wg_vec3 size = v3_sub(bounds.high, bounds.low);
    return (wg_size){v3_lerp(bounds.low, bounds.high, 0.5),
                     lesser(lesser(size.x, size.z), planar ? size.x : size.y) / 2, outer};
}

void wg_engine_outline(const wg_bodies *bodies, wg_handle body, wg_handle against, wg_vec3 normal,
                       wg_outline *outline) {
    outline->count = outline->part_count = 0;
    outline->normal = normal;
    bodies->adapter.get_shapes(bodies->engine, body, against, outline);
    outline->size = outline->count ? measure(outline, bodies->planar) : (wg_size){0};
}

void wg_sphere_outline(wg_outline *outline, wg_size size) {
    outline->size = size;
    outline->count = outline->part_count = 1;
    outline->corners[0] = (corner){size.center, size.inner, 0};
}

void wg_own_outline(const wg_node *node, wg_outline *outline) {
    double outer = wg_ball_radius(node);
    wg_sphere_outline(outline, (wg_size){V3_ZERO, outer, outer});
    if (!node->body || v3_is_zero(node->body->form.half))
        return;
    const wg_form *form = &node->body->form;
    wg_vec3 half = form->half;
    outline->size.inner = form->radius + lesser(half.x, lesser(half.y, half.z));
    outline->count = 8;
    for (int i = 0; i < 8; i++)
        outline->corners[i] = (corner){
            v3(i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z),
            form->radius, 0};
}

static wg_spot least_of(wg_spot a, wg_spot b) {
    return (wg_spot){lesser(a.along, b.along), lesser(a.side, b.side), lesser(a.across, b.across)};
}

static wg_spot most_of(wg_spot a, wg_spot b) {
    return (wg_spot){greater(a.along, b.along), greater(a.side, b.side),
                     greater(a.across, b.across)};
}

/* Fills in where each corner is. Turning the axes into the body's frame saves turning them all. */
static wg_extent locate(const wg_outline *outline, wg_pose pose, const wg_basis *axes,
                        wg_spot *spots) {
    wg_basis local = *axes;
    local.origin = v3_sub(axes->origin, pose.position);
    if (pose.rotation.w != 1 && outline->size.outer != outline->size.inner)
        local = wg_place_basis(&local, (wg_pose){V3_ZERO, quat_inverse(pose.rotation)});
    wg_spot center = wg_spot_of(&local, outline->size.center);
    wg_extent extent = {center, wg_spot_plus(center, INFINITY), wg_spot_plus(center, -INFINITY)};
    for (uint32_t i = 0; i < outline->count; i++) {
        spots[i] = wg_spot_of(&local, outline->corners[i].center);
        extent.low = least_of(extent.low, wg_spot_plus(spots[i], -outline->corners[i].radius));
        extent.high = most_of(extent.high, wg_spot_plus(spots[i], outline->corners[i].radius));
    }
    return extent;
}

wg_extent wg_extent_of_corners(const wg_outline *outline, wg_pose pose, const wg_basis *axes) {
    wg_spot spots[WG_MOST_CORNERS];
    return locate(outline, pose, axes, spots);
}

/* The deepest point of a body's profile, between two edges of a face. */
typedef struct deepest {
    double depth;
    double lean; /* the sine by which the normal there leans along the profile */
} deepest;

/* The underside of the link between two corners, where it crosses an edge at x = 0. */
static void try_link(deepest *best, wg_vec2 a, wg_vec2 b, double radius, double rounding) {
    double slope = (b.z - a.z) / (b.x - a.x);
    double secant = sqrt(1 + slope * slope);
    double lean = -slope / secant;
    double depth = radius * secant - rounding - (a.z - slope * a.x);
    if ((a.x - radius * lean) * (b.x - radius * lean) <= 0 && depth > best->depth)
        *best = (deepest){depth, lean};
}

/* A rounded face is met by a body as a sharp one would be, were the body rounded by as much more.
 */
static deepest deepest_between(const wg_outline *outline, const wg_spot *spots, const wg_face *face,
                               bool across) {
    double span = across ? face->width : face->length;
    deepest best = {-INFINITY, 0};
    for (uint32_t i = 0; i < outline->count; i++) {
        double x = across ? spots[i].across : spots[i].along;
        double radius = outline->corners[i].radius + face->radius;
        double beyond = x - clamp(x, 0, span);
        if (fabs(beyond) > radius)
            continue;
        double depth = sqrt(radius * radius - beyond * beyond) - face->radius - spots[i].side;
        if (depth > best.depth)
            best = (deepest){depth, beyond == 0 ? 0 : beyond / radius};
    }
    /* A link can be deeper only if one of its ends is, beyond the face. */
    for (uint32_t i = 0; i < outline->count; i++) {
        const corner *own = &outline->corners[i];
        if (own->radius - spots[i].side <= best.depth)
            continue;
        double x = across ? spots[i].across : spots[i].along;
        double radius = own->radius + face->radius, edge = x < span / 2 ? 0 : span;
        for (uint32_t j = 0; j < outline->count; j++) {
            wg_vec2 a = {x - edge, spots[i].side};
            wg_vec2 b = {(across ? spots[j].across : spots[j].along) - edge, spots[j].side};
            if (outline->corners[j].part == own->part && a.x != b.x && lesser(a.x, b.x) <= radius &&
                greater(a.x, b.x) >= -radius)
                try_link(&best, a, b, radius, face->radius);
        }
    }
    return best;
}

/* In three dimensions each pair of edges is taken alone, so a body at a corner may seem deeper than
 * it is. */
wg_dip wg_dip_of(const wg_outline *outline, wg_pose pose, const wg_face *face) {
    wg_spot spots[WG_MOST_CORNERS];
    wg_dip dip = {locate(outline, pose, &face->axes, spots), -INFINITY, {0, 1, 0}};
    const wg_extent *body = &dip.body;
    if (!(wg_overlap(face, body) > 0))
        return dip;
    deepest along = {-body->low.side, 0}, across = along;
    if (body->low.along < 0 || body->high.along > face->length)
        along = deepest_between(outline, spots, face, false);
    if (!isinf(face->width) && (body->low.across < 0 || body->high.across > face->width))
        across = deepest_between(outline, spots, face, true);
    dip.depth = lesser(along.depth, across.depth);
    double upright = 1 - along.lean * along.lean - across.lean * across.lean;
    dip.normal = (wg_spot){along.lean, sqrt(greater(upright, 0)), across.lean};
    return dip;
}
