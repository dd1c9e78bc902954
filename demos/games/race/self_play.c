/* A player with a person's limits, to show that the keys are enough: it sees only the pointer to
 * the next gate, judges it roughly, and acts on it a moment later. */
#include "race.h"

enum {
    REACTION_TICKS = 15
};

/* `angle` is how far the gate is towards `action`, in radians. */
static actions steer(float angle, int action, uint32_t *random) {
    angle += 0.08F * (next_random(random) - 0.5F);
    if (fabsf(angle) < 0.14F)
        return 0;
    return ACTION(angle > 0 ? action : action + 1);
}

static actions decide(race *self) {
    wg_entity player = self->ships[0].entity;
    wg_progress progress = progress_of(self->world, player);
    if (progress.completed)
        return 0;
    if (progress.missed && !(self->self_play.decided & ACTION(RESPAWN))) {
        wg_waypoint gate;
        must(self->world, wg_get_waypoint(self->world, progress.gate, &gate));
        if (glms_vec3_dot(from_wg(gate.forward), from_wg(progress.direction)) < 0)
            return ACTION(RESPAWN);
    }
    versors to_ship = glms_quat_conjugate(pose_of(self->world, player).rotation);
    vec3s seen = glms_quat_rotatev(to_ship, from_wg(progress.direction));
    return (seen.z > 0.7F ? ACTION(THRUST) : 0) |
           steer(atan2f(seen.x, seen.z), TURN_LEFT, &self->self_play.random) |
           steer(atan2f(seen.y, hypotf(seen.x, seen.z)), NOSE_UP, &self->self_play.random);
}

actions race_self_play(void *state) {
    race *self = state;
    if (self->self_play.ticks++ % REACTION_TICKS == 0) {
        self->self_play.held = self->self_play.decided;
        self->self_play.decided = decide(self);
    }
    return self->self_play.held;
}
