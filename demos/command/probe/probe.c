/* waygate probe: checks a scene's track by geometry, and its table by firing the ball many times.
 */
#include "console.h"
#include "findings.h"
#include "load.h"
#include "output.h"
#include "simulation.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool name_scene(verdict *found, size_t index) {
    const options *given = found->scene->given;
    const char *folder = given->probing.keep;
    failure *fault = &found->failures[index];
    size_t size = strlen(folder) + 64;
    fault->kept = malloc(size);
    if (!fault->kept)
        return console_error("out of memory");
    snprintf(fault->kept, size, "%s%s%s-%zu.json", folder,
             folder[strlen(folder) - 1] == '/' ? "" : "/", outcome_name(fault->kind), index + 1);
    return !system_same_file(fault->kept, given->inputs[0]) ||
           console_error("%s is the scene, and would be overwritten; --keep another directory",
                         fault->kept);
}

static bool keep_scene(const level *scene, const failure *fault) {
    wg_world *world = wg_world_create();
    if (!world)
        return console_error("out of memory");
    const shot *example = &fault->shots.example;
    char last_frame[32];
    snprintf(last_frame, sizeof last_frame, "%" PRIu64,
             wg_frame(scene->sight.world) + (uint64_t)example->frames);
    bool kept = (level_launch(scene, example->serial, world) == WG_OK &&
                 wg_set_json(world, WG_NO_ENTITY, NULL, LAST_FRAME_KEY, last_frame) == WG_OK &&
                 wg_save_file(world, fault->kept) == WG_OK) ||
                console_error("%s", wg_error(world));
    wg_world_destroy(world);
    return kept;
}

static bool keep_scenes(verdict *found) {
    for (size_t i = 0; i < found->count && found->scene->given->probing.keep; i++) {
        if (!name_scene(found, i) || !keep_scene(found->scene, &found->failures[i])) {
            free(found->failures[i].kept);
            found->failures[i].kept = NULL;
            return false;
        }
    }
    return true;
}

/* What a level without failures may still have left unproved. */
static void add_notes(const level *scene, const shot_totals *total) {
    uint64_t running = total->outcomes[RUNNING].count;
    if (scene->drain_count == 0)
        console_note("nothing is tagged \"drain\", so no shot can drain; tag the wall where play "
                     "ends");
    if (total->outcomes[RETURNED].count == (uint64_t)scene->given->probing.shots)
        console_note("every shot came back down the lane, so the table is untried");
    if (2 * running > (uint64_t)scene->given->probing.shots)
        console_note("most shots were still running; --seconds follows them for longer");
}

static void show_shot_warnings(const level *scene, const shot_totals *total) {
    shot again;
    char error[SHOT_ERROR_SIZE];
    if (total->warned.count > 0)
        shot_fire(scene, total->warned.example.serial, &(shot_watcher){.shows_warnings = true},
                  &again, error);
}

static void print_json(const findings *found, FILE *stream) {
    fprintf(stream, "{\"ok\":%s,", has_passed(found) ? "true" : "false");
    if (found->table) {
        verdict_print_json(found->table, stream);
        fputc(',', stream);
    }
    if (found->track) {
        track_print_json(found->track, stream);
        fputc(',', stream);
    }
    fputs("\"failures\":[", stream);
    size_t listed = 0;
    for (size_t i = 0; found->table && i < found->table->count; i++) {
        fputs(listed++ ? "," : "", stream);
        failure_print_json(found->table, &found->table->failures[i], stream);
    }
    for (size_t i = 0; found->track && i < found->track->count; i++) {
        fputs(listed++ ? "," : "", stream);
        fault_print_json(found->track, i, stream);
    }
    fputs("]}\n", stream);
}

static void print_report(const findings *found, FILE *stream) {
    if (found->table)
        verdict_print(found->table, stream);
    if (found->table && found->track)
        fputc('\n', stream);
    if (found->track)
        track_verdict_print(found->track, stream);
}

static bool deliver(findings *found, const options *given) {
    found->failures =
        (found->table ? found->table->count : 0) + (found->track ? found->track->failing : 0);
    found->failed_warnings = given->strict ? console_warning_count() : 0;
    FILE *stream = report_stream(given);
    (given->json ? print_json : print_report)(found, stream);
    bool done = output_flush(stream, "-");
    done &= output_write(given->outputs[OUTPUT_HTML], write_probe_page, found);
    done &= output_write(given->outputs[OUTPUT_SVG], write_probe_still, found);
    if (found->table)
        add_notes(found->table->scene, found->table->total);
    if (found->failures > 0)
        return console_error("%s fails in %zu place%s", input_name(given->inputs[0]),
                             found->failures, plural((double)found->failures));
    return done;
}

static bool make_folder(const char *path) {
    return !path || system_make_directory(path) ||
           console_error("cannot make the directory %s: %s", path, strerror(errno));
}

static bool probe_table_and_deliver(findings found, wg_world *world, const options *given) {
    level scene;
    shot_totals total = {0};
    verdict table = {0};
    bool done = level_open(&scene, world, found.title, given) && make_folder(given->probing.keep) &&
                shot_totals_gather(&total, &scene) &&
                (verdict_reach(&table, &scene, &total) || console_error("out of memory"));
    if (done) {
        show_shot_warnings(&scene, &total);
        found.table = &table;
        done = keep_scenes(&table);
        done &= deliver(&found, given);
    }
    verdict_free(&table);
    shot_totals_free(&total);
    level_close(&scene);
    return done;
}

static bool probe(wg_world *world, const options *given) {
    const char *path = given->inputs[0];
    if (load_with_physics(world, path, given->backend) != WG_OK)
        return console_error("%s", wg_error(world));
    show_warnings(world, path, &(size_t){0});
    findings found = {.title = *wg_scene_name(world) ? wg_scene_name(world) : input_title(path)};
    if (!has_track(world))
        return probe_table_and_deliver(found, world, given);

    bool both = has_table(world);
    if (!both && wg_first_tagged(world, "ball") != WG_NO_ENTITY)
        console_note(
            "only the track is checked: a table needs walls, and a dynamic ball with a velocity");
    track_verdict track;
    found.track = &track;
    bool done = track_verdict_reach(&track, world, found.title, given) &&
                (both ? probe_table_and_deliver(found, world, given) : deliver(&found, given));
    track_verdict_free(&track);
    return done;
}

bool command_probe(const options *given) {
    silence_engines();
    wg_world *world = wg_world_create();
    bool done = world ? probe(world, given) : console_error("out of memory");
    wg_world_destroy(world);
    return done;
}
