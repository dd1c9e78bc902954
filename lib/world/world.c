/* A world's lifetime, backend and settings. */
#include "gate/gate.h"
#include "track/track.h"

#include <stdlib.h>
#include <time.h>

#define TEXT_OF(number) #number
#define VERSION_OF(major, minor, patch) TEXT_OF(major) "." TEXT_OF(minor) "." TEXT_OF(patch)

const char *wg_version(void) {
    return VERSION_OF(WG_VERSION_MAJOR, WG_VERSION_MINOR, WG_VERSION_PATCH);
}

wg_world *wg_world_create(void) {
    wg_world *world = calloc(1, sizeof *world);
    if (!world)
        return NULL;
    world->max_speed = 5000;
    world->enabled_events = (2U << WG_EVENT_TRACK_COMPLETED) - 1;
    world->dirty = WG_DIRTY_ALL;
    struct timespec now = {0};
    (void)timespec_get(&now, TIME_UTC);
    world->birth = wg_hash(wg_hash((uintptr_t)world, (uint64_t)now.tv_sec), (uint64_t)now.tv_nsec);
    return world;
}

static void leave_engine(wg_world *world) {
    if (!world->engine)
        return;
    for (size_t i = world->nodes.count; i-- > 0;) {
        wg_node *node = world->nodes.items[i];
        if (node->gate && !node->is_flap)
            wg_gate_drop(world, node->gate);
        for (size_t part = node->wall ? node->wall->count : 0; part-- > 0;)
            wg_collider_drop(world, &node->wall->items[part]);
        if (node->body && !node->body->bound)
            wg_collider_drop(world, &node->body->collider);
    }
    if (!world->shares_engine)
        world->backend.destroy(world->engine);
    world->engine = NULL;
}

void wg_world_destroy(wg_world *world) {
    if (!world)
        return;
    leave_engine(world);
    if (world->race)
        wg_race_destroy(world->race);
    WG_EACH (i, world->nodes)
        wg_node_free(world->nodes.items[i]);
    wg_clear_warnings(world);
    wg_tree_free(&world->mover_tree);
    wg_tree_free(&world->fixed_tree);
    wg_tree_free(&world->strip_tree);
    void *blocks[] = {
        world->nodes.items,    world->slots.items,   world->names,
        world->name,           world->scene_backend, world->json,
        world->balls.items,    world->gates.items,   world->multiball_gates.items,
        world->movers.items,   world->loose.items,   world->fixed.items,
        world->contacts.items, world->pairs.items,   world->events.items,
        world->warnings.items,
    };
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        free(blocks[i]);
    free(world);
}

wg_status wg_require_unlocked(wg_world *world) {
    WG_REQUIRE(world, world);
    if (world->attached && world->backend.locked(world->engine))
        return wg_fail(world, WG_ERROR_LOCKED,
                       "the game's %s space is locked: call waygate after the step or query, not "
                       "from its callbacks",
                       world->backend.name);
    return WG_OK;
}

void wg_backend_init(wg_backend *backend, size_t size) {
    if (backend && size >= sizeof size)
        wg_copy_out(backend, size,
                    &(wg_backend){.size = size, .version = "", .max_travel = INFINITY},
                    sizeof *backend);
}

static wg_status check_backend(wg_world *world, const wg_backend *backend, bool attaching) {
    if (world->attached)
        return wg_fail(world, WG_ERROR_STATE, "the world is attached to a game's %s engine",
                       world->backend.name);
    if (!backend)
        return WG_OK;
    if (backend->size < sizeof *backend)
        return wg_fail(world, WG_ERROR_INVALID,
                       "found a backend table of size %zu; fill it with wg_backend_init",
                       backend->size);
    const char *missing = !backend->name                   ? "name"
                          : !backend->version              ? "version"
                          : !(backend->max_travel > 0)     ? "max_travel"
                          : !backend->destroy              ? "destroy"
                          : !backend->add_body             ? "add_body"
                          : !backend->remove_body          ? "remove_body"
                          : !backend->set_solid            ? "set_solid"
                          : !backend->get_motion           ? "get_motion"
                          : !backend->set_motion           ? "set_motion"
                          : !backend->apply_force          ? "apply_force"
                          : !attaching && !backend->create ? "create"
                          : !attaching && !backend->step   ? "step"
                          : attaching && !backend->locked  ? "locked"
                          : attaching && !backend->exempt  ? "exempt"
                                                           : NULL;
    if (missing)
        return wg_fail(world, WG_ERROR_INVALID, "the backend's table has no %s", missing);
    return WG_OK;
}

static void enter_engine(wg_world *world, const wg_backend *backend, void *engine) {
    wg_backend table = backend ? *backend : (wg_backend){0}; /* it may be the world's own */
    leave_engine(world);
    world->backend = table;
    world->engine = engine;
    wg_touch(world, WG_DIRTY_ALL);
}

wg_status wg_use_backend(wg_world *world, const wg_backend *backend) {
    WG_REQUIRE(world, world);
    WG_TRY(check_backend(world, backend, false));
    void *engine = backend ? backend->create(backend->user) : NULL;
    if (backend && !engine)
        return wg_fail(world, WG_ERROR_MEMORY, "out of memory to start the %s backend",
                       backend->name);
    enter_engine(world, backend, engine);
    return WG_OK;
}

wg_status wg_attach(wg_world *world, const wg_backend *backend, void *engine) {
    WG_REQUIRE(world, world);
    WG_REQUIRE(world, backend);
    WG_REQUIRE(world, engine);
    WG_TRY(check_backend(world, backend, true));
    if (backend->locked(engine))
        return wg_fail(world, WG_ERROR_LOCKED, "the game's %s space is locked", backend->name);
    enter_engine(world, backend, engine);
    world->attached = true;
    return WG_OK;
}

const char *wg_backend_name(const wg_world *world) {
    return world && world->engine ? world->backend.name : NULL;
}

wg_status wg_set_gravity(wg_world *world, wg_vec3 gravity) {
    WG_REQUIRE(world, world);
    if (!v3_within(gravity, WG_MAX_COORDINATE))
        return wg_fail(world, WG_ERROR_INVALID,
                       "physics.gravity: found [%g, %g, %g], expected numbers from -1e9 to 1e9",
                       gravity.x, gravity.y, gravity.z);
    world->gravity = gravity;
    return WG_OK;
}

wg_vec3 wg_gravity(const wg_world *world) {
    return world ? world->gravity : V3_ZERO;
}

wg_status wg_set_max_speed(wg_world *world, double speed) {
    WG_REQUIRE(world, world);
    if (!(speed >= 1e-6 && speed <= WG_MAX_COORDINATE))
        return wg_fail(world, WG_ERROR_INVALID,
                       "physics.maxSpeed: found %g, expected a number from 1e-6 to 1e9", speed);
    world->max_speed = speed;
    return WG_OK;
}

double wg_max_speed(const wg_world *world) {
    return world ? world->max_speed : 0;
}
