/* A racer's own state: its life, and how it follows the game's edits. */
#ifndef WG_TRACK_RACER_H
#define WG_TRACK_RACER_H

#include "track/course.h"

extern const wg_run wg_fresh_run;

/* The track component's row: `part` is the course. */
wg_status wg_track_write(void *part, wg_node *node, void *block);
void wg_racer_free(wg_course *course, wg_racer *racer);

/* Makes room for all that its frames need. False if memory is short. */
bool wg_racer_reserve(const wg_course *course, const wg_node *node);

/* Call it just before or after a racer moves or changes its size between frames. */
void wg_racer_moves(wg_course *course, const wg_node *node);

/* The node, which has a racer, was teleported or given its transform. */
void wg_racer_placed(wg_course *course, wg_node *node);

/* It was bound. That places it only if the body is somewhere else. */
void wg_racer_bound(wg_course *course, wg_node *node);

/* Forgets all that it knew of its way to the active waypoint. */
void wg_forget_active_waypoint(wg_racer *racer);

/* Its active waypoint has been moved by so many, in either direction, with none judged. */
void wg_racer_jumped(const wg_course *course, const wg_node *node, int32_t waypoints);

/* Forgets its progress, laps, times and splits, and keeps the start. */
void wg_racer_restart(wg_course *course, const wg_node *node);

#endif
