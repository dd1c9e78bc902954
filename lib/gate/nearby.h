/* Which gates matter to a ball on its way from one place to another. */
#ifndef WG_GATE_NEARBY_H
#define WG_GATE_NEARBY_H

#include "body/pose.h"
#include "gate/latch.h"

/* From the body's origin to its furthest point. */
static inline double wg_ball_outer(const wg_ball *ball) {
    return wg_is_bound(ball->node) ? ball->figure.outer : wg_ball_radius(ball->node);
}

/* A flap within this of the body's origin is near. A game's engine may take the ball a stride
 * further before the gates look again, and may have sunk it a stride into a wall. */
static inline double wg_ball_margin(const wg_gates *gates, const wg_ball *ball) {
    return 1.25 * wg_ball_outer(ball) + 2 * ball->stride + gates->bodies->backend.exempt_within;
}

static inline bool wg_ranges_meet(double from, double to, double low, double high) {
    return greater(from, to) >= low && lesser(from, to) <= high;
}

static inline bool wg_path_is_near(const wg_gates *gates, const wg_gate_state *gate, wg_spot from,
                                   wg_spot to, double margin) {
    return wg_ranges_meet(from.side, to.side, -gate->def->thickness - margin, margin) &&
           wg_ranges_meet(from.along, to.along, -margin, gate->line.length + margin) &&
           (wg_ranges_meet(from.y, to.y, -margin, gate->def->height + margin) ||
            wg_is_planar(gates->bodies));
}

/* A path of a ball's origin. */
typedef struct wg_path_of_ball {
    wg_vec3 from, to;
    double drift; /* how far it may stray from the straight line */
    double ahead; /* seconds, for a path that is yet to come, during which flaps move on */
} wg_path_of_ball;

/* Fills gates->nearby, by rank, with the gates whose flap is near the path or whose latch it may
 * change. That depends on the path alone. Gives false if there are none. */
bool wg_find_nearby(wg_gates *gates, size_t ball, const wg_path_of_ball *path);

#endif
