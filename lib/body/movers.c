#include "body/movers.h"

#include "base/error.h"
#include "store/entities.h"

static bool is_active(const wg_node *node) {
    return node && (wg_body_moves(node->body) || node->racer || (node->tags & WG_TAG_BALL));
}

static bool is_idle_physics(const wg_node *node) {
    return node && node->components[WG_PHYSICS] && !is_active(node);
}

/* Puts a node in its place among the active ones, unless it is there. */
static wg_status admit(wg_bodies *bodies, const wg_node *node) {
    const wg_node *idle = wg_node_of(bodies->store, bodies->first_idle);
    if (is_idle_physics(node) && (!idle || node->order < idle->order))
        bodies->first_idle = node->id;
    if (!is_active(node))
        return WG_OK;
    size_t at = bodies->active.count;
    while (at > 0 && wg_node_of(bodies->store, bodies->active.items[at - 1])->order > node->order)
        at--;
    if (at > 0 && bodies->active.items[at - 1] == node->id)
        return WG_OK;
    if (!WG_RESERVE(bodies->context, bodies->active, bodies->active.count + 1))
        return wg_fail_memory(bodies->context);
    WG_INSERT(bodies->active, at, node->id);
    return WG_OK;
}

static void find_first_idle(wg_bodies *bodies) {
    bodies->first_idle = WG_NO_ENTITY;
    for (size_t i = 0; !bodies->first_idle && i < bodies->store->nodes.count; i++)
        if (is_idle_physics(bodies->store->nodes.items[i]))
            bodies->first_idle = bodies->store->nodes.items[i]->id;
}

static wg_status list_active(wg_bodies *bodies) {
    const wg_store *store = bodies->store;
    size_t before = bodies->active.count;
    bodies->active.count = 0;
    if (store->outdated & WG_OUTDATED_ANY_NODE) {
        bodies->first_idle = WG_NO_ENTITY;
        WG_EACH (i, store->nodes)
            WG_TRY(admit(bodies, store->nodes.items[i]));
        return WG_OK;
    }
    for (size_t i = 0; i < before; i++)
        if (is_active(wg_node_of(store, bodies->active.items[i])))
            bodies->active.items[bodies->active.count++] = bodies->active.items[i];
    if (bodies->first_idle && !is_idle_physics(wg_node_of(store, bodies->first_idle)))
        find_first_idle(bodies);
    for (size_t i = 0; i < store->edited_count; i++)
        WG_TRY(admit(bodies, wg_node_of(store, store->edited[i])));
    return WG_OK;
}

static wg_status sort_out(wg_bodies *bodies, wg_node *node) {
    wg_body *body = node->body;
    if (wg_body_moves(body) && !body->collider.handle && !body->bound)
        wg_body_fit(bodies, body);
    bool runs = wg_body_moves(body) && !(body->floor && wg_is_planar(bodies));
    if (runs ? !WG_RESERVE(bodies->context, bodies->movers, bodies->movers.count + 1)
             : !WG_RESERVE(bodies->context, bodies->posed, bodies->posed.count + 1))
        return wg_fail_memory(bodies->context);
    if (runs)
        bodies->movers.items[bodies->movers.count++] = body;
    else
        bodies->posed.items[bodies->posed.count++] = node;
    return WG_OK;
}

/* An engine may solve in the order that bodies were added, and a loaded save adds them in scene
 * order. So every body after a missing one is added again. */
static void keep_scene_order(wg_bodies *bodies) {
    size_t first_missing = 0;
    while (first_missing < bodies->movers.count &&
           bodies->movers.items[first_missing]->collider.handle)
        first_missing++;
    for (size_t i = bodies->movers.count; !bodies->attached && i-- > first_missing;)
        wg_collider_drop(bodies, &bodies->movers.items[i]->collider);
}

wg_status wg_movers_rebuild(wg_bodies *bodies) {
    bodies->movers.count = bodies->posed.count = 0;
    WG_TRY(list_active(bodies));
    const wg_node *first = wg_node_of(bodies->store, bodies->first_idle);
    WG_EACH (i, bodies->active) {
        wg_node *node = wg_node_of(bodies->store, bodies->active.items[i]);
        if (node->components[WG_PHYSICS] && (!first || node->order < first->order))
            first = node;
        WG_TRY(sort_out(bodies, node));
    }
    const wg_physics *physics = first ? first->components[WG_PHYSICS] : NULL;
    bodies->simulation_hz = physics ? physics->simulation_hz : 0;
    keep_scene_order(bodies);
    WG_EACH (i, bodies->movers)
        WG_TRY(wg_body_add(bodies, bodies->movers.items[i]));
    return WG_OK;
}
