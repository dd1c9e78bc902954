/* An entity, as the library holds it. */
#ifndef WG_STORE_NODE_H
#define WG_STORE_NODE_H

#include <waygate/components.h>

/* Each belongs to a part above the store, which makes it and frees it. */
typedef struct wg_body wg_body;
typedef struct wg_built wg_built;
typedef struct wg_gate_state wg_gate_state;
typedef struct wg_racer wg_racer;
typedef struct wg_rider wg_rider;
typedef struct wg_segments wg_segments;

enum {
    WG_COMPONENT_COUNT = WG_RACE + 1
};

/* Tags that cost no memory of their own. */
enum {
    WG_TAG_BALL = 1,
    WG_TAG_PLAYER = 2,
    WG_TAG_RACER = 4,
    WG_TAG_WAYPOINT = 8
};

/* It is kept small, because a track may have 100,000. */
typedef struct wg_node {
    /* As last written, or NULL. wg_read_component adds the live values. */
    void *components[WG_COMPONENT_COUNT];
    wg_body *body;
    wg_segments *wall;
    wg_built *built;     /* its objects in a game's engine */
    wg_gate_state *gate; /* on a gate and on its flap */
    wg_rider *rider;     /* if the gates follow it */
    wg_racer *racer;     /* whenever there is a track component */
    char *other_tags;    /* NUL-terminated strings, then an empty one */
    void *json;          /* what scenes keep as text: one block */
    wg_entity id;
    uint64_t key; /* the hash of its name, which is the same in every world and on every platform */
    uint64_t order;    /* rises in scene order */
    uint32_t warned;   /* a bit per wg_warning_code */
    uint32_t recorded; /* its place among the recorder's movers + 1, or 0 */
    uint8_t tags;
    bool is_flap;
    char name[];
} wg_node;

#endif
