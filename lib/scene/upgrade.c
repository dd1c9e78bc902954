/* An old save differs from today's in two ways: it left out other defaults, and it gave the game
 * names that waygate has since taken. The lists here are of what the old formats had, so they are
 * complete for good, and a new property or component needs no entry. */
#include "scene/upgrade.h"

#include "gate/footing.h"
#include "gate/riders.h"
#include "track/cursor.h"
#include "track/distance.h"
#include "track/history.h"

enum {
    FORMAT_1 = 1,
    FORMAT_2 = 2,
};

static const wg_names format_1_names[WG_SECTION_COUNT] = {
    [WG_SECTION_TOP] = {{"name", "physics", "entities", "waygate"}},
    [WG_SECTION_PHYSICS] = {{"backend", "gravity", "maxSpeed"}},
    [WG_SECTION_ENTITY] = {{"tags", "components", "waygate"}},
    [WG_SECTION_COMPONENTS] = {{"Transform6DOF", "Renderable", "MeshPrimitive", "Physics",
                                "PinballWall", "PinballGate", "Waypoint", "WaypointTrack"}},
    [WG_TRANSFORM] = {{"x", "y", "z", "qx", "qy", "qz", "qw"}},
    [WG_RENDERABLE] = {{"shape", "sx", "sy", "sz", "r", "g", "b", "emissive"}},
    [WG_MESH] = {{"primitive", "pivotAtBottom", "position", "rotation", "width", "height", "depth",
                  "diameter", "radius", "color"}},
    [WG_PHYSICS] = {{"shapeType", "motionType", "mass", "friction", "restitution", "lockRotation",
                     "autoCreate", "simulationHz", "velocity", "angularVelocity", "linearDamping",
                     "angularDamping"}},
    [WG_WALL] = {{"points", "height", "thickness", "restitution", "friction"}},
    [WG_GATE] = {{"from", "to", "passDir", "height", "thickness", "ballRadius", "color", "solid",
                  "balls", "heldOpen", "restitution", "friction"}},
    [WG_WAYPOINT] = {{"index", "shape", "radius", "fx", "fy", "fz", "ux", "uy", "uz", "width",
                      "height", "reached", "missed"}},
    [WG_TRACK] = {{"currentIndex", "totalCount", "completed", "sweep", "missRule", "laps"}},

    /* The component came with format 2, and has never been without these. */
    [WG_RACE] = {{"countdown", "start", "onMiss", "penalty", "missRange", "minLapTime", "timeLimit",
                  "finishWithLeader"}},
};

static const wg_names added_in_format_2[WG_SECTION_COUNT] = {
    [WG_SECTION_COMPONENTS] = {{"WaypointRace"}},
    [WG_MESH] = {{"diameterTop", "diameterBottom"}},
    [WG_PHYSICS] = {{"freeY"}},
    [WG_GATE] = {{"rule", "carrier"}},
    [WG_WAYPOINT] = {{"points", "via", "oriented", "alternative"}},
};

bool wg_is_reserved(int section, const char *name) {
    return wg_find_name(name, format_1_names[section].items) >= 0;
}

bool wg_format_knows(int format, int section, const char *name) {
    if (format > FORMAT_2 || wg_is_reserved(section, name))
        return true;
    return format > FORMAT_1 && wg_find_name(name, added_in_format_2[section].items) >= 0;
}

bool wg_format_has_prefixes(int format) {
    return format > FORMAT_2;
}

void wg_upgrade_defaults(int format, wg_component component, wg_any_component *value) {
    if (format > FORMAT_2)
        return;
    if (component == WG_GATE) {
        value->gate.balls = WG_BALLS_FIRST;
        value->gate.restitution = 0.5;
        value->gate.friction = 0.05;
    }
    if (component == WG_TRACK)
        value->track.miss_rule = WG_MISS_FORWARD;
}

/* A race of one lap was measured from the middle of its grid. */
static void move_zero_of_distance(const wg_course *course, const wg_node *node) {
    wg_racer *racer = node->racer;
    wg_standing *standing = &racer->standing;
    wg_route route = wg_route_of(course, node);
    if (!route.total || !standing->located)
        return;
    if (wg_cursor_index(&route, &standing->cursor) == 0)
        standing->cursor = wg_find_cursor(&route, racer->stretch, standing, racer->run.last);
    double distance = has_finished(course, node)
                          ? wg_track_distance(course, node)
                          : wg_cursor_distance(&route, racer->stretch, &standing->cursor);
    WG_EACH (i, *racer->history)
        racer->history->items[i].distance += distance - standing->distance;
    standing->distance = distance;
}

wg_status wg_upgrade_race(int format, wg_course *course) {
    if (format > FORMAT_2 || !course->race || course->circuit)
        return WG_OK;
    WG_TRY(wg_course_prepare(course));
    WG_EACH (i, course->racers)
        move_zero_of_distance(course, course->racers.items[i]);
    return WG_OK;
}

/* In format 2 a gate under the shape rule listed the balls that it held or was letting through. */
bool wg_upgrade_latch(const wg_gates *gates, const wg_gate_state *gate, wg_rider *ball,
                      wg_latch_list list) {
    if (!wg_by_shape(gate) || list == WG_LIST_THROUGH || list == WG_LIST_ARRIVED)
        return false;
    wg_ids through = ball->drop.through;
    wg_add_id(list == WG_LIST_SHUT ? &ball->held : &through, gate->surface.id);
    if (list == WG_LIST_LET_THROUGH)
        wg_begin_drop(gates, ball, wg_own_motion(ball->node).velocity, &through);
    return true;
}
