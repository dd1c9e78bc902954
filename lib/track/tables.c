#include "track/tables.h"

#include "rules/outline.h"

#include <waygate/internal/vec.h>

#define OWNER wg_waypoint
static const char *const waypoint_shapes[] = {"sphere", "ring", "rect", "polygon", NULL};
static const wg_waypoint waypoint_defaults = {.size = sizeof(OWNER),
                                              .radius = 80,
                                              .forward = {0, 0, 1},
                                              .up = {0, 1, 0},
                                              .width = WG_AUTO,
                                              .height = WG_AUTO};
static const wg_field waypoint_fields[] = {
    WG_FIELD("index", INTEGER, index, WG_INDEX, WG_LIVE, .help = "Place in the order, from 0"),
    WG_FIELD("shape", ENUM, shape, .choices = waypoint_shapes, .help = "All but spheres are flat"),
    WG_FIELD("radius", NUMBER, radius, WG_SIZE, .help = "Of the sphere or ring"),
    WG_FIELD("fx", NUMBER, forward.x, WG_COORDINATE,
             .help = "Forward, or the way a flat gate faces"),
    WG_FIELD("fy", NUMBER, forward.y, WG_COORDINATE,
             .help = "Forward, or the way a flat gate faces"),
    WG_FIELD("fz", NUMBER, forward.z, WG_COORDINATE,
             .help = "Forward, or the way a flat gate faces"),
    WG_FIELD("ux", NUMBER, up.x, WG_COORDINATE, .help = "A rect's or a polygon's up vector"),
    WG_FIELD("uy", NUMBER, up.y, WG_COORDINATE, .help = "A rect's or a polygon's up vector"),
    WG_FIELD("uz", NUMBER, up.z, WG_COORDINATE, .help = "A rect's or a polygon's up vector"),
    WG_FIELD("width", NUMBER, width, WG_SIZE, .flags = WG_FIELD_AUTO,
             .help = "A rect's opening; twice the radius if left out"),
    WG_FIELD("height", NUMBER, height, WG_SIZE, .flags = WG_FIELD_AUTO,
             .help = "A rect's opening; twice the radius if left out"),
    WG_FIELD("reached", BOOL, reached, WG_LIVE, .help = "The player has taken it"),
    WG_FIELD("missed", BOOL, missed, WG_LIVE, .help = "The player has missed it"),
    WG_FIELD("points", POINTS, points, WG_COORDINATE,
             .help = "A polygon's outline, as [right, up] about its centre"),
    WG_FIELD("via", ROUTE, via, WG_COORDINATE,
             .help = "The route that leads to this gate from the one before"),
    WG_FIELD("oriented", BOOL, oriented, .help = "Forward and up turn with the entity's rotation"),
    WG_FIELD("alternative", BOOL, alternative, .help = "Another way to take this index"),
};
#undef OWNER

enum {
    MOST_OUTLINE_POINTS = 4096 /* every pair of edges is compared */
};

static wg_status validate_outline(wg_context *context, const wg_node *node,
                                  const wg_waypoint *polygon) {
    size_t count = polygon->points ? polygon->point_count : 0;
    if (count < 3 || count > MOST_OUTLINE_POINTS)
        return WG_REFUSE(context, node,
                         "Waypoint.points: found %zu points, expected a polygon of 3 to %d", count,
                         MOST_OUTLINE_POINTS);
    size_t first = 0;
    size_t second = 0;
    if (wg_outline_crosses(polygon->points, count, &first, &second))
        return WG_REFUSE(context, node,
                         "Waypoint.points: found a polygon that crosses itself, at the edges from "
                         "points %zu and %zu",
                         first, second);
    if (wg_outline_area(polygon->points, count) == 0)
        return WG_REFUSE(context, node,
                         "Waypoint.points: found a polygon with no area, expected 3 points or more "
                         "that are not in one line");
    return WG_OK;
}

static wg_status validate_waypoint(wg_context *context, const wg_node *node, const void *value) {
    const wg_waypoint *waypoint = value;
    if (!node->components[WG_TRANSFORM])
        return WG_REFUSE(context, node,
                         "Waypoint: found no Transform6DOF, which gives the gate its centre");
    if (v3_length(waypoint->forward) < 1e-100)
        return WG_REFUSE(context, node,
                         "Waypoint.fx: found a zero forward vector (fx, fy, fz), expected a "
                         "direction");
    bool is_polygon = waypoint->shape == WG_WAYPOINT_POLYGON;
    if ((is_polygon || waypoint->shape == WG_WAYPOINT_RECT) &&
        v3_length(v3_cross(v3_unit(waypoint->forward), v3_unit(waypoint->up))) < 1e-6)
        return WG_REFUSE(context, node,
                         "Waypoint.ux: found an up vector (ux, uy, uz) that is zero or parallel to "
                         "the way the %s faces, expected one across it",
                         waypoint_shapes[waypoint->shape]);
    return is_polygon ? validate_outline(context, node, waypoint) : WG_OK;
}

const wg_table wg_waypoint_table = {
    .name = "Waypoint",
    .help = "A gate of the track",
    WG_TABLE_OF(waypoint),
    .validate = validate_waypoint,
};

#define OWNER wg_track
static const char *const miss_rules[] = {"forward", "approach", "auto", NULL};
static const wg_track track_defaults = {
    .size = sizeof(OWNER), .sweep = true, .miss_rule = WG_MISS_AUTO, .laps = 1};
static const wg_field track_fields[] = {
    WG_FIELD("currentIndex", INTEGER, current_index, WG_INDEX, WG_LIVE, .help = "The active gate"),
    WG_FIELD("totalCount", INTEGER, total_count, WG_INDEX, WG_LIVE,
             .help = "Gates in a lap; 0 is filled from the scene"),
    WG_FIELD("completed", BOOL, completed, WG_LIVE, .help = "The final gate has been taken"),
    WG_FIELD("sweep", BOOL, sweep, .help = "Test the path between frames, not just its end"),
    WG_FIELD("missRule", ENUM, miss_rule, .choices = miss_rules,
             .help = "What counts as missing a gate"),
    WG_FIELD("laps", INTEGER, laps, .min = 1, .max = 1e9, .help = "Laps in the race"),
    WG_FIELD("endless", BOOL, endless,
             .help = "It never completes: the game adds gates ahead, and removes them behind"),
};
#undef OWNER

const wg_table wg_track_table = {
    .name = "WaypointTrack",
    .help = "A racer's rules and progress",
    WG_TABLE_OF(track),
};

#define OWNER wg_race
#define SECONDS WG_AMOUNT
static const char *const starts[] = {"standing", "flying", NULL};
static const char *const miss_results[] = {"return", "skip", NULL};
static const wg_race race_defaults = {.size = sizeof(OWNER), .miss_range = 3};
static const wg_field race_fields[] = {
    WG_FIELD("countdown", NUMBER, countdown, SECONDS,
             .help = "Seconds from the race's first frame, or a reset, to the start"),
    WG_FIELD("start", ENUM, start, .choices = starts,
             .help = "Flying: a racer's clock starts when it first takes the finish"),
    WG_FIELD("onMiss", ENUM, on_miss, .choices = miss_results,
             .help = "Whether a racer goes back for a missed gate, or passes over it"),
    WG_FIELD("penalty", NUMBER, penalty, SECONDS, .help = "Seconds added for each gate skipped"),
    WG_FIELD("missRange", NUMBER, miss_range, WG_AMOUNT,
             .help = "A miss is called only within this many half-sizes of the gate's centre"),
    WG_FIELD("minLapTime", NUMBER, min_lap_time, SECONDS,
             .help = "The finish does not count sooner"),
    WG_FIELD("timeLimit", NUMBER, time_limit, SECONDS,
             .help = "After it, each racer finishes at the end of its lap; 0 is none"),
    WG_FIELD("finishWithLeader", BOOL, finish_with_leader,
             .help = "Once the leader has finished, each racer finishes at the end of its lap"),
    WG_FIELD("cutOff", NUMBER, cut_off, SECONDS,
             .help = "Seconds after the limit or the winner at which the rest retire; 0 is none"),
    WG_FIELD("falseStartPenalty", NUMBER, false_start_penalty, SECONDS,
             .help = "Seconds added for leaving the grid before the countdown ends"),
};
#undef OWNER

const wg_table wg_race_table = {
    .name = "WaypointRace",
    .help = "Makes the track a race, measured along its route; one in a scene",
    WG_TABLE_OF(race),
};
