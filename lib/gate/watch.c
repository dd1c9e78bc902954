/* After each step, this takes every body that may have met a surface through the pipeline that
 * gates.h draws. Most bodies are far from any surface, or rest on one and barely move. Those
 * only have their poses remembered, which keeps a crowd cheap. */
#include "gate/watch.h"

#include "gate/flap_body.h"
#include "gate/footing.h"
#include "gate/hold.h"
#include "gate/nearby.h"
#include "gate/platform.h"
#include "gate/riders.h"
#include "gate/shape_rule.h"
#include "gate/strip_rule.h"

/* Per second. A ball's `stride` must fade more slowly than an engine pushes it out of a wall. */
#define STRIDE_FADING 3.0

enum {
    TICKS_PER_STUDY = 32 /* a body that is far from every surface may change its size */
};

typedef enum catching {
    CATCH_NONE,
    CATCH_UNGUARDED,
    CATCH_ALL,
} catching;

static bool look_around(wg_gates *gates, const wg_body_move *move) {
    wg_rider *rider = move->rider;
    wg_body_path path = {rider->pose.position, move->to.position, 0, 0, move->with_frames};
    gates->nearby.count = gates->faces.count = 0;
    if (move->placed) /* it may have come from either of two places */
        path.drift = v3_length(v3_sub(move->to.position, move->start.position));
    bool gates_near = rider->node && gates->all.count && wg_find_nearby(gates, rider, &path);
    return (gates->follows_all &&
            wg_find_faces(gates, rider, move->start.position, move->to.position)) ||
           gates_near;
}

/* A ball can sink into the wall at a flap's end, and be pushed out lower than it went in. */
static bool is_kept_by_wall(wg_gates *gates, const wg_body_move *move, const wg_face *face) {
    const wg_rider *ball = move->rider;
    if (!move->with_frames || !ball->body || ball->ball == WG_NO_BALL || !face->surface->gate ||
        ball->drop.through.count)
        return false;
    wg_stance from = {gates, ball, move->outline, wg_carried_by(face->surface, ball->pose), false};
    wg_extent to = wg_extent_of(move->outline, wg_pose_of(&move->to), &face->axes);
    return to.center.side > 0 && to.low.side < 0 && wg_holds(&from, face) &&
           !v3_is_zero(wg_push_out(gates->bodies, ball->body));
}

static void apply_rules(wg_gates *gates, const wg_body_move *move) {
    wg_rider *rider = move->rider;
    if (rider->drop.through.count)
        wg_follow_drop(gates, move);
    wg_ids held = {0};
    WG_EACH (i, gates->faces)
        wg_find_footing(gates, move, gates->faces.items[i], &held);
    for (size_t i = 0; !held.count && i < gates->faces.count; i++)
        if (is_kept_by_wall(gates, move, gates->faces.items[i]))
            wg_add_id(&held, gates->faces.items[i]->surface->id);
    if (move->caught_by && move->caught_by->active)
        wg_add_id(&held, move->caught_by->id);
    for (size_t i = 0; rider->ball != WG_NO_BALL && i < gates->nearby.count; i++) {
        wg_gate_state *gate = gates->nearby.items[i];
        wg_set_latch(gates, gate, rider->ball,
                     wg_by_shape(gate) ? wg_shape_follow(gates, gate, move, &held)
                                       : wg_strip_follow(gates, gate, move));
    }
    rider->held = held;
}

static inline void remember(wg_rider *rider, wg_pose start, const wg_motion *to) {
    rider->before = start;
    rider->pose = wg_pose_of(to);
    rider->velocity = to->velocity;
    rider->grown = 0;
    rider->touching.count = 0;
    atomic_store_explicit(&rider->unsupported, 0, memory_order_relaxed);
    rider->is_new = rider->by_hand = rider->knows_moved_by = false;
    if (!rider->held.count)
        rider->caught = 0;
}

static void run_pipeline(wg_gates *gates, wg_body_move *move, catching catches) {
    wg_rider *rider = move->rider;
    for (size_t i = 0; i < rider->touching.count; i++) {
        wg_add_id(&rider->held, rider->touching.items[i]);
        rider->caught = 0;
    }
    if (rider->unsupported)
        wg_add_id(&rider->held, rider->unsupported);
    bool falls =
        rider->body ? rider->dynamic : rider->node->body && rider->node->body->type == WG_DYNAMIC;
    if (catches != CATCH_NONE && falls && move->outline->count &&
        wg_put_back(gates, move, catches == CATCH_UNGUARDED))
        look_around(gates, move);
    if (move->outline->count)
        apply_rules(gates, move);
    else
        rider->held.count = 0;
    remember(rider, move->start, &move->to);
    WG_EACH (i, gates->nearby)
        gates->store->short_of_memory |= !wg_gate_reconcile(gates, gates->nearby.items[i]);
}

/* A move that has no outline yet is given one in `room`, if it needs one. */
static inline void watch(wg_gates *gates, wg_body_move *move, wg_outline *room, catching catches) {
    if (look_around(gates, move) || move->rider->drop.through.count) {
        if (!move->outline) {
            wg_study(gates, move->rider, room);
            move->outline = room;
        }
        run_pipeline(gates, move, catches);
    } else {
        move->rider->held.count = 0;
        remember(move->rider, move->start, &move->to);
    }
}

static inline void watch_own(wg_gates *gates, wg_rider *rider, const wg_motion *to, double seconds,
                             catching catches) {
    wg_body_move move = {.rider = rider,
                         .to = *to,
                         .seconds = seconds,
                         .with_frames = seconds > 0,
                         .start = rider->pose};
    wg_outline room;
    watch(gates, &move, &room,
          gates->bodies->engine && !gates->bodies->attached ? catches : CATCH_NONE);
}

void wg_gates_watch(wg_gates *gates, wg_rider *ball) {
    wg_motion to = wg_own_motion(ball->node);
    watch_own(gates, ball, &to, 0, CATCH_NONE);
}

/* A turn that the game has made by hand since the last frame is not swept. */
static void forget_turn(wg_rider *rider) {
    if (rider->node->body && !rider->body)
        rider->pose.rotation = rider->node->body->motion.rotation;
}

static void test_in_place(wg_gates *gates) {
    gates->needs_test = false;
    WG_EACH (i, gates->balls) {
        wg_rider *ball = gates->balls.items[i];
        forget_turn(ball);
        wg_pose before = ball->before;
        bool by_hand = ball->by_hand;
        wg_motion still = {ball->pose.position, ball->pose.rotation,
                           ball->body ? ball->velocity : wg_own_motion(ball->node).velocity,
                           V3_ZERO};
        /* The game's engine has stepped since, so its contacts and walls say nothing of this pose.
         */
        wg_ids held = ball->body ? ball->held : (wg_ids){0};
        ball->touching = held;
        if (wg_node_has_pose(ball->node))
            watch_own(gates, ball, &still, 0, CATCH_NONE);
        for (size_t j = 0; j < held.count; j++)
            wg_add_id(&ball->held, held.items[j]);
        ball->before = before;
        ball->by_hand = by_hand;
    }
}

/* Gives true if the game has placed it. */
static bool watch_game_body(wg_gates *gates, wg_rider *rider, const wg_motion *to) {
    wg_body_move move = {.rider = rider,
                         .to = *to,
                         .seconds = gates->step,
                         .with_frames = true,
                         .start = rider->pose};
    wg_outline outline;
    if (gates->follows_all) { /* it may have grown towards a platform */
        wg_study(gates, rider, &outline);
        move.outline = &outline;
        move.placed = rider->is_new || wg_was_placed(gates, rider, to);
    }
    if (move.placed) {
        wg_vec3 velocity = rider->knows_moved_by ? rider->moved_by : to->velocity;
        move.start = (wg_pose){v3_madd(to->position, velocity, -gates->step), to->rotation};
        rider->caught = 0;
    }
    watch(gates, &move, &outline, CATCH_ALL);
    return move.placed;
}

/* The square of the most that turning has moved its outline, since it was last followed. */
static inline double swing_squared(const wg_rider *rider) {
    double cosine = fabs(quat_dot(rider->seen.rotation, rider->pose.rotation));
    double arm = rider->size.outer - rider->size.inner;
    return 8 * greater(1 - cosine, 0) * arm * arm;
}

static inline bool moves_little(const wg_gates *gates, const wg_rider *rider) {
    wg_vec3 step = v3_sub(rider->seen.position, rider->pose.position);
    double room = rider->size.inner / 2 - gates->surface_travel;
    return room > 0 && v3_dot(step, step) + swing_squared(rider) < room * room;
}

/* Whether a body that moves little may be coming down on a face. */
static bool may_be_landing(const wg_gates *gates, const wg_rider *rider) {
    wg_vec3 at = rider->seen.position;
    double reach = rider->size.outer;
    wg_face_search search = wg_faces_near(at, at, reach, gates->bodies->planar);
    for (const wg_face *face; (face = wg_next_face(gates->surfaces, &search));) {
        wg_spot center = wg_spot_of(&face->axes, wg_point_on(rider->seen, rider->size.center));
        wg_pose start = wg_carried_by(face->surface, rider->pose);
        double was = wg_spot_of(&face->axes, wg_point_on(start, rider->size.center)).side;
        if (center.side > 0 && center.side < reach &&
            center.side <= was + sqrt(swing_squared(rider)))
            return true;
    }
    return false;
}

/* The engine can be trusted with a body that moves little, so long as a contact bears it. It cannot
 * be trusted to find the first contact. */
static inline bool is_in_good_hands(const wg_gates *gates, const wg_rider *rider) {
    if (rider->is_new || rider->drop.through.count || !rider->dynamic ||
        !moves_little(gates, rider))
        return false;
    if (rider->touching.count)
        return true;
    return !rider->held.count && !atomic_load_explicit(&rider->unsupported, memory_order_relaxed) &&
           !may_be_landing(gates, rider);
}

static inline bool follow_seen(wg_gates *gates, wg_rider *rider) {
    if ((gates->tick + rider->place) % TICKS_PER_STUDY == 0) {
        wg_outline outline;
        wg_study(gates, rider, &outline);
    }
    wg_motion to = {.position = rider->seen.position, .rotation = rider->seen.rotation};
    if (is_in_good_hands(gates, rider) || (rider->carries && !rider->dynamic)) {
        rider->held = rider->touching;
        rider->caught = 0;
        remember(rider, rider->pose, &to);
        return false;
    }
    if (rider->node)
        to = rider->node->body->motion;
    else
        gates->bodies->adapter.get_motion(gates->bodies->engine, rider->body, &to);
    if (!wg_motion_in_range(&to))
        return false;
    /* A character controller has no velocity, and a drop must notice its jumps. */
    if (!rider->dynamic && !rider->is_new)
        to.velocity = v3_scale(v3_sub(to.position, rider->pose.position), 1 / gates->step);
    return watch_game_body(gates, rider, &to);
}

void wg_follow_seen(wg_gates *gates, wg_rider *rider) {
    bool known = !rider->is_new;
    bool placed = follow_seen(gates, rider) && known;
    if (gates->store->observers && !rider->node && !rider->carries && !rider->is_new)
        wg_tell(gates->store->observers, WG_BODY_SEEN,
                &(wg_sighting){rider->body, rider->pose.position, rider->before.position,
                               rider->pose.rotation, rider->before.rotation, placed, rider});
}

static void follow_own(wg_gates *gates, wg_rider *rider, double seconds) {
    wg_motion to = wg_own_motion(rider->node);
    watch_own(gates, rider, &to, seconds, CATCH_ALL);
}

static void follow_bound(wg_gates *gates, wg_rider *rider, double seconds, bool moved) {
    const wg_motion *to = &rider->node->body->motion;
    wg_vec3 step = v3_sub(to->position, rider->pose.position);
    double stride = fabs(step.x) + fabs(step.y) + fabs(step.z);
    rider->stride = greater(stride, rider->stride * (1 - STRIDE_FADING * seconds));
    if ((gates->tick + rider->place) % TICKS_PER_STUDY == 0) {
        wg_outline outline;
        wg_study(gates, rider, &outline);
    }
    if (stride > 0 || moved || !quat_equal(to->rotation, rider->pose.rotation) ||
        rider->seen_at == gates->tick)
        watch_game_body(gates, rider, to);
    else
        rider->velocity = to->velocity;
}

static inline void catch_up_with(wg_gates *gates, wg_rider *rider, double seconds, bool moved) {
    if (rider->body) {
        follow_bound(gates, rider, seconds, moved);
        return;
    }
    forget_turn(rider);
    if ((moved || !v3_equal(wg_ball_center(rider->node), rider->pose.position)) &&
        wg_node_has_pose(rider->node))
        follow_own(gates, rider, seconds);
}

/* A surface must be followed before the bodies that it may have met. */
static wg_status take_report(wg_gates *gates) {
    const wg_bodies *bodies = gates->bodies;
    gates->seen.count = 0;
    gates->slop = bodies->adapter.slop(bodies->engine);
    bool has_surfaces = gates->all.count || gates->level.platforms.count;
    gates->reporting = true;
    wg_status status =
        bodies->adapter.report_step(bodies->engine, has_surfaces && gates->follows_all);
    gates->reporting = false;
    for (size_t i = 0; gates->level.platforms.count && i < gates->seen.count; i++)
        if (gates->seen.items[i]->is_new || gates->seen.items[i]->carries)
            wg_stir_body(gates, gates->seen.items[i]->body);
    if (gates->level.platforms.count)
        wg_follow_platforms(gates);
    WG_EACH (i, gates->seen)
        if (gates->seen.items[i]->ball == WG_NO_BALL)
            wg_follow_seen(gates, gates->seen.items[i]);
    return status;
}

wg_status wg_gates_catch_up(wg_gates *gates, double end_time, double seconds) {
    const wg_bodies *bodies = gates->bodies;
    if (gates->needs_test)
        test_in_place(gates);
    gates->store->time = end_time;
    gates->surface_travel = 0;
    gates->step = seconds > 0 ? seconds : gates->step;
    bool engine_runs = bodies->engine && !bodies->attached && bodies->movers.count;
    bool moved = gates->carried.count && wg_carriers_follow(gates, seconds, engine_runs);
    wg_status status = bodies->attached ? take_report(gates) : WG_OK;
    WG_EACH (i, gates->balls)
        catch_up_with(gates, gates->balls.items[i], seconds, gates->surface_travel > 0 || moved);
    for (size_t i = 0; gates->follows_all && i < bodies->movers.count; i++) {
        wg_rider *rider = bodies->movers.items[i]->collider.node->rider;
        if (rider->ball == WG_NO_BALL && !rider->body)
            catch_up_with(gates, rider, seconds, moved);
    }
    gates->tick++;
    return status;
}

void wg_gates_end_step(wg_gates *gates, double seconds) {
    bool moved = gates->carried.count && wg_carriers_stepped(gates, seconds);
    WG_EACH (i, gates->balls) {
        wg_rider *ball = gates->balls.items[i];
        const wg_body *body = ball->node->body;
        if (!wg_body_runs(body)) {
            if (moved)
                catch_up_with(gates, ball, seconds, true);
        } else if (ball->near_gate || body->strayed || moved || ball->drop.through.count) {
            watch_own(gates, ball, &body->motion, seconds, CATCH_UNGUARDED);
        } else {
            ball->pose = wg_pose_of(&body->motion);
            ball->held.count = 0;
        }
    }
    for (size_t i = 0; gates->follows_all && i < gates->bodies->movers.count; i++) {
        const wg_body *body = gates->bodies->movers.items[i];
        if (body->collider.node->rider->ball == WG_NO_BALL)
            watch_own(gates, body->collider.node->rider, &body->motion, seconds, CATCH_UNGUARDED);
    }
}
