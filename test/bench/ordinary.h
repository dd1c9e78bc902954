/* Ordinary scenes, described once for waygate and for the bare engines. */
#ifndef BENCH_ORDINARY_H
#define BENCH_ORDINARY_H

#include <waygate/waygate.h>

enum {
    MOST_PIECES = 1010
};

typedef struct piece {
    wg_shape shape;
    bool fixed;
    wg_vec3 size; /* a sphere or capsule is as wide as x */
    wg_vec3 position, velocity;
    double yaw, pitch; /* pitch is 0 on a plane */
    double friction, restitution;
} piece;

typedef struct scene {
    bool planar;
    wg_vec3 gravity;
    int count;
    piece pieces[MOST_PIECES];
} scene;

typedef struct runner {
    void *(*create)(const scene *plan);
    void (*frame)(void *game);
    void (*destroy)(void *game);
} runner;

/* As a game would use them: their own broad phase and solver settings, at one step a frame. */
extern const runner plain_chipmunk, plain_ode;

#endif
