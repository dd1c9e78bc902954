#include "track/racer.h"

#include "base/error.h"
#include "body/pose.h"
#include "store/tags.h"
#include "track/crowd.h"
#include "track/distance.h"
#include "track/history.h"
#include "track/lap_times.h"
#include "track/splits.h"
#include "track/standings.h"

const wg_run wg_fresh_run = {
    .start_rotation.w = 1,
    .lap = 1,
    .disarmed = {WG_NO_WAYPOINT, WG_NO_WAYPOINT, WG_NO_WAYPOINT, WG_NO_WAYPOINT}};

static void place(wg_run *run, wg_motion motion) {
    run->last = run->placed = motion.position;
    run->lag = 0;
    if (!run->started) {
        run->start = run->origin = motion.position;
        run->start_rotation = motion.rotation;
    }
}

static wg_racer *create(const wg_course *course, wg_node *node) {
    wg_racer *racer = wg_allocate(course->context, sizeof *racer);
    if (racer) {
        racer->run = wg_fresh_run;
        place(&racer->run, wg_node_motion(course->bodies, node));
    }
    return racer;
}

void wg_racer_free(wg_course *course, wg_racer *racer) {
    if (!racer)
        return;
    wg_release(course->context, racer->splits.items);
    wg_release(course->context, racer->lap_times.items);
    wg_release(course->context, racer->stretch);
    wg_release(course->context, racer->history);
    wg_release(course->context, racer);
}

bool wg_racer_reserve(const wg_course *course, const wg_node *node) {
    wg_racer *racer = node->racer;
    if (course->race && !racer->stretch)
        racer->stretch = wg_allocate(course->context, sizeof *racer->stretch);
    if (course->race && !racer->history)
        racer->history = wg_allocate(course->context, sizeof *racer->history);
    return (!course->race || (racer->stretch && racer->history)) && wg_plan_splits(course, node) &&
           wg_reserve_lap_times(course, node);
}

void wg_racer_moves(wg_course *course, const wg_node *node) {
    wg_crowd_note_move(course, node);
    wg_rank_again(course, node);
}

void wg_racer_placed(wg_course *course, wg_node *node) {
    place(&node->racer->run, wg_node_motion(course->bodies, node));
    node->racer->settled = node->racer->way.revision = 0;
    wg_racer_moves(course, node);
    /* One that has stopped keeps its distance, wherever it is towed. */
    if (!has_stopped(node))
        wg_lose_racer(node->racer);
    if (!node->racer->run.started && node->racer->stretch)
        node->racer->stretch->revision = 0; /* its first leg leads from its start */
}

void wg_racer_bound(wg_course *course, wg_node *node) {
    const wg_run *run = &node->racer->run;
    if (!run->started || !v3_equal(run->last, wg_node_position(node)))
        wg_racer_placed(course, node);
    else
        wg_racer_moves(course, node);
}

void wg_forget_active_waypoint(wg_racer *racer) {
    racer->run.missed = false;
    racer->run.beside = 0;
    racer->way.revision = 0;
    racer->standing.cursor = (wg_cursor){0};
    for (int i = 0; i < WG_DISARMED_SLOTS; i++)
        racer->run.disarmed[i] = WG_NO_WAYPOINT;
    racer->standing.has_taken = racer->standing.has_crossed = false;
    racer->standing.last_choice = racer->standing.skipped = 0;
    wg_lose_racer(racer);
}

void wg_racer_restart(wg_course *course, const wg_node *node) {
    wg_racer *racer = node->racer;
    racer->standing = (wg_standing){.clock_start = greater(course->state.clock, 0),
                                    .told_place = racer->standing.told_place,
                                    .told_wrong_way = racer->standing.told_wrong_way};
    wg_forget_active_waypoint(racer);
    wg_forget_distance(racer);
    racer->run.lap = 1;
    racer->run.time = racer->run.lap_start = racer->run.best_lap = 0;
    racer->run.timed_lap = 0;
    racer->run.origin = racer->run.last;
    racer->splits.count = racer->lap_times.count = 0;
    track_of(node)->current_index = 0;
    track_of(node)->completed = false;
    wg_rank_again(course, node);
}

void wg_racer_jumped(const wg_course *course, const wg_node *node, int32_t waypoints) {
    wg_racer *racer = node->racer;
    wg_forget_active_waypoint(racer);
    wg_shift_splits(course, node, waypoints);
    racer->standing.spoiled |= waypoints > 0;
    if (!track_of(node)->current_index)
        racer->run.origin = racer->run.last;
}

static void follow_edit(wg_course *course, wg_node *node, const wg_track *before) {
    if (!before)
        return;
    wg_racer *racer = node->racer;
    const wg_track *track = track_of(node);

    if (track->miss_rule == WG_MISS_FORWARD && !track->endless)
        wg_index_assign_all(&course->index, WG_TO_CHECK);

    /* Earlier laps' splits were laid out for a lap of the old length. */
    if (before->total_count && track->total_count && before->total_count != track->total_count)
        wg_keep_latest_splits(racer, (size_t)before->current_index);

    int32_t moved = track->current_index - before->current_index;
    if (!moved)
        return;
    if (moved < 0 && wg_first_node_tagged(course->store, "player") == node)
        wg_clear_latches(course, track->current_index);
    if (before->completed && !track->completed && track->current_index == 0) {
        wg_racer_restart(course, node);
    } else {
        wg_racer_jumped(course, node, moved);
    }
}

wg_status wg_track_write(void *part, wg_node *node, void *block) {
    wg_course *course = part;
    if (block && !node->racer)
        node->racer = create(course, node);
    if (!node->racer)
        return wg_fail_memory(course->context);
    const wg_track *before = node->components[WG_TRACK];
    node->components[WG_TRACK] = block;
    wg_outdate(course->store, before && block ? WG_OUTDATED_TRACK : wg_outdated_by(node));
    if (block) {
        follow_edit(course, node, before);
    } else {
        wg_racer_free(course, node->racer);
        node->racer = NULL;
    }
    return WG_OK;
}
