#include "track/shift.h"

static bool fits(wg_vec3 point, wg_vec3 offset) {
    return v3_within(v3_add(point, offset), WG_MAX_COORDINATE);
}

bool wg_track_can_shift(const wg_node *node, wg_vec3 offset) {
    wg_waypoint waypoint = waypoint_of(node) ? wg_unpack_waypoint(node) : (wg_waypoint){0};
    for (size_t i = 0; i < waypoint.via_count; i++)
        if (!fits(waypoint.via[i], offset))
            return false;
    const wg_racer *racer = node->racer;
    return !racer || (fits(racer->run.last, offset) && fits(racer->run.placed, offset) &&
                      fits(racer->run.start, offset) &&
                      (!racer->standing.has_taken || fits(racer->standing.taken_at, offset)));
}

static void shift(wg_vec3 *point, wg_vec3 offset) {
    *point = v3_add(*point, offset);
}

static void shift_racer(wg_racer *racer, wg_vec3 offset) {
    shift(&racer->run.last, offset);
    shift(&racer->run.placed, offset);
    shift(&racer->run.start, offset);
    if (racer->standing.has_taken)
        shift(&racer->standing.taken_at, offset);
}

void wg_race_shift(wg_course *course, wg_vec3 offset) {
    WG_EACH (i, course->store->nodes) {
        const wg_node *node = course->store->nodes.items[i];
        if (waypoint_of(node))
            wg_shift_via(node, offset);
        if (node->racer)
            shift_racer(node->racer, offset);
    }
    WG_EACH (i, course->drifts)
        shift(&course->drifts.items[i].last.position, offset);
    shift(&course->state.grid, offset);
    course->state.measured &= course->state.begun;
    course->ranked = false;
    course->revision++;
}
