#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <waygate/chipmunk.h>
#include <waygate/ode.h>
#include <waygate/waygate.h>

/* A valid scene may ask for 16,384 engine steps in every frame. Past this many it runs no more. */
enum {
    STEP_BUDGET = 200
};

static void require(bool holds, const char *promise, const wg_world *world) {
    if (holds)
        return;
    fprintf(stderr, "broken: %s (%s)\n", promise, wg_error(world));
    abort();
}

/* NULL if a value has run out of the range that a scene can hold. */
static char *save_or_refuse(wg_world *world) {
    char *save = NULL;
    wg_status status = wg_save_memory(world, &save, NULL);
    require(status == WG_OK || status == WG_ERROR_LIMIT, "a world can be saved", world);
    return save;
}

static void step(wg_world *world) {
    require(wg_step(world, 1.0 / 60) == WG_OK, "a scene that loads runs", world);
}

static void check_resume(wg_world *world, const wg_load_options *options) {
    step(world);
    char *save = save_or_refuse(world);
    if (!save)
        return;
    wg_world *resumed = wg_world_create();
    require(wg_load_memory(resumed, save, strlen(save), options) == WG_OK, "a save loads", resumed);
    for (int i = 0; i < 3 && wg_engine_steps(world) < STEP_BUDGET; i++) {
        step(world);
        step(resumed);
    }
    char *ours = save_or_refuse(world);
    char *theirs = save_or_refuse(resumed);
    require(ours && theirs ? strcmp(ours, theirs) == 0 : ours == theirs, "a resume is exact",
            world);
    wg_free(save);
    wg_free(ours);
    wg_free(theirs);
    wg_world_destroy(resumed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const wg_backend *backends[] = {wg_chipmunk_backend(), wg_ode_backend()};
    wg_ode_silence();
    wg_load_options options;
    wg_load_options_init(&options, sizeof options);
    options.backends = backends;
    options.backend_count = 2;

    wg_world *world = wg_world_create();
    for (size_t i = 0; i < options.backend_count; i++) {
        options.backend = backends[i]->name;
        if (wg_load_memory(world, data, size, &options) != WG_OK) {
            require(*wg_error(world), "a refusal gives its cause", world);
            break;
        }
        check_resume(world, &options);
    }
    wg_world_destroy(world);
    return 0;
}
