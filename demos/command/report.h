/* What run, score and replay share: events and warnings as they come, then the summary, the
 * pictures and the expectations. Every function reports its own failure. */
#ifndef REPORT_H
#define REPORT_H

#include "options.h"
#include "replay.h"
#include "summary.h"

typedef enum report_kind {
    REPORT_RUN,
    REPORT_TRACK,     /* leaves out the one-way gates' passes, unless --all-events is given */
    REPORT_RECORDING, /* has every event that the game was given, and no warnings */
} report_kind;

typedef struct report {
    const options *given;
    wg_world *world;
    FILE *stream;
    replay *recording;
    summary totals;
    int64_t *matches; /* for each expectation */
    size_t warnings_shown;
    bool all_events, track_only;
} report;

/* For a loaded world. Call report_close whatever it returns. */
bool report_open(report *run, wg_world *world, const options *given, report_kind kind);
void report_close(report *run);

/* Counts an event, and says whether it printed it. */
bool report_event(report *run, const wg_event *event);

/* Call it after each frame. It polls the events. */
bool report_frame(report *run);

/* False if a write failed or an expectation was not met. */
bool report_finish(report *run);

/* An autopilot_warn whose `user` is a report. */
void report_warning(void *user, const wg_warning *warning);

#endif
