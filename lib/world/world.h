/* The world's insides, shared by the library's own files. */
#ifndef WG_WORLD_WORLD_H
#define WG_WORLD_WORLD_H

#include "geometry/tree.h"
#include "geometry/vec.h"
#include "world/fields.h"
#include "world/list.h"
#include <waygate/waygate.h>

typedef struct wg_body wg_body;
typedef struct wg_collider wg_collider;
typedef struct wg_contact wg_contact;
typedef struct wg_gate_state wg_gate_state;
typedef struct wg_race wg_race;
typedef struct wg_racer wg_racer;
typedef struct wg_segments wg_segments;

enum {
    WG_MAX_TAG_BYTES = 65536
};
#define WG_MAX_FORCE 1e30

/* Tags that cost no memory of their own. */
enum {
    WG_TAG_BALL = 1,
    WG_TAG_PLAYER = 2,
    WG_TAG_RACER = 4,
    WG_TAG_WAYPOINT = 8
};

/* An entity. It is kept small, because a track may have 100,000. */
typedef struct wg_node {
    /* As last written, or NULL. wg_read_component adds the live values. */
    void *components[WG_COMPONENT_COUNT];
    wg_body *body;
    wg_segments *wall;
    wg_gate_state *gate; /* on a gate and on its flap */
    wg_racer *racer;     /* whenever there is a track component */
    char *other_tags;    /* NUL-terminated strings, then an empty one */
    void *json;          /* what scenes keep as text: one block, for free() */
    wg_entity id;
    uint64_t order;  /* rises in scene order */
    uint32_t warned; /* a bit per wg_warning_code */
    uint8_t tags;
    bool is_flap;
    char name[];
} wg_node;

enum {
    WG_SHORTLIST_SIZE = 15
};

/* The gates that can matter to a ball while it stays in a box. It saves searching for them, and
 * changes no result. */
typedef struct wg_shortlist {
    wg_bounds box;
    bool current;   /* no gate or latch has changed since */
    double radius;  /* the ball's */
    uint32_t count; /* above the size, there are too many to list */
    uint32_t leaves[WG_SHORTLIST_SIZE];
} wg_shortlist;

typedef struct wg_ball {
    wg_node *node;
    wg_vec3 last;   /* its centre when the gates last saw it */
    bool near_gate; /* scratch: this engine step may matter to a gate */
    wg_shortlist shortlist;
} wg_ball;

typedef struct wg_slot {
    wg_node *node;
    uint32_t generation;
    uint32_t next_free; /* a slot's index + 1, or 0 */
} wg_slot;

/* What an edit has outdated. wg_prepare rebuilds it, so that many edits cost one rebuild. */
enum {
    WG_DIRTY_MOVERS = 1,
    WG_DIRTY_FIXED = 2, /* walls, static bodies and gates */
    WG_DIRTY_TRACK = 4,
    WG_DIRTY_ALL = 7,
};

struct wg_world {
    WG_LIST(wg_node *) nodes; /* in scene order */
    WG_LIST(wg_slot) slots;
    uint32_t first_free;
    uint32_t *names; /* open addressing: a slot's index + 1, or 0 */
    size_t name_capacity;
    uint64_t next_order;

    char *name;          /* the scene's, for free() */
    char *scene_backend; /* the backend that the scene named, for free() */
    void *json;          /* as on a node */
    wg_vec3 gravity;
    double max_speed;
    uint64_t frame, engine_steps;
    double time;
    double frame_seconds; /* the length of the frame being run, exactly as the game gave it */

    wg_backend backend;
    void *engine; /* NULL without a backend */
    bool attached;
    bool shares_engine; /* with the world that it is being loaded into, which destroys it */

    /* In scene order, and always current. */
    WG_LIST(wg_ball) balls;
    WG_LIST(wg_gate_state *) gates;
    WG_LIST(wg_gate_state *) multiball_gates;

    /* Derived by wg_prepare. */
    unsigned dirty;
    WG_LIST(wg_body *) movers; /* dynamic, kinematic and bound bodies, in scene order */
    WG_LIST(wg_node *) loose;  /* other balls and racers, and moving floors that are left out */
    WG_LIST(wg_collider *) fixed;
    wg_tree mover_tree, fixed_tree, strip_tree;
    wg_vec3 strip_origin;
    double strip_scale;
    double simulation_hz;
    wg_race *race;

    bool unchecked;  /* edited since warnings were last looked for */
    bool retest;     /* a ball or a gate was placed since the gates last looked */
    bool starved;    /* this frame could not get memory that it needed */
    bool fixed_step; /* for tests: no adaptive stepping, to show what it prevents */

    /* Scratch for one engine step. */
    WG_LIST(wg_contact) contacts;
    WG_LIST(wg_pair) pairs;

    WG_LIST(wg_event) events;
    uint32_t enabled_events; /* a bit per type */
    size_t events_polled;
    size_t events_sealed; /* those that are in their final order */
    WG_LIST(wg_warning) warnings;
    uint32_t warned;
    uint64_t birth; /* tells this world's snapshots from those of an earlier one at its address */
    char error[1024];
};

#define WG_PRINTF(string, first) __attribute__((format(printf, string, first)))

/* Returns from the calling function unless the status is WG_OK. */
#define WG_TRY(call)                                                                               \
    do {                                                                                           \
        wg_status tried = (call);                                                                  \
        if (tried != WG_OK)                                                                        \
            return tried;                                                                          \
    } while (0)

/* report.c */

void wg_set_error(wg_world *world, const char *format, ...) WG_PRINTF(2, 3);

/* Sets the error message and gives `status`. `world` may be NULL. */
#define wg_fail(world, status, ...) (wg_set_error(world, __VA_ARGS__), (status))
#define wg_fail_memory(world) wg_fail(world, WG_ERROR_MEMORY, "out of memory")

/* Returns an error that names the argument, if it is NULL. */
#define WG_REQUIRE(world, pointer)                                                                 \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return wg_fail(world, WG_ERROR_INVALID, "%s is NULL", #pointer);                       \
    } while (0)

wg_status wg_warn(wg_world *world, wg_warning_code code, const char *path, const char *format, ...)
    WG_PRINTF(4, 5);

/* Warns once per node and code, at the path "<name>.<property>". With a NULL node: once per
 * world, at the path "<property>". */
wg_status wg_warn_once(wg_world *world, wg_node *node, wg_warning_code code, const char *property,
                       const char *format, ...) WG_PRINTF(5, 6);

/* Copies a result to a caller whose struct may be older or newer than ours. */
void wg_copy_out(void *theirs, size_t their_size, const void *ours, size_t our_size);

/* events.c */

/* After this succeeds, that many events can be emitted. Reserve before changing what they report.
 */
bool wg_reserve_events(wg_world *world, size_t count);

/* Queues an event of the frame being run. */
void wg_emit(wg_world *world, wg_event event);

void wg_sort_events(wg_event *events, size_t count);

/* Puts the events emitted since the last call in order of time, ahead of any that follow. */
static inline void wg_seal_events(wg_world *world) {
    size_t fresh = world->events.count - world->events_sealed;
    if (fresh > 1)
        wg_sort_events(world->events.items + world->events_sealed, fresh);
    world->events_sealed = world->events.count;
}

/* entity.c */

wg_node *wg_node_of(const wg_world *world, wg_entity entity); /* or NULL */

/* As wg_node_of, with an error for a NULL world or a stale id. */
wg_status wg_lookup(wg_world *world, wg_entity entity, wg_node **node);

/* As wg_lookup, and refuses a flap or a locked engine. */
wg_status wg_lookup_for_edit(wg_world *world, wg_entity entity, wg_node **node);

/* A new entity at the end of the scene or, given a gate, its flap right after it. */
wg_status wg_node_create(wg_world *world, const char *name, const wg_node *gate, wg_node **node);
void wg_node_destroy(wg_world *world, wg_node *node);

/* Frees a node that is in no list and no engine, or whose whole world is going. */
void wg_node_free(wg_node *node);

/* Gives a node its id, from room that was reserved, and takes it back. */
void wg_slot_take(wg_world *world, wg_node *node);
void wg_slot_release(wg_world *world, const wg_node *node);

/* names.c */

wg_node *wg_node_named(const wg_world *world, const char *name);
bool wg_names_reserve(wg_world *world, size_t total);
void wg_names_add(wg_world *world, const wg_node *node);
void wg_names_remove(wg_world *world, const wg_node *node);
void wg_names_refill(wg_world *world);
bool wg_is_utf8(const char *text);

/* validate.c */

wg_status wg_validate_component(wg_world *world, const wg_node *node, wg_component component,
                                const wg_any_component *value);

/* component.c */

bool wg_node_has(const wg_node *node, wg_component component);

/* The component, which must be there, with its live values. */
void wg_read_component(wg_world *world, const wg_node *node, wg_component component,
                       wg_any_component *value);

/* motion.c */

/* What wg_get_motion gives; at rest at the origin for a node that has no pose. */
wg_motion wg_node_motion(const wg_world *world, const wg_node *node);

/* Just the position, as of the last frame or edit. It never calls the engine. */
wg_vec3 wg_node_position(const wg_node *node);

/* Teleports a node and sets its velocities. The values must be in range. */
void wg_node_place(wg_world *world, wg_node *node, const wg_motion *motion);

bool wg_node_has_pose(const wg_node *node);

/* Moves a node, and tells nobody. */
void wg_node_set_pose(wg_world *world, wg_node *node, wg_vec3 position, wg_quat rotation);

/* Tells the gates and the track that the node did not travel to where it is. */
void wg_node_placed(wg_world *world, wg_node *node);

/* prepare.c */

wg_status wg_rebuild(wg_world *world);

/* Brings everything derived up to date. */
static inline wg_status wg_prepare(wg_world *world) {
    return world->dirty ? wg_rebuild(world) : WG_OK;
}

static inline void wg_touch(wg_world *world, unsigned dirty) {
    world->dirty |= dirty;
    world->unchecked = true;
}

/* What is outdated when this node comes, goes or changes its part in a race. */
static inline unsigned wg_track_dirt(const wg_node *node) {
    if (node->racer)
        return WG_DIRTY_TRACK | WG_DIRTY_MOVERS;
    return node->components[WG_WAYPOINT] || (node->tags & WG_TAG_PLAYER) ? WG_DIRTY_TRACK : 0;
}

/* world.c */

/* Fails for a NULL world, or while an attached engine cannot be changed. */
wg_status wg_require_unlocked(wg_world *world);

/* check.c: what a planar backend ignores */

wg_status wg_warn_y_velocity(wg_world *world, const wg_body *body);
wg_status wg_warn_y_gravity(wg_world *world); /* only if there is no other gravity */

/* adopt.c */

/* Moves the contents and warnings of `staged`, a world with no backend, into `world`, to run on
 * `backend` (NULL for the one it has). Ids and bindings carry over by name. On failure `world` is
 * as it was. Either way the caller then destroys `staged`. */
wg_status wg_adopt(wg_world *world, wg_world *staged, const wg_backend *backend);

#endif
