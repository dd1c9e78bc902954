#include "crew.h"

#include "load.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char *why_grounded(wg_world *world, wg_entity ship) {
    wg_physics physics;
    if (!is_racer(world, ship))
        return "ignored; it needs a Transform6DOF, a WaypointTrack and the tag player or racer";
    if (!has_moving_body(world, ship, &physics) || physics.motion_type != WG_DYNAMIC)
        return "ignored; it flies by force, and needs a dynamic Physics";
    return NULL;
}

wg_status crew_gather(crew *pilots, wg_world *world, autopilot_warn *warn, void *user) {
    size_t most = wg_entity_count(world) + 1;
    *pilots = (crew){.members = calloc(most, sizeof(crew_member)),
                     .patrols = calloc(most, sizeof(patrol))};
    if (!pilots->members || !pilots->patrols)
        return wg_report(world, WG_ERROR_MEMORY, "out of memory");
    for (size_t i = 0; i < wg_entity_count(world); i++) {
        crew_member member = {.ship = wg_entity_at(world, i)};
        if (wg_entity_parent(world, member.ship) != WG_NO_ENTITY)
            continue;
        if (has_patrol(world, member.ship) &&
            patrol_read(world, member.ship, &pilots->patrols[pilots->patrol_count++]) != WG_OK)
            return WG_ERROR_INVALID;
        wg_status status = autopilot_check(world, member.ship, &member.pilot, warn, user);
        if (status == WG_ERROR_NOT_FOUND)
            continue;
        if (status != WG_OK)
            return status;
        const char *reason = why_grounded(world, member.ship);
        if (reason) {
            char path[256];
            snprintf(path, sizeof path, "%.200s.Autopilot", wg_entity_name(world, member.ship));
            if (warn)
                warn(user, &(wg_warning){WG_WARNING_UNKNOWN_NAME, path, reason});
        } else {
            pilots->members[pilots->count++] = member;
        }
    }
    return WG_OK;
}

void crew_free(crew *pilots) {
    free(pilots->members);
    free(pilots->patrols);
}

wg_status crew_fly(const crew *pilots, wg_world *world, double seconds) {
    wg_status status = WG_OK;
    for (size_t i = 0; i < pilots->count && status == WG_OK; i++)
        status = autopilot_fly(world, pilots->members[i].ship, &pilots->members[i].pilot, seconds);
    for (size_t i = 0; i < pilots->patrol_count && status == WG_OK; i++)
        status = patrol_move(world, &pilots->patrols[i], seconds);
    return status;
}

double crew_progress(const crew *pilots, wg_world *world) {
    double least = 1;
    for (size_t i = 0; i < pilots->count; i++) {
        wg_progress progress;
        if (wg_get_progress(world, pilots->members[i].ship, &progress, sizeof progress) != WG_OK ||
            progress.completed || progress.retired || progress.gate == WG_NO_ENTITY)
            continue;
        double all_gates = (double)progress.total_count * progress.laps;
        least = fmin(least, fmin((double)progress.gates_taken / all_gates, nextafter(1, 0)));
    }
    return least;
}
