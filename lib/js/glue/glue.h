/* What the JavaScript package needs beyond the public calls. */
#ifndef WG_JS_GLUE_H
#define WG_JS_GLUE_H

#include <waygate/adapter.h>
#include <waygate/waygate.h>

/* A function that src/core.ts hands to the WebAssembly module. */
#define WG_IMPORT(name) __attribute__((import_module("waygate"), import_name(#name)))

/* One that has the type of a member of one of the library's tables. */
#define WG_IMPORT_AS(table, member, name)                                                          \
    WG_IMPORT(name) __typeof__(*((table *)0)->member) wg_js_##name

/* components.c: entities and components in the words of a scene. */

/* `json` is an object with one member: an entity, under its name. If it is refused, nothing of it
 * is left in the world. */
wg_status wg_js_add_entity(wg_world *world, const char *json);

/* Gives every property's live value, for wg_free. */
wg_status wg_js_get_component(wg_world *world, wg_entity entity, const char *name, char **json);

/* Adds the component, or changes the properties that `json` has. An unknown one is an error. */
wg_status wg_js_set_component(wg_world *world, wg_entity entity, const char *name,
                              const char *json);

wg_status wg_js_remove_component(wg_world *world, wg_entity entity, const char *name);

/* canvas.c */

wg_status wg_js_draw(wg_world *world, wg_entity racer);

/* adapter.c. Rapier cannot be read while it steps, yet that is when the core must judge. So
 * JavaScript leaves its latest reading of each body in one of these structs. */

typedef struct wg_js_corner {
    wg_vec3 center;
    double radius;
    bool ends_hull;
} wg_js_corner;

/* A body's handle is this struct's address, with a serial number in the upper 32 bits. */
typedef struct wg_js_reading {
    wg_motion motion;
    bool dynamic;
    const wg_js_corner *corners;
    size_t corner_count;
} wg_js_reading;

typedef struct wg_js_engine {
    bool locked; /* Rapier is calling back */
} wg_js_engine;

wg_status wg_js_attach(wg_world *world, wg_js_engine *engine, bool planar);

/* wg_judge_touch for Rapier's hook, which knows only that two colliders are near. */
bool wg_js_passes(const wg_world *world, wg_handle first, wg_handle second, wg_handle first_body,
                  wg_handle second_body);

#endif
