/* What the library finds of a scene's track, and how to say it. */
#ifndef PROBE_TRACK_VERDICT_H
#define PROBE_TRACK_VERDICT_H

#include "options.h"

#include <waygate/waygate.h>

typedef struct polyline {
    wg_vec3 *points;
    size_t count;
} polyline;

typedef struct track_gate {
    wg_entity entity;
    int32_t index;
    polyline route; /* it ends at the gate's centre */
} track_gate;

typedef struct track_verdict {
    const options *given;
    wg_world *world;
    const char *title;
    track_gate *gates; /* in scene order */
    size_t gate_count;
    bool has_road; /* some gate has `via` */
    polyline shortest;
    double route_length, shortest_length;
    wg_fault *faults; /* those that fail the track first */
    size_t count, failing;
} track_verdict;

bool has_track(const wg_world *world);

/* Reports its own failure. Free it whatever it returns. */
bool track_verdict_reach(track_verdict *found, wg_world *world, const char *title,
                         const options *given);
void track_verdict_free(track_verdict *found);

/* One sentence, without its full stop. Each id goes through `put`. */
void fault_describe(const track_verdict *found, const wg_fault *fault, FILE *file,
                    void (*put)(FILE *file, const char *id));

/* Enough decimals for a ten-thousandth of the track. */
int track_decimals(const track_verdict *found);

void track_verdict_print(const track_verdict *found, FILE *stream);

/* These are parts of the report's object: a member, and one item of its failures. */
void track_print_json(const track_verdict *found, FILE *stream);
void fault_print_json(const track_verdict *found, size_t index, FILE *stream);

#endif
