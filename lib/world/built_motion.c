#include "world/built_motion.h"

#include "body/pose.h"
#include <waygate/portable.h>

/* As in an owned world, where no floor is implied. */
static bool keeps_y(const wg_world *world, const wg_body *body, const wg_physics *physics) {
    const wg_bodies *bodies = &world->bodies;
    return wg_is_table(&world->gates) && !bodies->planar &&
           (body->collider.node->tags & WG_TAG_BALL) && !physics->free_y &&
           bodies->gravity.y == 0 && body->motion.velocity.y == 0 && body->force.y == 0;
}

static void adjust(wg_world *world, const wg_body *body, double seconds) {
    wg_bodies *bodies = &world->bodies;
    const wg_physics *physics = body->collider.node->components[WG_PHYSICS];
    bool level = keeps_y(world, body, physics);
    if (!level && physics->linear_damping == 0 && physics->angular_damping == 0)
        return;
    wg_motion motion = wg_bound_motion(bodies, body);
    if (!wg_motion_in_range(&motion))
        return;
    motion.velocity = v3_scale(motion.velocity, wg_exp(-physics->linear_damping * seconds));
    motion.angular_velocity =
        v3_scale(motion.angular_velocity, wg_exp(-physics->angular_damping * seconds));
    if (level) {
        motion.position.y = body->motion.position.y;
        motion.velocity.y = 0;
    }
    bodies->adapter.builder->adjust(bodies->engine, body->bound_to, &motion);
}

void wg_adjust_built(wg_world *world, double seconds) {
    WG_EACH (i, world->bodies.movers) {
        const wg_body *body = world->bodies.movers.items[i];
        if (body->built && body->type == WG_DYNAMIC)
            adjust(world, body, seconds);
    }
}

void wg_restore_built(wg_world *world) {
    WG_EACH (i, world->bodies.movers) {
        wg_body *body = world->bodies.movers.items[i];
        if (body->built)
            wg_body_set_motion(&world->bodies, body, &body->motion);
    }
}
