#include "track/tables.h"

#include "base/sized.h"
#include "track/race.h"

#define OWNER wg_waypoint
static const char *const waypoint_shapes[] = {"sphere", "ring", "rect", NULL};
static const wg_waypoint waypoint_defaults = {.size = sizeof(OWNER),
                                              .radius = 80,
                                              .forward = {0, 0, 1},
                                              .up = {0, 1, 0},
                                              .width = WG_AUTO,
                                              .height = WG_AUTO};
static const wg_field waypoint_fields[] = {
    WG_FIELD("index", INTEGER, index, WG_INDEX, WG_LIVE, .help = "Place in the order, from 0"),
    WG_FIELD("shape", ENUM, shape, .choices = waypoint_shapes, .help = "Rings and rects are flat"),
    WG_FIELD("radius", NUMBER, radius, WG_SIZE, .help = "Of the sphere or ring"),
    WG_FIELD("fx", NUMBER, forward.x, WG_COORDINATE,
             .help = "Forward, or the way a flat gate faces"),
    WG_FIELD("fy", NUMBER, forward.y, WG_COORDINATE,
             .help = "Forward, or the way a flat gate faces"),
    WG_FIELD("fz", NUMBER, forward.z, WG_COORDINATE,
             .help = "Forward, or the way a flat gate faces"),
    WG_FIELD("ux", NUMBER, up.x, WG_COORDINATE, .help = "A rect's up vector"),
    WG_FIELD("uy", NUMBER, up.y, WG_COORDINATE, .help = "A rect's up vector"),
    WG_FIELD("uz", NUMBER, up.z, WG_COORDINATE, .help = "A rect's up vector"),
    WG_FIELD("width", NUMBER, width, WG_SIZE, .flags = WG_FIELD_AUTO,
             .help = "A rect's opening; twice the radius if left out"),
    WG_FIELD("height", NUMBER, height, WG_SIZE, .flags = WG_FIELD_AUTO,
             .help = "A rect's opening; twice the radius if left out"),
    WG_FIELD("reached", BOOL, reached, WG_LIVE, .help = "The player has taken it"),
    WG_FIELD("missed", BOOL, missed, WG_LIVE, .help = "The player has missed it"),
};
#undef OWNER

static wg_status validate_waypoint(wg_context *context, const wg_node *node, const void *value) {
    const wg_waypoint *waypoint = value;
    if (!node->components[WG_TRANSFORM])
        return WG_REFUSE(context, node,
                         "Waypoint: found no Transform6DOF, which gives the gate its centre");
    if (v3_length(waypoint->forward) < 1e-100)
        return WG_REFUSE(context, node,
                         "Waypoint.fx: found a zero forward vector (fx, fy, fz), expected a "
                         "direction");
    if (waypoint->shape == WG_WAYPOINT_RECT &&
        v3_length(v3_cross(v3_unit(waypoint->forward), v3_unit(waypoint->up))) < 1e-6)
        return WG_REFUSE(context, node,
                         "Waypoint.ux: found an up vector (ux, uy, uz) that is zero or parallel to "
                         "the way the rect faces, expected one across it");
    return WG_OK;
}

const wg_table wg_waypoint_table = {
    .name = "Waypoint",
    .help = "A gate of the track",
    WG_TABLE_OF(waypoint),
    .first_size = WG_SIZE_THROUGH(wg_waypoint, height),
    .validate = validate_waypoint,
};

#define OWNER wg_track
static const char *const miss_rules[] = {"forward", "approach", NULL};
static const wg_track track_defaults = {.size = sizeof(OWNER), .sweep = true, .laps = 1};
static const wg_field track_fields[] = {
    WG_FIELD("currentIndex", INTEGER, current_index, WG_INDEX, WG_LIVE, .help = "The active gate"),
    WG_FIELD("totalCount", INTEGER, total_count, WG_INDEX, WG_LIVE,
             .help = "Gates in a lap; 0 is filled from the scene"),
    WG_FIELD("completed", BOOL, completed, WG_LIVE, .help = "The final gate has been taken"),
    WG_FIELD("sweep", BOOL, sweep, .help = "Test the path between frames, not just its end"),
    WG_FIELD("missRule", ENUM, miss_rule, .choices = miss_rules,
             .help = "Which way a sphere's miss plane faces"),
    WG_FIELD("laps", INTEGER, laps, .min = 1, .max = 1e9, .help = "Laps in the race"),
};
#undef OWNER

const wg_table wg_track_table = {
    .name = "WaypointTrack",
    .help = "A racer's rules and progress",
    WG_TABLE_OF(track),
    .first_size = WG_SIZE_THROUGH(wg_track, reserved),
};

wg_status wg_waypoint_write(void *part, wg_node *node, void *block) {
    wg_race *race = part;
    node->components[WG_WAYPOINT] = block;
    wg_outdate(race->store, WG_OUTDATED_TRACK | wg_outdated_by(node));
    return WG_OK;
}
