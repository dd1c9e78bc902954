/* A bounding-box tree for items that come, go and move one at a time, each in logarithmic time.
 * Its shape follows its history, so no result may depend on the order in which it gives items. */
#ifndef WG_GEOMETRY_LIVE_TREE_H
#define WG_GEOMETRY_LIVE_TREE_H

#include "base/list.h"
#include "geometry/tree.h"

typedef struct wg_live_node {
    wg_bounds bounds;
    void *item;           /* NULL in a branch */
    uint32_t parent;      /* or the next free node */
    uint32_t children[2]; /* of a branch */
    uint32_t after;       /* where a walk goes on, after this node and all below it; or 0 */
    uint32_t height;      /* 0 for a leaf */
} wg_live_node;

/* Node 0 is not used, so that it can mean none. */
typedef struct wg_live_tree {
    WG_LIST(wg_live_node) nodes;
    uint32_t root, first_free;
    size_t item_count;
} wg_live_tree;

/* Makes room for one more item. */
bool wg_live_tree_reserve(const wg_context *context, wg_live_tree *tree);

/* Gives the item's leaf, which stays the same until it is removed. */
uint32_t wg_live_tree_add(wg_live_tree *tree, void *item, const wg_bounds *bounds);
void wg_live_tree_remove(wg_live_tree *tree, uint32_t leaf);
void wg_live_tree_move(wg_live_tree *tree, uint32_t leaf, const wg_bounds *bounds);

/* The next item that overlaps `query`, or NULL. *cursor starts at 0. */
static inline void *wg_live_tree_next(const wg_live_tree *tree, const wg_bounds *query,
                                      uint32_t *cursor) {
    for (uint32_t at = *cursor ? tree->nodes.items[*cursor].after : tree->root; at;) {
        const wg_live_node *node = &tree->nodes.items[at];
        if (!wg_bounds_overlap(&node->bounds, query)) {
            at = node->after;
        } else if (!node->item) {
            at = node->children[0];
        } else {
            *cursor = at;
            return node->item;
        }
    }
    *cursor = tree->root;
    return NULL;
}

#endif
