#include "draw/pen.h"

#include <waygate/internal/vec.h>

static wg_vec3 to_world(const wg_pen *pen, wg_vec3 point) {
    return v3_add(pen->origin, quat_rotate(pen->rotation, point));
}

void wg_pen_line(const wg_pen *pen, wg_vec3 from, wg_vec3 to) {
    if (pen->canvas->line)
        pen->canvas->line(pen->canvas->user, to_world(pen, from), to_world(pen, to), &pen->style);
}

void wg_pen_circle(const wg_pen *pen, wg_vec3 center, wg_vec3 normal, double radius) {
    if (pen->canvas->circle)
        pen->canvas->circle(pen->canvas->user, to_world(pen, center),
                            quat_rotate(pen->rotation, normal), radius, &pen->style);
}

void wg_pen_box(const wg_pen *pen, wg_vec3 extent) {
    if (pen->canvas->box)
        pen->canvas->box(pen->canvas->user, pen->origin, pen->rotation, extent, &pen->style);
}

void wg_pen_polygon(const wg_pen *pen, const wg_vec3 *corners, size_t count) {
    for (size_t i = 0; i < count; i++)
        wg_pen_line(pen, corners[i], corners[(i + 1) % count]);
}

void wg_pen_tube(const wg_pen *pen, double half_length, double radius, bool rounded) {
    wg_vec3 top = v3(0, half_length, 0);
    wg_vec3 normal = rounded ? V3_ZERO : v3(0, 1, 0);
    wg_pen_circle(pen, v3_scale(top, -1), normal, radius);
    wg_pen_circle(pen, top, normal, radius);
    const wg_vec3 sides[] = {{radius, 0, 0}, {0, 0, radius}, {-radius, 0, 0}, {0, 0, -radius}};
    for (size_t i = 0; i < 4; i++)
        wg_pen_line(pen, v3_sub(sides[i], top), v3_add(sides[i], top));
}

void wg_pen_arrow(const wg_pen *pen, wg_vec3 tail, wg_vec3 tip, wg_vec3 side) {
    wg_pen guide = *pen;
    guide.style.guide = true;
    wg_vec3 neck = v3_lerp(tail, tip, 0.65);
    double spread = 0.22 * v3_length(v3_sub(tip, tail));
    wg_pen_line(&guide, tail, tip);
    wg_pen_line(&guide, v3_madd(neck, side, spread), tip);
    wg_pen_line(&guide, v3_madd(neck, side, -spread), tip);
}

void wg_pen_dart(const wg_pen *pen, wg_vec3 extent) {
    wg_pen guide = *pen;
    guide.style.guide = true;
    wg_vec3 half = v3_scale(extent, 0.5);
    wg_vec3 nose = v3(0, 0, half.z);
    wg_vec3 notch = v3(0, 0, -half.z / 2);
    wg_vec3 fin = v3(0, half.y, -half.z);
    const wg_vec3 wings[] = {nose, {half.x, 0, -half.z}, notch, {-half.x, 0, -half.z}};
    wg_pen_polygon(&guide, wings, 4);
    wg_pen_line(&guide, nose, fin);
    wg_pen_line(&guide, fin, notch);
}
