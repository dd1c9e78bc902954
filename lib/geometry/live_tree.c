/* A new leaf goes down to the nearer child, and is paired with the leaf that it finds there. On the
 * way back up, a branch whose children differ in height by two is rotated, as in an AVL tree. */
#include "geometry/live_tree.h"

bool wg_live_tree_reserve(const wg_context *context, wg_live_tree *tree) {
    return WG_RESERVE(context, tree->nodes, 2 * tree->item_count + 3);
}

static uint32_t take_node(wg_live_tree *tree) {
    uint32_t at = tree->first_free;
    if (at)
        tree->first_free = tree->nodes.items[at].parent;
    else
        at = (uint32_t)(tree->nodes.count += 1);
    tree->nodes.items[at] = (wg_live_node){0};
    return at;
}

static void release_node(wg_live_tree *tree, uint32_t at) {
    tree->nodes.items[at].parent = tree->first_free;
    tree->first_free = at;
}

static void set_after(wg_live_node *nodes, uint32_t at, uint32_t after) {
    for (; at; at = nodes[at].children[1])
        nodes[at].after = after;
}

static void set_children(wg_live_node *nodes, uint32_t branch, uint32_t first, uint32_t second) {
    nodes[branch].children[0] = first;
    nodes[branch].children[1] = second;
    nodes[first].parent = nodes[second].parent = branch;
    set_after(nodes, first, second);
    set_after(nodes, second, nodes[branch].after);
}

/* Puts `node` in the place that `old` has under `parent`. */
static void replace_child(wg_live_tree *tree, uint32_t parent, uint32_t old, uint32_t node) {
    wg_live_node *nodes = tree->nodes.items;
    if (parent) {
        uint32_t first = nodes[parent].children[0], second = nodes[parent].children[1];
        set_children(nodes, parent, first == old ? node : first, second == old ? node : second);
    } else {
        tree->root = node;
        nodes[node].parent = 0;
        set_after(nodes, node, 0);
    }
}

/* Gives false if the branch was right already. */
static bool fit(wg_live_node *nodes, uint32_t at) {
    const wg_live_node *first = &nodes[nodes[at].children[0]];
    const wg_live_node *second = &nodes[nodes[at].children[1]];
    wg_bounds bounds = wg_bounds_union(&first->bounds, &second->bounds);
    uint32_t height = 1 + (first->height > second->height ? first->height : second->height);
    bool changed = height != nodes[at].height || !v3_equal(bounds.low, nodes[at].bounds.low) ||
                   !v3_equal(bounds.high, nodes[at].bounds.high);
    nodes[at].bounds = bounds;
    nodes[at].height = height;
    return changed;
}

static int taller_child(const wg_live_node *nodes, uint32_t at) {
    return nodes[nodes[at].children[1]].height > nodes[nodes[at].children[0]].height;
}

/* The short child changes places with the tall one's taller child. */
static bool balance(wg_live_tree *tree, uint32_t at) {
    wg_live_node *nodes = tree->nodes.items;
    int side = taller_child(nodes, at);
    uint32_t tall = nodes[at].children[side], low = nodes[at].children[!side];
    if (nodes[tall].height < nodes[low].height + 2)
        return false;
    uint32_t raised = nodes[tall].children[taller_child(nodes, tall)];
    replace_child(tree, tall, raised, low); /* first, since set_after goes down through `tall` */
    replace_child(tree, at, low, raised);
    fit(nodes, tall);
    return true;
}

static void fit_upwards(wg_live_tree *tree, uint32_t at) {
    for (; at; at = tree->nodes.items[at].parent) {
        bool rotated = balance(tree, at);
        if (!fit(tree->nodes.items, at) && !rotated)
            return;
    }
}

/* Twice the distance between their middles, by the axes. */
static double distance_between(const wg_bounds *a, const wg_bounds *b) {
    wg_vec3 apart = v3_sub(v3_add(a->low, a->high), v3_add(b->low, b->high));
    return fabs(apart.x) + fabs(apart.y) + fabs(apart.z);
}

static void link_leaf(wg_live_tree *tree, uint32_t leaf) {
    wg_live_node *nodes = tree->nodes.items;
    const wg_bounds *bounds = &nodes[leaf].bounds;
    uint32_t sibling = tree->root;
    if (!sibling) {
        replace_child(tree, 0, 0, leaf);
        return;
    }
    while (!nodes[sibling].item) {
        const uint32_t *children = nodes[sibling].children;
        sibling = children[distance_between(&nodes[children[1]].bounds, bounds) <
                           distance_between(&nodes[children[0]].bounds, bounds)];
    }
    uint32_t branch = take_node(tree);
    replace_child(tree, nodes[sibling].parent, sibling, branch);
    set_children(nodes, branch, sibling, leaf);
    fit_upwards(tree, branch);
}

static void unlink_leaf(wg_live_tree *tree, uint32_t leaf) {
    wg_live_node *nodes = tree->nodes.items;
    uint32_t branch = nodes[leaf].parent;
    if (!branch) {
        tree->root = 0;
        return;
    }
    uint32_t above = nodes[branch].parent;
    replace_child(tree, above, branch, nodes[branch].children[nodes[branch].children[0] == leaf]);
    release_node(tree, branch);
    fit_upwards(tree, above);
}

uint32_t wg_live_tree_add(wg_live_tree *tree, void *item, const wg_bounds *bounds) {
    uint32_t leaf = take_node(tree);
    tree->nodes.items[leaf].item = item;
    tree->nodes.items[leaf].bounds = *bounds;
    tree->item_count++;
    link_leaf(tree, leaf);
    return leaf;
}

void wg_live_tree_remove(wg_live_tree *tree, uint32_t leaf) {
    unlink_leaf(tree, leaf);
    release_node(tree, leaf);
    tree->item_count--;
}

void wg_live_tree_move(wg_live_tree *tree, uint32_t leaf, const wg_bounds *bounds) {
    unlink_leaf(tree, leaf);
    tree->nodes.items[leaf].bounds = *bounds;
    link_leaf(tree, leaf);
}
