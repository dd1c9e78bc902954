#include "track/look.h"

#include <waygate/portable.h>

#define PULSE_HZ 1.5

static const wg_look looks[] = {
    [WG_STATE_FUTURE] = {WG_STATE_FUTURE, {0.15, 0.25, 0.6}, 0.25},
    [WG_STATE_ACTIVE] = {WG_STATE_ACTIVE, {1, 0.85, 0.1}, 0},
    [WG_STATE_MISSED] = {WG_STATE_MISSED, {1, 0.15, 0.1}, 0},
    [WG_STATE_REACHED] = {WG_STATE_REACHED, {0.15, 0.9, 0.3}, 0.5},
};

/* Without a racer there is no active waypoint, and only the latch to go by. */
static wg_waypoint_state state_of(const wg_course *course, const wg_node *target,
                                  const wg_node *racer) {
    const wg_stored_waypoint *waypoint = waypoint_of(target);
    if (racer) {
        const wg_node *active = wg_choice(wg_active_choices(course, racer), 0);
        bool counts = wg_choice_of(course, target) >= 0;
        if (counts && active && waypoint_of(active)->index == waypoint->index)
            return wg_has_missed(course, racer) ? WG_STATE_MISSED : WG_STATE_ACTIVE;
        if (counts && waypoint->index < track_of(racer)->current_index)
            return WG_STATE_REACHED;
        if (racer != course->player)
            return WG_STATE_FUTURE;
    }
    return waypoint->reached ? WG_STATE_REACHED : WG_STATE_FUTURE;
}

wg_look wg_look_of(const wg_course *course, const wg_node *target, const wg_node *racer) {
    wg_look look = looks[state_of(course, target, racer)];
    if (look.state == WG_STATE_ACTIVE || look.state == WG_STATE_MISSED)
        look.emissive =
            0.8 + 0.2 * wg_sin(2 * WG_PI * PULSE_HZ * fmod(course->store->time, 1 / PULSE_HZ));
    return look;
}

void wg_race_paint(void *part, const wg_node *waypoint, void *value) {
    wg_course *course = part;
    wg_renderable *renderable = value;
    if (!waypoint_of(waypoint) || course->store->frame == 0)
        return;
    const wg_node *player = wg_race_prepare(course) == WG_OK ? course->player : NULL;
    wg_look look = wg_look_of(course, waypoint, player);
    renderable->color = look.color;
    renderable->emissive = look.emissive;
}
