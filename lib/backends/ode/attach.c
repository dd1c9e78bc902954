/* An ODE world that the game owns. */
#include "attached.h"
#include "builds.h"

static void destroy(void *engine) {
    wg_ode_host *game = engine;
    wg_ode_free_flaps(game);
    dGeomDestroy(game->probe);
    wg_release_to(game->allocator, game);
}

static bool locked(void *engine) {
    return wg_ode_is_locked(((wg_ode_host *)engine)->space);
}

/* A body's geoms may be in spaces inside the attached one, or apart from it. */
static bool body_locked(void *engine, void *body) {
    (void)engine;
    for (dGeomID geom = dBodyGetFirstGeom(body); geom; geom = dBodyGetNextGeom(geom))
        if (wg_ode_is_locked(dGeomGetSpace(geom)))
            return true;
    return false;
}

static void wake(void *engine, void *body) {
    (void)engine;
    dBodyEnable(body);
}

static void get_motion(void *engine, void *body, wg_motion *motion) {
    (void)engine;
    wg_ode_read(body, motion);
}

/* A rotation that is the same is not set again, which would change its last bits. */
static void set_motion(void *engine, void *body, const wg_motion *motion) {
    (void)engine;
    const dReal *now = dBodyGetQuaternion(body);
    wg_quat q = motion->rotation;
    if (now[0] != q.w || now[1] != q.x || now[2] != q.y || now[3] != q.z)
        wg_ode_turn(body, q);
    wg_ode_write(body, motion);
    dBodyEnable(body);
}

static void apply_force(void *engine, void *body, wg_vec3 force, wg_vec3 torque) {
    (void)engine;
    wg_ode_push(body, force, torque);
    dBodyEnable(body);
}

dWorldID wg_ode_world(void *engine) {
    return ((wg_ode_host *)engine)->world;
}

dSpaceID wg_ode_space(void *engine) {
    return ((wg_ode_host *)engine)->space;
}

wg_status wg_ode_attach(wg_world *world, dWorldID ode_world, dSpaceID space) {
    static const wg_backend backend = {.size = sizeof backend,
                                       .name = "ode",
                                       .version = dODE_VERSION,
                                       .max_travel = INFINITY,
                                       .destroy = destroy,
                                       .add_body = wg_ode_add_flap,
                                       .remove_body = wg_ode_remove_flap,
                                       .set_solid = wg_ode_set_solid,
                                       .get_motion = get_motion,
                                       .set_motion = set_motion,
                                       .apply_force = apply_force,
                                       .locked = locked,
                                       .body_locked = body_locked,
                                       .mismatch = wg_ode_mismatch,
                                       .wake = wake,
                                       .get_shapes = wg_ode_get_shapes,
                                       .move_flap = wg_ode_move_flap,
                                       .build = wg_ode_build,
                                       .unbuild = wg_ode_unbuild,
                                       .adjust = wg_ode_adjust,
                                       .push_out = wg_ode_push_out};
    if (!ode_world || !space)
        return wg_report(world, WG_ERROR_INVALID, space ? "ode_world is NULL" : "space is NULL");
    if (wg_ode_mismatch())
        return wg_attach(world, &backend, space); /* which refuses it before ODE is touched */
    if (!wg_ode_shows_locks())
        return wg_report(world, WG_ERROR_VERSION,
                         "this ODE's spaces are not laid out as 0.16's, so waygate cannot tell "
                         "when one is locked");
    const wg_allocator *allocator = wg_world_allocator(world);
    wg_ode_host *game = wg_allocate_from(allocator, sizeof *game);
    if (!game)
        return wg_report(world, WG_ERROR_MEMORY, NULL);
    *game = (wg_ode_host){.allocator = allocator,
                          .world = ode_world,
                          .space = space,
                          .probe = dCreatePlane(NULL, 1, 0, 0, 0),
                          .category = ~0UL,
                          .collide = ~0UL};
    wg_status status = wg_attach(world, &backend, game);
    if (status != WG_OK)
        destroy(game);
    return status;
}

static wg_status not_attached(wg_world *world) {
    return wg_report(world, world ? WG_ERROR_STATE : WG_ERROR_INVALID,
                     "the world is not attached to an ODE world");
}

wg_status wg_ode_bind(wg_world *world, wg_entity entity, dBodyID body, double restitution) {
    const wg_ode_host *game = wg_attached_engine(world, "ode");
    if (!game)
        return not_attached(world);
    if (!body)
        return wg_report(world, WG_ERROR_INVALID, "body is NULL");
    if (dBodyGetWorld(body) != game->world)
        return wg_report(world, WG_ERROR_INVALID, "the body is not in the attached ODE world");
    return wg_bind(world, entity, body, 0, restitution);
}

bool wg_ode_should_collide(const wg_world *world, dGeomID a, dGeomID b) {
    const wg_ode_host *game = wg_attached_engine(world, "ode");
    const wg_ode_flap *gate = wg_ode_flap_of(game, a);
    dGeomID other = gate ? b : a;
    if (!gate)
        gate = wg_ode_flap_of(game, b);
    if (!gate || !other || dGeomIsSpace(other))
        return true;
    dBodyID body = dGeomGetBody(other);
    /* A carried flap is on a body, so a game would join it to walls, and neither can give way. */
    if (!body || wg_ode_flap_of(game, other))
        return dGeomGetClass(other) == dRayClass || (!body && !dGeomGetBody(gate->geom));
    return wg_flap_stops(world, gate->gate, body);
}

static bool mix(const wg_world *world, dGeomID geom, dSurfaceParameters *surface) {
    const wg_ode_flap *gate = wg_ode_flap_of(wg_attached_engine(world, "ode"), geom);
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
    wg_ode_host *game = wg_attached_engine(world, "ode");
    if (!game)
        return not_attached(world);
    if (locked(game))
        return wg_report(world, WG_ERROR_LOCKED, "the game's ode space is locked");
    game->category = category;
    game->collide = collide;
    for (size_t i = 0; i < game->flap_count; i++)
        wg_ode_filter_flap(game, game->flaps[i]);
    return WG_OK;
}

wg_status wg_ode_get_flap(wg_world *world, wg_entity gate, dGeomID *geom) {
    if (!wg_attached_engine(world, "ode"))
        return not_attached(world);
    if (!geom)
        return wg_report(world, WG_ERROR_INVALID, "geom is NULL");
    void *handle;
    wg_status status = wg_get_flap_body(world, gate, &handle);
    if (status == WG_OK)
        *geom = ((wg_ode_flap *)handle)->geom;
    return status;
}

static wg_status get_built(wg_world *world, wg_entity entity, size_t index, wg_native *native) {
    if (!wg_attached_engine(world, "ode"))
        return not_attached(world);
    return wg_get_built(world, entity, index, native);
}

wg_status wg_ode_get_geom(wg_world *world, wg_entity entity, size_t index, dGeomID *geom) {
    if (!geom)
        return wg_report(world, WG_ERROR_INVALID, "geom is NULL");
    wg_native native = {0};
    wg_status status = get_built(world, entity, index, &native);
    if (status == WG_OK)
        *geom = native.shape;
    return status;
}

wg_status wg_ode_get_body(wg_world *world, wg_entity entity, dBodyID *body) {
    if (!body)
        return wg_report(world, WG_ERROR_INVALID, "body is NULL");
    wg_native native = {0};
    wg_status status = get_built(world, entity, 0, &native);
    if (status == WG_OK)
        *body = native.body;
    return status;
}
