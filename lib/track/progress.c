#include "track/progress.h"

#include "body/pose.h"
#include "track/distance.h"
#include "track/history.h"
#include "track/standings.h"
#include <waygate/portable.h>

const wg_node *wg_aimed_waypoint(const wg_course *course, const wg_node *node) {
    wg_choices active = wg_active_choices(course, node);
    const wg_standing *standing = &node->racer->standing;
    if (course->race && standing->located && !standing->cursor.legs_back)
        return wg_choice(active, standing->cursor.choice);
    wg_vec3 at = wg_node_position(node);
    const wg_node *nearest = wg_choice(active, 0);
    for (int32_t choice = 1; choice < active.count; choice++)
        if (wg_distance_to(active.items[choice], at) < wg_distance_to(nearest, at))
            nearest = active.items[choice];
    return nearest;
}

static double gap_between(const wg_course *course, const wg_rank *own, const wg_rank *ahead) {
    const wg_racer *racer = own->node->racer;
    const wg_history *history = ahead->node->racer->history;
    if (own->half_laps == ahead->half_laps && isfinite(own->finish) && isfinite(ahead->finish))
        return greater(own->finish - ahead->finish, 0);
    if (own == ahead || !history->count)
        return 0;
    double clock = has_stopped(own->node) ? racer->standing.clock_start + racer->run.time
                                          : course->state.clock;
    return greater(clock - wg_history_clock(history, own->track_distance), 0);
}

static void add_race(wg_course *course, const wg_node *node, wg_progress *found) {
    const wg_race_state *state = &course->state;
    found->countdown = state->begun ? greater(-state->clock, 0) : rules_of(course)->countdown;
    found->wrong_way = wg_goes_wrong_way(course, node);
    if (is_flying_in(course, node) && found->total_count)
        found->current_index = found->total_count - 1;
    if (node->racer->entry == WG_ENTRY_NONE)
        return;
    wg_rank_racers(course);
    const wg_rank *leader = course->ranks.items;
    const wg_rank *own = leader + node->racer->place - 1;
    found->track_distance = own->track_distance;
    found->gap_to_leader = gap_between(course, own, leader);
    found->gap_ahead = own == leader ? 0 : gap_between(course, own, own - 1);
}

wg_progress wg_progress_of(wg_course *course, const wg_node *node) {
    const wg_track *track = track_of(node);
    const wg_racer *racer = node->racer;
    wg_progress found = {.current_index = track->current_index,
                         .total_count = told_total(course, track),
                         .lap = racer->run.lap,
                         .laps = track->laps,
                         .gates_taken = waypoints_taken(course, node),
                         .missed = wg_has_missed(course, node),
                         .completed = track->completed,
                         .running_time = racer->run.time,
                         .lap_time = time_into_lap(node),
                         .finished = has_finished(course, node),
                         .retired = racer->standing.retired,
                         .best_lap = racer->run.best_lap,
                         .penalty = racer->standing.penalty,
                         .race_time = racer->run.time + racer->standing.penalty};
    const wg_node *target = wg_aimed_waypoint(course, node);
    if (target) {
        wg_vec3 way = v3_sub(wg_node_position(target), wg_node_position(node));
        found.gate = target->id;
        found.direction = v3_unit(way);
        found.distance = v3_length(way);
    }
    if (course->race)
        add_race(course, node, &found);
    return found;
}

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

void wg_paint_waypoint(void *part, const wg_node *waypoint, void *value) {
    wg_course *course = part;
    wg_renderable *renderable = value;
    if (!waypoint_of(waypoint) || course->store->frame == 0)
        return;
    const wg_node *player = wg_course_prepare(course) == WG_OK ? course->player : NULL;
    wg_look look = wg_look_of(course, waypoint, player);
    renderable->color = look.color;
    renderable->emissive = look.emissive;
}
