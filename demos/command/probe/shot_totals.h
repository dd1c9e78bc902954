/* What all the shots came to. Its size depends on the table alone, and it is made of sums and
 * least values, so that it is the same however the shots are shared among threads. */
#ifndef PROBE_SHOT_TOTALS_H
#define PROBE_SHOT_TOTALS_H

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

typedef struct shot_totals {
    grid fine, coarse;
    uint32_t *heat;             /* by fine cell, the shots that went through it */
    shot_pile *stuck, *escaped; /* by coarse cell */
    shot_pile outcomes[OUTCOMES];
    shot_pile warned;
    gate_count *gates; /* as the level lists them */
} shot_totals;

/* Fires every shot. Reports its own failure. Free the totals whatever it returns. */
bool shot_totals_gather(shot_totals *total, const level *scene);
void shot_totals_free(shot_totals *total);

#endif
