/* Short steps do not stop a heavy ball from pressing a light one through a wall: an engine's solver
 * gives up first. So no body's centre is let within half its radius of anything fixed. */
#include "step/step.h"

enum {
    MOST_SLIDES = 4
};

typedef struct hit {
    const wg_collider *collider;
    double fraction;
    wg_vec3 normal;
} hit;

static hit first_hit(const wg_world *world, const wg_body *body, wg_vec3 from, wg_vec3 path) {
    hit first = {NULL, 1, V3_ZERO};
    wg_bounds reach = wg_bounds_between(from, v3_add(from, path), body->inner_radius);
    uint32_t cursor = 0;
    for (uint32_t i; (i = wg_tree_next(&world->fixed_tree, &reach, &cursor)) != WG_NO_ITEM;) {
        const wg_collider *fixed = world->fixed.items[i];
        wg_convex shape = fixed->convex;
        /* A ball that keeps its y cannot ride over a wall that it reaches down to. */
        if (body->keeps_y && fixed->role != WG_ROLE_BODY &&
            fabs(from.y - shape.center.y) < shape.half.y + body->inner_radius)
            shape.half.y = WG_ENDLESS;
        hit next = {.collider = fixed};
        if (wg_convex_cast(&shape, from, path, body->inner_radius / 2, &next.fraction,
                           &next.normal) &&
            next.fraction < first.fraction && wg_in_the_way(world, body, fixed))
            first = next;
    }
    return first;
}

void wg_guard(const wg_world *world, wg_body *body) {
    wg_vec3 at = body->before.position;
    wg_vec3 path = v3_sub(body->motion.position, at);
    if (world->backend.planar)
        at.y = 0;
    for (int slides = 0; slides < MOST_SLIDES; slides++) {
        hit wall = first_hit(world, body, at, path);
        if (!wall.collider && slides == 0)
            return;
        at = v3_madd(at, path, wall.fraction);
        if (!wall.collider)
            break;
        if (body->keeps_y)
            wall.normal = v3_unit(v3(wall.normal.x, 0, wall.normal.z));

        /* The rest of the way runs along the wall, and a hair away so as not to meet it again. */
        path = v3_scale(path, 1 - wall.fraction);
        path = v3_madd(path, wall.normal, -1.001 * v3_dot(path, wall.normal));
        double closing = lesser(v3_dot(body->motion.velocity, wall.normal), 0);
        double restitution = lesser(body->collider.restitution * wall.collider->restitution, 1);
        body->motion.velocity =
            v3_madd(body->motion.velocity, wall.normal, -(1 + restitution) * closing);
    }
    if (body->keeps_y)
        at.y = body->before.position.y;
    body->motion.position = at;
}
