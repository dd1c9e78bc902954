#include "body/fixed.h"

#include "base/error.h"
#include "body/wall.h"
#include "store/entities.h"

#define AWAITS_LEAF UINT32_MAX

void wg_fixed_unlist(wg_bodies *bodies, wg_collider *collider) {
    if (!collider->leaf)
        return;
    wg_branch *leaf = &bodies->fixed_tree.branches[collider->leaf - 1];
    leaf->bounds = (wg_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    bodies->fixed.items[leaf->item] = NULL;
    collider->leaf = 0;
}

static void unlist_all(wg_bodies *bodies) {
    WG_EACH (i, bodies->fixed)
        if (bodies->fixed.items[i])
            bodies->fixed.items[i]->leaf = 0;
    bodies->fixed.count = bodies->fixed_settled = bodies->fixed_checked = 0;
    bodies->fixed_tree.branch_count = 0;
}

static wg_status list(wg_bodies *bodies, wg_collider *collider) {
    if (!WG_RESERVE(bodies->context, bodies->fixed, bodies->fixed.count + 1))
        return wg_fail_memory(bodies->context);
    bodies->fixed.items[bodies->fixed.count++] = collider;
    collider->leaf = AWAITS_LEAF;
    return WG_OK;
}

static wg_status list_node(wg_bodies *bodies, wg_node *node) {
    wg_body *body = node->body;
    if (body && !wg_body_moves(body) && !body->collider.leaf) {
        WG_TRY(wg_body_add(bodies, body));
        if (!(body->floor && wg_is_planar(bodies)))
            WG_TRY(list(bodies, &body->collider));
    }
    const wg_wall *wall = node->components[WG_WALL];
    for (size_t i = 0; node->wall && i < node->wall->count && !node->wall->items[i].leaf; i++) {
        WG_TRY(wg_segment_add(bodies, &node->wall->items[i], wall->height));
        WG_TRY(list(bodies, &node->wall->items[i]));
    }
    return WG_OK;
}

/* Of all that are not settled. */
static void plant(wg_bodies *bodies) {
    wg_tree *tree = &bodies->fixed_tree;
    tree->item_count = (uint32_t)bodies->fixed.count;
    for (size_t i = bodies->fixed_settled; i < bodies->fixed.count; i++)
        tree->item_bounds[i] = wg_convex_bounds(&bodies->fixed.items[i]->convex);
    for (uint32_t at = wg_tree_build_from(tree, (uint32_t)bodies->fixed_settled);
         at < tree->branch_count; at++)
        if (tree->branches[at].item != WG_NO_ITEM)
            bodies->fixed.items[tree->branches[at].item]->leaf = at + 1;
}

/* As many as make rebuilding them at each edit cost what the full builds do. */
static size_t most_recent(size_t settled) {
    return 16 + (size_t)sqrt((double)settled);
}

static wg_status list_all(wg_bodies *bodies) {
    unlist_all(bodies);
    WG_EACH (i, bodies->store->nodes)
        WG_TRY(list_node(bodies, bodies->store->nodes.items[i]));
    size_t count = bodies->fixed.count;
    if (!wg_tree_resize(bodies->context, &bodies->fixed_tree, count + most_recent(count)))
        return wg_fail_memory(bodies->context);
    plant(bodies);
    bodies->fixed_settled = count;
    return WG_OK;
}

static wg_status list_edited(wg_bodies *bodies) {
    const wg_store *store = bodies->store;
    size_t settled = bodies->fixed_settled;
    size_t end = bodies->fixed.count;
    bodies->fixed.count = settled;
    for (size_t i = settled; i < end; i++)
        if (bodies->fixed.items[i])
            bodies->fixed.items[bodies->fixed.count++] = bodies->fixed.items[i];
    for (size_t i = 0; i < store->edited_count; i++) {
        wg_node *node = wg_node_of(store, store->edited[i]);
        if (node)
            WG_TRY(list_node(bodies, node));
    }
    if (bodies->fixed.count > settled + most_recent(settled))
        return list_all(bodies);
    if (bodies->fixed_checked > settled)
        bodies->fixed_checked = settled;
    plant(bodies);
    return WG_OK;
}

wg_status wg_fixed_rebuild(wg_bodies *bodies) {
    wg_status status =
        bodies->store->outdated & WG_OUTDATED_ANY_NODE ? list_all(bodies) : list_edited(bodies);
    if (status != WG_OK) {
        unlist_all(bodies);
        bodies->store->outdated |= WG_OUTDATED_ANY_NODE;
    }
    return status;
}
