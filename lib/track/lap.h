/* What follows when a racer takes, misses or skips its active waypoint: latches, laps and events.
 */
#ifndef WG_TRACK_LAP_H
#define WG_TRACK_LAP_H

#include "track/judge.h"

typedef struct wg_moment {
    double time;  /* the world's */
    double clock; /* as on a path */
    wg_vec3 position;
} wg_moment;

/* After this succeeds, one waypoint can be missed and skipped, and the next taken. */
bool wg_reserve_passing(wg_course *course, const wg_node *racer);

void wg_take(wg_course *course, wg_node *racer, const wg_ruling *ruling, wg_moment moment);
void wg_miss(wg_course *course, wg_node *racer, const wg_ruling *ruling, wg_moment moment);
void wg_skip(wg_course *course, wg_node *racer, const wg_ruling *ruling, wg_moment moment);

/* Skips the active waypoint between frames. The course is prepared. */
wg_status wg_skip_now(wg_course *course, wg_node *racer);

#endif
