#include "world/bind.h"

#include "body/pose.h"
#include "gate/balls.h"
#include "world/build.h"
#include "world/motion.h"
#include <string.h>

/* A body, with room for the game's id for it. */
typedef struct bound_body {
    wg_body body;
    uint64_t id;
} bound_body;

wg_status wg_bind_node(wg_world *world, wg_node *node, void *handle, double radius,
                       double restitution) {
    bound_body *record = wg_allocate(&world->context, sizeof *record);
    if (!record)
        return wg_fail_memory(&world->context);
    if (world->bodies.backend.body_ids)
        handle = memcpy(&record->id, handle, sizeof record->id);
    wg_figure figure = {.inner = radius};
    wg_measure(&world->bodies, handle, NULL, &figure);
    radius = figure.inner;

    wg_body *body = &record->body;
    body->bound = true;
    body->collider.handle = handle;
    body->collider.restitution = restitution;
    body->form.radius = body->inner_radius = body->outer_radius = radius;
    /* A planar engine has no y: its body rests on the table, unless the entity says otherwise. */
    body->motion.position.y = wg_node_has_pose(node) ? wg_ball_center(node).y : radius;
    body->motion = wg_bound_motion(&world->bodies, body);
    if (node->body && node->body->bound)
        wg_gates_unbinding(&world->gates, node);
    wg_body_replace(&world->bodies, node, body);
    wg_gates_bound(&world->gates, node);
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

wg_status wg_bind(wg_world *world, wg_entity entity, void *body, double radius,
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
    wg_motion motion = wg_bound_motion(&world->bodies, &(wg_body){.collider.handle = body});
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
    wg_gates_unbinding(&world->gates, node);
    /* Its Physics counts again, as after a save and a load, in memory that is already there. */
    *node->body = (wg_body){.collider.node = node};
    if (physics && physics->auto_create)
        wg_body_define(&world->bodies, node);
    else
        wg_body_replace(&world->bodies, node, NULL);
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
    if (node->tags & WG_TAG_BALL)
        wg_ball_placed(&world->gates, node);
    return WG_OK;
}

void *wg_attached_engine(const wg_world *world, const char *name) {
    bool matches =
        world && name && world->bodies.attached && strcmp(world->bodies.backend.name, name) == 0;
    return matches ? world->bodies.engine : NULL;
}
