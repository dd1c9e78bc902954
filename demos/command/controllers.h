/* Every racer that an Autopilot flies, and whatever is on Patrol. */
#ifndef CONTROLLERS_H
#define CONTROLLERS_H

#include "autopilot.h"
#include "patrol.h"

typedef struct piloted_ship {
    wg_entity ship;
    autopilot pilot;
} piloted_ship;

typedef struct controllers {
    piloted_ship *ships;
    size_t count;
    patrol *patrols;
    size_t patrol_count;
} controllers;

/* Warns of an Autopilot that has nothing to fly, unless `warn` is NULL. Free the controllers
 * whatever it returns. */
wg_status controllers_gather(controllers *drivers, wg_world *world, autopilot_warn *warn,
                             void *user);
void controllers_free(controllers *drivers);

wg_status controllers_apply(const controllers *drivers, wg_world *world, double seconds);

/* The share of their gates that they have taken, and 1 once none has a gate to fly to. */
double controllers_progress(const controllers *drivers, wg_world *world);

#endif
