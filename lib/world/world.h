/* A world: its parts, and the checks with which a public call begins. */
#ifndef WG_WORLD_WORLD_H
#define WG_WORLD_WORLD_H

#include "base/error.h"
#include "step/stepper.h"
#include "track/course.h"

/* What the scene said of itself. */
typedef struct wg_scene {
    char *name;
    char *backend; /* the one that it named, or NULL */
    void *json;    /* as on a node */
} wg_scene;

/* Set by wg_build_bodies. */
typedef struct wg_build {
    bool on;
    bool pending;  /* memory was short for something */
    wg_map shapes; /* each built_shape, by the engine's handle for it */
} wg_build;

struct wg_world {
    wg_context context;
    wg_store store;
    wg_bodies bodies;
    wg_gates gates;
    wg_course course;
    wg_stepper stepper;
    wg_scene scene;
    wg_build build;
    wg_vec3 shifted; /* the sum of wg_shift_origin's offsets */
};

/* Returns an error that names the argument, if it or the world is NULL. */
#define WG_REQUIRE(owner, pointer)                                                                 \
    do {                                                                                           \
        if (!(owner))                                                                              \
            return WG_ERROR_INVALID;                                                               \
        if (!(pointer))                                                                            \
            return wg_fail(&(owner)->context, WG_ERROR_INVALID, "%s is NULL", #pointer);           \
    } while (0)

/* An empty world that takes its memory from the same place, or NULL. */
wg_world *wg_world_like(const wg_world *model);

/* Points each part to those below it. */
void wg_link_parts(wg_world *world);

/* Fails for a NULL world, or while an attached engine cannot be changed. */
wg_status wg_require_unlocked(wg_world *world);

/* As wg_node_of, with an error for a NULL world or a stale id. */
wg_status wg_lookup(wg_world *world, wg_entity entity, wg_node **node);

/* As wg_lookup, and refuses a flap or a locked engine. */
wg_status wg_lookup_for_edit(wg_world *world, wg_entity entity, wg_node **node);

#endif
