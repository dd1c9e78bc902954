/* A level in play: a hero that runs, jumps and drops, enemies that walk and jump, crates and lifts.
 */
#ifndef TEST_CROWD_H
#define TEST_CROWD_H

#include "stage.h"

/* What runs each step. It must call `run(data)` once. */
typedef void step_runner(host_action *run, void *data);

/* Plays for this many frames after two seconds to settle, and gives how many times a body fell
 * through a tile. `runner` may be NULL, and sees no step of the settling. */
int play_crowd(const level *map, stage_options options, int frames, step_runner *runner);

#endif
