/* Waypoints that move. Only those are listed, so that a frame never visits the others. */
#ifndef WG_TRACK_MOVING_H
#define WG_TRACK_MOVING_H

#include "track/course.h"

/* Call it before any node is moved along a path. */
wg_status wg_course_note_move(wg_course *course, wg_node *node);

/* The waypoint was teleported or bound: it sweeps nothing. */
void wg_waypoint_placed(wg_course *course, const wg_node *target);

/* The waypoint is going. */
void wg_stop_watching(wg_course *course, const wg_node *target);

/* Where the waypoint was when the frame began. */
static inline wg_pose wg_last_pose(const wg_course *course, const wg_node *target) {
    uint32_t moving_slot = waypoint_of(target)->moving_slot;
    return moving_slot ? course->moving.items[moving_slot - 1].last : wg_target_pose(target);
}

/* False if memory is short. */
bool wg_set_last_pose(wg_course *course, wg_node *target, wg_pose last);

/* Call these before bodies move in a frame, and once the frame has been judged. */
wg_status wg_watch_carried_waypoints(wg_course *course);
void wg_settle_moving_waypoints(wg_course *course);

#endif
