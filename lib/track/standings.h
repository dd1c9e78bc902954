/* The order of the racers. It is sorted once, and kept until something changes. */
#ifndef WG_TRACK_STANDINGS_H
#define WG_TRACK_STANDINGS_H

#include "track/course.h"

/* Brings course->ranks and each racer's place up to date. */
void wg_rank_racers(wg_course *course);

/* This racer alone has changed, so a game that reads and moves each in turn sorts none twice. */
void wg_rank_again(wg_course *course, const wg_node *racer);

/* Emits the frame's changes of place and of way. */
wg_status wg_announce_changes(wg_course *course);

#endif
