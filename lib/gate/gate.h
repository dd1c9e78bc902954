/* The one-way gate system. */
#ifndef WG_GATE_GATE_H
#define WG_GATE_GATE_H

#include "world/body.h"

/* What a gate remembers of one ball. */
enum {
    WG_LATCH_SHUT = 1,
    WG_LATCH_THROUGH = 2, /* it came in by the opening, and has not passed yet */
    WG_LATCH_SPARED = 4,  /* shut, but the flap would appear inside it, so it waits */
    WG_LATCH_SAVED = 7,
    WG_LATCH_EXEMPT = 8, /* an attached engine has been told to let it through */
};

struct wg_gate_state {
    wg_collider collider; /* the flap's body */
    wg_node *node, *flap;
    const wg_gate *def;
    wg_vec3 origin, along, normal; /* `from`, and unit vectors to `to` and the passed side */
    double length;

    /* One per entry of world->balls for "each". For "first" there is always exactly one. */
    WG_LIST(uint8_t) latches;
    size_t shut_count, blocked_count;
    bool in_engine;

    /* The flap has been falling from this angle since this time. */
    double swing_angle, swing_time;
};

/* Sets the saved bits of latches.items[index]. The engine follows at the next wg_prepare. */
void wg_gate_load_latch(wg_world *world, wg_gate_state *gate, size_t index, uint8_t latch);

/* The index in world->balls of a node tagged "ball". */
size_t wg_ball_index(const wg_world *world, const wg_node *node);

#endif
