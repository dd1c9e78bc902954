/* The interface between the world and a physics engine. docs/backends.md walks through it.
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

/* What `get_shapes` describes a body to. */
typedef struct wg_outline wg_outline;

/* Two bodies that may be touching as a step begins. */
typedef struct wg_pair {
    void *a; /* always dynamic */
    void *b;
    double friction, restitution; /* of this contact: use them, not the two bodies' own */
    double slop;                  /* overlap that is not worth pushing apart */
} wg_pair;

/* What an adapter has built in a game's engine. A fixed shape has no body of its own. */
typedef struct wg_native {
    void *shape;
    void *body; /* as wg_bind takes it */
} wg_native;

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

    /* The rest serves wg_attach, where the game steps and `create` and `step` are not used. There,
     * `add_body` makes only flaps, and every other body is the game's, as given to wg_bind. */

    /* Whether the engine is inside a step or a query, and cannot be changed. The world itself
     * refuses a call from a handler that its own change to the engine set off. */
    bool (*locked)(void *engine);

    /* Lets one body through a flap, or stops doing so. Called only to change that, and undone
     * before a flap is removed or a body unbound. Returns false if memory is short. An adapter that
     * asks wg_flap_stops for every pair may give `wake` in its place. */
    bool (*exempt)(void *engine, void *flap, void *body, bool exempt);

    /* The shift that would free a body from the game's walls, flaps aside, however deep it is in
     * them, and wherever set_motion has just put it. Optional, but without it a ball can get round
     * a gate's end inside a wall. */
    wg_vec3 (*push_out)(void *engine, void *body);

    /* Why the engine in this program is not the build that the adapter needs, or NULL if it is. The
     * world asks before anything else, and refuses with that text. Optional; owned or attached. */
    const char *(*mismatch)(void);

    /* Called in place of `create` when the world has a game's allocator, which outlives the engine.
     * Optional. */
    void *(*create_with)(void *user, const wg_allocator *allocator);

    /* Three optional functions serve wg_build_bodies. This one adds a shape: at the def's pose if
     * it is fixed, or else turned by the def's rotation on `native->body`, which it first makes at
     * `start` if that is NULL. A `native->shape` on entry is about to be removed, and passes on its
     * filter and user data. Returns false, with nothing changed, if memory is short. */
    bool (*build)(void *engine, const wg_body_def *def, const wg_motion *start, wg_native *native);

    /* Removes and frees the shape, and the body unless it is NULL, and wakes what rests on it.
     * `more` counts the shapes that are about to follow it. */
    void (*unbuild)(void *engine, wg_native native, size_t more);

    /* Sets a built body's velocities, and in three dimensions its position, without waking it. */
    void (*adjust)(void *engine, void *body, const wg_motion *motion);

    /* The rest serves wg_attach too, and is optional. */

    /* Describes a body's solid shapes by wg_outline_add, leaving out sensors and disabled ones.
     * Given a flap, also leaves out those that the engine's filters, or the flap's being a sensor,
     * keep from it; exemptions play no part. Without this, a body is a sphere on its origin. */
    void (*get_shapes)(void *engine, void *body, void *flap, wg_outline *outline);

    /* Gives a carried flap, solid or not, the pose of its centre and the velocity and spin that
     * its riders must feel. The engine may move it by those until the next call, which comes with
     * every update in which the flap moves or stops. Without this, such a flap is made anew. */
    void (*move_flap)(void *engine, void *flap, const wg_motion *motion);

    /* Wakes a body, because a flap that it may be resting on no longer stops it. */
    void (*wake)(void *engine, void *body);

    /* With 0, `exempt` is told of every ball at every solid flap. Otherwise it is told only of
     * those within this gap, beyond their own size and two frames' travel. That will do if the
     * engine finds contacts before it moves bodies, or if the adapter also asks wg_flap_stops. */
    double exempt_within;

    /* The restitution of a contact. Without this, it is the product of the two. */
    double (*mix_restitution)(double body, double flap);

    /* As `locked`, for an engine that locks its parts apart: whether this bound body's part is. */
    bool (*body_locked)(void *engine, void *body);

    /* Every `body` here points to a 64-bit id, which the world copies when it is bound. The
     * pointer that a function is given lasts only for that call. */
    bool body_ids;
} wg_backend;

/* No functions, three dimensions and no limit on travel. `size` is sizeof *backend. */
WG_API void wg_backend_init(wg_backend *backend, size_t size);

/* What follows is for adapters that attach to a game's engine, as chipmunk.h and ode.h do. */

/* Borrows the game's engine. On success the world owns `engine`, the adapter's record of it, and
 * passes it to `destroy` in the end. A world attaches once. */
WG_API wg_status wg_attach(wg_world *world, const wg_backend *backend, void *engine);

/* Makes a body of the game's the entity's own. The radius counts only if `get_shapes` finds
 * nothing. The restitution is for a ball that is put back. */
WG_API wg_status wg_bind(wg_world *world, wg_entity entity, void *body, double radius,
                         double restitution);

/* Unbind an entity, or remove it, before the game frees its body. */
WG_API wg_status wg_unbind(wg_world *world, wg_entity entity);

/* The `engine` given to wg_attach, if the world is attached through a backend of this name. */
WG_API void *wg_attached_engine(const wg_world *world, const char *name);

/* What `add_body` returned for this gate's flap. */
WG_API wg_status wg_get_flap_body(wg_world *world, wg_entity gate, void **flap);

/* The same for every flap in turn, and then NULL. *cursor starts at 0. */
WG_API void *wg_next_flap_body(const wg_world *world, size_t *cursor);

/* Whether this gate's flap is to collide with a body, bound or not, as of the last update or edit.
 * It changes nothing and never calls the engine, so it suits a filter that runs inside a step. */
WG_API bool wg_flap_stops(const wg_world *world, wg_entity gate, const void *body);

/* Adds a sphere, in the frame that `get_motion` gives the body. A convex shape is the spheres at
 * its corners: one for a circle, two for a capsule, eight of radius 0 for a box. Include any skin
 * that the engine keeps round a shape. On a planar engine y is 0. */
WG_API void wg_outline_add(wg_outline *outline, wg_vec3 center, double radius);

/* Records an adapter's error for wg_error, and returns `status`. */
WG_API wg_status wg_report(wg_world *world, wg_status status, const char *message);

WG_END_DECLS

#endif
