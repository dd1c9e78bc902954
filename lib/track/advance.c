#include "track/advance.h"

#include "base/error.h"
#include "body/pose.h"
#include "track/drift.h"
#include "track/hold.h"
#include "track/lap.h"
#include "track/pursuit.h"
#include "track/standings.h"

static wg_moment moment_at(const wg_stride *stride, double at) {
    return (wg_moment){wg_between(stride->time_from, stride->time_to, at),
                       wg_between(stride->clock_from, stride->clock_to, at),
                       v3_lerp(stride->from, stride->to, at)};
}

/* The fraction of the stride from which the active waypoint counts; above 1 if it does not yet. */
static double opening(const wg_course *course, const wg_node *node, const wg_stride *stride) {
    const wg_race *race = race_of(course);
    if (!race)
        return stride->judged;
    const wg_racer *racer = node->racer;
    double clock = 0;
    if (track_of(node)->current_index + 1 == track_of(node)->total_count &&
        race->min_lap_time > 0 && !is_flying_in(course, node))
        clock = racer->standing.clock_start + racer->run.lap_start + race->min_lap_time;
    if (clock <= stride->clock_from)
        return stride->judged;
    if (clock > stride->clock_to)
        return 2;
    return greater(stride->judged,
                   (clock - stride->clock_from) / (stride->clock_to - stride->clock_from));
}

/* Whether the racer takes the waypoint after its active one first. With fewer than three, that is
 * the one that it has just left. */
static wg_call judge_following(const wg_course *course, const wg_node *node,
                               const wg_stride *stride, double opens, const wg_call *active) {
    const wg_track *track = track_of(node);
    wg_call none = {.verdict = WG_VERDICT_NONE};
    if (track->total_count < 3)
        return none;
    int32_t index = (track->current_index + 1) % track->total_count;
    if (index == 0 && !course->circuit)
        return none;
    wg_call call = wg_judge(course, node, wg_choices_at(course, index), stride, opens, false);
    return active->verdict == WG_VERDICT_NONE || call.at < active->at ? call : none;
}

static void pass(wg_stride *stride, double at) {
    stride->judged = at;
    stride->passed++;
}

/* False if memory is short; calling again with the same stride carries on from there. */
static bool pass_waypoints(wg_course *course, wg_node *node, wg_stride *stride) {
    bool skips = course->race && race_of(course)->on_miss == WG_ON_MISS_SKIP;
    for (wg_choices active; (active = wg_active_choices(course, node)).count;) {
        double opens = opening(course, node, stride);
        if (opens > 1)
            break;
        bool started = !is_flying_in(course, node);
        bool may_miss = started && (skips || !wg_has_missed(course, node));
        wg_call call = wg_judge(course, node, active, stride, opens, may_miss);
        wg_call following = {.verdict = WG_VERDICT_NONE};
        if (skips && started)
            following = judge_following(course, node, stride, opens, &call);
        if (following.verdict == WG_VERDICT_REACHED)
            call = wg_call_bypassed(active, stride, following.at);
        if (call.verdict == WG_VERDICT_NONE)
            break;
        if (!wg_reserve_passing(course, node))
            return false;

        wg_moment moment = moment_at(stride, call.at);
        if (call.verdict == WG_VERDICT_REACHED) {
            wg_take(course, node, &call, moment);
        } else {
            wg_miss(course, node, &call, moment);
            if (!skips)
                break;
            wg_skip(course, node, &call, moment);
        }
        pass(stride, call.at);
        if (following.verdict == WG_VERDICT_REACHED && !has_stopped(node) &&
            opening(course, node, stride) <= following.at) {
            wg_take(course, node, &following, moment);
            pass(stride, call.at);
        }
    }
    return true;
}

static bool run_stride(wg_course *course, wg_node *node, wg_stride *stride) {
    wg_racer *racer = node->racer;
    track_of(node)->total_count = waypoints_in_lap(course, track_of(node));
    if (course->race)
        wg_begin_pursuit(course, node, stride);
    if (!pass_waypoints(course, node, stride))
        return false;
    wg_release_held(course, &racer->run, stride, true);
    racer->settled = course->revision;
    if (!course->race)
        return true;
    double elapsed = greater(stride->clock_to, 0) - racer->standing.clock_start;
    if (!has_stopped(node))
        racer->run.time = is_flying_in(course, node) ? 0 : greater(elapsed, 0);
    wg_pursue(course, node, stride);
    return true;
}

/* `clock` is the race's, as the frame began. False if memory is short. */
static bool advance_racer(wg_course *course, wg_node *node, double start, double clock) {
    wg_racer *racer = node->racer;
    wg_run *run = &racer->run;
    if (!course->race)
        clock = run->time;
    wg_stride stride = {.from = run->last,
                        .to = wg_node_position(node),
                        .time_from = start - run->lag,
                        .time_to = course->store->time,
                        .clock_from = clock - run->lag,
                        .clock_to = clock + course->store->frame_seconds};
    /* Also for one that is not racing, or it would sweep its whole absence when it joins. */
    run->last = stride.to;
    run->lag = 0;
    if (racer->entry == WG_ENTRY_NONE || !course->waypoint_count) {
        wg_lose_racer(racer);
        return true;
    }
    if (has_stopped(node)) {
        racer->settled = 0;
        return true;
    }

    run->started = true;
    if (!course->race) {
        run->time = stride.clock_to;
        racer->standing.clock_start = 0;
    }
    if (course->race && !racer->standing.located)
        wg_hold_if_put_back(course, node, stride.from);
    /* Unless it or a waypoint has been moved, the last frame's end has let go of all it could. */
    if (racer->settled != course->revision)
        wg_release_held(course, run, &stride, false);
    if (run_stride(course, node, &stride))
        return true;
    /* The rebuild that this forces catches up, before another frame can begin. */
    racer->owed = stride;
    racer->owes_stride = true;
    course->store->outdated |= WG_OUTDATED_TRACK;
    return false;
}

wg_status wg_ready_course(wg_course *course) {
    WG_TRY(wg_race_prepare(course));
    return wg_watch_carried_waypoints(course);
}

static void begin_race(wg_course *course) {
    course->state.begun = true;
    course->state.clock = 0 - race_of(course)->countdown;
    /* A track that becomes a race keeps its racers' times, unless they were only waiting. */
    bool under_way = false;
    WG_EACH (i, course->racers)
        under_way |= waypoints_taken(course, course->racers.items[i]) > 0;
    WG_EACH (i, course->racers) {
        wg_racer *racer = course->racers.items[i]->racer;
        racer->standing.clock_start = under_way ? 0 - racer->run.time : 0;
        wg_forget_pursuit(racer);
    }
}

wg_status wg_run_course(wg_course *course, double start) {
    if (course->race && !course->state.begun)
        begin_race(course);
    double clock = course->state.clock;
    if (course->race)
        course->state.clock += course->store->frame_seconds;
    course->revision += course->drifts.count > 0;
    course->ranked = course->state.edited = false;

    bool judged = true;
    bool takes_turns = course->race && race_of(course)->finish_with_leader && !course->state.is_won;
    WG_EACH (i, course->racers) {
        wg_node *node = course->racers.items[i];
        /* The leader may finish earlier in the frame than a lapped racer ends its lap. */
        node->racer->waits = takes_turns && node->racer->run.lap < track_of(node)->laps;
        if (!node->racer->waits)
            judged &= advance_racer(course, node, start, clock);
    }
    for (size_t i = 0; takes_turns && i < course->racers.count; i++)
        if (course->racers.items[i]->racer->waits)
            judged &= advance_racer(course, course->racers.items[i], start, clock);
    if (!judged)
        return wg_fail_memory(course->context);
    wg_settle_drifts(course);
    return wg_announce_changes(course);
}

wg_status wg_race_catch_up(wg_course *course) {
    bool owed = false;
    WG_EACH (i, course->racers) {
        wg_node *node = course->racers.items[i];
        if (!node->racer->owes_stride)
            continue;
        if (!run_stride(course, node, &node->racer->owed))
            return wg_fail_memory(course->context);
        node->racer->owes_stride = false;
        owed = true;
    }
    if (owed)
        wg_settle_drifts(course);
    return WG_OK;
}
