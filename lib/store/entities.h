/* Entities: their ids, names, order and lifetime. An id is a generation above a slot's index + 1.
 */
#ifndef WG_STORE_ENTITIES_H
#define WG_STORE_ENTITIES_H

#include "store/store.h"

/* NULL for a stale id. */
wg_node *wg_node_of(const wg_store *store, wg_entity entity);

/* NULL if there is none. */
wg_node *wg_node_named(const wg_store *store, const char *name);

/* Where a node of this order is in the scene, or belongs. */
size_t wg_scene_place(const wg_store *store, uint64_t order);

/* A new entity at the end of the scene or, given a gate, its flap right after it. */
wg_status wg_node_create(wg_store *store, const char *name, const wg_node *gate, wg_node **node);

/* The systems must have let go of it. */
void wg_node_destroy(wg_store *store, wg_node *node);

/* Frees a node that is in no list, or whose whole world is going. */
void wg_node_free(wg_store *store, wg_node *node);

/* Gives a node its id, from room that was reserved, and takes it back. */
void wg_slot_take(wg_store *store, wg_node *node);
void wg_slot_release(wg_store *store, const wg_node *node);

#endif
