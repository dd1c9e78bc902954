/* What the JavaScript package needs beyond the public calls. */
#ifndef WG_JS_GLUE_H
#define WG_JS_GLUE_H

#include <waygate/adapter.h>
#include <waygate/waygate.h>

/* A function that src/core.ts hands to the WebAssembly module. */
#define WG_IMPORT(name) __attribute__((import_module("waygate"), import_name(#name)))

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

/* imports.c: the library's tables of functions, filled with those of JavaScript. */

wg_status wg_js_draw(wg_world *world, wg_entity racer);

/* Each of the adapter's functions is given the world as its engine. */
wg_status wg_js_attach(wg_world *world, bool planar);

#endif
