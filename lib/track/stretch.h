/* The stretch of route round a cursor: its leg and the two beside it, as one line. */
#ifndef WG_TRACK_STRETCH_H
#define WG_TRACK_STRETCH_H

#include "track/route.h"

/* A cache. It starts as zero. */
struct wg_stretch {
    uint64_t revision;
    int32_t index, origin, choice, total;
    bool has_before, has_after;
    double width; /* the half-size of the leg's waypoint, which is all that tells the scale */
    wg_vec3 first_direction, last_direction; /* in which it runs on beyond its ends */
    wg_leg before, leg, after;

    /* A race's distances at the leg's ends and at the end of a lap, once they have been asked for.
     */
    bool has_distances;
    double start, end, lap;
};

/* A place beside the stretch. */
typedef struct wg_beside {
    double along; /* from the start of the middle leg */
    double offset;
} wg_beside;

/* Makes `stretch` the one round the cursor, unless it is already. */
void wg_lay_stretch(wg_stretch *stretch, const wg_route *route, const wg_cursor *cursor);

wg_vec3 wg_stretch_point(wg_stretch *stretch, double along);

/* A unit vector, averaged over more of the stretch for a place that is further from it. */
wg_vec3 wg_stretch_direction(wg_stretch *stretch, wg_beside place);

/* Slides from `along` to the place that is level with a point. */
wg_beside wg_stretch_level(wg_stretch *stretch, double along, wg_vec3 point);

#endif
