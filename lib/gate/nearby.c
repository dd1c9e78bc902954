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

/* A margin in a slanted gate's frame reaches up to root 3 as far. A ball that was let through is
 * remembered until it is its own size away. */
static double reach_of(wg_margins margins) {
    return greater(1.75 * margins.stride, 3 * margins.touch);
}

static void make_shortlist(wg_gates *gates, size_t ball, const wg_path_of_ball *path,
                           wg_margins margins) {
    wg_shortlist *list = &gates->balls.items[ball].shortlist;
    wg_vec3 step = v3_sub(path->to, path->from);
    double slack = margins.touch + 2 * greater(fabs(step.x), fabs(step.z));
    list->box = wg_bounds_between(path->from, v3_madd(path->to, step, STEPS_PER_SHORTLIST), slack);
    list->margin = 1.25 * reach_of(margins);
    list->edition = gates->edition;
    wg_bounds whole = wg_bounds_between(list->box.low, list->box.high, list->margin);
    search(gates, ball, &whole);
    list->count = (uint32_t)gates->nearby.count;
    for (size_t i = 0; i < list->count && i < WG_SHORTLIST_SIZE; i++)
        list->gates[i] = gates->nearby.items[i]->index;
}

static inline bool is_inside(const wg_bounds *box, wg_vec3 point) {
    return wg_bounds_contain(box, &(wg_bounds){point, point});
}

static inline double measure(wg_vec3 origin, wg_vec3 direction, wg_vec3 point) {
    return v3_dot(v3_sub(point, origin), direction);
}

static inline bool matters(const wg_gates *gates, const wg_gate_state *gate, size_t ball,
                           const wg_path_of_ball *path, wg_margins margins) {
    const wg_gate_axes *before = &gate->axes;
    wg_vec3 end = path->to;
    if (gate->carrier) {
        before = &gate->axes_before;
        if (path->ahead > 0)
            end = v3_madd(end, wg_flap_velocity_at(gate, path->from), -path->ahead);
    }
    double from = measure(before->origin, before->normal, path->from);
    double to = measure(gate->axes.origin, gate->axes.normal, end);
    if (wg_sides_are_near(gate, from, to, margins) &&
        wg_path_is_near(gates, gate, wg_spot_of(before, path->from), wg_spot_of(&gate->axes, end),
                        margins))
        return true;
    if (wg_by_shape(gate))
        return wg_saved_latch(gate, ball) != 0;
    if (wg_has_arrived(gate, ball))
        return true;
    double beyond = gate->def->ball_radius + margins.touch + WG_ROUNDING;
    return !is_settled(gate, wg_latch(gate, ball), from, to, margins.touch) &&
           wg_ranges_meet(measure(before->origin, before->along, path->from),
                          measure(gate->axes.origin, gate->axes.along, end), -beyond,
                          gate->line.length + beyond);
}

bool wg_find_nearby(wg_gates *gates, size_t ball, const wg_path_of_ball *path) {
    wg_shortlist *list = &gates->balls.items[ball].shortlist;
    wg_margins margins = wg_margins_of(gates, &gates->balls.items[ball], path->drift);
    if (list->edition != gates->edition || reach_of(margins) > list->margin ||
        !is_inside(&list->box, path->to) || !is_inside(&list->box, path->from))
        make_shortlist(gates, ball, path, margins);

    size_t count = list->count;
    bool listed = count <= WG_SHORTLIST_SIZE;
    if (!listed) {
        wg_bounds whole = wg_bounds_between(path->from, path->to, reach_of(margins));
        search(gates, ball, &whole);
        count = gates->nearby.count;
    }
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        wg_gate_state *gate = listed ? gates->all.items[list->gates[i]] : gates->nearby.items[i];
        if (matters(gates, gate, ball, path, margins))
            gates->nearby.items[found++] = gate;
    }
    gates->nearby.count = found;
    return found > 0;
}
