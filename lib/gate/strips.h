/* Which gates a ball may be level with.
 *
 * "Level" is an endless strip, which no box on the table bounds. So the tree holds each gate as its
 * direction (x and z, scaled to the scene's size) and the interval that it covers along that
 * direction (y). A branch then bounds direction . point for all its gates. */
#ifndef WG_GATE_STRIPS_H
#define WG_GATE_STRIPS_H

#include "body/pose.h"
#include "gate/gates.h"

bool wg_strips_rebuild(wg_gates *gates);

typedef struct wg_strip_search {
    double x, z, half_x, half_z; /* a box on the table, in the tree's scale */
    size_t ball;
    const wg_shortlist *shortlist; /* NULL to search the whole tree */
    uint32_t at;
} wg_strip_search;

/* Lists the gates that are not settled for a ball in a box some steps wider than `reach`. */
void wg_strips_shortlist(wg_gates *gates, size_t ball, wg_bounds reach);

/* The next leaf of the tree, or WG_NO_ITEM. */
uint32_t wg_strips_next_leaf(const wg_gates *gates, wg_strip_search *search);

static inline wg_strip_search wg_strips_in(const wg_gates *gates, size_t ball,
                                           const wg_bounds *box) {
    double shrink = 1 / gates->strip_scale;
    return (wg_strip_search){.x = ((box->low.x + box->high.x) / 2 - gates->strip_origin.x) * shrink,
                             .z = ((box->low.z + box->high.z) / 2 - gates->strip_origin.z) * shrink,
                             .half_x = (box->high.x - box->low.x) / 2 * shrink,
                             .half_z = (box->high.z - box->low.z) / 2 * shrink,
                             .ball = ball};
}

/* For the gates that watch this ball, anywhere in the box round two points grown by a margin.
 * It may leave out those that are settled. */
static inline wg_strip_search wg_strips_near(wg_gates *gates, size_t ball, wg_vec3 from, wg_vec3 to,
                                             double margin) {
    const wg_ball *watched = &gates->balls.items[ball];
    const wg_shortlist *shortlist = &watched->shortlist;
    wg_bounds reach = wg_bounds_between(from, to, margin);
    if (!shortlist->current || shortlist->radius != wg_ball_radius(watched->node) ||
        !wg_bounds_contain(&shortlist->box, &reach))
        wg_strips_shortlist(gates, ball, reach);
    if (!shortlist->count)
        return (wg_strip_search){.shortlist = shortlist};
    wg_strip_search search = wg_strips_in(gates, ball, &reach);
    search.shortlist = shortlist->count <= WG_SHORTLIST_SIZE ? shortlist : NULL;
    return search;
}

static inline wg_gate_state *wg_strips_next(const wg_gates *gates, wg_strip_search *search) {
    if (search->shortlist && search->at == search->shortlist->count)
        return NULL;
    uint32_t leaf = wg_strips_next_leaf(gates, search);
    return leaf == WG_NO_ITEM ? NULL : gates->all.items[gates->strip_tree.branches[leaf].item];
}

#endif
