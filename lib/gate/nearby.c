#include "gate/nearby.h"

#include "gate/footing.h"
#include "gate/riders.h"
#include "gate/strips.h"

enum {
    STEPS_PER_SHORTLIST = 8
};

/* How far from a body's origin a flap is near. */
typedef struct margins {
    double touch;  /* a little beyond its furthest point */
    double stride; /* and a game's engine may have bounced it, or sunk it into a wall */
} margins;

/* A margin in a slanted gate's frame reaches up to root 3 as far. A ball that was let through is
 * remembered until it is its own size away. */
static double reach_of(margins near) {
    return greater(1.75 * near.stride, 3 * near.touch);
}

/* A ball is in the strips of many distant gates. Most of those are already open or shut as it would
 * leave them, and can be skipped. `from` and `to` are the ball's signed sides. */
static inline bool is_settled(const wg_gate_state *gate, wg_latch latch, double from, double to,
                              double margin) {
    double far = gate->sweep + margin;
    return wg_latch_is(latch, WG_LATCH_SHUT)
               ? from > far && to > far
               : wg_latch_is(latch, WG_LATCH_OPEN) && from < -far && to < -far;
}

static bool is_settled_in(const wg_gate_state *gate, const wg_rider *ball, const wg_bounds *box) {
    wg_vec3 half = v3_scale(v3_sub(box->high, box->low), 0.5);
    double side = wg_spot_of(&gate->face.axes, v3_add(box->low, half)).side;
    double spread = fabs(gate->line.normal.x) * half.x + fabs(gate->line.normal.z) * half.z;
    return is_settled(gate, wg_latch_of(gate, ball), side, side, spread + WG_ROUNDING);
}

static void add(wg_gates *gates, wg_gate_state *gate, const wg_rider *rider) {
    if (wg_by_shape(gate) ? rider->node == gate->carrier : !wg_gate_watches(gate, rider))
        return;
    size_t place = gates->nearby.count;
    while (place > 0 && gates->nearby.items[place - 1]->node->order > gate->node->order)
        place--;
    if (!(place > 0 && gates->nearby.items[place - 1] == gate))
        WG_INSERT(gates->nearby, place, gate);
}

/* Lists all that may matter to a body that stays wholly inside a box. */
static void search(wg_gates *gates, const wg_rider *rider, const wg_bounds *box) {
    gates->nearby.count = 0;
    if (rider->ball > 0 && !gates->multiball_count)
        return;
    uint32_t cursor = 0;
    const wg_live_tree *flaps = &gates->surfaces[WG_FLAPS].tree;
    for (const wg_surface *flap; (flap = wg_live_tree_next(flaps, box, &cursor));)
        add(gates, flap->gate, rider);
    if (rider->ball == WG_NO_BALL)
        return;
    wg_strip_search strips = wg_strips_in(&gates->strips, box);
    for (wg_gate_state *gate; (gate = wg_strips_next(&gates->strips, &strips));)
        if (rider->ball < gate->latches.count && !is_settled_in(gate, rider, box))
            add(gates, gate, rider);
    WG_EACH (i, gates->carried)
        if (!wg_by_shape(gates->carried.items[i]))
            add(gates, gates->carried.items[i], rider);
}

static void make_shortlist(wg_gates *gates, wg_rider *rider, const wg_body_path *path,
                           margins near) {
    wg_shortlist *list = &rider->shortlist;
    wg_vec3 step = v3_sub(path->to, path->from);
    double slack = near.touch + 2 * greater(fabs(step.x), fabs(step.z));
    list->box = wg_bounds_between(path->from, v3_madd(path->to, step, STEPS_PER_SHORTLIST), slack);
    list->margin = 1.25 * reach_of(near);
    list->edition = gates->edition;
    wg_bounds whole = wg_bounds_between(list->box.low, list->box.high, list->margin);
    search(gates, rider, &whole);
    list->count = gates->nearby.count;
    for (size_t i = 0; i < list->count && i < WG_SHORTLIST_SIZE; i++)
        list->gates[i] = gates->nearby.items[i];
}

static inline bool is_inside(const wg_bounds *box, wg_vec3 point) {
    return wg_bounds_contain(box, &(wg_bounds){point, point});
}

static inline bool ranges_meet(double from, double to, double low, double high) {
    return greater(from, to) >= low && lesser(from, to) <= high;
}

static inline bool matters(const wg_gate_state *gate, const wg_rider *rider,
                           const wg_body_path *path, margins near) {
    const wg_face *face = &gate->face;
    wg_vec3 start = path->from, end = path->to;
    if (gate->carrier) {
        end = v3_madd(end, wg_surface_velocity(&gate->surface, start), -path->ahead);
        /* In the frame of a flap that swings round, a straight line may join two far places. */
        wg_bounds box = wg_bounds_between(start, end, reach_of(near));
        if (path->with_frames && wg_by_shape(gate) && !wg_bounds_overlap(&box, &gate->reach))
            return false;
        if (path->with_frames)
            start = wg_carried_by(&gate->surface, (wg_pose){start, QUAT_IDENTITY}).position;
    }
    wg_spot from = wg_spot_of(&face->axes, start), to = wg_spot_of(&face->axes, end);
    if (ranges_meet(from.side, to.side, -gate->def->thickness - near.touch, near.stride) &&
        ranges_meet(from.along, to.along, -near.stride, face->length + near.stride) &&
        (isinf(face->width) ||
         ranges_meet(from.across, to.across, -near.stride, face->width + near.stride)))
        return true;
    if (rider->ball == WG_NO_BALL)
        return false;
    wg_latch latch = wg_latch_of(gate, rider);
    if (wg_by_shape(gate) || latch.arrived)
        return latch.arrived || latch.state != WG_LATCH_OPEN;
    double beyond = gate->def->ball_radius + near.touch + WG_ROUNDING;
    return !is_settled(gate, latch, from.side, to.side, near.touch) &&
           ranges_meet(from.along, to.along, -beyond, face->length + beyond);
}

bool wg_find_nearby(wg_gates *gates, wg_rider *rider, const wg_body_path *path) {
    wg_shortlist *list = &rider->shortlist;
    double touch = 1.1 * wg_rider_outer(rider) + 2 * gates->slop + path->drift;
    margins near = {touch, touch + greater(rider->stride, rider->body ? touch : 0)};
    if (list->edition != gates->edition || reach_of(near) > list->margin ||
        !is_inside(&list->box, path->to) || !is_inside(&list->box, path->from))
        make_shortlist(gates, rider, path, near);

    size_t count = list->count;
    wg_gate_state *const *candidates = list->gates;
    if (count > WG_SHORTLIST_SIZE) {
        wg_bounds whole = wg_bounds_between(path->from, path->to, reach_of(near));
        search(gates, rider, &whole);
        count = gates->nearby.count;
        candidates = gates->nearby.items;
    }
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        if (matters(candidates[i], rider, path, near))
            gates->nearby.items[found++] = candidates[i];
    gates->nearby.count = found;
    return found > 0;
}

bool wg_find_faces(wg_gates *gates, const wg_rider *rider, wg_vec3 from, wg_vec3 to) {
    gates->faces.count = 0;
    WG_EACH (i, gates->nearby)
        if (gates->nearby.items[i]->surface.active)
            gates->faces.items[gates->faces.count++] = &gates->nearby.items[i]->face;
    if (!rider->body)
        return gates->faces.count > 0;
    double margin = rider->size.outer + wg_skin(gates, &rider->size) + gates->surface_travel;
    wg_face_search search = wg_faces_near(from, to, margin, gates->bodies->planar);
    search.kind = rider->node ? WG_PLATFORMS : WG_FLAPS;
    for (const wg_face *face; (face = wg_next_face(gates->surfaces, &search));) {
        size_t place = gates->faces.count;
        while (place > 0 && wg_face_before(face, gates->faces.items[place - 1]))
            place--;
        if (!wg_is_own(face->surface, rider, rider->body))
            WG_INSERT(gates->faces, place, face);
    }
    return gates->faces.count > 0;
}
