/* A filter on the pairs that a game's space finds, ahead of its collision handlers.
 *
 * Chipmunk2D has no call for this. A game's handlers can be neither wrapped nor removed. A joint
 * that keeps two bodies apart wakes them, and since a step moves bodies before it finds contacts,
 * every ball would need one for every flap. So the sieve stands in for the space's private index
 * of moving shapes, and passes everything on to it. */
#ifndef WG_CHIPMUNK_SIEVE_H
#define WG_CHIPMUNK_SIEVE_H

#include "shared.h"

/* Whether two shapes whose boxes overlap may collide. */
typedef bool wg_sieve_test(const cpShape *a, const cpShape *b, void *data);

typedef struct wg_sieve wg_sieve;

/* Sets *place, which must last. It becomes NULL if the game gives its space another index, and
 * stays NULL if memory is short. */
void wg_sieve_add(cpSpace *space, wg_sieve **place, wg_sieve_test *test, void *data);
void wg_sieve_remove(cpSpace *space, wg_sieve *sieve);

#endif
