#include "track/advance.h"

#include "base/error.h"
#include "body/pose.h"
#include "track/distance.h"
#include "track/lap.h"
#include "track/moving.h"
#include "track/rearm.h"
#include "track/standings.h"

static wg_moment moment_at(const wg_frame_path *path, double at) {
    return (wg_moment){wg_between(path->time_from, path->time_to, at),
                       wg_between(path->clock_from, path->clock_to, at),
                       v3_lerp(path->from, path->to, at)};
}

/* The fraction of the path from which the active waypoint counts; above 1 if it does not yet. */
static double opening(const wg_course *course, const wg_node *node, const wg_frame_path *path) {
    const wg_race *race = race_of(course);
    if (!race)
        return path->judged;
    const wg_racer *racer = node->racer;
    double clock = 0;
    if (track_of(node)->current_index + 1 == track_of(node)->total_count &&
        race->min_lap_time > 0 && !is_flying_in(course, node))
        clock = racer->standing.clock_start + racer->run.lap_start + race->min_lap_time;
    if (clock <= path->clock_from)
        return path->judged;
    if (clock > path->clock_to)
        return 2;
    return greater(path->judged, (clock - path->clock_from) / (path->clock_to - path->clock_from));
}

/* Whether the racer takes the waypoint after its active one first. With fewer than three, that is
 * the one that it has just left. */
static wg_ruling judge_following(const wg_course *course, const wg_node *node,
                                 const wg_frame_path *path, double opens, const wg_ruling *active) {
    const wg_track *track = track_of(node);
    wg_ruling none = {.verdict = WG_VERDICT_NONE};
    if (track->total_count < 3)
        return none;
    int32_t index = (track->current_index + 1) % track->total_count;
    if (index == 0 && !course->circuit)
        return none;
    wg_ruling ruling = wg_judge(course, node, wg_choices_at(course, index), path, opens, false);
    return active->verdict == WG_VERDICT_NONE || ruling.at < active->at ? ruling : none;
}

static void pass(wg_frame_path *path, double at) {
    path->judged = at;
    path->passed++;
}

/* False if memory is short; calling again with the same path carries on from there. */
static bool pass_waypoints(wg_course *course, wg_node *node, wg_frame_path *path) {
    bool skips = course->race && race_of(course)->on_miss == WG_ON_MISS_SKIP;
    for (wg_choices active; (active = wg_active_choices(course, node)).count;) {
        double opens = opening(course, node, path);
        if (opens > 1)
            break;
        bool started = !is_flying_in(course, node);
        bool may_miss = started && (skips || !wg_has_missed(course, node));
        wg_ruling ruling = wg_judge(course, node, active, path, opens, may_miss);
        wg_ruling following = {.verdict = WG_VERDICT_NONE};
        if (skips && started)
            following = judge_following(course, node, path, opens, &ruling);
        if (following.verdict == WG_VERDICT_REACHED)
            ruling = wg_judge_bypassed(active, path, following.at);
        if (ruling.verdict == WG_VERDICT_NONE)
            break;
        if (!wg_reserve_passing(course, node))
            return false;

        wg_moment moment = moment_at(path, ruling.at);
        if (ruling.verdict == WG_VERDICT_REACHED) {
            wg_take(course, node, &ruling, moment);
        } else {
            wg_miss(course, node, &ruling, moment);
            if (!skips)
                break;
            wg_skip(course, node, &ruling, moment);
        }
        pass(path, ruling.at);
        if (following.verdict == WG_VERDICT_REACHED && !has_stopped(node) &&
            opening(course, node, path) <= following.at) {
            wg_take(course, node, &following, moment);
            pass(path, ruling.at);
        }
    }
    return true;
}

static bool run_path(wg_course *course, wg_node *node, wg_frame_path *path) {
    wg_racer *racer = node->racer;
    track_of(node)->total_count = waypoints_in_lap(course, track_of(node));
    if (course->race)
        wg_begin_distance(course, node, path);
    if (!pass_waypoints(course, node, path))
        return false;
    wg_rearm(course, &racer->run, path, true);
    racer->settled = course->revision;
    if (!course->race)
        return true;
    double elapsed = greater(path->clock_to, 0) - racer->standing.clock_start;
    if (!has_stopped(node))
        racer->run.time = is_flying_in(course, node) ? 0 : greater(elapsed, 0);
    wg_update_distance(course, node, path);
    return true;
}

/* `clock` is the race's, as the frame began. False if memory is short. */
static bool advance_racer(wg_course *course, wg_node *node, double start, double clock) {
    wg_racer *racer = node->racer;
    wg_run *run = &racer->run;
    if (!course->race)
        clock = run->time;
    wg_frame_path path = {.from = run->last,
                          .to = wg_node_position(node),
                          .time_from = start - run->lag,
                          .time_to = course->store->time,
                          .clock_from = clock - run->lag,
                          .clock_to = clock + course->store->frame_seconds};
    /* Also for one that is not racing, or it would sweep its whole absence when it joins. */
    run->last = path.to;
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
        run->time = path.clock_to;
        racer->standing.clock_start = 0;
    }
    if (course->race && !racer->standing.located)
        wg_disarm_if_respawned(course, node, path.from);
    /* Unless it or a waypoint has been moved, the last frame's end has rearmed all it could. */
    if (racer->settled != course->revision)
        wg_rearm(course, run, &path, false);
    if (run_path(course, node, &path))
        return true;
    /* The rebuild that this forces catches up, before another frame can begin. */
    racer->owed = path;
    racer->owes_path = true;
    course->store->outdated |= WG_OUTDATED_TRACK;
    return false;
}

wg_status wg_ready_course(wg_course *course) {
    WG_TRY(wg_course_prepare(course));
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
    wg_settle_moving_waypoints(course);
    return wg_announce_changes(course);
}

wg_status wg_course_catch_up(wg_course *course) {
    bool owed = false;
    WG_EACH (i, course->racers) {
        wg_node *node = course->racers.items[i];
        if (!node->racer->owes_path)
            continue;
        if (!run_path(course, node, &node->racer->owed))
            return wg_fail_memory(course->context);
        node->racer->owes_path = false;
        owed = true;
    }
    if (owed)
        wg_settle_moving_waypoints(course);
    return WG_OK;
}
