#include "gate/watch.h"

#include "gate/balls.h"
#include "gate/flap_body.h"
#include "gate/nearby.h"
#include "gate/put_back.h"
#include "gate/shape_rule.h"
#include "gate/strip_rule.h"

/* How far beyond a flip a step may carry a ball, as a share of its radius or the gate's. */
#define OVERSHOOT 0.05

/* Per second. A stride fades more slowly than an engine pushes a ball out of a wall. */
#define STRIDE_FADING 3.0

typedef enum catching {
    CATCH_NONE,
    CATCH_UNGUARDED,
    CATCH_ALL,
} catching;

static void follow_nearby(wg_gates *gates, const wg_move_of_ball *move) {
    uint8_t *next = gates->next_latches.items;
    WG_EACH (i, gates->nearby) {
        wg_gate_state *gate = gates->nearby.items[i];
        next[i] = (uint8_t)(wg_by_shape(gate) ? wg_shape_follow(gates, gate, move)
                                              : wg_strip_follow(gates, gate, move));
    }
    WG_EACH (i, gates->nearby)
        if (next[i] != wg_latch(gates->nearby.items[i], move->index))
            wg_gate_set_latch(gates, gates->nearby.items[i], move->index, next[i]);
}

static inline void remember(wg_ball *ball, const wg_motion *motion) {
    ball->last = motion->position;
    ball->last_rotation = motion->rotation;
    ball->last_velocity = motion->velocity;
}

static void watch_nearby(wg_gates *gates, size_t index, const wg_motion *to, double seconds,
                         catching catches) {
    wg_ball *ball = &gates->balls.items[index];
    wg_corner corners[WG_BOX_CORNERS];
    wg_figure own;
    wg_move_of_ball move = {index, ball, &ball->figure, *to, seconds, NULL, 0};
    if (wg_is_bound(ball->node)) {
        wg_ball_read_figure(gates, ball, NULL);
    } else {
        own = wg_own_figure(ball->node, corners);
        move.figure = &own;
    }
    if (catches != CATCH_NONE && wg_put_back(gates, &move, catches == CATCH_UNGUARDED))
        wg_find_nearby(gates, index, &(wg_path_of_ball){ball->last, move.to.position, 0, 0});
    follow_nearby(gates, &move);
    remember(ball, &move.to);
    WG_EACH (i, gates->nearby)
        if (wg_flap_is_solid(gates->nearby.items[i]) != gates->nearby.items[i]->in_engine)
            gates->store->short_of_memory |= !wg_gate_sync(gates, gates->nearby.items[i]);
}

static inline void watch(wg_gates *gates, size_t index, const wg_motion *to, double seconds,
                         catching catches) {
    wg_ball *ball = &gates->balls.items[index];
    if (wg_find_nearby(gates, index, &(wg_path_of_ball){ball->last, to->position, 0, 0}))
        watch_nearby(gates, index, to, seconds, catches);
    else
        remember(ball, to);
    if (wg_engine_exempts(gates))
        gates->store->short_of_memory |= !wg_ball_sync(gates, index, &gates->nearby);
}

static wg_motion motion_of(const wg_node *node) {
    if (node->body)
        return node->body->motion;
    return (wg_motion){.position = wg_bodiless_center(node), .rotation = QUAT_IDENTITY};
}

void wg_gates_watch(wg_gates *gates, size_t ball, wg_vec3 center) {
    wg_motion to = motion_of(gates->balls.items[ball].node);
    to.position = center;
    watch(gates, ball, &to, 0, CATCH_NONE);
    wg_shape_settle(gates);
}

/* A turn that the game has made by hand since the last frame is not swept. */
static void forget_turn(wg_ball *ball) {
    const wg_body *body = ball->node->body;
    if (body && !body->bound)
        ball->last_rotation = body->motion.rotation;
}

static void test_in_place(wg_gates *gates) {
    gates->needs_test = false;
    WG_EACH (i, gates->balls) {
        wg_ball *ball = &gates->balls.items[i];
        forget_turn(ball);
        wg_motion still = {ball->last, ball->last_rotation, ball->last_velocity, V3_ZERO};
        if (!wg_is_bound(ball->node))
            still.velocity = motion_of(ball->node).velocity;
        if (wg_node_has_pose(ball->node))
            watch(gates, i, &still, 0, CATCH_NONE);
    }
    wg_shape_settle(gates);
}

static catching catches_of(const wg_gates *gates, const wg_body *body, catching if_dynamic) {
    return gates->bodies->engine && body && body->type == WG_DYNAMIC ? if_dynamic : CATCH_NONE;
}

/* Of a ball that is not bound. */
static void catch_up_with_own(wg_gates *gates, size_t index, double seconds, bool gates_moved) {
    wg_ball *ball = &gates->balls.items[index];
    forget_turn(ball);
    if ((!gates_moved && v3_equal(wg_ball_center(ball->node), ball->last)) ||
        !wg_node_has_pose(ball->node))
        return;
    wg_motion to = motion_of(ball->node);
    watch(gates, index, &to, seconds, catches_of(gates, ball->node->body, CATCH_ALL));
}

static inline void catch_up_with(wg_gates *gates, size_t index, double seconds, bool gates_moved) {
    wg_ball *ball = &gates->balls.items[index];
    const wg_body *body = ball->node->body;
    if (!body || !body->bound) {
        catch_up_with_own(gates, index, seconds, gates_moved);
        return;
    }
    const wg_motion *to = &body->motion;
    wg_vec3 step = v3_sub(to->position, ball->last);
    double stride = fabs(step.x) + fabs(step.y) + fabs(step.z);
    ball->stride = greater(stride, ball->stride * (1 - STRIDE_FADING * seconds));
    if (stride > 0 || gates_moved || !quat_equal(to->rotation, ball->last_rotation))
        watch(gates, index, to, seconds, CATCH_ALL);
    else
        ball->last_velocity = to->velocity;
}

/* A ball's shapes are read whenever it is near a gate. One that has grown may not know that it is,
 * so each is also read in its turn. */
static void read_one_figure(wg_gates *gates) {
    enum {
        FRAMES_PER_READ = 8
    };
    uint64_t frame = gates->store->frame;
    if (!gates->bound.count || frame % FRAMES_PER_READ)
        return;
    wg_ball *ball = &gates->balls.items[frame / FRAMES_PER_READ % gates->balls.count];
    if (wg_is_bound(ball->node))
        wg_ball_read_figure(gates, ball, NULL);
}

static inline void finish(wg_gates *gates, bool moved) {
    if (moved)
        wg_carriers_rest(gates);
    if (gates->doubted.count)
        wg_shape_settle(gates);
    if (gates->by_shape.count)
        wg_shape_audit(gates);
}

void wg_gates_catch_up(wg_gates *gates, double end_time, double seconds) {
    const wg_bodies *bodies = gates->bodies;
    read_one_figure(gates);
    if (gates->needs_test)
        test_in_place(gates);
    gates->store->time = end_time;
    bool engine_runs = bodies->engine && !bodies->attached && bodies->movers.count;
    bool moved = gates->carried.count && wg_carriers_follow(gates, seconds, engine_runs);
    WG_EACH (i, gates->balls)
        catch_up_with(gates, i, seconds, moved);
    finish(gates, moved);
}

void wg_gates_end_step(wg_gates *gates, double seconds) {
    bool moved = gates->carried.count && wg_carriers_stepped(gates, seconds);
    WG_EACH (i, gates->balls) {
        wg_ball *ball = &gates->balls.items[i];
        const wg_body *body = ball->node->body;
        if (!wg_body_runs(body)) {
            if (moved)
                catch_up_with_own(gates, i, seconds, true);
        } else if (ball->near_gate || body->strayed || moved) {
            watch(gates, i, &body->motion, seconds, catches_of(gates, body, CATCH_UNGUARDED));
        } else {
            remember(ball, &body->motion);
        }
    }
    finish(gates, moved);
}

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
static double time_to_flip_strip(const wg_gate_state *gate, size_t ball, const wg_body *body,
                                 flight *relative, double horizon) {
    const wg_gate_axes *axes = &gate->axes;
    wg_spot spot = wg_spot_of(axes, body->motion.position);
    double reach = gate->def->ball_radius;
    double way = wg_latch(gate, ball) & WG_LATCH_SHUT ? -1 : 1;
    relative->slack = OVERSHOOT * reach;
    double across = time_beyond(relative, v3_scale(axes->normal, way), reach - way * spot.side);
    if (across >= horizon)
        return horizon;
    double times[] = {
        time_beyond(relative, axes->along, -reach - spot.along),
        time_beyond(relative, v3_scale(axes->along, -1), spot.along - gate->line.length - reach),
        time_beyond(relative, v3_scale(axes->up, -1),
                    spot.y - body->outer_radius - gate->def->height),
    };
    return greater(greater(across, times[0]), greater(times[1], times[2]));
}

/* A gate that is shut needs no such step: the ball meets its flap. */
static double time_to_flip_shape(const wg_gates *gates, const wg_gate_state *gate, size_t ball,
                                 flight *relative) {
    wg_extent body = wg_last_extent(gates, gate, ball);
    double depth = wg_depth(&body);
    bool dropping = wg_latch(gate, ball) & WG_LATCH_DROPPING;
    relative->slack = OVERSHOOT * depth / 2;
    return time_beyond(relative, gate->axes.normal,
                       (dropping ? depth : -WG_RESTING * depth) - body.low.side);
}

double wg_gates_time_to_flip(wg_gates *gates, size_t ball, double horizon) {
    const wg_body *body = gates->balls.items[ball].node->body;
    wg_vec3 center = body->motion.position;
    wg_path_of_ball path = {center, v3_madd(center, body->motion.velocity, horizon),
                            body->pull * horizon * horizon / 2, horizon};
    gates->balls.items[ball].near_gate = wg_find_nearby(gates, ball, &path);
    WG_EACH (i, gates->nearby) {
        const wg_gate_state *gate = gates->nearby.items[i];
        flight relative = {v3_sub(body->motion.velocity, wg_flap_velocity_at(gate, center)),
                           body->acceleration, 0};
        double time = wg_by_shape(gate) ? time_to_flip_shape(gates, gate, ball, &relative)
                                        : time_to_flip_strip(gate, ball, body, &relative, horizon);
        if (time > 0)
            horizon = lesser(horizon, time);
    }
    return horizon;
}
