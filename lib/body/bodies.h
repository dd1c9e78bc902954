/* The engine, and the world's record of what is in it. */
#ifndef WG_BODY_BODIES_H
#define WG_BODY_BODIES_H

#include "geometry/tree.h"
#include "store/store.h"
#include <waygate/adapter.h>

typedef struct wg_collider wg_collider;

typedef struct wg_bodies {
    wg_context *context;
    wg_store *store;

    wg_backend backend; /* of an owned engine */
    wg_adapter adapter; /* of an attached one */
    void *engine;       /* NULL with neither */
    bool attached, planar;
    unsigned engine_calls; /* ours that are under way: each may run the game's handlers */
    bool shares_engine;    /* with the world that it is being loaded into, which destroys it */

    wg_vec3 gravity;
    double max_speed;
    size_t wall_count;

    /* Derived by wg_bodies_rebuild. */
    WG_LIST(wg_body *) movers;    /* dynamic, kinematic and bound bodies, in scene order */
    WG_LIST(wg_node *) posed;     /* other balls and racers, and moving floors that are left out */
    WG_LIST(wg_entity) active;    /* the nodes of both, by ids that outlast a removal */
    wg_entity first_idle;         /* the first of the other nodes that has a Physics */
    WG_LIST(wg_collider *) fixed; /* see fixed.h */
    wg_tree fixed_tree;
    size_t fixed_settled; /* how many of them are under its first root */
    size_t fixed_checked; /* how many have been looked over for warnings */
    double simulation_hz;
} wg_bodies;

static inline bool wg_is_planar(const wg_bodies *bodies) {
    return bodies->planar;
}

/* NULL without an engine. */
static inline const char *wg_engine_name(const wg_bodies *bodies) {
    return bodies->attached ? bodies->adapter.name : bodies->engine ? bodies->backend.name : NULL;
}

/* The game's engine is in the middle of a step, a query or a change. */
static inline bool wg_is_locked(const wg_bodies *bodies) {
    return bodies->engine_calls ||
           (bodies->adapter.locked && bodies->adapter.locked(bodies->engine));
}

/* The engine may run the game's handlers, and the world is locked to them meanwhile. */
#define WG_CALL_ENGINE(bodies, function, ...)                                                      \
    ((bodies)->engine_calls++, (bodies)->adapter.function((bodies)->engine, __VA_ARGS__),          \
     (void)(bodies)->engine_calls--)

/* Brings the lists, the tree and the engine's bodies up to date. */
wg_status wg_bodies_rebuild(wg_bodies *bodies);

/* Takes every body and wall out of the engine, until the next rebuild. */
void wg_bodies_leave_engine(wg_bodies *bodies);
void wg_bodies_free(wg_bodies *bodies);

/* Does nothing unless the world owns an engine. */
wg_status wg_collider_add(wg_bodies *bodies, wg_collider *collider, const wg_body_def *def);

/* Takes a collider out of the engine and the tree, until the next wg_prepare. */
void wg_collider_drop(wg_bodies *bodies, wg_collider *collider);

#endif
