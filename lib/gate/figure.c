#include "gate/figure.h"

#include "body/pose.h"

struct wg_outline {
    wg_figure *figure;
    wg_bounds bounds;
    double outer;
};

void wg_outline_add(wg_outline *outline, wg_vec3 center, double radius) {
    if (!outline || !v3_within(center, WG_MAX_COORDINATE) ||
        !(radius >= 0 && radius <= WG_MAX_COORDINATE))
        return;
    wg_figure *figure = outline->figure;
    wg_bounds bounds = wg_bounds_between(center, center, radius);
    outline->bounds = figure->count ? wg_bounds_union(&outline->bounds, &bounds) : bounds;
    outline->outer = greater(outline->outer, v3_length(center) + radius);
    if (figure->count < figure->capacity)
        figure->corners[figure->count] = (wg_corner){center, radius};
    if (!figure->count++) {
        figure->center = center;
        figure->inner = radius;
    }
}

void wg_measure(const wg_bodies *bodies, void *body, void *flap, wg_figure *figure) {
    figure->count = 0;
    if (!bodies->backend.get_shapes) {
        figure->count = 1;
        return;
    }
    wg_outline outline = {.figure = figure};
    bodies->backend.get_shapes(bodies->engine, body, flap, &outline);
    if (figure->count)
        figure->outer = outline.outer;
    if (figure->count < 2)
        return;
    wg_vec3 size = v3_sub(outline.bounds.high, outline.bounds.low);
    figure->center = v3_lerp(outline.bounds.low, outline.bounds.high, 0.5);
    figure->inner = lesser(lesser(size.x, size.z), wg_is_planar(bodies) ? size.x : size.y) / 2;
}

bool wg_read_figure(const wg_bodies *bodies, void *body, void *flap, wg_figure *figure) {
    wg_measure(bodies, body, flap, figure);
    if (figure->count < 2 || figure->count <= figure->capacity)
        return true;
    wg_corner *grown =
        wg_reallocate(bodies->context, figure->corners, figure->count * sizeof *grown);
    if (!grown) {
        figure->count = 1;
        return false;
    }
    figure->corners = grown;
    figure->capacity = figure->count;
    return wg_read_figure(bodies, body, flap, figure);
}

wg_figure wg_own_figure(const wg_node *node, wg_corner corners[WG_BOX_CORNERS]) {
    double outer = wg_ball_radius(node);
    if (!node->body || v3_is_zero(node->body->form.half))
        return (wg_figure){.inner = outer, .outer = outer, .count = 1};
    const wg_form *form = &node->body->form;
    wg_vec3 half = form->half;
    for (int i = 0; i < WG_BOX_CORNERS; i++)
        corners[i] = (wg_corner){
            v3(i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z),
            form->radius};
    return (wg_figure){.inner = form->radius + lesser(half.x, lesser(half.y, half.z)),
                       .outer = outer,
                       .corners = corners,
                       .count = WG_BOX_CORNERS};
}

static wg_spot least_of(wg_spot a, wg_spot b) {
    return (wg_spot){lesser(a.along, b.along), lesser(a.side, b.side), lesser(a.y, b.y)};
}

static wg_spot most_of(wg_spot a, wg_spot b) {
    return (wg_spot){greater(a.along, b.along), greater(a.side, b.side), greater(a.y, b.y)};
}

wg_extent wg_extent_of_corners(const wg_figure *figure, wg_vec3 position, wg_quat rotation,
                               const wg_gate_axes *axes) {
    wg_vec3 center = v3_is_zero(figure->center)
                         ? position
                         : v3_add(position, quat_rotate(rotation, figure->center));
    wg_spot spot = wg_spot_of(axes, center);
    if (figure->count < 2)
        return (wg_extent){spot, wg_spot_plus(spot, -figure->inner),
                           wg_spot_plus(spot, figure->inner)};

    /* Turning the gate into the body's frame saves turning each corner. */
    wg_quat back = quat_inverse(rotation);
    wg_gate_axes local = {quat_rotate(back, v3_sub(axes->origin, position)),
                          quat_rotate(back, axes->along), quat_rotate(back, axes->up),
                          quat_rotate(back, axes->normal)};
    wg_extent extent = {spot, wg_spot_plus(spot, INFINITY), wg_spot_plus(spot, -INFINITY)};
    for (uint32_t i = 0; i < figure->count; i++) {
        wg_spot corner = wg_spot_of(&local, figure->corners[i].center);
        extent.low = least_of(extent.low, wg_spot_plus(corner, -figure->corners[i].radius));
        extent.high = most_of(extent.high, wg_spot_plus(corner, figure->corners[i].radius));
    }
    return extent;
}
