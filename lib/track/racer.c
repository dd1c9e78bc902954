/* A racer's own state: its life, its saved form, and how it follows the game's edits. */
#include "track/race.h"

#include <float.h>
#include <stdlib.h>

static const wg_run fresh_run = {
    .start_rotation.w = 1, .lap = 1, .inside = {WG_NO_GATE, WG_NO_GATE, WG_NO_GATE, WG_NO_GATE}};

#define COORDINATE .min = -WG_MAX_COORDINATE, .max = WG_MAX_COORDINATE
#define SECONDS .min = 0, .max = DBL_MAX
#define FIELD(key, kind, member, ...)                                                              \
    { .name = (key), .type = WG_FIELD_##kind, .offset = offsetof(wg_run, member), __VA_ARGS__ }
#define LIVE .flags = WG_FIELD_LIVE
#define INSIDE .min = WG_NO_GATE, .max = 1e9, .help = "A sphere taken and not yet left, or -1"
#define ROTATION COORDINATE, LIVE, .help = "Rotation at the start, as a quaternion"

static const wg_field run_fields[] = {
    FIELD("lap", INTEGER, lap, .min = 1, .max = 1e9, LIVE, .help = "The lap being flown"),
    FIELD("time", NUMBER, time, SECONDS, LIVE, .help = "Running time"),
    FIELD("lapStart", NUMBER, lap_start, SECONDS, LIVE, .help = "Running time when this lap began"),
    FIELD("missed", BOOL, missed, LIVE, .help = "The active gate has been missed"),
    FIELD("started", BOOL, started, LIVE, .help = "A frame has run, so the start is fixed"),
    FIELD("last", VEC3, last, COORDINATE, LIVE, .help = "Where the next sweep begins"),
    FIELD("lag", NUMBER, lag, SECONDS, .help = "How long ago the racer was there"),
    FIELD("placed", VEC3, placed, COORDINATE, LIVE, .help = "Where it was last placed"),
    FIELD("start", VEC3, start, COORDINATE, LIVE, .help = "Where a reset puts it"),
    FIELD("startQx", NUMBER, start_rotation.x, ROTATION),
    FIELD("startQy", NUMBER, start_rotation.y, ROTATION),
    FIELD("startQz", NUMBER, start_rotation.z, ROTATION),
    FIELD("startQw", NUMBER, start_rotation.w, ROTATION),
    FIELD("inside0", INTEGER, inside[0], INSIDE),
    FIELD("inside1", INTEGER, inside[1], INSIDE),
    FIELD("inside2", INTEGER, inside[2], INSIDE),
    FIELD("inside3", INTEGER, inside[3], INSIDE),
};

const wg_table wg_racer_table = {.name = "race",
                                 .help = "A racer's state in a save",
                                 .size = sizeof fresh_run,
                                 .defaults = &fresh_run,
                                 .fields = run_fields,
                                 .field_count = sizeof run_fields / sizeof *run_fields};

void *wg_racer_state(wg_racer *racer) {
    return &racer->run;
}

static void place(wg_run *run, wg_motion motion) {
    run->last = run->placed = motion.position;
    run->lag = 0;
    if (!run->started) {
        run->start = motion.position;
        run->start_rotation = motion.rotation;
    }
}

wg_racer *wg_racer_create(const wg_world *world, wg_node *node) {
    wg_racer *racer = calloc(1, sizeof *racer);
    if (racer) {
        racer->run = fresh_run;
        place(&racer->run, wg_node_motion(world, node));
    }
    return racer;
}

void wg_racer_destroy(wg_racer *racer) {
    if (racer)
        free(racer->splits.items);
    free(racer);
}

void wg_racer_placed(wg_world *world, wg_node *node) {
    place(&node->racer->run, wg_node_motion(world, node));
}

static void forget_active_gate(wg_run *run) {
    run->missed = false;
    for (int i = 0; i < WG_INSIDE_SLOTS; i++)
        run->inside[i] = WG_NO_GATE;
}

void wg_racer_restart(wg_racer *racer) {
    wg_run *run = &racer->run;
    forget_active_gate(run);
    run->lap = 1;
    run->time = run->lap_start = 0;
    racer->splits.count = 0;
}

void wg_racer_edited(wg_world *world, wg_node *node, const wg_track *before) {
    if (!before)
        return;
    wg_racer *racer = node->racer;
    const wg_track *track = track_of(node);

    /* Earlier laps' splits were laid out for a lap of the old length. */
    if (before->total_count && track->total_count && before->total_count != track->total_count)
        wg_keep_latest_splits(racer, (size_t)before->current_index);

    int32_t moved = track->current_index - before->current_index;
    if (!moved)
        return;
    if (moved < 0 && wg_first_tagged(world, "player") == node->id)
        wg_clear_latches(world, track->current_index);
    if (before->completed && !track->completed && track->current_index == 0) {
        wg_racer_restart(racer);
    } else {
        forget_active_gate(&racer->run);
        wg_shift_splits(racer, moved);
    }
}

wg_status wg_move_since(wg_world *world, wg_entity racer, wg_vec3 position, double since) {
    wg_node *node = NULL;
    WG_TRY(wg_lookup_racer(world, racer, &node));
    double lag = world->time - since;
    if (!isfinite(lag) || lag < 0)
        return wg_fail(world, WG_ERROR_INVALID,
                       "%s: since is %g, expected a finite time no later than the clock's %g",
                       node->name, since, world->time);
    WG_TRY(wg_move(world, racer, position, NULL));
    node->racer->run.lag = lag;
    return WG_OK;
}
