/* Warnings about a world as a whole. */
#include "gate/gate.h"
#include "track/track.h"

static wg_status check_gates(wg_world *world) {
    if (!world->balls.count)
        return WG_OK;
    const wg_node *first = world->balls.items[0].node;
    const wg_node *largest = first;
    WG_EACH (i, world->balls)
        if (wg_ball_radius(world->balls.items[i].node) > wg_ball_radius(largest))
            largest = world->balls.items[i].node;

    WG_EACH (i, world->gates) {
        const wg_gate_state *gate = world->gates.items[i];
        bool each = gate->def->balls == WG_BALLS_EACH;
        const wg_node *ball = each ? largest : first;
        if (wg_ball_radius(ball) > gate->def->ball_radius * (1 + 1e-9))
            WG_TRY(wg_warn_once(world, gate->node, WG_WARNING_BALL_TOO_LARGE,
                                "PinballGate.ballRadius",
                                "%s has a radius of %g, more than ballRadius %g, so the gate may "
                                "shut on it",
                                ball->name, wg_ball_radius(ball), gate->def->ball_radius));
        if (!each && world->balls.count > 1)
            WG_TRY(wg_warn_once(world, gate->node, WG_WARNING_SEVERAL_BALLS, "PinballGate.balls",
                                "there are %zu balls and the gate watches only %s; \"each\" "
                                "watches them all",
                                world->balls.count, first->name));
    }
    return WG_OK;
}

wg_status wg_warn_y_velocity(wg_world *world, const wg_body *body) {
    return wg_warn_once(world, body->collider.node, WG_WARNING_PLANAR, "Physics.velocity",
                        "%s is planar and ignores velocity along Y", world->backend.name);
}

wg_status wg_warn_y_gravity(wg_world *world) {
    if (world->gravity.y == 0 || world->gravity.x != 0 || world->gravity.z != 0)
        return WG_OK;
    return wg_warn_once(world, NULL, WG_WARNING_PLANAR, "physics.gravity",
                        "%s is planar and ignores gravity along Y; a table slopes along Z",
                        world->backend.name);
}

wg_status wg_check(wg_world *world) {
    WG_REQUIRE(world, world);
    WG_TRY(wg_prepare(world));
    WG_TRY(check_gates(world));
    WG_TRY(wg_race_check(world));
    if (wg_is_planar(world) && !world->attached) {
        WG_TRY(wg_warn_y_gravity(world));
        WG_EACH (i, world->movers)
            if (world->movers.items[i]->motion.velocity.y != 0)
                WG_TRY(wg_warn_y_velocity(world, world->movers.items[i]));
    }
    world->unchecked = false;
    return WG_OK;
}
