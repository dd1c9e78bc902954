/* waygate replay: reports a recording as run reports a scene. */
#include "console.h"
#include "load.h"
#include "report.h"

#include <stdlib.h>

static wg_status open_recording(wg_world *world, const char *path, wg_recording **recording) {
    if (!is_dash(path))
        return wg_open_recording(world, path, recording);
    char *bytes = NULL;
    size_t size = 0;
    wg_status status = read_standard_input(world, &bytes, &size);
    if (status == WG_OK)
        status = wg_open_recording_memory(world, bytes, size, recording);
    free(bytes);
    return status;
}

static bool play_back(report *run, const wg_recording *recording) {
    run->totals.first_frame = wg_frame(recording->world) - recording->frames;
    run->totals.start_time = recording->start;
    for (size_t i = 0; i < recording->event_count; i++)
        report_event(run, &recording->events[i].event);
    if (run->recording)
        replay_add(run->recording, recording);
    return report_finish(run);
}

bool command_replay(const options *given) {
    wg_world *world = wg_world_create();
    if (!world)
        return console_error("out of memory");
    wg_recording *recording = NULL;
    report run = {0};
    bool done = open_recording(world, given->inputs[0], &recording) == WG_OK
                    ? report_open(&run, recording->world, given, REPORT_RECORDING) &&
                          play_back(&run, recording)
                    : console_error("%s", wg_error(world));
    report_close(&run);
    wg_recording_free(recording);
    wg_world_destroy(world);
    return done;
}
