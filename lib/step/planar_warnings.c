#include "step/planar_warnings.h"

#include "store/warnings.h"

wg_status wg_warn_y_velocity(wg_stepper *stepper, const wg_body *body) {
    return wg_warn_once(stepper->store, body->collider.node, WG_WARNING_PLANAR, "Physics.velocity",
                        "%s is planar and ignores velocity along Y", stepper->bodies->backend.name);
}

wg_status wg_warn_y_gravity(wg_stepper *stepper) {
    if (stepper->bodies->gravity.y == 0 || stepper->bodies->gravity.x != 0 ||
        stepper->bodies->gravity.z != 0)
        return WG_OK;
    return wg_warn_once(stepper->store, NULL, WG_WARNING_PLANAR, "physics.gravity",
                        "%s is planar and ignores gravity along Y; a table slopes along Z",
                        stepper->bodies->backend.name);
}

wg_status wg_warn_held_ball(wg_stepper *stepper, const wg_contact *contact) {
    const wg_body *other = wg_body_of(contact->b);
    if (!wg_body_moves(other) || other->keeps_y == contact->a->keeps_y)
        return WG_OK;
    const wg_body *ball = other->keeps_y ? other : contact->a;
    const wg_body *striker = other->keeps_y ? contact->a : other;
    double towards_ball = other->keeps_y ? -contact->normal.y : contact->normal.y;
    if (ball->type != WG_DYNAMIC || fabs(towards_ball) < 0.1 ||
        striker->motion.velocity.y * towards_ball <= 0)
        return WG_OK;
    return wg_warn_once(stepper->store, ball->collider.node, WG_WARNING_PLANAR, "Physics.freeY",
                        "this ball keeps its y, and so swallows the momentum along Y of %s; "
                        "\"freeY\": true frees it",
                        striker->collider.node->name);
}

static wg_heights heights_of(wg_collider *collider) {
    const wg_body *body = wg_body_of(collider);
    if (!body)
        return (wg_heights){0, ((const wg_wall *)collider->node->components[WG_WALL])->height};
    wg_convex solid = {
        .center = body->motion.position, .half = body->form.half, .radius = body->form.radius};
    wg_convex_turn(&solid, body->motion.rotation);
    wg_bounds bounds = wg_convex_bounds(&solid);
    return (wg_heights){bounds.low.y, bounds.high.y};
}

/* `shared` is the heights that every dynamic body reaches. */
static wg_status check_height(wg_stepper *stepper, wg_collider *collider, wg_heights shared) {
    wg_heights own = heights_of(collider);
    bool above = own.low >= shared.high;
    /* Of two dynamic bodies that would miss each other, the upper one gets the warning. */
    const wg_body *body = wg_body_of(collider);
    if (!above && (own.high > shared.low || (body && body->type == WG_DYNAMIC)))
        return WG_OK;
    return wg_warn_once(stepper->store, collider->node, WG_WARNING_HEIGHT_IGNORED,
                        body ? "Physics" : "PinballWall",
                        "%s is planar, so this stops a body that would pass %s it; use a 3D "
                        "backend, or take this out",
                        stepper->bodies->backend.name, above ? "under" : "over");
}

static wg_status check_heights(wg_stepper *stepper) {
    wg_bodies *bodies = stepper->bodies;
    wg_heights shared = {-INFINITY, INFINITY};
    WG_EACH (i, bodies->movers) {
        if (bodies->movers.items[i]->type != WG_DYNAMIC)
            continue;
        wg_heights own = heights_of(&bodies->movers.items[i]->collider);
        shared = (wg_heights){greater(shared.low, own.low), lesser(shared.high, own.high)};
    }
    WG_EACH (i, bodies->movers)
        WG_TRY(check_height(stepper, &bodies->movers.items[i]->collider, shared));

    /* Another ball at a height that was checked does not cost a look at every wall. */
    wg_heights *checked = &stepper->checked_heights;
    if (!bodies->fixed_checked)
        *checked = shared;
    if (shared.low > checked->low || shared.high < checked->high)
        bodies->fixed_checked = 0;
    for (size_t i = bodies->fixed_checked; i < bodies->fixed.count; i++)
        if (bodies->fixed.items[i])
            WG_TRY(check_height(stepper, bodies->fixed.items[i], shared));
    *checked = (wg_heights){greater(shared.low, checked->low), lesser(shared.high, checked->high)};
    bodies->fixed_checked = bodies->fixed.count;
    return WG_OK;
}

wg_status wg_stepper_check(wg_stepper *stepper) {
    if (!wg_is_planar(stepper->bodies) || stepper->bodies->attached)
        return WG_OK;
    WG_TRY(wg_warn_y_gravity(stepper));
    WG_EACH (i, stepper->bodies->movers)
        if (stepper->bodies->movers.items[i]->motion.velocity.y != 0)
            WG_TRY(wg_warn_y_velocity(stepper, stepper->bodies->movers.items[i]));
    return check_heights(stepper);
}
