/* Which gates a ball may be level with.
 *
 * "Level" is an endless strip, which no box on the table bounds. So the tree holds each gate as its
 * direction (x and z, scaled to the scene's size) and the interval that it covers along that
 * direction (y). A branch then bounds direction . point for all its gates. */
#ifndef WG_GATE_STRIPS_H
#define WG_GATE_STRIPS_H

#include "gate/gate.h"

bool wg_strips_rebuild(wg_world *world);

typedef struct wg_strip_search {
    double x, z, half_x, half_z; /* a box on the table, in the tree's scale */
    size_t ball;
    uint32_t at;
} wg_strip_search;

/* For the gates that watch this ball, anywhere in the box round two points grown by a margin. */
static inline wg_strip_search wg_strips_near(const wg_world *world, size_t ball, wg_vec3 from,
                                             wg_vec3 to, double margin) {
    double shrink = 1 / world->strip_scale;
    return (wg_strip_search){
        .x = ((from.x + to.x) / 2 - world->strip_origin.x) * shrink,
        .z = ((from.z + to.z) / 2 - world->strip_origin.z) * shrink,
        .half_x = (fabs(to.x - from.x) / 2 + margin) * shrink,
        .half_z = (fabs(to.z - from.z) / 2 + margin) * shrink,
        .ball = ball,
        .at = ball == 0 || world->multiball_gates.count ? 0 : world->strip_tree.branch_count};
}

static inline bool wg_strips_touch(const wg_bounds *strips, const wg_strip_search *box) {
    double x = (strips->low.x + strips->high.x) / 2;
    double z = (strips->low.z + strips->high.z) / 2;
    double middle = x * box->x + z * box->z;
    double spread = fabs(x) * box->half_x + (strips->high.x - x) * (fabs(box->x) + box->half_x) +
                    fabs(z) * box->half_z + (strips->high.z - z) * (fabs(box->z) + box->half_z);
    return middle + spread >= strips->low.y && middle - spread <= strips->high.y;
}

static inline wg_gate_state *wg_strips_next(const wg_world *world, wg_strip_search *search) {
    while (search->at < world->strip_tree.branch_count) {
        const wg_branch *branch = &world->strip_tree.branches[search->at];
        if (!wg_strips_touch(&branch->bounds, search)) {
            search->at = branch->skip;
            continue;
        }
        search->at++;
        if (branch->item != WG_NO_ITEM &&
            wg_gate_watches(world->gates.items[branch->item], search->ball))
            return world->gates.items[branch->item];
    }
    return NULL;
}

#endif
