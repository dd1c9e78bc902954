/* A world in play, with its autopilots. run and probe both step through it, and so agree. */
#ifndef SIMULATION_H
#define SIMULATION_H

#include "controllers.h"

/* A top-level key of a scene that probe keeps: the frame in which its shot ends. */
#define LAST_FRAME_KEY "probeFrame"

/* Start from one that is zero but for `world`, which it then owns. */
typedef struct simulation {
    wg_world *world;
    controllers drivers;
    struct native *host; /* NULL in an owned world */
} simulation;

/* Once the world is loaded. `warn` may be NULL. wg_error has a failure's cause. */
wg_status simulation_start(simulation *play, bool natively, autopilot_warn *warn, void *user);
wg_status simulation_step(simulation *play, double seconds);
void simulation_close(simulation *play);

#endif
