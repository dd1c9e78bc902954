/* Each racer's move in a frame is one straight path. judge.c finds the first thing that happens
 * to the active waypoint along it, and lap.c applies that. The rest of the path is then judged
 * against the next waypoint, until nothing more happens. A fraction of the path gives each event
 * its time. */
#include "track/advance.h"

#include "base/error.h"
#include "body/pose.h"
#include "track/bypass.h"
#include "track/clear_way.h"
#include "track/distance.h"
#include "track/lap.h"
#include "track/moving.h"
#include "track/racer.h"
#include "track/rearm.h"
#include "track/removed.h"
#include "track/standings.h"
#include "track/stewards.h"

static wg_moment moment_at(const wg_frame_path *path, double at) {
    return (wg_moment){wg_between(path->time_from, path->time_to, at),
                       wg_between(path->clock_from, path->clock_to, at),
                       v3_lerp(path->from, path->to, at)};
}

/* The fraction of the path that the racer had done at this time on the race's clock. It is 0 before
 * the path, and above 1 after it. */
static double fraction_at(const wg_frame_path *path, double clock) {
    if (clock <= path->clock_from)
        return 0;
    return clock > path->clock_to
               ? 2
               : (clock - path->clock_from) / (path->clock_to - path->clock_from);
}

/* The fraction of the path from which the active waypoint counts; above 1 if it does not yet. */
static double opening(const wg_course *course, const wg_node *node, const wg_frame_path *path) {
    const wg_racer *racer = node->racer;
    double least = rules_of(course)->min_lap_time;
    bool waits = least > 0 && !is_flying_in(course, node) && is_finish_next(course, node);
    double clock = waits ? racer->standing.clock_start + racer->run.lap_start + least : 0;
    return greater(path->judged, course->race ? fraction_at(path, clock) : 0);
}

static void pass(wg_frame_path *path, double at) {
    path->judged = at;
    path->passed++;
}

static bool skips_misses(const wg_course *course) {
    return rules_of(course)->on_miss == WG_ON_MISS_SKIP;
}

static bool is_always_told(const wg_course *course, const wg_node *node) {
    return course->race || track_of(node)->miss_rule == WG_MISS_AUTO;
}

/* False if the racer must go back for it. */
static bool miss(wg_course *course, wg_node *node, wg_frame_path *path, const wg_ruling *ruling) {
    wg_moment moment = moment_at(path, ruling->at);
    wg_miss(course, node, ruling, moment);
    if (!skips_misses(course))
        return false;
    wg_skip(course, node, ruling, moment);
    pass(path, ruling->at);
    return true;
}

static void take(wg_course *course, wg_node *node, wg_frame_path *path, const wg_ruling *ruling) {
    wg_take(course, node, ruling, moment_at(path, ruling->at));
    pass(path, ruling->at);
}

static void follow_bypass(wg_course *course, wg_node *node, wg_frame_path *path,
                          const wg_bypass *bypass) {
    double at = bypass->later.at;
    for (int32_t left = bypass->left_out; left >= 0; left--) {
        wg_choices active = wg_active_choices(course, node);
        if (!active.count || opening(course, node, path) > at)
            return;
        wg_ruling ruling = wg_judge_bypassed(active, path, at);
        if (left && !miss(course, node, path, &ruling))
            return;
        if (!left && bypass->takes_later)
            take(course, node, path, &bypass->later);
    }
}

/* Judges the path as far as a clock. False if memory is short; calling again carries on. */
static bool pass_waypoints(wg_course *course, wg_node *node, double until) {
    wg_frame_path *path = &node->racer->path;
    for (wg_choices active; (active = wg_active_choices(course, node)).count;) {
        double opens = opening(course, node, path);
        double last_clock = lesser(until, wg_deadline(course, node));
        double closes = lesser(fraction_at(path, last_clock), 1);
        if (opens > closes || last_clock < path->clock_from)
            break;
        bool may_miss =
            !is_flying_in(course, node) && (skips_misses(course) || !wg_has_missed(course, node));
        wg_ruling ruling = wg_judge(course, node, active, path, opens, may_miss);
        bool counts = ruling.verdict != WG_VERDICT_NONE && ruling.at <= closes &&
                      !(course->race && wg_came_backwards(course, node, path, &ruling));
        wg_bypass bypass = {0};
        if (may_miss && is_always_told(course, node))
            bypass = wg_find_bypass(course, node, path, opens, counts ? ruling.at : closes);
        bool bypasses = bypass.left_out && (!counts || bypass.later.at < ruling.at);
        if (!counts && !bypasses)
            break;
        if (!wg_reserve_passing(course, node,
                                bypasses && skips_misses(course) ? bypass.left_out : 1))
            return false;

        int32_t passed = path->passed;
        if (bypasses) {
            follow_bypass(course, node, path, &bypass);
        } else if (ruling.verdict == WG_VERDICT_REACHED) {
            take(course, node, path, &ruling);
        } else if (miss(course, node, path, &ruling)) {
            wg_forget_crossing(node->racer, moment_at(path, ruling.at));
        }
        /* A miss that skips nothing leaves the waypoint active, so the path may still take it. */
        if (path->passed == passed && !(bypasses && wg_has_missed(course, node)))
            break;
    }
    return true;
}

/* Ends the path where the racer was at its deadline, if that has come. */
static bool meets_deadline(const wg_course *course, const wg_node *node, wg_frame_path *path) {
    double deadline = wg_deadline(course, node);
    if (deadline > path->clock_to || has_stopped(node))
        return false;
    double at = fraction_at(path, deadline);
    wg_moment end = moment_at(path, at);
    path->to = end.position;
    path->clock_to = end.clock;
    path->judged = path->judged < at ? path->judged / at : 1;
    return true;
}

/* False if memory is short. */
static bool end_path(wg_course *course, wg_node *node) {
    wg_racer *racer = node->racer;
    wg_frame_path *path = &racer->path;
    bool is_eventful = !wg_is_way_clear(course, node, path);
    if ((is_eventful && !pass_waypoints(course, node, HUGE_VAL)) ||
        !wg_watch_start(course, node, path))
        return false;
    racer->owes_path = false;
    wg_rearm(course, &racer->run, path, true);
    racer->settled = course->revision;
    if (is_eventful && is_always_told(course, node))
        wg_follow_waypoints(course, node, path);
    if (!course->race)
        return true;
    bool is_cut_off = meets_deadline(course, node, path);
    double elapsed = greater(path->clock_to, 0) - racer->standing.clock_start;
    if (!has_stopped(node))
        racer->run.time = is_flying_in(course, node) ? 0 : greater(elapsed, 0);
    wg_update_distance(course, node, path);
    racer->standing.retired |= is_cut_off;
    return true;
}

/* A racer whose active waypoint has been removed from an endless track goes on to the next. */
static void keep_up(const wg_course *course, const wg_node *node) {
    wg_track *track = track_of(node);
    int32_t next = wg_next_index(course, track->current_index);
    int32_t waypoints = next - track->current_index;
    if (waypoints <= 0 || (!wg_removed_at(course, next - 1) && next != wg_next_index(course, 0)))
        return;
    track->current_index = next;
    wg_racer_jumped(course, node, waypoints);
}

/* `clock` is the race's, as the frame began. */
static void begin_path(wg_course *course, wg_node *node, double start, double clock) {
    wg_racer *racer = node->racer;
    wg_run *run = &racer->run;
    if (!course->race)
        clock = run->time;
    wg_frame_path *path = &racer->path;
    *path = (wg_frame_path){.from = run->last,
                            .to = wg_node_position(node),
                            .time_from = start - run->lag,
                            .time_to = course->store->time,
                            .clock_from = clock - run->lag,
                            .clock_to = clock + course->store->frame_seconds};
    if (racer->entry != WG_ENTRY_NONE && track_of(node)->endless)
        keep_up(course, node);
    /* An entity that is not racing keeps its position up to date too. Otherwise, when it joined,
     * all its travel since would count as one path. */
    run->last = path->to;
    run->lag = 0;
    if (racer->entry == WG_ENTRY_NONE || !course->index.count) {
        racer->settled = 0;
        /* An endless track may be without a waypoint for a while. */
        if (racer->entry == WG_ENTRY_NONE || !course->removed.count)
            wg_lose_racer(racer);
        return;
    }
    /* One that joins after the flag does not start. */
    racer->standing.retired |= !run->started && clock >= wg_flag_clock(course);
    if (has_stopped(node)) {
        racer->settled = 0;
        return;
    }

    run->started = racer->owes_path = true;
    fill_total(course, track_of(node));
    if (course->race) {
        if (!racer->standing.located)
            wg_disarm_if_respawned(course, node, path->from);
        wg_begin_distance(course, node, path);
    } else {
        run->time = path->clock_to;
        racer->standing.clock_start = 0;
    }
    /* Waypoints were rearmed at the last frame's end. Only a move since then can rearm more. */
    if (racer->settled != course->revision)
        wg_rearm(course, run, path, false);
    wg_watch_finish(course, node, path);
}

/* The flag falls when the winner finishes, which may be earlier in this frame than a lapped racer
 * ends its lap. So all racers are first advanced to the time limit, and then those who could win go
 * before the rest. */
static bool end_leading_paths(wg_course *course) {
    double limit = rules_of(course)->time_limit;
    bool is_over_limit = limit > 0 && course->state.clock >= limit;
    for (size_t i = 0; is_over_limit && i < course->racers.count; i++) {
        wg_node *node = course->racers.items[i];
        if (node->racer->owes_path && !pass_waypoints(course, node, limit))
            return false;
    }
    int32_t leading = is_over_limit ? wg_leading_lap(course) : INT32_MAX;
    WG_EACH (i, course->racers) {
        wg_node *node = course->racers.items[i];
        int32_t lap = node->racer->run.lap;
        bool could_win =
            (lap >= leading || lap >= track_of(node)->laps) && !is_flying_in(course, node);
        if (could_win && node->racer->owes_path && !end_path(course, node))
            return false;
    }
    return true;
}

/* If memory runs out, the rebuild that this forces catches up before another frame can begin. */
static wg_status end_paths(wg_course *course) {
    bool judged =
        !rules_of(course)->finish_with_leader || course->state.is_won || end_leading_paths(course);
    for (size_t i = 0; judged && i < course->racers.count; i++)
        if (course->racers.items[i]->racer->owes_path)
            judged = end_path(course, course->racers.items[i]);
    course->owes_paths = !judged;
    if (!judged) {
        course->store->outdated |= WG_OUTDATED_TRACK;
        return wg_fail_memory(course->context);
    }
    wg_settle_moving_waypoints(course);
    return WG_OK;
}

wg_status wg_ready_course(wg_course *course) {
    WG_TRY(wg_course_prepare(course));
    return wg_watch_carried_waypoints(course);
}

static void begin_race(wg_course *course) {
    course->state.begun = true;
    course->state.clock = 0 - rules_of(course)->countdown;
    /* A track that becomes a race keeps its racers' times, unless they were only waiting. */
    bool under_way = false;
    WG_EACH (i, course->racers)
        under_way |= waypoints_taken(course, course->racers.items[i]) > 0;
    WG_EACH (i, course->racers) {
        wg_racer *racer = course->racers.items[i]->racer;
        racer->standing.clock_start = under_way ? 0 - racer->run.time : 0;
        wg_forget_distance(racer);
    }
}

wg_status wg_run_course(wg_course *course, double start) {
    if (course->race && !course->state.begun)
        begin_race(course);
    double clock = course->state.clock;
    if (course->race)
        course->state.clock += course->store->frame_seconds;
    course->revision += course->moving.count > 0;
    WG_EACH (i, course->moving)
        wg_index_assign(&course->index, waypoint_of(course->moving.items[i].node)->index,
                        WG_TO_FIT);
    course->ranked = false;
    course->crowd.radius = 0;
    course->state.edited_from = course->state.edited_to = 0;

    WG_EACH (i, course->racers)
        begin_path(course, course->racers.items[i], start, clock);
    WG_TRY(end_paths(course));
    return wg_announce_changes(course);
}

wg_status wg_course_catch_up(wg_course *course) {
    return course->owes_paths ? end_paths(course) : WG_OK;
}
