#include "body/bodies.h"

#include "base/error.h"
#include "body/fixed.h"
#include "body/movers.h"
#include "body/wall.h"

wg_status wg_collider_add(wg_bodies *bodies, wg_collider *collider, const wg_body_def *def) {
    if (!bodies->engine || bodies->attached)
        return WG_OK;
    collider->handle = bodies->backend.add_body(bodies->engine, def);
    if (!collider->handle)
        return wg_fail(bodies->context, WG_ERROR_MEMORY,
                       "%s: out of memory for its body in the %s backend", collider->node->name,
                       bodies->backend.name);
    return WG_OK;
}

void wg_collider_drop(wg_bodies *bodies, wg_collider *collider) {
    wg_fixed_unlist(bodies, collider);
    if (collider->handle)
        bodies->backend.remove_body(bodies->engine, collider->handle);
    collider->handle = NULL;
}

wg_status wg_bodies_rebuild(wg_bodies *bodies) {
    if (bodies->store->outdated & WG_OUTDATED_MOVERS)
        WG_TRY(wg_movers_rebuild(bodies));
    if (bodies->store->outdated & WG_OUTDATED_FIXED)
        WG_TRY(wg_fixed_rebuild(bodies));
    bodies->store->outdated &=
        ~(unsigned)(WG_OUTDATED_MOVERS | WG_OUTDATED_FIXED | WG_OUTDATED_ANY_NODE);
    bodies->store->edited_count = 0;
    return WG_OK;
}

void wg_bodies_leave_engine(wg_bodies *bodies) {
    for (size_t i = bodies->store->nodes.count; i-- > 0;) {
        wg_node *node = bodies->store->nodes.items[i];
        for (size_t part = node->wall ? node->wall->count : 0; part-- > 0;)
            wg_collider_drop(bodies, &node->wall->items[part]);
        if (node->body && !node->body->bound)
            wg_collider_drop(bodies, &node->body->collider);
    }
}

void wg_bodies_free(wg_bodies *bodies) {
    WG_EACH (i, bodies->store->nodes) {
        wg_release(bodies->context, bodies->store->nodes.items[i]->body);
        wg_release(bodies->context, bodies->store->nodes.items[i]->wall);
    }
    wg_release(bodies->context, bodies->active.items);
    wg_release(bodies->context, bodies->movers.items);
    wg_release(bodies->context, bodies->posed.items);
    wg_release(bodies->context, bodies->fixed.items);
    wg_tree_free(bodies->context, &bodies->fixed_tree);
}
