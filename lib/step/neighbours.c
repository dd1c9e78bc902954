#include "step/neighbours.h"

enum {
    STEPS_PER_TREE = 64,   /* between builds; a refit serves for the others */
    COUPLES_PER_BODY = 16, /* a pile in three dimensions has about ten */
};

bool wg_neighbours_reserve(const wg_context *context, wg_neighbours *neighbours, size_t movers) {
    neighbours->listed = false;
    neighbours->age = STEPS_PER_TREE;
    return wg_tree_resize(context, &neighbours->tree, movers) &&
           WG_RESERVE(context, neighbours->reaches, movers) &&
           WG_RESERVE(context, neighbours->couples, COUPLES_PER_BODY * movers);
}

void wg_neighbours_free(const wg_context *context, wg_neighbours *neighbours) {
    wg_tree_free(context, &neighbours->tree);
    wg_release(context, neighbours->reaches.items);
    wg_release(context, neighbours->couples.items);
}

/* Gives each body room to bounce any way, and to be sped up by an ordinary knock. */
static void loosen(wg_neighbours *neighbours, const wg_bodies *bodies, double horizon) {
    double knock = 0;
    WG_EACH (i, bodies->movers)
        knock += v3_length(bodies->movers.items[i]->motion.velocity);
    knock *= 1.5 / (double)bodies->movers.count;
    WG_EACH (i, bodies->movers) {
        const wg_body *body = bodies->movers.items[i];
        double size = body->collider.convex.radius + body->swing_radius;
        double travel = (v3_length(body->motion.velocity) + knock) * horizon;
        wg_vec3 center = body->collider.convex.center;
        wg_bounds round = wg_bounds_between(center, center, 1.05 * size + lesser(travel, 4 * size));
        neighbours->tree.item_bounds[i] = wg_bounds_union(&round, &neighbours->reaches.items[i]);
    }
    if (neighbours->age < STEPS_PER_TREE) {
        wg_tree_refit(&neighbours->tree);
        return;
    }
    wg_tree_build(&neighbours->tree);
    neighbours->age = 0;
}

static bool is_current(const wg_neighbours *neighbours) {
    if (!neighbours->listed || neighbours->age >= STEPS_PER_TREE)
        return false;
    for (uint32_t i = 0; i < neighbours->tree.item_count; i++)
        if (!wg_bounds_contain(&neighbours->tree.item_bounds[i], &neighbours->reaches.items[i]))
            return false;
    return true;
}

static inline void try_couple(const wg_neighbours *neighbours, const wg_bodies *bodies,
                              wg_couple couple, wg_meet *meet, void *user) {
    const wg_bounds *reaches = neighbours->reaches.items;
    if (wg_bounds_overlap(&reaches[couple.one], &reaches[couple.other]))
        meet(user, bodies->movers.items[couple.one], bodies->movers.items[couple.other]);
}

void wg_neighbours_meet(wg_neighbours *neighbours, const wg_bodies *bodies, double horizon,
                        wg_meet *meet, void *user) {
    neighbours->age++;
    if (is_current(neighbours)) {
        WG_EACH (i, neighbours->couples)
            try_couple(neighbours, bodies, neighbours->couples.items[i], meet, user);
        return;
    }
    loosen(neighbours, bodies, horizon);
    neighbours->couples.count = 0;
    /* Each leaf searches only the part of the tree after it, which finds every couple once. */
    const wg_tree *tree = &neighbours->tree;
    for (uint32_t at = 0; at < tree->branch_count; at++) {
        const wg_branch *leaf = &tree->branches[at];
        uint32_t cursor = leaf->item == WG_NO_ITEM ? WG_NO_ITEM : at + 1;
        for (uint32_t i; (i = wg_tree_next(tree, &leaf->bounds, &cursor)) != WG_NO_ITEM;) {
            wg_couple couple =
                i < leaf->item ? (wg_couple){i, leaf->item} : (wg_couple){leaf->item, i};
            try_couple(neighbours, bodies, couple, meet, user);
            if (neighbours->couples.count < neighbours->couples.capacity)
                neighbours->couples.items[neighbours->couples.count++] = couple;
        }
    }
    neighbours->listed = neighbours->couples.count < neighbours->couples.capacity;
}
