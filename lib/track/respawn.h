/* Where racers are put back: at their last waypoint, or at the start of a new race. */
#ifndef WG_TRACK_RESPAWN_H
#define WG_TRACK_RESPAWN_H

#include "track/course.h"

typedef struct wg_respawn_plan {
    wg_motion pose;
    bool backed_up; /* it is behind its last waypoint, at `cursor` */
    wg_cursor cursor;
} wg_respawn_plan;

/* Each of these is at rest. */
wg_motion wg_racer_start(const wg_racer *racer);
wg_respawn_plan wg_plan_respawn(const wg_course *course, const wg_node *node);

/* Call these before and after the racer is placed at its respawn pose. */
void wg_racer_respawning(const wg_course *course, const wg_node *node);
void wg_racer_respawned(const wg_course *course, const wg_node *node, const wg_respawn_plan *back);

#endif
