/* What a race follows of each racer from frame to frame: its distance, its trail and its way. */
#ifndef WG_TRACK_PURSUIT_H
#define WG_TRACK_PURSUIT_H

#include "track/course.h"

/* Call these before and after the stride's waypoints are judged. */
void wg_begin_pursuit(const wg_course *course, const wg_node *racer, const wg_stride *stride);
void wg_pursue(const wg_course *course, const wg_node *racer, const wg_stride *stride);

/* It must be found again, as it has been placed or its progress has been edited. */
void wg_lose_racer(wg_racer *racer);

/* The same, and its trail goes too. */
void wg_forget_pursuit(wg_racer *racer);

bool wg_goes_wrong_way(const wg_course *course, const wg_node *racer);

#endif
