#include "geometry/tree.h"

#include "base/memory.h"

bool wg_tree_resize(const wg_context *context, wg_tree *tree, size_t item_count) {
    if (item_count > UINT32_MAX / 4)
        return false;
    if (item_count > tree->capacity) {
        size_t item_size = sizeof(wg_bounds) + 2 * sizeof(wg_branch) + sizeof(uint32_t);
        wg_bounds *block = wg_reallocate(context, NULL, item_count * item_size);
        if (!block)
            return false;
        wg_tree_free(context, tree);
        tree->item_bounds = block;
        tree->branches = (wg_branch *)(block + item_count);
        tree->sorted = (uint32_t *)(tree->branches + 2 * item_count);
        tree->capacity = (uint32_t)item_count;
    }
    tree->item_count = (uint32_t)item_count;
    tree->branch_count = 0;
    return true;
}

void wg_tree_free(const wg_context *context, wg_tree *tree) {
    wg_release(context, tree->item_bounds);
}

/* Twice the item's centre along an axis. */
static double key(const wg_tree *tree, uint32_t item, int axis) {
    wg_vec3 sum = v3_add(tree->item_bounds[item].low, tree->item_bounds[item].high);
    return axis == 0 ? sum.x : axis == 1 ? sum.y : sum.z;
}

static int widest_axis(const wg_tree *tree, const uint32_t *items, uint32_t count) {
    wg_bounds all = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < count; i++) {
        wg_vec3 sum = v3_add(tree->item_bounds[items[i]].low, tree->item_bounds[items[i]].high);
        all = wg_bounds_union(&all, &(wg_bounds){sum, sum});
    }
    wg_vec3 size = v3_sub(all.high, all.low);
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

/* Quickselect: puts the lower half of the items first. qsort may allocate, and does more. */
static void split(const wg_tree *tree, uint32_t *items, uint32_t count, int axis) {
    int64_t middle = count / 2;
    int64_t first = 0;
    int64_t last = (int64_t)count - 1;
    while (first < last) {
        double pivot = key(tree, items[middle], axis);
        int64_t left = first;
        int64_t right = last;
        while (left <= right) {
            while (key(tree, items[left], axis) < pivot)
                left++;
            while (key(tree, items[right], axis) > pivot)
                right--;
            if (left <= right) {
                uint32_t swapped = items[left];
                items[left++] = items[right];
                items[right--] = swapped;
            }
        }
        if (right < middle)
            first = left;
        if (middle < left)
            last = right;
    }
}

static void grow_branch(wg_tree *tree, uint32_t *items, uint32_t count) {
    wg_branch *branch = &tree->branches[tree->branch_count++];
    branch->item = count == 1 ? items[0] : WG_NO_ITEM;
    if (count > 1) {
        split(tree, items, count, widest_axis(tree, items, count));
        grow_branch(tree, items, count / 2);
        grow_branch(tree, items + count / 2, count - count / 2);
    }
    branch->skip = tree->branch_count;
}

static void refit_from(wg_tree *tree, uint32_t root) {
    for (uint32_t at = tree->branch_count; at-- > root;) {
        wg_branch *branch = &tree->branches[at];
        if (branch->item != WG_NO_ITEM)
            branch->bounds = tree->item_bounds[branch->item];
        else
            branch->bounds =
                wg_bounds_union(&branch[1].bounds, &tree->branches[branch[1].skip].bounds);
    }
}

uint32_t wg_tree_build_from(wg_tree *tree, uint32_t first) {
    for (uint32_t i = first; i < tree->item_count; i++)
        tree->sorted[i] = i;
    uint32_t root = tree->branch_count = first ? 2 * first - 1 : 0;
    if (tree->item_count > first)
        grow_branch(tree, tree->sorted + first, tree->item_count - first);
    refit_from(tree, root);
    return root;
}

void wg_tree_build(wg_tree *tree) {
    wg_tree_build_from(tree, 0);
}

void wg_tree_refit(wg_tree *tree) {
    refit_from(tree, 0);
}
