#include "gate/strips.h"

static wg_bounds strip_of(const wg_strips *strips, const wg_gate_state *gate) {
    double sign = gate->line.along.x < 0 ? -1 : 1; /* a strip has no front or back */
    wg_vec3 from = v3_scale(gate->line.along, sign * strips->scale);
    wg_vec3 to = from;
    from.y = sign * v3_dot(gate->line.along, v3_sub(gate->line.origin, strips->origin));
    to.y = from.y + sign * gate->line.length;
    wg_bounds strip = wg_bounds_between(from, to, 0);
    double reach = gate->def->ball_radius + WG_ROUNDING;
    strip.low.y -= reach;
    strip.high.y += reach;
    return strip;
}

/* The origin and scale only make searches quick. Choosing them anew is paid for by the changes that
 * came since, which are as many as there were gates. */
static void refit(wg_gates *gates, const wg_gate_state *newest) {
    wg_strips *strips = &gates->strips;
    wg_bounds scene = {newest->line.origin, newest->line.origin};
    WG_EACH (i, gates->all) {
        const wg_gate_state *gate = gates->all.items[i];
        if (gate->strip_leaf)
            scene = wg_bounds_union(&scene, &(wg_bounds){gate->line.origin, gate->line.origin});
    }
    strips->origin = v3_lerp(scene.low, scene.high, 0.5);
    strips->scale = v3_length(v3_sub(scene.high, scene.low)) / 2 + 1;
    strips->changes_left = gates->all.count;
    strips->tree =
        (wg_live_tree){.nodes = {strips->tree.nodes.items, 0, strips->tree.nodes.capacity}};
    WG_EACH (i, gates->all) {
        wg_gate_state *gate = gates->all.items[i];
        wg_bounds strip = strip_of(strips, gate);
        if (gate->strip_leaf)
            gate->strip_leaf = wg_live_tree_add(&strips->tree, gate, &strip);
    }
}

void wg_strip_changed(wg_gates *gates, wg_gate_state *gate, bool belongs) {
    wg_strips *strips = &gates->strips;
    gates->edition++;
    if (gate->strip_leaf)
        wg_live_tree_remove(&strips->tree, gate->strip_leaf);
    gate->strip_leaf = 0;
    if (!belongs)
        return;
    if (strips->changes_left-- == 0)
        refit(gates, gate);
    wg_bounds strip = strip_of(strips, gate);
    gate->strip_leaf = wg_live_tree_add(&strips->tree, gate, &strip);
}

wg_strip_search wg_strips_in(const wg_strips *strips, const wg_bounds *box) {
    double shrink = strips->tree.root ? 1 / strips->scale : 0;
    return (wg_strip_search){.x = ((box->low.x + box->high.x) / 2 - strips->origin.x) * shrink,
                             .z = ((box->low.z + box->high.z) / 2 - strips->origin.z) * shrink,
                             .half_x = (box->high.x - box->low.x) / 2 * shrink,
                             .half_z = (box->high.z - box->low.z) / 2 * shrink,
                             .at = strips->tree.root};
}

static inline bool touch(const wg_bounds *strips, const wg_strip_search *box) {
    double x = (strips->low.x + strips->high.x) / 2;
    double z = (strips->low.z + strips->high.z) / 2;
    double middle = x * box->x + z * box->z;
    double spread = fabs(x) * box->half_x + (strips->high.x - x) * (fabs(box->x) + box->half_x) +
                    fabs(z) * box->half_z + (strips->high.z - z) * (fabs(box->z) + box->half_z);
    return middle + spread >= strips->low.y && middle - spread <= strips->high.y;
}

wg_gate_state *wg_strips_next(const wg_strips *strips, wg_strip_search *search) {
    while (search->at) {
        const wg_live_node *node = &strips->tree.nodes.items[search->at];
        bool touches = touch(&node->bounds, search);
        search->at = touches && !node->item ? node->children[0] : node->after;
        if (touches && node->item)
            return node->item;
    }
    return NULL;
}
