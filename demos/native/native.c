#include "native.h"

#include "stock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct native {
    wg_world *world;
    const stock *kind;
    void *engine;
};

static const stock *stock_named(const char *name) {
    static const stock *const stocks[] = {&stock_chipmunk, &stock_ode, NULL};
    const stock *const *found = stocks;
    while (*found && strcmp((*found)->name, name) != 0)
        found++;
    return *found;
}

wg_status native_open(wg_world *world, native **opened) {
    *opened = NULL;
    const char *name = wg_backend_name(world) ? wg_backend_name(world) : "none";
    const stock *kind = stock_named(name);
    if (!kind) {
        char message[128];
        snprintf(message, sizeof message,
                 "--native: found the backend %s; choose chipmunk or ode with --backend", name);
        return wg_report(world, WG_ERROR_INVALID, message);
    }
    native *host = malloc(sizeof *host);
    void *engine = host ? kind->create(world) : NULL;
    if (!engine) {
        free(host);
        return wg_report(world, WG_ERROR_MEMORY, NULL);
    }
    *host = (native){world, kind, engine};
    *opened = host;
    return kind->build(engine, world);
}

wg_status native_step(native *host, double seconds) {
    if (!host->kind->step(host->engine, wg_gravity(host->world), seconds))
        return wg_report(host->world, WG_ERROR_MEMORY, NULL);
    return wg_update(host->world, seconds);
}

void native_close(native *host) {
    if (host)
        host->kind->destroy(host->engine);
    free(host);
}
