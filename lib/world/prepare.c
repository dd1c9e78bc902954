/* Rebuilds what edits have outdated: the lists, the spatial indexes and the engine's bodies. */
#include "gate/gate.h"
#include "gate/strips.h"
#include "track/track.h"

static wg_status add_to_engine(wg_world *world, wg_collider *collider, const wg_body_def *def) {
    if (!world->engine || (world->attached && collider->role != WG_ROLE_FLAP))
        return WG_OK;
    collider->handle = world->backend.add_body(world->engine, def);
    if (!collider->handle)
        return wg_fail(world, WG_ERROR_MEMORY, "%s: out of memory for its body in the %s backend",
                       collider->node->name, world->backend.name);
    return WG_OK;
}

static wg_status add_body(wg_world *world, wg_body *body) {
    if (body->collider.handle)
        return WG_OK;
    wg_body_def def = wg_body_fit(world, body);
    return body->floor && wg_is_planar(world) ? WG_OK : add_to_engine(world, &body->collider, &def);
}

static wg_status add_segment(wg_world *world, wg_collider *collider, double height) {
    if (collider->handle)
        return WG_OK;
    wg_body_def def = wg_segment_fit(world, collider, height);
    return add_to_engine(world, collider, &def);
}

/* An engine may solve in the order that bodies were added, and a loaded save adds them in scene
 * order. So every body after a missing one is added again. */
static void keep_scene_order(wg_world *world) {
    size_t first_missing = 0;
    while (first_missing < world->movers.count &&
           world->movers.items[first_missing]->collider.handle)
        first_missing++;
    for (size_t i = world->movers.count; !world->attached && i-- > first_missing;)
        wg_collider_drop(world, &world->movers.items[i]->collider);
}

static wg_status rebuild_movers(wg_world *world) {
    world->movers.count = world->loose.count = 0;
    world->simulation_hz = 0;
    WG_EACH (i, world->nodes) {
        wg_node *node = world->nodes.items[i];
        wg_body *body = node->body;
        const wg_physics *physics = node->components[WG_PHYSICS];
        if (physics && world->simulation_hz == 0)
            world->simulation_hz = physics->simulation_hz;
        if (wg_body_moves(body) && !body->collider.handle)
            wg_body_fit(world, body);
        if (wg_body_moves(body) && !(body->floor && wg_is_planar(world))) {
            if (!WG_RESERVE(world->movers, world->movers.count + 1))
                return wg_fail_memory(world);
            world->movers.items[world->movers.count++] = body;
        } else if (wg_body_moves(body) || node->racer || (node->tags & WG_TAG_BALL)) {
            if (!WG_RESERVE(world->loose, world->loose.count + 1))
                return wg_fail_memory(world);
            world->loose.items[world->loose.count++] = node;
        }
    }
    keep_scene_order(world);
    WG_EACH (i, world->movers)
        WG_TRY(add_body(world, world->movers.items[i]));

    /* Room for a dense pile, so that steady frames allocate nothing. */
    size_t contacts = 4 * world->movers.count + 16;
    if (!wg_tree_resize(&world->mover_tree, world->movers.count) ||
        !WG_RESERVE(world->contacts, contacts) || !WG_RESERVE(world->pairs, contacts))
        return wg_fail_memory(world);
    return WG_OK;
}

static wg_status list_fixed(wg_world *world, wg_collider *collider) {
    if (!WG_RESERVE(world->fixed, world->fixed.count + 1))
        return wg_fail_memory(world);
    world->fixed.items[world->fixed.count++] = collider;
    return WG_OK;
}

static wg_status add_fixed(wg_world *world, wg_node *node) {
    if (node->body && !wg_body_moves(node->body)) {
        WG_TRY(add_body(world, node->body));
        if (!(node->body->floor && wg_is_planar(world)))
            WG_TRY(list_fixed(world, &node->body->collider));
    }
    for (size_t i = 0; node->wall && i < node->wall->count; i++) {
        const wg_wall *wall = node->components[WG_WALL];
        WG_TRY(add_segment(world, &node->wall->items[i], wall->height));
        WG_TRY(list_fixed(world, &node->wall->items[i]));
    }
    if (node->gate && !node->is_flap) {
        WG_TRY(add_segment(world, &node->gate->collider, node->gate->def->height));
        WG_TRY(list_fixed(world, &node->gate->collider));
        if (!wg_gate_sync(world, node->gate))
            return wg_fail_memory(world);
    }
    return WG_OK;
}

static wg_status rebuild_fixed(wg_world *world) {
    world->fixed.count = 0;
    WG_EACH (i, world->nodes)
        WG_TRY(add_fixed(world, world->nodes.items[i]));
    if (!wg_tree_resize(&world->fixed_tree, world->fixed.count) || !wg_strips_rebuild(world))
        return wg_fail_memory(world);
    WG_EACH (i, world->fixed)
        world->fixed_tree.item_bounds[i] = wg_convex_bounds(&world->fixed.items[i]->convex);
    wg_tree_build(&world->fixed_tree);
    return WG_OK;
}

wg_status wg_rebuild(wg_world *world) {
    WG_EACH (i, world->balls)
        world->balls.items[i].shortlist.current = false;
    if (world->dirty & WG_DIRTY_MOVERS)
        WG_TRY(rebuild_movers(world));
    if (world->dirty & WG_DIRTY_TRACK)
        WG_TRY(wg_race_rebuild(world));
    world->dirty &= WG_DIRTY_FIXED;

    /* Only flaps change an attached engine. A query made while it is locked can do without them. */
    if (world->dirty && !(world->attached && world->backend.locked(world->engine))) {
        WG_TRY(rebuild_fixed(world));
        world->dirty = 0;
    }
    return WG_OK;
}
