#include "track/lap.h"

#include "base/error.h"
#include "body/pose.h"
#include "store/events.h"
#include "track/rearm.h"
#include "track/route.h"
#include "track/splits.h"

enum {
    /* `missed`, `reached`, and for each `lap.completed` and `track.completed`. */
    MOST_EVENTS = 6,
    MOST_SPLITS = 2,
};

bool wg_reserve_passing(wg_course *course, const wg_node *racer) {
    return wg_reserve_events(course->store, MOST_EVENTS) &&
           wg_reserve_splits(course, racer, MOST_SPLITS);
}

static wg_event racer_event(wg_event_type type, const wg_node *node, double time) {
    return (wg_event){.type = type, .time = time, .player = node->id, .lap = node->racer->run.lap};
}

static void emit_ruling(wg_course *course, wg_event_type type, const wg_node *node,
                        const wg_ruling *ruling, double time) {
    wg_event event = racer_event(type, node, time);
    event.entity = ruling->target->id;
    event.index = waypoint_of(ruling->target)->index;
    event.total = track_of(node)->total_count;
    event.position = wg_node_position(ruling->target);
    event.missed_by = ruling->missed_by;
    wg_emit(course->store, event);
}

static bool is_flag_out(const wg_course *course, double clock) {
    const wg_race *race = race_of(course);
    if (!race)
        return false;
    return (race->time_limit > 0 && clock >= race->time_limit) ||
           (race->finish_with_leader && course->state.is_won &&
            clock >= course->state.first_finish);
}

static void finish(wg_course *course, wg_node *node, wg_moment moment, double split) {
    track_of(node)->completed = true;
    node->racer->run.time = split;
    wg_race_state *state = &course->state;
    if (course->race && (!state->is_won || moment.clock < state->first_finish)) {
        state->is_won = true;
        state->first_finish = moment.clock;
    }
    wg_event event = racer_event(WG_EVENT_TRACK_COMPLETED, node, moment.time);
    event.total = track_of(node)->total_count;
    event.penalty = node->racer->standing.penalty;
    event.race_time = split + event.penalty;
    wg_emit(course->store, event);
}

static void end_lap(wg_course *course, wg_node *node, wg_moment moment, double split) {
    wg_track *track = track_of(node);
    wg_run *run = &node->racer->run;
    wg_note_lap_time(run, split - run->lap_start);
    if (track->laps > 1) {
        wg_event event = racer_event(WG_EVENT_LAP_COMPLETED, node, moment.time);
        event.lap_time = split - run->lap_start;
        wg_emit(course->store, event);
    }
    if (run->lap >= track->laps || is_flag_out(course, moment.clock)) {
        finish(course, node, moment, split);
        return;
    }

    run->lap++;
    run->lap_start = split;
    track->current_index = 0;
    for (size_t i = 0; node == course->player && i < course->waypoint_count; i++) {
        wg_stored_waypoint *waypoint = waypoint_of(course->waypoints[i]);
        if (waypoint->index >= track->total_count)
            break;
        waypoint->reached = waypoint->missed = false;
    }
}

static void leave_behind(const wg_course *course, wg_racer *racer, const wg_ruling *ruling) {
    racer->run.missed = false;
    racer->settled = 0;
    racer->standing.last_choice = ruling->choice;
    wg_disarm(course, &racer->run, ruling->target);
}

static void go_on(wg_course *course, wg_node *node, wg_moment moment, bool taken) {
    wg_racer *racer = node->racer;
    wg_track *track = track_of(node);
    double split = greater(moment.clock - racer->standing.clock_start, racer->run.lap_start);
    bool ends_lap = ++track->current_index == track->total_count;
    wg_add_split(racer, taken || ends_lap ? split : WG_SKIPPED);
    if (ends_lap)
        end_lap(course, node, moment, split);
}

void wg_take(wg_course *course, wg_node *racer, const wg_ruling *ruling, wg_moment moment) {
    wg_standing *standing = &racer->racer->standing;
    leave_behind(course, racer->racer, ruling);
    if (is_flying_in(course, racer)) {
        standing->flown_in = true;
        standing->clock_start = moment.clock;
    } else {
        if (racer == course->player)
            waypoint_of(ruling->target)->reached = true;
        emit_ruling(course, WG_EVENT_REACHED, racer, ruling, moment.time);
        go_on(course, racer, moment, true);
    }
    standing->skipped = 0;
    if (!course->race)
        return;
    /* On a leg with no length, this is all that tells who leads. */
    standing->arrived = moment.clock;
    wg_route route = wg_route_of(course, racer);
    if (route.total)
        standing->cursor = wg_cursor_from(&route, ruling->choice);
    standing->has_taken = true;
    /* Just inside a sphere, or a racer that respawns there could take it again. */
    standing->taken_at = v3_lerp(moment.position, wg_node_position(ruling->target),
                                 is_flat(ruling->target) ? 0 : 1e-10);
}

void wg_miss(wg_course *course, wg_node *racer, const wg_ruling *ruling, wg_moment moment) {
    if (racer == course->player)
        waypoint_of(ruling->target)->missed = true;
    racer->racer->run.missed = true;
    emit_ruling(course, WG_EVENT_MISSED, racer, ruling, moment.time);
}

void wg_skip(wg_course *course, wg_node *racer, const wg_ruling *ruling, wg_moment moment) {
    wg_standing *standing = &racer->racer->standing;
    leave_behind(course, racer->racer, ruling);
    standing->skipped += standing->skipped < course->unbroken;
    if (course->race) {
        standing->penalty += race_of(course)->penalty;
        standing->cursor.legs_back += standing->cursor.legs_back < course->unbroken;
    }
    go_on(course, racer, moment, false);
}

wg_status wg_skip_now(wg_course *course, wg_node *racer) {
    wg_choices active = wg_active_choices(course, racer);
    const wg_race *race = race_of(course);
    if (!active.count)
        return wg_fail(course->context, WG_ERROR_STATE, "%s has no active gate to skip",
                       racer->name);
    if (race && (is_flying_in(course, racer) ||
                 (course->state.begun ? course->state.clock < 0 : race->countdown > 0)))
        return wg_fail(course->context, WG_ERROR_STATE,
                       "%s has not started, so it can skip no gate", racer->name);
    track_of(racer)->total_count = waypoints_in_lap(course, track_of(racer));
    if (!wg_reserve_passing(course, racer))
        return wg_fail_memory(course->context);

    wg_vec3 position = wg_node_position(racer);
    wg_ruling ruling =
        wg_judge_bypassed(active, &(wg_frame_path){.from = position, .to = position}, 1);
    double clock = course->state.begun
                       ? course->state.clock
                       : racer->racer->run.time + racer->racer->standing.clock_start;
    wg_skip(course, racer, &ruling, (wg_moment){course->store->time, clock, position});
    course->ranked = false;
    return WG_OK;
}
