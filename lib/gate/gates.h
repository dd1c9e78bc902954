/* The one-way gate system: its gates, the balls that they watch, and a latch for each pair. */
#ifndef WG_GATE_GATES_H
#define WG_GATE_GATES_H

#include "base/stream.h"
#include "body/body.h"
#include "rules/gate.h"

enum {
    WG_SHORTLIST_SIZE = 15
};

/* The gates that can matter to a ball while it stays in a box. It saves searching for them, and
 * changes no result. */
typedef struct wg_shortlist {
    wg_bounds box;
    bool current;   /* no gate or latch has changed since */
    double radius;  /* the ball's */
    uint32_t count; /* above the size, there are too many to list */
    uint32_t leaves[WG_SHORTLIST_SIZE];
} wg_shortlist;

typedef struct wg_ball {
    wg_node *node;
    wg_vec3 last;   /* its centre when the gates last saw it */
    bool near_gate; /* scratch: this engine step may matter to a gate */
    wg_shortlist shortlist;
} wg_ball;

/* What a gate remembers of one ball. */
enum {
    WG_LATCH_SHUT = 1,
    WG_LATCH_THROUGH = 2, /* it came in by the opening, and has not passed yet */
    WG_LATCH_WAITING = 4, /* shut, but the flap would appear inside it, so it waits */
    WG_LATCH_SAVED = 7,
    WG_LATCH_EXEMPT = 8, /* an attached engine has been told to let it through */
};

struct wg_gate_state {
    wg_collider collider; /* the flap's body */
    wg_node *node, *flap;
    const wg_gate *def;
    wg_line line;
    double sweep; /* beyond this from the line, nothing of a ball can flip it or touch its flap */

    /* One per entry of gates->balls for "each". For "first" there is always exactly one. */
    WG_LIST(uint8_t) latches;
    size_t shut_count, blocked_count;
    bool in_engine;

    /* The flap has been falling from this angle since this time. */
    double swing_angle, swing_time;
};

typedef struct wg_gates {
    wg_context *context;
    wg_store *store;
    wg_bodies *bodies;

    /* In scene order, and always current. */
    WG_LIST(wg_ball) balls;
    WG_LIST(wg_gate_state *) all;
    WG_LIST(wg_gate_state *) multiball;
    bool needs_test; /* a ball or a gate was placed since the gates last looked */

    /* Derived by wg_gates_rebuild. An item of either tree is an index into `all`. */
    wg_tree flap_tree, strip_tree;
    wg_vec3 strip_origin;
    double strip_scale;
} wg_gates;

/* Brings the trees and the flaps' bodies up to date, unless the engine is locked. */
wg_status wg_gates_rebuild(wg_gates *gates);

/* Adds the gates' warnings. */
wg_status wg_gates_check(wg_gates *gates);

/* Hashes in whatever must be the same for a snapshot to fit. */
uint64_t wg_gates_layout(const wg_gates *gates, uint64_t hash);

/* Copies the running state, without allocating. */
void wg_gates_transfer(wg_gates *gates, wg_stream *stream);

/* Takes every flap out of the engine, until the next rebuild. */
void wg_gates_leave_engine(wg_gates *gates);
void wg_gates_free(wg_gates *gates);

/* A point in a gate's own frame. */
typedef struct wg_spot {
    double along, side, y;
} wg_spot;

static inline wg_spot wg_spot_of(const wg_gate_state *gate, wg_vec3 point) {
    wg_vec2 on_table = {point.x, point.z};
    return (wg_spot){wg_line_along(&gate->line, on_table), wg_line_side(&gate->line, on_table),
                     point.y};
}

static inline bool wg_spot_level(const wg_gate_state *gate, wg_spot spot, double radius) {
    return wg_line_level(&gate->line, spot.along, gate->def->ball_radius) &&
           spot.y - radius <= gate->def->height;
}

static inline bool wg_gate_watches(const wg_gate_state *gate, size_t ball) {
    return ball == 0 || gate->def->balls == WG_BALLS_EACH;
}

static inline bool wg_latch_blocks(uint8_t latch) {
    return (latch & (WG_LATCH_SHUT | WG_LATCH_WAITING)) == WG_LATCH_SHUT;
}

/* Most gates that a ball is level with are far away, and already as it would leave them.
 * `from` and `to` are its signed sides. */
static inline bool wg_gate_settled(const wg_gate_state *gate, unsigned latch, double from,
                                   double to, double margin) {
    double far = gate->sweep + margin;
    return latch == WG_LATCH_SHUT ? from > far && to > far : latch == 0 && from < -far && to < -far;
}

#endif
