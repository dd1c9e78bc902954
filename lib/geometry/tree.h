/* A bounding-box tree over numbered items: what is near what. */
#ifndef WG_GEOMETRY_TREE_H
#define WG_GEOMETRY_TREE_H

#include "base/context.h"

#include <waygate/internal/vec.h>

typedef struct wg_bounds {
    wg_vec3 low, high;
} wg_bounds;

/* Branches are in depth-first order, so a search needs no stack. */
typedef struct wg_branch {
    wg_bounds bounds;
    uint32_t skip; /* the first branch that is not below this one */
    uint32_t item; /* for a leaf; WG_NO_ITEM otherwise */
} wg_branch;

#define WG_NO_ITEM UINT32_MAX

typedef struct wg_tree {
    wg_bounds *item_bounds; /* filled by the caller before a build or a refit */
    wg_branch *branches;
    uint32_t *sorted; /* scratch for a build */
    uint32_t item_count, branch_count, capacity;
} wg_tree;

/* Makes room for this many items, and empties the tree. On failure it is as it was. */
bool wg_tree_resize(const wg_context *context, wg_tree *tree, size_t item_count);
void wg_tree_free(const wg_context *context, wg_tree *tree);

/* Neither allocates. A refit keeps the shape of the last build: cheaper, and slower to search. */
void wg_tree_build(wg_tree *tree);
void wg_tree_refit(wg_tree *tree);

/* Leaves the items before `first` as a build of just those made them, and puts the rest under a
 * second root. Gives that root's index. */
uint32_t wg_tree_build_from(wg_tree *tree, uint32_t first);

static inline bool wg_bounds_overlap(const wg_bounds *a, const wg_bounds *b) {
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.z <= b->high.z &&
           b->low.z <= a->high.z && a->low.y <= b->high.y && b->low.y <= a->high.y;
}

static inline bool wg_bounds_contain(const wg_bounds *outer, const wg_bounds *inner) {
    return outer->low.x <= inner->low.x && inner->high.x <= outer->high.x &&
           outer->low.z <= inner->low.z && inner->high.z <= outer->high.z &&
           outer->low.y <= inner->low.y && inner->high.y <= outer->high.y;
}

/* The box round two points, grown by a margin. */
static inline wg_bounds wg_bounds_between(wg_vec3 a, wg_vec3 b, double margin) {
    return (wg_bounds){
        {lesser(a.x, b.x) - margin, lesser(a.y, b.y) - margin, lesser(a.z, b.z) - margin},
        {greater(a.x, b.x) + margin, greater(a.y, b.y) + margin, greater(a.z, b.z) + margin}};
}

static inline wg_bounds wg_bounds_union(const wg_bounds *a, const wg_bounds *b) {
    return (wg_bounds){wg_bounds_between(a->low, b->low, 0).low,
                       wg_bounds_between(a->high, b->high, 0).high};
}

/* The next item that overlaps `query`, or WG_NO_ITEM. *cursor starts at 0, or at a branch to
 * leave out all before it. */
static inline uint32_t wg_tree_next(const wg_tree *tree, const wg_bounds *query, uint32_t *cursor) {
    for (uint32_t at = *cursor; at < tree->branch_count;) {
        const wg_branch *branch = &tree->branches[at];
        if (!wg_bounds_overlap(&branch->bounds, query)) {
            at = branch->skip;
        } else if (branch->item == WG_NO_ITEM) {
            at++;
        } else {
            *cursor = at + 1;
            return branch->item;
        }
    }
    return WG_NO_ITEM;
}

#endif
