/* Replaces a live world's contents, all or nothing. */
#include "gate/gate.h"

#include <string.h>

/* Gives the staged entities ids from the live world's slots: the same id for the same name. */
static bool carry_ids(const wg_world *world, wg_world *staged) {
    if (!world->slots.count)
        return true;
    if (!WG_RESERVE(staged->slots, world->slots.count + staged->nodes.count))
        return false;
    memcpy(staged->slots.items, world->slots.items, world->slots.count * sizeof(wg_slot));
    staged->slots.count = world->slots.count;
    staged->first_free = world->first_free;

    WG_EACH (i, staged->nodes) {
        wg_node *node = staged->nodes.items[i];
        const wg_node *old = wg_node_named(world, node->name);
        node->id = old ? old->id : WG_NO_ENTITY;
        if (old)
            staged->slots.items[(uint32_t)old->id - 1].node = node;
    }
    WG_EACH (i, world->nodes) {
        const wg_node *old = world->nodes.items[i];
        if (staged->slots.items[(uint32_t)old->id - 1].node == old)
            wg_slot_release(staged, old);
    }
    WG_EACH (i, staged->nodes)
        if (!staged->nodes.items[i]->id)
            wg_slot_take(staged, staged->nodes.items[i]);
    wg_names_refill(staged);
    return true;
}

static wg_status carry_bindings(const wg_world *world, wg_world *staged) {
    staged->backend = world->backend;
    staged->engine = world->engine;
    staged->attached = staged->shares_engine = true;
    WG_EACH (i, staged->nodes) {
        wg_node *node = staged->nodes.items[i];
        const wg_node *old = wg_node_named(world, node->name);
        if (!old || !old->body || !old->body->bound || node->is_flap)
            continue;
        bool had_pose = wg_node_has_pose(node);
        wg_vec3 saved = wg_node_position(node);
        WG_TRY(wg_bind_node(staged, node, old->body->collider.handle, old->body->outer_radius,
                            old->body->collider.restitution));
        if (!had_pose || !v3_equal(saved, wg_node_position(node)))
            wg_node_placed(staged, node);
    }
    return WG_OK;
}

static wg_status make_ready(const wg_world *world, wg_world *staged, const wg_backend *backend) {
    if (!carry_ids(world, staged))
        return wg_fail_memory(staged);
    if (world->attached)
        WG_TRY(carry_bindings(world, staged));
    else
        WG_TRY(wg_use_backend(staged, backend ? backend : world->engine ? &world->backend : NULL));
    wg_touch(staged, WG_DIRTY_ALL);
    staged->retest = true;
    return wg_check(staged);
}

wg_status wg_adopt(wg_world *world, wg_world *staged, const wg_backend *backend) {
    WG_TRY(wg_require_unlocked(world));
    wg_status status = make_ready(world, staged, backend);
    if (status != WG_OK)
        return wg_report(world, status, staged->error);

    wg_seal_events(world);
    wg_world old = *world;
    wg_world fresh = *staged;
    *world = fresh;
    *staged = old;
    world->shares_engine = false;
    staged->shares_engine = old.attached;

    /* Unpolled events stay with the game's world. */
    world->events = old.events;
    world->enabled_events = old.enabled_events;
    world->events_polled = old.events_polled;
    world->events_sealed = old.events.count;
    staged->events = fresh.events;
    return WG_OK;
}
