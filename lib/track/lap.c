#include "track/lap.h"

#include "base/error.h"
#include "body/pose.h"
#include "store/events.h"
#include "track/lap_times.h"
#include "track/moving.h"
#include "track/rearm.h"
#include "track/route.h"
#include "track/splits.h"
#include "track/standings.h"
#include "track/stewards.h"

enum {
    /* `lap.completed` and `track.completed`, for a skip and for the waypoint taken after it. */
    MOST_LAP_EVENTS = 4,
};

bool wg_reserve_passing(wg_course *course, const wg_node *racer, int32_t skips) {
    size_t waypoints = (size_t)skips + 1;
    return wg_reserve_events(course->store, waypoints + MOST_LAP_EVENTS) &&
           wg_reserve_splits(course, racer, waypoints) && wg_reserve_lap_times(course, racer);
}

/* A sphere's plane touches it where the route enters, since that is when it would be taken. */
void wg_watch_finish(const wg_course *course, const wg_node *racer, const wg_frame_path *path) {
    int32_t index = waypoints_in_lap(course, track_of(racer)) - 1;
    bool may_skip_it =
        is_finish_next(course, racer) || rules_of(course)->on_miss == WG_ON_MISS_SKIP;
    const wg_node *line = may_skip_it ? wg_main_choice(course, index) : NULL;
    if (!line || wg_is_disarmed(&racer->racer->run, index))
        return;
    wg_vec3 normal = v3_unit(wg_heading_at(course, course->circuit, line));
    wg_vec3 from = v3_sub(path->from, wg_last_pose(course, line).position);
    wg_vec3 to = v3_sub(path->to, wg_target_pose(line).position);
    double depth = is_flat(line) ? 0 : wg_half_size_of(line);
    double before = v3_dot(from, normal) + depth;
    double after = v3_dot(to, normal) + depth;
    if (!(before < 0 && after >= 0))
        return;
    /* A winding road crosses the plane elsewhere too, so the nearest crossing counts. */
    wg_standing *standing = &racer->racer->standing;
    double at = before / (before - after);
    double off = v3_length(v3_lerp(from, to, at));
    if (standing->has_crossed && standing->crossed_off < off)
        return;
    standing->has_crossed = true;
    standing->crossed = wg_between(path->clock_from, path->clock_to, at);
    standing->crossed_off = off;
}

void wg_forget_crossing(wg_racer *racer, wg_moment moment) {
    racer->standing.has_crossed &= racer->standing.crossed >= moment.clock;
}

static wg_event racer_event(wg_event_type type, const wg_node *node, double time) {
    return (wg_event){.type = type, .time = time, .player = node->id, .lap = node->racer->run.lap};
}

static void emit_ruling(wg_course *course, wg_event_type type, const wg_node *node,
                        const wg_ruling *ruling, double time) {
    wg_event event = racer_event(type, node, time);
    event.entity = ruling->target->id;
    event.index = waypoint_of(ruling->target)->index;
    event.total = told_total(course, track_of(node));
    event.position = wg_node_position(ruling->target);
    event.missed_by = ruling->missed_by;
    wg_emit(course->store, event);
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
    event.total = told_total(course, track_of(node));
    event.penalty = node->racer->standing.penalty;
    event.race_time = split + event.penalty;
    wg_emit(course->store, event);
}

static void end_lap(wg_course *course, wg_node *node, wg_moment moment, double split) {
    wg_track *track = track_of(node);
    wg_run *run = &node->racer->run;
    wg_lap_time time = {split - run->lap_start, !node->racer->standing.spoiled};
    wg_add_lap_time(node->racer, run->lap, time);
    node->racer->standing.has_crossed = false;
    if (track->laps > 1) {
        wg_event event = racer_event(WG_EVENT_LAP_COMPLETED, node, moment.time);
        event.lap_time = time.seconds;
        event.clean = time.clean;
        wg_emit(course->store, event);
    }
    if (wg_lap_is_last(course, node, moment.clock)) {
        finish(course, node, moment, split);
        return;
    }

    run->lap++;
    run->lap_start = split;
    node->racer->standing.spoiled = false;
    track->current_index = 0;
    if (node != course->player)
        return;
    WG_EACH_INDEX (index, course) {
        if (index >= track->total_count)
            break;
        wg_choices choices = wg_choices_at(course, index);
        for (int32_t choice = 0; choice < choices.count; choice++)
            waypoint_of(choices.items[choice])->reached =
                waypoint_of(choices.items[choice])->missed = false;
    }
}

static void leave_behind(const wg_course *course, wg_racer *racer, const wg_ruling *ruling) {
    racer->run.missed = false;
    racer->run.beside = 0;
    racer->settled = racer->way.revision = 0;
    racer->standing.last_choice = ruling->choice;
    wg_disarm(course, &racer->run, ruling->target);
}

static void go_on(wg_course *course, wg_node *node, wg_moment moment, bool taken) {
    wg_racer *racer = node->racer;
    wg_track *track = track_of(node);
    double split = greater(moment.clock - racer->standing.clock_start, racer->run.lap_start);
    bool ends_lap = ++track->current_index == waypoints_in_lap(course, track);
    wg_add_split(racer, taken || ends_lap ? split : WG_SKIPPED);
    if (ends_lap)
        end_lap(course, node, moment, split);
}

void wg_take(wg_course *course, wg_node *racer, const wg_ruling *ruling, wg_moment moment) {
    wg_standing *standing = &racer->racer->standing;
    leave_behind(course, racer->racer, ruling);
    wg_forget_crossing(racer->racer, moment);
    if (is_flying_in(course, racer)) {
        standing->flown_in = true;
        standing->has_crossed = false;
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
    /* The place is kept just inside a sphere. A racer that respawned outside it could take it
     * again. */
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
    standing->skipped += (size_t)standing->skipped < course->index.count;
    standing->cursor.legs_back += (size_t)standing->cursor.legs_back < course->index.count;
    standing->penalty += rules_of(course)->penalty;
    standing->spoiled = true;

    bool ends_lap = is_finish_next(course, racer);
    bool ends_on_line = standing->has_crossed;
    if (ends_lap && ends_on_line)
        moment.clock = lesser(moment.clock, standing->crossed);
    go_on(course, racer, moment, false);
    /* A lap that began somewhere past the line is short. */
    standing->spoiled |= ends_lap && !ends_on_line;
}

wg_status wg_skip_now(wg_course *course, wg_node *racer) {
    wg_choices active = wg_active_choices(course, racer);
    if (!active.count)
        return wg_fail(course->context, WG_ERROR_STATE, "%s has no active gate to skip",
                       racer->name);
    if (is_flying_in(course, racer) ||
        (course->state.begun ? course->state.clock < 0 : rules_of(course)->countdown > 0))
        return wg_fail(course->context, WG_ERROR_STATE,
                       "%s has not started, so it can skip no gate", racer->name);
    fill_total(course, track_of(racer));
    if (!wg_reserve_passing(course, racer, 1))
        return wg_fail_memory(course->context);

    wg_vec3 position = wg_node_position(racer);
    wg_ruling ruling =
        wg_judge_bypassed(active, &(wg_frame_path){.from = position, .to = position}, 1);
    double clock = course->state.begun
                       ? course->state.clock
                       : racer->racer->run.time + racer->racer->standing.clock_start;
    /* If the racer has not come to the line yet, the game ends the lap here. */
    wg_standing *standing = &racer->racer->standing;
    if (!standing->has_crossed && is_finish_next(course, racer)) {
        standing->has_crossed = true;
        standing->crossed = clock;
    }
    wg_skip(course, racer, &ruling, (wg_moment){course->store->time, clock, position});
    wg_rank_again(course, racer);
    return WG_OK;
}
