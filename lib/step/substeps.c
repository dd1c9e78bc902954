/* A frame as a run of engine steps. */
#include "gate/gate.h"
#include "step/step.h"

enum {
    MOST_STEPS = 16384
};
#define SHORTEST_STEP 1e-12 /* s: engines divide by it */

static void note(wg_world *world, wg_status warned) {
    world->starved |= warned != WG_OK;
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

static inline bool keep_to_max_speed(wg_world *world, wg_body *body) {
    if (!cap_speed(body, world->max_speed))
        return false;
    note(world, wg_warn_once(world, NULL, WG_WARNING_SPEED_CLAMPED, "physics.maxSpeed",
                             "%s was slowed to maxSpeed, %g", body->collider.node->name,
                             world->max_speed));
    return true;
}

/* Settles what acts on a body for the whole frame. */
static void begin_body(wg_world *world, wg_body *body, double longest_step) {
    wg_motion *motion = &body->motion;
    bool dynamic = body->type == WG_DYNAMIC;
    body->acceleration = dynamic ? world->gravity : V3_ZERO;
    if (dynamic && !v3_is_zero(body->force))
        body->acceleration = v3_madd(body->acceleration, body->force, 1 / body->mass);
    body->twist = dynamic ? body->torque : V3_ZERO;
    if (world->backend.planar) {
        if (motion->velocity.y != 0)
            note(world, wg_warn_y_velocity(world, body));
        motion->velocity.y = body->acceleration.y = 0;
        motion->angular_velocity = v3(0, motion->angular_velocity.y, 0);
        body->twist = v3(0, body->twist.y, 0);
    }
    if (body->lock_rotation)
        motion->angular_velocity = body->twist = V3_ZERO;
    body->keeps_y = world->backend.planar ||
                    ((body->collider.node->tags & WG_TAG_BALL) && world->gravity.y == 0 &&
                     motion->velocity.y == 0 && body->acceleration.y == 0);

    /* More than this would pass the maximum speed within one step, and could overflow. */
    double most_pull = 4 * world->max_speed / longest_step;
    cap(&body->acceleration, most_pull);
    if (!v3_is_zero(body->twist))
        cap(&body->twist, lesser(body->inertia.x, lesser(body->inertia.y, body->inertia.z)) *
                              most_spin(body, world->max_speed) * 4 / longest_step);
    body->pull = v3_length(body->acceleration);
    keep_to_max_speed(world, body);
}

static void send(const wg_world *world, wg_body *body) {
    body->before = body->motion;
    if (world->backend.planar) {
        body->motion.position.y = 0;
        body->motion.rotation = body->heading;
    }
    world->backend.set_motion(world->engine, body->collider.handle, &body->motion);
    if (body->pull > 0 || !v3_is_zero(body->twist))
        world->backend.apply_force(world->engine, body->collider.handle,
                                   v3_scale(body->acceleration, body->mass), body->twist);
}

static bool is_finite(const wg_motion *motion) {
    wg_vec3 sum = v3_add(v3_add(motion->position, motion->velocity), motion->angular_velocity);
    return fabs(sum.x + sum.y + sum.z) < 1e150 &&
           fabs(quat_norm_squared(motion->rotation) - 1) < 0.5;
}

static void receive(const wg_world *world, wg_body *body, double seconds) {
    wg_motion *motion = &body->motion;
    world->backend.get_motion(world->engine, body->collider.handle, motion);
    if (!is_finite(motion)) {
        *motion = (wg_motion){.position = body->before.position, .rotation = body->before.rotation};
        return;
    }
    if (body->lock_rotation) {
        motion->rotation = body->before.rotation;
        motion->angular_velocity = V3_ZERO;
    } else if (world->backend.planar && quat_equal(motion->rotation, body->heading)) {
        motion->rotation = body->before.rotation;
    } else if (world->backend.planar) {
        wg_quat turn = quat_mul(motion->rotation, quat_inverse(body->heading));
        motion->rotation = quat_unit(quat_mul(turn, body->before.rotation));
    } else {
        motion->rotation = quat_unit(motion->rotation);
    }
    /* An engine moves a body by its new velocity. Free flight follows the mean of old and new. */
    if (!body->touching)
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

static void correct(wg_world *world, wg_body *body, double seconds, bool unforeseen) {
    if (keep_to_max_speed(world, body)) {
        wg_vec3 travel = v3_sub(body->motion.position, body->before.position);
        if (cap(&travel, world->max_speed * seconds))
            body->motion.position = v3_add(body->before.position, travel);
        unforeseen = true;
    }
    body->strayed = body->touching || unforeseen;
    if (body->type == WG_DYNAMIC && body->strayed && !world->fixed_step)
        wg_guard(world, body);
    keep_in_range(body);
}

static void damp(wg_body *body, double seconds) {
    wg_motion *motion = &body->motion;
    if (body->type == WG_DYNAMIC && body->linear_damping > 0)
        motion->velocity = v3_scale(motion->velocity, exp(-body->linear_damping * seconds));
    if (body->type == WG_DYNAMIC && body->angular_damping > 0)
        motion->angular_velocity =
            v3_scale(motion->angular_velocity, exp(-body->angular_damping * seconds));
}

static bool step(wg_world *world, double seconds, bool unforeseen) {
    wg_list_pairs(world, seconds);
    WG_EACH (i, world->movers)
        send(world, world->movers.items[i]);
    if (!world->backend.step(world->engine, seconds, world->pairs.items, world->pairs.count)) {
        WG_EACH (i, world->movers)
            world->movers.items[i]->motion = world->movers.items[i]->before;
        return false;
    }
    world->engine_steps++;
    WG_EACH (i, world->movers) {
        receive(world, world->movers.items[i], seconds);
        correct(world, world->movers.items[i], seconds, unforeseen);
    }
    if (world->contacts.count)
        wg_limit_energy(world, seconds);
    WG_EACH (i, world->movers)
        damp(world->movers.items[i], seconds);
    return true;
}

static double within_max_travel(const wg_world *world, double seconds) {
    if (isinf(world->backend.max_travel))
        return seconds;
    WG_EACH (i, world->movers) {
        const wg_body *body = world->movers.items[i];
        seconds =
            lesser(seconds, wg_time_to_cover(0.99 * world->backend.max_travel,
                                             v3_length(body->motion.velocity), 2 * body->pull));
    }
    return seconds;
}

/* The frame is running out of steps, so steps of this length must be safe. */
static void slow_down(wg_world *world, double seconds) {
    bool slowed = false;
    WG_EACH (i, world->movers) {
        wg_body *body = world->movers.items[i];
        double travel = lesser(body->inner_radius / 2, world->backend.max_travel / 2);
        slowed |= cap_speed(body, travel / seconds);
    }
    if (slowed)
        note(world, wg_warn_once(world, NULL, WG_WARNING_STEP_LIMIT, "physics",
                                 "a frame needed over 16,384 engine steps, so bodies were slowed"));
}

static void watch_balls(wg_world *world) {
    WG_EACH (i, world->balls) {
        wg_ball *ball = &world->balls.items[i];
        const wg_body *body = ball->node->body;
        if (!wg_body_runs(body))
            continue;
        if (ball->near_gate || body->strayed)
            wg_gates_watch(world, i, body->motion.position);
        else
            ball->last = body->motion.position;
    }
}

void wg_run_engine(wg_world *world, double seconds) {
    double start = world->time;
    double longest = seconds;
    if (seconds * world->simulation_hz > 1 + 1e-6)
        longest = seconds / ceil(seconds * world->simulation_hz - 1e-6);
    if (world->backend.planar && world->gravity.y != 0)
        note(world, wg_warn_y_gravity(world));
    WG_EACH (i, world->movers)
        begin_body(world, world->movers.items[i], longest);

    double left = seconds;
    for (int taken = 0; left >= SHORTEST_STEP; taken++) {
        double horizon = left < longest * (1 + 1e-6) ? left : longest;
        double safe = within_max_travel(world, wg_look_ahead(world, horizon));
        if (world->fixed_step)
            safe = horizon;
        /* Half the steps are free to be as short as they like. The rest must finish the frame. */
        double least = taken < MOST_STEPS / 2 ? SHORTEST_STEP : left / (MOST_STEPS - taken);
        if (safe < least)
            slow_down(world, least);
        double length = greater(safe, least);
        if (left < length * (1 + 1e-6))
            length = left;
        if (world->starved || !step(world, length, safe < least)) {
            world->starved = true;
            return;
        }
        left -= length;
        world->time = start + (seconds - left);
        watch_balls(world);
    }
    world->time = start + seconds;
}
