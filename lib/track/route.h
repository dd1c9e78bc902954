/* The route through a course: which leg leads to each waypoint, and how long a lap is. */
#ifndef WG_TRACK_ROUTE_H
#define WG_TRACK_ROUTE_H

#include "track/course.h"
#include "track/leg.h"

/* The route as one racer sees it. Its legs are numbered over all its laps, from 0 for the one to
 * its first waypoint. */
typedef struct wg_route {
    const wg_course *course;
    int32_t total;   /* the legs in a lap; 0 if there is no route */
    int32_t circuit; /* the same if laps come round, or 0 */
    int64_t active;  /* the number of the leg that leads to the active waypoint */
    wg_vec3 start;   /* the racer's own, from which a leg that follows no waypoint leads */
} wg_route;

enum {
    WG_USUAL_ORIGIN = -1
};

wg_route wg_route_of(const wg_course *course, const wg_node *racer);

/* The index and the waypoint that a cursor's leg leads to. */
int32_t wg_cursor_index(const wg_route *route, const wg_cursor *cursor);
const wg_node *wg_cursor_waypoint(const wg_route *route, const wg_cursor *cursor);

/* False if the cursor's leg has been removed from an endless track. */
static inline bool wg_has_leg(const wg_route *route, const wg_cursor *cursor) {
    return route->total != WG_ENDLESS_LAP ||
           wg_cursor_index(route, cursor) == route->active - cursor->legs_back;
}

/* The start of the leg that follows or precedes the cursor's own. */
wg_cursor wg_cursor_after(const wg_route *route, const wg_cursor *cursor);
wg_cursor wg_cursor_before(const wg_route *route, const wg_cursor *cursor);

/* The start of the active leg, from this choice. */
wg_cursor wg_cursor_from(const wg_route *route, int32_t origin);

/* The waypoints before an index. `circuit` is as on the course. */
wg_choices wg_origins_of(const wg_course *course, int32_t circuit, int32_t index);

/* The waypoints after an index. */
wg_choices wg_successors_of(const wg_course *course, int32_t circuit, int32_t index);

/* Which of its origins a waypoint's leg belongs to. */
int32_t wg_usual_origin(wg_choices origins, const wg_node *target);

/* Which of `targets` carries on from this one of their origins. */
int32_t wg_usual_choice(wg_choices origins, int32_t origin, wg_choices targets);

void wg_lay_leg(const wg_route *route, int32_t origin, const wg_node *target, wg_leg *leg);

/* The same for no racer in particular: a first leg leads from the middle of the starts. */
void wg_lay_shared_leg(const wg_course *course, int32_t origin, const wg_node *target, wg_leg *leg);

/* Whether the leg to this index follows no waypoint, not even one that has been removed. */
bool wg_is_first_leg(const wg_course *course, int32_t circuit, int32_t index);

/* The route's direction at a waypoint. It is shorter than 1 where the route doubles back. */
wg_vec3 wg_heading_at(const wg_course *course, int32_t circuit, const wg_node *target);

#endif
