#include "world/adopt.h"

#include "body/pose.h"
#include "gate/carrier.h"
#include "gate/platform.h"
#include "store/entities.h"
#include "store/events.h"
#include "world/bind.h"
#include "world/build.h"
#include "world/engine.h"
#include "world/motion.h"
#include "world/references.h"
#include <string.h>

/* Gives the staged entities ids from the live world's slots: the same id for the same name. */
static bool carry_ids(const wg_world *world, wg_world *staged) {
    if (!world->store.slots.count)
        return true;
    if (!WG_RESERVE(&staged->context, staged->store.slots,
                    world->store.slots.count + staged->store.nodes.count))
        return false;
    wg_references_to_orders(&staged->store);
    memcpy(staged->store.slots.items, world->store.slots.items,
           world->store.slots.count * sizeof(wg_slot));
    staged->store.slots.count = world->store.slots.count;
    staged->store.first_free = world->store.first_free;

    WG_EACH (i, staged->store.nodes) {
        wg_node *node = staged->store.nodes.items[i];
        const wg_node *old = wg_node_named(&world->store, node->name);
        node->id = old ? old->id : WG_NO_ENTITY;
        if (old)
            staged->store.slots.items[(uint32_t)old->id - 1].node = node;
    }
    WG_EACH (i, world->store.nodes) {
        const wg_node *old = world->store.nodes.items[i];
        if (staged->store.slots.items[(uint32_t)old->id - 1].node == old)
            wg_slot_release(&staged->store, old);
    }
    WG_EACH (i, staged->store.nodes)
        if (!staged->store.nodes.items[i]->id)
            wg_slot_take(&staged->store, staged->store.nodes.items[i]);
    wg_references_to_ids(&staged->store);
    return true;
}

static wg_status carry_bindings(const wg_world *world, wg_world *staged) {
    staged->bodies.adapter = world->bodies.adapter;
    staged->bodies.attached = staged->bodies.shares_engine = true;
    staged->gates.tick = world->gates.tick;
    staged->gates.step = world->gates.step;
    wg_enter_engine(staged, world->bodies.engine, world->bodies.planar);
    if (!wg_reserve_for_platforms(&staged->gates, &world->gates))
        return wg_fail_memory(&staged->context);
    WG_EACH (i, staged->store.nodes) {
        wg_node *node = staged->store.nodes.items[i];
        const wg_node *old = wg_node_named(&world->store, node->name);
        if (!old || !old->body || !old->body->bound || old->body->built || node->is_flap)
            continue;
        bool had_pose = wg_node_has_pose(node);
        wg_vec3 saved = wg_node_position(node);
        WG_TRY(wg_bind_node(staged, node, old->body->bound_to, old->body->outer_radius,
                            old->body->collider.restitution));
        if (!had_pose || !v3_equal(saved, wg_node_position(node)))
            wg_node_bound(staged, node);
    }
    return wg_check_carriers(&staged->gates, staged->bodies.planar);
}

static wg_status make_ready(const wg_world *world, wg_world *staged, const wg_backend *backend) {
    if (!carry_ids(world, staged))
        return wg_fail_memory(&staged->context);
    if (world->bodies.attached)
        WG_TRY(carry_bindings(world, staged));
    else
        WG_TRY(wg_use_backend(staged, backend                ? backend
                                      : world->bodies.engine ? &world->bodies.backend
                                                             : NULL));
    wg_outdate(&staged->store, WG_OUTDATED_ALL);
    staged->gates.needs_test = true;
    staged->build.on = world->build.on;
    WG_TRY(wg_build_all(staged));
    return wg_check(staged);
}

wg_status wg_adopt(wg_world *world, wg_world *staged, const wg_backend *backend) {
    WG_TRY(wg_require_unlocked(world));
    wg_status status = make_ready(world, staged, backend);
    if (status != WG_OK)
        return wg_report(world, status, staged->context.error);

    wg_seal_events(&world->store);
    wg_tell(world->store.observers, WG_WORLD_WILL_LOAD, NULL);
    wg_world old = *world;
    wg_world fresh = *staged;
    *world = fresh;
    *staged = old;
    wg_link_parts(world);
    wg_link_parts(staged);
    wg_hand_over_platforms(&world->gates, &staged->gates);
    world->bodies.shares_engine = false;
    staged->bodies.shares_engine = old.bodies.attached;

    /* Unpolled events and observers stay with the game's world. */
    world->store.events = old.store.events;
    staged->store.events = fresh.store.events;
    world->store.observers = old.store.observers;
    staged->store.observers = NULL;
    wg_tell(world->store.observers, WG_WORLD_LOADED, NULL);
    return WG_OK;
}
