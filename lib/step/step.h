/* Adaptive stepping, once for all backends. docs/design.md explains the whole. */
#ifndef WG_STEP_STEP_H
#define WG_STEP_STEP_H

#include "world/body.h"

/* lookahead.c: the longest step, at most `horizon`, in which nothing gets far into anything.
 * It also lists what touches now, in world->contacts. */
double wg_look_ahead(wg_world *world, double horizon);

/* Fills world->pairs from the contacts, for a step of this length. */
void wg_list_pairs(wg_world *world, double seconds);

/* Whether a fixed collider acts on this body at all. */
bool wg_in_the_way(const wg_world *world, const wg_body *body, const wg_collider *fixed);

/* guard.c: puts back a body that this step took through, or deep into, anything fixed. */
void wg_guard(const wg_world *world, wg_body *body);

/* energy.c: takes away the energy that this step's contacts made out of nothing. */
void wg_limit_energy(wg_world *world, double seconds);

/* substeps.c: runs the engine for a frame, testing the gates and moving the clock as it goes. */
void wg_run_engine(wg_world *world, double seconds);

#endif
