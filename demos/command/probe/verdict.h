/* A level's failures, grouped by place. */
#ifndef PROBE_VERDICT_H
#define PROBE_VERDICT_H

#include "shot_totals.h"

enum {
    MOST_NAMED = 4
};

typedef struct failure {
    outcome kind;
    shot_pile shots;
    wg_vec3 place;
    wg_entity named[MOST_NAMED]; /* the walls there, or the gate, in the level's own world */
    size_t named_count;
    char *kept; /* its scene's path, or NULL */
} failure;

typedef struct verdict {
    const level *scene;
    const shot_totals *total;
    failure *failures; /* the commonest first */
    size_t count;
} verdict;

/* Warns of a gate that is doubtful but no failure. False if memory is short. */
bool verdict_reach(verdict *found, const level *scene, const shot_totals *total);
void verdict_free(verdict *found);

/* Lists the ids that a failure names, each through `put`, as "A, B and C". */
void failure_list_names(const verdict *found, const failure *fault, FILE *file,
                        void (*put)(FILE *file, const char *id));

/* Enough decimals to tell apart places that are a tenth of a ball from each other. */
int place_decimals(const level *scene);

void verdict_print(const verdict *found, FILE *stream);

/* These are parts of the report's object: some members, and one item of its failures. */
void verdict_print_json(const verdict *found, FILE *stream);
void failure_print_json(const verdict *found, const failure *fault, FILE *stream);

#endif
