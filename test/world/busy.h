/* A world in which everything happens, for tests that compare one run with another. */
#ifndef TEST_BUSY_H
#define TEST_BUSY_H

#include "table.h"

/* Six bodies that go through a gate and pile up on it, one of them racing three laps. */
wg_world *busy_world(const wg_backend *backend, int variant);

/* Runs frames, and hashes every event and every bit of motion. It asserts nothing, so that it can
 * run on any thread; a failure gives 0. */
uint64_t busy_run(wg_world *world, int frames);

#endif
