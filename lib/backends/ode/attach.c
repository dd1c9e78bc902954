/* An ODE world that the game owns. Geoms' user data stays the game's, flaps' included. */
#include "shared.h"

#include <stdlib.h>
#include <string.h>

typedef struct flap {
    dGeomID geom;
    double friction, restitution;
    dBodyID *exempt;
    size_t exempt_count, exempt_capacity;
} flap;

typedef struct host {
    dWorldID world;
    dSpaceID space;
    size_t lock_offset;
    unsigned long category, collide;
    flap **flaps; /* by their geoms' addresses */
    size_t flap_count;
} host;

/* ODE aborts if a locked space is changed, yet has no call that tells. A space counts the queries
 * that are under way, so nesting a known number of them in a space of our own finds that count. */
enum {
    PROBE_DEPTH = 23,
    PROBE_BYTES = 256
};

typedef struct probe {
    dSpaceID space;
    int depth;
    size_t offset;
} probe;

static int count_at(dSpaceID space, size_t offset) {
    int count;
    memcpy(&count, (const char *)space + offset, sizeof count);
    return count;
}

static void nest(void *data, dGeomID a, dGeomID b) {
    (void)a, (void)b;
    probe *search = data;
    if (++search->depth < PROBE_DEPTH)
        dSpaceCollide(search->space, search, nest);
    else
        while (search->offset < PROBE_BYTES &&
               count_at(search->space, search->offset) != PROBE_DEPTH)
            search->offset += sizeof(int);
}

static size_t find_lock_offset(void) {
    probe search = {.space = dSimpleSpaceCreate(NULL)};
    dCreateSphere(search.space, 1);
    dCreateSphere(search.space, 1);
    /* A match that outlasts the queries was something else. */
    for (;; search.offset += sizeof(int)) {
        search.depth = 0;
        dSpaceCollide(search.space, &search, nest);
        if (search.offset >= PROBE_BYTES || count_at(search.space, search.offset) == 0)
            break;
    }
    dSpaceDestroy(search.space);
    return search.offset;
}

static bool locked(void *engine) {
    const host *game = engine;
    for (dSpaceID space = game->space; space; space = dGeomGetSpace((dGeomID)space))
        if (count_at(space, game->lock_offset) > 0)
            return true;
    return false;
}

static size_t place_of(const host *game, dGeomID geom) {
    size_t low = 0;
    for (size_t high = game->flap_count; low < high;) {
        size_t middle = (low + high) / 2;
        if ((uintptr_t)game->flaps[middle]->geom < (uintptr_t)geom)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static flap *flap_of(const host *game, dGeomID geom) {
    size_t place = game ? place_of(game, geom) : 0;
    return game && place < game->flap_count && game->flaps[place]->geom == geom ? game->flaps[place]
                                                                                : NULL;
}

static void apply_filter(const host *game, const flap *gate) {
    dGeomSetCategoryBits(gate->geom, game->category);
    dGeomSetCollideBits(gate->geom, game->collide);
}

static void *add_flap(void *engine, const wg_body_def *def) {
    host *game = engine;
    flap **flaps = realloc(game->flaps, (game->flap_count + 1) * sizeof(flap *));
    if (!flaps)
        return NULL;
    game->flaps = flaps;
    flap *gate = malloc(sizeof *gate);
    if (!gate)
        return NULL;
    *gate = (flap){
        .geom = wg_ode_geom(NULL, def), .friction = def->friction, .restitution = def->restitution};
    apply_filter(game, gate);
    size_t place = place_of(game, gate->geom);
    memmove(flaps + place + 1, flaps + place, (game->flap_count++ - place) * sizeof(flap *));
    flaps[place] = gate;
    return gate;
}

static void destroy(void *engine) {
    free(((host *)engine)->flaps);
    free(engine);
}

static void wake(void *geom, dGeomID a, dGeomID b) {
    dGeomID other = a == geom ? b : a;
    if (dGeomIsSpace(other))
        dSpaceCollide2(geom, other, geom, wake);
    else if (dGeomGetBody(other))
        dBodyEnable(dGeomGetBody(other));
}

static dSpaceID outermost(dSpaceID space) {
    while (dGeomGetSpace((dGeomID)space))
        space = dGeomGetSpace((dGeomID)space);
    return space;
}

static void set_solid(void *engine, void *handle, bool solid) {
    dSpaceID space = ((host *)engine)->space;
    dGeomID geom = ((flap *)handle)->geom;
    if (solid) {
        /* A space aborts on its next query if a geom that it takes back is not marked as moved. */
        const dReal *position = dGeomGetPosition(geom);
        dGeomSetPosition(geom, position[0], position[1], position[2]);
        dSpaceAdd(space, geom);
    } else {
        dSpaceRemove(space, geom);
        /* What has gone to sleep against the flap must fall. */
        dSpaceCollide2(geom, (dGeomID)outermost(space), geom, wake);
    }
}

static void remove_flap(void *engine, void *handle) {
    host *game = engine;
    flap *gate = handle;
    if (dGeomGetSpace(gate->geom))
        set_solid(game, gate, false);
    size_t place = place_of(game, gate->geom);
    memmove(game->flaps + place, game->flaps + place + 1,
            (--game->flap_count - place) * sizeof(flap *));
    dGeomDestroy(gate->geom);
    free(gate->exempt);
    free(gate);
}

static size_t find_exempt(const flap *gate, dBodyID body) {
    size_t index = 0;
    while (index < gate->exempt_count && gate->exempt[index] != body)
        index++;
    return index;
}

static bool exempt(void *engine, void *handle, void *body, bool exempted) {
    (void)engine;
    flap *gate = handle;
    if (!exempted) {
        size_t index = find_exempt(gate, body);
        gate->exempt[index] = gate->exempt[--gate->exempt_count];
        return true;
    }
    if (gate->exempt_count == gate->exempt_capacity) {
        size_t capacity = 2 * gate->exempt_capacity + 8;
        dBodyID *grown = realloc(gate->exempt, capacity * sizeof(dBodyID));
        if (!grown)
            return false;
        gate->exempt = grown;
        gate->exempt_capacity = capacity;
    }
    gate->exempt[gate->exempt_count++] = body;
    return true;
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

typedef struct push {
    const host *game;
    dGeomID geom;
    wg_vec3 total;
} push;

static void add_push(void *data, dGeomID a, dGeomID b) {
    push *sum = data;
    dGeomID other = a == sum->geom ? b : a;
    dContactGeom point;
    if (dGeomIsSpace(other)) {
        dSpaceCollide2(sum->geom, other, sum, add_push);
    } else if (!dGeomGetBody(other) && dGeomGetClass(other) != dRayClass &&
               !flap_of(sum->game, other) && wg_ode_collide(sum->geom, other, 1, &point) &&
               /* Anything that holds the ball's very centre is a trigger, not a wall. */
               (dGeomGetClass(sum->geom) != dSphereClass ||
                point.depth < dGeomSphereGetRadius(sum->geom))) {
        sum->total.x += point.normal[0] * point.depth;
        sum->total.y += point.normal[1] * point.depth;
        sum->total.z += point.normal[2] * point.depth;
    }
}

static wg_vec3 push_out(void *engine, void *body) {
    push sum = {.game = engine};
    for (sum.geom = dBodyGetFirstGeom(body); sum.geom; sum.geom = dBodyGetNextGeom(sum.geom))
        dSpaceCollide2(sum.geom, (dGeomID)outermost(sum.game->space), &sum, add_push);
    return sum.total;
}

dWorldID wg_ode_world(void *engine) {
    return ((host *)engine)->world;
}

dSpaceID wg_ode_space(void *engine) {
    return ((host *)engine)->space;
}

wg_status wg_ode_attach(wg_world *world, dWorldID ode_world, dSpaceID space) {
    static const wg_backend backend = {.size = sizeof backend,
                                       .name = "ode",
                                       .version = dODE_VERSION,
                                       .max_travel = INFINITY,
                                       .destroy = destroy,
                                       .add_body = add_flap,
                                       .remove_body = remove_flap,
                                       .set_solid = set_solid,
                                       .get_motion = get_motion,
                                       .set_motion = set_motion,
                                       .apply_force = apply_force,
                                       .locked = locked,
                                       .exempt = exempt,
                                       .build = wg_ode_build,
                                       .unbuild = wg_ode_unbuild,
                                       .adjust = wg_ode_adjust,
                                       .push_out = push_out};
    if (!ode_world || !space)
        return wg_report(world, WG_ERROR_INVALID, space ? "ode_world is NULL" : "space is NULL");
    size_t lock_offset = find_lock_offset();
    if (lock_offset >= PROBE_BYTES)
        return wg_report(world, WG_ERROR_VERSION, "this ODE does not show when a space is locked");
    host *game = malloc(sizeof *game);
    if (!game)
        return wg_report(world, WG_ERROR_MEMORY, NULL);
    *game = (host){.world = ode_world,
                   .space = space,
                   .lock_offset = lock_offset,
                   .category = ~0UL,
                   .collide = ~0UL};
    wg_status status = wg_attach(world, &backend, game);
    if (status != WG_OK)
        free(game);
    return status;
}

static wg_status not_attached(wg_world *world) {
    return wg_report(world, world ? WG_ERROR_STATE : WG_ERROR_INVALID,
                     "the world is not attached to an ODE world");
}

static double radius_of(dGeomID geom) {
    if (dGeomGetClass(geom) == dSphereClass)
        return dGeomSphereGetRadius(geom);
    dReal box[6];
    dGeomGetAABB(geom, box);
    return fmin(box[1] - box[0], fmin(box[3] - box[2], box[5] - box[4])) / 2;
}

wg_status wg_ode_bind(wg_world *world, wg_entity entity, dBodyID body, double restitution) {
    const host *game = wg_attached_engine(world, "ode");
    if (!game)
        return not_attached(world);
    if (!body)
        return wg_report(world, WG_ERROR_INVALID, "body is NULL");
    if (dBodyGetWorld(body) != game->world)
        return wg_report(world, WG_ERROR_INVALID, "the body is not in the attached ODE world");
    double radius = 0;
    for (dGeomID geom = dBodyGetFirstGeom(body); geom; geom = dBodyGetNextGeom(geom))
        radius = fmax(radius, radius_of(geom));
    return wg_bind(world, entity, body, radius, restitution);
}

bool wg_ode_should_collide(const wg_world *world, dGeomID a, dGeomID b) {
    const host *game = wg_attached_engine(world, "ode");
    const flap *gate = flap_of(game, a);
    dGeomID other = gate ? b : a;
    if (!gate)
        gate = flap_of(game, b);
    if (!gate || !other || dGeomIsSpace(other))
        return true;
    return find_exempt(gate, dGeomGetBody(other)) == gate->exempt_count;
}

static bool mix(const wg_world *world, dGeomID geom, dSurfaceParameters *surface) {
    const flap *gate = flap_of(wg_attached_engine(world, "ode"), geom);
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
    host *game = wg_attached_engine(world, "ode");
    if (!game)
        return not_attached(world);
    if (locked(game))
        return wg_report(world, WG_ERROR_LOCKED, "the game's ode space is locked");
    game->category = category;
    game->collide = collide;
    for (size_t i = 0; i < game->flap_count; i++)
        apply_filter(game, game->flaps[i]);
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
        *geom = ((flap *)handle)->geom;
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
