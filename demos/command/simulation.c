#include "simulation.h"

#include "native.h"

wg_status simulation_start(simulation *play, bool natively, autopilot_warn *warn, void *user) {
    wg_status status = controllers_gather(&play->drivers, play->world, warn, user);
    return status == WG_OK && natively ? native_open(play->world, &play->host) : status;
}

wg_status simulation_step(simulation *play, double seconds) {
    wg_status status = controllers_apply(&play->drivers, play->world, seconds);
    if (status != WG_OK)
        return status;
    return play->host ? native_step(play->host, seconds) : wg_step(play->world, seconds);
}

void simulation_close(simulation *play) {
    controllers_free(&play->drivers);
    wg_world_destroy(play->world);
    native_close(play->host);
}
