/* What each kind of entity looks like. */
#include "draw/pen.h"
#include "gate/gate.h"

static const wg_color WALL_COLOR = {0.55, 0.62, 0.75};
static const wg_color PLAIN_COLOR = {0.9, 0.9, 0.95};

static wg_pen pen_for(const wg_canvas *canvas, const wg_node *node, wg_draw_kind kind,
                      wg_color color) {
    return (wg_pen){.canvas = canvas,
                    .style = {.entity = node->id, .kind = kind, .color = color},
                    .rotation = QUAT_IDENTITY};
}

static void draw_wall(const wg_canvas *canvas, const wg_node *node) {
    const wg_wall *wall = node->components[WG_WALL];
    const wg_renderable *renderable = node->components[WG_RENDERABLE];
    wg_pen pen = pen_for(canvas, node, WG_DRAW_WALL, renderable ? renderable->color : WALL_COLOR);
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

/* A gate and its flap share one state. */
static wg_status draw_gate(wg_world *world, const wg_canvas *canvas, const wg_node *node) {
    const wg_gate_state *gate = node->gate;
    wg_flap flap;
    WG_TRY(wg_get_flap(world, gate->node->id, &flap, sizeof flap));
    wg_pen pen =
        pen_for(canvas, node, node->is_flap ? WG_DRAW_FLAP : WG_DRAW_GATE, gate->def->color);
    pen.style.solid = flap.solid;
    if (node->is_flap) {
        pen.origin = flap.position;
        pen.rotation = flap.rotation;
        wg_pen_box(&pen, flap.extent);
        return WG_OK;
    }
    wg_vec3 from = v3_on_table(gate->def->from, 0);
    wg_vec3 to = v3_on_table(gate->def->to, 0);
    wg_vec3 middle = v3_lerp(from, to, 0.5);
    double radius = gate->def->ball_radius;
    wg_pen_line(&pen, from, to);
    wg_pen_arrow(&pen, v3_madd(middle, gate->normal, -3 * radius),
                 v3_madd(middle, gate->normal, -radius / 2), gate->along);
    return WG_OK;
}

static void draw_rect(const wg_pen *pen, const wg_waypoint *rect, wg_vec3 forward) {
    wg_vec3 side = v3_unit(v3_cross(rect->up, forward));
    double half_width = rect->width == WG_AUTO ? rect->radius : rect->width / 2;
    double half_height = rect->height == WG_AUTO ? rect->radius : rect->height / 2;
    wg_vec3 right = v3_scale(side, half_width);
    wg_vec3 left = v3_scale(side, -half_width);
    wg_vec3 up = v3_scale(v3_cross(forward, side), half_height);
    const wg_vec3 corners[] = {v3_sub(left, up), v3_sub(right, up), v3_add(right, up),
                               v3_add(left, up)};
    wg_pen_polygon(pen, corners, 4);
    wg_pen_arrow(pen, V3_ZERO, v3_scale(forward, 0.8 * lesser(half_width, half_height)), side);
}

static wg_status draw_waypoint(wg_world *world, const wg_canvas *canvas, const wg_node *node) {
    const wg_waypoint *waypoint = node->components[WG_WAYPOINT];
    wg_look look;
    WG_TRY(wg_get_look(world, node->id, canvas->racer, &look, sizeof look));
    wg_pen pen = pen_for(canvas, node, WG_DRAW_WAYPOINT, look.color);
    pen.style.emissive = look.emissive;
    pen.style.state = look.state;
    pen.style.index = waypoint->index;
    pen.origin = wg_node_position(node);

    wg_vec3 forward = v3_unit(waypoint->forward);
    if (waypoint->shape == WG_WAYPOINT_RECT) {
        draw_rect(&pen, waypoint, forward);
        return WG_OK;
    }
    wg_vec3 side = v3_unit(v3_cross(fabs(forward.y) < 0.9 ? v3(0, 1, 0) : v3(0, 0, 1), forward));
    wg_pen_circle(&pen, V3_ZERO, waypoint->shape == WG_WAYPOINT_RING ? forward : V3_ZERO,
                  waypoint->radius);
    wg_pen_arrow(&pen, V3_ZERO, v3_scale(forward, 0.8 * waypoint->radius), side);
    return WG_OK;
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
        wg_pen_tube(pen, mesh->height / 2, mesh->diameter / 2, false);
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
static void draw_body(const wg_world *world, const wg_canvas *canvas, const wg_node *node) {
    const wg_mesh *mesh = node->components[WG_MESH];
    const wg_renderable *renderable = node->components[WG_RENDERABLE];
    const wg_body *body = node->body;
    if (!body && !mesh && !node->components[WG_TRANSFORM])
        return;

    wg_pen pen = pen_for(canvas, node, kind_of_body(node), mesh ? mesh->color : PLAIN_COLOR);
    if (renderable) {
        pen.style.color = renderable->color;
        pen.style.emissive = renderable->emissive;
    }
    wg_motion motion = wg_node_motion(world, node);
    pen.rotation = motion.rotation;
    pen.origin = motion.position;
    if (body)
        pen.origin.y += body->form.lift;
    else if (mesh)
        pen.origin.y += wg_mesh_lift(mesh);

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

static wg_status draw_node(wg_world *world, const wg_canvas *canvas, const wg_node *node) {
    if (node->gate)
        WG_TRY(draw_gate(world, canvas, node));
    if (node->is_flap)
        return WG_OK;
    if (node->components[WG_WALL])
        draw_wall(canvas, node);
    if (node->components[WG_WAYPOINT])
        WG_TRY(draw_waypoint(world, canvas, node));
    /* A waypoint's mesh is the game's picture of the same gate. */
    if (!node->components[WG_WAYPOINT] || node->body)
        draw_body(world, canvas, node);
    return WG_OK;
}

/* Whatever can fail does so here, before anything is drawn. */
static wg_status begin(wg_world *world, const wg_canvas *canvas) {
    WG_REQUIRE(world, world);
    WG_REQUIRE(world, canvas);
    if (canvas->size < offsetof(wg_canvas, box) + sizeof canvas->box)
        return wg_fail(world, WG_ERROR_INVALID, "canvas.size is %zu: fill it with wg_canvas_init",
                       canvas->size);
    WG_TRY(wg_prepare(world));
    if (canvas->racer == WG_NO_ENTITY)
        return WG_OK;
    wg_progress progress;
    return wg_get_progress(world, canvas->racer, &progress, sizeof progress);
}

void wg_canvas_init(wg_canvas *canvas, size_t size) {
    const wg_canvas blank = {.size = size};
    if (canvas)
        wg_copy_out(canvas, size, &blank, sizeof blank);
}

wg_status wg_draw(wg_world *world, const wg_canvas *canvas) {
    WG_TRY(begin(world, canvas));
    WG_EACH (i, world->nodes)
        WG_TRY(draw_node(world, canvas, world->nodes.items[i]));
    return WG_OK;
}

wg_status wg_draw_entity(wg_world *world, wg_entity entity, const wg_canvas *canvas) {
    wg_node *node = NULL;
    WG_TRY(wg_lookup(world, entity, &node));
    WG_TRY(begin(world, canvas));
    return draw_node(world, canvas, node);
}
