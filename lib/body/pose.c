#include "body/pose.h"

bool wg_node_has_pose(const wg_node *node) {
    return node->body || node->components[WG_TRANSFORM] || node->components[WG_MESH];
}

static bool body_holds_pose(const wg_node *node) {
    return wg_body_moves(node->body) ||
           (node->body && !node->components[WG_TRANSFORM] && !node->components[WG_MESH]);
}

wg_vec3 wg_node_position(const wg_node *node) {
    const wg_transform *transform = node->components[WG_TRANSFORM];
    const wg_mesh *mesh = node->components[WG_MESH];
    if (body_holds_pose(node))
        return v3_sub(node->body->motion.position, v3(0, node->body->form.lift, 0));
    return transform ? transform->position : mesh ? mesh->position : V3_ZERO;
}

wg_motion wg_bound_motion(const wg_bodies *bodies, const wg_body *body) {
    wg_motion motion = body->motion;
    bodies->adapter.get_motion(bodies->engine, body->bound_to, &motion);
    if (bodies->planar)
        motion.position.y = body->motion.position.y;
    return motion;
}

wg_quat wg_split_heading(wg_quat rotation, wg_quat *tilt) {
    wg_quat heading = {0, rotation.y, 0, rotation.w};
    heading = quat_norm_squared(heading) > 1e-18 ? quat_unit(heading) : QUAT_IDENTITY;
    *tilt = quat_mul(quat_inverse(heading), rotation);
    return heading;
}

/* A built body keeps its mesh's pivot and tilt, of which the engine knows nothing. */
static wg_motion shown_motion(const wg_bodies *bodies, const wg_body *body) {
    wg_motion motion = wg_bound_motion(bodies, body);
    if (body->built) {
        motion.position.y -= body->form.lift;
        motion.rotation = quat_mul(motion.rotation, body->tilt);
    }
    return motion;
}

wg_motion wg_node_motion(const wg_bodies *bodies, const wg_node *node) {
    if (node->body && node->body->bound)
        return shown_motion(bodies, node->body);
    const wg_transform *transform = node->components[WG_TRANSFORM];
    const wg_mesh *mesh = node->components[WG_MESH];
    wg_motion motion = {.rotation = QUAT_IDENTITY};
    if (node->body)
        motion = node->body->motion;
    else if (transform || mesh)
        motion.rotation = transform ? transform->rotation : wg_quat_from_euler(mesh->rotation);
    motion.position = wg_node_position(node);
    return motion;
}

void wg_body_set_motion(wg_bodies *bodies, wg_body *body, const wg_motion *motion) {
    body->motion = *motion;
    if (body->bound)
        WG_CALL_ENGINE(bodies, set_motion, body->bound_to, motion);
}

wg_motion wg_body_motion(const wg_bodies *bodies, const wg_body *body) {
    return body->bound ? wg_bound_motion(bodies, body) : body->motion;
}

void wg_node_set_pose(wg_bodies *bodies, wg_node *node, wg_vec3 position, wg_quat rotation) {
    wg_transform *transform = node->components[WG_TRANSFORM];
    wg_mesh *mesh = node->components[WG_MESH];
    wg_body *body = node->body;
    if (transform) {
        transform->position = position;
        transform->rotation = rotation;
    } else if (mesh) {
        mesh->position = position;
        /* A moving body holds the rotation. Angles written here would outlive a restore. */
        if (!wg_body_moves(body)) {
            if (!quat_equal(wg_quat_from_euler(mesh->rotation), rotation))
                mesh->rotation = wg_euler_from_quat(rotation);
            rotation = wg_quat_from_euler(mesh->rotation); /* as a save will read back */
        }
    }
    if (!body)
        return;

    wg_motion motion = wg_body_motion(bodies, body);
    wg_vec3 center = v3(position.x, wg_lifted(&body->form, position.y), position.z);
    if (wg_body_moves(body) && motion.position.y - body->form.lift == position.y)
        center.y = motion.position.y; /* the lift does not survive rounding both ways */
    if (body->built && wg_is_planar(bodies))
        rotation = quat_equal(rotation, quat_mul(motion.rotation, body->tilt))
                       ? motion.rotation
                       : wg_split_heading(rotation, &body->tilt);
    bool turned = !quat_equal(motion.rotation, rotation);
    if (body->type == WG_STATIC && (turned || !v3_equal(motion.position, center))) {
        wg_collider_drop(bodies, &body->collider);
        wg_outdate_node(bodies->store, node, WG_OUTDATED_FIXED);
    }
    motion.position = center;
    motion.rotation = rotation;
    wg_body_set_motion(bodies, body, &motion);
    if (turned)
        wg_body_turned(bodies, body);
}

wg_vec3 wg_bodiless_center(const wg_node *node) {
    const wg_mesh *mesh = node->components[WG_MESH];
    return v3_add(wg_node_position(node), v3(0, mesh ? wg_mesh_lift(mesh) : 0, 0));
}

double wg_bodiless_radius(const wg_node *node) {
    const wg_mesh *mesh = node->components[WG_MESH];
    return mesh ? wg_form_of(mesh, WG_SHAPE_SPHERE).radius : 0;
}
