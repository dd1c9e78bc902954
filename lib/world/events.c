#include "world/world.h"

wg_status wg_enable_event(wg_world *world, wg_event_type type, bool enabled) {
    WG_REQUIRE(world, world);
    if (!wg_event_name(type))
        return wg_fail(world, WG_ERROR_INVALID, "%d is not an event type", (int)type);
    uint32_t bit = 1U << type;
    world->enabled_events = enabled ? world->enabled_events | bit : world->enabled_events & ~bit;
    return WG_OK;
}

bool wg_reserve_events(wg_world *world, size_t count) {
    return WG_RESERVE(world->events, world->events.count + count);
}

void wg_emit(wg_world *world, wg_event event) {
    if (!(world->enabled_events >> event.type & 1))
        return;
    event.frame = world->frame + 1;
    world->events.items[world->events.count++] = event;
}

static bool is_earlier(const void *first, const void *second) {
    const wg_event *a = first;
    const wg_event *b = second;
    return a->time != b->time ? a->time < b->time : a->frame < b->frame;
}

/* The events share a frame, so meanwhile that field keeps those of one instant in their order. */
void wg_sort_events(wg_event *events, size_t count) {
    uint64_t frame = events[0].frame;
    for (size_t i = 0; i < count; i++)
        events[i].frame = i;
    wg_sort(events, count, sizeof *events, is_earlier);
    for (size_t i = 0; i < count; i++)
        events[i].frame = frame;
}

bool wg_poll_event(wg_world *world, wg_event *event, size_t size) {
    if (!world || !event || world->events_polled == world->events.count)
        return false;
    wg_seal_events(world);
    wg_copy_out(event, size, &world->events.items[world->events_polled++], sizeof *event);

    /* Once half the queue is spent, its room is used again. */
    if (2 * world->events_polled >= world->events.count) {
        wg_shift(world->events.items, world->events.count, world->events_polled, 0, sizeof *event);
        world->events.count -= world->events_polled;
        world->events_sealed = world->events.count;
        world->events_polled = 0;
    }
    return true;
}
