/* --trace: every moving body's motion, as CSV. Every function reports its own failure. */
#ifndef TRACE_H
#define TRACE_H

#include <stdio.h>
#include <waygate/waygate.h>

typedef struct trace {
    const char *path;
    FILE *file;
    wg_entity *bodies;
    size_t body_count;
} trace;

/* With a NULL path, the trace does nothing. Close it whatever opening returns. */
bool trace_open(trace *record, wg_world *world, const char *path);
bool trace_frame(const trace *record, wg_world *world);
bool trace_close(trace *record);

#endif
