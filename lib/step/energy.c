#include "step/energy.h"

#include "step/obstacles.h"

#define LIFT_RATE 15.0 /* of an overlap, per second: more than engines undo */

static wg_body *island_of(wg_body *body) {
    while (body->island != body)
        body = body->island = body->island->island;
    return body;
}

static double kinetic_energy(const wg_body *body, const wg_motion *motion) {
    wg_vec3 spin = motion->angular_velocity;
    if (body->inertia.x != body->inertia.y || body->inertia.y != body->inertia.z)
        spin = quat_rotate(quat_inverse(motion->rotation), spin);
    return (body->mass * v3_dot(motion->velocity, motion->velocity) +
            v3_dot(body->inertia, v3(spin.x * spin.x, spin.y * spin.y, spin.z * spin.z))) /
           2;
}

static double work_on(const wg_body *body, double seconds) {
    wg_vec3 travel = v3_sub(body->motion.position, body->before.position);
    wg_vec3 spin = v3_lerp(body->before.angular_velocity, body->motion.angular_velocity, 0.5);
    return body->mass * v3_dot(body->acceleration, travel) +
           v3_dot(body->capped_torque, spin) * seconds;
}

static bool is_counted(const wg_body *body) {
    return body->type == WG_DYNAMIC;
}

static void join_islands(wg_stepper *stepper) {
    WG_EACH (i, stepper->contacts) {
        wg_body *island = island_of(stepper->contacts.items[i].a);
        wg_body *other = wg_body_of(stepper->contacts.items[i].b);
        double bounciness = stepper->pairs.items[i].restitution;
        if (other && other->type == WG_DYNAMIC) {
            other = island_of(other);
            other->island = island;
            bounciness = greater(bounciness, other->bounciness);
        } else if (wg_is_moving(stepper->contacts.items[i].b)) {
            island->allowed = INFINITY; /* a moving kinematic body or flap gives what it likes */
        }
        island->bounciness = greater(island->bounciness, bounciness);
    }
}

/* A body that landed without a bounce is lifted back out of the ground for nothing. Charged to its
 * speed, that would halt it on a slope. */
static void allow_for_lifting(wg_stepper *stepper, double seconds) {
    WG_EACH (i, stepper->contacts) {
        const wg_contact *contact = &stepper->contacts.items[i];
        const wg_pair *pair = &stepper->pairs.items[i];
        if (contact->depth > pair->slop && pair->restitution == 0 && !wg_mover_of(contact->b))
            island_of(contact->a)->allowed += contact->a->mass * contact->a->pull *
                                              (contact->depth - pair->slop) *
                                              lesser(LIFT_RATE * seconds, 1);
    }
}

void wg_limit_energy(wg_stepper *stepper, double seconds) {
    WG_EACH (i, stepper->touched) {
        wg_body *body = stepper->touched.items[i];
        body->island = body;
        body->kinetic = body->allowed = 0;
        body->bounciness = 1;
    }
    join_islands(stepper);
    allow_for_lifting(stepper, seconds);
    WG_EACH (i, stepper->touched) {
        wg_body *body = stepper->touched.items[i];
        if (!is_counted(body))
            continue;
        wg_body *island = island_of(body);
        if (isinf(body->allowed))
            island->allowed = INFINITY;
        island->kinetic += kinetic_energy(body, &body->motion);
        island->allowed +=
            kinetic_energy(body, &body->before) * island->bounciness * island->bounciness +
            work_on(body, seconds);
    }
    WG_EACH (i, stepper->touched) {
        wg_body *body = stepper->touched.items[i];
        const wg_body *island = island_of(body);
        if (!is_counted(body) || island->kinetic <= greater(island->allowed, 0))
            continue;
        double scale = sqrt(greater(island->allowed, 0) / island->kinetic);
        body->motion.velocity = v3_scale(body->motion.velocity, scale);
        body->motion.angular_velocity = v3_scale(body->motion.angular_velocity, scale);
    }
}
