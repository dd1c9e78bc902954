#include "gate/figure.h"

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
static void thin_out(wg_figure *figure) {
    bool kept[WG_MOST_CORNERS] = {false};
    for (int i = 0; i < 125; i++) {
        int x = i % 5 - 2, y = i / 5 % 5 - 2, z = i / 25 - 2;
        wg_vec3 way = v3_unit(v3(x, y, z));
        const corner *best = figure->corners;
        for (const corner *next = best; next < figure->corners + figure->count; next++)
            if (v3_dot(v3_sub(next->center, best->center), way) > best->radius - next->radius)
                best = next;
        kept[best - figure->corners] = true;
    }
    figure->count = 0;
    for (int i = 0; i < WG_MOST_CORNERS; i++)
        if (kept[i])
            figure->corners[figure->count++] = figure->corners[i];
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

static wg_size measure(const wg_figure *figure, bool planar) {
    const corner *first = figure->corners;
    if (figure->count == 1)
        return (wg_size){first->center, first->radius, v3_length(first->center) + first->radius};
    wg_bounds bounds = {first->center, first->center};
    double outer = 0;
    for (const corner *next = first; next < first + figure->count; next++) {
        wg_bounds sphere = wg_bounds_between(next->center, next->center, next->radius);
        bounds = wg_bounds_union(&bounds, &sphere);
        outer = greater(outer, v3_length(next->center) + next->radius);
    }
    wg_vec3 size = v3_sub(bounds.high, bounds.low);
    return (wg_size){v3_lerp(bounds.low, bounds.high, 0.5),
                     lesser(lesser(size.x, size.z), planar ? size.x : size.y) / 2, outer};
}

void wg_engine_figure(const wg_bodies *bodies, wg_handle body, wg_handle against, wg_vec3 normal,
                      wg_figure *figure) {
    figure->count = figure->part_count = 0;
    figure->normal = normal;
    bodies->adapter.get_shapes(bodies->engine, body, against, figure);
    figure->size = figure->count ? measure(figure, bodies->planar) : (wg_size){0};
}

void wg_sphere_figure(wg_figure *figure, wg_size size) {
    figure->size = size;
    figure->count = figure->part_count = 1;
    figure->corners[0] = (corner){size.center, size.inner, 0};
}

void wg_own_figure(const wg_node *node, wg_figure *figure) {
    double outer = wg_ball_radius(node);
    wg_sphere_figure(figure, (wg_size){V3_ZERO, outer, outer});
    if (!node->body || v3_is_zero(node->body->form.half))
        return;
    const wg_form *form = &node->body->form;
    wg_vec3 half = form->half;
    figure->size.inner = form->radius + lesser(half.x, lesser(half.y, half.z));
    figure->count = 8;
    for (int i = 0; i < 8; i++)
        figure->corners[i] = (corner){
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
static wg_extent locate(const wg_figure *figure, wg_pose pose, const wg_basis *axes,
                        wg_spot *spots) {
    wg_basis local = *axes;
    local.origin = v3_sub(axes->origin, pose.position);
    if (pose.rotation.w != 1 && figure->size.outer != figure->size.inner)
        local = wg_place_basis(&local, (wg_pose){V3_ZERO, quat_inverse(pose.rotation)});
    wg_spot center = wg_spot_of(&local, figure->size.center);
    wg_extent extent = {center, wg_spot_plus(center, INFINITY), wg_spot_plus(center, -INFINITY)};
    for (uint32_t i = 0; i < figure->count; i++) {
        spots[i] = wg_spot_of(&local, figure->corners[i].center);
        extent.low = least_of(extent.low, wg_spot_plus(spots[i], -figure->corners[i].radius));
        extent.high = most_of(extent.high, wg_spot_plus(spots[i], figure->corners[i].radius));
    }
    return extent;
}

wg_extent wg_extent_of_corners(const wg_figure *figure, wg_pose pose, const wg_basis *axes) {
    wg_spot spots[WG_MOST_CORNERS];
    return locate(figure, pose, axes, spots);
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
static deepest deepest_between(const wg_figure *figure, const wg_spot *spots, const wg_face *face,
                               bool across) {
    double span = across ? face->width : face->length;
    deepest best = {-INFINITY, 0};
    for (uint32_t i = 0; i < figure->count; i++) {
        double x = across ? spots[i].across : spots[i].along;
        double radius = figure->corners[i].radius + face->radius;
        double beyond = x - clamp(x, 0, span);
        double depth = sqrt(greater(radius * radius - beyond * beyond, 0)) - face->radius;
        if (fabs(beyond) <= radius && depth - spots[i].side > best.depth)
            best = (deepest){depth - spots[i].side, beyond == 0 ? 0 : beyond / radius};
        for (uint32_t j = i; j-- > 0 && figure->corners[j].part == figure->corners[i].part;) {
            double other = across ? spots[j].across : spots[j].along;
            for (int end = 0; end < 2; end++) {
                wg_vec2 a = {x - end * span, spots[i].side};
                wg_vec2 b = {other - end * span, spots[j].side};
                if (a.x != b.x && lesser(a.x, b.x) <= radius && greater(a.x, b.x) >= -radius)
                    try_link(&best, a, b, radius, face->radius);
            }
        }
    }
    return best;
}

/* In three dimensions each pair of edges is taken alone, so a body at a corner may seem deeper than
 * it is. */
wg_dip wg_dip_of(const wg_figure *figure, wg_pose pose, const wg_face *face) {
    wg_spot spots[WG_MOST_CORNERS];
    wg_dip dip = {locate(figure, pose, &face->axes, spots), -INFINITY, {0, 1, 0}};
    const wg_extent *body = &dip.body;
    if (!(wg_overlap(face, body) > 0))
        return dip;
    deepest along = {-body->low.side, 0}, across = along;
    if (body->low.along < 0 || body->high.along > face->length)
        along = deepest_between(figure, spots, face, false);
    if (!isinf(face->width) && (body->low.across < 0 || body->high.across > face->width))
        across = deepest_between(figure, spots, face, true);
    dip.depth = lesser(along.depth, across.depth);
    double upright = 1 - along.lean * along.lean - across.lean * across.lean;
    dip.normal = (wg_spot){along.lean, sqrt(greater(upright, 0)), across.lean};
    return dip;
}
