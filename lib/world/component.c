/* Reading and writing components. A write validates, then allocates, then changes the world. */
#include "gate/gate.h"
#include "track/track.h"

#include <stdlib.h>

static bool is_component(wg_component component) {
    return (unsigned)component < WG_COMPONENT_COUNT;
}

/* A struct from an earlier release is never smaller than the first's. A release that appends a
 * field keeps the size from before it here. */
static wg_status check_struct(wg_world *world, wg_component component, const void *value,
                              size_t size) {
    if (!is_component(component))
        return wg_fail(world, WG_ERROR_INVALID, "%d is not a component", (int)component);
    WG_REQUIRE(world, value);
    if (size < wg_components[component].size || size > 4096)
        return wg_fail(world, WG_ERROR_INVALID,
                       "%s: found a struct of size %zu, expected %zu; start from its default",
                       wg_components[component].name, size, wg_components[component].size);
    return WG_OK;
}

static void hand_over(wg_component component, void *theirs, size_t size, const void *ours) {
    wg_copy_out(theirs, size, ours, wg_components[component].size);
    memcpy(theirs, &size, sizeof size);
}

wg_status wg_component_init(wg_component component, void *value, size_t size) {
    WG_TRY(check_struct(NULL, component, value, size));
    hand_over(component, value, size, wg_components[component].defaults);
    return WG_OK;
}

bool wg_node_has(const wg_node *node, wg_component component) {
    if (!node->is_flap)
        return node->components[component] != NULL;
    return component == WG_MESH ||
           (component == WG_PHYSICS && node->gate->blocked_count && !node->gate->def->held_open);
}

bool wg_has_component(const wg_world *world, wg_entity entity, wg_component component) {
    const wg_node *node = wg_node_of(world, entity);
    return node && is_component(component) && wg_node_has(node, component);
}

static wg_status require_component(wg_world *world, const wg_node *node, wg_component component) {
    if (!is_component(component))
        return wg_fail(world, WG_ERROR_INVALID, "%d is not a component", (int)component);
    if (!wg_node_has(node, component))
        return wg_fail(world, WG_ERROR_NOT_FOUND, "%s has no %s", node->name,
                       wg_components[component].name);
    return WG_OK;
}

void wg_read_component(wg_world *world, const wg_node *node, wg_component component,
                       wg_any_component *value) {
    if (node->is_flap) {
        wg_flap_read(node->gate, component, value);
        return;
    }
    memcpy(value, node->components[component], wg_components[component].size);
    if (component == WG_GATE)
        value->gate.solid = node->gate->shut_count > 0;
    if (component == WG_RENDERABLE && node->components[WG_WAYPOINT])
        wg_race_paint(world, node, &value->renderable);
    if (!wg_body_moves(node->body))
        return;

    wg_motion motion = wg_node_motion(world, node);
    if (component == WG_TRANSFORM) {
        value->transform.position = motion.position;
        value->transform.rotation = motion.rotation;
    } else if (component == WG_MESH && !node->components[WG_TRANSFORM]) {
        value->mesh.position = motion.position;
        if (!quat_equal(wg_quat_from_euler(value->mesh.rotation), motion.rotation))
            value->mesh.rotation = wg_euler_from_quat(motion.rotation);
    } else if (component == WG_PHYSICS) {
        value->physics.velocity = motion.velocity;
        value->physics.angular_velocity = motion.angular_velocity;
    }
}

wg_status wg_get_component(wg_world *world, wg_entity entity, wg_component component, void *value,
                           size_t size) {
    wg_node *node;
    WG_TRY(wg_lookup(world, entity, &node));
    WG_TRY(check_struct(world, component, value, size));
    WG_TRY(require_component(world, node, component));
    wg_any_component live;
    wg_read_component(world, node, component, &live);
    hand_over(component, value, size, &live);
    return WG_OK;
}

/* One block: the struct, then the points or text that it refers to. */
static void *copy_of(wg_component component, const wg_any_component *value) {
    size_t size = wg_components[component].size;
    size_t extra = component == WG_WALL         ? value->wall.point_count * sizeof(wg_vec2)
                   : component == WG_RENDERABLE ? strlen(value->renderable.shape) + 1
                                                : 0;
    char *block = malloc(size + extra);
    if (!block)
        return NULL;
    memcpy(block, value, size);
    if (component == WG_WALL)
        ((wg_wall *)block)->points = memcpy(block + size, value->wall.points, extra);
    if (component == WG_RENDERABLE)
        ((wg_renderable *)block)->shape = memcpy(block + size, value->renderable.shape, extra);
    return block;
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
static wg_status store_bodily(wg_world *world, wg_node *node, wg_component component, void *block) {
    bool bound = node->body && node->body->bound;
    const wg_physics *physics = component == WG_PHYSICS ? block : node->components[WG_PHYSICS];
    bool wants_body = physics && physics->auto_create;
    wg_body *body = wants_body && !node->body ? calloc(1, sizeof *body) : node->body;
    if (wants_body && !body)
        return wg_fail_memory(world);

    wg_motion motion = wg_node_motion(world, node);
    wg_vec3 center = wg_ball_center(node);
    bool gives_pose =
        component == WG_TRANSFORM || (component == WG_MESH && !node->components[WG_TRANSFORM]);
    bool is_move = block && gives_pose && node->components[component];
    bool is_placement = block && gives_pose && !is_move;
    if (block && !(bound && is_placement))
        take_pose(world, node, component, block, &motion);

    const wg_physics *old = node->components[WG_PHYSICS];
    if ((old ? old->simulation_hz : 0) != (physics ? physics->simulation_hz : 0))
        wg_touch(world, WG_DIRTY_MOVERS);
    if (component == WG_TRANSFORM && node->racer && !is_move)
        wg_touch(world, WG_DIRTY_TRACK); /* it races only while it has one */
    double radius = wg_ball_radius(node);
    free(node->components[component]);
    node->components[component] = block;

    if (!bound && (body != node->body || !wants_body))
        wg_body_replace(world, node, wants_body ? body : NULL);
    if (!bound && wants_body)
        wg_body_define(world, node);
    if (!bound && wants_body && component == WG_PHYSICS) {
        bool moves = physics->motion_type != WG_STATIC;
        body->motion.velocity = moves ? physics->velocity : V3_ZERO;
        body->motion.angular_velocity = moves ? physics->angular_velocity : V3_ZERO;
    }
    wg_node_set_pose(world, node, motion.position, motion.rotation);
    if (is_placement)
        wg_node_placed(world, node);
    else if (!is_move && (node->tags & WG_TAG_BALL) && !v3_equal(center, wg_ball_center(node)))
        wg_ball_placed(world, node);
    world->unchecked |= (node->tags & WG_TAG_BALL) && radius != wg_ball_radius(node);
    return WG_OK;
}

/* Takes `block` on success. */
static wg_status store(wg_world *world, wg_node *node, wg_component component, void *block) {
    if (component == WG_TRANSFORM || component == WG_MESH || component == WG_PHYSICS)
        return store_bodily(world, node, component, block);

    if (component == WG_WALL) {
        wg_segments *segments = block ? wg_segments_create(node, block) : NULL;
        if (block && !segments)
            return wg_fail_memory(world);
        wg_wall_replace(world, node, segments);
    } else if (component == WG_GATE && block) {
        WG_TRY(wg_gate_reserve(world, node, block));
    } else if (component == WG_GATE) {
        wg_gate_remove(world, node);
    } else if (component == WG_TRACK && block && !node->racer) {
        node->racer = wg_racer_create(world, node);
        if (!node->racer)
            return wg_fail_memory(world);
    }

    void *before = node->components[component];
    node->components[component] = block;
    if (component == WG_WAYPOINT || component == WG_TRACK)
        wg_touch(world, WG_DIRTY_TRACK | wg_track_dirt(node));
    world->unchecked |= !block; /* a waypoint may be left without its renderable */
    if (component == WG_GATE && block) {
        wg_gate_define(world, node, before);
    } else if (component == WG_TRACK && block) {
        wg_racer_edited(world, node, before);
    } else if (component == WG_TRACK) {
        wg_racer_destroy(node->racer);
        node->racer = NULL;
    }
    free(before);
    return WG_OK;
}

wg_status wg_set_component(wg_world *world, wg_entity entity, wg_component component,
                           const void *value) {
    wg_node *node;
    WG_TRY(wg_lookup_for_edit(world, entity, &node));
    WG_TRY(check_struct(world, component, value, value ? *(const size_t *)value : 0));
    wg_any_component ours;
    hand_over(component, &ours, wg_components[component].size, value);
    WG_TRY(wg_validate_component(world, node, component, &ours));

    void *block = copy_of(component, &ours);
    if (!block)
        return wg_fail_memory(world);
    wg_status status = store(world, node, component, block);
    if (status != WG_OK)
        free(block);
    return status;
}

wg_status wg_remove_component(wg_world *world, wg_entity entity, wg_component component) {
    wg_node *node;
    WG_TRY(wg_lookup_for_edit(world, entity, &node));
    WG_TRY(require_component(world, node, component));
    if (component == WG_TRANSFORM && node->components[WG_WAYPOINT])
        return wg_fail(world, WG_ERROR_STATE, "%s: its Waypoint needs its Transform6DOF",
                       node->name);
    return store(world, node, component, NULL);
}
