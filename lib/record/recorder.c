/* Starting and stopping the recorder, and what it does about each notice from the world.
 *
 * The tape is as long as the bodies need at 60 poses a second. Everything that is written is paid
 * for at that rate, and a frame is left out while the recorder is in debt. So a faster game, or one
 * that more bodies join, keeps fewer poses and not fewer seconds. */
#include "record/recorder.h"

#include "store/entities.h"
#include "track/splits.h"
#include "world/prepare.h"

#define LONGEST_RECORDING 86400.0 /* seconds */

#define POSE_HZ 60.0
#define LEAST_POSE_HZ 10.0
#define STANDINGS_HZ 5.0

enum {
    LEAST_MOVERS = 16,
    BYTES_PER_MOVER = WG_NEAR_POSE_BYTES + 4, /* with its share of standings and events */
    BYTES_PER_FRAME = 40,
    BURST_BYTES = 1 << 15,         /* how far the recorder may be in credit, or in debt */
    SPARE_BYTES = 4 * BURST_BYTES, /* for both, and for an edit that is under way */
    MOST_BYTES = 192 << 20,        /* so that a save has room for the scene */
    SPARE_MOVERS = 256,
};

static void tell_recorder(wg_observer *observer, wg_notice notice, void *subject);

wg_recorder *wg_recorder_of(const wg_world *world) {
    wg_observer *observer = world->store.observers;
    while (observer && observer->tell != tell_recorder)
        observer = observer->next;
    return (wg_recorder *)observer;
}

static void free_recorder(wg_recorder *recorder) {
    const wg_context *context = &recorder->world->context;
    wg_free_guests(recorder);
    wg_release(context, recorder->tape.bytes);
    wg_release(context, recorder->movers.items);
    wg_release(context, recorder);
}

static void stop_recorder(wg_recorder *recorder) {
    if (!recorder)
        return;
    wg_unfollow_all(recorder);
    wg_remove_observer(&recorder->world->store.observers, &recorder->observer);
    free_recorder(recorder);
}

static void read_clock(wg_recorder *recorder) {
    recorder->world_time = recorder->world->store.time;
    recorder->world_frame = recorder->world->store.frame;
}

/* The world's clock may have been set. The tape's goes on from where it is. */
static void follow_clock(wg_recorder *recorder) {
    recorder->leap += recorder->world_time - recorder->world->store.time;
    read_clock(recorder);
}

static void follow_all(wg_recorder *recorder) {
    wg_store *store = &recorder->world->store;
    WG_EACH (i, store->nodes)
        if (wg_moves_by_itself(store->nodes.items[i]))
            wg_follow_node(recorder, store->nodes.items[i]);
}

/* Whether this frame holds a tick of a clock with this rate. */
static bool frame_ticks(const wg_recorder *recorder, double hz) {
    return recorder->tape.grows ||
           floor(wg_tape_time(recorder) * hz) != floor(recorder->frame_start * hz);
}

static bool can_afford_poses(wg_recorder *recorder) {
    double now = wg_tape_time(recorder);
    double burst = BURST_BYTES / recorder->bytes_per_second;
    double written = (double)(int64_t)(recorder->tape.end - recorder->charged);
    recorder->charged = recorder->tape.end;
    recorder->due = clamp(recorder->due + written / recorder->bytes_per_second,
                          now - lesser(burst, 0.25), now + recorder->seconds);
    return recorder->due <= now + (recorder->eventful ? burst : 0);
}

static void end_recorded_frame(wg_recorder *recorder) {
    read_clock(recorder);
    recorder->frame++;
    if (recorder->tape.grows || can_afford_poses(recorder) || frame_ticks(recorder, LEAST_POSE_HZ))
        wg_write_frame(recorder, 0);
    if (recorder->decisive || frame_ticks(recorder, STANDINGS_HZ))
        wg_write_standings(recorder, &recorder->tape);
    wg_review_guests(recorder);
    recorder->shifted = recorder->world->shifted;
    recorder->eventful = recorder->decisive = false;
    recorder->in_frame = false;
}

void wg_recorder_catch_up(wg_recorder *recorder) {
    follow_clock(recorder);
    if (recorder->sampled < wg_tape_time(recorder))
        wg_write_frame(recorder, 0);
}

/* Outside a frame, the racer may have left since. */
static double split_at(wg_world *world, const wg_event *event) {
    const wg_node *node = wg_node_of(&world->store, event->player);
    double split = 0;
    if (node && node->racer)
        wg_find_split(&world->course, node, event->lap, event->index, &split);
    return split;
}

static void write_events(wg_recorder *recorder) {
    wg_world *world = recorder->world;
    const wg_events *events = &world->store.events;
    if (recorder->in_frame)
        read_clock(recorder);
    for (size_t i = events->sealed; i < events->queue.count; i++) {
        wg_recorded_event told = {.event = events->queue.items[i].event};
        const wg_event *event = &told.event;
        told.time = event->time - recorder->world_time; /* from the record's own */
        if (event->type == WG_EVENT_REACHED)
            told.split = split_at(world, event);
        recorder->eventful = true;
        recorder->decisive |= event->type == WG_EVENT_TRACK_COMPLETED;
        unsigned char bytes[WG_MOST_ITEM_BYTES];
        wg_byte_writer out = {bytes, sizeof bytes, 0};
        wg_put_recorded_event(&out, &told);
        wg_tape_write(&recorder->tape, WG_RECORD_EVENT, wg_tape_time(recorder), &out);
    }
}

/* A rollback takes frames back, and they will run again. Any other restore is shown as a jump. */
static void follow_restore(wg_recorder *recorder) {
    const wg_store *store = &recorder->world->store;
    double back = recorder->world_time - store->time;
    if (back < 0 || back > WG_LONGEST_ROLLBACK ||
        store->time + recorder->leap < recorder->unbroken) {
        follow_clock(recorder);
        recorder->unbroken = wg_tape_time(recorder);
        wg_write_frame(recorder, WG_POSE_JUMP);
        return;
    }
    recorder->frame -= recorder->world_frame - store->frame;
    read_clock(recorder);
    wg_tape_roll_back(&recorder->tape, wg_tape_time(recorder));
    recorder->sampled = -HUGE_VAL;
    wg_forget_poses(recorder);
}

static void follow_load(wg_recorder *recorder) {
    follow_clock(recorder);
    recorder->unbroken = wg_tape_time(recorder);
    wg_begin_models(recorder, WG_NO_ENTITY);
    wg_free_guests(recorder);
    recorder->shifted = recorder->world->shifted;
    follow_all(recorder);
}

/* The old shape is gone once the edit is made, so it is written first, and erased if it stays. */
static void begin_edit(wg_recorder *recorder, const wg_node *node) {
    recorder->look = wg_look_of_node(recorder->world, node);
    recorder->edit_start = recorder->tape.end;
    wg_end_models(recorder, &recorder->tape, node, false);
    recorder->edit_end = recorder->tape.end;
}

static void end_edit(wg_recorder *recorder, wg_node *node) {
    if (recorder->look == wg_look_of_node(recorder->world, node) &&
        recorder->tape.end == recorder->edit_end) {
        wg_tape_erase(&recorder->tape, recorder->edit_start);
        return;
    }
    wg_begin_models(recorder, node->id);
    wg_unfollow_node(recorder, node);
    if (wg_moves_by_itself(node))
        wg_follow_node(recorder, node);
}

static void tell_recorder(wg_observer *observer, wg_notice notice, void *subject) {
    wg_recorder *recorder = (wg_recorder *)observer;
    wg_node *node = subject;
    switch (notice) {
    case WG_NODE_WILL_MOVE:
        if (!node->recorded)
            wg_follow_node(recorder, node);
        break;
    case WG_FRAME_BEGINS:
        follow_clock(recorder);
        recorder->frame_start = wg_tape_time(recorder);
        recorder->in_frame = true;
        break;
    case WG_FRAME_ENDED:
        end_recorded_frame(recorder);
        break;
    case WG_EVENTS_CAME:
        write_events(recorder);
        break;
    case WG_NODE_WILL_JUMP:
        wg_follow_node(recorder, node);
        wg_write_poses_of(recorder, node, 0);
        break;
    case WG_NODE_JUMPED:
        wg_write_poses_of(recorder, node, WG_POSE_JUMP);
        break;
    case WG_NODE_WILL_CHANGE:
        begin_edit(recorder, node);
        break;
    case WG_NODE_CHANGED:
        end_edit(recorder, node);
        if (node->body && node->body->bound)
            wg_hide_guest(recorder, node->body->bound_to);
        break;
    case WG_NODE_WILL_GO:
        wg_end_models(recorder, &recorder->tape, node, false);
        wg_unfollow_node(recorder, node);
        break;
    case WG_PLATFORM_CAME:
        wg_see_platform(recorder, subject);
        break;
    case WG_PLATFORM_WILL_GO:
        wg_end_platform_model(recorder, &recorder->tape, subject, false);
        break;
    case WG_BODY_SEEN:
        wg_see_guest(recorder, subject);
        break;
    case WG_WORLD_WILL_RESTORE:
        follow_clock(recorder);
        break;
    case WG_WORLD_RESTORED:
        follow_restore(recorder);
        break;
    case WG_WORLD_WILL_LOAD:
        wg_end_all_models(recorder, &recorder->tape, false);
        wg_unfollow_all(recorder);
        break;
    case WG_WORLD_LOADED:
        follow_load(recorder);
        break;
    case WG_WORLD_WILL_GO:
        stop_recorder(recorder);
        break;
    }
}

/* A flap rests for most of the time, so it needs no room of its own. */
static void size_tape(wg_recorder *recorder) {
    const wg_store *store = &recorder->world->store;
    size_t bodies = recorder->world->gates.strangers.count;
    WG_EACH (i, store->nodes)
        bodies += wg_moves_by_itself(store->nodes.items[i]) && !store->nodes.items[i]->gate;
    double frame_bytes = BYTES_PER_FRAME + BYTES_PER_MOVER * greater((double)bodies, LEAST_MOVERS);
    double seconds = recorder->seconds + 1 / LEAST_POSE_HZ; /* back to the frame before */
    recorder->bytes_per_second = lesser(POSE_HZ * frame_bytes, MOST_BYTES / seconds);
    recorder->tape.capacity = (size_t)(recorder->bytes_per_second * seconds) + SPARE_BYTES;
}

static wg_status start_recorder(wg_world *world, double seconds) {
    wg_context *context = &world->context;
    WG_TRY(wg_require_unlocked(world));
    WG_TRY(wg_prepare(world));
    wg_recorder *recorder = wg_allocate(context, sizeof *recorder);
    if (!recorder)
        return wg_fail_memory(context);
    *recorder = (wg_recorder){.world = world,
                              .tape = {.context = context, .grows = isinf(seconds)},
                              .seconds = seconds,
                              .due = -HUGE_VAL,
                              .unbroken = world->store.time,
                              .shifted = world->shifted};
    if (recorder->tape.grows)
        recorder->tape.capacity = SPARE_BYTES;
    else
        size_tape(recorder);
    size_t movers = SPARE_MOVERS;
    WG_EACH (i, world->store.nodes)
        movers += wg_moves_by_itself(world->store.nodes.items[i]) ? 2U : 0U;
    recorder->tape.bytes = wg_reallocate(context, NULL, recorder->tape.capacity);
    if (!recorder->tape.bytes || !WG_RESERVE(context, recorder->movers, movers)) {
        free_recorder(recorder);
        return wg_fail_memory(context);
    }

    stop_recorder(wg_recorder_of(world));
    recorder->observer = (wg_observer){tell_recorder, world->store.observers};
    world->store.observers = &recorder->observer;
    read_clock(recorder);
    follow_all(recorder);
    wg_write_frame(recorder, 0);
    wg_write_standings(recorder, &recorder->tape);
    return WG_OK;
}

wg_status wg_record(wg_world *world, double seconds) {
    WG_REQUIRE(world, world);
    if (!(seconds >= 0 && seconds <= LONGEST_RECORDING))
        return wg_fail(&world->context, WG_ERROR_INVALID,
                       "found %g seconds to record, expected from 0 to 86400", seconds);
    if (seconds > 0)
        return start_recorder(world, seconds);
    stop_recorder(wg_recorder_of(world));
    return WG_OK;
}

wg_status wg_record_all(wg_world *world) {
    return start_recorder(world, HUGE_VAL);
}
