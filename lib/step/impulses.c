#include "step/impulses.h"

wg_impulse *wg_pair_impulse(const wg_warm_start *warm_start, const wg_pair *pair) {
    if (!warm_start)
        return NULL;
    size_t index = ((uintptr_t)pair - (uintptr_t)warm_start->pairs) / sizeof *pair;
    return index < warm_start->count ? &warm_start->impulses[index] : NULL;
}

/* Pressure that varies linearly over the points, so that it has its centre at `target`. That and
 * the arms are from the points' own centre. Gives the gradient. */
static wg_vec3 pressure_gradient(wg_vec3 target, wg_vec3 normal, wg_vec3 center,
                                 const wg_vec3 *arms, size_t count) {
    wg_vec3 rows[3] = {V3_ZERO, V3_ZERO, V3_ZERO};
    for (size_t i = 0; i < count; i++) {
        wg_vec3 arm = v3_sub(arms[i], center);
        rows[0] = v3_madd(rows[0], arm, arm.x);
        rows[1] = v3_madd(rows[1], arm, arm.y);
        rows[2] = v3_madd(rows[2], arm, arm.z);
    }
    /* The points lie in a plane, and may lie on a line. */
    double spread = rows[0].x + rows[1].y + rows[2].z;
    rows[0] = v3_madd(v3_madd(rows[0], normal, spread * normal.x), v3(1e-7, 0, 0), spread);
    rows[1] = v3_madd(v3_madd(rows[1], normal, spread * normal.y), v3(0, 1e-7, 0), spread);
    rows[2] = v3_madd(v3_madd(rows[2], normal, spread * normal.z), v3(0, 0, 1e-7), spread);
    wg_vec3 first = v3_cross(rows[1], rows[2]);
    wg_vec3 gradient = v3(v3_dot(first, target), v3_dot(v3_cross(rows[2], rows[0]), target),
                          v3_dot(v3_cross(rows[0], rows[1]), target));
    return v3_scale(gradient, 1 / v3_dot(rows[0], first));
}

void wg_share_impulse(const wg_impulse *impulse, wg_vec3 normal, const wg_vec3 *arms, size_t count,
                      double *shares) {
    double even = 1 / (double)count;
    wg_vec3 center = V3_ZERO;
    for (size_t i = 0; i < count; i++)
        center = v3_madd(center, arms[i], even);
    wg_vec3 moment = v3_sub(impulse->angular, v3_cross(center, impulse->linear));
    wg_vec3 target = v3_scale(v3_cross(normal, moment), 1 / v3_dot(impulse->linear, normal));
    wg_vec3 gradient = pressure_gradient(target, normal, center, arms, count);
    if (!v3_within(gradient, 1e100))
        gradient = V3_ZERO; /* no push, or all the points are one */
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += shares[i] = greater(even + v3_dot(gradient, v3_sub(arms[i], center)), 0);
    for (size_t i = 0; i < count; i++)
        shares[i] = total > 0 ? shares[i] / total : even;
}

static const wg_load *find_load(const wg_body *body, const wg_collider *other) {
    for (const wg_load *load = body->loads; load < body->loads + WG_MOST_LOADS; load++)
        if (load->order == other->node->order && load->part == other->part)
            return load;
    return NULL;
}

static wg_body *dynamic_body_of(wg_collider *collider) {
    wg_body *body = wg_body_of(collider);
    return body && body->type == WG_DYNAMIC ? body : NULL;
}

void wg_guess_impulses(wg_stepper *stepper, double seconds) {
    WG_EACH (i, stepper->contacts) {
        wg_contact *contact = &stepper->contacts.items[i];
        const wg_body *other = dynamic_body_of(contact->b);
        const wg_load *load = find_load(contact->a, contact->b);
        if (!load && other)
            load = find_load(other, &contact->a->collider);
        contact->force = load ? load->force : V3_ZERO;
        contact->torque = load ? load->torque : V3_ZERO;
        stepper->impulses.items[i] =
            (wg_impulse){v3_scale(contact->force, seconds), v3_scale(contact->torque, seconds)};
        contact->a->warm_start =
            (wg_warm_start){stepper->pairs.items, stepper->impulses.items, stepper->pairs.count};
    }
}

static void keep(const wg_contact *contact, wg_vec3 force, wg_vec3 torque) {
    wg_body *keeper = dynamic_body_of(contact->b);
    const wg_collider *other = &contact->a->collider;
    if (!keeper || contact->a->load_count <= keeper->load_count) {
        keeper = contact->a;
        other = contact->b;
    }
    if (keeper->load_count < WG_MOST_LOADS)
        keeper->loads[keeper->load_count++] =
            (wg_load){other->node->order, other->part, force, torque};
}

void wg_keep_impulses(wg_stepper *stepper, double seconds) {
    /* What a step gave beyond the guess is spread over a full step. A short one then neither
     * makes a tower forget its weight, nor turns a knock into a huge force. */
    double rate = lesser(1 / seconds, stepper->bodies->simulation_hz);
    double kept = 1 - seconds * rate;
    WG_EACH (i, stepper->contacts) {
        const wg_contact *contact = &stepper->contacts.items[i];
        const wg_impulse *impulse = &stepper->impulses.items[i];
        if (stepper->pairs.items[i].restitution > 0 || v3_is_zero(impulse->linear))
            continue;
        wg_vec3 force = v3_madd(v3_scale(contact->force, kept), impulse->linear, rate);
        wg_vec3 torque = v3_madd(v3_scale(contact->torque, kept), impulse->angular, rate);
        if (v3_within(force, WG_MAX_FORCE) && v3_within(torque, WG_MAX_FORCE))
            keep(contact, force, torque);
    }
}
