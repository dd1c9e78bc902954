/* A game on the_host(), whose platforms are waygate's or a pre-solve callback's. Every length that
 * these functions take or give is in tiles. */
#ifndef TEST_STAGE_H
#define TEST_STAGE_H

#include "host.h"
#include "level.h"

#define FRAME (1.0 / 60)
#define HERO_RADIUS 0.4
#define HERO_HEIGHT 1.75
#define RUNNING 7.0 /* tiles a second */

typedef struct stage_options {
    bool waygate;
    bool mover;   /* the hero is a character controller */
    double scale; /* the engine's units in a tile */
} stage_options;

typedef struct stage {
    const host_engine *host;
    void *physics;
    void *ground;    /* a static body for the tiles */
    wg_world *world; /* NULL for the callback */
    double scale;
} stage;

typedef enum actor_kind {
    HERO,  /* a capsule that never turns */
    ENEMY, /* a unit box that never turns */
    CRATE
} actor_kind;

typedef struct actor {
    actor_kind kind;
    void *body;
    int floor; /* the tile that must hold it, or NO_TILE */
} actor;

stage open_stage(stage_options options);
void close_stage(stage *game);

/* Ends the program on an error. */
void must(const stage *game, wg_status status);

/* A solid part: a segment on a plane, and a thin box in three dimensions. */
void *add_tile(const stage *game, void *body, level_tile tile);
void make_one_way(const stage *game, void *part);
void add_tiles(const stage *game, const level *map);
void *add_lift(const stage *game, wg_vec2 position, double half_width);

actor add_actor(const stage *game, actor_kind kind, wg_vec2 feet);
void place_actor(const stage *game, actor *who, wg_vec2 feet, wg_vec2 velocity);
void drop_actor(const stage *game, actor *who);
wg_vec2 feet_of(const stage *game, const actor *who);

/* Call it after every step. Gives true if the actor has just fallen through its floor. */
bool track_floor(const stage *game, const level *map, actor *who);

wg_vec2 position_of(const stage *game, void *body);
wg_vec2 velocity_of(const stage *game, void *body);
void steer(const stage *game, void *body, wg_vec2 velocity);

/* One step of a `stage`, and its update. */
void step_stage(void *data);

#endif
