#include "world/frame.h"

#include "body/pose.h"
#include "gate/watch.h"
#include "step/substeps.h"
#include "store/events.h"
#include "store/warnings.h"
#include "track/advance.h"
#include "world/bind.h"
#include "world/build.h"
#include "world/built_motion.h"
#include "world/prepare.h"

enum {
    USUAL_EVENTS = 16,
    MANY_EVENTS = 100000,
};

static wg_status check_frame_time(wg_world *world, double seconds) {
    WG_REQUIRE(world, world);
    if (!(seconds > 0 && seconds <= 1))
        return wg_fail(&world->context, WG_ERROR_INVALID,
                       "found a frame time of %g s, expected one above 0 and at most 1 s", seconds);
    return WG_OK;
}

static wg_status check_end_time(wg_world *world, double time) {
    if (!(time >= world->store.time && time <= WG_LATEST_TIME))
        return wg_fail(&world->context, WG_ERROR_INVALID,
                       "found the time %.17g, expected one from the world's, %.17g, to 1e15", time,
                       world->store.time);
    return WG_OK;
}

static wg_status begin_frame(wg_world *world) {
    WG_TRY(wg_require_unlocked(world));
    if (world->build.pending)
        WG_TRY(wg_build_all(world));
    WG_TRY(world->store.unchecked ? wg_check_edits(world) : wg_prepare(world));
    WG_TRY(wg_course_begin_frame(&world->course));
    if (world->store.events.queue.count + USUAL_EVENTS > world->store.events.queue.capacity &&
        !wg_reserve_events(&world->store,
                           2 * world->bodies.movers.count + 4 * (size_t)USUAL_EVENTS))
        return wg_fail_memory(&world->context);
    world->store.short_of_memory = false;
    wg_tell(world->store.observers, WG_FRAME_BEGINS, NULL);
    return WG_OK;
}

static wg_status check_unread_events(wg_store *store) {
    if (store->events.queue.count - store->events.polled < MANY_EVENTS)
        return WG_OK;
    return wg_warn_once(store, NULL, WG_WARNING_EVENTS_UNREAD, "events",
                        "100,000 events are waiting, and they take more memory with every frame; "
                        "call wg_poll_event, or turn them off with wg_enable_event");
}

static wg_status end_frame(wg_world *world, double start, double seconds) {
    world->store.frame_seconds = world->store.short_of_memory ? world->store.time - start : seconds;
    wg_status status = wg_course_advance(&world->course, start);
    WG_EACH (i, world->bodies.movers)
        world->bodies.movers.items[i]->force = world->bodies.movers.items[i]->torque = V3_ZERO;
    world->store.frame++;
    wg_seal_events(&world->store);
    wg_tell(world->store.observers, WG_FRAME_ENDED, NULL);
    if (status == WG_OK)
        status = check_unread_events(&world->store);
    return world->store.short_of_memory ? wg_fail_memory(&world->context) : status;
}

wg_status wg_step(wg_world *world, double seconds) {
    WG_TRY(check_frame_time(world, seconds));
    if (world->bodies.attached)
        return wg_fail(&world->context, WG_ERROR_STATE,
                       "the game steps an attached engine, and then calls wg_update");
    if (!world->bodies.engine)
        return wg_update(world, seconds);
    WG_TRY(check_end_time(world, world->store.time + seconds));
    WG_TRY(begin_frame(world));
    double start = world->store.time;
    (void)wg_gates_catch_up(&world->gates, start, seconds); /* only an adapter can fail */
    if (world->bodies.movers.count)
        wg_run_engine(&world->stepper, seconds);
    else
        world->store.time += seconds;
    return end_frame(world, start, seconds);
}

/* A body that the game has destroyed, or let run away, stays where it was last seen, so that it
 * poisons nothing. The error names one of those. */
static wg_status read_bound_bodies(wg_world *world) {
    wg_bodies *bodies = &world->bodies;
    wg_status status = WG_OK;
    WG_EACH (i, bodies->movers) {
        wg_body *body = bodies->movers.items[i];
        if (!body->bound)
            continue;
        body->before = body->motion;
        bool exists = bodies->adapter.get_motion(bodies->engine, body->bound_to, &body->motion);
        if (bodies->planar)
            body->motion.position.y = body->before.position.y;
        if (exists && wg_motion_in_range(&body->motion))
            continue;
        body->motion = body->before;
        if (status == WG_OK)
            status = exists ? wg_refuse_runaway(world, body->collider.node)
                            : wg_fail(&world->context, WG_ERROR_STALE,
                                      "%s: its body has been destroyed: call wg_unbind first",
                                      body->collider.node->name);
    }
    return status;
}

static wg_status update(wg_world *world, double time, double seconds) {
    if (world->bodies.engine && !world->bodies.attached)
        return wg_fail(&world->context, WG_ERROR_STATE, "this world owns its engine: call wg_step");
    WG_TRY(check_end_time(world, time));
    WG_TRY(begin_frame(world));
    if (world->build.on)
        wg_adjust_built(world, seconds);
    wg_status read = world->bodies.attached ? read_bound_bodies(world) : WG_OK;
    double start = world->store.time;
    wg_status reported = wg_gates_catch_up(&world->gates, time, seconds);
    WG_TRY(end_frame(world, start, seconds));
    return reported != WG_OK ? reported : read;
}

wg_status wg_update_until(wg_world *world, double time) {
    WG_REQUIRE(world, world);
    return update(world, time, time - world->store.time);
}

wg_status wg_update(wg_world *world, double seconds) {
    WG_TRY(check_frame_time(world, seconds));
    return update(world, world->store.time + seconds, seconds);
}

wg_status wg_safe_step(wg_world *world, double *seconds) {
    WG_REQUIRE(world, world);
    WG_REQUIRE(world, seconds);
    if (world->bodies.adapter.pause)
        return wg_fail(&world->context, WG_ERROR_STATE,
                       "a step of varying length flings balls in %s: use a fixed step, at which "
                       "waygate holds a ball of any speed",
                       world->bodies.adapter.name);
    *seconds = 1;
    WG_EACH (i, world->gates.balls) {
        const wg_node *node = world->gates.balls.items[i]->node;
        double speed = v3_length(wg_node_motion(&world->bodies, node).velocity);
        if (speed > 0 && wg_ball_radius(node) > 0)
            *seconds = lesser(*seconds, wg_ball_radius(node) / 2 / speed);
    }
    return WG_OK;
}

uint64_t wg_frame(const wg_world *world) {
    return world ? world->store.frame : 0;
}

double wg_time(const wg_world *world) {
    return world ? world->store.time : 0;
}

uint64_t wg_engine_steps(const wg_world *world) {
    return world ? world->stepper.engine_steps : 0;
}

wg_status wg_set_clock(wg_world *world, uint64_t frame, double time) {
    WG_REQUIRE(world, world);
    if (!(fabs(time) <= WG_LATEST_TIME) || frame > WG_LAST_FRAME)
        return wg_fail(&world->context, WG_ERROR_INVALID,
                       "found the time %g, expected one within 1e15 s, and a frame of at most 2^53",
                       time);
    WG_EACH (i, world->gates.all)
        world->gates.all.items[i]->swing_time += time - world->store.time;
    wg_seal_events(&world->store);
    world->store.frame = frame;
    world->store.time = time;
    return WG_OK;
}
