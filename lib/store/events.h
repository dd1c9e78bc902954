/* The queue of events. */
#ifndef WG_STORE_EVENTS_H
#define WG_STORE_EVENTS_H

#include "store/store.h"

/* The first release's types. Any later one is silent until a program enables it. */
#define WG_USUAL_EVENTS ((2U << WG_EVENT_TRACK_COMPLETED) - 1)

/* After this succeeds, that many events can be emitted. Reserve before changing what they report.
 */
bool wg_reserve_events(wg_store *store, size_t count);

/* Queues an event of the frame being run. */
void wg_emit(wg_store *store, wg_event event);

/* False if there is none. */
bool wg_take_event(wg_store *store, wg_event *event);

void wg_sort_events(wg_queued_event *events, size_t count);

/* Puts the events emitted since the last call in order of time, ahead of any that follow. */
static inline void wg_seal_events(wg_store *store) {
    size_t fresh = store->events.queue.count - store->events.sealed;
    if (fresh > 1)
        wg_sort_events(store->events.queue.items + store->events.sealed, fresh);
    if (fresh)
        wg_tell(store->observers, WG_EVENTS_CAME, NULL);
    store->events.sealed = store->events.queue.count;
}

#endif
