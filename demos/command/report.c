#include "report.h"

#include "console.h"
#include "event_text.h"
#include "load.h"
#include "output.h"

#include <stdlib.h>
#include <string.h>

void report_warning(void *user, const wg_warning *warning) {
    show_warning(((const report *)user)->given->inputs[0], warning);
}

static bool enable_events(wg_world *world, const options *given) {
    for (wg_event_type type = 0; wg_event_name(type); type++) {
        bool needed = given->all_events;
        for (size_t i = 0; i < given->expected_count; i++)
            needed |= given->expected[i].type == type;
        if (needed && wg_enable_event(world, type, true) != WG_OK)
            return console_error("%s", wg_error(world));
    }
    return true;
}

bool report_open(report *run, wg_world *world, const options *given) {
    *run = (report){.given = given, .world = world, .stream = report_stream(given)};
    show_warnings(world, given->inputs[0], &run->warnings_shown);
    for (size_t i = 0; i < given->expected_count; i++)
        expectation_warn_of_strangers(&given->expected[i], world);
    if (given->outputs[OUTPUT_HTML] || given->outputs[OUTPUT_SVG]) {
        run->recording = replay_create(world, input_title(given->inputs[0]));
        if (!run->recording)
            return console_error("out of memory");
    }
    run->matches = calloc(given->expected_count + 1, sizeof *run->matches);
    if (!run->matches || !summary_open(&run->totals, world))
        return console_error("out of memory");
    return enable_events(world, given);
}

void report_close(report *run) {
    replay_destroy(run->recording);
    free(run->matches);
    summary_close(&run->totals);
}

/* Opt-in types that a picture shows even when they are not printed. */
static bool is_pictured(wg_event_type type) {
    return type == WG_EVENT_BLOCKED || type == WG_EVENT_WRONG_WAY_CHANGED ||
           type == WG_EVENT_FALSE_START;
}

bool report_frame(report *run) {
    show_warnings(run->world, run->given->inputs[0], &run->warnings_shown);
    bool printed = false;
    wg_event event;
    while (wg_poll_event(run->world, &event, sizeof event)) {
        if (run->track_only && !run->given->all_events && event.type == WG_EVENT_PASSED)
            continue;
        for (size_t i = 0; i < run->given->expected_count; i++)
            run->matches[i] += expectation_matches(&run->given->expected[i], run->world, &event);
        bool shown = !is_opt_in(event.type) || run->given->all_events;
        if (shown || is_pictured(event.type))
            replay_record_event(run->recording, &event);
        if (!shown)
            continue;
        summary_count(&run->totals, &event);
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

static bool write_page(void *recording, FILE *file) {
    return replay_write_html(recording, file);
}

static bool write_still(void *recording, FILE *file) {
    return replay_write_svg(recording, file);
}

bool report_finish(report *run) {
    console_clear_progress();
    if (!run->given->json)
        summary_print(&run->totals, run->stream, !run->track_only);
    bool done = output_flush(run->stream, "-");
    done &= output_write(run->given->outputs[OUTPUT_HTML], write_page, run->recording);
    done &= output_write(run->given->outputs[OUTPUT_SVG], write_still, run->recording);
    for (size_t i = 0; i < run->given->expected_count; i++)
        done &= expectation_is_met(&run->given->expected[i], run->matches[i]);
    return done;
}
