/* The shooter lane, as waygate and each of its peers plays it. */
#ifndef BENCH_LANE_H
#define BENCH_LANE_H

#include <waygate/base.h>

WG_BEGIN_DECLS

typedef struct lane_wall {
    wg_vec2 from, to;
    double restitution;
} lane_wall;

enum {
    LANE_WALLS = 6
};
extern const lane_wall lane_walls[LANE_WALLS];
extern const lane_wall lane_gate; /* it lets balls go towards -Z */
#define LANE_GRAVITY 14.0
#define BALL_RADIUS 0.42
#define BALL_RESTITUTION 0.9
#define HALF_THICKNESS 0.05

typedef struct contender {
    const char *name;
    void *(*create)(void);
    void (*launch)(void *table, wg_vec2 position, wg_vec2 velocity);
    wg_vec2 (*frame)(void *table); /* runs 1/60 s, and gives the ball's position */
    void (*destroy)(void *table);
} contender;

extern const contender with_waygate, bare_chipmunk, fine_chipmunk, bare_box2d;

WG_END_DECLS

#endif
