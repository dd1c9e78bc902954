/* Sweep: whether a body's path took it through a face that should have held it. A game's steps may
 * be too long for its engine to notice. */
#ifndef WG_GATE_SWEEP_H
#define WG_GATE_SWEEP_H

#include "gate/footing.h"

/* The steps that an engine gets to make the contact with a body that was put back. */
enum {
    WG_MOST_CHANCES = 4
};

typedef struct wg_hit {
    const wg_face *face; /* NULL for none */
    double fraction;
    wg_vec3 position; /* where the body belongs */
    wg_vec3 normal;
    bool in_wall;
} wg_hit;

/* For a face under either rule. It never calls the engine. */
wg_hit wg_sweep(const wg_gates *gates, const wg_body_move *move, const wg_face *face);

/* Whether the flap of a gate was due to hold the ball when the move began. */
bool wg_flap_is_due(const wg_gates *gates, const wg_body_move *move, const wg_face *face,
                    const wg_passage *passage);

#endif
