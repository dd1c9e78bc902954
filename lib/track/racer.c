#include "track/racer.h"

#include "body/pose.h"
#include "store/tags.h"
#include "track/splits.h"
#include <float.h>

static const wg_run fresh_run = {
    .start_rotation.w = 1,
    .lap = 1,
    .inside = {WG_NO_WAYPOINT, WG_NO_WAYPOINT, WG_NO_WAYPOINT, WG_NO_WAYPOINT}};

#define OWNER wg_run
#define SECONDS .min = 0, .max = DBL_MAX
#define INSIDE .min = WG_NO_WAYPOINT, .max = 1e9, .help = "A sphere taken and not yet left, or -1"
#define ROTATION WG_COORDINATE, WG_LIVE, .help = "Rotation at the start, as a quaternion"

static const wg_field run_fields[] = {
    WG_FIELD("lap", INTEGER, lap, .min = 1, .max = 1e9, WG_LIVE, .help = "The lap being flown"),
    WG_FIELD("time", NUMBER, time, SECONDS, WG_LIVE, .help = "Running time"),
    WG_FIELD("lapStart", NUMBER, lap_start, SECONDS, WG_LIVE,
             .help = "Running time when this lap began"),
    WG_FIELD("missed", BOOL, missed, WG_LIVE, .help = "The active gate has been missed"),
    WG_FIELD("started", BOOL, started, WG_LIVE, .help = "A frame has run, so the start is fixed"),
    WG_FIELD("last", VEC3, last, WG_COORDINATE, WG_LIVE, .help = "Where the next sweep begins"),
    WG_FIELD("lag", NUMBER, lag, SECONDS, .help = "How long ago the racer was there"),
    WG_FIELD("placed", VEC3, placed, WG_COORDINATE, WG_LIVE, .help = "Where it was last placed"),
    WG_FIELD("start", VEC3, start, WG_COORDINATE, WG_LIVE, .help = "Where a reset puts it"),
    WG_FIELD("startQx", NUMBER, start_rotation.x, ROTATION),
    WG_FIELD("startQy", NUMBER, start_rotation.y, ROTATION),
    WG_FIELD("startQz", NUMBER, start_rotation.z, ROTATION),
    WG_FIELD("startQw", NUMBER, start_rotation.w, ROTATION),
    WG_FIELD("inside0", INTEGER, inside[0], INSIDE),
    WG_FIELD("inside1", INTEGER, inside[1], INSIDE),
    WG_FIELD("inside2", INTEGER, inside[2], INSIDE),
    WG_FIELD("inside3", INTEGER, inside[3], INSIDE),
};

const wg_table wg_run_table = {.name = "race",
                               .help = "A racer's state in a save",
                               .size = sizeof fresh_run,
                               .defaults = &fresh_run,
                               .fields = run_fields,
                               .field_count = sizeof run_fields / sizeof *run_fields};

static void place(wg_run *run, wg_motion motion) {
    run->last = run->placed = motion.position;
    run->lag = 0;
    if (!run->started) {
        run->start = motion.position;
        run->start_rotation = motion.rotation;
    }
}

static wg_racer *create(const wg_race *race, wg_node *node) {
    wg_racer *racer = wg_allocate(race->context, sizeof *racer);
    if (racer) {
        racer->run = fresh_run;
        place(&racer->run, wg_node_motion(race->bodies, node));
    }
    return racer;
}

void wg_racer_free(wg_race *race, wg_racer *racer) {
    if (racer)
        wg_release(race->context, racer->splits.items);
    wg_release(race->context, racer);
}

void wg_racer_placed(wg_race *race, wg_node *node) {
    place(&node->racer->run, wg_node_motion(race->bodies, node));
}

static void forget_active_waypoint(wg_run *run) {
    run->missed = false;
    for (int i = 0; i < WG_INSIDE_SLOTS; i++)
        run->inside[i] = WG_NO_WAYPOINT;
}

void wg_racer_restart(wg_racer *racer) {
    wg_run *run = &racer->run;
    forget_active_waypoint(run);
    run->lap = 1;
    run->time = run->lap_start = 0;
    racer->splits.count = 0;
}

static void follow_edit(wg_race *race, wg_node *node, const wg_track *before) {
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
    if (moved < 0 && wg_first_node_tagged(race->store, "player") == node)
        wg_clear_latches(race, track->current_index);
    if (before->completed && !track->completed && track->current_index == 0) {
        wg_racer_restart(racer);
    } else {
        forget_active_waypoint(&racer->run);
        wg_shift_splits(race, racer, moved);
    }
}

wg_status wg_track_write(void *part, wg_node *node, void *block) {
    wg_race *race = part;
    if (block && !node->racer)
        node->racer = create(race, node);
    if (!node->racer)
        return wg_fail_memory(race->context);
    const wg_track *before = node->components[WG_TRACK];
    node->components[WG_TRACK] = block;
    wg_outdate(race->store, wg_outdated_by(node));
    if (block) {
        follow_edit(race, node, before);
    } else {
        wg_racer_free(race, node->racer);
        node->racer = NULL;
    }
    return WG_OK;
}
