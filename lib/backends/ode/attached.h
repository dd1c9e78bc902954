/* The parts of the adapter for an ODE world that the game owns. */
#ifndef WG_ODE_ATTACHED_H
#define WG_ODE_ATTACHED_H

#include "shared.h"

#include <stdatomic.h>

typedef struct wg_ode_flap {
    dGeomID geom;
    dBodyID body; /* kinematic, so that riders feel its motion. Only a carried flap is on it */
    double friction, restitution;
    struct wg_ode_flap *next_spare;
} wg_ode_flap;

/* A contact that wg_ode_should_collide allowed. The game may have freed both since. */
typedef struct wg_ode_touch {
    wg_handle body, platform;
} wg_ode_touch;

typedef struct wg_ode_host {
    const wg_allocator *allocator;
    wg_world *waygate;
    dWorldID world;
    dSpaceID space;
    const dBodyID *first_body; /* the head of the world's own list */
    dGeomID probe;             /* a plane in no space */
    unsigned long category, collide;
    wg_ode_flap *spare_flaps;
    dGeomID retired; /* see wg_ode_retire */

    wg_ode_touch *touches;     /* since the last update */
    atomic_size_t touch_count; /* it goes on rising when there is no more room */
    size_t touch_room;
} wg_ode_host;

/* A geom with no body stands in for one, under its own address plus one. */
static inline wg_handle handle_of(const void *body_or_geom) {
    return (uintptr_t)body_or_geom;
}

static inline void *pointer_of(wg_handle handle) {
    return (void *)(uintptr_t)(handle & ~(wg_handle)1); /* NOLINT(performance-no-int-to-ptr) */
}

static inline bool is_bare_geom(wg_handle handle) {
    return handle & 1;
}

static inline dSpaceID wg_ode_outermost(dSpaceID space) {
    while (space && dGeomGetSpace((dGeomID)space))
        space = dGeomGetSpace((dGeomID)space);
    return space;
}

/* NULL, with the cause in wg_error, unless the world is attached to ODE. */
wg_ode_host *wg_ode_game_of(wg_world *world, wg_status *status);

/* Reports a world that is not attached, or a body that is not in its ODE world. */
wg_status wg_ode_check_body(wg_world *world, dBodyID body);

/* private.c. A space is locked if it or any space around it is in a query. */
bool wg_ode_shows_locks(void);
bool wg_ode_is_locked(dSpaceID space);

/* NULL if the world's list of bodies is not where it is expected. */
const dBodyID *wg_ode_find_bodies(dWorldID world);
dBodyID wg_ode_next_body(dBodyID body);

/* leaving.c. Wakes the bodies whose bounds meet the geom's, or all of them if it is NULL. */
void wg_ode_wake_near(const wg_ode_host *game, dGeomID geom);

/* Takes a geom out of its space for good. It is destroyed in the next update. */
void wg_ode_retire(wg_ode_host *game, dGeomID geom);
void wg_ode_destroy_retired(wg_ode_host *game);

/* flaps.c */
void wg_ode_free_flaps(wg_ode_host *game);

/* one_way.c. Returns false if memory is short. */
bool wg_ode_make_room(wg_ode_host *game, size_t touches);

/* The rest is for wg_adapter. */
wg_status wg_ode_report_step(void *engine, bool bodies);
void *wg_ode_add_flap(void *engine, const wg_body_def *def, wg_handle *shape, wg_handle *body);
void wg_ode_remove_flap(void *engine, void *handle);
void wg_ode_set_solid(void *engine, void *handle, bool solid);
void wg_ode_move_flap(void *engine, void *handle, const wg_motion *motion);
bool wg_ode_touches(void *engine, wg_handle body, wg_handle platform);
void wg_ode_get_shapes(void *engine, wg_handle body, wg_handle against, wg_outline *outline);
wg_vec3 wg_ode_push_out(void *engine, wg_handle body);
bool wg_ode_build(void *engine, const wg_body_def *def, const wg_motion *start, wg_native *native);
void wg_ode_unbuild(void *engine, wg_native native, size_t more);
void wg_ode_adjust(void *engine, wg_handle body, const wg_motion *motion);

#endif
