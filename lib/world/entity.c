/* The public calls on entities. */
#include "base/utf8.h"
#include "gate/carrier.h"
#include "gate/riders.h"
#include "store/entities.h"
#include "world/build.h"
#include "world/component.h"

#include <inttypes.h>
#include <stdio.h>

wg_status wg_entity_create(wg_world *world, const char *name, wg_entity *entity) {
    WG_REQUIRE(world, world);
    WG_REQUIRE(world, entity);
    if (world->store.nodes.count - world->gates.all.count >= WG_MAX_ENTITIES)
        return wg_fail(&world->context, WG_ERROR_LIMIT, "a world holds at most 200,000 entities");
    char made_up[32];
    for (uint64_t number = world->store.next_order / 2 + 1; !name; number++) {
        (void)snprintf(made_up, sizeof made_up, "entity_%" PRIu64, number);
        if (!wg_node_named(&world->store, made_up))
            name = made_up;
    }
    if (!*name || !wg_is_utf8(name))
        return wg_fail(&world->context, WG_ERROR_INVALID,
                       "an entity's name must be UTF-8, and not empty");

    wg_node *node;
    WG_TRY(wg_node_create(&world->store, name, NULL, &node));
    *entity = node->id;
    return WG_OK;
}

static void remove_node(wg_world *world, wg_node *node) {
    wg_tell(world->store.observers, WG_NODE_WILL_GO, node);
    wg_rider_remove(&world->gates, node);
    wg_unbuild(world, node);
    wg_body_replace(&world->bodies, node, NULL);
    wg_strip_components(world, node);
    wg_node_destroy(&world->store, node);
}

/* With the gates that it carries, and those that they carry, outermost first. */
wg_status wg_entity_remove(wg_world *world, wg_entity entity) {
    wg_node *root;
    WG_TRY(wg_lookup_for_edit(world, entity, &root));
    if (root->gate) /* it may ride on what it carries */
        WG_TRY(wg_remove_component(world, entity, WG_GATE));
    for (wg_node *node = root; node;) {
        const wg_gate_state *carried = wg_gate_carried_by(&world->gates, node);
        wg_node *next = carried ? carried->node : node->gate ? node->gate->carrier : NULL;
        if (!carried)
            remove_node(world, node);
        node = next;
    }
    return WG_OK;
}

bool wg_entity_exists(const wg_world *world, wg_entity entity) {
    return world && wg_node_of(&world->store, entity) != NULL;
}

const char *wg_entity_name(const wg_world *world, wg_entity entity) {
    const wg_node *node = world ? wg_node_of(&world->store, entity) : NULL;
    return node ? node->name : NULL;
}

wg_entity wg_entity_parent(const wg_world *world, wg_entity entity) {
    const wg_node *node = world ? wg_node_of(&world->store, entity) : NULL;
    return node && node->is_flap ? node->gate->node->id : WG_NO_ENTITY;
}

size_t wg_entity_count(const wg_world *world) {
    return world ? world->store.nodes.count : 0;
}

wg_entity wg_entity_at(const wg_world *world, size_t index) {
    return index < wg_entity_count(world) ? world->store.nodes.items[index]->id : WG_NO_ENTITY;
}

wg_entity wg_entity_find(const wg_world *world, const char *name) {
    const wg_node *node = world && name ? wg_node_named(&world->store, name) : NULL;
    return node ? node->id : WG_NO_ENTITY;
}
