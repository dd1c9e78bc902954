/* Keeps a racer's laps: the one under way, the last, and the best before that.
 *
 * A lap has a fixed number of samples. When they run out, every second one is dropped, so a long
 * lap costs no more than a short one. The last lap is compared with the best only when the next
 * one ends, so that a rollback across the finish can take it back. */
#include "ghost/ghost.h"

#include "base/error.h"
#include "track/lap_times.h"
#include "world/racers.h"

enum {
    MOST_SAMPLES = 4096
};

/* Seconds; more than any frame. A restore that leaps further on leaves a hole in the lap. */
#define LONGEST_GAP 1.5

typedef struct kept_lap {
    wg_lap lap;      /* it has no samples if there is none */
    double interval; /* the least time between two samples, the last aside */
    bool clean;
} kept_lap;

typedef struct lap_keeper {
    wg_observer observer; /* first, so that one is the other */
    wg_world *world;
    wg_node *node;
    kept_lap current, last, best;
    int32_t last_number; /* as the racer counted it */
    double last_ended;   /* the world's time at the end of the frame in which it did */

    /* As the frame began. */
    wg_pose pose;
    int32_t lap;
    double world_time, lap_time;
} lap_keeper;

static void swap_laps(kept_lap *a, kept_lap *b) {
    kept_lap held = *a;
    *a = *b;
    *b = held;
}

static bool fits_track(const lap_keeper *keeper, const kept_lap *kept) {
    wg_context unread = {0};
    return kept->lap.samples.count && wg_check_track(keeper->world, &kept->lap, &unread) == WG_OK;
}

static bool last_is_best(const lap_keeper *keeper) {
    return keeper->last.clean && fits_track(keeper, &keeper->last) &&
           (!fits_track(keeper, &keeper->best) ||
            wg_lap_seconds(&keeper->last.lap) < wg_lap_seconds(&keeper->best.lap));
}

/* A jump that is dropped passes to the sample after it. */
static void thin_lap(kept_lap *kept) {
    wg_lap_sample *samples = kept->lap.samples.items;
    size_t count = kept->lap.samples.count;
    for (size_t i = 2; i < count; i += 2) {
        samples[i].jump |= samples[i - 1].jump;
        samples[i / 2] = samples[i];
    }
    samples[count / 2] = samples[count - 1];
    kept->lap.samples.count = count / 2 + 1;
    kept->interval = 1.9 * wg_lap_seconds(&kept->lap) / (double)count; /* just under their mean */
}

/* Takes back what the racer has not done after all, but for the start. */
static void trim_lap(wg_lap *lap, double time, int32_t index) {
    const wg_lap_sample *samples = lap->samples.items;
    while (lap->samples.count > 1 && (samples[lap->samples.count - 1].time > time ||
                                      samples[lap->samples.count - 1].index > index))
        lap->samples.count--;
}

/* The last sample is always the newest, and the next replaces it until it is due to stay. */
static void add_sample(kept_lap *kept, wg_lap_sample sample) {
    wg_lap *lap = &kept->lap;
    trim_lap(lap, sample.time, sample.index);
    if (lap->samples.count == MOST_SAMPLES)
        thin_lap(kept);
    const wg_lap_sample *newest = &lap->samples.items[lap->samples.count - 1];
    bool replaces = lap->samples.count > 1 && !sample.jump && !newest->jump &&
                    newest->time - newest[-1].time < kept->interval;
    lap->samples.count += !replaces;
    lap->samples.items[lap->samples.count - 1] = sample;
}

static wg_pose racer_pose(const lap_keeper *keeper) {
    wg_motion motion = wg_node_motion(&keeper->world->bodies, keeper->node);
    return (wg_pose){v3_sub(motion.position, keeper->world->shifted), motion.rotation};
}

static void begin_lap(lap_keeper *keeper, wg_pose start) {
    kept_lap *kept = &keeper->current;
    kept->interval = 0;
    kept->lap.samples.items[0] = (wg_lap_sample){.pose = start};
    kept->lap.samples.count = wg_note_track(keeper->world, &kept->lap);
}

static void close_lap(lap_keeper *keeper, wg_lap_time time, wg_pose finish) {
    kept_lap *kept = &keeper->current;
    add_sample(kept, (wg_lap_sample){time.seconds, finish, INT32_MAX, false});
    kept->clean = time.clean;
    keeper->last_number = keeper->lap;
    keeper->last_ended = keeper->world->store.time;
    if (last_is_best(keeper))
        swap_laps(&keeper->best, &keeper->last);
    swap_laps(&keeper->last, kept);
    kept->lap.samples.count = 0;
}

/* Where the racer was so long into the frame that has just ended. */
static wg_pose pose_in_frame(const lap_keeper *keeper, wg_pose now, double seconds, double frame) {
    return wg_pose_between(keeper->pose, now, frame > 0 ? clamp(seconds / frame, 0, 1) : 1);
}

/* Follows the racer through a frame of this length, or with 0, through whatever the game has done
 * to it since the last. */
static void follow_lap(lap_keeper *keeper, double frame, bool jump) {
    const wg_node *node = keeper->node;
    const wg_course *course = &keeper->world->course;
    kept_lap *kept = &keeper->current;
    wg_pose now = frame > 0 || jump ? racer_pose(keeper) : keeper->pose;
    double time = time_into_lap(node);
    wg_lap_time lap_time;
    if (kept->lap.samples.count && wg_find_lap_time(course, node, keeper->lap, &lap_time))
        close_lap(keeper, lap_time,
                  pose_in_frame(keeper, now, lap_time.seconds - keeper->lap_time, frame));
    bool runs = time > 0 && !has_stopped(node);
    if (runs && frame > 0 && (keeper->lap_time <= 0 || keeper->lap + 1 == node->racer->run.lap))
        begin_lap(keeper, pose_in_frame(keeper, now, frame - time, frame));
    else if (!runs || keeper->lap != node->racer->run.lap || time > keeper->lap_time + LONGEST_GAP)
        kept->lap.samples.count = 0;
    if (kept->lap.samples.count && (frame > 0 || jump))
        add_sample(kept, (wg_lap_sample){time, now, track_of(node)->current_index, jump});
    keeper->pose = now;
    keeper->lap = node->racer->run.lap;
    keeper->lap_time = time;
}

static void follow_rollback(lap_keeper *keeper) {
    const wg_node *node = keeper->node;
    double back = keeper->last_ended - keeper->world->store.time;
    if (back > 0 && back <= WG_LONGEST_ROLLBACK && keeper->last.lap.samples.count &&
        keeper->last_number == node->racer->run.lap && !has_stopped(node)) {
        swap_laps(&keeper->current, &keeper->last);
        keeper->last.lap.samples.count = 0;
        keeper->lap = keeper->last_number;
        keeper->lap_time = wg_lap_seconds(&keeper->current.lap);
    }
    if (keeper->lap != node->racer->run.lap || has_stopped(node)) /* it did not drive there */
        keeper->current.lap.samples.count = 0;
    trim_lap(&keeper->current.lap, time_into_lap(node), track_of(node)->current_index);
    keeper->pose = racer_pose(keeper);
    follow_lap(keeper, 0, false);
}

static void free_keeper(lap_keeper *keeper) {
    const wg_context *context = &keeper->world->context;
    wg_lap_free(context, &keeper->current.lap);
    wg_lap_free(context, &keeper->last.lap);
    wg_lap_free(context, &keeper->best.lap);
    wg_release(context, keeper);
}

static void stop_keeper(lap_keeper *keeper) {
    wg_remove_observer(&keeper->world->store.observers, &keeper->observer);
    free_keeper(keeper);
}

static void tell_keeper(wg_observer *observer, wg_notice notice, void *subject) {
    lap_keeper *keeper = (lap_keeper *)observer;
    wg_world *world = keeper->world;
    bool its_own = subject == keeper->node;
    bool leaves = its_own && (notice == WG_NODE_WILL_GO || !keeper->node->racer ||
                              !wg_node_has_pose(keeper->node));
    if (leaves || notice == WG_WORLD_WILL_GO || notice == WG_WORLD_WILL_LOAD) {
        stop_keeper(keeper);
    } else if (notice == WG_FRAME_BEGINS) {
        follow_lap(keeper, 0, false);
        wg_note_roaming(world, &keeper->current.lap);
        keeper->world_time = world->store.time;
    } else if (notice == WG_FRAME_ENDED) {
        follow_lap(keeper, world->store.time - keeper->world_time, false);
    } else if (its_own && notice == WG_NODE_JUMPED) {
        follow_lap(keeper, 0, true);
    } else if (notice == WG_WORLD_RESTORED) {
        follow_rollback(keeper);
    }
}

static lap_keeper *keeper_of(const wg_world *world, const wg_node *node) {
    wg_observer *observer = world->store.observers;
    while (observer && (observer->tell != tell_keeper || ((lap_keeper *)observer)->node != node))
        observer = observer->next;
    return (lap_keeper *)observer;
}

static bool reserve_lap(wg_world *world, kept_lap *kept) {
    return WG_RESERVE(&world->context, kept->lap.samples, MOST_SAMPLES) &&
           wg_note_track(world, &kept->lap);
}

static wg_status start_keeper(wg_world *world, wg_node *node) {
    if (track_of(node)->endless)
        return wg_fail(&world->context, WG_ERROR_STATE, "%s has no laps: its track is endless",
                       node->name);
    lap_keeper *keeper = wg_allocate(&world->context, sizeof *keeper);
    if (!keeper)
        return wg_fail_memory(&world->context);
    *keeper = (lap_keeper){
        .observer = {tell_keeper, world->store.observers}, .world = world, .node = node};
    if (!reserve_lap(world, &keeper->current) || !reserve_lap(world, &keeper->last) ||
        !reserve_lap(world, &keeper->best)) {
        free_keeper(keeper);
        return wg_fail_memory(&world->context);
    }
    keeper->pose = racer_pose(keeper);
    follow_lap(keeper, 0, false);
    world->store.observers = &keeper->observer;
    return WG_OK;
}

wg_status wg_keep_laps(wg_world *world, wg_entity racer, bool keep) {
    wg_node *node = NULL;
    WG_TRY(wg_lookup_racer(world, racer, &node));
    lap_keeper *keeper = keeper_of(world, node);
    if (keeper && !keep)
        stop_keeper(keeper);
    return keep && !keeper ? start_keeper(world, node) : WG_OK;
}

wg_status wg_get_ghost(wg_world *world, wg_entity racer, wg_lap_choice lap, wg_ghost **ghost) {
    WG_REQUIRE(world, ghost);
    *ghost = NULL;
    wg_node *node = NULL;
    WG_TRY(wg_lookup_racer(world, racer, &node));
    lap_keeper *keeper = keeper_of(world, node);
    if (!keeper)
        return wg_fail(&world->context, WG_ERROR_STATE,
                       "the laps of %s are not kept: call wg_keep_laps first", node->name);
    if (lap != WG_BEST_LAP && lap != WG_LAST_LAP)
        return wg_fail(&world->context, WG_ERROR_INVALID,
                       "found the lap %d, expected WG_BEST_LAP or WG_LAST_LAP", (int)lap);
    follow_lap(keeper, 0, false);
    const kept_lap *kept =
        lap == WG_LAST_LAP || last_is_best(keeper) ? &keeper->last : &keeper->best;
    if (!fits_track(keeper, kept))
        return wg_fail(&world->context, WG_ERROR_NOT_FOUND,
                       "%s has not yet driven a whole%s lap of the track as it is now", node->name,
                       lap == WG_BEST_LAP ? " clean" : "");
    return wg_ghost_of_lap(world, &kept->lap, ghost);
}
