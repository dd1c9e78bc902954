#include "store/names.h"

#include "base/stream.h"
#include <string.h>

/* The cell that holds this name, or the empty one where it belongs. */
static size_t cell_of(const wg_store *store, const char *name) {
    uint64_t hash = 0;
    for (const char *at = name; *at; at++)
        hash = wg_hash(hash, (unsigned char)*at);
    size_t cell = hash & (store->name_capacity - 1);
    while (store->names[cell] &&
           strcmp(store->slots.items[store->names[cell] - 1].node->name, name) != 0)
        cell = (cell + 1) & (store->name_capacity - 1);
    return cell;
}

wg_node *wg_node_named(const wg_store *store, const char *name) {
    uint32_t slot = store->name_capacity ? store->names[cell_of(store, name)] : 0;
    return slot ? store->slots.items[slot - 1].node : NULL;
}

void wg_names_add(wg_store *store, const wg_node *node) {
    store->names[cell_of(store, node->name)] = (uint32_t)node->id;
}

void wg_names_remove(wg_store *store, const wg_node *node) {
    size_t cell = cell_of(store, node->name);
    store->names[cell] = 0;
    /* The names that probed past this cell must find a place again. */
    for (uint32_t slot; (slot = store->names[cell = (cell + 1) & (store->name_capacity - 1)]);) {
        store->names[cell] = 0;
        wg_names_add(store, store->slots.items[slot - 1].node);
    }
}

void wg_names_refill(wg_store *store) {
    if (store->names)
        memset(store->names, 0, store->name_capacity * sizeof *store->names);
    WG_EACH (i, store->nodes)
        wg_names_add(store, store->nodes.items[i]);
}

bool wg_names_reserve(wg_store *store, size_t total) {
    if (2 * total <= store->name_capacity)
        return true;
    size_t capacity = store->name_capacity ? 2 * store->name_capacity : 16;
    uint32_t *names = wg_allocate(store->context, capacity * sizeof *names);
    if (!names)
        return false;
    wg_release(store->context, store->names);
    store->names = names;
    store->name_capacity = capacity;
    wg_names_refill(store);
    return true;
}
