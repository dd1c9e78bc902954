/* Whether a racer has left waypoints out, or is going round the wrong way. */
#ifndef WG_TRACK_BYPASS_H
#define WG_TRACK_BYPASS_H

#include "track/judge.h"

/* The least cosine between a racer's move and the way to a waypoint that it heads for. */
#define WG_HEADING_FOR 0.5

/* Of the ball round a leg's middle, in which a racer that heads for its waypoint is on its way. */
double wg_leg_reach_squared(const wg_node *target, wg_vec3 leg);

typedef struct wg_bypass {
    int32_t left_out; /* from the active waypoint on; 0 if it has passed through no later one */
    bool takes_later; /* it follows those, and is not just on the way to the one that does */
    wg_ruling later;  /* the one that it passed through */
} wg_bypass;

/* Looks at the path between these fractions. It changes no state of the race. */
wg_bypass wg_find_bypass(wg_course *course, const wg_node *racer, const wg_frame_path *path,
                         double from, double to);

/* Whether the racer has come to this active waypoint by driving the lap backwards. */
bool wg_came_backwards(const wg_course *course, const wg_node *racer, const wg_frame_path *path,
                       const wg_ruling *ruling);

/* Brings the run's `beside` up to date, once the path has been judged. */
void wg_follow_waypoints(const wg_course *course, const wg_node *racer, const wg_frame_path *path);

#endif
