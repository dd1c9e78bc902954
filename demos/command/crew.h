/* Every racer that an Autopilot flies. */
#ifndef CREW_H
#define CREW_H

#include "autopilot.h"

typedef struct crew_member {
    wg_entity ship;
    autopilot pilot;
} crew_member;

typedef struct crew {
    crew_member *members; /* for free(), after a failure too */
    size_t count;
} crew;

/* Warns of an Autopilot that has nothing to fly, unless `warn` is NULL. */
wg_status crew_gather(crew *pilots, wg_world *world, autopilot_warn *warn, void *user);
wg_status crew_fly(const crew *pilots, wg_world *world, double seconds);

/* The share of their gates that they have taken, and 1 once none has a gate to fly to. */
double crew_progress(const crew *pilots, wg_world *world);

#endif
