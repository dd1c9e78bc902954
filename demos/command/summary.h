/* The tables after a run: passes, splits, laps and standings. */
#ifndef SUMMARY_H
#define SUMMARY_H

#include <stdio.h>
#include <waygate/waygate.h>

typedef struct tally {
    wg_entity entity;
    int64_t count; /* a gate's passes, or a racer's misses */
} tally;

typedef struct summary {
    wg_world *world;
    tally *tallies; /* sorted by entity */
    size_t tally_count;
    wg_entity *standings;
    size_t racer_count;
    uint64_t first_frame;
    double start_time;
    bool any_event;
} summary;

/* False if memory is short. Closing also accepts a summary that is all zeros. */
bool summary_open(summary *totals, wg_world *world);
void summary_close(summary *totals);

void summary_count(summary *totals, const wg_event *event);
void summary_print(summary *totals, FILE *stream, bool with_passes);

#endif
