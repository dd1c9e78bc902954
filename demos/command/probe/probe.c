/* waygate probe: fires a scene's first ball many times, and tells where the table fails. */
#include "console.h"
#include "load.h"
#include "output.h"
#include "simulation.h"
#include "verdict.h"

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
    shot again;
    char error[SHOT_ERROR_SIZE];
    if (total->warned.count > 0)
        shot_fire(scene, total->warned.example.serial, &(shot_watcher){.shows_warnings = true},
                  &again, error);
}

static bool deliver(verdict *found) {
    const options *given = found->scene->given;
    FILE *stream = report_stream(given);
    bool done = keep_scenes(found);
    if (given->json)
        verdict_print_json(found, stream);
    else
        verdict_print(found, stream);
    done &= output_flush(stream, "-");
    done &= output_write(given->outputs[OUTPUT_HTML], write_probe_page, found);
    done &= output_write(given->outputs[OUTPUT_SVG], write_probe_still, found);
    add_notes(found->scene, found->total);
    if (found->count > 0)
        return console_error("%s fails in %zu place%s", input_name(given->inputs[0]), found->count,
                             plural((double)found->count));
    return done;
}

static bool make_folder(const char *path) {
    return !path || system_make_directory(path) ||
           console_error("cannot make the directory %s: %s", path, strerror(errno));
}

bool command_probe(const options *given) {
    silence_engines();
    level scene;
    shot_totals total = {0};
    verdict found = {0};
    bool done = level_open(&scene, given) && make_folder(given->probing.keep) &&
                shot_totals_gather(&total, &scene) &&
                (verdict_reach(&found, &scene, &total) || console_error("out of memory")) &&
                deliver(&found);
    verdict_free(&found);
    shot_totals_free(&total);
    level_close(&scene);
    return done;
}
