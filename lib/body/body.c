#include "body/body.h"

/* Stands in for infinity, which not every engine accepts. */
#define LOCKED_INERTIA 1e10

static void outdate(wg_bodies *bodies, wg_body *body) {
    if (!body->bound)
        wg_collider_drop(bodies, &body->collider);
    wg_outdate_node(bodies->store, body->collider.node,
                    WG_OUTDATED_MOVERS | (body->type == WG_STATIC ? WG_OUTDATED_FIXED : 0));
}

void wg_body_replace(wg_bodies *bodies, wg_node *node, wg_body *body) {
    if (node->body) {
        outdate(bodies, node->body);
        wg_release(bodies->context, node->body);
    }
    node->body = body;
    if (body) {
        body->collider.node = node;
        outdate(bodies, body);
    }
}

static bool same_form(const wg_form *a, const wg_form *b) {
    return a->shape == b->shape && v3_equal(a->half, b->half) && a->radius == b->radius &&
           a->floor == b->floor;
}

void wg_body_define(wg_bodies *bodies, wg_node *node) {
    wg_body *body = node->body;
    const wg_physics *physics = node->components[WG_PHYSICS];
    wg_form form = wg_form_of(node->components[WG_MESH], physics->shape);

    /* A game may write a body's velocity or colour on every frame, and that rebuilds nothing. */
    if (!same_form(&form, &body->form) || body->type != physics->motion_type ||
        body->mass != physics->mass || body->lock_rotation != physics->lock_rotation ||
        body->collider.friction != physics->friction ||
        body->collider.restitution != physics->restitution) {
        outdate(bodies, body);
        body->type = physics->motion_type;
        outdate(bodies, body);
    }
    if (body->type != WG_DYNAMIC)
        body->force = body->torque = V3_ZERO;
    if (body->type == WG_STATIC)
        wg_forget_loads(body); /* a save has none for it */
    body->form = form;
    body->mass = physics->mass;
    body->lock_rotation = physics->lock_rotation;
    body->free_y = physics->free_y;
    body->linear_damping = physics->linear_damping;
    body->angular_damping = physics->angular_damping;
    body->collider.friction = physics->friction;
    body->collider.restitution = physics->restitution;
    body->outer_radius = form.radius + v3_length(form.half);
}

/* Of a solid of even density. */
static wg_vec3 exact_inertia(const wg_form *form, double mass) {
    wg_vec3 h = form->half;
    if (form->shape == WG_SHAPE_BOX)
        return v3_scale(v3(h.y * h.y + h.z * h.z, h.x * h.x + h.z * h.z, h.x * h.x + h.y * h.y),
                        mass / 3);
    double r = form->radius;
    double tube = mass * h.y / (h.y + 2 * r / 3);
    double caps = mass - tube;
    double across =
        tube * (r * r / 4 + h.y * h.y / 3) + caps * (0.4 * r * r + h.y * h.y + 0.75 * h.y * r);
    return v3(across, (0.5 * tube + 0.4 * caps) * r * r, across);
}

/* Rounded, so that a body gets the same footprint however it has turned before a save. */
static wg_vec3 tilt_of(wg_quat tilt, wg_vec3 axis) {
    wg_vec3 v = v3_scale(quat_rotate(tilt, axis), 0x1p20);
    return v3_scale(v3(round(fabs(v.x)), round(fabs(v.y)), round(fabs(v.z))), 0x1p-20);
}

/* Replaces a shape by its outline from above, in the frame of its heading. */
static void flatten(wg_body *body, wg_body_def *def) {
    wg_quat rotation = def->rotation;
    def->rotation = QUAT_IDENTITY;
    def->position.y = 0;
    body->heading_axis = V3_ZERO;
    if (def->shape == WG_SHAPE_SPHERE)
        return;

    wg_vec3 axis = v3(0, 1, 0);
    if (def->shape == WG_SHAPE_BOX)
        axis = fabs(quat_rotate(rotation, v3(1, 0, 0)).y) < 0.8 ? v3(1, 0, 0) : v3(0, 0, 1);
    wg_quat heading = quat_heading(quat_rotate(rotation, axis));
    wg_quat tilt = quat_mul(quat_inverse(heading), rotation);
    wg_vec3 x = tilt_of(tilt, v3(1, 0, 0));
    wg_vec3 y = tilt_of(tilt, v3(0, 1, 0));
    wg_vec3 z = tilt_of(tilt, v3(0, 0, 1));
    wg_vec3 half = def->half_extent;
    half = v3_madd(v3_madd(v3_scale(x, half.x), y, half.y), z, half.z);
    double moment = v3_dot(def->inertia, v3(x.y * x.y, y.y * y.y, z.y * z.y));
    def->inertia = v3(moment, moment, moment);

    if (def->shape == WG_SHAPE_CAPSULE && half.x < 1e-3 * def->radius) {
        def->shape = WG_SHAPE_SPHERE;
        def->half_extent = V3_ZERO;
        return;
    }
    if (def->shape == WG_SHAPE_CAPSULE) {
        def->shape = WG_SHAPE_SEGMENT;
        half.z = 0;
    }
    def->half_extent = half;
    def->rotation = heading;
    body->heading_axis = axis;
}

/* Turned into world axes, a needle's least inertia would be lost to rounding, and a solver that
 * divides by it would overflow. */
static wg_vec3 inertia_of(const wg_form *form, double mass) {
    wg_vec3 exact = exact_inertia(form, mass);
    double least = 1e-8 * greater(exact.x, greater(exact.y, exact.z));
    return v3(greater(exact.x, least), greater(exact.y, least), greater(exact.z, least));
}

wg_body_def wg_body_fit(const wg_bodies *bodies, wg_body *body) {
    wg_body_def def = {.size = sizeof def,
                       .shape = body->form.shape,
                       .motion_type = body->type,
                       .solid = true,
                       .half_extent = body->form.half,
                       .radius = body->form.radius,
                       .mass = body->mass,
                       .inertia = inertia_of(&body->form, body->mass),
                       .friction = body->collider.friction,
                       .restitution = body->collider.restitution,
                       .position = body->motion.position,
                       .rotation = body->motion.rotation,
                       .warm_start = &body->warm_start};
    wg_convex *convex = &body->collider.convex;
    *convex = (wg_convex){.center = def.position, .half = def.half_extent, .radius = def.radius};
    /* A sphere's axes are never turned again, and must round alike in a resumed run. */
    wg_convex_turn(convex, def.shape == WG_SHAPE_SPHERE ? QUAT_IDENTITY : def.rotation);
    body->floor =
        body->form.floor || (body->type == WG_STATIC && wg_convex_bounds(convex).high.y <= 1e-9);

    body->swing_radius = v3_length(convex->half);
    if (wg_is_planar(bodies)) {
        flatten(body, &def);
        convex->center = def.position;
        convex->half = def.half_extent;
        body->swing_radius = wg_hypot(convex->half.x, convex->half.z);
        if (def.shape != WG_SHAPE_SPHERE)
            convex->half.y = WG_ENDLESS;
        wg_convex_turn(convex, def.rotation);
    }
    body->inner_radius =
        def.radius + lesser(convex->half.y, lesser(convex->half.x, convex->half.z));
    body->inertia = def.inertia;
    if (body->lock_rotation)
        def.inertia = v3_scale(def.inertia, LOCKED_INERTIA);
    return def;
}

wg_status wg_body_add(wg_bodies *bodies, wg_body *body) {
    if (body->collider.handle || body->bound)
        return WG_OK;
    wg_body_def def = wg_body_fit(bodies, body);
    return body->floor && wg_is_planar(bodies) ? WG_OK
                                               : wg_collider_add(bodies, &body->collider, &def);
}

void wg_body_turned(wg_bodies *bodies, wg_body *body) {
    if (body->form.shape == WG_SHAPE_SPHERE || !body->collider.handle || !bodies->planar)
        return;
    wg_body turned = *body;
    wg_body_fit(bodies, &turned);
    if (v3_equal(turned.collider.convex.half, body->collider.convex.half) &&
        v3_equal(turned.heading_axis, body->heading_axis) &&
        v3_equal(turned.inertia, body->inertia))
        return;
    wg_collider_drop(bodies, &body->collider);
    bodies->store->outdated |= WG_OUTDATED_MOVERS;
}
