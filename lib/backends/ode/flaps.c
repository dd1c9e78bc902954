/* Flaps in the game's space. Their user data stays the game's. */
#include "attached.h"

static void apply_filter(const wg_ode_host *game, const wg_ode_flap *flap) {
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

static bool is_at_rest(dBodyID body) {
    return dCalcVectorLengthSquare3(dBodyGetLinearVel(body)) == 0 &&
           dCalcVectorLengthSquare3(dBodyGetAngularVel(body)) == 0;
}

void wg_ode_move_flap(void *engine, void *handle, const wg_motion *motion) {
    dBodyID body = ((wg_ode_flap *)handle)->body;
    dGeomID geom = dBodyGetFirstGeom(body);
    if (geom && dGeomGetSpace(geom) && is_at_rest(body))
        wg_ode_wake_near(engine, geom);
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

void *wg_ode_add_flap(void *engine, const wg_body_def *def, wg_handle *shape, wg_handle *body) {
    wg_ode_host *game = engine;
    wg_ode_flap *flap = wg_ode_make_room(game, 0) ? take_record(game) : NULL;
    if (!flap)
        return NULL;
    bool carried = def->motion_type == WG_KINEMATIC;
    if (carried && !flap->body)
        flap->body = create_carriage(game->world);
    if (carried)
        wg_ode_move_flap(game, flap,
                         &(wg_motion){.position = def->position, .rotation = def->rotation});
    flap->geom = wg_ode_geom(carried ? flap->body : NULL, def);
    flap->friction = def->friction;
    flap->restitution = def->restitution;
    apply_filter(game, flap);
    *shape = handle_of(flap->geom);
    *body = handle_of(flap->body);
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
        wg_ode_wake_near(engine, geom);
    }
}

/* Its body is kept for the next flap: this call may come from a body's moved callback, while ODE's
 * step still has the flap's in hand. */
void wg_ode_remove_flap(void *engine, void *handle) {
    wg_ode_host *game = engine;
    wg_ode_flap *flap = handle;
    if (dGeomGetSpace(flap->geom))
        wg_ode_set_solid(game, flap, false);
    wg_ode_retire(game, flap->geom);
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
}

static bool mix(const wg_world *world, dGeomID geom, dSurfaceParameters *surface) {
    const wg_ode_flap *gate = wg_flap_record(world, handle_of(geom));
    double friction = gate ? gate->friction : 0;
    double restitution = gate ? gate->restitution : 0;
    if (!gate && !wg_built_surface(world, geom, &friction, &restitution))
        return false;
    surface->mu = friction > 0 ? surface->mu * friction : 0; /* mu may be infinite */
    surface->bounce *= restitution;
    return true;
}

bool wg_ode_mix_surface(const wg_world *world, dGeomID a, dGeomID b, dSurfaceParameters *surface) {
    if (!surface)
        return false;
    bool first = mix(world, a, surface);
    return mix(world, b, surface) || first;
}

wg_status wg_ode_set_flap_filter(wg_world *world, unsigned long category, unsigned long collide) {
    wg_status status;
    wg_ode_host *game = wg_ode_game_of(world, &status);
    if (!game)
        return status;
    if (wg_ode_is_locked(game->space))
        return wg_report(world, WG_ERROR_LOCKED, "the game's ode space is locked");
    game->category = category;
    game->collide = collide;
    size_t cursor = 0;
    for (const wg_ode_flap *flap; (flap = wg_next_flap_body(world, &cursor));)
        apply_filter(game, flap);
    return WG_OK;
}

wg_status wg_ode_get_flap(wg_world *world, wg_entity gate, dGeomID *geom) {
    wg_status status;
    if (!wg_ode_game_of(world, &status))
        return status;
    if (!geom)
        return wg_report(world, WG_ERROR_INVALID, "geom is NULL");
    void *handle;
    status = wg_get_flap_body(world, gate, &handle);
    if (status == WG_OK)
        *geom = ((wg_ode_flap *)handle)->geom;
    return status;
}
