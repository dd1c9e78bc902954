#include "gate/nearby.h"

#include "gate/carrier.h"
#include "gate/strips.h"

enum {
    STEPS_PER_SHORTLIST = 8
};

/* Most strips that a ball is in belong to gates that are far away, and already as it would leave
 * them. `from` and `to` are its signed sides. */
static inline bool is_settled(const wg_gate_state *gate, unsigned latch, double from, double to,
                              double margin) {
    double far = gate->sweep + margin;
    return latch == WG_LATCH_SHUT ? from > far && to > far : latch == 0 && from < -far && to < -far;
}

static bool is_settled_in(const wg_gate_state *gate, size_t ball, const wg_bounds *box) {
    wg_vec3 half = v3_scale(v3_sub(box->high, box->low), 0.5);
    double side = wg_spot_of(&gate->axes, v3_add(box->low, half)).side;
    double spread = fabs(gate->line.normal.x) * half.x + fabs(gate->line.normal.z) * half.z;
    return is_settled(gate, wg_latch(gate, ball), side, side, spread + WG_ROUNDING);
}

static void add(wg_gates *gates, wg_gate_state *gate, size_t ball) {
    wg_gate_list *list = &gates->nearby;
    size_t place = list->count;
    while (place > 0 && list->items[place - 1]->rank > gate->rank)
        place--;
    if (wg_gate_watches(gates, gate, ball) && !(place > 0 && list->items[place - 1] == gate))
        WG_INSERT(*list, place, gate);
}

/* Lists all that may matter to a ball that stays wholly inside a box. */
static void search(wg_gates *gates, size_t ball, const wg_bounds *box) {
    gates->nearby.count = 0;
    if (ball > 0 && !gates->multiball.count)
        return;
    wg_strip_search strips = wg_strips_in(gates, box);
    for (wg_gate_state *gate; (gate = wg_strips_next(gates, &strips));)
        if (ball < gate->latches.count && !is_settled_in(gate, ball, box))
            add(gates, gate, ball);
    WG_EACH (i, gates->carried)
        if (!wg_by_shape(gates->carried.items[i]))
            add(gates, gates->carried.items[i], ball);
    uint32_t cursor = 0;
    for (uint32_t i; (i = wg_tree_next(&gates->flap_tree, box, &cursor)) != WG_NO_ITEM;)
        add(gates, gates->all.items[i], ball);
}

static void make_shortlist(wg_gates *gates, size_t ball, const wg_path_of_ball *path,
                           const wg_bounds *reach) {
    wg_shortlist *list = &gates->balls.items[ball].shortlist;
    wg_vec3 step = v3_sub(path->to, path->from);
    wg_vec3 ahead = v3_scale(step, STEPS_PER_SHORTLIST);
    wg_bounds later = {v3_add(reach->low, ahead), v3_add(reach->high, ahead)};
    wg_bounds box = wg_bounds_union(reach, &later);
    double slack = 2 * (list->radius + greater(fabs(step.x), fabs(step.z)) + path->drift);
    list->box = wg_bounds_between(box.low, box.high, slack);
    list->edition = gates->edition;
    search(gates, ball, &list->box);
    list->count = (uint32_t)gates->nearby.count;
    for (size_t i = 0; i < list->count && i < WG_SHORTLIST_SIZE; i++)
        list->gates[i] = gates->nearby.items[i]->index;
}

static inline bool matters(const wg_gates *gates, const wg_gate_state *gate, size_t ball,
                           const wg_path_of_ball *path, double margin, double outer) {
    wg_vec3 end = path->to;
    if (gate->carrier && path->ahead > 0)
        end = v3_madd(end, wg_flap_velocity_at(gate, path->from), -path->ahead);
    wg_spot from = wg_spot_of(&gate->axes_before, path->from);
    wg_spot to = wg_spot_of(&gate->axes, end);
    unsigned latch = wg_latch(gate, ball);
    if (wg_path_is_near(gates, gate, from, to, margin))
        return true;
    if (wg_by_shape(gate))
        return latch != 0;
    double beyond = gate->def->ball_radius + outer + WG_ROUNDING;
    return wg_ranges_meet(from.along, to.along, -beyond, gate->line.length + beyond) &&
           !is_settled(gate, latch, from.side, to.side, outer);
}

bool wg_find_nearby(wg_gates *gates, size_t ball, const wg_path_of_ball *path) {
    wg_ball *watched = &gates->balls.items[ball];
    wg_shortlist *list = &watched->shortlist;
    double outer = wg_ball_outer(watched);
    double margin = wg_ball_margin(gates, watched) + path->drift;

    /* A margin in a slanted gate's frame reaches up to root 3 as far. A ball that was let through
     * is remembered until it is its own size away. */
    wg_bounds reach = wg_bounds_between(path->from, path->to, greater(1.75 * margin, 3.5 * outer));
    if (list->edition != gates->edition || !wg_bounds_contain(&list->box, &reach)) {
        list->radius = outer;
        make_shortlist(gates, ball, path, &reach);
    }

    bool listed = list->count <= WG_SHORTLIST_SIZE;
    if (!listed)
        search(gates, ball, &reach);
    size_t count = listed ? list->count : gates->nearby.count;
    gates->nearby.count = 0;
    for (size_t i = 0; i < count; i++) {
        wg_gate_state *gate = listed ? gates->all.items[list->gates[i]] : gates->nearby.items[i];
        if (matters(gates, gate, ball, path, margin, outer + path->drift))
            gates->nearby.items[gates->nearby.count++] = gate;
    }
    return gates->nearby.count > 0;
}
