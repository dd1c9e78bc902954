#include "world/engine.h"

#include "gate/carrier.h"
#include "world/build.h"

void wg_leave_engine(wg_world *world) {
    const wg_bodies *bodies = &world->bodies;
    if (!bodies->engine)
        return;
    wg_gates_leave_engine(&world->gates);
    wg_unbuild_all(world);
    wg_bodies_leave_engine(&world->bodies);
    if (!world->bodies.shares_engine)
        (bodies->attached ? bodies->adapter.destroy : bodies->backend.destroy)(bodies->engine);
    world->bodies.engine = NULL;
}

void wg_backend_init(wg_backend *backend, size_t size) {
    if (backend && size == sizeof *backend)
        *backend = (wg_backend){.size = size, .version = "", .max_travel = INFINITY};
}

static wg_status require_detached(wg_world *world) {
    WG_REQUIRE(world, world);
    if (world->bodies.attached)
        return wg_fail(&world->context, WG_ERROR_STATE,
                       "the world is attached to a game's %s engine", world->bodies.adapter.name);
    return WG_OK;
}

/* Copies a table and checks it. `given` may be NULL. */
static wg_status take_table(wg_world *world, const wg_backend *given, wg_backend *backend) {
    wg_backend_init(backend, sizeof *backend);
    if (!given)
        return WG_OK;
    WG_TRY(wg_check_sizeof(&world->context, "the wg_backend", given->size, sizeof *given));
    *backend = *given;
    const char *mismatch = backend->mismatch ? backend->mismatch() : NULL;
    if (mismatch)
        return wg_fail(&world->context, WG_ERROR_VERSION, "%s", mismatch);
    const char *missing = !backend->name               ? "name"
                          : !backend->version          ? "version"
                          : !(backend->max_travel > 0) ? "max_travel"
                          : !backend->destroy          ? "destroy"
                          : !backend->add_body         ? "add_body"
                          : !backend->remove_body      ? "remove_body"
                          : !backend->set_solid        ? "set_solid"
                          : !backend->get_motion       ? "get_motion"
                          : !backend->set_motion       ? "set_motion"
                          : !backend->apply_force      ? "apply_force"
                          : !backend->create           ? "create"
                          : !backend->step             ? "step"
                                                       : NULL;
    if (missing)
        return wg_fail(&world->context, WG_ERROR_INVALID, "the backend's table has no %s", missing);
    return wg_check_carriers(&world->gates, backend->planar);
}

void wg_enter_engine(wg_world *world, void *engine, bool planar) {
    wg_gates *gates = &world->gates;
    world->bodies.engine = engine;
    world->bodies.planar = planar;
    if (world->bodies.attached)
        gates->slop = world->bodies.adapter.slop(engine);
    WG_EACH (i, gates->all)
        wg_gate_jump(gates, gates->all.items[i], &gates->all.items[i]->carried);
    wg_outdate(&world->store, WG_OUTDATED_ALL);
}

static void *create_engine(const wg_backend *backend, const wg_allocator *allocator) {
    return allocator && backend->create_with ? backend->create_with(backend->user, allocator)
                                             : backend->create(backend->user);
}

wg_status wg_use_backend(wg_world *world, const wg_backend *backend) {
    WG_TRY(require_detached(world));
    wg_backend table;
    WG_TRY(take_table(world, backend, &table));
    void *engine = backend ? create_engine(&table, world->context.allocator) : NULL;
    if (backend && !engine)
        return wg_fail(&world->context, WG_ERROR_MEMORY, "out of memory to start the %s backend",
                       backend->name);
    wg_leave_engine(world);
    world->bodies.backend = table;
    wg_enter_engine(world, engine, table.planar);
    return WG_OK;
}

wg_status wg_attach(wg_world *world, const wg_adapter *adapter, void *engine) {
    WG_TRY(require_detached(world));
    WG_REQUIRE(world, adapter);
    WG_REQUIRE(world, engine);
    WG_TRY(wg_check_sizeof(&world->context, "the wg_adapter", adapter->size, sizeof *adapter));
    const char *missing = !adapter->name          ? "name"
                          : !adapter->destroy     ? "destroy"
                          : !adapter->slop        ? "slop"
                          : !adapter->report_step ? "report_step"
                          : !adapter->get_motion  ? "get_motion"
                          : !adapter->get_shapes  ? "get_shapes"
                          : !adapter->is_dynamic  ? "is_dynamic"
                          : !adapter->set_motion  ? "set_motion"
                          : !adapter->apply_force ? "apply_force"
                          : !adapter->wake        ? "wake"
                          : !adapter->add_flap    ? "add_flap"
                          : !adapter->remove_flap ? "remove_flap"
                          : !adapter->set_solid   ? "set_solid"
                          : !adapter->move_flap   ? "move_flap"
                                                  : NULL;
    if (missing)
        return wg_fail(&world->context, WG_ERROR_INVALID, "the adapter's table has no %s", missing);
    WG_TRY(wg_check_carriers(&world->gates, adapter->planar));
    if (adapter->locked && adapter->locked(engine))
        return wg_fail(&world->context, WG_ERROR_LOCKED, "the game's %s space is locked",
                       adapter->name);
    wg_leave_engine(world);
    world->bodies.adapter = *adapter;
    world->bodies.attached = true;
    wg_enter_engine(world, engine, adapter->planar);
    return WG_OK;
}

const char *wg_backend_name(const wg_world *world) {
    return world ? wg_engine_name(&world->bodies) : NULL;
}
