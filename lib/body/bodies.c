#include "body/bodies.h"

#include "base/error.h"
#include "body/wall.h"

wg_status wg_collider_add(wg_bodies *bodies, wg_collider *collider, const wg_body_def *def) {
    if (!bodies->engine || (bodies->attached && collider->role != WG_ROLE_FLAP))
        return WG_OK;
    collider->handle = bodies->backend.add_body(bodies->engine, def);
    if (!collider->handle)
        return wg_fail(bodies->context, WG_ERROR_MEMORY,
                       "%s: out of memory for its body in the %s backend", collider->node->name,
                       bodies->backend.name);
    return WG_OK;
}

void wg_collider_drop(wg_bodies *bodies, wg_collider *collider) {
    if (collider->handle)
        bodies->backend.remove_body(bodies->engine, collider->handle);
    collider->handle = NULL;
}

static wg_status add_body(wg_bodies *bodies, wg_body *body) {
    if (body->collider.handle)
        return WG_OK;
    wg_body_def def = wg_body_fit(bodies, body);
    return body->floor && wg_is_planar(bodies) ? WG_OK
                                               : wg_collider_add(bodies, &body->collider, &def);
}

/* An engine may solve in the order that bodies were added, and a loaded save adds them in scene
 * order. So every body after a missing one is added again. */
static void keep_scene_order(wg_bodies *bodies) {
    size_t first_missing = 0;
    while (first_missing < bodies->movers.count &&
           bodies->movers.items[first_missing]->collider.handle)
        first_missing++;
    for (size_t i = bodies->movers.count; !bodies->attached && i-- > first_missing;)
        wg_collider_drop(bodies, &bodies->movers.items[i]->collider);
}

static wg_status rebuild_movers(wg_bodies *bodies) {
    bodies->movers.count = bodies->posed.count = 0;
    bodies->simulation_hz = 0;
    WG_EACH (i, bodies->store->nodes) {
        wg_node *node = bodies->store->nodes.items[i];
        wg_body *body = node->body;
        const wg_physics *physics = node->components[WG_PHYSICS];
        if (physics && bodies->simulation_hz == 0)
            bodies->simulation_hz = physics->simulation_hz;
        if (wg_body_moves(body) && !body->collider.handle)
            wg_body_fit(bodies, body);
        if (wg_body_moves(body) && !(body->floor && wg_is_planar(bodies))) {
            if (!WG_RESERVE(bodies->context, bodies->movers, bodies->movers.count + 1))
                return wg_fail_memory(bodies->context);
            bodies->movers.items[bodies->movers.count++] = body;
        } else if (wg_body_moves(body) || node->racer || (node->tags & WG_TAG_BALL)) {
            if (!WG_RESERVE(bodies->context, bodies->posed, bodies->posed.count + 1))
                return wg_fail_memory(bodies->context);
            bodies->posed.items[bodies->posed.count++] = node;
        }
    }
    keep_scene_order(bodies);
    WG_EACH (i, bodies->movers)
        WG_TRY(add_body(bodies, bodies->movers.items[i]));
    return WG_OK;
}

static wg_status list_fixed(wg_bodies *bodies, wg_collider *collider) {
    if (!WG_RESERVE(bodies->context, bodies->fixed, bodies->fixed.count + 1))
        return wg_fail_memory(bodies->context);
    bodies->fixed.items[bodies->fixed.count++] = collider;
    return WG_OK;
}

static wg_status add_fixed(wg_bodies *bodies, wg_node *node) {
    if (node->body && !wg_body_moves(node->body)) {
        WG_TRY(add_body(bodies, node->body));
        if (!(node->body->floor && wg_is_planar(bodies)))
            WG_TRY(list_fixed(bodies, &node->body->collider));
    }
    for (size_t i = 0; node->wall && i < node->wall->count; i++) {
        const wg_wall *wall = node->components[WG_WALL];
        WG_TRY(wg_segment_add(bodies, &node->wall->items[i], wall->height));
        WG_TRY(list_fixed(bodies, &node->wall->items[i]));
    }
    return WG_OK;
}

static wg_status rebuild_fixed(wg_bodies *bodies) {
    bodies->fixed.count = bodies->fixed_checked = 0;
    WG_EACH (i, bodies->store->nodes)
        WG_TRY(add_fixed(bodies, bodies->store->nodes.items[i]));
    if (!wg_tree_resize(bodies->context, &bodies->fixed_tree, bodies->fixed.count))
        return wg_fail_memory(bodies->context);
    WG_EACH (i, bodies->fixed)
        bodies->fixed_tree.item_bounds[i] = wg_convex_bounds(&bodies->fixed.items[i]->convex);
    wg_tree_build(&bodies->fixed_tree);
    return WG_OK;
}

wg_status wg_bodies_rebuild(wg_bodies *bodies) {
    if (bodies->store->outdated & WG_OUTDATED_MOVERS)
        WG_TRY(rebuild_movers(bodies));
    if (bodies->store->outdated & WG_OUTDATED_FIXED)
        WG_TRY(rebuild_fixed(bodies));
    bodies->store->outdated &= ~(unsigned)(WG_OUTDATED_MOVERS | WG_OUTDATED_FIXED);
    return WG_OK;
}

void wg_bodies_leave_engine(wg_bodies *bodies) {
    for (size_t i = bodies->store->nodes.count; i-- > 0;) {
        wg_node *node = bodies->store->nodes.items[i];
        for (size_t part = node->wall ? node->wall->count : 0; part-- > 0;)
            wg_collider_drop(bodies, &node->wall->items[part]);
        if (node->body && !node->body->bound)
            wg_collider_drop(bodies, &node->body->collider);
    }
}

void wg_bodies_free(wg_bodies *bodies) {
    WG_EACH (i, bodies->store->nodes) {
        wg_release(bodies->context, bodies->store->nodes.items[i]->body);
        wg_release(bodies->context, bodies->store->nodes.items[i]->wall);
    }
    wg_release(bodies->context, bodies->movers.items);
    wg_release(bodies->context, bodies->posed.items);
    wg_release(bodies->context, bodies->fixed.items);
    wg_tree_free(bodies->context, &bodies->fixed_tree);
}
