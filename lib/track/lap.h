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

/* After this succeeds, so many waypoints can be missed and skipped, and the next taken. */
bool wg_reserve_passing(wg_course *course, const wg_node *racer, int32_t skips);

/* Notes where a path crosses the finish's plane, which is where a lap ends if it is skipped. */
void wg_watch_finish(const wg_course *course, const wg_node *racer, const wg_frame_path *path);

/* Drops a crossing from before this moment, at which the racer came by an earlier waypoint. */
void wg_forget_crossing(wg_racer *racer, wg_moment moment);

void wg_take(wg_course *course, wg_node *racer, const wg_ruling *ruling, wg_moment moment);
void wg_miss(wg_course *course, wg_node *racer, const wg_ruling *ruling, wg_moment moment);
void wg_skip(wg_course *course, wg_node *racer, const wg_ruling *ruling, wg_moment moment);

/* Skips the active waypoint between frames. The course is prepared. */
wg_status wg_skip_now(wg_course *course, wg_node *racer);

#endif
