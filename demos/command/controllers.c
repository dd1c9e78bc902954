#include "controllers.h"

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

wg_status controllers_gather(controllers *drivers, wg_world *world, autopilot_warn *warn,
                             void *user) {
    size_t most = wg_entity_count(world) + 1;
    *drivers = (controllers){.ships = calloc(most, sizeof(piloted_ship)),
                             .patrols = calloc(most, sizeof(patrol))};
    if (!drivers->ships || !drivers->patrols)
        return wg_report(world, WG_ERROR_MEMORY, "out of memory");
    for (size_t i = 0; i < wg_entity_count(world); i++) {
        piloted_ship member = {.ship = wg_entity_at(world, i)};
        if (wg_entity_parent(world, member.ship) != WG_NO_ENTITY)
            continue;
        if (has_patrol(world, member.ship) &&
            patrol_read(world, member.ship, &drivers->patrols[drivers->patrol_count++]) != WG_OK)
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
            drivers->ships[drivers->count++] = member;
        }
    }
    return WG_OK;
}

void controllers_free(controllers *drivers) {
    free(drivers->ships);
    free(drivers->patrols);
}

wg_status controllers_apply(const controllers *drivers, wg_world *world, double seconds) {
    wg_status status = WG_OK;
    for (size_t i = 0; i < drivers->count && status == WG_OK; i++)
        status = autopilot_fly(world, drivers->ships[i].ship, &drivers->ships[i].pilot, seconds);
    for (size_t i = 0; i < drivers->patrol_count && status == WG_OK; i++)
        status = patrol_move(world, &drivers->patrols[i], seconds);
    return status;
}

double controllers_progress(const controllers *drivers, wg_world *world) {
    double least = 1;
    for (size_t i = 0; i < drivers->count; i++) {
        wg_progress progress;
        if (wg_get_progress(world, drivers->ships[i].ship, &progress, sizeof progress) != WG_OK ||
            progress.completed || progress.retired || progress.gate == WG_NO_ENTITY)
            continue;
        double all_gates = (double)progress.total_count * progress.laps;
        least = fmin(least, fmin((double)progress.gates_taken / all_gates, nextafter(1, 0)));
    }
    return least;
}
