#include "world/bind.h"

#include "body/pose.h"
#include "gate/placing.h"
#include "gate/riders.h"
#include "world/build.h"
#include "world/motion.h"
#include <string.h>

wg_status wg_bind_node(wg_world *world, wg_node *node, wg_handle handle, double radius,
                       double restitution) {
    wg_body *body =
        wg_reserve_rider(&world->gates) ? wg_allocate(&world->context, sizeof *body) : NULL;
    if (!body)
        return wg_fail_memory(&world->context);
    wg_outline outline;
    wg_engine_outline(&world->bodies, handle, 0, V3_ZERO, &outline);
    radius = outline.count ? outline.size.inner : radius;

    body->bound = true;
    body->bound_to = handle;
    body->collider.restitution = restitution;
    body->form.radius = body->inner_radius = body->outer_radius = radius;
    /* A planar engine has no y: its body rests on the table, unless the entity says otherwise. */
    body->motion.position.y = wg_node_has_pose(node) ? wg_ball_center(node).y : radius;
    body->motion = wg_bound_motion(&world->bodies, body);
    wg_body_replace(&world->bodies, node, body);
    wg_rider_rebound(&world->gates, node);
    return WG_OK;
}

wg_status wg_refuse_runaway(wg_world *world, const wg_node *node) {
    return wg_fail(&world->context, WG_ERROR_INVALID,
                   "%s: its body's position or velocity is not finite, or is over 1e9", node->name);
}

static wg_status require_unbuilt(wg_world *world, const wg_node *node) {
    if (wg_has_built_body(node))
        return wg_fail(&world->context, WG_ERROR_STATE,
                       "%s is bound to a body that waygate built: remove its Physics, or turn off "
                       "autoCreate",
                       node->name);
    return WG_OK;
}

wg_status wg_bind(wg_world *world, wg_entity entity, wg_handle body, double radius,
                  double restitution) {
    wg_node *node;
    WG_TRY(wg_lookup_for_edit(world, entity, &node));
    WG_REQUIRE(world, body);
    WG_TRY(require_unbuilt(world, node));
    if (!world->bodies.attached)
        return wg_fail(&world->context, WG_ERROR_STATE,
                       "only an attached world binds a game's bodies");
    if (!(radius >= 0 && radius <= WG_MAX_COORDINATE && restitution >= 0 && restitution <= 1000))
        return wg_fail(
            &world->context, WG_ERROR_INVALID,
            "%s: found the radius %g and restitution %g, expected 0 to 1e9 and 0 to 1000",
            node->name, radius, restitution);
    wg_motion motion = wg_bound_motion(&world->bodies, &(wg_body){.bound_to = body});
    if (!wg_motion_in_range(&motion))
        return wg_refuse_runaway(world, node);
    wg_tell(world->store.observers, WG_NODE_WILL_CHANGE, node);
    wg_status status = wg_bind_node(world, node, body, radius, restitution);
    wg_tell(world->store.observers, WG_NODE_CHANGED, node);
    WG_TRY(status);
    wg_build_edited(world, node, WG_PHYSICS);
    wg_node_bound(world, node);
    return WG_OK;
}

void wg_unbind_node(wg_world *world, wg_node *node) {
    wg_motion last = node->body->motion;
    const wg_physics *physics = node->components[WG_PHYSICS];
    /* Its Physics counts again, as after a save and a load, in memory that is already there. */
    *node->body = (wg_body){.collider.node = node};
    if (physics && physics->auto_create)
        wg_body_define(&world->bodies, node);
    else
        wg_body_replace(&world->bodies, node, NULL);
    wg_rider_rebound(&world->gates, node);
    if (!wg_body_moves(node->body) && !(node->tags & WG_TAG_BALL))
        wg_rider_remove(&world->gates, node);
    wg_node_set_pose(&world->bodies, node, last.position, last.rotation);
}

wg_status wg_unbind(wg_world *world, wg_entity entity) {
    wg_node *node;
    WG_TRY(wg_lookup_for_edit(world, entity, &node));
    if (!node->body || !node->body->bound)
        return wg_fail(&world->context, WG_ERROR_STATE, "%s has no bound body", node->name);
    WG_TRY(require_unbuilt(world, node));
    wg_tell(world->store.observers, WG_NODE_WILL_CHANGE, node);
    wg_unbind_node(world, node);
    wg_tell(world->store.observers, WG_NODE_CHANGED, node);
    wg_build_edited(world, node, WG_PHYSICS);
    wg_rider_placed(&world->gates, node);
    return WG_OK;
}

void *wg_attached_engine(const wg_world *world, const char *name) {
    bool matches =
        world && name && world->bodies.attached && strcmp(world->bodies.adapter.name, name) == 0;
    return matches ? world->bodies.engine : NULL;
}
