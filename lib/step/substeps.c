#include "step/substeps.h"

#include "gate/watch.h"
#include "step/contact_list.h"
#include "step/energy.h"
#include "step/guard.h"
#include "step/impulses.h"
#include "step/lookahead.h"
#include "step/planar_warnings.h"
#include "step/seams.h"
#include "store/warnings.h"

enum {
    MOST_STEPS = 16384
};
#define SHORTEST_STEP 1e-12 /* s: engines divide by it */

/* A frame goes on after a warning that could not be stored, and reports that in the end. */
static void defer_failure(wg_stepper *stepper, wg_status warned) {
    stepper->store->short_of_memory |= warned != WG_OK;
}

/* Whether it had to shorten the vector. */
static inline bool cap(wg_vec3 *vector, double most) {
    double squared = v3_dot(*vector, *vector);
    if (squared <= most * most)
        return false;
    /* Just under, so that rounding cannot leave it to be capped again. */
    *vector = v3_scale(*vector, most / sqrt(squared) * (1 - 1e-15));
    return true;
}

/* A ball that rolls at a speed spins at half this. */
static double most_spin(const wg_body *body, double speed) {
    return lesser(2 * speed / body->outer_radius, WG_MAX_COORDINATE);
}

static inline bool cap_speed(wg_body *body, double speed) {
    bool spun = !v3_is_zero(body->motion.angular_velocity) &&
                cap(&body->motion.angular_velocity, most_spin(body, speed));
    return cap(&body->motion.velocity, speed) || spun;
}

static inline bool keep_to_max_speed(wg_stepper *stepper, wg_body *body) {
    if (!cap_speed(body, stepper->bodies->max_speed))
        return false;
    defer_failure(stepper, wg_warn_once(stepper->store, NULL, WG_WARNING_SPEED_CLAMPED,
                                        "physics.maxSpeed", "%s was slowed to maxSpeed, %g",
                                        body->collider.node->name, stepper->bodies->max_speed));
    return true;
}

/* Settles what acts on a body for the whole frame. */
static void begin_body(wg_stepper *stepper, wg_body *body, double longest_step) {
    wg_motion *motion = &body->motion;
    bool dynamic = body->type == WG_DYNAMIC;
    body->acceleration = dynamic ? stepper->bodies->gravity : V3_ZERO;
    if (dynamic && !v3_is_zero(body->force))
        body->acceleration = v3_madd(body->acceleration, body->force, 1 / body->mass);
    body->capped_torque = dynamic ? body->torque : V3_ZERO;
    if (stepper->bodies->backend.planar) {
        if (motion->velocity.y != 0)
            defer_failure(stepper, wg_warn_y_velocity(stepper, body));
        motion->velocity.y = body->acceleration.y = 0;
        motion->angular_velocity = v3(0, motion->angular_velocity.y, 0);
        body->capped_torque = v3(0, body->capped_torque.y, 0);
    }
    if (body->lock_rotation)
        motion->angular_velocity = body->capped_torque = V3_ZERO;
    body->keeps_y = stepper->bodies->backend.planar ||
                    ((body->collider.node->tags & WG_TAG_BALL) && !body->free_y &&
                     wg_is_table(stepper->gates) && stepper->bodies->gravity.y == 0 &&
                     motion->velocity.y == 0 && body->acceleration.y == 0);

    /* More than this would pass the maximum speed within one step, and could overflow. */
    double most_pull = 4 * stepper->bodies->max_speed / longest_step;
    cap(&body->acceleration, most_pull);
    if (!v3_is_zero(body->capped_torque))
        cap(&body->capped_torque,
            lesser(body->inertia.x, lesser(body->inertia.y, body->inertia.z)) *
                most_spin(body, stepper->bodies->max_speed) * 4 / longest_step);
    body->pull = v3_length(body->acceleration);
    keep_to_max_speed(stepper, body);
}

static void send(const wg_stepper *stepper, wg_body *body) {
    body->before = body->motion;
    if (stepper->bodies->backend.planar) {
        body->motion.position.y = 0;
        body->motion.rotation = body->heading;
    }
    stepper->bodies->backend.set_motion(stepper->bodies->engine, body->collider.handle,
                                        &body->motion);
    if (body->pull > 0 || !v3_is_zero(body->capped_torque))
        stepper->bodies->backend.apply_force(stepper->bodies->engine, body->collider.handle,
                                             v3_scale(body->acceleration, body->mass),
                                             body->capped_torque);
}

static bool is_finite(const wg_motion *motion) {
    wg_vec3 sum = v3_add(v3_add(motion->position, motion->velocity), motion->angular_velocity);
    return fabs(sum.x + sum.y + sum.z) < 1e150 &&
           fabs(quat_norm_squared(motion->rotation) - 1) < 0.5;
}

static void receive(const wg_stepper *stepper, wg_body *body, double seconds) {
    wg_motion *motion = &body->motion;
    stepper->bodies->backend.get_motion(stepper->bodies->engine, body->collider.handle, motion);
    if (!is_finite(motion)) {
        *motion = (wg_motion){.position = body->before.position, .rotation = body->before.rotation};
        return;
    }
    if (body->lock_rotation) {
        motion->rotation = body->before.rotation;
        motion->angular_velocity = V3_ZERO;
    } else if (stepper->bodies->backend.planar && quat_equal(motion->rotation, body->heading)) {
        motion->rotation = body->before.rotation;
    } else if (stepper->bodies->backend.planar) {
        wg_quat turn = body->swing_radius == 0
                           ? motion->rotation
                           : quat_mul(motion->rotation, quat_inverse(body->heading));
        motion->rotation = quat_unit(quat_mul(turn, body->before.rotation));
    } else {
        motion->rotation = quat_unit(motion->rotation);
    }
    /* An engine moves a body by its new velocity. Free flight follows the mean of old and new. */
    if (!body->touching && body->pull > 0)
        motion->position = v3_madd(motion->position, body->acceleration, -seconds * seconds / 2);
    if (body->keeps_y) {
        motion->position.y = body->before.position.y;
        motion->velocity.y = 0;
    }
}

/* Keeps a body where a save can hold it. */
static void keep_in_range(wg_body *body) {
    const double far = WG_MAX_COORDINATE;
    wg_vec3 at = body->motion.position;
    at.y -= body->form.lift;
    if (!v3_within(at, far)) {
        body->motion.position =
            v3(clamp(at.x, -far, far), wg_lifted(&body->form, clamp(at.y, -far, far)),
               clamp(at.z, -far, far));
        body->motion.velocity = V3_ZERO;
    }
}

static void correct(wg_stepper *stepper, wg_body *body, double seconds, bool unforeseen) {
    if (keep_to_max_speed(stepper, body)) {
        wg_vec3 travel = v3_sub(body->motion.position, body->before.position);
        if (cap(&travel, stepper->bodies->max_speed * seconds))
            body->motion.position = v3_add(body->before.position, travel);
        unforeseen = true;
    }
    body->strayed = body->touching || unforeseen;
    if (body->type == WG_DYNAMIC && body->strayed)
        wg_guard(stepper, body);
    keep_in_range(body);
}

static void damp(wg_body *body, double seconds) {
    wg_motion *motion = &body->motion;
    if (body->type == WG_DYNAMIC && body->linear_damping > 0)
        motion->velocity = v3_scale(motion->velocity, wg_exp(-body->linear_damping * seconds));
    if (body->type == WG_DYNAMIC && body->angular_damping > 0)
        motion->angular_velocity =
            v3_scale(motion->angular_velocity, wg_exp(-body->angular_damping * seconds));
}

static void brief_contacts(wg_stepper *stepper, double seconds) {
    wg_list_pairs(stepper, seconds);
    wg_guess_impulses(stepper, seconds);
    for (size_t i = 0; !stepper->bodies->backend.planar && i < stepper->contacts.count; i++)
        defer_failure(stepper, wg_warn_held_ball(stepper, &stepper->contacts.items[i]));
}

static bool step(wg_stepper *stepper, double seconds, bool unforeseen) {
    const wg_bodies *bodies = stepper->bodies;
    if (stepper->contacts.count)
        brief_contacts(stepper, seconds);
    WG_EACH (i, bodies->movers)
        send(stepper, bodies->movers.items[i]);
    if (!bodies->backend.step(bodies->engine, seconds, stepper->pairs.items,
                              stepper->contacts.count)) {
        WG_EACH (i, bodies->movers)
            bodies->movers.items[i]->motion = bodies->movers.items[i]->before;
        return false;
    }
    stepper->engine_steps++;
    WG_EACH (i, bodies->movers) {
        wg_body *body = bodies->movers.items[i];
        receive(stepper, body, seconds);
        if (body->touching)
            wg_round_bend(stepper, body);
        correct(stepper, body, seconds, unforeseen);
        wg_forget_loads(body);
        if (!body->touching)
            damp(body, seconds);
    }
    if (!stepper->contacts.count)
        return true;
    wg_keep_impulses(stepper, seconds);
    wg_limit_energy(stepper, seconds);
    WG_EACH (i, stepper->touched)
        damp(stepper->touched.items[i], seconds);
    return true;
}

static double within_max_travel(const wg_stepper *stepper, double seconds) {
    if (isinf(stepper->bodies->backend.max_travel))
        return seconds;
    WG_EACH (i, stepper->bodies->movers) {
        const wg_body *body = stepper->bodies->movers.items[i];
        seconds =
            lesser(seconds, wg_time_to_cover(0.99 * stepper->bodies->backend.max_travel,
                                             v3_length(body->motion.velocity), 2 * body->pull));
    }
    return seconds;
}

/* The frame is running out of steps, so steps of this length must be safe. */
static void slow_down(wg_stepper *stepper, double seconds) {
    bool slowed = false;
    WG_EACH (i, stepper->bodies->movers) {
        wg_body *body = stepper->bodies->movers.items[i];
        double travel = lesser(body->inner_radius / 2, stepper->bodies->backend.max_travel / 2);
        slowed |= cap_speed(body, travel / seconds);
    }
    if (slowed)
        defer_failure(
            stepper,
            wg_warn_once(stepper->store, NULL, WG_WARNING_STEP_LIMIT, "physics",
                         "a frame needed over 16,384 engine steps, so bodies were slowed"));
}

void wg_run_engine(wg_stepper *stepper, double seconds) {
    double start = stepper->store->time;
    double longest = seconds;
    if (seconds * stepper->bodies->simulation_hz > 1 + 1e-6)
        longest = seconds / ceil(seconds * stepper->bodies->simulation_hz - 1e-6);
    if (stepper->bodies->backend.planar && stepper->bodies->gravity.y != 0)
        defer_failure(stepper, wg_warn_y_gravity(stepper));
    WG_EACH (i, stepper->bodies->movers)
        begin_body(stepper, stepper->bodies->movers.items[i], longest);

    double left = seconds;
    for (int taken = 0; left >= SHORTEST_STEP; taken++) {
        double horizon = left < longest * (1 + 1e-6) ? left : longest;
        if (stepper->gates->carried.count)
            wg_gates_begin_step(stepper->gates, horizon);
        double safe = within_max_travel(stepper, wg_look_ahead(stepper, horizon));
        /* Half the steps are free to be as short as they like. The rest must finish the frame. */
        double least = taken < MOST_STEPS / 2 ? SHORTEST_STEP : left / (MOST_STEPS - taken);
        if (safe < least)
            slow_down(stepper, least);
        double length = greater(safe, least);
        if (left < length * (1 + 1e-6))
            length = left;
        if (stepper->store->short_of_memory || !step(stepper, length, safe < least)) {
            stepper->store->short_of_memory = true;
            return;
        }
        left -= length;
        stepper->store->time = start + (seconds - left);
        wg_gates_end_step(stepper->gates, length);
    }
    stepper->store->time = start + seconds;
}
