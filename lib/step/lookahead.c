#include "step/lookahead.h"

#include "gate/watch.h"
#include "step/obstacles.h"

/* As shares of the smaller body's radius. */
#define SKIN 0.01 /* a step aims this far in, so that the next one finds a contact */
#define SLOP 0.02 /* overlap that engines are asked to leave alone */
#define SINK 0.1  /* what a step may close, however near the two are */

enum {
    STEPS_PER_TREE = 64
}; /* between builds; a refit serves for the others */

/* Contacts go in scene order, which a save keeps and a tree's order does not. */
static bool is_before(const void *first, const void *second) {
    const wg_contact *one = first;
    const wg_contact *other = second;
    if (one->a != other->a)
        return one->a->collider.node->order < other->a->collider.node->order;
    return one->b->node == other->b->node ? one->b->part < other->b->part
                                          : one->b->node->order < other->b->node->order;
}

static void add_contact(wg_stepper *stepper, wg_contact contact) {
    if (!wg_stepper_reserve_contacts(stepper, stepper->contacts.count + 1)) {
        stepper->store->short_of_memory = true;
        return;
    }
    stepper->contacts.items[stepper->contacts.count++] = contact;
    contact.a->touching = true;
}

static double spin_speed(const wg_body *body) {
    return body->swing_radius > 0 ? body->swing_radius * v3_length(body->motion.angular_velocity)
                                  : 0;
}

/* The collider's body if it moves, or NULL. */
static wg_body *mover_of(wg_collider *collider) {
    wg_body *body = wg_body_of(collider);
    return wg_body_moves(body) ? body : NULL;
}

/* The longest step that this pair allows. */
static double look_at(wg_stepper *stepper, wg_body *a, wg_collider *b) {
    wg_body *other = mover_of(b);
    wg_gap gap = wg_gap_between(&a->collider.convex, &b->convex);
    double size = a->inner_radius;
    double speed = spin_speed(a) - v3_dot(a->motion.velocity, gap.normal);
    double acceleration = -v3_dot(a->acceleration, gap.normal);
    if (other) {
        size = lesser(size, other->inner_radius);
        speed += spin_speed(other) + v3_dot(other->motion.velocity, gap.normal);
        acceleration += v3_dot(other->acceleration, gap.normal);
    }
    if (gap.distance > 0)
        return wg_time_to_cover(greater(gap.distance + SKIN * size, SINK * size), speed,
                                acceleration);

    add_contact(stepper,
                (wg_contact){.a = a, .b = b, .normal = gap.normal, .speed = speed, .size = size});
    if (other)
        other->touching = true;
    /* They leave as fast as they closed, or faster from a bumper, and in this same step. */
    double restitution = a->collider.restitution * b->restitution;
    return wg_time_to_cover(SINK * size / greater(1, restitution), speed, acceleration);
}

/* An engine sends a body off a contact as if no force acted in that step, so that it would hop for
 * ever. This takes the forces off the restitution. */
static double weighed_bounce(const wg_contact *contact, double seconds) {
    const wg_body *other = mover_of(contact->b);
    double restitution = contact->a->collider.restitution * contact->b->restitution;
    double weight = -v3_dot(contact->a->acceleration, contact->normal);
    double other_weight = other ? v3_dot(other->acceleration, contact->normal) : 0;
    double rebound = contact->speed * restitution;
    /* A hop lower than the slop would only keep a stack from settling. */
    if (rebound <= sqrt(2 * greater(fabs(weight), fabs(other_weight)) * (SLOP * contact->size)))
        return 0;
    if (weight + other_weight <= 0)
        return restitution;
    return greater(rebound - (weight + other_weight) * seconds, 0) / contact->speed;
}

void wg_list_pairs(wg_stepper *stepper, double seconds) {
    stepper->pairs.count = stepper->contacts.count;
    WG_EACH (i, stepper->contacts) {
        const wg_contact *contact = &stepper->contacts.items[i];
        const wg_collider *a = &contact->a->collider;
        stepper->pairs.items[i] = (wg_pair){.a = a->handle,
                                            .b = contact->b->handle,
                                            .friction = a->friction * contact->b->friction,
                                            .restitution = weighed_bounce(contact, seconds),
                                            .slop = SLOP * contact->size};
    }
}

/* Brings the body's shape to where the body is, and bounds all that it can reach. */
static wg_bounds sweep(const wg_stepper *stepper, wg_body *body, double horizon) {
    wg_convex *convex = &body->collider.convex;
    convex->center = body->motion.position;
    if (stepper->bodies->backend.planar) {
        convex->center.y = 0;
        body->heading = v3_is_zero(body->heading_axis)
                            ? QUAT_IDENTITY
                            : quat_heading(quat_rotate(body->motion.rotation, body->heading_axis));
    }
    if (body->swing_radius > 0)
        wg_convex_turn(convex,
                       stepper->bodies->backend.planar ? body->heading : body->motion.rotation);
    body->touching = false;
    return wg_bounds_between(
        convex->center, v3_madd(convex->center, body->motion.velocity, horizon),
        convex->radius + body->swing_radius + body->pull * horizon * horizon / 2);
}

static double look_at_fixed(wg_stepper *stepper, wg_body *body, const wg_bounds *reach,
                            double step) {
    wg_obstacles search = {.reach = reach};
    for (wg_collider *fixed; (fixed = wg_next_obstacle(stepper, &search));)
        if (wg_in_the_way(stepper, body, fixed))
            step = lesser(step, look_at(stepper, body, fixed));
    return step;
}

static double look_at_movers(wg_stepper *stepper, uint32_t one, uint32_t other) {
    wg_body *first = stepper->bodies->movers.items[one < other ? one : other];
    wg_body *second = stepper->bodies->movers.items[one < other ? other : one];
    if (first->type == WG_DYNAMIC)
        return look_at(stepper, first, &second->collider);
    return second->type == WG_DYNAMIC ? look_at(stepper, second, &first->collider) : INFINITY;
}

/* Each leaf searches only the part of the tree after it, which finds every pair once. */
static double look_between_movers(wg_stepper *stepper, double step) {
    wg_tree *tree = &stepper->mover_tree;
    if (!tree->branch_count || stepper->engine_steps % STEPS_PER_TREE == 0)
        wg_tree_build(tree);
    else
        wg_tree_refit(tree);
    for (uint32_t at = 0; at < tree->branch_count; at++) {
        const wg_branch *leaf = &tree->branches[at];
        if (leaf->item == WG_NO_ITEM)
            continue;
        uint32_t cursor = at + 1;
        for (uint32_t i; (i = wg_tree_next(tree, &leaf->bounds, &cursor)) != WG_NO_ITEM;)
            step = lesser(step, look_at_movers(stepper, leaf->item, i));
    }
    return step;
}

double wg_look_ahead(wg_stepper *stepper, double horizon) {
    stepper->contacts.count = 0;
    double step = horizon;
    WG_EACH (i, stepper->bodies->movers) {
        wg_body *body = stepper->bodies->movers.items[i];
        wg_bounds *reach = &stepper->mover_tree.item_bounds[i];
        *reach = sweep(stepper, body, horizon);
        if (body->type == WG_DYNAMIC)
            step = look_at_fixed(stepper, body, reach, step);
    }
    if (stepper->bodies->movers.count > 1)
        step = look_between_movers(stepper, step);
    if (stepper->contacts.count > 1)
        wg_sort(stepper->contacts.items, stepper->contacts.count, sizeof(wg_contact), is_before);

    for (size_t i = 0; stepper->gates->all.count && i < stepper->gates->balls.count; i++)
        if (wg_body_runs(stepper->gates->balls.items[i].node->body))
            step = wg_gates_time_to_flip(stepper->gates, i, step);
    return step;
}
