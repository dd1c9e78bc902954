#include "store/events.h"

bool wg_reserve_events(wg_store *store, size_t count) {
    return WG_RESERVE(store->context, store->events.queue, store->events.queue.count + count);
}

void wg_emit(wg_store *store, wg_event event) {
    if (!(store->events.enabled >> event.type & 1))
        return;
    event.frame = store->frame + 1;
    size_t place = store->events.queue.count++;
    store->events.queue.items[place] = (wg_queued_event){event, place};
}

static bool is_earlier(const void *first, const void *second) {
    const wg_queued_event *a = first;
    const wg_queued_event *b = second;
    return a->event.time != b->event.time ? a->event.time < b->event.time
                                          : a->sequence < b->sequence;
}

void wg_sort_events(wg_queued_event *events, size_t count) {
    wg_sort(events, count, sizeof *events, is_earlier);
}

bool wg_take_event(wg_store *store, wg_event *event) {
    if (store->events.polled == store->events.queue.count)
        return false;
    wg_seal_events(store);
    *event = store->events.queue.items[store->events.polled++].event;

    /* Once half the queue is spent, its room is used again. */
    if (2 * store->events.polled >= store->events.queue.count) {
        wg_shift(store->events.queue.items, store->events.queue.count, store->events.polled, 0,
                 sizeof(wg_queued_event));
        store->events.queue.count -= store->events.polled;
        store->events.sealed = store->events.queue.count;
        store->events.polled = 0;
    }
    return true;
}
