/* Finding entities by name. */
#ifndef WG_STORE_NAMES_H
#define WG_STORE_NAMES_H

#include "store/store.h"

wg_node *wg_node_named(const wg_store *store, const char *name);
bool wg_names_reserve(wg_store *store, size_t total);
void wg_names_add(wg_store *store, const wg_node *node);
void wg_names_remove(wg_store *store, const wg_node *node);
void wg_names_refill(wg_store *store);

#endif
