/* Which moving bodies can reach each other in a step.
 *
 * Each body has a loose box that its reach stays in for some steps, and a list holds the couples
 * whose boxes overlap. That saves searching a tree at every step, and changes no result. */
#ifndef WG_STEP_NEIGHBOURS_H
#define WG_STEP_NEIGHBOURS_H

#include "body/body.h"

/* Indices into the movers. */
typedef struct wg_couple {
    uint32_t one, other;
} wg_couple;

typedef struct wg_neighbours {
    WG_LIST(wg_bounds) reaches; /* of each mover in this step, which the caller fills in */
    wg_tree tree;               /* of the loose boxes */
    WG_LIST(wg_couple) couples;
    bool listed;  /* there was room for all of them */
    unsigned age; /* steps since the tree was built */
} wg_neighbours;

/* The only call that allocates. */
bool wg_neighbours_reserve(const wg_context *context, wg_neighbours *neighbours, size_t movers);
void wg_neighbours_free(const wg_context *context, wg_neighbours *neighbours);

typedef void wg_meet(void *user, wg_body *earlier, wg_body *later);

/* Calls `meet` for every two whose reaches overlap, in no set order. */
void wg_neighbours_meet(wg_neighbours *neighbours, const wg_bodies *bodies, double horizon,
                        wg_meet *meet, void *user);

#endif
