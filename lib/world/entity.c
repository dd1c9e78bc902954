/* Entities: their ids, order and lifetime. An id is a generation above a slot's index + 1. */
#include "gate/gate.h"
#include "track/track.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

wg_node *wg_node_of(const wg_world *world, wg_entity entity) {
    uint32_t index = (uint32_t)entity - 1;
    wg_node *node = world && index < world->slots.count ? world->slots.items[index].node : NULL;
    return node && node->id == entity ? node : NULL;
}

wg_status wg_lookup(wg_world *world, wg_entity entity, wg_node **node) {
    WG_REQUIRE(world, world);
    *node = wg_node_of(world, entity);
    if (!*node)
        return wg_fail(world, WG_ERROR_STALE,
                       "entity id %#" PRIx64 " is stale: it was removed, or never created", entity);
    return WG_OK;
}

wg_status wg_lookup_for_edit(wg_world *world, wg_entity entity, wg_node **node) {
    WG_TRY(wg_lookup(world, entity, node));
    if ((*node)->is_flap)
        return wg_fail(world, WG_ERROR_STATE, "%s is a flap, which follows its gate: edit %s",
                       (*node)->name, (*node)->gate->node->name);
    return wg_require_unlocked(world);
}

/* Where a node of this order is in the scene, or belongs. */
static size_t place_of(const wg_world *world, uint64_t order) {
    size_t low = 0;
    for (size_t high = world->nodes.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (world->nodes.items[middle]->order < order)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void wg_slot_take(wg_world *world, wg_node *node) {
    uint32_t number = world->first_free;
    if (number) {
        world->first_free = world->slots.items[number - 1].next_free;
    } else {
        world->slots.items[world->slots.count++] = (wg_slot){0};
        number = (uint32_t)world->slots.count;
    }
    wg_slot *slot = &world->slots.items[number - 1];
    slot->node = node;
    node->id = (wg_entity)++slot->generation << 32 | number;
}

void wg_slot_release(wg_world *world, const wg_node *node) {
    wg_slot *slot = &world->slots.items[(uint32_t)node->id - 1];
    slot->node = NULL;
    if (slot->generation < UINT32_MAX) {
        slot->next_free = world->first_free;
        world->first_free = (uint32_t)node->id;
    }
}

wg_status wg_node_create(wg_world *world, const char *name, const wg_node *gate, wg_node **node) {
    if (wg_node_named(world, name))
        return wg_fail(world, WG_ERROR_INVALID, "%s: there is already an entity of this name%s",
                       name, gate ? ", which the gate needs for its flap" : "");
    size_t total = world->nodes.count + 1;
    size_t name_size = strlen(name) + 1;
    wg_node *made = NULL;
    if (WG_RESERVE(world->nodes, total) && WG_RESERVE(world->slots, world->slots.count + 1) &&
        wg_names_reserve(world, total))
        made = calloc(1, sizeof *made + name_size);
    if (!made)
        return wg_fail_memory(world);

    memcpy(made->name, name, name_size);
    made->is_flap = gate != NULL;
    /* Orders rise by two, which leaves room for a flap. */
    made->order = gate ? gate->order + 1 : (world->next_order += 2);
    size_t place = place_of(world, made->order);
    WG_INSERT(world->nodes, place, made);
    wg_slot_take(world, made);
    wg_names_add(world, made);
    *node = made;
    return WG_OK;
}

void wg_node_free(wg_node *node) {
    for (int i = 0; i < WG_COMPONENT_COUNT; i++)
        free(node->components[i]);
    if (node->gate && !node->is_flap)
        wg_gate_free(node->gate);
    if (node->racer)
        wg_racer_destroy(node->racer);
    free(node->body);
    free(node->wall);
    free(node->other_tags);
    free(node->json);
    free(node);
}

void wg_node_destroy(wg_world *world, wg_node *node) {
    if (node->gate && !node->is_flap)
        wg_gate_remove(world, node);
    if (node->tags & WG_TAG_BALL)
        wg_ball_remove(world, node);
    wg_body_replace(world, node, NULL);
    wg_wall_replace(world, node, NULL);
    wg_touch(world, (node->components[WG_PHYSICS] ? WG_DIRTY_MOVERS : 0) | wg_track_dirt(node));

    wg_names_remove(world, node);
    wg_slot_release(world, node);
    size_t place = place_of(world, node->order);
    WG_ERASE(world->nodes, place);
    wg_node_free(node);
}

wg_status wg_entity_create(wg_world *world, const char *name, wg_entity *entity) {
    WG_REQUIRE(world, world);
    WG_REQUIRE(world, entity);
    if (world->nodes.count - world->gates.count >= WG_MAX_ENTITIES)
        return wg_fail(world, WG_ERROR_LIMIT, "a world holds at most 200,000 entities");
    char made_up[32];
    for (uint64_t number = world->next_order / 2 + 1; !name; number++) {
        (void)snprintf(made_up, sizeof made_up, "entity_%" PRIu64, number);
        if (!wg_node_named(world, made_up))
            name = made_up;
    }
    if (!*name || !wg_is_utf8(name))
        return wg_fail(world, WG_ERROR_INVALID, "an entity's name must be UTF-8, and not empty");

    wg_node *node;
    WG_TRY(wg_node_create(world, name, NULL, &node));
    *entity = node->id;
    return WG_OK;
}

wg_status wg_entity_remove(wg_world *world, wg_entity entity) {
    wg_node *node;
    WG_TRY(wg_lookup_for_edit(world, entity, &node));
    wg_node_destroy(world, node);
    return WG_OK;
}

bool wg_entity_exists(const wg_world *world, wg_entity entity) {
    return wg_node_of(world, entity) != NULL;
}

const char *wg_entity_name(const wg_world *world, wg_entity entity) {
    const wg_node *node = wg_node_of(world, entity);
    return node ? node->name : NULL;
}

wg_entity wg_entity_parent(const wg_world *world, wg_entity entity) {
    const wg_node *node = wg_node_of(world, entity);
    return node && node->is_flap ? node->gate->node->id : WG_NO_ENTITY;
}

size_t wg_entity_count(const wg_world *world) {
    return world ? world->nodes.count : 0;
}

wg_entity wg_entity_at(const wg_world *world, size_t index) {
    return index < wg_entity_count(world) ? world->nodes.items[index]->id : WG_NO_ENTITY;
}
