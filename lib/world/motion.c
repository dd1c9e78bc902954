/* Poses, velocities and forces. A moving body holds its entity's pose; otherwise the transform
 * does, or else the mesh. */
#include "gate/gate.h"
#include "track/track.h"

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

wg_motion wg_bound_motion(const wg_world *world, const wg_body *body) {
    wg_motion motion = body->motion;
    world->backend.get_motion(world->engine, body->collider.handle, &motion);
    if (world->backend.planar)
        motion.position.y = body->motion.position.y;
    return motion;
}

wg_motion wg_node_motion(const wg_world *world, const wg_node *node) {
    if (node->body && node->body->bound)
        return wg_bound_motion(world, node->body);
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

/* Gives a body new values, and passes them on if it is the game's. */
static void write_motion(wg_world *world, wg_body *body, const wg_motion *motion) {
    body->motion = *motion;
    if (body->bound)
        world->backend.set_motion(world->engine, body->collider.handle, motion);
}

static wg_motion read_motion(const wg_world *world, const wg_body *body) {
    return body->bound ? wg_bound_motion(world, body) : body->motion;
}

void wg_node_set_pose(wg_world *world, wg_node *node, wg_vec3 position, wg_quat rotation) {
    wg_transform *transform = node->components[WG_TRANSFORM];
    wg_mesh *mesh = node->components[WG_MESH];
    wg_body *body = node->body;
    if (transform) {
        transform->position = position;
        transform->rotation = rotation;
    } else if (mesh) {
        mesh->position = position;
        if (!quat_equal(wg_quat_from_euler(mesh->rotation), rotation))
            mesh->rotation = wg_euler_from_quat(rotation);
        if (!wg_body_moves(body))
            rotation = wg_quat_from_euler(mesh->rotation); /* as a save will read back */
    }
    if (!body)
        return;

    wg_motion motion = read_motion(world, body);
    wg_vec3 center = v3(position.x, wg_lifted(&body->form, position.y), position.z);
    if (wg_body_moves(body) && motion.position.y - body->form.lift == position.y)
        center.y = motion.position.y; /* the lift does not survive rounding both ways */
    bool turned = !quat_equal(motion.rotation, rotation);
    if (body->type == WG_STATIC && (turned || !v3_equal(motion.position, center))) {
        wg_collider_drop(world, &body->collider);
        world->dirty |= WG_DIRTY_FIXED;
    }
    motion.position = center;
    motion.rotation = rotation;
    write_motion(world, body, &motion);
    if (turned)
        wg_body_turned(world, body);
}

void wg_node_placed(wg_world *world, wg_node *node) {
    if (node->tags & WG_TAG_BALL)
        wg_ball_placed(world, node);
    if (node->racer)
        wg_racer_placed(world, node);
}

/* An attached game steps before waygate's next frame, so its flaps must be right at once. If memory
 * is short, that frame reports it. */
static void teleported(wg_world *world, wg_node *node) {
    wg_node_placed(world, node);
    if (world->attached && (node->tags & WG_TAG_BALL) && wg_prepare(world) == WG_OK)
        wg_gates_watch(world, wg_ball_index(world, node), wg_ball_center(node));
}

void wg_node_place(wg_world *world, wg_node *node, const wg_motion *motion) {
    wg_node_set_pose(world, node, motion->position, quat_unit(motion->rotation));
    if (wg_body_moves(node->body)) {
        wg_motion placed = node->body->motion;
        placed.velocity = motion->velocity;
        placed.angular_velocity = motion->angular_velocity;
        write_motion(world, node->body, &placed);
        node->body->force = node->body->torque = V3_ZERO;
    }
    teleported(world, node);
}

static wg_status require_pose(wg_world *world, const wg_node *node) {
    if (!wg_node_has_pose(node))
        return wg_fail(world, WG_ERROR_STATE,
                       "%s has no pose: give it a Transform6DOF, a MeshPrimitive or a body",
                       node->name);
    return WG_OK;
}

static wg_status require_within(wg_world *world, const wg_node *node, const char *what,
                                wg_vec3 value, double limit) {
    if (!v3_within(value, limit))
        return wg_fail(world, WG_ERROR_INVALID,
                       "%s: found the %s [%g, %g, %g], expected numbers from %g to %g", node->name,
                       what, value.x, value.y, value.z, -limit, limit);
    return WG_OK;
}

wg_status wg_get_motion(wg_world *world, wg_entity entity, wg_motion *motion) {
    wg_node *node;
    WG_TRY(wg_lookup(world, entity, &node));
    WG_REQUIRE(world, motion);
    if (wg_body_moves(node->body) && !node->body->bound) {
        /* The commonest read of all, without the copies of the general way. */
        *motion = node->body->motion;
        motion->position.y -= node->body->form.lift;
        return WG_OK;
    }
    if (node->is_flap) {
        wg_any_component flap;
        wg_flap_read(node->gate, WG_MESH, &flap);
        *motion = (wg_motion){.position = flap.mesh.position,
                              .rotation = wg_quat_from_euler(flap.mesh.rotation)};
        return WG_OK;
    }
    WG_TRY(require_pose(world, node));
    *motion = wg_node_motion(world, node);
    return WG_OK;
}

static wg_status lookup_mover(wg_world *world, wg_entity entity, const char *what, wg_body **body) {
    wg_node *node;
    WG_TRY(wg_lookup_for_edit(world, entity, &node));
    *body = node->body;
    if (!wg_body_moves(*body))
        return wg_fail(world, WG_ERROR_STATE, "%s has no moving body to take a %s", node->name,
                       what);
    return WG_OK;
}

static wg_status set_velocity(wg_world *world, wg_entity entity, wg_vec3 velocity, bool angular) {
    wg_body *body;
    WG_TRY(lookup_mover(world, entity, "velocity", &body));
    WG_TRY(require_within(world, body->collider.node, "velocity", velocity, WG_MAX_COORDINATE));
    wg_motion motion = read_motion(world, body);
    *(angular ? &motion.angular_velocity : &motion.velocity) = velocity;
    write_motion(world, body, &motion);
    return WG_OK;
}

wg_status wg_set_velocity(wg_world *world, wg_entity entity, wg_vec3 velocity) {
    return set_velocity(world, entity, velocity, false);
}

wg_status wg_set_angular_velocity(wg_world *world, wg_entity entity, wg_vec3 velocity) {
    return set_velocity(world, entity, velocity, true);
}

static wg_status apply(wg_world *world, wg_entity entity, wg_vec3 amount, bool angular) {
    const char *what = angular ? "torque" : "force";
    wg_body *body;
    WG_TRY(lookup_mover(world, entity, what, &body));
    if (body->type != WG_DYNAMIC)
        return wg_fail(world, WG_ERROR_STATE, "%s is kinematic, so a %s does not move it",
                       body->collider.node->name, what);
    wg_vec3 *total = angular ? &body->torque : &body->force;
    wg_vec3 sum = v3_add(*total, amount);
    WG_TRY(require_within(world, body->collider.node, what, sum, WG_MAX_FORCE));
    if (body->bound)
        world->backend.apply_force(world->engine, body->collider.handle, angular ? V3_ZERO : amount,
                                   angular ? amount : V3_ZERO);
    else
        *total = sum;
    return WG_OK;
}

wg_status wg_apply_force(wg_world *world, wg_entity entity, wg_vec3 force) {
    return apply(world, entity, force, false);
}

wg_status wg_apply_torque(wg_world *world, wg_entity entity, wg_vec3 torque) {
    return apply(world, entity, torque, true);
}

static wg_status move(wg_world *world, wg_entity entity, wg_vec3 position, const wg_quat *rotation,
                      bool teleport) {
    wg_node *node;
    WG_TRY(wg_lookup_for_edit(world, entity, &node));
    WG_TRY(require_pose(world, node));
    WG_TRY(require_within(world, node, "position", position, WG_MAX_COORDINATE));
    if (rotation && !(quat_norm_squared(*rotation) > 1e-100 && quat_norm_squared(*rotation) < 1e19))
        return wg_fail(world, WG_ERROR_INVALID,
                       "%s: found the rotation [%g, %g, %g, %g], expected a unit quaternion",
                       node->name, rotation->x, rotation->y, rotation->z, rotation->w);
    wg_node_set_pose(world, node, position,
                     rotation ? quat_unit(*rotation) : wg_node_motion(world, node).rotation);
    if (teleport)
        teleported(world, node);
    return WG_OK;
}

wg_status wg_move(wg_world *world, wg_entity entity, wg_vec3 position, const wg_quat *rotation) {
    return move(world, entity, position, rotation, false);
}

wg_status wg_teleport(wg_world *world, wg_entity entity, wg_vec3 position,
                      const wg_quat *rotation) {
    return move(world, entity, position, rotation, true);
}
