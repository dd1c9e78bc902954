/* A ball's straight path since the gates last saw it, and that path as one gate sees it. */
#ifndef WG_GATE_PASSAGE_H
#define WG_GATE_PASSAGE_H

#include "gate/carrier.h"
#include "gate/latch.h"

typedef struct wg_move_of_ball {
    size_t index;
    wg_ball *ball;
    const wg_figure *figure;
    wg_motion to;
    double seconds; /* 0 if no time has passed */

    const wg_gate_state *caught_by; /* the flap at which it was put back, or NULL */
    double caught_speed;
} wg_move_of_ball;

typedef struct wg_passage {
    wg_extent from, to;
} wg_passage;

static inline wg_passage wg_passage_of(const wg_move_of_ball *move, const wg_gate_state *gate) {
    const wg_ball *ball = move->ball;
    return (wg_passage){
        wg_extent_of(move->figure, ball->last, ball->last_rotation, &gate->axes_before),
        wg_extent_of(move->figure, move->to.position, move->to.rotation, &gate->axes)};
}

/* How fast a ball with this velocity goes the allowed way, relative to the flap. */
static inline double wg_forward_speed(const wg_gate_state *gate, const wg_move_of_ball *move,
                                      wg_vec3 velocity) {
    return v3_dot(v3_sub(velocity, wg_flap_velocity_at(gate, move->to.position)),
                  gate->axes.normal);
}

/* How far along a path a quantity that falls from `from` to `to` reaches 0. */
static inline double wg_fraction_to_zero(double from, double to) {
    return from <= 0 ? 0 : to >= 0 ? 1 : from / (from - to);
}

#endif
