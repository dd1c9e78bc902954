#include "report.h"

#include "console.h"
#include "event_keys.h"
#include "event_text.h"
#include "load.h"
#include "output.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void report_warning(void *user, const wg_warning *warning) {
    const report *run = user;
    console_warning("%s: %s%s%s", input_name(run->given->inputs[0]), warning->path,
                    *warning->path ? ": " : "", warning->message);
}

static void show_new_warnings(report *run) {
    wg_warning warning;
    while (run->warnings_shown < wg_warning_count(run->world)) {
        if (wg_get_warning(run->world, run->warnings_shown++, &warning, sizeof warning) == WG_OK)
            report_warning(run, &warning);
    }
}

static bool enable_events(wg_world *world, const options *given) {
    for (wg_event_type type = 0; wg_event_name(type); type++) {
        bool needed = given->all_events || given->expected[type].wanted;
        if (needed && wg_enable_event(world, type, true) != WG_OK)
            return console_error("%s", wg_error(world));
    }
    return true;
}

bool report_open(report *run, wg_world *world, const options *given) {
    *run = (report){.given = given, .world = world, .stream = stdout};
    for (int kind = 0; kind < OUTPUT_KINDS; kind++) {
        if (is_dash(given->outputs[kind]))
            run->stream = stderr;
    }
    show_new_warnings(run);
    if (given->outputs[OUTPUT_HTML] || given->outputs[OUTPUT_SVG]) {
        const char *source = input_name(given->inputs[0]);
        const char *slash =
            strrchr(source, '/'); /* a page is shared; its author's folders aren't */
        run->recording = replay_create(world, slash ? slash + 1 : source);
        if (!run->recording)
            return console_error("out of memory");
    }
    run->counts = calloc(event_type_count(), sizeof *run->counts);
    if (!run->counts || !summary_open(&run->totals, world))
        return console_error("out of memory");
    return enable_events(world, given);
}

void report_close(report *run) {
    replay_destroy(run->recording);
    free(run->counts);
    summary_close(&run->totals);
}

bool report_frame(report *run) {
    show_new_warnings(run);
    bool printed = false;
    wg_event event;
    while (wg_poll_event(run->world, &event, sizeof event)) {
        if (run->track_only && !run->given->all_events && event.type == WG_EVENT_PASSED)
            continue;
        run->counts[event.type]++;
        if (is_opt_in(event.type) && !run->given->all_events)
            continue;
        summary_count(&run->totals, &event);
        replay_record_event(run->recording, &event);
        console_clear_progress();
        if (run->given->json)
            print_event_json(run->stream, run->world, &event);
        else
            print_event_line(run->stream, run->world, &event);
        printed = true;
    }
    replay_record_frame(run->recording);
    return !printed || output_flush(run->stream, "-");
}

static bool write_picture(report *run, const char *path, bool (*write)(replay *, FILE *)) {
    if (!path)
        return true;
    FILE *file = output_open(path);
    if (!file)
        return false;
    /* Closing reports a failed write. */
    bool drawn = write(run->recording, file) || ferror(file) ||
                 console_error("cannot draw %s: %s", path, strerror(errno));
    return output_close(file, path) && drawn;
}

static bool meets_expectation(const report *run, wg_event_type type) {
    expectation expected = run->given->expected[type];
    int64_t count = run->counts[type];
    if (!expected.wanted || (expected.count < 0 ? count > 0 : count == expected.count))
        return true;
    if (expected.count < 0)
        return console_error("expected %s, and it never happened", wg_event_name(type));
    return console_error("expected %" PRId64 " of %s, and got %" PRId64, expected.count,
                         wg_event_name(type), count);
}

bool report_finish(report *run) {
    console_clear_progress();
    if (!run->given->json)
        summary_print(&run->totals, run->stream, !run->track_only);
    bool done = output_flush(run->stream, "-");
    done &= write_picture(run, run->given->outputs[OUTPUT_HTML], replay_write_html);
    done &= write_picture(run, run->given->outputs[OUTPUT_SVG], replay_write_svg);
    for (wg_event_type type = 0; wg_event_name(type); type++)
        done &= meets_expectation(run, type);
    return done;
}
