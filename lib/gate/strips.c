#include "gate/strips.h"

static wg_bounds strip_of(const wg_gates *gates, const wg_gate_state *gate) {
    double sign = gate->line.along.x < 0 ? -1 : 1; /* a strip has no front or back */
    wg_vec3 from = v3_scale(gate->line.along, sign * gates->strip_scale);
    wg_vec3 to = from;
    from.y = sign * v3_dot(gate->line.along, v3_sub(gate->line.origin, gates->strip_origin));
    to.y = from.y + sign * gate->line.length;
    wg_bounds strip = wg_bounds_between(from, to, 0);
    double reach = gate->def->ball_radius + WG_ROUNDING;
    strip.low.y -= reach;
    strip.high.y += reach;
    return strip;
}

bool wg_strips_rebuild(wg_gates *gates) {
    wg_tree *tree = &gates->strip_tree;
    wg_bounds scene = {V3_ZERO, V3_ZERO};
    gates->strips.count = 0;
    WG_EACH (i, gates->all) {
        wg_gate_state *gate = gates->all.items[i];
        gate->rank = (uint32_t)(2 * gates->all.count + i); /* after every branch */
        if (wg_by_shape(gate) || gate->carrier)
            continue;
        wg_bounds origin = {gate->line.origin, gate->line.origin};
        scene = gates->strips.count ? wg_bounds_union(&scene, &origin) : origin;
        gates->strips.items[gates->strips.count++] = gate;
    }
    if (!wg_tree_resize(gates->context, tree, gates->strips.count))
        return false;
    gates->strip_origin = v3_lerp(scene.low, scene.high, 0.5);
    gates->strip_scale = v3_length(v3_sub(scene.high, scene.low)) / 2 + 1;

    WG_EACH (i, gates->strips)
        tree->item_bounds[i] = strip_of(gates, gates->strips.items[i]);
    wg_tree_build(tree);
    for (uint32_t at = 0; at < tree->branch_count; at++)
        if (tree->branches[at].item != WG_NO_ITEM)
            gates->strips.items[tree->branches[at].item]->rank = at;
    return true;
}

wg_strip_search wg_strips_in(const wg_gates *gates, const wg_bounds *box) {
    double shrink = 1 / gates->strip_scale;
    return (wg_strip_search){.x = ((box->low.x + box->high.x) / 2 - gates->strip_origin.x) * shrink,
                             .z = ((box->low.z + box->high.z) / 2 - gates->strip_origin.z) * shrink,
                             .half_x = (box->high.x - box->low.x) / 2 * shrink,
                             .half_z = (box->high.z - box->low.z) / 2 * shrink};
}

static inline bool touch(const wg_bounds *strips, const wg_strip_search *box) {
    double x = (strips->low.x + strips->high.x) / 2;
    double z = (strips->low.z + strips->high.z) / 2;
    double middle = x * box->x + z * box->z;
    double spread = fabs(x) * box->half_x + (strips->high.x - x) * (fabs(box->x) + box->half_x) +
                    fabs(z) * box->half_z + (strips->high.z - z) * (fabs(box->z) + box->half_z);
    return middle + spread >= strips->low.y && middle - spread <= strips->high.y;
}

wg_gate_state *wg_strips_next(const wg_gates *gates, wg_strip_search *search) {
    const wg_tree *tree = &gates->strip_tree;
    while (search->at < tree->branch_count) {
        const wg_branch *branch = &tree->branches[search->at++];
        if (!touch(&branch->bounds, search))
            search->at = branch->skip;
        else if (branch->item != WG_NO_ITEM)
            return gates->strips.items[branch->item];
    }
    return NULL;
}
