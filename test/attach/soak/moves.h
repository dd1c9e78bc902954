/* What the game does to a shot at random: launches, teleports and edits. */
#ifndef TEST_SOAK_MOVES_H
#define TEST_SOAK_MOVES_H

#include "shot.h"

typedef struct shot {
    const host_engine *host;
    shot_plan plan;
    uint64_t random;
    bool verbose, failed, in_step;
    soak_tally *tally;

    void *physics, *lane, *bodies[MOST_BALLS];
    wg_motion lane_motion; /* as the last step began */
    wg_world *world;
    wg_entity carrier, gates[MOST_GATES], spare_gate, balls[MOST_BALLS];
    ball_record records[MOST_BALLS];
} shot;

/* Whether the call worked. Only a call from a callback may find the engine locked. */
bool worked(shot *s, wg_status status);

wg_motion engine_motion(const shot *s, void *body);
ball_sight sight_of(const shot *s, int ball);

/* Anywhere in the lane; or standing on the row, as a character is spawned; or close to it. */
wg_motion draw_place(shot *s, int index);

/* Between wg_update and the next step. */
void act(shot *s);

/* A host_action, on a shot. */
void edit_from_callback(void *data);

#endif
