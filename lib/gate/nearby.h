/* Which gates matter to a ball on its way from one place to another. */
#ifndef WG_GATE_NEARBY_H
#define WG_GATE_NEARBY_H

#include "body/pose.h"
#include "gate/latch.h"

/* A path of a ball's origin. */
typedef struct wg_path_of_ball {
    wg_vec3 from, to;
    double drift; /* how far it may stray from the straight line */
    double ahead; /* seconds, for a path that is yet to come, during which flaps move on */
} wg_path_of_ball;

/* How far from a ball's origin a flap is near. */
typedef struct wg_margins {
    double touch; /* a little beyond its furthest point */

    /* A game's engine may take it a stride further before the gates look again, and may have sunk
     * it a stride into a wall. */
    double stride;
} wg_margins;

static inline wg_margins wg_margins_of(const wg_gates *gates, const wg_ball *ball, double drift) {
    double within = gates->bodies->backend.exempt_within;
    double touch = 1.1 * wg_ball_outer(ball) + drift + (within > 0 ? within + 2 * ball->stride : 0);
    return (wg_margins){touch, touch + ball->stride};
}

static inline bool wg_ranges_meet(double from, double to, double low, double high) {
    return greater(from, to) >= low && lesser(from, to) <= high;
}

/* A flap that is not wanted yet must be there before a ball that falls towards it. */
static inline bool wg_sides_are_near(const wg_gate_state *gate, double from, double to,
                                     wg_margins margins) {
    return wg_ranges_meet(from, to, -gate->def->thickness - margins.touch,
                          wg_by_shape(gate) && !gate->wanted ? margins.stride : margins.touch);
}

static inline bool wg_path_is_near(const wg_gates *gates, const wg_gate_state *gate, wg_spot from,
                                   wg_spot to, wg_margins margins) {
    double margin = margins.stride;
    return wg_sides_are_near(gate, from.side, to.side, margins) &&
           wg_ranges_meet(from.along, to.along, -margin, gate->line.length + margin) &&
           (wg_is_planar(gates->bodies) ||
            wg_ranges_meet(from.y, to.y, -margin, gate->def->height + margin));
}

/* Fills gates->nearby, by rank, with the gates whose flap is near the path or whose latch it may
 * change. That depends on the path alone. Gives false if there are none. */
bool wg_find_nearby(wg_gates *gates, size_t ball, const wg_path_of_ball *path);

#endif
