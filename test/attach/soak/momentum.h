/* Judges whether a flap slowed a ball that was free to pass it. */
#ifndef TEST_SOAK_MOMENTUM_H
#define TEST_SOAK_MOMENTUM_H

#include "judge.h"

/* Call it once `judge` has heard every ball of the step. */
fault judge_momentum(const host_engine *host, const shot_plan *plan, const ball_record *records,
                     judge_counts *counts);

#endif
