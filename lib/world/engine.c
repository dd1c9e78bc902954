#include "world/engine.h"

#include "gate/carrier.h"
#include "gate/flap_body.h"
#include "world/build.h"

void wg_leave_engine(wg_world *world) {
    if (!world->bodies.engine)
        return;
    wg_gates_leave_engine(&world->gates);
    wg_unbuild_all(world);
    wg_bodies_leave_engine(&world->bodies);
    if (!world->bodies.shares_engine)
        world->bodies.backend.destroy(world->bodies.engine);
    world->bodies.engine = NULL;
}

void wg_backend_init(wg_backend *backend, size_t size) {
    if (backend && size == sizeof *backend)
        *backend = (wg_backend){.size = size, .version = "", .max_travel = INFINITY};
}

/* Copies a table and checks it. `given` may be NULL. */
static wg_status take_table(wg_world *world, const wg_backend *given, bool attaching,
                            wg_backend *backend) {
    if (world->bodies.attached)
        return wg_fail(&world->context, WG_ERROR_STATE,
                       "the world is attached to a game's %s engine", world->bodies.backend.name);
    wg_backend_init(backend, sizeof *backend);
    if (!given)
        return WG_OK;
    WG_TRY(wg_check_sizeof(&world->context, "the wg_backend", given->size, sizeof *given));
    *backend = *given;
    const char *mismatch = backend->mismatch ? backend->mismatch() : NULL;
    if (mismatch)
        return wg_fail(&world->context, WG_ERROR_VERSION, "%s", mismatch);
    const char *missing = !backend->name                                    ? "name"
                          : !backend->version                               ? "version"
                          : !(backend->max_travel > 0)                      ? "max_travel"
                          : !backend->destroy                               ? "destroy"
                          : !backend->add_body                              ? "add_body"
                          : !backend->remove_body                           ? "remove_body"
                          : !backend->set_solid                             ? "set_solid"
                          : !backend->get_motion                            ? "get_motion"
                          : !backend->set_motion                            ? "set_motion"
                          : !backend->apply_force                           ? "apply_force"
                          : !attaching && !backend->create                  ? "create"
                          : !attaching && !backend->step                    ? "step"
                          : attaching && !backend->locked                   ? "locked"
                          : attaching && !backend->exempt && !backend->wake ? "exempt"
                                                                            : NULL;
    if (missing)
        return wg_fail(&world->context, WG_ERROR_INVALID, "the backend's table has no %s", missing);
    return wg_check_carriers(&world->gates, backend);
}

static void enter_engine(wg_world *world, const wg_backend *backend, void *engine) {
    wg_leave_engine(world);
    world->bodies.backend = *backend;
    world->bodies.engine = engine;
    WG_EACH (i, world->gates.all)
        wg_gate_locate(&world->gates, world->gates.all.items[i]);
    wg_outdate(&world->store, WG_OUTDATED_ALL);
}

static void *create_engine(const wg_backend *backend, const wg_allocator *allocator) {
    return allocator && backend->create_with ? backend->create_with(backend->user, allocator)
                                             : backend->create(backend->user);
}

wg_status wg_use_backend(wg_world *world, const wg_backend *backend) {
    WG_REQUIRE(world, world);
    wg_backend table;
    WG_TRY(take_table(world, backend, false, &table));
    void *engine = backend ? create_engine(&table, world->context.allocator) : NULL;
    if (backend && !engine)
        return wg_fail(&world->context, WG_ERROR_MEMORY, "out of memory to start the %s backend",
                       backend->name);
    enter_engine(world, &table, engine);
    return WG_OK;
}

wg_status wg_attach(wg_world *world, const wg_backend *backend, void *engine) {
    WG_REQUIRE(world, world);
    WG_REQUIRE(world, backend);
    WG_REQUIRE(world, engine);
    wg_backend table;
    WG_TRY(take_table(world, backend, true, &table));
    if (backend->locked(engine))
        return wg_fail(&world->context, WG_ERROR_LOCKED, "the game's %s space is locked",
                       backend->name);
    enter_engine(world, &table, engine);
    world->bodies.attached = true;
    return WG_OK;
}

const char *wg_backend_name(const wg_world *world) {
    return world && world->bodies.engine ? world->bodies.backend.name : NULL;
}
