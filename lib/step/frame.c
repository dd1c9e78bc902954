/* A frame, in each of the ways that a game can run one, and the clock. */
#include "gate/gate.h"
#include "step/step.h"
#include "track/track.h"

enum {
    USUAL_EVENTS = 16
};
#define LATEST_TIME 1e15 /* s: leaves room for a Unix time in microseconds taken for seconds */

static wg_status check_frame_time(wg_world *world, double seconds) {
    WG_REQUIRE(world, world);
    if (!(seconds > 0 && seconds <= 1))
        return wg_fail(world, WG_ERROR_INVALID,
                       "found a frame time of %g s, expected one above 0 and at most 1 s", seconds);
    return WG_OK;
}

static wg_status check_end_time(wg_world *world, double time) {
    if (!(time >= world->time && time <= LATEST_TIME))
        return wg_fail(world, WG_ERROR_INVALID,
                       "found the time %.17g, expected one from the world's, %.17g, to 1e15", time,
                       world->time);
    return WG_OK;
}

static wg_status begin_frame(wg_world *world) {
    WG_TRY(wg_require_unlocked(world));
    WG_TRY(world->unchecked ? wg_check(world) : wg_prepare(world));
    if (world->events.count + USUAL_EVENTS > world->events.capacity &&
        !wg_reserve_events(world, 2 * world->movers.count + 4 * (size_t)USUAL_EVENTS))
        return wg_fail_memory(world);
    world->starved = false;
    return WG_OK;
}

static wg_status end_frame(wg_world *world, double start, double seconds) {
    world->frame_seconds = world->starved ? world->time - start : seconds;
    wg_status status = wg_race_advance(world, start);
    WG_EACH (i, world->movers)
        world->movers.items[i]->force = world->movers.items[i]->torque = V3_ZERO;
    world->frame++;
    wg_seal_events(world);
    return world->starved ? wg_fail_memory(world) : status;
}

wg_status wg_step(wg_world *world, double seconds) {
    WG_TRY(check_frame_time(world, seconds));
    if (world->attached)
        return wg_fail(world, WG_ERROR_STATE,
                       "the game steps an attached engine, and then calls wg_update");
    if (!world->engine)
        return wg_update(world, seconds);
    WG_TRY(check_end_time(world, world->time + seconds));
    WG_TRY(begin_frame(world));
    double start = world->time;
    wg_gates_catch_up(world, start);
    if (world->movers.count)
        wg_run_engine(world, seconds);
    else
        world->time += seconds;
    return end_frame(world, start, seconds);
}

/* Reads every bound body, or none: one that the game has let run away must poison nothing. */
static wg_status read_bound_bodies(wg_world *world) {
    WG_EACH (i, world->movers) {
        wg_body *body = world->movers.items[i];
        body->before = body->bound ? wg_bound_motion(world, body) : body->motion;
        if (body->bound && !wg_motion_in_range(&body->before))
            return wg_refuse_runaway(world, body->collider.node);
    }
    WG_EACH (i, world->movers)
        world->movers.items[i]->motion = world->movers.items[i]->before;
    return WG_OK;
}

static wg_status update(wg_world *world, double time, double seconds) {
    if (world->engine && !world->attached)
        return wg_fail(world, WG_ERROR_STATE, "this world owns its engine: call wg_step");
    WG_TRY(check_end_time(world, time));
    WG_TRY(begin_frame(world));
    if (world->attached)
        WG_TRY(read_bound_bodies(world));
    double start = world->time;
    wg_gates_catch_up(world, time);
    return end_frame(world, start, seconds);
}

wg_status wg_update_until(wg_world *world, double time) {
    WG_REQUIRE(world, world);
    return update(world, time, time - world->time);
}

wg_status wg_update(wg_world *world, double seconds) {
    WG_TRY(check_frame_time(world, seconds));
    return update(world, world->time + seconds, seconds);
}

wg_status wg_safe_step(wg_world *world, double *seconds) {
    WG_REQUIRE(world, world);
    WG_REQUIRE(world, seconds);
    *seconds = 1;
    WG_EACH (i, world->balls) {
        const wg_node *node = world->balls.items[i].node;
        double speed = v3_length(wg_node_motion(world, node).velocity);
        if (speed > 0 && wg_ball_radius(node) > 0)
            *seconds = lesser(*seconds, wg_ball_radius(node) / 2 / speed);
    }
    return WG_OK;
}

uint64_t wg_frame(const wg_world *world) {
    return world ? world->frame : 0;
}

double wg_time(const wg_world *world) {
    return world ? world->time : 0;
}

uint64_t wg_engine_steps(const wg_world *world) {
    return world ? world->engine_steps : 0;
}

wg_status wg_set_clock(wg_world *world, uint64_t frame, double time) {
    WG_REQUIRE(world, world);
    if (!(fabs(time) <= LATEST_TIME) || frame > (uint64_t)1 << 53)
        return wg_fail(world, WG_ERROR_INVALID,
                       "found the time %g, expected one within 1e15 s, and a frame of at most 2^53",
                       time);
    WG_EACH (i, world->gates)
        world->gates.items[i]->swing_time += time - world->time;
    world->frame = frame;
    world->time = time;
    wg_seal_events(world);
    return WG_OK;
}
