/* What a hero alone must be able to do, everywhere on a level. */
#ifndef TEST_TRIALS_H
#define TEST_TRIALS_H

#include "stage.h"

typedef struct trial_score {
    int failed, tried;
} trial_score;

/* Two drops from each tile. One fails if the hero is still on top after 0.75 s, hangs against
 * something, or falls through the next surface too. */
trial_score try_drops(const level *map, stage_options options, bool running);

/* A running jump into each free end of a surface. It fails if the hero is stopped dead. */
trial_score try_ends(const level *map, stage_options options);

/* Falls at 20 to 140 tiles a second, onto a lift that rises, rests or sinks. */
trial_score try_fast_falls(stage_options options);

#endif
