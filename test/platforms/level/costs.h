/* Two more scenes whose cost is counted. Only what is given to `runner` counts. */
#ifndef TEST_COSTS_H
#define TEST_COSTS_H

#include "crowd.h"

/* One ball bounces about a room, with a strip gate or a platform in the middle. */
void bounce_at_a_gate(stage_options options, step_runner *runner);

/* Among this many platforms, 100 more are each added and removed. The updates in between
 * are not counted. */
void edit_platforms(stage_options options, int count, step_runner *runner);

/* One update of this many platforms, with no body among them. */
void update_still_level(stage_options options, int count, step_runner *runner);

#endif
