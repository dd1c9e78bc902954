/* Hears from a game's space what no collision handler can tell.
 *
 * A game's handlers can be neither wrapped nor removed, and one for a pair of types bypasses all
 * others. Nor does the engine say when a shape leaves. So a sieve stands in for the space's two
 * private indexes, of moving and of fixed shapes, and passes everything on to them. */
#ifndef WG_CHIPMUNK_SIEVE_H
#define WG_CHIPMUNK_SIEVE_H

#include "shared.h"

typedef struct wg_stand_in wg_stand_in;

typedef struct wg_sieve {
    /* A step has moved the bodies, and is about to find their contacts. */
    void (*moved)(void *data);

    /* Called in place of the engine's own collision, for two shapes whose boxes overlap. It lets
     * them collide by calling wg_sieve_collide. */
    cpCollisionID (*sift)(void *data, cpShape *a, cpShape *b, cpCollisionID id);

    /* The shape is leaving the space. */
    void (*removed)(void *data, cpShape *shape);

    void *data;

    /* The rest is the sieve's own, and starts as zero. */
    cpSpace *space;
    wg_stand_in *moving, *fixed;
    cpBody lookout; /* in the space only from a change of its indexes until wg_sieve_install */
    cpSpatialIndexQueryFunc collide;
    void *collide_data;
} wg_sieve;

/* Call it again at any time that the space is unlocked. Returns false if memory is short. */
bool wg_sieve_install(wg_sieve *sieve, cpSpace *space);

/* Does nothing to a sieve that was never installed. */
void wg_sieve_remove(wg_sieve *sieve);

static inline cpCollisionID wg_sieve_collide(const wg_sieve *sieve, cpShape *a, cpShape *b,
                                             cpCollisionID id) {
    return sieve->collide(a, b, id, sieve->collide_data);
}

#endif
