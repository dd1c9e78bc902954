/* A player of modest skill: it flips at whatever is about to reach a flipper. */
#include "pinball.h"

static bool should_flip(const pinball *self, const ball *coming, int side) {
    cpVect velocity = cpBodyGetVelocity(coming->body);
    cpVect soon = cpvadd(cpBodyGetPosition(coming->body), cpvmult(velocity, 0.03));
    cpVect pivot = flipper_span(&self->table, side).a;
    double inwards = (soon.x - pivot.x) * (side == LEFT ? 1 : -1);
    /* Each ball is struck at another place along the flipper, so that play does not loop. */
    double wait = 0.6 + 0.12 * (double)((self->score / 10 + self->balls_made) % 11);
    return inwards > wait && inwards < FLIPPER_LENGTH + BALL_RADIUS &&
           soon.y > pivot.y + 0.57 * inwards - 1.9 && soon.y < pivot.y + 2;
}

actions pinball_self_play(void *state) {
    const pinball *self = state;
    if (pinball_over(self))
        return ACTION(NEW_GAME);
    actions keys = pinball_wants_pull(self) ? ACTION(PLUNGE) : 0;
    for (int i = 0; i < self->ball_count; i++) {
        if (should_flip(self, &self->balls[i], LEFT))
            keys |= ACTION(FLIP_LEFT);
        if (should_flip(self, &self->balls[i], RIGHT))
            keys |= ACTION(FLIP_RIGHT);
    }
    return keys;
}
