#include "step/seams.h"

#include "step/obstacles.h"

#define FLUSH (WG_SLOP / 10) /* of a body's size: a ledge this low is rounding */
#define BEND_SINE 0.35       /* a joint of over 20 degrees is a corner */

/* The plane that a body is lying on. */
typedef struct surface {
    wg_vec3 normal;
    double height; /* along the normal, from the body's centre: below 0 */
} surface;

static surface surface_of(const wg_contact *contact) {
    const wg_convex *body = &contact->a->collider.convex;
    const wg_convex *shape = &contact->b->convex;
    wg_vec3 normal = contact->normal;
    /* A box lies a little aslant, and the contact's normal may be its own. */
    for (int i = 0; i < 3 && !v3_is_zero(body->half); i++) {
        double alike = v3_dot(shape->axes[i], contact->normal);
        if (fabs(alike) > 0.99)
            normal = v3_scale(shape->axes[i], alike < 0 ? -1 : 1);
    }
    return (surface){normal, v3_dot(v3_sub(shape->center, body->center), normal) +
                                 wg_convex_extent(shape, normal) + FLUSH * contact->size};
}

bool wg_is_behind(const wg_convex *shape, const wg_contact *contact) {
    surface under = surface_of(contact);
    return v3_dot(v3_sub(shape->center, contact->a->collider.convex.center), under.normal) +
               wg_convex_extent(shape, under.normal) <=
           under.height;
}

/* Whether a box or capsule has only just reached a shape that is flush with what it lies on. */
static bool has_just_reached(const wg_convex *shape, const wg_contact *bearer) {
    if (!wg_is_behind(shape, bearer))
        return false;
    const wg_convex *body = &bearer->a->collider.convex;
    surface under = surface_of(bearer);
    double sunk = under.height + wg_convex_extent(body, under.normal);
    for (int i = 0; i < 3; i++) {
        wg_vec3 axis = shape->axes[i];
        double overlap = wg_convex_extent(body, axis) - body->radius +
                         wg_convex_extent(shape, axis) - shape->radius -
                         fabs(v3_dot(v3_sub(body->center, shape->center), axis));
        if (fabs(v3_dot(axis, under.normal)) < BEND_SINE &&
            overlap < 2 * sunk + WG_SLOP * bearer->size)
            return true;
    }
    return false;
}

static bool is_buried(const wg_contact *contact, const wg_contact *bearer) {
    const wg_convex *body = &contact->a->collider.convex;
    if (!v3_is_zero(body->half))
        return has_just_reached(&contact->b->convex, bearer) &&
               !has_just_reached(&bearer->b->convex, contact);
    double height = (contact->depth - body->radius) * v3_dot(contact->normal, bearer->normal);
    return contact->depth < bearer->depth && height <= surface_of(bearer).height;
}

void wg_drop_buried_contacts(wg_stepper *stepper, size_t first) {
    wg_contact *contacts = stepper->contacts.items;
    size_t end = stepper->contacts.count;
    /* All are judged before any goes, so that their order does not matter. */
    bool any_left = false;
    for (size_t i = first; i < end; i++) {
        for (size_t j = first; j < end && !contacts[i].buried; j++)
            contacts[i].buried = j != i && is_buried(&contacts[i], &contacts[j]);
        any_left |= !contacts[i].buried;
    }
    for (size_t i = end; any_left && i-- > first;)
        if (contacts[i].buried)
            contacts[i] = contacts[--stepper->contacts.count];
}

/* Whether the ball is on the plane of one of the shape's faces, and was not heading into it. */
static bool came_along(const wg_contact *contact, const wg_convex *shape) {
    const wg_body *ball = contact->a;
    wg_vec3 offset = v3_sub(ball->collider.convex.center, shape->center);
    for (int i = 0; i < 3; i++) {
        double alike = v3_dot(shape->axes[i], contact->normal);
        if (1 - alike * alike > 4 * BEND_SINE * BEND_SINE)
            continue;
        wg_vec3 face = v3_scale(shape->axes[i], alike < 0 ? -1 : 1);
        double gap = v3_dot(offset, face) - wg_convex_extent(shape, face) - contact->size;
        if (fabs(gap) < WG_SINK * contact->size &&
            fabs(v3_dot(ball->motion.velocity, face)) < contact->speed / 2)
            return true;
    }
    return false;
}

bool wg_follows_bend(const wg_stepper *stepper, const wg_contact *contact) {
    const wg_body *ball = contact->a;
    if (!(contact->speed > 0) || !v3_is_zero(ball->collider.convex.half) ||
        wg_is_moving(contact->b) || ball->collider.restitution * contact->b->restitution > 1)
        return false;
    double sine = contact->speed / v3_length(ball->motion.velocity);
    if (sine > BEND_SINE || sine < 1e-6)
        return false;
    /* On a circle, it has come twice as far as its depth and its angle make it seem. */
    wg_vec3 center = ball->collider.convex.center;
    double seconds = 2 * contact->depth / contact->speed;
    wg_bounds reach = wg_bounds_between(center, v3_madd(center, ball->motion.velocity, -seconds),
                                        (1 + WG_SINK) * contact->size);
    wg_obstacles search = {.reach = &reach};
    for (const wg_collider *fixed; (fixed = wg_next_obstacle(stepper, &search));)
        if (fixed != contact->b && came_along(contact, &fixed->convex) &&
            wg_in_the_way(stepper, ball, fixed))
            return true;
    return false;
}

void wg_round_bend(const wg_stepper *stepper, wg_body *ball) {
    const wg_contact *sharpest = NULL;
    for (size_t i = 0; i < ball->contact_count; i++) {
        const wg_contact *contact = &stepper->contacts.items[ball->first_contact + i];
        if (contact->bend && (!sharpest || contact->speed > sharpest->speed))
            sharpest = contact;
    }
    if (!sharpest)
        return;
    wg_motion *motion = &ball->motion;
    double before = v3_dot(ball->before.velocity, ball->before.velocity);
    double taken = sharpest->speed * sharpest->speed;
    motion->velocity = v3_scale(motion->velocity, sqrt(before / (before - taken)));

    /* Engines undo an overlap too slowly to keep a fast ball from sinking round a curve. */
    double risen = v3_dot(v3_sub(motion->position, ball->before.position), sharpest->normal);
    wg_vec3 out =
        v3(sharpest->normal.x, ball->keeps_y ? 0 : sharpest->normal.y, sharpest->normal.z);
    motion->position = v3_madd(motion->position, out,
                               greater(sharpest->depth - risen - WG_SLOP * sharpest->size, 0));
}
