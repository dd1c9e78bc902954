/* Every racer that an Autopilot flies, and whatever is on Patrol. */
#ifndef CREW_H
#define CREW_H

#include "autopilot.h"
#include "patrol.h"

typedef struct crew_member {
    wg_entity ship;
    autopilot pilot;
} crew_member;

typedef struct crew {
    crew_member *members;
    size_t count;
    patrol *patrols;
    size_t patrol_count;
} crew;

/* Warns of an Autopilot that has nothing to fly, unless `warn` is NULL. Free the crew
 * whatever it returns. */
wg_status crew_gather(crew *pilots, wg_world *world, autopilot_warn *warn, void *user);
void crew_free(crew *pilots);

wg_status crew_fly(const crew *pilots, wg_world *world, double seconds);

/* The share of their gates that they have taken, and 1 once none has a gate to fly to. */
double crew_progress(const crew *pilots, wg_world *world);

#endif
