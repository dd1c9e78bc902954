/* Flaps in the game's space. Their user data stays the game's. */
#include "attached.h"

#include <stdlib.h>
#include <string.h>

static int compare_geom(const void *geom, const void *flap) {
    uintptr_t other = (uintptr_t)(*(wg_ode_flap *const *)flap)->geom;
    return ((uintptr_t)geom > other) - ((uintptr_t)geom < other);
}

static wg_ode_flap **find_flap(const wg_ode_host *game, dGeomID geom) {
    return bsearch(geom, game->flaps, game->flap_count, sizeof(wg_ode_flap *), compare_geom);
}

wg_ode_flap *wg_ode_flap_of(const wg_ode_host *game, dGeomID geom) {
    wg_ode_flap **found = game && game->flap_count && geom ? find_flap(game, geom) : NULL;
    return found ? *found : NULL;
}

void wg_ode_filter_flap(const wg_ode_host *game, const wg_ode_flap *flap) {
    dGeomSetCategoryBits(flap->geom, game->category);
    dGeomSetCollideBits(flap->geom, game->collide);
}

/* A new body takes the world's damping, speed limit and idle time, which are not meant for it. An
 * enabled body keeps awake all that touches it, so this one is disabled as soon as it stops. */
static dBodyID create_carriage(dWorldID world) {
    dBodyID body = dBodyCreate(world);
    dBodySetKinematic(body);
    dBodySetGravityMode(body, 0);
    dBodySetDamping(body, 0, 0);
    dBodySetMaxAngularSpeed(body, dInfinity);
    dBodySetAutoDisableFlag(body, 1);
    dBodySetAutoDisableLinearThreshold(body, 0);
    dBodySetAutoDisableAngularThreshold(body, 0);
    dBodySetAutoDisableAverageSamplesCount(body, 1);
    dBodySetAutoDisableSteps(body, 1);
    dBodySetAutoDisableTime(body, 0);
    return body;
}

static void wake_other(void *geom, dGeomID a, dGeomID b) {
    dGeomID other = a == geom ? b : a;
    if (dGeomIsSpace(other))
        dSpaceCollide2(geom, other, geom, wake_other);
    else if (dGeomGetBody(other) && !dBodyIsKinematic(dGeomGetBody(other)))
        dBodyEnable(dGeomGetBody(other));
}

/* What has gone to sleep against a flap must not stay behind when it goes. */
static void wake_touching(const wg_ode_host *game, dGeomID geom) {
    dSpaceCollide2(geom, wg_ode_outermost(game->space), geom, wake_other);
}

static bool is_at_rest(dBodyID body) {
    return dCalcVectorLengthSquare3(dBodyGetLinearVel(body)) == 0 &&
           dCalcVectorLengthSquare3(dBodyGetAngularVel(body)) == 0;
}

void wg_ode_move_flap(void *engine, void *handle, const wg_motion *motion) {
    dBodyID body = ((wg_ode_flap *)handle)->body;
    dGeomID geom = dBodyGetFirstGeom(body);
    if (geom && dGeomGetSpace(geom) && is_at_rest(body))
        wake_touching(engine, geom);
    wg_ode_turn(body, motion->rotation);
    wg_ode_write(body, motion);
    dBodyEnable(body);
}

static wg_ode_flap *take_record(wg_ode_host *game) {
    wg_ode_flap *flap = game->spare_flaps;
    if (!flap)
        return wg_allocate_from(game->allocator, sizeof *flap);
    game->spare_flaps = flap->next_spare;
    return flap;
}

void *wg_ode_add_flap(void *engine, const wg_body_def *def) {
    wg_ode_host *game = engine;
    wg_ode_flap **flaps = wg_reallocate_from(game->allocator, game->flaps,
                                             (game->flap_count + 1) * sizeof(wg_ode_flap *));
    if (!flaps)
        return NULL;
    game->flaps = flaps;
    wg_ode_flap *flap = take_record(game);
    if (!flap)
        return NULL;
    bool carried = def->motion_type == WG_KINEMATIC;
    if (carried && !flap->body)
        flap->body = create_carriage(game->world);
    if (carried)
        wg_ode_move_flap(game, flap,
                         &(wg_motion){.position = def->position, .rotation = def->rotation});
    flap->geom = wg_ode_geom(carried ? flap->body : NULL, def);
    flap->gate = def->gate;
    flap->friction = def->friction;
    flap->restitution = def->restitution;
    wg_ode_filter_flap(game, flap);
    size_t place = game->flap_count++;
    for (; place > 0 && compare_geom(flap->geom, &flaps[place - 1]) < 0; place--)
        flaps[place] = flaps[place - 1];
    flaps[place] = flap;
    return flap;
}

void wg_ode_set_solid(void *engine, void *handle, bool solid) {
    dSpaceID space = ((wg_ode_host *)engine)->space;
    dGeomID geom = ((wg_ode_flap *)handle)->geom;
    if (solid) {
        /* A space aborts on its next query if a geom that it takes back is not marked as moved. */
        const dReal *position = dGeomGetPosition(geom);
        dGeomSetPosition(geom, position[0], position[1], position[2]);
        dSpaceAdd(space, geom);
    } else {
        dSpaceRemove(space, geom);
        wake_touching(engine, geom);
    }
}

/* Its body is kept for the next flap: this call may come from a body's moved callback, while ODE's
 * step still has the flap's in hand. */
void wg_ode_remove_flap(void *engine, void *handle) {
    wg_ode_host *game = engine;
    wg_ode_flap *flap = handle;
    if (dGeomGetSpace(flap->geom))
        wg_ode_set_solid(game, flap, false);
    size_t place = (size_t)(find_flap(game, flap->geom) - game->flaps);
    memmove(game->flaps + place, game->flaps + place + 1,
            (--game->flap_count - place) * sizeof(wg_ode_flap *));
    dGeomDestroy(flap->geom);
    if (flap->body)
        dBodyDisable(flap->body);
    flap->next_spare = game->spare_flaps;
    game->spare_flaps = flap;
}

void wg_ode_free_flaps(wg_ode_host *game) {
    while (game->spare_flaps) {
        wg_ode_flap *flap = take_record(game);
        if (flap->body)
            dBodyDestroy(flap->body);
        wg_release_to(game->allocator, flap);
    }
    wg_release_to(game->allocator, game->flaps);
}
