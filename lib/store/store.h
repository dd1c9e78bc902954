/* What every system stands on: the entities, the clock, events and warnings. */
#ifndef WG_STORE_STORE_H
#define WG_STORE_STORE_H

#include "base/deque.h"
#include "base/map.h"
#include "store/observer.h"
#include <waygate/waygate.h>

typedef struct wg_slot {
    wg_node *node;
    uint32_t generation;
    uint32_t next_free; /* a slot's index + 1, or 0 */
} wg_slot;

/* What an edit has outdated. wg_prepare rebuilds it, so that many edits cost one rebuild. */
enum {
    WG_OUTDATED_MOVERS = 1,
    WG_OUTDATED_FIXED = 2, /* walls and static bodies */
    WG_OUTDATED_GATES = 4,
    WG_OUTDATED_TRACK = 8,
    WG_OUTDATED_RACERS = 32,   /* who they are */
    WG_OUTDATED_ANY_NODE = 16, /* the first two may be so for a node that `edited` lacks */
    WG_OUTDATED_ALL = 63,
};

enum {
    WG_MOST_EDITED = 128
};

typedef struct wg_queued_event {
    wg_event event;
    size_t sequence; /* keeps the events of one instant in their order */
} wg_queued_event;

typedef struct wg_events {
    WG_LIST(wg_queued_event) queue;
    uint32_t enabled; /* a bit per type */
    size_t polled;
    size_t sealed; /* those that are in their final order */
} wg_events;

typedef struct wg_store {
    wg_context *context;

    WG_DEQUE(wg_node *) nodes; /* in scene order */
    WG_LIST(wg_slot) slots;
    uint32_t first_free;
    wg_map names; /* the nodes, by their keys */
    uint64_t next_order;

    uint64_t frame;
    double time;
    double frame_seconds; /* the length of the frame being run, exactly as the game gave it */

    unsigned outdated;
    wg_entity edited[WG_MOST_EDITED]; /* since the last rebuild; some may be stale */
    size_t edited_count;
    bool unchecked;       /* edited since warnings were last looked for */
    bool short_of_memory; /* in the frame being run */

    wg_observer *observers;
    wg_events events;
    WG_LIST(wg_warning) warnings;
    uint32_t warned; /* as on a node */
} wg_store;

/* Frees the nodes too, once the systems have freed what they keep on them. */
void wg_store_free(wg_store *store);

static inline void wg_outdate(wg_store *store, unsigned parts) {
    bool of_bodies = parts & (WG_OUTDATED_MOVERS | WG_OUTDATED_FIXED);
    store->outdated |= parts | (of_bodies ? WG_OUTDATED_ANY_NODE : 0U);
    store->unchecked = true;
}

/* Spares the rebuild a look at every other node. */
static inline void wg_outdate_node(wg_store *store, const wg_node *node, unsigned parts) {
    store->outdated |= parts;
    store->unchecked = true;
    if (store->edited_count && store->edited[store->edited_count - 1] == node->id)
        return;
    if (store->edited_count < WG_MOST_EDITED)
        store->edited[store->edited_count++] = node->id;
    else
        store->outdated |= WG_OUTDATED_ANY_NODE;
}

/* What is outdated when this node comes, goes or changes its part in a race. */
static inline unsigned wg_outdated_by(const wg_node *node) {
    if (node->racer)
        return WG_OUTDATED_RACERS | WG_OUTDATED_MOVERS;
    return node->tags & WG_TAG_PLAYER ? WG_OUTDATED_RACERS : 0;
}

#endif
