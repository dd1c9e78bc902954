/* One shot of the soak of a game's own platforms: a few floors, and bodies of which waygate has
 * been told nothing. Up is +z. Lengths are in tiles, and `unit` is a tile in the engine's units. */
#ifndef TEST_LEVEL_SOAK_SHOT_H
#define TEST_LEVEL_SOAK_SHOT_H

#include "host.h"

#include <math.h>
#include <waygate/waygate.h>

enum {
    MOST_FLOORS = 4,
    MOST_TILES = 8,
    MOST_ACTORS = 4
};

#define GRAVITY 30.0

typedef enum fault {
    NO_FAULT,
    FELL_THROUGH,
    SLOWED, /* by a floor that it was under, or that the game's callback lets it through */
    DROP_FAILED,
    WRONG_QUERY,
    CALL_FAILED,
    FAULT_COUNT
} fault;

/* Tiles that meet end to end, from left to right, as seen from the origin of their body. */
typedef struct level_floor {
    void *body;
    int tile_count;
    wg_vec2 joints[MOST_TILES + 1];
    void *parts[MOST_TILES]; /* all the same for a chain */
    double radius;           /* of its capsules, which a ray in Box2D 2.4 ignores */
    wg_vec2 origin;
} level_floor;

typedef struct actor {
    void *body, *part; /* NULL while it is out of play */
    host_part_kind kind;
    wg_vec2 half; /* of its width and its height */
    bool tumbles;
    bool ghost; /* the game's callback refuses its contacts with floors */
    wg_motion before, after;

    /* The judge's memory. */
    bool above[MOST_FLOORS]; /* that floor must hold it */
    bool below[MOST_FLOORS]; /* it has been wholly under that floor, and cannot have landed since */
    double dropped_at;       /* the time of its last drop */
    bool flies;              /* nothing has touched it since */
    bool jostled;            /* another body may have touched it in the last step */
    int must_leave;          /* the floor that a drop has yet to take it through, or -1 */
} actor;

typedef struct level_tally {
    long steps, holds, free_crossings, drops, queries;
    long faults[FAULT_COUNT];
} level_tally;

typedef struct shot {
    const host_engine *host;
    uint64_t random;
    void *physics;
    wg_world *world;
    double unit, seconds, time;
    int floor_count;
    level_floor floors[MOST_FLOORS];
    actor actors[MOST_ACTORS];
    bool failed, verbose;
    level_tally *tally;
} shot;

/* level.c */
void build_level(shot *s);
void act(shot *s, actor *who);
wg_vec3 in_engine(const shot *s, double x, double z);
wg_motion motion_in_tiles(const shot *s, void *body);

/* The height of a floor's line, which is level beyond its ends. */
double height_of(const level_floor *floor, double x);

/* judge.c */
fault judge_step(shot *s, actor *who);
fault judge_queries(shot *s);
void forget(actor *who);
void note_place(actor *who, double distance);
void note_drop(shot *s, actor *who, const void *ground);

#endif
