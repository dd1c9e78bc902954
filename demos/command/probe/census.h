/* What all the shots came to. Its size depends on the table alone, and it is made of sums and
 * least values, so that it is the same however the shots are shared among threads. */
#ifndef PROBE_CENSUS_H
#define PROBE_CENSUS_H

#include "shot.h"

/* Square cells over the table, row by row. */
typedef struct grid {
    wg_vec3 corner;
    double cell;
    size_t columns, rows;
} grid;

/* Some shots, and the shortest of them. */
typedef struct shot_pile {
    uint64_t count;
    shot example;
} shot_pile;

void pile_add(shot_pile *pile, const shot_pile *more);

typedef struct gate_count {
    uint64_t crossed, blocked;
    shot_pile turned_away;
} gate_count;

typedef struct census {
    grid fine, coarse;
    uint32_t *heat;             /* by fine cell, the shots that went through it */
    shot_pile *stuck, *escaped; /* by coarse cell */
    shot_pile outcomes[OUTCOMES];
    shot_pile warned;
    gate_count *gates; /* as the level lists them */
} census;

/* Fires every shot. Reports its own failure. Free the census whatever it returns. */
bool census_take(census *total, const level *scene);
void census_free(census *total);

#endif
