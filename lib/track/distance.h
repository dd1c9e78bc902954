/* What a race follows of each racer from frame to frame: its distance, its history and its way. */
#ifndef WG_TRACK_DISTANCE_H
#define WG_TRACK_DISTANCE_H

#include "track/stretch.h"

/* These two are for a race. */
double wg_cursor_distance(const wg_route *route, wg_stretch *stretch, const wg_cursor *cursor);
double wg_track_distance(const wg_course *course, const wg_node *racer);

/* Call these before and after the path's waypoints are judged. */
void wg_begin_distance(const wg_course *course, const wg_node *racer, const wg_frame_path *path);
void wg_update_distance(const wg_course *course, const wg_node *racer, const wg_frame_path *path);

/* It must be found again, as it has been placed or its progress has been edited. */
void wg_lose_racer(wg_racer *racer);

/* The same, and its history goes too. */
void wg_forget_distance(wg_racer *racer);

bool wg_goes_wrong_way(const wg_course *course, const wg_node *racer);

#endif
