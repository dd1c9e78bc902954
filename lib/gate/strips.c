#include "gate/strips.h"

#define ROUNDING 1e-5 /* more than is lost at 1e9 */
enum {
    STEPS_PER_SHORTLIST = 8
};

bool wg_strips_rebuild(wg_gates *gates) {
    if (!wg_tree_resize(gates->context, &gates->strip_tree, gates->all.count))
        return false;
    wg_bounds scene = {V3_ZERO, V3_ZERO};
    WG_EACH (i, gates->all) {
        wg_bounds gate = {gates->all.items[i]->line.origin, gates->all.items[i]->line.origin};
        scene = i ? wg_bounds_union(&scene, &gate) : gate;
    }
    gates->strip_origin = v3_lerp(scene.low, scene.high, 0.5);
    gates->strip_scale = v3_length(v3_sub(scene.high, scene.low)) / 2 + 1;

    WG_EACH (i, gates->all) {
        const wg_gate_state *gate = gates->all.items[i];
        double sign = gate->line.along.x < 0 ? -1 : 1; /* a strip has no front or back */
        wg_vec3 from = v3_scale(gate->line.along, sign * gates->strip_scale);
        wg_vec3 to = from;
        from.y = sign * v3_dot(gate->line.along, v3_sub(gate->line.origin, gates->strip_origin));
        to.y = from.y + sign * gate->line.length;
        wg_bounds strip = wg_bounds_between(from, to, 0);
        double reach = gate->def->ball_radius + ROUNDING;
        strip.low.y -= reach;
        strip.high.y += reach;
        gates->strip_tree.item_bounds[i] = strip;
    }
    wg_tree_build(&gates->strip_tree);
    return true;
}

static inline bool touch(const wg_bounds *strips, const wg_strip_search *box) {
    double x = (strips->low.x + strips->high.x) / 2;
    double z = (strips->low.z + strips->high.z) / 2;
    double middle = x * box->x + z * box->z;
    double spread = fabs(x) * box->half_x + (strips->high.x - x) * (fabs(box->x) + box->half_x) +
                    fabs(z) * box->half_z + (strips->high.z - z) * (fabs(box->z) + box->half_z);
    return middle + spread >= strips->low.y && middle - spread <= strips->high.y;
}

uint32_t wg_strips_next_leaf(const wg_gates *gates, wg_strip_search *search) {
    const wg_tree *tree = &gates->strip_tree;
    const wg_shortlist *shortlist = search->shortlist;
    while (shortlist && search->at < shortlist->count) {
        uint32_t leaf = shortlist->leaves[search->at++];
        if (touch(&tree->branches[leaf].bounds, search))
            return leaf;
    }
    while (!shortlist && search->at < tree->branch_count) {
        uint32_t at = search->at++;
        const wg_branch *branch = &tree->branches[at];
        if (!touch(&branch->bounds, search))
            search->at = branch->skip;
        else if (branch->item != WG_NO_ITEM &&
                 wg_gate_watches(gates->all.items[branch->item], search->ball))
            return at;
    }
    return WG_NO_ITEM;
}

static bool is_settled_in(const wg_gate_state *gate, size_t ball, const wg_shortlist *list) {
    wg_vec3 half = v3_scale(v3_sub(list->box.high, list->box.low), 0.5);
    double side = wg_spot_of(gate, v3_add(list->box.low, half)).side;
    double spread =
        fabs(gate->line.normal.x) * half.x + fabs(gate->line.normal.z) * half.z + ROUNDING;
    return wg_gate_settled(gate, gate->latches.items[ball] & WG_LATCH_SAVED, side - spread,
                           side + spread, list->radius);
}

void wg_strips_shortlist(wg_gates *gates, size_t ball, wg_bounds reach) {
    wg_shortlist *list = &gates->balls.items[ball].shortlist;
    list->radius = wg_ball_radius(gates->balls.items[ball].node);
    wg_vec3 size = v3_sub(reach.high, reach.low);
    list->box = wg_bounds_between(reach.low, reach.high,
                                  STEPS_PER_SHORTLIST * greater(size.x, size.z) + 2 * list->radius);
    list->current = true;
    list->count = 0;
    if (ball > 0 && !gates->multiball.count)
        return;
    wg_strip_search search = wg_strips_in(gates, ball, &list->box);
    for (uint32_t leaf; (leaf = wg_strips_next_leaf(gates, &search)) != WG_NO_ITEM;) {
        if (is_settled_in(gates->all.items[gates->strip_tree.branches[leaf].item], ball, list))
            continue;
        if (list->count++ == WG_SHORTLIST_SIZE)
            return;
        list->leaves[list->count - 1] = leaf;
    }
}
