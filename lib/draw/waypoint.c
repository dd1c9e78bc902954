/* The track. */
#include "rules/waypoint.h"
#include "draw/pen.h"
#include "draw/subjects.h"
#include "track/route.h"

enum {
    CORNERS_AT_ONCE = 64
};

static void draw_rect(const wg_pen *pen, const wg_waypoint *rect, wg_vec3 forward) {
    wg_vec3 side = v3_unit(v3_cross(rect->up, forward));
    wg_vec2 corner = wg_rect_corner(rect->radius, rect->width, rect->height);
    double half_width = corner.x;
    double half_height = corner.z;
    wg_vec3 right = v3_scale(side, half_width);
    wg_vec3 left = v3_scale(side, -half_width);
    wg_vec3 up = v3_scale(v3_cross(forward, side), half_height);
    const wg_vec3 corners[] = {v3_sub(left, up), v3_sub(right, up), v3_add(right, up),
                               v3_add(left, up)};
    wg_pen_polygon(pen, corners, 4);
    wg_pen_arrow(pen, V3_ZERO, v3_scale(forward, 0.8 * lesser(half_width, half_height)), side);
}

static void draw_polygon(const wg_pen *pen, const wg_waypoint *polygon, wg_vec3 forward,
                         double half_size) {
    wg_vec3 right = v3_unit(v3_cross(polygon->up, forward));
    wg_vec3 up = v3_cross(forward, right);
    for (size_t i = 0; i < polygon->point_count; i++) {
        wg_vec2 from = polygon->points[i];
        wg_vec2 to = polygon->points[(i + 1) % polygon->point_count];
        wg_pen_line(pen, v3_madd(v3_scale(right, from.x), up, from.z),
                    v3_madd(v3_scale(right, to.x), up, to.z));
    }
    wg_pen_arrow(pen, V3_ZERO, v3_scale(forward, 0.5 * half_size), right);
}

static void draw_round(const wg_pen *pen, const wg_waypoint *round, wg_vec3 forward) {
    wg_vec3 side = v3_unit(v3_cross(fabs(forward.y) < 0.9 ? v3(0, 1, 0) : v3(0, 0, 1), forward));
    wg_pen_circle(pen, V3_ZERO, round->shape == WG_WAYPOINT_RING ? forward : V3_ZERO,
                  round->radius);
    wg_pen_arrow(pen, V3_ZERO, v3_scale(forward, 0.8 * round->radius), side);
}

static void draw_opening(const wg_pen *pen, const wg_node *node) {
    wg_waypoint waypoint = wg_unpack_waypoint(node);
    wg_vec3 forward = v3_unit(waypoint.forward);
    if (waypoint.shape == WG_WAYPOINT_RECT)
        draw_rect(pen, &waypoint, forward);
    else if (waypoint.shape == WG_WAYPOINT_POLYGON)
        draw_polygon(pen, &waypoint, forward, wg_half_size_of(node));
    else
        draw_round(pen, &waypoint, forward);
}

static void draw_route(wg_pen pen, const wg_course *course, const wg_node *node) {
    pen.style.guide = true;
    pen.style.route = 1;
    wg_leg leg;
    wg_lay_shared_leg(course, WG_USUAL_ORIGIN, node, &leg);
    wg_vec3 corners[CORNERS_AT_ONCE];
    for (size_t first = 0, count = 2; first + 1 < count; first += CORNERS_AT_ONCE - 1) {
        count = wg_leg_corners(&leg, first, corners, CORNERS_AT_ONCE);
        for (size_t i = 1; i < CORNERS_AT_ONCE && first + i < count; i++)
            wg_pen_line(&pen, corners[i - 1], corners[i]);
    }
}

wg_status wg_draw_waypoint(wg_world *world, const wg_canvas *canvas, const wg_node *node) {
    wg_waypoint waypoint = wg_unpack_waypoint(node);
    wg_look look;
    WG_TRY(wg_get_look(world, node->id, canvas->racer, &look, sizeof look));
    wg_pen pen = wg_pen_for(canvas, node, WG_DRAW_WAYPOINT, look.color);
    pen.style.emissive = look.emissive;
    pen.style.state = look.state;
    pen.style.index = waypoint.index;
    if (world->course.race || waypoint.via_count)
        draw_route(pen, &world->course, node);

    pen.origin = wg_target_pose(node).position;
    if (wg_waypoint_turns(&waypoint))
        pen.rotation = wg_target_pose(node).rotation;
    draw_opening(&pen, node);
    return WG_OK;
}

void wg_draw_waypoint_shape(const wg_canvas *canvas, const wg_node *node) {
    wg_pen pen = wg_pen_for(canvas, node, WG_DRAW_WAYPOINT, (wg_color){0});
    draw_opening(&pen, node);
}
