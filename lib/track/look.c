/* A gate's colours, derived when they are read so that frames never visit idle gates. */
#include "track/race.h"

#define PULSE_HZ 1.5

static const wg_look looks[] = {
    [WG_STATE_FUTURE] = {WG_STATE_FUTURE, {0.15, 0.25, 0.6}, 0.25},
    [WG_STATE_ACTIVE] = {WG_STATE_ACTIVE, {1, 0.85, 0.1}, 0},
    [WG_STATE_MISSED] = {WG_STATE_MISSED, {1, 0.15, 0.1}, 0},
    [WG_STATE_REACHED] = {WG_STATE_REACHED, {0.15, 0.9, 0.3}, 0.5},
};

/* Without a racer there is no active gate, and only the latch to go by. */
static wg_waypoint_state state_of(const wg_race *race, const wg_node *gate, const wg_node *racer) {
    const wg_waypoint *waypoint = waypoint_of(gate);
    if (racer) {
        if (gate == wg_active_gate(race, racer))
            return has_missed(racer->racer, gate) ? WG_STATE_MISSED : WG_STATE_ACTIVE;
        if (waypoint->index < track_of(racer)->current_index &&
            gate == wg_race_gate(race, waypoint->index))
            return WG_STATE_REACHED;
        if (racer != race->player)
            return WG_STATE_FUTURE;
    }
    return waypoint->reached ? WG_STATE_REACHED : WG_STATE_FUTURE;
}

static wg_look look_of(const wg_world *world, const wg_node *gate, const wg_node *racer) {
    wg_look look = looks[state_of(world->race, gate, racer)];
    if (look.state == WG_STATE_ACTIVE || look.state == WG_STATE_MISSED)
        look.emissive = 0.8 + 0.2 * sin(2 * WG_PI * PULSE_HZ * fmod(world->time, 1 / PULSE_HZ));
    return look;
}

void wg_race_paint(wg_world *world, const wg_node *waypoint, wg_renderable *renderable) {
    if (world->frame == 0)
        return;
    const wg_node *player = wg_race_prepare(world) == WG_OK ? world->race->player : NULL;
    wg_look look = look_of(world, waypoint, player);
    renderable->color = look.color;
    renderable->emissive = look.emissive;
}

wg_status wg_get_look(wg_world *world, wg_entity gate, wg_entity racer, wg_look *look,
                      size_t size) {
    wg_node *gate_node = NULL;
    WG_TRY(wg_lookup(world, gate, &gate_node));
    WG_REQUIRE(world, look);
    if (!waypoint_of(gate_node))
        return wg_fail(world, WG_ERROR_NOT_FOUND, "%s has no Waypoint", gate_node->name);
    WG_TRY(wg_race_prepare(world));
    wg_node *racer_node = world->race->player;
    if (racer != WG_NO_ENTITY)
        WG_TRY(wg_lookup_racer(world, racer, &racer_node));
    wg_look found = look_of(world, gate_node, racer_node);
    wg_copy_out(look, size, &found, sizeof found);
    return WG_OK;
}
