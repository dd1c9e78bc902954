/* Pinball: a game with a physics world of its own, which attaches waygate for its gates. */
#ifndef PINBALL_H
#define PINBALL_H

#include "app.h"
#include "table.h"

enum {
    FLIP_LEFT,
    FLIP_RIGHT,
    PLUNGE,
    ADD_BALL,
    HOLD_GATES,
    NEW_GAME
};
enum {
    MAX_BALLS = 6,
    BALLS_PER_GAME = 3,
    TRAIL_LENGTH = 14
};
enum {
    SHOOTER_GATE = LANES,
    ORBIT_GATE,
    GATES
}; /* the top lanes' gates come first */

typedef struct ball {
    cpBody *body;
    wg_entity entity;
    cpVect trail[TRAIL_LENGTH]; /* newest first */
} ball;

typedef struct pinball {
    table table;
    wg_world *world;
    event_log *log;
    wg_entity gates[GATES];
    ball balls[MAX_BALLS];
    int ball_count;
    int balls_made;    /* numbers their names */
    int balls_waiting; /* to be served when the shooter lane is clear */
    int turn;          /* from 1; past BALLS_PER_GAME the game is over */
    long score, best_score;
    bool lit[LANES];
    bool targets_hit[TARGETS];
    bool gates_held;
    uint32_t random;
    double launch_pull; /* how far the machine or self-play draws the plunger */
} pinball;

extern const game pinball_game;

bool pinball_over(const pinball *self);

/* Whether to hold the plunger back now, so as to launch the ball that is on it. */
bool pinball_wants_pull(const pinball *self);

actions pinball_self_play(void *state);
void pinball_draw(void *state, SDL_Renderer *renderer);

#endif
