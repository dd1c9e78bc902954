/* An entity's tags: the common ones as bits, and any others as text. */
#ifndef WG_STORE_TAGS_H
#define WG_STORE_TAGS_H

#include "store/store.h"

/* 0 for a tag that is not a common one. */
unsigned wg_tag_bit(const char *tag);
bool wg_node_has_tag(const wg_node *node, const char *tag);

/* NULL past the last. */
const char *wg_node_tag_at(const wg_node *node, size_t index);
wg_node *wg_first_node_tagged(const wg_store *store, const char *tag);

wg_status wg_add_other_tag(wg_store *store, wg_node *node, const char *tag);
void wg_remove_other_tag(wg_node *node, const char *tag);

#endif
