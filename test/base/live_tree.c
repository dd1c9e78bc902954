/* The tree finds what a search of every box finds, as boxes come, go and move. */
#include "geometry/live_tree.h"
#include "random.h"
#include "support.h"

enum {
    BOXES = 200
};

typedef struct box {
    wg_bounds bounds;
    uint32_t leaf; /* 0 while it is not in the tree */
    int found;
} box;

static wg_bounds random_bounds(uint64_t *random, double largest) {
    wg_vec3 at = {0};
    at.x = random_between(random, 0, 100);
    at.z = random_between(random, 0, 100);
    return wg_bounds_between(at, at, random_between(random, 0, largest));
}

static bool finds_each_overlap_once(const wg_live_tree *tree, box *boxes, const wg_bounds *query) {
    uint32_t cursor = 0;
    for (box *item; (item = wg_live_tree_next(tree, query, &cursor));)
        if (++item->found > 1)
            return false;
    bool agrees = !wg_live_tree_next(tree, query, &cursor);
    for (box *item = boxes; item < boxes + BOXES; item++) {
        agrees &= item->found == (item->leaf && wg_bounds_overlap(&item->bounds, query));
        item->found = 0;
    }
    return agrees;
}

START_TEST(boxes_come_go_and_move) {
    wg_context context = {0};
    wg_live_tree tree = {0};
    box boxes[BOXES] = {0};
    uint64_t random = 1;
    for (int turn = 0; turn < 5000; turn++) {
        box *item = &boxes[random_below(&random, BOXES)];
        item->bounds = random_bounds(&random, 5);
        if (!item->leaf) {
            ck_assert(wg_live_tree_reserve(&context, &tree));
            item->leaf = wg_live_tree_add(&tree, item, &item->bounds);
        } else if (random_below(&random, 2)) {
            wg_live_tree_move(&tree, item->leaf, &item->bounds);
        } else {
            wg_live_tree_remove(&tree, item->leaf);
            item->leaf = 0;
        }
        wg_bounds query = random_bounds(&random, 60);
        ck_assert_msg(finds_each_overlap_once(&tree, boxes, &query), "turn %d", turn);
    }
    wg_release(&context, tree.nodes.items);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, boxes_come_go_and_move);
}
