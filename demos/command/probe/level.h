/* A scene as it stands before each shot. Once it is open, any thread may read all but `sight`. */
#ifndef PROBE_LEVEL_H
#define PROBE_LEVEL_H

#include "options.h"
#include "solids.h"

typedef struct level {
    const options *given;
    const char *title;
    ball_view sight; /* its world is never stepped */
    char *save;      /* from which each shot's world is loaded */
    size_t save_length;
    const char *backend;
    wg_vec3 start, aim; /* the ball's position, and the unit vector of its velocity */
    double least_speed, most_speed;
    bounds table;
    const char **gates, **drains; /* ids, in scene order */
    size_t gate_count, drain_count;
} level;

/* Whether there is a ball that a probe can fire, and a wall, gate or drain to fire it at. */
bool has_table(wg_world *world);

/* Reports its own failure. Close it whatever it returns, and before the world is destroyed. */
bool level_open(level *scene, wg_world *world, const char *title, const options *given);
void level_close(level *scene);

/* Loads an empty world with the scene, its ball launched as it is for this shot. */
wg_status level_launch(const level *scene, uint64_t shot, wg_world *world);

#endif
