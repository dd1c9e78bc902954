/* Which waypoint a racer is beside. On a loop every waypoint is both ahead and behind, so each
 * racer keeps count, stepping to a neighbour whenever that is nearer.
 *
 * Waypoints are counted in steps from the racer's previous one: 1 is the active one. */
#ifndef WG_TRACK_TOUR_H
#define WG_TRACK_TOUR_H

#include "track/route.h"

/* The waypoints as one racer meets them. */
typedef struct wg_tour {
    const wg_course *course;
    const wg_node *racer;
    wg_route route;
    int32_t previous; /* the index at step 0 */
    bool is_loop;
} wg_tour;

wg_tour wg_tour_of(const wg_course *course, const wg_node *racer);

int32_t wg_tour_index(const wg_tour *way, int32_t steps);

wg_vec3 wg_tour_center(const wg_tour *way, int32_t steps);

/* Steps on from the waypoint that the racer was beside, to the one that this point is beside. */
int32_t wg_step_towards(const wg_tour *way, wg_vec3 point);

/* How many steps on a waypoint is, for a racer at it. One that it went back to is 0 or less. */
int32_t wg_steps_to(const wg_tour *way, int32_t index, wg_vec3 point);

/* It has been beside waypoint after waypoint, so if it heads for its own, the road has come round.
 */
bool wg_has_gone_on(const wg_node *racer);

#endif
