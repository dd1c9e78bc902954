#include "sight.h"

#include "rigid_body.h"

#include <stdio.h>

/* How far the solid shapes reach from their centre, in a direction along the body's axes. */
static double reach_towards(const ball_plan *ball, wg_vec3 way) {
    double reach = 0;
    for (int i = 0; i < ball->solid_count; i++) {
        const host_shape *shape = &ball->body.shapes[i];
        wg_vec3 corner = {fabs(way.x), fabs(way.y), fabs(way.z)};
        reach = fmax(reach, v3_dot(v3_sub(shape->offset, ball->center), way) + shape->radius +
                                v3_dot(shape->half_extent, corner));
    }
    return reach;
}

ball_sight see(const shot_plan *plan, const ball_plan *ball, const wg_motion *motion,
               const wg_motion *lane) {
    ball_sight sight = {.motion = *motion, .lane = lane->rotation};
    sight.center =
        unrotated(lane->rotation, v3_sub(point_on(motion, ball->center), lane->position));
    sight.side = v3_dot(sight.center, plan->normal);
    sight.along = v3_dot(sight.center, plan->along);

    wg_vec3 normal = unrotated(motion->rotation, quat_rotate(lane->rotation, plan->normal));
    wg_vec3 along = unrotated(motion->rotation, quat_rotate(lane->rotation, plan->along));
    sight.lowest = sight.side - reach_towards(ball, v3_scale(normal, -1));
    sight.highest = sight.side + reach_towards(ball, normal);
    sight.first = sight.along - reach_towards(ball, v3_scale(along, -1));
    sight.last = sight.along + reach_towards(ball, along);

    for (int i = 0; i < ball->solid_count; i++) {
        wg_vec3 middle = v3_sub(point_on(motion, ball->body.shapes[i].offset), lane->position);
        middle = unrotated(lane->rotation, middle);
        sight.outermost = fmax(sight.outermost, fabs(middle.x));
    }

    wg_vec3 carried = velocity_at(lane, point_on(motion, ball->body.mass_center));
    sight.velocity = unrotated(lane->rotation, v3_sub(motion->velocity, carried));
    sight.rising = v3_dot(sight.velocity, plan->normal);
    sight.spin = v3_length(v3_sub(motion->angular_velocity, lane->angular_velocity));
    return sight;
}

wg_motion flown(const host_engine *host, const shot_plan *plan, const ball_plan *ball,
                const wg_motion *motion) {
    wg_motion next = *motion;
    double turn = v3_length(motion->angular_velocity) * plan->seconds;
    if (turn > 0)
        next.rotation = quat_mul(turn_about(motion->angular_velocity, turn), motion->rotation);
    next.velocity = v3_add(motion->velocity, v3_scale(plan->world.gravity, plan->seconds));
    next.velocity = v3_scale(next.velocity,
                             fmin(1, speed_limit(host, plan->seconds) / v3_length(next.velocity)));
    wg_vec3 mass =
        v3_add(point_on(motion, ball->body.mass_center), v3_scale(next.velocity, plan->seconds));
    next.position = v3_sub(mass, quat_rotate(next.rotation, ball->body.mass_center));
    return next;
}

void print_sight(const char *moment, const ball_sight *sight) {
    printf("    %-7s side %.4g (%.4g to %.4g), along %.4g (%.4g to %.4g), x %.4g, y %.4g; "
           "rising %.5g of %.5g, spin %.3g\n",
           moment, sight->side, sight->lowest, sight->highest, sight->along, sight->first,
           sight->last, sight->center.x, sight->center.y, sight->rising, v3_length(sight->velocity),
           sight->spin);
}
