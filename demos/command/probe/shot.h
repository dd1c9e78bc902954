/* One shot, in a world of its own, from its launch to its outcome. */
#ifndef PROBE_SHOT_H
#define PROBE_SHOT_H

#include "level.h"

typedef enum outcome {
    DRAINED,
    RETURNED,
    STUCK,
    ESCAPED,
    RUNNING,
    OUTCOMES,
    BACKWARDS = OUTCOMES /* a fault of a gate, and no shot's outcome */
} outcome;

const char *outcome_name(outcome ending);

typedef struct shot {
    uint64_t serial;
    int64_t frames; /* 0 for no shot */
    outcome ending;
    wg_vec3 place; /* where it ended, or for an escape where it got out */
    bool warned;   /* its world raised a warning that loading did not */
} shot;

/* A NULL function is skipped. */
typedef struct shot_watcher {
    void *user;
    void (*moved)(void *user, wg_vec3 from, wg_vec3 to); /* once a frame */
    void (*met_gate)(void *user, size_t gate, bool crossed);
    bool shows_warnings;
} shot_watcher;

enum {
    SHOT_ERROR_SIZE = 1024
};

/* Safe on any thread. On a failure, `error` has the cause. */
bool shot_fire(const level *scene, uint64_t serial, const shot_watcher *watcher, shot *fired,
               char error[SHOT_ERROR_SIZE]);

#endif
