/* The stretch of route round a cursor: its leg and the two beside it, as one line. */
#ifndef WG_TRACK_ROAD_H
#define WG_TRACK_ROAD_H

#include "track/route.h"

/* A racer's legs are numbered over all its laps, from 0 for the one to its first waypoint. */
typedef struct wg_itinerary {
    const wg_course *course;
    int32_t total;   /* the legs in a lap; 0 if there is no route */
    int32_t circuit; /* the same if laps come round, or 0 */
    int64_t active;  /* the number of the leg that leads to the active waypoint */
} wg_itinerary;

/* A cache. It starts as zero. */
struct wg_road {
    uint64_t revision;
    int32_t index, origin, choice, total;
    bool has_before, has_after;
    double width; /* the half-size of the leg's waypoint, which is all that tells the scale */
    wg_vec3 first_direction, last_direction; /* in which it runs on beyond its ends */
    wg_leg before, leg, after;
};

/* A place beside the road. */
typedef struct wg_beside {
    double along; /* from the start of the middle leg */
    double offset;
} wg_beside;

wg_itinerary wg_itinerary_of(const wg_course *course, const wg_node *racer);

/* The index that a cursor's leg leads to. */
int32_t wg_cursor_index(const wg_itinerary *plan, const wg_cursor *cursor);

/* The start of the leg that follows or precedes the cursor's own. */
wg_cursor wg_cursor_after(const wg_itinerary *plan, const wg_cursor *cursor);
wg_cursor wg_cursor_before(const wg_itinerary *plan, const wg_cursor *cursor);

/* The start of the active leg, from this choice. */
wg_cursor wg_cursor_from(const wg_itinerary *plan, int32_t origin);

/* Makes `road` the one round the cursor, unless it is already. */
void wg_lay_road(wg_road *road, const wg_itinerary *plan, const wg_cursor *cursor);

wg_vec3 wg_road_point(wg_road *road, double along);

/* A unit vector, averaged over more of the road for a place that is further from it. */
wg_vec3 wg_road_direction(wg_road *road, wg_beside place);

/* Slides from `along` to the place that is level with a point. */
wg_beside wg_road_level(wg_road *road, double along, wg_vec3 point);

#endif
