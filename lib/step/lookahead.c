#include "step/lookahead.h"

#include "gate/foresight.h"
#include "geometry/approach.h"
#include "step/contact_list.h"
#include "step/obstacles.h"
#include "step/seams.h"

enum {
    CROWD = 64 /* moving bodies */
};

static void add_contact(wg_stepper *stepper, wg_contact contact) {
    if (!wg_stepper_reserve_contacts(stepper, stepper->contacts.count + 1)) {
        stepper->store->short_of_memory = true;
        return;
    }
    stepper->contacts.items[stepper->contacts.count++] = contact;
    contact.a->touching = true;
}

/* What a step may close. A thin shape is given more of its thickness, which is little to look at.
 */
static inline double sink_of(const wg_body *body) {
    return clamp(0.01 * body->outer_radius, WG_SINK * body->inner_radius, 0.5 * body->inner_radius);
}

static inline void add_spin(wg_approach *approach, const wg_body *body, wg_vec3 normal) {
    if (body->corner_speed > 0)
        wg_approach_spin(approach, &body->collider.convex, body->swing_radius,
                         body->motion.angular_velocity, body->corner_speed, normal);
}

static void add_flap(wg_approach *approach, const wg_collider *flap, wg_vec3 normal) {
    const wg_motion *motion = wg_flap_motion(flap);
    wg_vec3 half = flap->convex.half;
    double swing = half.y == WG_ENDLESS ? half.x : v3_length(half);
    double corner_speed = wg_corner_speed(&flap->convex, swing, motion->angular_velocity);
    approach->speed += v3_dot(motion->velocity, normal);
    if (corner_speed > 0)
        wg_approach_spin(approach, &flap->convex, swing, motion->angular_velocity, corner_speed,
                         normal);
}

/* The longest step that this pair allows, if that is under the horizon. Lists them if they touch.
 */
static double look_at(wg_stepper *stepper, wg_body *a, wg_collider *b, double horizon) {
    wg_gap gap = wg_gap_between(&a->collider.convex, &b->convex);
    wg_body *other = wg_mover_of(b);
    double size = a->inner_radius;
    double sink = sink_of(a);
    wg_approach approach;
    approach.speed = -v3_dot(a->motion.velocity, gap.normal);
    approach.acceleration = -v3_dot(a->acceleration, gap.normal);
    approach.curve = approach.slack = approach.arm_count = 0;
    add_spin(&approach, a, gap.normal);
    if (other) {
        size = lesser(size, other->inner_radius);
        sink = lesser(sink, sink_of(other));
        /* In a crowd some two are always about to meet, and would keep every step short. */
        if (stepper->bodies->movers.count > CROWD && a->swing_radius + other->swing_radius == 0)
            sink *= 2;
        approach.speed += v3_dot(other->motion.velocity, gap.normal);
        approach.acceleration += v3_dot(other->acceleration, gap.normal);
        add_spin(&approach, other, gap.normal);
    } else if (wg_flap_motion(b)) {
        add_flap(&approach, b, gap.normal);
    }
    /* A contact bears the weight. That still limits the step, for what may rest on top. */
    if (gap.distance <= 0 && approach.acceleration > 0)
        approach.acceleration /= 4;
    /* They leave as fast as they closed, or faster from a bumper, and in this same step. */
    double room = gap.distance > 0 ? greater(gap.distance + WG_SKIN * size, sink)
                                   : sink / greater(1, a->collider.restitution * b->restitution);
    double time = approach.arm_count
                      ? wg_approach_time(&approach, room, horizon)
                      : wg_time_to_cover(room, approach.speed, approach.acceleration);
    if (gap.distance > 0)
        return time;
    double speed = approach.arm_count ? wg_approach_speed(&approach, WG_SKIN * size - gap.distance)
                                      : approach.speed;
    add_contact(stepper, (wg_contact){.a = a,
                                      .b = b,
                                      .normal = gap.normal,
                                      .depth = -gap.distance,
                                      .speed = speed,
                                      .size = size,
                                      .time = time});
    if (other)
        other->touching = true;
    return time;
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
    body->touching = false;
    body->contact_count = 0;
    body->corner_speed = 0;
    wg_vec3 end = v3_madd(convex->center, body->motion.velocity, horizon);
    double margin = convex->radius + body->pull * horizon * horizon / 2;
    if (body->swing_radius == 0)
        return wg_bounds_between(convex->center, end, margin);

    wg_convex_turn(convex, stepper->bodies->backend.planar ? body->heading : body->motion.rotation);
    body->corner_speed = wg_corner_speed(convex, body->swing_radius, body->motion.angular_velocity);
    wg_bounds reach = wg_bounds_between(convex->center, end, margin);
    double turned = body->corner_speed * horizon - convex->radius;
    wg_vec3 half = v3(lesser(wg_convex_extent(convex, v3(1, 0, 0)) + turned, body->swing_radius),
                      lesser(wg_convex_extent(convex, v3(0, 1, 0)) + turned, body->swing_radius),
                      lesser(wg_convex_extent(convex, v3(0, 0, 1)) + turned, body->swing_radius));
    return (wg_bounds){v3_sub(reach.low, half), v3_add(reach.high, half)};
}

static bool is_hidden(const wg_stepper *stepper, size_t first, const wg_collider *fixed) {
    for (size_t i = first; i < stepper->contacts.count; i++)
        if (stepper->contacts.items[i].b == fixed ||
            (!wg_is_moving(fixed) && !wg_is_moving(stepper->contacts.items[i].b) &&
             wg_is_behind(&fixed->convex, &stepper->contacts.items[i])))
            return true;
    return false;
}

/* Looks again, without the shapes that lie behind what the body is touching. */
static double look_past_joints(wg_stepper *stepper, wg_body *body, const wg_bounds *reach,
                               size_t first, double horizon) {
    size_t count = stepper->contacts.count;
    double step = horizon;
    for (size_t i = first; i < count; i++)
        step = lesser(step, stepper->contacts.items[i].time);
    wg_obstacles search = {.reach = reach};
    for (wg_collider *fixed; (fixed = wg_next_obstacle(stepper, &search));) {
        if (!is_hidden(stepper, first, fixed) && wg_in_the_way(stepper, body, fixed))
            step = lesser(step, look_at(stepper, body, fixed, horizon));
        stepper->contacts.count = count; /* a buried contact stays out */
    }
    return step;
}

static double look_at_fixed(wg_stepper *stepper, wg_body *body, const wg_bounds *reach,
                            double horizon) {
    size_t first = stepper->contacts.count;
    double step = horizon;
    int seen = 0;
    wg_obstacles search = {.reach = reach};
    for (wg_collider *fixed; (fixed = wg_next_obstacle(stepper, &search)); seen++)
        if (wg_in_the_way(stepper, body, fixed))
            step = lesser(step, look_at(stepper, body, fixed, horizon));
    if (stepper->contacts.count == first)
        return step;

    wg_drop_buried_contacts(stepper, first);
    for (size_t i = first; i < stepper->contacts.count; i++)
        stepper->contacts.items[i].bend = wg_follows_bend(stepper, &stepper->contacts.items[i]);
    return seen > 1 && step < horizon ? look_past_joints(stepper, body, reach, first, horizon)
                                      : step;
}

typedef struct outlook {
    wg_stepper *stepper;
    double horizon, step;
} outlook;

static void look_at_movers(void *user, wg_body *earlier, wg_body *later) {
    outlook *ahead = user;
    wg_body *a = earlier->type == WG_DYNAMIC ? earlier : later;
    wg_collider *b = a == earlier ? &later->collider : &earlier->collider;
    if (a->type == WG_DYNAMIC && !wg_is_bare_carrier(a->collider.node) &&
        !wg_is_bare_carrier(b->node))
        ahead->step = lesser(ahead->step, look_at(ahead->stepper, a, b, ahead->horizon));
}

double wg_look_ahead(wg_stepper *stepper, double horizon) {
    stepper->contacts.count = stepper->touched.count = 0;
    outlook ahead = {stepper, horizon, horizon};
    WG_EACH (i, stepper->bodies->movers) {
        wg_body *body = stepper->bodies->movers.items[i];
        wg_bounds *reach = &stepper->neighbours.reaches.items[i];
        *reach = sweep(stepper, body, horizon);
        if (body->type == WG_DYNAMIC)
            ahead.step = lesser(ahead.step, look_at_fixed(stepper, body, reach, horizon));
    }
    if (stepper->bodies->movers.count > 1)
        wg_neighbours_meet(&stepper->neighbours, stepper->bodies, horizon, look_at_movers, &ahead);
    if (stepper->contacts.count)
        wg_order_contacts(stepper);

    double step = ahead.step;
    for (size_t i = 0; stepper->gates->all.count && i < stepper->gates->balls.count; i++)
        if (wg_body_runs(stepper->gates->balls.items[i]->node->body))
            step = wg_gates_time_to_flip(stepper->gates, stepper->gates->balls.items[i], step);
    return step;
}
