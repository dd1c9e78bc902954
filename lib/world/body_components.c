#include "world/body_components.h"

#include "body/pose.h"
#include "gate/carrier.h"
#include "gate/placing.h"
#include "gate/riders.h"
#include "track/moving.h"
#include "track/racer.h"
#include "world/build.h"
#include "world/component.h"
#include "world/motion.h"

void wg_transform_read(void *part, const wg_node *node, void *value) {
    const wg_world *world = part;
    wg_transform *transform = value;
    if (!wg_body_moves(node->body))
        return;
    wg_motion motion = wg_node_motion(&world->bodies, node);
    transform->position = motion.position;
    transform->rotation = motion.rotation;
}

void wg_mesh_read(void *part, const wg_node *node, void *value) {
    const wg_world *world = part;
    wg_mesh *mesh = value;
    if (!wg_body_moves(node->body) || node->components[WG_TRANSFORM])
        return;
    wg_motion motion = wg_node_motion(&world->bodies, node);
    mesh->position = motion.position;
    if (!quat_equal(wg_quat_from_euler(mesh->rotation), motion.rotation))
        mesh->rotation = wg_euler_from_quat(motion.rotation);
}

void wg_physics_read(void *part, const wg_node *node, void *value) {
    const wg_world *world = part;
    wg_physics *physics = value;
    if (!wg_body_moves(node->body))
        return;
    wg_motion motion = wg_node_motion(&world->bodies, node);
    physics->velocity = motion.velocity;
    physics->angular_velocity = motion.angular_velocity;
}

/* The pose that the node will have with `block` as its transform or mesh. */
static void take_pose(wg_world *world, const wg_node *node, wg_component component,
                      const void *block, wg_motion *motion) {
    if (component == WG_TRANSFORM) {
        motion->position = ((const wg_transform *)block)->position;
        motion->rotation = quat_unit(((const wg_transform *)block)->rotation);
    } else if (component == WG_MESH && !node->components[WG_TRANSFORM]) {
        const wg_mesh *mesh = block;
        wg_any_component shown;
        if (node->components[WG_MESH])
            wg_read_component(world, node, WG_MESH, &shown);
        motion->position = mesh->position;
        /* Angles that were only read and written back must not disturb the exact rotation. */
        if (!node->components[WG_MESH] || !v3_equal(shown.mesh.rotation, mesh->rotation))
            motion->rotation = wg_quat_from_euler(mesh->rotation);
    }
}

/* Sets a transform, mesh or physics, or with a NULL block removes it. They share the body. */
static wg_status write_body_component(wg_world *world, wg_node *node, wg_component component,
                                      void *block) {
    bool bound = node->body && node->body->bound;
    const wg_physics *physics = component == WG_PHYSICS ? block : node->components[WG_PHYSICS];
    bool wants_body = physics && physics->auto_create;

    wg_motion motion = wg_node_motion(&world->bodies, node);
    wg_vec3 center = wg_ball_center(node);
    bool gives_pose =
        component == WG_TRANSFORM || (component == WG_MESH && !node->components[WG_TRANSFORM]);
    bool is_move = block && gives_pose && node->components[component];
    bool is_placement = block && gives_pose && !is_move;
    if (block && !(bound && is_placement && !wg_has_built_body(node)))
        take_pose(world, node, component, block, &motion);
    WG_TRY(wg_check_carrier_turn(&world->gates, node, motion.rotation));
    wg_body *body =
        wants_body && !node->body ? wg_allocate(&world->context, sizeof *body) : node->body;
    if (wants_body && !body)
        return wg_fail_memory(&world->context);

    const wg_physics *old = node->components[WG_PHYSICS];
    if ((old ? old->simulation_hz : 0) != (physics ? physics->simulation_hz : 0))
        wg_outdate_node(&world->store, node, WG_OUTDATED_MOVERS);
    bool had_pose = wg_node_has_pose(node);
    double radius = wg_ball_radius(node);
    wg_mesh *mesh = node->components[WG_MESH];
    if (component == WG_TRANSFORM && is_placement && mesh)
        mesh->position = wg_node_position(node); /* it stops following the body here */
    node->components[component] = block;

    if (!bound && (body != node->body || !wants_body))
        wg_body_replace(&world->bodies, node, wants_body ? body : NULL);
    if (!bound && wants_body)
        wg_body_define(&world->bodies, node);
    if ((!bound || body->built) && wants_body && component == WG_PHYSICS) {
        bool moves = physics->motion_type != WG_STATIC;
        wg_motion launched = wg_body_motion(&world->bodies, body);
        launched.velocity = moves ? physics->velocity : V3_ZERO;
        launched.angular_velocity = moves ? physics->angular_velocity : V3_ZERO;
        wg_body_set_motion(&world->bodies, body, &launched);
    }
    wg_node_set_pose(&world->bodies, node, motion.position, motion.rotation);
    bool enters_or_leaves = node->racer && had_pose != wg_node_has_pose(node);
    if (enters_or_leaves)
        wg_outdate(&world->store, WG_OUTDATED_RACERS);
    if (node->racer)
        wg_racer_moves(&world->course, node);
    if (is_placement || enters_or_leaves)
        wg_node_placed(world, node);
    else if (!is_move && !v3_equal(center, wg_ball_center(node)))
        wg_rider_placed(&world->gates, node);
    else if (is_move && node->rider)
        node->rider->by_hand = true;
    if (!wg_body_moves(node->body) && !(node->tags & WG_TAG_BALL))
        wg_rider_remove(&world->gates, node);
    world->store.unchecked |= (node->tags & WG_TAG_BALL) && radius != wg_ball_radius(node);
    return WG_OK;
}

wg_status wg_transform_write(void *part, wg_node *node, void *block) {
    wg_world *world = part;
    if (!block && node->components[WG_WAYPOINT])
        return wg_fail(&world->context, WG_ERROR_STATE, "%s: its Waypoint needs its Transform6DOF",
                       node->name);
    if (block && node->components[WG_TRANSFORM])
        WG_TRY(wg_course_note_move(&world->course, node));
    return write_body_component(world, node, WG_TRANSFORM, block);
}

wg_status wg_mesh_write(void *part, wg_node *node, void *block) {
    return write_body_component(part, node, WG_MESH, block);
}

wg_status wg_physics_write(void *part, wg_node *node, void *block) {
    return write_body_component(part, node, WG_PHYSICS, block);
}
