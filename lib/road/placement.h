/* Where on a road its waypoints go. */
#ifndef WG_ROAD_PLACEMENT_H
#define WG_ROAD_PLACEMENT_H

#include "road/centre_line.h"

/* A place for a waypoint. */
typedef struct wg_site {
    wg_opening opening;
    double along;
    bool chosen;
    double cost;     /* of the best waypoints from the start to here */
    size_t previous; /* the site before this one, among those */
} wg_site;

/* In order. The first is the start and is never chosen; the last is the finish, and always is. */
typedef WG_LIST(wg_site) wg_sites;

/* No waypoint stands within `kept_clear` of the start. Release `sites->items` whatever it returns.
 */
wg_status wg_place_waypoints(wg_context *context, const wg_centre_line *line, double kept_clear,
                             wg_sites *sites);

#endif
