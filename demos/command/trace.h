/* --trace: every moving body's motion, as CSV. Every function reports its own failure. */
#ifndef TRACE_H
#define TRACE_H

#include "system.h"

#include <waygate/waygate.h>

typedef struct trace {
    const char *path;
    draft output;
    wg_entity *bodies;
    size_t body_count;
} trace;

/* With a NULL path, the trace does nothing. Close it whatever opening returns. */
bool trace_open(trace *record, wg_world *world, const char *path);
bool trace_frame(trace *record, wg_world *world);

/* The trace of a run that was cut short never takes the place of an older file. */
bool trace_close(trace *record, bool whole);

#endif
