/* The walls, static bodies and flaps that a moving body can meet. */
#ifndef WG_STEP_OBSTACLES_H
#define WG_STEP_OBSTACLES_H

#include "gate/judge.h"
#include "step/stepper.h"

typedef struct wg_obstacles {
    const wg_bounds *reach;
    uint32_t fixed_cursor, flap_cursor;
} wg_obstacles;

/* The next one that overlaps the search's `reach`, or NULL. */
static inline wg_collider *wg_next_obstacle(const wg_stepper *stepper, wg_obstacles *search) {
    uint32_t i = wg_tree_next(&stepper->bodies->fixed_tree, search->reach, &search->fixed_cursor);
    if (i != WG_NO_ITEM)
        return stepper->bodies->fixed.items[i];
    search->fixed_cursor = WG_NO_ITEM;
    return wg_next_flap(stepper->gates, search->reach, &search->flap_cursor);
}

/* Whether a body, or a flap that rides on one, has a velocity or a spin. */
static inline bool wg_is_moving(const wg_collider *collider) {
    const wg_motion *motion =
        collider->role == WG_ROLE_BODY ? &collider->node->body->motion : wg_flap_motion(collider);
    return motion && !(v3_is_zero(motion->velocity) && v3_is_zero(motion->angular_velocity));
}

/* Whether it acts on this body at all. */
static inline bool wg_in_the_way(const wg_stepper *stepper, const wg_body *body,
                                 const wg_collider *fixed) {
    if (fixed->role == WG_ROLE_FLAP)
        return wg_gate_stops(stepper->gates, fixed->node->gate, body->collider.node);
    if (fixed->role == WG_ROLE_BODY && wg_is_bare_carrier(fixed->node))
        return false;
    /* A ball that keeps its y cannot be lifted out of a floor, and would only drag on it. */
    return !(body->keeps_y && fixed->role == WG_ROLE_BODY && fixed->node->body->floor &&
             wg_gap_to_point(body->motion.position, &fixed->convex).normal.y > 0.7);
}

#endif
