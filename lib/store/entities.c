#include "store/entities.h"

#include "base/error.h"
#include <string.h>

wg_node *wg_node_of(const wg_store *store, wg_entity entity) {
    uint32_t index = (uint32_t)entity - 1;
    wg_node *node = index < store->slots.count ? store->slots.items[index].node : NULL;
    return node && node->id == entity ? node : NULL;
}

static uint64_t name_hash(const char *name) {
    uint64_t hash = 0;
    for (const char *at = name; *at; at++)
        hash = wg_hash(hash, (unsigned char)*at);
    return hash;
}

static bool has_name(const void *node, const void *name) {
    return strcmp(((const wg_node *)node)->name, name) == 0;
}

wg_node *wg_node_named(const wg_store *store, const char *name) {
    return wg_map_find_match(&store->names, name_hash(name), has_name, name);
}

static bool is_earlier(const void *node, const void *order) {
    return (*(wg_node *const *)node)->order < *(const uint64_t *)order;
}

size_t wg_scene_place(const wg_store *store, uint64_t order) {
    return WG_SEARCH(store->nodes, &order, is_earlier);
}

void wg_slot_take(wg_store *store, wg_node *node) {
    uint32_t number = store->first_free;
    if (number) {
        store->first_free = store->slots.items[number - 1].next_free;
    } else {
        store->slots.items[store->slots.count++] = (wg_slot){0};
        number = (uint32_t)store->slots.count;
    }
    wg_slot *slot = &store->slots.items[number - 1];
    slot->node = node;
    node->id = (wg_entity)++slot->generation << 32 | number;
}

void wg_slot_release(wg_store *store, const wg_node *node) {
    wg_slot *slot = &store->slots.items[(uint32_t)node->id - 1];
    slot->node = NULL;
    if (slot->generation < UINT32_MAX) {
        slot->next_free = store->first_free;
        store->first_free = (uint32_t)node->id;
    }
}

wg_status wg_node_create(wg_store *store, const char *name, const wg_node *gate, wg_node **node) {
    if (wg_node_named(store, name))
        return wg_fail(store->context, WG_ERROR_INVALID,
                       "%s: there is already an entity of this name%s", name,
                       gate ? ", which the gate needs for its flap" : "");
    size_t total = store->nodes.count + 1;
    size_t name_size = strlen(name) + 1;
    wg_node *made = NULL;
    if (WG_DEQUE_RESERVE(store->context, store->nodes, total) &&
        WG_RESERVE(store->context, store->slots, store->slots.count + 1) &&
        wg_map_reserve(store->context, &store->names, total))
        made = wg_allocate(store->context, sizeof *made + name_size);
    if (!made)
        return wg_fail_memory(store->context);

    memcpy(made->name, name, name_size);
    made->key = name_hash(name);
    made->is_flap = gate != NULL;
    /* Orders rise by two, which leaves room for a flap. */
    made->order = gate ? gate->order + 1 : (store->next_order += 2);
    size_t place = wg_scene_place(store, made->order);
    WG_INSERT(store->nodes, place, made);
    wg_slot_take(store, made);
    wg_map_add(&store->names, made->key, made);
    *node = made;
    return WG_OK;
}

void wg_node_free(wg_store *store, wg_node *node) {
    for (int i = 0; i < WG_COMPONENT_COUNT; i++)
        wg_release(store->context, node->components[i]);
    wg_release(store->context, node->other_tags);
    wg_release(store->context, node->json);
    wg_release(store->context, node);
}

void wg_node_destroy(wg_store *store, wg_node *node) {
    wg_outdate_node(store, node,
                    (node->components[WG_PHYSICS] ? WG_OUTDATED_MOVERS : 0) | wg_outdated_by(node));
    wg_map_remove(&store->names, node->key, node);
    wg_slot_release(store, node);
    size_t place = wg_scene_place(store, node->order);
    WG_DEQUE_ERASE(store->nodes, place);
    wg_node_free(store, node);
}
