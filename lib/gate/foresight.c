#include "gate/foresight.h"

#include "gate/latch.h"
#include "gate/nearby.h"

/* How far beyond a flip a step may carry a ball, as a share of its radius or the gate's. */
#define OVERSHOOT 0.05

/* A ball in free flight, relative to a gate. */
typedef struct flight {
    wg_vec3 velocity, acceleration;
    double slack;
} flight;

/* The time to get beyond a plane that is `distance` away along `direction`; 0 if already there. */
static double time_beyond(const flight *ball, wg_vec3 direction, double distance) {
    if (distance < 0)
        return 0;
    return wg_time_to_cover(distance + ball->slack, v3_dot(ball->velocity, direction),
                            v3_dot(ball->acceleration, direction));
}

/* The ball flips it once it is beyond all four planes, so no sooner than the last. */
static double time_to_flip_strip(const wg_gate_state *gate, const wg_rider *ball, flight *relative,
                                 double horizon) {
    const wg_basis *axes = &gate->face.axes;
    const wg_body *body = ball->node->body;
    wg_spot spot = wg_spot_of(axes, body->motion.position);
    double reach = gate->def->ball_radius;
    double way = wg_latch_is_shut(wg_latch_of(gate, ball)) ? -1 : 1;
    relative->slack = OVERSHOOT * reach;
    double across = time_beyond(relative, v3_scale(axes->normal, way), reach - way * spot.side);
    if (across >= horizon)
        return horizon;
    double times[] = {
        time_beyond(relative, axes->along, -reach - spot.along),
        time_beyond(relative, v3_scale(axes->along, -1), spot.along - gate->line.length - reach),
        time_beyond(relative, v3_scale(axes->across, -1),
                    spot.across - body->outer_radius - gate->def->height),
    };
    return greater(greater(across, times[0]), greater(times[1], times[2]));
}

/* A ball that is above needs no such step: it meets the flap. */
static double time_to_clear(const wg_gate_state *gate, const wg_rider *ball, flight *relative) {
    wg_outline outline;
    wg_own_outline(ball->node, &outline);
    wg_extent body = wg_extent_of(&outline, ball->pose, &gate->face.axes);
    relative->slack = OVERSHOOT * outline.size.inner / 8;
    return time_beyond(relative, gate->face.axes.normal, -body.low.side - 4 * relative->slack);
}

double wg_gates_time_to_flip(wg_gates *gates, wg_rider *ball, double horizon) {
    const wg_body *body = ball->node->body;
    wg_vec3 center = body->motion.position;
    wg_body_path path = {center, v3_madd(center, body->motion.velocity, horizon),
                         body->pull * horizon * horizon / 2, horizon, false};
    ball->near_gate = wg_find_nearby(gates, ball, &path);
    WG_EACH (i, gates->nearby) {
        const wg_gate_state *gate = gates->nearby.items[i];
        flight relative = {
            v3_sub(body->motion.velocity, wg_surface_velocity(&gate->surface, center)),
            body->acceleration, 0};
        double time = wg_by_shape(gate) ? time_to_clear(gate, ball, &relative)
                                        : time_to_flip_strip(gate, ball, &relative, horizon);
        if (time > 0)
            horizon = lesser(horizon, time);
    }
    return horizon;
}
