/* waygate run: steps a scene, with its Autopilots at the controls. */
#include "console.h"
#include "load.h"
#include "output.h"
#include "report.h"
#include "simulation.h"
#include "trace.h"

#include <math.h>
#include <stdlib.h>
#include <waygate/internal/vec.h>

#define DEFAULT_SECONDS 10.0
#define LONGEST_RACE 600.0 /* seconds */
#define LONGEST_SHOT 1e15  /* frames */

/* NULL if something can happen. */
static const char *why_idle(wg_world *world, const controllers *drivers) {
    bool gates = false;
    bool waypoints = false;
    bool ball = false;
    bool racer = false;
    bool motion = drivers->count > 0 || !v3_is_zero(wg_gravity(world));
    for (size_t i = 0; i < wg_entity_count(world); i++) {
        wg_entity entity = wg_entity_at(world, i);
        gates |= wg_has_component(world, entity, WG_GATE);
        waypoints |= wg_has_component(world, entity, WG_WAYPOINT);
        wg_physics physics;
        if (has_moving_body(world, entity, &physics)) {
            ball |= wg_has_tag(world, entity, "ball");
            racer |= is_racer(world, entity);
            motion |= !v3_is_zero(physics.velocity);
        }
    }
    if (!gates && !waypoints)
        return "the scene has no gates; add a PinballGate or a Waypoint";
    if (gates && ball)
        return motion ? NULL : "no ball moves; add a Physics.velocity, or physics.gravity";
    if (waypoints && racer && motion)
        return NULL;
    if (gates)
        return "there is no ball to pass the gate; add an entity tagged \"ball\", with a Physics "
               "and a velocity";
    return "no player moves; give an entity tagged \"player\" a WaypointTrack, a Physics and an "
           "Autopilot, or time a recorded path with 'waygate score'";
}

/* How many frames are left of a shot that probe kept, or 0. */
static double frames_of_kept_shot(wg_world *world) {
    const char *last = NULL;
    if (wg_get_json(world, WG_NO_ENTITY, NULL, LAST_FRAME_KEY, &last) != WG_OK)
        return 0;
    return fmax(fmin(strtod(last, NULL), LONGEST_SHOT) - (double)wg_frame(world), 0);
}

static bool play(report *run, simulation *game, trace *record) {
    const controllers *drivers = &game->drivers;
    wg_world *world = run->world;
    const options *given = run->given;
    int64_t frames = given->frames;
    if (frames < 0 && frames_of_kept_shot(world) > 0)
        frames = (int64_t)frames_of_kept_shot(world);
    bool to_finish = frames < 0 && drivers->count > 0;
    if (frames < 0)
        frames = (int64_t)floor((to_finish ? LONGEST_RACE : DEFAULT_SECONDS) * given->hz);

    replay_follow(run->recording);
    for (int64_t frame = 0; frame < frames; frame++) {
        double done =
            to_finish ? controllers_progress(drivers, world) : (double)frame / (double)frames;
        if (to_finish && done == 1)
            return true;
        console_progress(done);
        if (simulation_step(game, 1 / given->hz) != WG_OK)
            return console_error("%s: %s", input_name(given->inputs[0]), wg_error(world));
        if (!report_frame(run) || !trace_frame(record, world))
            return false;
    }
    if (to_finish && controllers_progress(drivers, world) < 1)
        console_warning("the race is not over after %.0f s; --seconds runs it for longer",
                        LONGEST_RACE);
    return true;
}

static bool save(wg_world *world, const char *path) {
    if (!is_dash(path))
        return !path || wg_save_file(world, path) == WG_OK || console_error("%s", wg_error(world));
    char *text = NULL;
    if (wg_save_memory(world, &text, NULL) != WG_OK)
        return console_error("%s", wg_error(world));
    print_document(stdout, text);
    wg_free(text);
    return true;
}

static bool run_and_write(report *run, simulation *game) {
    const char *idle = why_idle(run->world, &game->drivers);
    if (idle)
        console_note("nothing can happen: %s", idle);
    trace record;
    bool played = trace_open(&record, run->world, run->given->outputs[OUTPUT_TRACE]) &&
                  play(run, game, &record);
    bool done = trace_close(&record, played);
    if (!played)
        return false;
    done &= save(run->world, run->given->outputs[OUTPUT_SAVE]);
    return report_finish(run) && done;
}

bool command_run(const options *given) {
    silence_engines();
    wg_world *world = wg_world_create();
    if (!world)
        return console_error("out of memory");
    report run = {0};
    simulation game = {.world = world};
    bool done = false;
    if (load_with_physics(world, given->inputs[0], given->backend) != WG_OK) {
        console_error("%s", wg_error(world));
    } else if (report_open(&run, world, given, REPORT_RUN)) {
        if (simulation_start(&game, given->native, report_warning, &run) == WG_OK)
            done = run_and_write(&run, &game);
        else
            console_error("%s: %s", input_name(given->inputs[0]), wg_error(world));
    }
    report_close(&run);
    simulation_close(&game);
    return done;
}
