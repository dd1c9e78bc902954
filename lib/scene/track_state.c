/* What a save holds of a racer, of a waypoint that is moving, and of the race. */
#include "scene/state.h"
#include "scene/write_table.h"
#include "track/edit.h"
#include "track/history.h"
#include "track/lap_times.h"
#include "track/lengths.h"
#include "track/moving.h"
#include "track/racer.h"
#include "track/removed.h"
#include "track/route.h"
#include "track/splits.h"
#include "track/state_tables.h"

#include <float.h>

enum {
    RUN,
    SPLITS,
    SPLITS_END, /* the active waypoint as saved: the splits end just before it */
    LAP_TIMES,  /* with a minus sign for a lap that was not clean */
    BEST_LAP,   /* where the lap times no longer tell it */
    STANDING,
    HISTORY,
    POSES, /* of a waypoint: as the frame began, and as saved */
    RACE_CLOCK,
    LEGS,     /* their lengths, where waypoints have moved since the route was measured */
    LEG_ENDS, /* the same as running sums, in format 2 */
    STANDS_IN,
    KEY_COUNT,
};

static const char *const keys[KEY_COUNT + 1] = {
    [RUN] = "race",         [SPLITS] = "splits",        [SPLITS_END] = "splitsEnd",
    [BEST_LAP] = "bestLap", [STANDING] = "standing",    [HISTORY] = "trail",
    [POSES] = "poses",      [RACE_CLOCK] = "raceClock", [LEG_ENDS] = "marks",
    [LEGS] = "legs",        [LAP_TIMES] = "lapTimes",   [STANDS_IN] = "standsIn",
};

enum {
    POSE_NUMBERS = sizeof(wg_pose) / sizeof(double)
};

static bool is_moving(const wg_course *course, const wg_node *node) {
    return waypoint_of(node) && !wg_same_pose(wg_last_pose(course, node), wg_target_pose(node));
}

bool wg_has_track_state(const wg_course *course, const wg_node *node) {
    return node->racer || is_moving(course, node) || wg_stands_in(course, node) ||
           (node == course->race && course->state.begun);
}

static void write_table(wg_writer *writer, int key, const wg_table *table, const void *value) {
    wg_open(writer, keys[key], '{', WG_INLINE);
    wg_write_fields(writer, table, value);
    wg_close(writer);
}

static bool is_in_use(const wg_table *table, const void *value) {
    for (size_t i = 0; i < table->field_count; i++)
        if (!wg_is_default(table, &table->fields[i], value))
            return true;
    return false;
}

static void write_racer(wg_writer *writer, const wg_course *course, const wg_node *node) {
    const wg_racer *racer = node->racer;
    write_table(writer, RUN, &wg_run_table, &racer->run);
    wg_write_numbers(writer, keys[SPLITS], racer->splits.items, racer->splits.count);
    wg_write_number(writer, keys[SPLITS_END], track_of(node)->current_index);
    wg_write_numbers(writer, keys[LAP_TIMES], racer->lap_times.items, racer->lap_times.count);
    if (racer->run.best_lap != wg_best_kept_lap(racer))
        wg_write_number(writer, keys[BEST_LAP], racer->run.best_lap);
    if (is_in_use(&wg_standing_table, &racer->standing))
        write_table(writer, STANDING, &wg_standing_table, &racer->standing);
    if (course->race && racer->history && racer->history->count)
        wg_write_numbers(writer, keys[HISTORY], racer->history->items, 2 * racer->history->count);
}

void wg_write_track_state(wg_writer *writer, const wg_course *course, const wg_node *node) {
    if (node->racer)
        write_racer(writer, course, node);
    if (is_moving(course, node)) {
        const wg_pose poses[] = {wg_last_pose(course, node), wg_target_pose(node)};
        wg_write_numbers(writer, keys[POSES], poses, 2 * (size_t)POSE_NUMBERS);
    }
    if (wg_stands_in(course, node))
        wg_write_json(writer, keys[STANDS_IN], "true");
    if (node != course->race || !course->state.begun)
        return;
    write_table(writer, RACE_CLOCK, &wg_race_state_table, &course->state);
    if (wg_lengths_are_fresh(course))
        return;
    wg_open(writer, keys[LEGS], '[', WG_INLINE);
    WG_EACH_INDEX (index, course)
        wg_write_number(writer, NULL, wg_stop_at(&course->index, index)->length);
    wg_close(writer);
}

void wg_write_removed(wg_writer *writer, const char *key, const wg_course *course) {
    if (course->removed.count)
        wg_write_numbers(writer, key, course->removed.items,
                         course->removed.count * WG_REMOVED_NUMBERS);
}

/* One entity's keys, and room for the list that is being read. */
typedef struct source {
    wg_reader *reader;
    wg_course *course;
    const wg_path *path;
    const char *values[KEY_COUNT];
    wg_numbers numbers;
} source;

static wg_status read_list(source *from, const wg_path *path, const char *json, double min,
                           double max) {
    wg_numbers *numbers = &from->numbers;
    wg_member item;
    WG_TRY(wg_read_array(from->reader, path, json, "an array of numbers", &item));
    for (numbers->count = 0; item.value; item = wg_json_next(item), numbers->count++) {
        if (!WG_RESERVE(from->course->context, *numbers, numbers->count + 1))
            return wg_fail_memory(from->course->context);
        numbers->items[numbers->count] = 0;
        WG_TRY(wg_read_number(from->reader, WG_ITEM(path, numbers->count), item.value, min, max,
                              &numbers->items[numbers->count]));
    }
    return WG_OK;
}

static wg_status read_numbers(source *from, int key, double min, double max) {
    return read_list(from, WG_AT(from->path, keys[key]), from->values[key], min, max);
}

static wg_status refuse(source *from, int key, const char *expected) {
    return wg_unexpected(from->reader, WG_AT(from->path, keys[key]), from->values[key], expected);
}

static wg_status read_table(source *from, int key, const wg_table *table, void *value) {
    return wg_read_table(from->reader, WG_AT(from->path, keys[key]), from->values[key], table,
                         WG_IGNORE_UNKNOWN, value, NULL);
}

static bool never_falls(const wg_numbers *numbers, size_t step) {
    for (size_t i = step; i < numbers->count; i++)
        if (numbers->items[i] < numbers->items[i - step])
            return false;
    return true;
}

static wg_status read_history(source *from, wg_history *history) {
    WG_TRY(read_numbers(from, HISTORY, -1e30, 1e30));
    size_t count = from->numbers.count / 2;
    if (from->numbers.count % 2 || count > WG_HISTORY_SIZE || !never_falls(&from->numbers, 2))
        return refuse(from, HISTORY, "up to 128 pairs of a distance and a time, in order");
    for (history->count = 0; history->count < count; history->count++)
        memcpy(&history->items[history->count], from->numbers.items + 2 * history->count,
               sizeof(wg_history_point));
    return WG_OK;
}

static wg_status read_lap_times(source *from, const wg_node *node) {
    wg_racer *racer = node->racer;
    WG_TRY(read_numbers(from, LAP_TIMES, -DBL_MAX, DBL_MAX));
    size_t count = from->numbers.count;
    if (count > WG_KEPT_LAPS || count > (size_t)racer->run.timed_lap)
        return refuse(from, LAP_TIMES, "up to 4,096 times, and no more than the racer has laps");
    if (!wg_reserve_lap_times(from->course, node) ||
        !WG_RESERVE(from->course->context, racer->lap_times, count))
        return wg_fail_memory(from->course->context);
    for (racer->lap_times.count = 0; racer->lap_times.count < count; racer->lap_times.count++)
        racer->lap_times.items[racer->lap_times.count] =
            from->numbers.items[racer->lap_times.count];
    if (!from->values[LAP_TIMES])
        wg_lap_times_from_splits(from->course, node);
    racer->run.best_lap = wg_best_kept_lap(racer);
    return wg_read_number(from->reader, WG_AT(from->path, keys[BEST_LAP]), from->values[BEST_LAP],
                          0, DBL_MAX, &racer->run.best_lap);
}

static wg_status read_racer(source *from, const wg_node *node) {
    wg_racer *racer = node->racer;
    int64_t end = track_of(node)->current_index;
    WG_TRY(read_table(from, RUN, &wg_run_table, &racer->run));
    WG_TRY(read_table(from, STANDING, &wg_standing_table, &racer->standing));
    WG_TRY(wg_read_whole(from->reader, WG_AT(from->path, keys[SPLITS_END]),
                         from->values[SPLITS_END], 0, INT32_MAX, &end));

    /* How many waypoints an edit has moved the racer back by, or negative for forward. */
    int64_t retreat = end - track_of(node)->current_index;
    if (retreat)
        wg_forget_active_waypoint(racer);
    racer->standing.spoiled |= retreat < 0;
    WG_TRY(read_numbers(from, SPLITS, -1, DBL_MAX));
    size_t count = from->numbers.count;
    size_t kept = retreat >= 0 && (size_t)retreat < count ? count - (size_t)retreat : 0;
    WG_TRY(wg_racer_load_splits(from->course, racer, from->numbers.items, kept));

    WG_TRY(read_lap_times(from, node));
    from->course->revision++; /* its start has been read */
    return racer->history ? read_history(from, racer->history) : WG_OK;
}

static wg_status read_poses(source *from, wg_node *node) {
    wg_pose poses[2];
    WG_TRY(read_numbers(from, POSES, -WG_MAX_COORDINATE, WG_MAX_COORDINATE));
    if (from->numbers.count != 2 * (size_t)POSE_NUMBERS)
        return refuse(from, POSES, "two poses of 7 numbers each");
    memcpy(poses, from->numbers.items, sizeof poses);
    bool edited = !wg_same_pose(poses[1], wg_target_pose(node));
    if (!edited && !wg_set_last_pose(from->course, node, poses[0]))
        return wg_fail_memory(from->course->context);
    return WG_OK;
}

static wg_status read_race(source *from) {
    wg_course *course = from->course;
    /* A save leaves out what is zero, and loading has set some of it. */
    course->state = (wg_race_state){0};
    WG_TRY(read_table(from, RACE_CLOCK, &wg_race_state_table, &course->state));
    bool has_sums = from->values[LEG_ENDS];
    WG_TRY(read_numbers(from, has_sums ? LEG_ENDS : LEGS, 0, 1e20));
    if (has_sums && !never_falls(&from->numbers, 1))
        return refuse(from, LEG_ENDS, "distances in order");
    for (size_t i = from->numbers.count; has_sums && i-- > 1;)
        from->numbers.items[i] -= from->numbers.items[i - 1];
    /* Lengths for another number of waypoints are from before an edit. */
    if (course->state.begun && from->numbers.count == course->index.count)
        wg_set_lengths(course, from->numbers.items);
    course->revision++;
    return WG_OK;
}

static wg_status read_stand_in(source *from, wg_node *node) {
    bool stands_in = false;
    WG_TRY(wg_read_bool(from->reader, WG_AT(from->path, keys[STANDS_IN]), from->values[STANDS_IN],
                        &stands_in));
    wg_stored_waypoint *waypoint = waypoint_of(node);
    if (stands_in && !wg_stop_at(&from->course->index, waypoint->index)->repeats) {
        waypoint->alternative = true;
        wg_index_rearrange(&from->course->index, node);
    }
    return WG_OK;
}

static wg_status read_removed(source *from, const char *json) {
    wg_course *course = from->course;
    WG_TRY(read_list(from, from->path, json, -1e20, 1e20));
    if (!wg_are_removed_runs(from->numbers.items, from->numbers.count))
        return wg_unexpected(from->reader, from->path, json,
                             "9 numbers for each run of gates, by rising index");
    size_t count = from->numbers.count / WG_REMOVED_NUMBERS;
    if (!WG_RESERVE(course->context, course->removed, count))
        return wg_fail_memory(course->context);
    for (course->removed.count = 0; course->removed.count < count; course->removed.count++)
        memcpy(&course->removed.items[course->removed.count],
               from->numbers.items + WG_REMOVED_NUMBERS * course->removed.count,
               sizeof(wg_removed));
    return WG_OK;
}

wg_status wg_read_removed(wg_reader *reader, const wg_path *path, const char *json) {
    source from = {.reader = reader, .course = &reader->world->course, .path = path};
    wg_status status = read_removed(&from, json);
    wg_release(from.course->context, from.numbers.items);
    return status;
}

static wg_status read_all(source *from, const char *state, wg_node *node) {
    WG_TRY(wg_read_keys(from->reader, from->path, state, keys, WG_IGNORE_UNKNOWN, from->values));
    if (node->racer)
        WG_TRY(read_racer(from, node));
    if (waypoint_of(node) && from->values[POSES])
        WG_TRY(read_poses(from, node));
    if (waypoint_of(node))
        WG_TRY(read_stand_in(from, node));
    return node == from->course->race ? read_race(from) : WG_OK;
}

wg_status wg_read_track_state(wg_reader *reader, const wg_path *path, const char *state,
                              wg_node *node) {
    source from = {.reader = reader, .course = &reader->world->course, .path = path};
    wg_status status = read_all(&from, state, node);
    wg_release(from.course->context, from.numbers.items);
    return status;
}
