/* Random calls that a game might make. The same seed makes the same calls on equal worlds. */
#ifndef TEST_EDITS_H
#define TEST_EDITS_H

#include "host.h"

typedef struct player {
    wg_world *world;
    host *game; /* NULL unless the world is attached */
    const wg_backend *backend;
    uint64_t random;
    double edge; /* the largest coordinate that it uses */
    bool locked; /* the calls come from inside a query of the game's engine */
} player;

/* Any call that changes a world. It may be refused. */
wg_status random_edit(player *self);

/* A call that changes only what a snapshot holds. */
wg_status random_play(player *self);

#endif
