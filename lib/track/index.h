/* The waypoints by index. Finding, adding and removing one cost the same among any number.
 *
 * It is a tree of a fixed depth, in which each block covers 16 of the level below. The blocks are
 * kept in a hash table, so a lookup goes straight to the lowest. A block knows the box round its
 * waypoints and the sum of their legs' lengths. The tree's shape follows from the indices alone, so
 * a sum rounds the same way in every world. */
#ifndef WG_TRACK_INDEX_H
#define WG_TRACK_INDEX_H

#include "base/map.h"
#include "geometry/tree.h"
#include "track/waypoint.h"

enum {
    WG_NO_WAYPOINT = -1,
    WG_BLOCK_BITS = 4,
    WG_BLOCK_SIZE = 1 << WG_BLOCK_BITS,
};

/* Work that an edit has left to do at an index. */
typedef enum wg_chore {
    WG_TO_MEASURE,
    WG_TO_CHECK,
    WG_TO_FIT, /* its box */
    WG_CHORE_COUNT,
} wg_chore;

/* The waypoints of one index: first those that only repeat it, then its own, then alternatives. */
typedef struct wg_stop {
    union {
        wg_node *one;
        wg_node **many;
    } nodes;
    int32_t count, repeats;
    double length; /* of the leg that leads here, in a race */
} wg_stop;

typedef struct wg_block {
    wg_bounds box;
    double length;
    uint32_t count;                  /* of the indices in use */
    uint16_t chores[WG_CHORE_COUNT]; /* a bit for each part that has one */
    wg_stop stops[];                 /* on the lowest level */
} wg_block;

/* It starts as zero. */
typedef struct wg_index {
    wg_map blocks;
    size_t count; /* of the indices in use */
} wg_index;

/* Some waypoints of one index. */
typedef struct wg_choices {
    wg_node *const *items;
    int32_t count;
} wg_choices;

/* NULL if the index is not in use. */
static inline wg_stop *wg_stop_at(const wg_index *index, int32_t number) {
    wg_block *block = wg_map_find(&index->blocks, (uint32_t)number >> WG_BLOCK_BITS);
    wg_stop *stop = block ? &block->stops[(uint32_t)number % WG_BLOCK_SIZE] : NULL;
    return stop && stop->count ? stop : NULL;
}

static inline wg_choices wg_all_of_stop(const wg_stop *stop) {
    return (wg_choices){stop->count > 1 ? stop->nodes.many : &stop->nodes.one, stop->count};
}

/* Those that count. */
static inline wg_choices wg_choices_of_stop(const wg_stop *stop) {
    return (wg_choices){wg_all_of_stop(stop).items + stop->repeats, stop->count - stop->repeats};
}

/* Lists a node under its waypoint's index. False if memory is short, and then nothing changes. */
bool wg_index_add(const wg_context *context, wg_index *index, wg_node *node);
void wg_index_remove(const wg_context *context, wg_index *index, int32_t number, wg_node *node);

/* The waypoint has become an alternative, or has ceased to be one. */
void wg_index_rearrange(wg_index *index, wg_node *node);

void wg_index_free(const wg_context *context, wg_index *index);

/* The lowest index from `number` on that is in use, or WG_NO_WAYPOINT; and the lowest that is not.
 */
int32_t wg_index_next_used(const wg_index *index, int32_t number);
int32_t wg_index_next_unused(const wg_index *index, int32_t number);

/* The sum of the lengths up to this index, and with its own. No measuring is left to do. */
double wg_index_length_to(const wg_index *index, int32_t number);

/* It does nothing at an index that is not in use. */
void wg_index_assign(wg_index *index, int32_t number, wg_chore chore);
void wg_index_assign_all(wg_index *index, wg_chore chore);

/* Does the chore wherever it is due, by rising index. A failure leaves the rest due. */
typedef wg_status wg_stop_visitor(int32_t number, wg_stop *stop, void *user);
wg_status wg_index_work(wg_index *index, wg_chore chore, wg_stop_visitor *visit, void *user);

/* Visits each stop whose box overlaps `box`. `box_of` gives a stop's own. */
typedef struct wg_index_query {
    wg_bounds box;
    wg_bounds (*box_of)(const wg_stop *stop, void *user);
    void (*visit)(int32_t number, void *user);
    void *user;
} wg_index_query;

void wg_index_search(wg_index *index, const wg_index_query *query);

#endif
