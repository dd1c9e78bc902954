/* A pose over time, kept as the few keys from which straight lines give back all the others. */
#ifndef REPLAY_PATH_H
#define REPLAY_PATH_H

#include <waygate/base.h>

/* A key is a row of doubles. A path keeps the first `width` of these. */
enum {
    KEY_TIME = 0,
    KEY_POSITION = 1,
    KEY_ROTATION = 4,
    KEY_SOLID = 8,
    KEY_WIDTH = 9,
};

typedef struct path {
    double *keys;
    size_t count, capacity, width;
    double precision; /* how far a position may be off, at coarseness 1 */
    /* The slopes from the last key but one that pass near every sample since: a swinging door. */
    double low[KEY_WIDTH], high[KEY_WIDTH];
} path;

static inline double *path_key(const path *curve, size_t index) {
    return curve->keys + index * curve->width;
}

static inline wg_vec3 path_position(const path *curve, size_t index) {
    const double *position = path_key(curve, index) + KEY_POSITION;
    return (wg_vec3){position[0], position[1], position[2]};
}

/* Times never fall. False if memory is short. */
bool path_add(path *curve, const double *key, double coarseness);

/* The same for a key that was not travelled to. It is kept as a second key at one time. */
bool path_add_jump(path *curve, const double *key, double coarseness);

static inline bool path_jumps_to(const path *curve, size_t index) {
    return index && path_key(curve, index)[KEY_TIME] == path_key(curve, index - 1)[KEY_TIME];
}

/* Drops the keys that a greater coarseness can do without. */
void path_thin(path *curve, double coarseness);

/* Whether any key differs from the first, time aside. */
bool path_moves(const path *curve);

/* Whether any key has a rotation. */
bool path_turns(const path *curve);

/* The path has a key. Outside its time, it rests at that end. */
wg_vec3 path_position_at(const path *curve, double time);

#endif
