/** @file
 * The interface between the world and a physics engine that it owns. docs/backends.md walks through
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

/** What the world remembers of a body's contacts. A backend only passes it to wg_pair_impulse. */
typedef struct wg_warm_start wg_warm_start;

/** A body to add. The world fills it in. */
typedef struct wg_body_def {
    size_t size; /**< sizeof this struct */
    /** Its shape, which says what `radius` and `half_extent` mean.
     * - A sphere has `radius`, and a box `half_extent`.
     * - A capsule lies along Y, with the centres of its caps at +-half_extent.y. A planar backend
     *   gets none.
     * - A segment is a wall or a flap. It runs along X to +-half_extent.x, stands upright to
     *   +-half_extent.y, and is `radius` thick to each side. Its ends may be square or round. On a
     *   planar backend they are round, and it may move, since a capsule lying down is one too. */
    wg_shape shape;
    wg_motion_type motion_type; /**< what moves it */
    bool solid;          /**< false for a flap, which stays out of the engine until set_solid */
    wg_vec3 half_extent; /**< of a box, capsule or segment; see `shape` */
    double radius;       /**< of a sphere, capsule or segment */
    double mass;         /**< of a dynamic body */
    wg_vec3 inertia;     /**< about its own axes; a planar backend uses y */
    double friction;     /**< of its surface */
    double restitution;  /**< of its surface */
    wg_vec3 position;    /**< of its centre */
    wg_quat rotation;    /**< from its own axes to the world's */
    wg_entity gate;      /**< of a flap, which is WG_KINEMATIC if that gate has a carrier */
    const wg_warm_start *warm_start; /**< for wg_pair_impulse; it lasts as long as the body */
} wg_body_def;

/** Two bodies that may be touching as a step begins. */
typedef struct wg_pair {
    void *a;            /**< a dynamic body, as `add_body` gave it */
    void *b;            /**< the other body */
    double friction;    /**< of this contact: use it, and not the bodies' own */
    double restitution; /**< of this contact: use it, and not the bodies' own */
    double slop;        /**< overlap that is not worth pushing apart */
} wg_pair;

/** All that a pair's contact points give its `a` in one step, in world axes. */
typedef struct wg_impulse {
    wg_vec3 linear;  /**< the sum of the points' impulses */
    wg_vec3 angular; /**< about the centre of `a` */
} wg_impulse;

/** Optional, for a solver that starts from its last answer, which a tall stack needs. Call it in
 * `step`, with the `warm_start` of the pair's `a`. The impulse is the world's guess for this step:
 * share it among the points, solve, and overwrite it with their sum. Saves and snapshots keep it.
 * NULL if `warm_start` is, or if the pair is not in the array that the world passed. */
WG_API wg_impulse *wg_pair_impulse(const wg_warm_start *warm_start, const wg_pair *pair);

/** Gives each of a pair's contact points its share of that impulse; the shares add up to 1. `arms`
 * run from the centre of `a` to the points, and `normal` is a unit one, to either side. */
WG_API void wg_share_impulse(const wg_impulse *impulse, wg_vec3 normal, const wg_vec3 *arms,
                             size_t count, double *shares);

/** What a backend does for the world. Start it from wg_backend_init. */
typedef struct wg_backend {
    size_t size;         /**< sizeof this struct */
    const char *name;    /**< as scenes spell it; both strings must outlive the world */
    const char *version; /**< the engine's */
    void *user;          /**< passed to `create` */

    bool planar;       /**< simulates XZ only */
    bool exact_resume; /**< a step depends on nothing but what the world passed in for it */
    double max_travel; /**< the furthest that a step can move a body; INFINITY for no limit */

    /** Makes the engine's record for one world, or gives NULL. */
    void *(*create)(void *user);
    /** Frees that record. Every body has been removed by then, newest first. */
    void (*destroy)(void *engine);
    /** Makes a body, and gives the backend's record of it, or NULL. */
    void *(*add_body)(void *engine, const wg_body_def *def);
    /** Removes a body from the engine, and frees it. */
    void (*remove_body)(void *engine, void *body);

    /** Adds a flap to the engine or takes it out. Called only to change that. */
    void (*set_solid)(void *engine, void *flap, bool solid);

    /** Reads a body's pose and velocities. */
    void (*get_motion)(void *engine, void *body, wg_motion *motion);
    /** Sets a body's pose and velocities. */
    void (*set_motion)(void *engine, void *body, const wg_motion *motion);

    /** Pushes and turns a body, during the next step only. */
    void (*apply_force)(void *engine, void *body, wg_vec3 force, wg_vec3 torque);

    /** Finds contacts where the bodies are now, changes velocities, and then moves each body by its
     * new velocity. A contact ends the step parting at its restitution times the speed at which it
     * was closing before forces acted. Only the listed pairs collide, which is how a flap lets one
     * ball through. Their order is the same in a resumed run. Returns false if memory is short. */
    bool (*step)(void *engine, double seconds, const wg_pair *pairs, size_t pair_count);

    /** Why the engine in this program is not the build that the adapter needs, or NULL if it is.
     * The world asks before anything else, and refuses with that text. Optional. */
    const char *(*mismatch)(void);

    /** Called in place of `create` when the world has a game's allocator, which outlives the
     * engine. Optional. */
    void *(*create_with)(void *user, const wg_allocator *allocator);
} wg_backend;

/** Fills in a backend that has no functions, three dimensions and no limit on travel. `size` is
 * sizeof *backend. */
WG_API void wg_backend_init(wg_backend *backend, size_t size);

WG_END_DECLS

#endif
