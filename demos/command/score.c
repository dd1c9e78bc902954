/* waygate score: times a recorded path on a scene's track, with no physics. */
#include "console.h"
#include "load.h"
#include "patrol.h"
#include "report.h"
#include "system.h"
#include "trajectory.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_NAMED_STRANGERS = 20,
    ROWS_PER_PROGRESS = 256
};

/* A racer, or a gate: rows may move either. */
typedef struct runner {
    wg_entity entity;
    const char *name;
    bool is_gate, placed;
    double time; /* of its latest row */
    wg_vec3 position;
    /* Until its first row, a racer is kept off the track, with its component held here. */
    bool benched;
    wg_track track;
} runner;

typedef struct scoring {
    report run;
    wg_world *world;
    const char *source;
    trajectory_reader reader;
    double file_size; /* 0 if it is not known */
    runner *runners;  /* sorted by name */
    size_t runner_count;
    runner *player;
    bool started, racing; /* the first row has been read; the first frame has run */
    double time;          /* of the frame whose rows are being gathered */
    char *strangers[MOST_NAMED_STRANGERS]; /* ids that were skipped, and warned of */
    size_t stranger_count;
    bool warned_of_jump;
} scoring;

static int compare_names(const void *a, const void *b) {
    return strcmp(((const runner *)a)->name, ((const runner *)b)->name);
}

static runner *find_runner(const scoring *race, const char *name) {
    if (!name)
        return NULL;
    return bsearch(&(runner){.name = name}, race->runners, race->runner_count, sizeof(runner),
                   compare_names);
}

static bool enter_runners(scoring *race, const char *scene) {
    wg_world *world = race->world;
    race->runners = calloc(wg_entity_count(world) + 1, sizeof *race->runners);
    if (!race->runners)
        return console_error("out of memory");
    bool has_track = false;
    bool has_racer = false;
    for (size_t i = 0; i < wg_entity_count(world); i++) {
        wg_entity entity = wg_entity_at(world, i);
        bool gate = wg_has_component(world, entity, WG_WAYPOINT);
        bool racer = is_racer(world, entity);
        has_track |= gate;
        has_racer |= racer;
        if (gate || racer)
            race->runners[race->runner_count++] = (runner){
                .entity = entity, .name = wg_entity_name(world, entity), .is_gate = !racer};
    }
    if (!has_track)
        return console_error("%s has no track to score on: no entity has a Waypoint", scene);
    if (!has_racer)
        return console_error("%s has no racer: give an entity a Transform6DOF, a WaypointTrack "
                             "and the tag \"player\"",
                             scene);
    qsort(race->runners, race->runner_count, sizeof(runner), compare_names);
    race->player = find_runner(race, wg_entity_name(world, wg_first_tagged(world, "player")));
    if (race->player && race->player->is_gate)
        race->player = NULL;
    return true;
}

static void skip_stranger(scoring *race, const sample *row) {
    if (race->stranger_count == MOST_NAMED_STRANGERS)
        return;
    for (size_t i = 0; i < race->stranger_count; i++) {
        if (race->strangers[i] && strcmp(race->strangers[i], row->id) == 0)
            return;
    }
    race->strangers[race->stranger_count++] = strdup(row->id);
    console_warning("%s: row %" PRIu64 ": \"%.200s\" is not a racer, and its rows are skipped%s",
                    race->source, row->row, row->id,
                    race->stranger_count == MOST_NAMED_STRANGERS ? "; no more will be named" : "");
}

static void suspect_mixed_paths(scoring *race, wg_vec3 before, const sample *row) {
    wg_vec3 now = row->position;
    if (race->warned_of_jump || (now.x == before.x && now.y == before.y && now.z == before.z))
        return;
    race->warned_of_jump = true;
    console_warning(
        "%s: row %" PRIu64 ": the player is in two places at one time; if the file "
        "holds several racers, name them in a column headed id, or the fifth of --columns",
        race->source, row->row);
}

static bool succeeds(const scoring *race, wg_status status, const sample *row) {
    if (status == WG_OK)
        return true;
    if (!row)
        return console_error("%s: %s", race->source, wg_error(race->world));
    return console_error("%s: row %" PRIu64 ": %s", race->source, row->row, wg_error(race->world));
}

static wg_status bench_absentees(scoring *race) {
    wg_status status = WG_OK;
    for (size_t i = 0; i < race->runner_count && status == WG_OK; i++) {
        runner *racer = &race->runners[i];
        racer->benched = !racer->placed && !racer->is_gate;
        if (racer->benched)
            status = wg_get_track(race->world, racer->entity, &racer->track);
        if (racer->benched && status == WG_OK)
            status = wg_remove_component(race->world, racer->entity, WG_TRACK);
    }
    return status;
}

static bool end_frame(scoring *race) {
    if (!race->racing) {
        race->racing = true;
        replay_follow(race->run.recording);
        if (!succeeds(race, bench_absentees(race), NULL))
            return false;
    }
    return succeeds(race, wg_update_until(race->world, race->time), NULL) &&
           report_frame(&race->run);
}

/* Runs what has been gathered, and stays in the frame: the rows that follow belong to it too. */
static bool split_frame(scoring *race) {
    uint64_t frame = wg_frame(race->world);
    return end_frame(race) && succeeds(race, wg_set_clock(race->world, frame, race->time), NULL);
}

static wg_status drive(wg_world *world, runner *racer, const sample *row) {
    if (racer->placed)
        return wg_move_since(world, racer->entity, row->position, racer->time);
    wg_status status = wg_teleport(world, racer->entity, row->position, NULL);
    if (status == WG_OK && racer->benched)
        status = wg_set_track(world, racer->entity, &racer->track);
    return status;
}

static wg_status move_gate(wg_world *world, runner *gate, const sample *row) {
    bool first = !gate->placed;
    gate->placed = true;
    return (first ? wg_teleport : wg_move)(world, gate->entity, row->position, row->rotation);
}

static bool take_row(void *user, const sample *row) {
    scoring *race = user;
    if (race->file_size > 0 && row->row % ROWS_PER_PROGRESS == 0)
        console_progress((double)race->reader.bytes_read / race->file_size);
    if (!race->started) {
        race->started = true;
        race->time = race->run.totals.start_time = row->time;
        race->run.totals.first_frame = 0;
        if (!succeeds(race, wg_set_clock(race->world, 0, row->time), row))
            return false;
    }
    if (row->time > race->time && !end_frame(race))
        return false;
    race->time = row->time;

    runner *racer = row->id ? find_runner(race, row->id) : race->player;
    if (!racer && !row->id)
        return console_error("%s has no id column, and the scene has no player for it to drive",
                             race->source);
    if (!racer) {
        skip_stranger(race, row);
        return true;
    }
    if (racer->is_gate)
        return succeeds(race, move_gate(race->world, racer, row), row);
    /* A late racer's time starts at its own first row, and a second row at one time is a jump. */
    bool joins_late = !racer->placed && wg_time(race->world) < row->time;
    bool jumps = racer->placed && racer->time == row->time;
    if (jumps && !row->id)
        suspect_mixed_paths(race, racer->position, row);
    if ((joins_late || jumps) && !split_frame(race))
        return false;
    if (!succeeds(race, drive(race->world, racer, row), row))
        return false;
    racer->placed = true;
    racer->time = row->time;
    racer->position = row->position;
    return true;
}

static void warn(void *user, const char *message) {
    console_warning("%s: %s", ((const scoring *)user)->source, message);
}

static void note_unmoved_gates(const scoring *race) {
    for (const runner *gate = race->runners; gate < race->runners + race->runner_count; gate++) {
        wg_physics physics;
        if (gate->is_gate && !gate->placed &&
            (has_moving_body(race->world, gate->entity, &physics) ||
             has_patrol(race->world, gate->entity))) {
            console_note("%s moves in the scene but has no rows in %s, so it stood still",
                         gate->name, race->source);
            return;
        }
    }
}

static bool score_file(scoring *race, const char *path) {
    FILE *file = is_dash(path) ? stdin : system_open(path);
    if (!file)
        return console_error("cannot read %s: %s", path, strerror(errno));
    race->file_size = system_file_size(file);
    race->reader = (trajectory_reader){
        .shape = race->run.given->log_layout, .user = race, .take = take_row, .warn = warn};
    bool read = trajectory_read(&race->reader, file);
    if (file != stdin)
        fclose(file);
    if (!read && race->reader.error[0])
        console_error("%s: %s", race->source, race->reader.error);
    if (read)
        note_unmoved_gates(race);
    return read && end_frame(race) && report_finish(&race->run);
}

bool command_score(const options *given) {
    wg_world *world = wg_world_create();
    if (!world)
        return console_error("out of memory");
    scoring race = {.world = world, .source = input_name(given->inputs[1])};
    bool done = false;
    if (load_without_physics(world, given->inputs[0]) != WG_OK) {
        console_error("%s", wg_error(world));
    } else if (report_open(&race.run, world, given, REPORT_TRACK)) {
        done = enter_runners(&race, input_name(given->inputs[0])) &&
               score_file(&race, given->inputs[1]);
    }
    for (size_t i = 0; i < race.stranger_count; i++)
        free(race.strangers[i]);
    free(race.runners);
    report_close(&race.run);
    wg_world_destroy(world);
    return done;
}
