/* Autopilot: a component of the demos, which shows how a game adds one of its own.
 *
 *     "Autopilot": {"maxSpeed": 200, "maxAcceleration": 300, "maxTurnRate": 3}
 *
 * It waits for the start, flies a racer along any `via` to its active gate by force and torque
 * alone, turns back after a miss, and stops after the finish. It keeps no state, so saves and
 * snapshots resume exactly. */
#ifndef AUTOPILOT_H
#define AUTOPILOT_H

#include <waygate/waygate.h>

typedef struct autopilot {
    double max_speed;        /* units/s */
    double max_acceleration; /* units/s^2, beyond what holds the ship up against gravity */
    double max_turn_rate;    /* rad/s */
    wg_entity takes;         /* the gate that it makes for where there is a choice, if any */
} autopilot;

autopilot autopilot_default(void);

/* Reads the entity's component. WG_ERROR_NOT_FOUND if it has none; wg_error names other causes. */
wg_status autopilot_read(wg_world *world, wg_entity ship, autopilot *pilot);

/* As autopilot_read, and calls `warn` for each key that is unknown or oddly written. */
typedef void autopilot_warn(void *user, const wg_warning *warning);
wg_status autopilot_check(wg_world *world, wg_entity ship, autopilot *pilot, autopilot_warn *warn,
                          void *user);

/* Applies the force and torque for the coming frame, of this length. Call it before each step.
 * The ship is a racer with a dynamic body; its Physics and MeshPrimitive give mass and inertia. */
wg_status autopilot_fly(wg_world *world, wg_entity ship, const autopilot *pilot, double seconds);

/* Whether the world has a WaypointRace. It looks at every entity. */
bool has_race(const wg_world *world);

#endif
