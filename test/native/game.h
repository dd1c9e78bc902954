/* A game with an empty world of its own, on Chipmunk2D or ODE, that waygate is attached to. */
#ifndef TEST_NATIVE_GAME_H
#define TEST_NATIVE_GAME_H

#include "support.h"

#include <chipmunk/chipmunk.h>
#include <ode/ode.h>
#include <waygate/chipmunk.h>
#include <waygate/ode.h>

#define FRAME (1.0 / 60)

enum {
    CHIPMUNK,
    ODE,
    ENGINES
};

typedef struct game {
    wg_world *world;
    cpSpace *space; /* NULL on ODE */
    dWorldID physics;
    dSpaceID geoms;
    dJointGroupID contacts;
} game;

game game_open(int engine);

/* Loads a scene in which ' stands for ", and gives the engine its gravity. */
wg_status game_load(game *play, const char *scene);

/* Opens, loads and builds. */
game game_of(int engine, const char *scene);

/* Checks that the world leaves nothing behind in the engine. */
void game_close(game *play);

void game_step(game *play, double seconds);
void game_run(game *play, int frames);

int shape_count(const game *play);
void *shape_of(game *play, const char *name, size_t index);
void *body_of(game *play, const char *name);
wg_motion motion_named(game *play, const char *name);

/* As the engine itself has it. */
wg_vec3 engine_position(game *play, const char *name);

#endif
