/* The parts of the adapter for an ODE world that the game owns. */
#ifndef WG_ODE_ATTACHED_H
#define WG_ODE_ATTACHED_H

#include "shared.h"

typedef struct wg_ode_flap {
    dGeomID geom;
    dBodyID body; /* kinematic, so that riders feel its motion. Only a carried flap is on it */
    wg_entity gate;
    double friction, restitution;
    struct wg_ode_flap *next_spare;
} wg_ode_flap;

typedef struct wg_ode_host {
    const wg_allocator *allocator;
    dWorldID world;
    dSpaceID space;
    dGeomID probe; /* a plane in no space */
    unsigned long category, collide;
    wg_ode_flap **flaps; /* by their geoms' addresses */
    size_t flap_count;
    wg_ode_flap *spare_flaps;
} wg_ode_host;

/* lock.c. A space is locked if it or any space around it is in a query. */
bool wg_ode_shows_locks(void);
bool wg_ode_is_locked(dSpaceID space);

/* flaps.c */
wg_ode_flap *wg_ode_flap_of(const wg_ode_host *game, dGeomID geom); /* `game` may be NULL */
void wg_ode_filter_flap(const wg_ode_host *game, const wg_ode_flap *flap);
void wg_ode_free_flaps(wg_ode_host *game);

/* The rest is for wg_backend. */
void *wg_ode_add_flap(void *engine, const wg_body_def *def);
void wg_ode_remove_flap(void *engine, void *handle);
void wg_ode_set_solid(void *engine, void *handle, bool solid);
void wg_ode_move_flap(void *engine, void *handle, const wg_motion *motion);

/* geoms.c */
void wg_ode_get_shapes(void *engine, void *body, void *flap, wg_outline *outline);
wg_vec3 wg_ode_push_out(void *engine, void *body);

static inline dGeomID wg_ode_outermost(dSpaceID space) {
    while (dGeomGetSpace((dGeomID)space))
        space = dGeomGetSpace((dGeomID)space);
    return (dGeomID)space;
}

#endif
