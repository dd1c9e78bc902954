/* The table of table.h as a platformer: gravity pulls towards +Z, so a ball's side is its height.
 */
#ifndef TEST_GATE_PLATFORM_H
#define TEST_GATE_PLATFORM_H

#include "table.h"

#include <waygate/internal/vec.h>

#define GRAVITY 14.0

wg_world *new_level(const wg_backend *backend);

/* Under the shape rule, with a grip and no bounce. */
wg_entity add_platform(wg_world *world, const char *name, double from, double to, double side);

/* A ball that is a box with a grip and no bounce, and does not turn. */
wg_entity add_crate(wg_world *world, double x, double side, double width, double depth);

typedef struct tally {
    int passed, blocked;
    double speed; /* of the last `blocked` */
} tally;

/* Runs frames of this length, and counts their events. */
tally play(wg_world *world, int frames, double seconds);

/* Asserts that a save and a snapshot of the world both go on exactly as it does. `act` runs before
 * each frame, and may be NULL. */
void assert_resumes(wg_world *world, const wg_backend *backend, int frames,
                    void (*act)(wg_world *world));

#endif
