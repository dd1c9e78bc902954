/* One random shot at a gate, judged from the balls' positions alone. */
#ifndef TEST_SHOT_H
#define TEST_SHOT_H

#include <waygate/waygate.h>

typedef struct tally {
    long shots, passes, engine_steps;
    long gate_leaks, wall_leaks, stopped, lost, doubled, early, gained, errors; /* shots at fault */
    double worst_gain; /* as a share of the energy at the start */
} tally;

/* Adds the shot to the tally, and gives the name of its first fault, or NULL. */
const char *shoot(const wg_backend *backend, uint64_t seed, tally *total);

#endif
