#include "track/look.h"

#define PULSE_HZ 1.5

static const wg_look looks[] = {
    [WG_STATE_FUTURE] = {WG_STATE_FUTURE, {0.15, 0.25, 0.6}, 0.25},
    [WG_STATE_ACTIVE] = {WG_STATE_ACTIVE, {1, 0.85, 0.1}, 0},
    [WG_STATE_MISSED] = {WG_STATE_MISSED, {1, 0.15, 0.1}, 0},
    [WG_STATE_REACHED] = {WG_STATE_REACHED, {0.15, 0.9, 0.3}, 0.5},
};

/* Without a racer there is no active waypoint, and only the latch to go by. */
static wg_waypoint_state state_of(const wg_race *race, const wg_node *target,
                                  const wg_node *racer) {
    const wg_waypoint *waypoint = waypoint_of(target);
    if (racer) {
        if (target == wg_active_waypoint(race, racer))
            return has_missed(racer->racer, target) ? WG_STATE_MISSED : WG_STATE_ACTIVE;
        if (waypoint->index < track_of(racer)->current_index &&
            target == wg_race_waypoint(race, waypoint->index))
            return WG_STATE_REACHED;
        if (racer != race->player)
            return WG_STATE_FUTURE;
    }
    return waypoint->reached ? WG_STATE_REACHED : WG_STATE_FUTURE;
}

wg_look wg_look_of(const wg_race *race, const wg_node *target, const wg_node *racer) {
    wg_look look = looks[state_of(race, target, racer)];
    if (look.state == WG_STATE_ACTIVE || look.state == WG_STATE_MISSED)
        look.emissive =
            0.8 + 0.2 * sin(2 * WG_PI * PULSE_HZ * fmod(race->store->time, 1 / PULSE_HZ));
    return look;
}

void wg_race_paint(void *part, const wg_node *waypoint, void *value) {
    wg_race *race = part;
    wg_renderable *renderable = value;
    if (!waypoint_of(waypoint) || race->store->frame == 0)
        return;
    const wg_node *player = wg_race_prepare(race) == WG_OK ? race->player : NULL;
    wg_look look = wg_look_of(race, waypoint, player);
    renderable->color = look.color;
    renderable->emissive = look.emissive;
}
