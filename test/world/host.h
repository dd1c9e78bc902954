/* A game with an engine of its own and a world attached to it. */
#ifndef TEST_HOST_H
#define TEST_HOST_H

#include "support.h"

enum {
    HOST_BODIES = 10
};

typedef struct host host;

host *host_create(wg_world *world, bool on_ode);

/* After the world. Accepts NULL. */
void host_destroy(host *game);

/* Binds a new ball to the entity, and frees the one that had this number. */
wg_status host_bind(host *game, int number, wg_entity entity, wg_vec3 position, double radius);

/* Frees a ball that is no longer bound, if there is one. */
void host_free_body(host *game, int number);

void host_step(host *game, double seconds);

/* Calls `visit` once, from inside a query that locks the engine. */
void host_while_locked(host *game, void (*visit)(void *), void *data);

#endif
