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

/* Opt-in types that a picture shows even when they are not printed. */
static bool is_pictured(wg_event_type type) {
    return type == WG_EVENT_BLOCKED || type == WG_EVENT_WRONG_WAY_CHANGED ||
           type == WG_EVENT_FALSE_START;
}

static bool is_off_the_track(const report *run, wg_event_type type) {
    return run->track_only && !run->all_events && type == WG_EVENT_PASSED;
}

static bool is_printed(const report *run, wg_event_type type) {
    return (run->all_events || !is_opt_in(type)) && !is_off_the_track(run, type);
}

static bool enable_events(const report *run) {
    const options *given = run->given;
    for (wg_event_type type = 0; wg_event_name(type); type++) {
        bool needed = run->all_events || (run->recording && is_pictured(type));
        for (size_t i = 0; i < given->expected_count; i++)
            needed |= given->expected[i].type == type;
        if (needed && wg_enable_event(run->world, type, true) != WG_OK)
            return console_error("%s", wg_error(run->world));
    }
    return true;
}

static unsigned hidden_from_pictures(const report *run) {
    unsigned hidden = 0;
    for (wg_event_type type = 0; wg_event_name(type); type++)
        hidden |= (unsigned)(!is_printed(run, type) && !is_pictured(type)) << type;
    return hidden;
}

bool report_open(report *run, wg_world *world, const options *given, report_kind kind) {
    *run = (report){.given = given,
                    .world = world,
                    .stream = report_stream(given),
                    .all_events = given->all_events || kind == REPORT_RECORDING,
                    .track_only = kind == REPORT_TRACK};
    if (kind != REPORT_RECORDING)
        show_warnings(world, given->inputs[0], &run->warnings_shown);
    for (size_t i = 0; i < given->expected_count; i++)
        expectation_warn_of_strangers(&given->expected[i], world);
    if (given->outputs[OUTPUT_HTML] || given->outputs[OUTPUT_SVG]) {
        run->recording =
            replay_create(world, input_title(given->inputs[0]), hidden_from_pictures(run));
        if (!run->recording)
            return console_error("out of memory");
    }
    run->matches = calloc(given->expected_count + 1, sizeof *run->matches);
    if (!run->matches || !summary_open(&run->totals, world))
        return console_error("out of memory");
    return enable_events(run);
}

void report_close(report *run) {
    replay_destroy(run->recording);
    free(run->matches);
    summary_close(&run->totals);
}

bool report_event(report *run, const wg_event *event) {
    if (is_off_the_track(run, event->type))
        return false;
    for (size_t i = 0; i < run->given->expected_count; i++)
        run->matches[i] += expectation_matches(&run->given->expected[i], run->world, event);
    if (!is_printed(run, event->type))
        return false;
    summary_count(&run->totals, event);
    console_clear_progress();
    if (run->given->json)
        print_event_json(run->stream, run->world, event);
    else
        print_event_line(run->stream, run->world, event);
    return true;
}

bool report_frame(report *run) {
    show_warnings(run->world, run->given->inputs[0], &run->warnings_shown);
    bool printed = false;
    for (wg_event event; wg_poll_event(run->world, &event, sizeof event);)
        printed |= report_event(run, &event);
    replay_follow(run->recording);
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
