/* The one-way gate system: its gates, the balls that they watch, and a latch for each pair. */
#ifndef WG_GATE_GATES_H
#define WG_GATE_GATES_H

#include "gate/figure.h"
#include "rules/gate.h"

enum {
    WG_SHORTLIST_SIZE = 15
};

/* The gates that can matter to a ball while its origin stays in a box. It saves searching for them,
 * and changes no result. */
typedef struct wg_shortlist {
    wg_bounds box;
    uint64_t edition; /* the gates' when it was made; 0 once one of the ball's latches changes */
    double margin;    /* the most that it allows for */
    uint32_t count;   /* above the size, there are too many to list */
    uint32_t gates[WG_SHORTLIST_SIZE];
} wg_shortlist;

typedef struct wg_ball {
    wg_node *node;

    /* Its body, when the gates last saw it. */
    wg_vec3 last;
    wg_quat last_rotation;
    wg_vec3 last_velocity; /* of a bound body */
    double stride;         /* of a bound body: the furthest that it has lately gone in a frame */

    bool near_gate;      /* scratch: this engine step may matter to a gate */
    uint32_t exemptions; /* how many of its latches have WG_LATCH_EXEMPT */
    wg_figure figure;    /* of a bound body */
    wg_shortlist shortlist;
} wg_ball;

/* What a gate remembers of one ball. Under the shape rule that is only what the ball's place cannot
 * tell, so the latch of a ball that is far away is 0, shut or not. */
enum {
    WG_LATCH_SHUT = 1,
    WG_LATCH_THROUGH = 2,  /* it came in by the opening, and has not passed yet */
    WG_LATCH_WAITING = 4,  /* shut, but the flap would appear inside it, so it waits */
    WG_LATCH_DROPPING = 8, /* the game has let it through */
    WG_LATCH_LEAVING = 16, /* it has passed, but is still on its way out of the flap */
    WG_LATCH_RULE = 31,
    WG_LATCH_ARRIVED = 32, /* it has met the flap and stayed close, so `blocked` is not due */
    WG_LATCH_SAVED = 63,
    WG_LATCH_EXEMPT = 64, /* an attached engine has been told to let it through */
};

struct wg_gate_state {
    wg_gate_axes axes,
        axes_before; /* they differ only while balls are tested after a carrier's move */
    wg_line line;    /* in the carrier's frame, if there is one */
    double sweep; /* beyond this from the line, nothing of a ball can flip it or touch its flap */
    const wg_gate *def;
    wg_node *node, *flap;
    uint32_t index; /* in gates->all */
    uint32_t leaf;  /* in gates->flap_tree */
    uint32_t rank;  /* the order in which one ball meets gates */

    /* One per entry of gates->balls if it watches them all. Otherwise there is exactly one. */
    WG_LIST(uint8_t) latches;
    size_t shut_count, blocked_count;

    /* The shape rule: it is shut for some ball, as far as was last seen. */
    bool wanted;
    bool doubted;   /* it is in gates->doubted */
    size_t witness; /* the ball to try first, to see whether it still is */

    wg_collider collider; /* the flap's body */
    wg_motion motion;     /* of that body */
    wg_bounds reach;      /* all that it can touch in this step */
    bool in_engine;

    wg_node *carrier;
    wg_motion carried;   /* the carrier's, when the gate last followed it */
    bool driven;         /* the carrier had a velocity of its own then */
    bool gliding;        /* it is taking this frame to reach a carrier that the game has moved */
    bool carrier_exempt; /* as WG_LATCH_EXEMPT */

    /* The flap has been falling from this angle since this time. */
    double swing_angle, swing_time;
};

typedef WG_LIST(wg_gate_state *) wg_gate_list;

/* A ball by the game's name for its body. */
typedef struct wg_bound_ball {
    uint64_t key;
    wg_node *node;
} wg_bound_ball;

typedef struct wg_gates {
    wg_context *context;
    wg_store *store;
    wg_bodies *bodies;

    /* Always current. The first two are in scene order. */
    WG_LIST(wg_ball) balls;
    wg_gate_list all;
    wg_gate_list multiball, carried;
    WG_LIST(wg_bound_ball) bound; /* by key */
    bool needs_test;              /* a ball or a gate was placed since the gates last looked */

    /* Derived by wg_gates_rebuild. */
    wg_gate_list by_shape;
    wg_tree flap_tree;   /* of `all` */
    wg_gate_list strips; /* those under the strip rule that have no carrier */
    wg_tree strip_tree;  /* of `strips` */
    wg_vec3 strip_origin;
    double strip_scale;
    uint64_t edition; /* rises whenever shortlists go out of date */

    /* Scratch, with room for every gate. */
    wg_gate_list nearby, doubted;
    WG_LIST(uint8_t) next_latches;
    double frame_left; /* seconds */
} wg_gates;

/* Brings the trees and the flaps' bodies up to date, unless the engine is locked. */
wg_status wg_gates_rebuild(wg_gates *gates);

/* Add the gates' warnings: those about balls, and those about where the gates stand. */
wg_status wg_gates_check(wg_gates *gates);
wg_status wg_gates_check_places(wg_gates *gates);

/* Follows a shift of everything else, and tests nothing. */
void wg_gates_shift(wg_gates *gates, wg_vec3 offset);

/* Takes every flap out of the engine, until the next rebuild. */
void wg_gates_leave_engine(wg_gates *gates);
void wg_gates_free(wg_gates *gates);

/* The next flap that can touch `reach` in this step, or NULL. *cursor starts at 0. */
static inline wg_collider *wg_next_flap(const wg_gates *gates, const wg_bounds *reach,
                                        uint32_t *cursor) {
    for (uint32_t i; (i = wg_tree_next(&gates->flap_tree, reach, cursor)) != WG_NO_ITEM;)
        if (wg_bounds_overlap(&gates->all.items[i]->reach, reach))
            return &gates->all.items[i]->collider;
    return NULL;
}

/* Of a flap that has a carrier; NULL for any other collider. */
static inline const wg_motion *wg_flap_motion(const wg_collider *collider) {
    bool carried = collider->role == WG_ROLE_FLAP && collider->node->gate->carrier;
    return carried ? &collider->node->gate->motion : NULL;
}

static inline bool wg_by_shape(const wg_gate_state *gate) {
    return gate->def->rule == WG_RULE_SHAPE;
}

static inline bool wg_watches_all(const wg_gate *def) {
    return def->balls == WG_BALLS_EACH || def->rule == WG_RULE_SHAPE;
}

static inline bool wg_gate_watches(const wg_gates *gates, const wg_gate_state *gate, size_t ball) {
    return ball < gate->latches.count && gates->balls.items[ball].node != gate->carrier;
}

/* It has a carrier that no engine moves. */
static inline bool wg_has_idle_carrier(const wg_gate_state *gate) {
    return gate->carrier && !wg_body_moves(gate->carrier->body);
}

static inline bool wg_gate_is_shut(const wg_gate_state *gate) {
    return wg_by_shape(gate) ? gate->wanted : gate->shut_count > 0;
}

/* Whether the flap's body belongs in the engine. */
static inline bool wg_flap_is_solid(const wg_gate_state *gate) {
    return (wg_by_shape(gate) ? gate->wanted : gate->blocked_count > 0) && !gate->def->held_open;
}

/* Whether some part of a body projects onto the gate. A planar engine knows no height. */
static inline bool wg_over_span(const wg_gates *gates, const wg_gate_state *gate,
                                const wg_extent *body) {
    return body->high.along > 0 && body->low.along < gate->line.length &&
           ((body->high.y > 0 && body->low.y < gate->def->height) || wg_is_planar(gates->bodies));
}

#endif
