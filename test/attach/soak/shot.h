/* Plays one shot on a host, and has each step judged. */
#ifndef TEST_SOAK_SHOT_H
#define TEST_SOAK_SHOT_H

#include "judge.h"

typedef struct soak_tally {
    long shots, steps, passes, callback_edits;
    judge_counts judged;
    long faults[FAULT_COUNT]; /* shots, by their first fault */
} soak_tally;

/* Stops at the first fault. `verbose` prints the plan and every step. */
fault shoot(const host_engine *host, uint64_t seed, bool verbose, soak_tally *tally);

#endif
