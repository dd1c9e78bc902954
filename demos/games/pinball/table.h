/* The table: a plain Chipmunk2D space that knows nothing of waygate.
 * X runs to the right and Y towards the player. Shapes stand on the table at [x, z] = [x, y]. */
#ifndef PINBALL_TABLE_H
#define PINBALL_TABLE_H

#include <chipmunk/chipmunk.h>
#include <stdbool.h>

#define BALL_RADIUS 0.42
#define RAIL_RADIUS 0.13
#define BUMPER_RADIUS 1.15
#define FLIPPER_RADIUS 0.33
#define FLIPPER_LENGTH 2.9

#define TABLE_LEFT (-10.0)
#define TABLE_RIGHT 11.4
#define TABLE_BOTTOM 17.5 /* a ball beyond this has drained */
#define SHOOTER_LEFT 10.0
#define PLUNGER_Y 14.5
#define ARCH_CENTER cpv(0.7, -9)
#define ARCH_RADIUS 10.7

enum {
    LEFT,
    RIGHT
};
enum {
    LANES = 4,
    BUMPERS = 3,
    TARGETS = 3,
    KICKERS = BUMPERS + 2 + TARGETS,
    MAX_RAILS = 96
};

typedef struct segment {
    cpVect a, b;
} segment;

typedef enum kicker_kind {
    BUMPER,
    SLINGSHOT,
    TARGET
} kicker_kind;

/* Something that throws the ball back, and scores. */
typedef struct kicker {
    kicker_kind kind;
    segment face; /* a bumper's has no length */
    bool hit;     /* set by the table, for the rules to clear */
    double flash; /* 1 at a hit, fading to 0 */
} kicker;

typedef struct table_input {
    bool flip[2];
    bool pull;
} table_input;

typedef struct table {
    cpSpace *space;
    cpBody *flippers[2];
    cpBody *plunger;
    double release_speed; /* of the plunger, on its way back up */
    segment rails[MAX_RAILS];
    int rail_count;
    kicker kickers[KICKERS]; /* bumpers, slingshots, targets */
    segment shooter_exit, orbit_exit, lanes[LANES];
} table;

/* `self` must not move afterwards. */
void table_build(table *self);
void table_destroy(table *self);

/* Keep `seconds` fixed and short: at most 1/480 s, in which no ball travels half its radius. */
void table_step(table *self, table_input input, double seconds);

/* A new ball, just above the plunger. */
cpBody *table_add_ball(table *self);
void table_remove_ball(table *self, cpBody *ball);

/* From 0 at rest to 1. */
double plunger_pull(const table *self);

segment flipper_span(const table *self, int side);

/* The corner behind a slingshot's face. */
cpVect slingshot_heel(const kicker *slingshot);

#endif
