/* The list of racers, derived from the entities, and what each of them has before it. */
#include "track/course.h"

#include "base/error.h"
#include "track/advance.h"
#include "track/edit.h"
#include "track/lengths.h"
#include "track/racer.h"
#include "track/removed.h"

/* A rival has become the player, so the waypoints' latches now tell its race. */
static void hand_over_latches(wg_course *course, const wg_node *player) {
    int32_t current = track_of(player)->current_index;
    wg_clear_latches(course, 0);
    WG_EACH_INDEX (index, course) {
        wg_stored_waypoint *waypoint = waypoint_of(wg_main_choice(course, index));
        waypoint->reached = index < current;
        waypoint->missed = index == current && player->racer->run.missed;
    }
}

static bool enter_racers(wg_course *course) {
    const wg_node *first_player = NULL;
    course->player = NULL;
    course->racers.count = 0;
    WG_EACH (i, course->store->nodes) {
        wg_node *node = course->store->nodes.items[i];
        if (!first_player && (node->tags & WG_TAG_PLAYER))
            first_player = node;
        if (!node->racer)
            continue;
        if (!wg_node_has_pose(node)) {
            node->racer->entry = WG_ENTRY_NONE;
            continue;
        }
        if (!WG_RESERVE(course->context, course->racers, course->racers.count + 1))
            return false;
        course->racers.items[course->racers.count++] = node;

        wg_racer *racer = node->racer;
        if (node == first_player) {
            if (racer->entry == WG_ENTRY_RIVAL)
                hand_over_latches(course, node);
            racer->entry = WG_ENTRY_PLAYER;
            course->player = node;
        } else {
            racer->entry = (node->tags & WG_TAG_RACER) ? WG_ENTRY_RIVAL : WG_ENTRY_NONE;
        }
    }
    course->ranks.count = 0;
    wg_index_assign_all(&course->index, WG_TO_CHECK);
    return WG_RESERVE(course->context, course->ranks, course->racers.count);
}

static int32_t find_circuit(const wg_course *course) {
    bool flying = rules_of(course)->start == WG_START_FLYING;
    WG_EACH (i, course->racers) {
        const wg_node *node = course->racers.items[i];
        int32_t total = waypoints_in_lap(course, track_of(node));
        if (node->racer->entry != WG_ENTRY_NONE && (flying || track_of(node)->laps > 1) &&
            total <= course->unbroken)
            return total;
    }
    return 0;
}

/* Its cost depends on the racers, and not on the waypoints. False if memory is short. */
static bool plan_laps(wg_course *course) {
    course->unbroken = wg_index_next_unused(&course->index, 0);
    int32_t circuit = find_circuit(course);
    if (circuit != course->circuit)
        wg_outdate_legs(course);
    course->circuit = circuit;
    course->crowd.radius = 0;
    course->endless = false;
    WG_EACH (i, course->racers) {
        course->endless |= track_of(course->racers.items[i])->endless;
        if (!wg_racer_reserve(course, course->racers.items[i]))
            return false;
    }
    /* Removing a waypoint cannot fail, so it finds room waiting. */
    return (!course->endless ||
            WG_RESERVE(course->context, course->removed, course->removed.count + 1)) &&
           (!course->race ||
            wg_map_reserve(course->context, &course->crowd.cells, course->racers.count));
}

wg_status wg_course_prepare(wg_course *course) {
    unsigned outdated = course->store->outdated & (WG_OUTDATED_TRACK | WG_OUTDATED_RACERS);
    if (!outdated)
        return WG_OK;
    if ((outdated & WG_OUTDATED_RACERS && !enter_racers(course)) || !plan_laps(course))
        return wg_fail_memory(course->context);
    wg_measure_route(course);
    WG_TRY(wg_course_catch_up(course));
    course->store->outdated &= ~outdated;
    return WG_OK;
}

wg_status wg_race_loaded(wg_course *course) {
    course->loading = false;
    WG_TRY(wg_course_prepare(course));
    WG_EACH_INDEX (index, course)
        if (waypoint_of(wg_main_choice(course, index))->alternative)
            return wg_refuse_lone_alternative(course, wg_main_choice(course, index), index);
    return WG_OK;
}

void wg_course_free(wg_course *course) {
    WG_EACH (i, course->store->nodes)
        wg_racer_free(course, course->store->nodes.items[i]->racer);
    wg_index_free(course->context, &course->index);
    wg_map_free(course->context, &course->crowd.cells);
    wg_release(course->context, course->removed.items);
    wg_release(course->context, course->moving.items);
    wg_release(course->context, course->racers.items);
    wg_release(course->context, course->ranks.items);
}

wg_node *wg_main_choice(const wg_course *course, int32_t index) {
    return wg_choice(wg_choices_at(course, index), 0);
}

int32_t wg_choice_of(const wg_course *course, const wg_node *target) {
    wg_choices choices = wg_choices_at(course, waypoint_of(target)->index);
    for (int32_t choice = 0; choice < choices.count; choice++)
        if (choices.items[choice] == target)
            return choice;
    return -1;
}

wg_choices wg_active_choices(const wg_course *course, const wg_node *racer) {
    const wg_track *track = track_of(racer);
    if (has_stopped(racer) || track->current_index >= waypoints_in_lap(course, track))
        return (wg_choices){0};
    return wg_choices_at(course, active_index(course, racer));
}

static int32_t previous_index(const wg_course *course, const wg_node *racer) {
    const wg_track *track = track_of(racer);
    bool wraps =
        track->current_index == 0 && (racer->racer->run.lap > 1 || racer->racer->standing.flown_in);
    return (wraps ? waypoints_in_lap(course, track) : track->current_index) - 1;
}

wg_node *wg_previous_waypoint(const wg_course *course, const wg_node *racer) {
    return wg_choice(wg_choices_at(course, previous_index(course, racer)),
                     racer->racer->standing.last_choice);
}

bool wg_leg_origin(const wg_course *course, const wg_node *racer, wg_vec3 *origin) {
    const wg_node *previous = wg_previous_waypoint(course, racer);
    const wg_removed *gone = previous ? NULL : wg_removed_at(course, previous_index(course, racer));
    *origin = previous ? wg_target_pose(previous).position
              : gone   ? gone->center
                       : racer->racer->run.origin;
    return previous || gone;
}

void wg_assign_round(wg_course *course, int32_t index, int32_t after, wg_chore chore) {
    int32_t circuit = index < course->circuit ? course->circuit : 0;
    for (int32_t other = index - 1; other <= index + after; other++)
        wg_index_assign(&course->index, circuit ? (other + circuit) % circuit : other, chore);
}

bool wg_has_missed(const wg_course *course, const wg_node *racer) {
    wg_choices active = wg_active_choices(course, racer);
    if (racer->racer->entry != WG_ENTRY_PLAYER)
        return active.count && racer->racer->run.missed;
    for (int32_t choice = 0; choice < active.count; choice++)
        if (waypoint_of(active.items[choice])->missed)
            return true;
    return false;
}

void wg_clear_latches(wg_course *course, int32_t first_index) {
    WG_EACH (i, course->store->nodes) {
        wg_stored_waypoint *waypoint = waypoint_of(course->store->nodes.items[i]);
        if (waypoint && waypoint->index >= first_index)
            waypoint->reached = waypoint->missed = false;
    }
}
