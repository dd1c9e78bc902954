/* When a racer was at each distance, in a fixed room: what gaps are read from. */
#ifndef WG_TRACK_TRAIL_H
#define WG_TRACK_TRAIL_H

#include "track/course.h"

enum {
    WG_TRAIL_SIZE = 128
};

typedef struct wg_footprint {
    double distance, clock;
} wg_footprint;

/* Neither number ever falls, and the last footprint is the racer's latest. It starts as zero. */
struct wg_trail {
    size_t count;
    wg_footprint items[WG_TRAIL_SIZE];
};

/* The racer has come here in one move, which began at the clock `since`. */
void wg_extend_trail(wg_trail *trail, double since, wg_footprint now);

/* When the racer was last at this distance. The trail is not empty. */
double wg_trail_clock(const wg_trail *trail, double distance);

#endif
