#include "track/snapshot.h"

#include "track/history.h"
#include "track/lap_times.h"
#include "track/lengths.h"
#include "track/moving.h"
#include "track/removed.h"
#include "track/splits.h"
#include "track/state_tables.h"

#include <float.h>

uint64_t wg_course_layout(const wg_course *course) {
    return wg_hash(course->layout, !course->race);
}

static void transfer_removed(wg_course *course, wg_stream *stream) {
    size_t count = wg_transfer_count(stream, &course->removed.count, WG_MAX_ENTITIES + 1);
    if (wg_checks(stream))
        wg_stream_reserved(stream, WG_RESERVE(course->context, course->removed, count));
    const void *numbers =
        wg_transfer_numbers(stream, course->removed.items, count * WG_REMOVED_NUMBERS, -1e20, 1e20);
    if (wg_checks(stream) && numbers)
        wg_stream_require(stream, wg_are_removed_runs(numbers, count * WG_REMOVED_NUMBERS));
    wg_transfer_room(stream, course->endless && !count ? sizeof(wg_removed) : 0);
}

void wg_course_transfer(wg_course *course, wg_stream *stream) {
    if (course->race) {
        wg_transfer_table(stream, &wg_race_state_table, &course->state);
        wg_transfer_lengths(course, stream);
    }
    transfer_removed(course, stream);
    if (!wg_applies(stream))
        return;
    WG_EACH (i, course->moving)
        waypoint_of(course->moving.items[i].node)->moving_slot = 0;
    course->moving.count = 0;
}

/* Any waypoint may move later, so each has room for where it was as the frame began. */
void wg_waypoint_transfer(wg_course *course, wg_node *target, wg_stream *stream) {
    wg_stored_waypoint *waypoint = waypoint_of(target);
    wg_transfer_bool(stream, &waypoint->reached);
    wg_transfer_bool(stream, &waypoint->missed);
    wg_pose last = {0};
    if (waypoint->moving_slot)
        last = wg_last_pose(course, target);
    bool moving = waypoint->moving_slot && !wg_same_pose(last, wg_target_pose(target));
    if (!wg_transfer_bool(stream, &moving)) {
        wg_transfer_room(stream, sizeof last);
        return;
    }
    wg_transfer_vec3(stream, &last.position, WG_MAX_COORDINATE);
    wg_transfer_rotation(stream, &last.rotation);
    wg_transfer_room(stream, 0);
    if (wg_checks(stream))
        wg_stream_reserved(stream,
                           WG_RESERVE(course->context, course->moving, course->store->nodes.count));
    if (wg_applies(stream))
        (void)wg_set_last_pose(course, target, last);
}

static void transfer_history(wg_history *history, wg_stream *stream) {
    size_t count = wg_transfer_count(stream, &history->count, WG_HISTORY_SIZE);
    const void *numbers = wg_transfer_numbers(stream, history->items, 2 * count, -1e30, 1e30);
    for (size_t i = 2; wg_checks(stream) && numbers && i < 2 * count; i++)
        wg_stream_require(stream, wg_number_at(numbers, i) >= wg_number_at(numbers, i - 2));
    wg_transfer_room(stream, (WG_HISTORY_SIZE - count) * sizeof *history->items);
}

void wg_racer_transfer(wg_course *course, wg_node *node, wg_stream *stream) {
    wg_track *track = track_of(node);
    wg_racer *racer = node->racer;
    wg_transfer_int(stream, &track->current_index, 0, 1000000000);
    wg_transfer_int(stream, &track->total_count, 0, 1000000000);
    wg_transfer_bool(stream, &track->completed);
    wg_transfer_table(stream, &wg_run_table, &racer->run);
    wg_transfer_number(stream, &racer->run.best_lap, 0, DBL_MAX);
    wg_transfer_table(stream, &wg_standing_table, &racer->standing);
    if (course->race) {
        wg_history none; /* a racer that has no pose has no history */
        none.count = 0;
        transfer_history(racer->history ? racer->history : &none, stream);
    }
    wg_transfer_splits(course, node, stream);
    wg_transfer_lap_times(course, node, stream);
}

void wg_course_restored(wg_course *course) {
    course->revision++;
    course->ranked = false;
    course->crowd.radius = 0;
    wg_index_assign_all(&course->index, WG_TO_FIT);
    wg_index_assign_all(&course->index, WG_TO_CHECK);
}
