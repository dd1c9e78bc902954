#include "step/guard.h"

#include "step/obstacles.h"

enum {
    MOST_SLIDES = 4
};

typedef struct hit {
    const wg_collider *collider;
    double fraction;
    wg_vec3 normal;
} hit;

/* A tie goes by scene order, since a tree's order follows its history. */
static bool is_sooner(const hit *one, const hit *other) {
    if (one->fraction != other->fraction)
        return one->fraction < other->fraction;
    return other->collider && wg_collider_before(one->collider, other->collider);
}

static hit first_hit(const wg_stepper *stepper, const wg_body *body, wg_vec3 from, wg_vec3 path) {
    hit first = {NULL, 1, V3_ZERO};
    wg_bounds reach = wg_bounds_between(from, v3_add(from, path), body->inner_radius);
    wg_obstacles search = {.reach = &reach};
    for (const wg_collider *fixed; (fixed = wg_next_obstacle(stepper, &search));) {
        if (fixed->role == WG_ROLE_FLAP && wg_is_moving(fixed))
            continue; /* the gate catches those, in its own frame */
        wg_convex shape = fixed->convex;
        /* A ball that keeps its y cannot ride over a wall that it reaches down to. */
        if (body->keeps_y && fixed->role != WG_ROLE_BODY &&
            fabs(from.y - shape.center.y) < shape.half.y + body->inner_radius)
            shape.half.y = WG_ENDLESS;
        hit next = {.collider = fixed};
        if (wg_convex_cast(&shape, from, path, body->inner_radius / 2, &next.fraction,
                           &next.normal) &&
            is_sooner(&next, &first) && wg_in_the_way(stepper, body, fixed))
            first = next;
    }
    return first;
}

void wg_guard(const wg_stepper *stepper, wg_body *body) {
    wg_vec3 at = body->before.position;
    wg_vec3 path = v3_sub(body->motion.position, at);
    if (stepper->bodies->backend.planar)
        at.y = 0;
    for (int slides = 0; slides < MOST_SLIDES; slides++) {
        hit wall = first_hit(stepper, body, at, path);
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
