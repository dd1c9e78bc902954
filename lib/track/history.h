/* When a racer was at each distance, in a fixed room: what gaps are read from. */
#ifndef WG_TRACK_HISTORY_H
#define WG_TRACK_HISTORY_H

#include "track/course.h"

enum {
    WG_HISTORY_SIZE = 128
};

typedef struct wg_history_point {
    double distance, clock;
} wg_history_point;

/* Neither number ever falls, and the last point is the racer's latest. It starts as zero. */
struct wg_history {
    size_t count;
    wg_history_point items[WG_HISTORY_SIZE];
};

/* The racer has come here in one move, which began at the clock `since`. */
void wg_extend_history(wg_history *history, double since, wg_history_point now);

/* When the racer was last at this distance. The history is not empty. */
double wg_history_clock(const wg_history *history, double distance);

#endif
