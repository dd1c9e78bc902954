#include "track_verdict.h"

#include "console.h"

#include <stdlib.h>
#include <waygate/internal/vec.h>

bool has_track(const wg_world *world) {
    for (size_t i = 0; i < wg_entity_count(world); i++) {
        if (wg_has_component(world, wg_entity_at(world, i), WG_WAYPOINT))
            return true;
    }
    return false;
}

static double length_of(polyline line) {
    double length = 0;
    for (size_t i = 1; i < line.count; i++)
        length += v3_length(v3_sub(line.points[i], line.points[i - 1]));
    return length;
}

static bool succeeded(const track_verdict *found, wg_status status) {
    return status == WG_OK || console_error("%s", wg_error(found->world));
}

static bool read_route(const track_verdict *found, wg_entity gate, polyline *route) {
    if (!succeeded(found, wg_get_route(found->world, gate, WG_NO_ENTITY, NULL, 0, &route->count)))
        return false;
    route->points = calloc(route->count, sizeof *route->points);
    if (!route->points)
        return console_error("out of memory");
    return succeeded(found, wg_get_route(found->world, gate, WG_NO_ENTITY, route->points,
                                         route->count, &route->count));
}

static bool list_gates(track_verdict *found) {
    wg_world *world = found->world;
    for (size_t i = 0; i < wg_entity_count(world); i++) {
        wg_entity entity = wg_entity_at(world, i);
        wg_waypoint waypoint;
        if (!wg_has_component(world, entity, WG_WAYPOINT))
            continue;
        track_gate *gate = &found->gates[found->gate_count++];
        if (!succeeded(found, wg_get_waypoint(world, entity, &waypoint)) ||
            !read_route(found, entity, &gate->route))
            return false;
        gate->entity = entity;
        gate->index = waypoint.index;
        found->has_road |= waypoint.via_count > 0;
        found->route_length += waypoint.alternative ? 0 : length_of(gate->route);
    }
    return true;
}

/* The game's own walls may close a shortcut. */
static bool fails_track(const track_verdict *found, const wg_fault *fault) {
    return fault->kind != WG_FAULT_SHORTCUT || found->given->strict;
}

static bool list_faults(track_verdict *found) {
    size_t most = found->gate_count * WG_FAULT_KINDS + 1;
    wg_fault *all = calloc(most, sizeof *all);
    found->faults = calloc(most, sizeof *found->faults);
    if (!all || !found->faults) {
        free(all);
        return console_error("out of memory");
    }
    size_t count = 0;
    wg_status status =
        wg_probe_track(found->world, found->given->probing.max_cut, all, most, &count);
    for (size_t i = 0; i < count; i++) {
        if (fails_track(found, &all[i]))
            found->faults[found->count++] = all[i];
    }
    found->failing = found->count;
    for (size_t i = 0; i < count; i++) {
        if (!fails_track(found, &all[i]))
            found->faults[found->count++] = all[i];
    }
    free(all);
    return succeeded(found, status);
}

bool track_verdict_reach(track_verdict *found, wg_world *world, const char *title,
                         const options *given) {
    size_t most = wg_entity_count(world) + 1;
    *found = (track_verdict){.given = given,
                             .world = world,
                             .title = title,
                             .gates = calloc(most, sizeof *found->gates),
                             .shortest.points = calloc(most, sizeof(wg_vec3))};
    if (!found->gates || !found->shortest.points)
        return console_error("out of memory");
    polyline *lap = &found->shortest;
    if (!list_gates(found) || !list_faults(found) ||
        !succeeded(found, wg_get_shortest_lap(world, lap->points, most, &lap->count)))
        return false;
    found->shortest_length = length_of(*lap);
    return true;
}

void track_verdict_free(track_verdict *found) {
    for (size_t i = 0; i < found->gate_count; i++)
        free(found->gates[i].route.points);
    free(found->gates);
    free(found->shortest.points);
    free(found->faults);
}
