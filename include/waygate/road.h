/** @file
 * Builds a track from a road's centre line, and checks any track by its geometry.
 *
 *     wg_road road = wg_road_default();
 *     road.points = centre_line;
 *     road.point_count = count;
 *     road.width = 12;
 *     wg_transform grid[8];
 *     wg_build_track(world, &road, grid, 8);
 *
 * docs/roads.md explains both. */
#ifndef WAYGATE_ROAD_H
#define WAYGATE_ROAD_H

#include <waygate/components.h>

WG_BEGIN_DECLS

/** A road, and how to place waypoints on it. Start from wg_road_default. */
typedef struct wg_road {
    size_t size;           /**< sizeof this struct */
    const wg_vec3 *points; /**< the centre line, in driving order; a point may be repeated */
    size_t point_count;    /**< at least 3 that differ, or 2 for an open road */
    const double *widths;  /**< the road's full width at each point, or NULL for `width` */
    /** How much of each width lies on the side of up x forward, or NULL for half of it. */
    const double *left_widths;
    double width; /**< the full width where `widths` is NULL; 10 at first */
    /** How far a waypoint reaches past each edge. WG_AUTO, the default, is 2, but no less than an
     * eighth of the road's width and no more than half. */
    double margin;
    /** The share of a leg that a racer may save by leaving the road; 0.1 at first. */
    double max_cut;
    size_t gate_count; /**< how many waypoints; 0, the default, is as few as `max_cut` allows */
    wg_vec3 up;        /**< +Y at first */
    bool open; /**< it ends at its last point; by default it is a lap that ends at its first */
} wg_road;

/** Fills a road with the defaults. `size` is sizeof *road. */
WG_API void wg_road_init(wg_road *road, size_t size);

/** A road with the defaults, and no points yet. */
static inline wg_road wg_road_default(void) {
    wg_road road;
    wg_road_init(&road, sizeof road);
    return road;
}

/** Adds rect waypoints along a road, each with its route, as the entities "Gate_0", "Gate_1" and so
 * on. The last is the finish. The world must have no waypoints yet. Writes `grid_count` starting
 * places to `grid`, pole position first, ready for wg_set_transform; `grid` may be NULL for none.
 */
WG_API wg_status wg_build_track(wg_world *world, const wg_road *road, wg_transform *grid,
                                size_t grid_count);

/** What can be wrong with a waypoint. */
typedef enum wg_fault_kind {
    WG_FAULT_BACKWARDS = 0, /**< it is flat, and faces against the route or is edge-on to it */
    WG_FAULT_OFF_ROUTE = 1, /**< the road on either side does not pass through its opening */
    WG_FAULT_ORDER = 2,     /**< its index is not its place along the road */
    WG_FAULT_BLOCKED = 3,   /**< static bodies or walls fill its opening */
    WG_FAULT_SHORTCUT = 4,  /**< the leg to it can be cut, unless the game's walls prevent that */
} wg_fault_kind;

/** How many kinds of fault there are. A waypoint has one of each at most. */
#define WG_FAULT_KINDS 5

/** One finding of wg_probe_track. */
typedef struct wg_fault {
    wg_fault_kind kind; /**< what is wrong */
    wg_entity gate;     /**< the waypoint at fault; for a shortcut, the one that ends the leg */
    /** The waypoint that it should change places with, the body or wall that blocks it, or the
     * waypoint that a shortcut starts from. WG_NO_ENTITY if there is none. */
    wg_entity other;
    /** The waypoint's centre; for a shortcut, where on the road another waypoint would close it. */
    wg_vec3 position;
    double saving;       /**< the share of the leg that a shortcut saves, 0 to 1; otherwise 0 */
    const char *problem; /**< a fixed phrase to follow the waypoint's name: "is edge-on to ..." */
} wg_fault;

/** The `max_cut` that the command's probe uses unless it is given another. */
#define WG_DEFAULT_MAX_CUT 0.25

/** Checks the world's track by geometry alone, and changes nothing. A leg is a shortcut if a racer
 * can save more than the share `max_cut` of it. Writes the first `capacity` faults, in order along
 * the road, and the number of all faults to *count. WG_ERROR_NOT_FOUND if there is no track. */
WG_API wg_status wg_probe_track(wg_world *world, double max_cut, wg_fault *faults, size_t capacity,
                                size_t *count);

/** The shortest way that takes every waypoint, whatever the road and walls: its start, and then a
 * point for each index. Writes the first `capacity` points, and the number of all to *count. */
WG_API wg_status wg_get_shortest_lap(wg_world *world, wg_vec3 *points, size_t capacity,
                                     size_t *count);

/** A stable name for a kind of fault, such as "off-route", or NULL if there is no such kind. */
WG_API const char *wg_fault_name(wg_fault_kind kind);

WG_END_DECLS

#endif
