#include "world/motion.h"

#include "body/pose.h"
#include "gate/flap.h"
#include "gate/placing.h"
#include "gate/watch.h"
#include "track/moving.h"
#include "track/racer.h"
#include "world/build.h"
#include "world/prepare.h"

void wg_node_placed(wg_world *world, wg_node *node) {
    wg_carrier_placed(&world->gates, node);
    wg_rider_placed(&world->gates, node);
    if (node->components[WG_WAYPOINT])
        wg_waypoint_placed(&world->course, node);
    if (node->racer)
        wg_racer_placed(&world->course, node);
}

void wg_node_bound(wg_world *world, wg_node *node) {
    wg_gates_take_up(&world->gates, node);
    if (node->components[WG_WAYPOINT])
        wg_waypoint_placed(&world->course, node);
    if (node->racer)
        wg_racer_bound(&world->course, node);
}

/* An attached game steps before waygate's next frame, so its flaps must be right at once. If memory
 * is short, that frame reports it. */
static void teleported(wg_world *world, wg_node *node) {
    wg_node_placed(world, node);
    wg_tell(world->store.observers, WG_NODE_JUMPED, node);
    if (world->bodies.attached && (node->tags & WG_TAG_BALL) && wg_prepare(world) == WG_OK)
        wg_gates_watch(&world->gates, node->rider);
}

void wg_node_place(wg_world *world, wg_node *node, const wg_motion *motion) {
    wg_tell(world->store.observers, WG_NODE_WILL_JUMP, node);
    wg_quat rotation = quat_unit(motion->rotation);
    wg_quat tilt; /* a planar engine cannot tilt a gate */
    if (wg_is_planar(&world->bodies) && wg_gate_carried_by(&world->gates, node))
        rotation = wg_split_heading(rotation, &tilt);
    wg_node_set_pose(&world->bodies, node, motion->position, rotation);
    if (wg_body_moves(node->body)) {
        wg_motion placed = node->body->motion;
        placed.velocity = motion->velocity;
        placed.angular_velocity = motion->angular_velocity;
        wg_body_set_motion(&world->bodies, node->body, &placed);
        node->body->force = node->body->torque = V3_ZERO;
    }
    wg_build_edited(world, node, WG_TRANSFORM);
    teleported(world, node);
}

static wg_status require_pose(wg_world *world, const wg_node *node) {
    if (!wg_node_has_pose(node))
        return wg_fail(&world->context, WG_ERROR_STATE,
                       "%s has no pose: give it a Transform6DOF, a MeshPrimitive or a body",
                       node->name);
    return WG_OK;
}

static wg_status require_within(wg_world *world, const wg_node *node, const char *what,
                                wg_vec3 value, double limit) {
    if (!v3_within(value, limit))
        return wg_fail(&world->context, WG_ERROR_INVALID,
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
        wg_mesh flap = wg_flap_mesh(node->gate);
        *motion = node->gate->surface.motion;
        motion->position = flap.position;
        motion->rotation = wg_quat_from_euler(flap.rotation);
        return WG_OK;
    }
    WG_TRY(require_pose(world, node));
    *motion = wg_node_motion(&world->bodies, node);
    return WG_OK;
}

static wg_status lookup_mover(wg_world *world, wg_entity entity, const char *what, wg_body **body) {
    wg_node *node;
    WG_TRY(wg_lookup_for_edit(world, entity, &node));
    *body = node->body;
    if (!wg_body_moves(*body))
        return wg_fail(&world->context, WG_ERROR_STATE, "%s has no moving body to take a %s",
                       node->name, what);
    return WG_OK;
}

static wg_status set_velocity(wg_world *world, wg_entity entity, wg_vec3 velocity, bool angular) {
    wg_body *body;
    WG_TRY(lookup_mover(world, entity, "velocity", &body));
    WG_TRY(require_within(world, body->collider.node, "velocity", velocity, WG_MAX_COORDINATE));
    wg_motion motion = wg_body_motion(&world->bodies, body);
    *(angular ? &motion.angular_velocity : &motion.velocity) = velocity;
    wg_body_set_motion(&world->bodies, body, &motion);
    wg_carrier_driven(&world->gates, body->collider.node);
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
        return wg_fail(&world->context, WG_ERROR_STATE, "%s is kinematic, so a %s does not move it",
                       body->collider.node->name, what);
    wg_vec3 *total = angular ? &body->torque : &body->force;
    wg_vec3 sum = v3_add(*total, amount);
    WG_TRY(require_within(world, body->collider.node, what, sum, WG_MAX_FORCE));
    if (body->bound)
        world->bodies.adapter.apply_force(world->bodies.engine, body->bound_to,
                                          angular ? V3_ZERO : amount, angular ? amount : V3_ZERO);
    if (!body->bound || body->built)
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
        return wg_fail(&world->context, WG_ERROR_INVALID,
                       "%s: found the rotation [%g, %g, %g, %g], expected a unit quaternion",
                       node->name, rotation->x, rotation->y, rotation->z, rotation->w);
    if (rotation)
        WG_TRY(wg_check_carrier_turn(&world->gates, node, quat_unit(*rotation)));
    wg_tell(world->store.observers, teleport ? WG_NODE_WILL_JUMP : WG_NODE_WILL_MOVE, node);
    if (!teleport)
        WG_TRY(wg_course_note_move(&world->course, node));
    wg_node_set_pose(&world->bodies, node, position,
                     rotation ? quat_unit(*rotation)
                              : wg_node_motion(&world->bodies, node).rotation);
    wg_build_edited(world, node, WG_TRANSFORM);
    if (teleport)
        teleported(world, node);
    else if (node->rider)
        node->rider->by_hand = true;
    return WG_OK;
}

wg_status wg_move(wg_world *world, wg_entity entity, wg_vec3 position, const wg_quat *rotation) {
    return move(world, entity, position, rotation, false);
}

wg_status wg_teleport(wg_world *world, wg_entity entity, wg_vec3 position,
                      const wg_quat *rotation) {
    return move(world, entity, position, rotation, true);
}
