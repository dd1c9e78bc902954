/* The forces that a body's contacts bear, from which a solver starts its next step. They are
 * running state: step/impulses.c keeps them, and saves and snapshots hold them. */
#ifndef WG_BODY_LOADS_H
#define WG_BODY_LOADS_H

#include <waygate/backend.h>

/* A load is kept by either of its two bodies, so a dense pile needs three each. One that finds no
 * room only starts from nothing, and a snapshot keeps its size. */
enum {
    WG_MOST_LOADS = 4
};

typedef struct wg_load {
    uint64_t order, part;  /* of the other collider; an order of 0 ends the list */
    wg_vec3 force, torque; /* on the pair's `a`, and about its centre */
} wg_load;

/* Set on the `a` of each pair, for one step. */
struct wg_warm_start {
    const wg_pair *pairs;
    wg_impulse *impulses; /* one for each */
    size_t count;
};

#endif
