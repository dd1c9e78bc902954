/* The interface between the world and a physics engine that it owns. docs/backends.md walks through
 * it.
 *
 * The world keeps all state, chooses the length of each step and finds what touches. A backend
 * solves contacts and moves bodies. One engine step is:
 *
 *     set_motion, then apply_force   for every moving body (gravity arrives as a force)
 *     step
 *     get_motion                     for every moving body
 *
 * Every value that a backend receives is finite and in range. A planar backend receives only
 * rotations about Y and shapes that are already flattened; it may ignore all else along Y. */
#ifndef WAYGATE_BACKEND_H
#define WAYGATE_BACKEND_H

#include <waygate/components.h>
#include <waygate/memory.h>

WG_BEGIN_DECLS

typedef struct wg_warm_start wg_warm_start;

/* A body to add. The world fills it in. */
typedef struct wg_body_def {
    size_t size;
    /* SPHERE   `radius`.
     * BOX      `half_extent`.
     * CAPSULE  Along Y, with its cap centres at +-half_extent.y. Never on a planar backend.
     * SEGMENT  A wall or flap: along X to +-half_extent.x, upright to +-half_extent.y, and
     *          `radius` thick to each side. Its ends may be square, or rounded by `radius`.
     *          On a planar backend it is rounded, and may move: a capsule lying down. */
    wg_shape shape;
    wg_motion_type motion_type;
    bool solid; /* false for a flap, which stays out of the engine until set_solid */
    wg_vec3 half_extent;
    double radius;
    double mass;     /* of a dynamic body */
    wg_vec3 inertia; /* about its own axes; a planar backend uses y */
    double friction, restitution;
    wg_vec3 position;
    wg_quat rotation;
    wg_entity gate; /* of a flap, which is WG_KINEMATIC if that gate has a carrier */
    const wg_warm_start *warm_start; /* for wg_pair_impulse; it lasts as long as the body */
} wg_body_def;

/* Two bodies that may be touching as a step begins. */
typedef struct wg_pair {
    void *a; /* always dynamic */
    void *b;
    double friction, restitution; /* of this contact: use them, not the two bodies' own */
    double slop;                  /* overlap that is not worth pushing apart */
} wg_pair;

/* All that a pair's contact points give its `a` in one step, in world axes. */
typedef struct wg_impulse {
    wg_vec3 linear;
    wg_vec3 angular; /* about the centre of `a` */
} wg_impulse;

/* Optional, for a solver that starts from its last answer, which a tall stack needs. Call it in
 * `step`, with the `warm_start` of the pair's `a`. The impulse is the world's guess for this step:
 * share it among the points, solve, and overwrite it with their sum. Saves and snapshots keep it.
 * NULL if `warm_start` is, or if the pair is not in the array that the world passed. */
WG_API wg_impulse *wg_pair_impulse(const wg_warm_start *warm_start, const wg_pair *pair);

/* Gives each of a pair's contact points its share of that impulse; the shares add up to 1. `arms`
 * run from the centre of `a` to the points, and `normal` is a unit one, to either side. */
WG_API void wg_share_impulse(const wg_impulse *impulse, wg_vec3 normal, const wg_vec3 *arms,
                             size_t count, double *shares);

typedef struct wg_backend {
    size_t size;
    const char *name;    /* as scenes spell it; both strings must outlive the world */
    const char *version; /* the engine's */
    void *user;          /* passed to `create` */

    bool planar;       /* simulates XZ only */
    bool exact_resume; /* a step depends on nothing but what the world passed in for it */
    double max_travel; /* the furthest that a step can move a body; INFINITY for no limit */

    /* Each returns NULL on failure. `destroy` comes after every body has been removed, newest
     * first. */
    void *(*create)(void *user);
    void (*destroy)(void *engine);
    void *(*add_body)(void *engine, const wg_body_def *def);
    void (*remove_body)(void *engine, void *body);

    /* Adds a flap to the engine or takes it out. Called only to change that. */
    void (*set_solid)(void *engine, void *flap, bool solid);

    void (*get_motion)(void *engine, void *body, wg_motion *motion);
    void (*set_motion)(void *engine, void *body, const wg_motion *motion);

    /* Acts during the next step only. */
    void (*apply_force)(void *engine, void *body, wg_vec3 force, wg_vec3 torque);

    /* Finds contacts where the bodies are now, changes velocities, and then moves each body by its
     * new velocity. A contact ends the step parting at its restitution times the speed at which it
     * was closing before forces acted. Only the listed pairs collide, which is how a flap lets one
     * ball through. Their order is the same in a resumed run. Returns false if memory is short. */
    bool (*step)(void *engine, double seconds, const wg_pair *pairs, size_t pair_count);

    /* Why the engine in this program is not the build that the adapter needs, or NULL if it is. The
     * world asks before anything else, and refuses with that text. Optional. */
    const char *(*mismatch)(void);

    /* Called in place of `create` when the world has a game's allocator, which outlives the engine.
     * Optional. */
    void *(*create_with)(void *user, const wg_allocator *allocator);
} wg_backend;

/* No functions, three dimensions and no limit on travel. `size` is sizeof *backend. */
WG_API void wg_backend_init(wg_backend *backend, size_t size);

WG_END_DECLS

#endif
