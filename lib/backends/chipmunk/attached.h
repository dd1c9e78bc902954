/* The adapter's record of a space that the game owns. */
#ifndef WG_CHIPMUNK_ATTACHED_H
#define WG_CHIPMUNK_ATTACHED_H

#include "sieve.h"

#include <waygate/adapter.h>

/* What one body did in the last step, which the engine forgets by the end of it. */
typedef struct wg_chipmunk_move {
    const cpBody *body; /* to compare, never to follow */
    cpVect velocity;    /* that moved it, before the solver changed it */
    cpVect bias; /* that will undo its overlaps in the next step, which clears it before we look */
    cpFloat spin_bias;
    bool paused;      /* only the bias will move it */
    cpVect paused_at; /* its centre of mass */
} wg_chipmunk_move;

/* A contact with a platform that the game's handler refused in the last step. */
typedef struct wg_chipmunk_veto {
    const cpShape *a, *b;
} wg_chipmunk_veto;

typedef struct wg_chipmunk_game {
    cpSpace *space;
    wg_world *world;
    const wg_allocator *allocator;
    cpShapeFilter flap_filter;
    cpCollisionType flap_type;

    wg_sieve sieve;
    wg_chipmunk_move *moves;
    wg_chipmunk_veto *vetoes;
    int move_count, veto_count;
    int room; /* in each of the two. A step may not allocate, so updates keep some to spare */
} wg_chipmunk_game;

static inline wg_handle handle_of(const void *body_or_shape) {
    return (uintptr_t)body_or_shape;
}

static inline void *pointer_of(wg_handle handle) {
    return (void *)(uintptr_t)handle; /* NOLINT(performance-no-int-to-ptr) */
}

/* In a body's private list, which the engine's own calls can only visit whole. */
static inline const cpConstraint *next_joint(const cpConstraint *joint, const cpBody *body) {
    return joint->a == body ? joint->next_a : joint->next_b;
}

/* As yaw_of, from the sine and cosine that the body holds already, at a third of the cost. The half
 * angle's sign follows the body's whole turns. */
static inline wg_quat body_rotation(const cpBody *body) {
    cpVect turn = cpBodyGetRotation(body);
    double angle = cpBodyGetAngle(body);
    double turns = fabs(angle) < 1e15 ? fabs(angle) * (0.5 / CP_PI) : 0;
    bool odd = (int64_t)(turn.x >= 0 ? turns + 0.5 : turns) & 1;
    double larger = sqrt((1 + fabs(turn.x)) / 2);
    larger = odd != (turn.x < 0 && angle < 0) ? -larger : larger;
    double other = turn.y / (2 * larger);
    return turn.x >= 0 ? (wg_quat){0, 0 - other, 0, larger} : (wg_quat){0, -larger, 0, other};
}

static inline wg_vec3 body_position(const cpBody *body) {
    return from_plane(cpBodyGetPosition(body));
}

/* NULL, with the cause in wg_error, unless the world is attached to a space. */
wg_chipmunk_game *wg_chipmunk_game_of(wg_world *world, wg_status *status);

/* Reports a world that is not attached, or a body that is not in its space. */
wg_status wg_chipmunk_check_body(wg_world *world, const cpBody *body);

/* Starts to follow the space's steps, or goes on doing so. Returns false if memory is short. */
bool wg_chipmunk_watch(wg_chipmunk_game *game);
void wg_chipmunk_unwatch(wg_chipmunk_game *game);

/* Whether the engine would let these two collide, as far as the last step showed. */
bool wg_chipmunk_may_collide(const wg_chipmunk_game *game, const cpShape *a, const cpShape *b);

/* Clears the velocity with which the engine undoes an overlap, and the adapter's note of it. */
void wg_chipmunk_clear_bias(wg_chipmunk_game *game, cpBody *body);

/* For wg_adapter. */
wg_status wg_chipmunk_report_step(void *engine, bool bodies);
bool wg_chipmunk_pause(void *engine, wg_handle body, wg_vec3 velocity);
void *wg_chipmunk_add_flap(void *engine, const wg_body_def *def, wg_handle *shape, wg_handle *body);
void wg_chipmunk_remove_flap(void *engine, void *handle);
void wg_chipmunk_set_solid(void *engine, void *handle, bool solid);
void wg_chipmunk_move_flap(void *engine, void *handle, const wg_motion *motion);

#endif
