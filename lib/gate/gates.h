/* The one-way system: gates, the game's platforms, and the bodies that meet them.
 *
 * After each step, watch.c takes a body that may have met a surface through one pipeline:
 *
 *     Read        outline.c                     its shape, in the surface's frame
 *     Sweep       sweep.c, walls.c              whether it crossed a face that should have held it
 *     Hold        hold.c                       puts it back
 *     Rule        footing.c, *_rule.c          what holds it now, its latches, and events
 *     Reconcile   flap_body.c                  adds a flap to the engine or takes it out
 *
 * During a step, judge.c answers the engine from what that left. */
#ifndef WG_GATE_GATES_H
#define WG_GATE_GATES_H

#include "gate/surface.h"
#include "rules/gate.h"

#include <stdatomic.h>

enum {
    WG_SHORTLIST_SIZE = 15,
    WG_MOST_IDS = 4
};

#define WG_NO_BALL SIZE_MAX

/* The gates that can matter to a body while its origin stays in a box. It saves searching for them,
 * and changes no result. */
typedef struct wg_shortlist {
    wg_bounds box;
    uint64_t edition; /* the gates' when it was made; 0 once one of the ball's latches changes */
    double margin;    /* the most that it allows for */
    size_t count;     /* above the size, there are too many to list */
    wg_gate_state *gates[WG_SHORTLIST_SIZE];
} wg_shortlist;

/* A few surfaces, by ids that may outlast them. */
typedef struct wg_ids {
    size_t count;
    uint64_t items[WG_MOST_IDS];
} wg_ids;

typedef struct wg_drop_state {
    wg_ids through; /* empty unless it is dropping; each follows the body along its surface */
    wg_vec3 up;
    double speed;   /* along `up`, when it was last followed */
    double deepest; /* that its lowest point has been under the surface */
    double age;     /* seconds since it began; a refusal begins old */
    double idle;    /* seconds since it last got deeper */
} wg_drop_state;

/* A body that the gates follow: every ball, and once there is a platform, everything that moves. */
struct wg_rider {
    wg_node *node;  /* NULL for a body of the game's that is not bound */
    wg_handle body; /* 0 unless it is the game's */
    size_t ball;    /* its index in the balls, or WG_NO_BALL */
    size_t place;   /* its index in `followed` or `strangers` */

    wg_pose pose;   /* when it was last followed */
    wg_pose before; /* the time before, for the game's bodies */
    wg_ids held;    /* the surfaces that it rests on, however deep it has sunk */
    wg_drop_state drop;
    uint64_t caught; /* the surface at which it was put back, until the engine finds that contact */
    int chances;     /* that the engine has had to do so */
    atomic_bool offered; /* the engine has asked about it, on any thread */

    /* Of the game's bodies. */
    wg_size size; /* as last read */
    double grown; /* how much further it reaches than when it was last followed */
    bool dynamic;
    bool carries;     /* it has platforms of its own */
    bool is_new;      /* nothing is known of where it came from */
    bool by_hand;     /* wg_move has moved it since it was last followed */
    wg_vec3 velocity; /* of a ball, when it was last followed */
    double stride;    /* of a ball: the furthest that it has lately gone in a frame */

    /* What the adapter has reported in this tick. */
    uint64_t seen_at;
    wg_pose seen;
    wg_ids touching;
    atomic_uint_least64_t unsupported; /* a surface that held it, though no contact could stand */
    wg_vec3 moved_by;
    bool knows_moved_by;

    bool near_gate; /* scratch: this owned step may matter to a gate */
    wg_shortlist shortlist;
};

/* What a gate remembers of one ball. The shape rule uses only the first two. */
typedef enum wg_latch_state {
    WG_LATCH_OPEN,
    WG_LATCH_ENTERED, /* it came in by the opening, and has not passed yet */
    WG_LATCH_SHUT,
    WG_LATCH_LEAVING, /* shut, but it is still on its way out of the flap */
    WG_LATCH_WAITING, /* shut, but the flap would appear inside it */
} wg_latch_state;

typedef struct wg_latch {
    uint8_t state;
    bool let_through; /* by the game, under the strip rule */
    bool arrived;     /* it has met the flap and stayed close, so `blocked` is not due */
} wg_latch;

struct wg_gate_state {
    wg_face face; /* of its flap, on its line */
    wg_line line; /* in the carrier's frame, if there is one */
    double sweep; /* beyond this from the line, nothing of a ball can flip it or touch its flap */
    const wg_gate *def;
    wg_node *node, *flap;
    uint32_t strip_leaf; /* in gates->strips, or 0 */

    /* One per ball if it watches them all. Otherwise there is exactly one. */
    WG_LIST(wg_latch) latches;
    size_t shut_count, holding_count;

    wg_surface surface;   /* its frame is the flap's centre */
    wg_collider collider; /* the flap's body */
    wg_bounds reach;      /* all that it can touch in this step */
    bool in_engine;

    wg_node *carrier;
    wg_motion carried; /* the carrier's, when the gate last followed it */
    bool driven;       /* the carrier had a velocity of its own then */
    bool gliding;      /* it is taking this frame to reach a carrier that the game has moved */

    /* The flap has been falling from this angle since this time. */
    double swing_angle, swing_time;
};

typedef WG_DEQUE(wg_gate_state *) wg_gate_list;
typedef WG_LIST(wg_rider *) wg_rider_list;

/* See strips.h. */
typedef struct wg_strips {
    wg_live_tree tree;
    wg_vec3 origin;
    double scale;
    size_t changes_left; /* until those two are chosen anew */
} wg_strips;

/* The game's platforms; see platform.c. */
typedef struct wg_platforms {
    WG_LIST(struct wg_game_platform *) platforms;
    WG_LIST(struct wg_mount *) restless;
    wg_map mounts; /* by their bodies */
    uint64_t last_id;
    size_t audited;
} wg_platforms;

typedef struct wg_gates {
    wg_context *context;
    wg_store *store;
    wg_bodies *bodies;

    wg_gate_list all, carried; /* in scene order */
    wg_strips strips;
    wg_surfaces surfaces[WG_SURFACE_KINDS];
    wg_platforms level;
    size_t multiball_count; /* of gates that watch every ball */
    size_t shape_count;     /* of gates under the shape rule */
    uint64_t edition;       /* rises whenever shortlists go out of date */

    wg_rider_list balls;     /* in scene order */
    wg_rider_list followed;  /* all that have a node */
    wg_rider_list strangers; /* those that have none */
    wg_map by_body;
    size_t most_strangers; /* at this many, those that are not awake are forgotten */
    bool follows_all;      /* there is a platform or a gate under the shape rule, or has been */
    bool needs_test;       /* a ball or a gate was placed since the gates last looked */

    /* Of an attached engine. */
    uint64_t tick; /* rises with each update */
    double step;   /* the length of the last one, in seconds */
    double slop;
    double surface_travel; /* the furthest that any surface moved in it */
    bool reporting;

    /* What the warnings have been checked for. */
    uint64_t checked_before; /* gates, by scene order */
    wg_vec3 checked_balls;   /* the first one's radius, the largest, and 1 if there are several */

    /* Scratch, with room for all. */
    WG_LIST(wg_gate_state *) nearby;
    WG_LIST(const wg_face *) faces;
    wg_rider_list seen;
    double frame_left; /* seconds */
} wg_gates;

/* Brings the flaps' bodies up to date unless the engine is locked, and gives every body that moves
 * a rider if it needs one. */
wg_status wg_gates_rebuild(wg_gates *gates, bool movers_changed);

/* Makes room in the scratch lists for one more gate, or for a platform with this many faces. */
bool wg_gates_reserve(wg_gates *gates, size_t face_count);

/* From now on every body that moves is followed. */
void wg_gates_follow_all(wg_gates *gates);

/* Adds the gates' warnings. */
wg_status wg_gates_check(wg_gates *gates);

/* Follows a shift of everything else, and tests nothing. */
void wg_gates_shift(wg_gates *gates, wg_vec3 offset);

/* Takes every flap out of the engine, until the next rebuild. */
void wg_gates_leave_engine(wg_gates *gates);
void wg_gates_free(wg_gates *gates);

/* The next flap that can touch `reach` in this step, or NULL. *cursor starts at 0. */
static inline wg_collider *wg_next_flap(const wg_gates *gates, const wg_bounds *reach,
                                        uint32_t *cursor) {
    const wg_live_tree *tree = &gates->surfaces[WG_FLAPS].tree;
    for (const wg_surface *flap; (flap = wg_live_tree_next(tree, reach, cursor));)
        if (wg_bounds_overlap(&flap->gate->reach, reach))
            return &flap->gate->collider;
    return NULL;
}

/* Of a flap that has a carrier; NULL for any other collider. */
static inline const wg_motion *wg_flap_motion(const wg_collider *collider) {
    bool carried = collider->role == WG_ROLE_FLAP && collider->node->gate->carrier;
    return carried ? &collider->node->gate->surface.motion : NULL;
}

static inline bool wg_by_shape(const wg_gate_state *gate) {
    return gate->def->rule == WG_RULE_SHAPE;
}

static inline bool wg_watches_all(const wg_gate *def) {
    return def->balls == WG_BALLS_EACH || def->rule == WG_RULE_SHAPE;
}

static inline bool wg_gate_watches(const wg_gate_state *gate, const wg_rider *rider) {
    return rider->ball < gate->latches.count && rider->node != gate->carrier;
}

/* Whether the flap's body belongs in the engine. */
static inline bool wg_flap_is_solid(const wg_gate_state *gate) {
    return (wg_by_shape(gate) || gate->holding_count > 0) && !gate->def->held_open;
}

/* A scene with a gate or a wall is a table, on which a ball needs no floor to keep its y. */
static inline bool wg_is_table(const wg_gates *gates) {
    return gates->all.count || gates->bodies->wall_count;
}

#endif
