/* Walls, bodies and ships. */
#include "body/pose.h"
#include "draw/pen.h"
#include "draw/subjects.h"

static const wg_color WALL_COLOR = {0.55, 0.62, 0.75};
static const wg_color PLAIN_COLOR = {0.9, 0.9, 0.95};

void wg_draw_wall(const wg_canvas *canvas, const wg_node *node) {
    const wg_wall *wall = node->components[WG_WALL];
    const wg_renderable *renderable = node->components[WG_RENDERABLE];
    wg_pen pen =
        wg_pen_for(canvas, node, WG_DRAW_WALL, renderable ? renderable->color : WALL_COLOR);
    for (size_t i = 1; i < wall->point_count; i++) {
        wg_vec3 from = v3_on_table(wall->points[i - 1], wall->height / 2);
        wg_vec3 span = v3_sub(v3_on_table(wall->points[i], wall->height / 2), from);
        if (v3_is_zero(span))
            continue;
        pen.origin = v3_madd(from, span, 0.5);
        pen.rotation = quat_heading(span);
        wg_pen_box(&pen, v3(v3_length(span), wall->height, wall->thickness));
    }
}

static void draw_form(const wg_pen *pen, const wg_form *form) {
    if (form->shape == WG_SHAPE_BOX)
        wg_pen_box(pen, v3_scale(form->half, 2));
    else if (form->shape == WG_SHAPE_CAPSULE)
        wg_pen_tube(pen, form->half.y, form->radius, true);
    else
        wg_pen_circle(pen, V3_ZERO, V3_ZERO, form->radius);
}

static void draw_mesh(const wg_pen *pen, const wg_mesh *mesh) {
    wg_vec3 extent = wg_mesh_extent(mesh);
    switch (mesh->primitive) {
    case WG_PRIMITIVE_SPHERE:
        wg_pen_circle(pen, V3_ZERO, V3_ZERO, mesh->diameter / 2);
        break;
    case WG_PRIMITIVE_CYLINDER:
        wg_pen_tube(pen, mesh->height / 2, extent.x / 2, false);
        break;
    case WG_PRIMITIVE_CAPSULE:
        wg_pen_tube(pen, greater(mesh->height / 2 - mesh->radius, 0), mesh->radius, true);
        break;
    case WG_PRIMITIVE_TORUS:
    case WG_PRIMITIVE_DISC:
        wg_pen_circle(pen, V3_ZERO, extent.z < extent.y ? v3(0, 0, 1) : v3(0, 1, 0),
                      mesh->diameter / 2);
        break;
    default:
        wg_pen_box(pen, extent);
    }
}

static wg_draw_kind kind_of_body(const wg_node *node) {
    if (node->tags & WG_TAG_BALL)
        return WG_DRAW_BALL;
    return node->tags & (WG_TAG_PLAYER | WG_TAG_RACER) ? WG_DRAW_SHIP : WG_DRAW_BODY;
}

static wg_vec3 dart_extent(const wg_node *node) {
    const wg_renderable *renderable = node->components[WG_RENDERABLE];
    if (node->components[WG_MESH])
        return wg_mesh_extent(node->components[WG_MESH]);
    if (renderable)
        return renderable->scale;
    double size = node->body && node->body->bound ? 2 * node->body->form.radius : 1;
    return v3(size, size, size);
}

/* A body is drawn as what collides, which need not be its mesh. */
static void draw_at(const wg_canvas *canvas, const wg_node *node, wg_vec3 center,
                    wg_quat rotation) {
    const wg_mesh *mesh = node->components[WG_MESH];
    const wg_renderable *renderable = node->components[WG_RENDERABLE];
    const wg_body *body = node->body;
    wg_pen pen = wg_pen_for(canvas, node, kind_of_body(node), mesh ? mesh->color : PLAIN_COLOR);
    if (renderable) {
        pen.style.color = renderable->color;
        pen.style.emissive = renderable->emissive;
    }
    pen.origin = center;
    pen.rotation = rotation;

    /* Of a bound body only a radius is known, so its mesh, if it has one, says more. */
    if (body && !(body->bound && mesh))
        draw_form(&pen, &body->form);
    else if (mesh)
        draw_mesh(&pen, mesh);
    else if (pen.style.kind == WG_DRAW_BALL)
        wg_pen_circle(&pen, V3_ZERO, V3_ZERO, wg_ball_radius(node));
    if (pen.style.kind == WG_DRAW_SHIP)
        wg_pen_dart(&pen, dart_extent(node));
}

void wg_draw_body(const wg_world *world, const wg_canvas *canvas, const wg_node *node) {
    if (!wg_node_has_pose(node))
        return;
    wg_motion motion = wg_node_motion(&world->bodies, node);
    if (node->body)
        motion.position.y += node->body->form.lift;
    else if (node->components[WG_MESH])
        motion.position.y += wg_mesh_lift(node->components[WG_MESH]);
    draw_at(canvas, node, motion.position, motion.rotation);
}

void wg_draw_body_shape(const wg_canvas *canvas, const wg_node *node) {
    draw_at(canvas, node, V3_ZERO, QUAT_IDENTITY);
}
