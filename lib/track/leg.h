/* One leg of the route: a line from one waypoint's centre to the next, addressed by length. */
#ifndef WG_TRACK_LEG_H
#define WG_TRACK_LEG_H

#include "track/waypoint.h"

enum {
    WG_CURVE_POINTS = 15
};

/* It runs straight from `from` to `entry`, along its middle, and straight on to `to`. */
typedef struct wg_leg {
    wg_vec3 from, entry, to;
    double lead_in; /* from `from` to `entry` */
    double unused;  /* the length of the middle that lies before `entry` */
    double length;
    wg_polyline via; /* the middle, unless it has no points: then the curve is */
    size_t segment;  /* the latest looked at. It saves searching, and changes no result */
    double density;  /* segments for each unit of length, to guess by */
    size_t curve_count;
    wg_vec3 curve[WG_CURVE_POINTS];
    double curve_lengths[WG_CURVE_POINTS];
} wg_leg;

void wg_leg_straight(wg_leg *leg, wg_vec3 from, wg_vec3 to);

/* The directions are unit vectors. A shorter one gives way to the straight line, wholly at zero. */
void wg_leg_curved(wg_leg *leg, wg_vec3 from, wg_vec3 leaving, wg_vec3 to, wg_vec3 arriving);

/* It joins `via` at the length `unused`. */
void wg_leg_via(wg_leg *leg, wg_vec3 from, wg_polyline via, double unused, wg_vec3 to);

/* `along` is clamped to the leg. */
wg_vec3 wg_leg_point(wg_leg *leg, double along);

/* Writes the first `capacity` corners from number `first` on, and gives how many there are. */
size_t wg_leg_corners(const wg_leg *leg, size_t first, wg_vec3 *corners, size_t capacity);

/* A search for the place on a leg that is nearest to a point, with a charge for going far. */
typedef struct wg_leg_query {
    wg_vec3 point;
    double from;   /* the place that it starts at */
    double free;   /* how far it may go without charge */
    double charge; /* for each unit beyond that; above 0 */
    double limit;  /* only a distance and charge below this will do */
    int steps;     /* the most that it takes each way, which sets how fine it is */
} wg_leg_query;

/* False if there is no such place. The cost does not grow with the number of points. */
bool wg_leg_search(wg_leg *leg, wg_leg_query search, double *along);

#endif
