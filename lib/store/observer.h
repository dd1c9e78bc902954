/* What lets a recorder, or a keeper of laps, follow a world from above. An observer may read the
 * world when it is told something, but must not change it. */
#ifndef WG_STORE_OBSERVER_H
#define WG_STORE_OBSERVER_H

#include "store/node.h"

/* Seconds. A restore that goes further back is a new attempt, and takes nothing back. */
#define WG_LONGEST_ROLLBACK 2.0

typedef enum wg_notice {
    WG_FRAME_BEGINS,
    WG_FRAME_ENDED,
    WG_EVENTS_CAME, /* those of the queue that are not yet sealed, in their final order */
    WG_WORLD_WILL_RESTORE,
    WG_WORLD_RESTORED,
    WG_WORLD_WILL_LOAD,
    WG_WORLD_LOADED,
    WG_WORLD_WILL_GO, /* the observer frees itself */

    /* These are about a node. */
    WG_NODE_WILL_MOVE,
    WG_NODE_WILL_JUMP,
    WG_NODE_JUMPED,
    WG_NODE_WILL_CHANGE, /* its look, perhaps */
    WG_NODE_CHANGED,     /* it follows that one at once, even if the edit failed */
    WG_NODE_WILL_GO,

    /* These are about a wg_game_platform. */
    WG_PLATFORM_CAME,
    WG_PLATFORM_WILL_GO, /* or will be described anew, and then come again */

    WG_BODY_SEEN, /* about a wg_sighting */
} wg_notice;

/* A body of the game's that no entity stands for: one that is awake, or has moved its platforms. */
typedef struct wg_sighting {
    uint64_t body;
    wg_vec3 position, position_before;
    wg_quat rotation, rotation_before;
    bool placed;           /* it did not travel there */
    const wg_rider *rider; /* NULL if it was seen for its platforms */
} wg_sighting;

typedef struct wg_observer {
    void (*tell)(struct wg_observer *self, wg_notice notice, void *subject);
    struct wg_observer *next;
} wg_observer;

/* An observer may leave the list as it is told. */
static inline void wg_tell(wg_observer *first, wg_notice notice, void *subject) {
    for (wg_observer *next; first; first = next) {
        next = first->next;
        first->tell(first, notice, subject);
    }
}

static inline void wg_remove_observer(wg_observer **list, const wg_observer *observer) {
    while (*list != observer)
        list = &(*list)->next;
    *list = observer->next;
}

#endif
