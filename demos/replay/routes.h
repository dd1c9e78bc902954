/* The routes between a track's gates, every branch of them. */
#ifndef REPLAY_ROUTES_H
#define REPLAY_ROUTES_H

#include "models.h"

typedef struct leg {
    const model *from, *to; /* `from` is NULL if the leg starts at no gate */
    wg_vec3 *points;
    size_t point_count;
} leg;

typedef struct routes {
    leg *legs;
    size_t count, capacity;
} routes;

/* As the world is now. False if memory is short. Either way, free them afterwards. */
bool routes_capture(routes *all, wg_world *world, const models *scene);
void routes_free(routes *all);

#endif
