/** @file
 * Scenes and saves as JSON. docs/scenes.md gives the format. */
#ifndef WAYGATE_SCENE_H
#define WAYGATE_SCENE_H

#include <waygate/backend.h>

WG_BEGIN_DECLS

/** How to load a scene. Start it from wg_load_options_init. */
typedef struct wg_load_options {
    size_t size; /**< sizeof this struct */
    /** The backends that the game linked; the scene picks one by name. With none, the world keeps
     * the backend that it has, or stays without. An attached world ignores these three. */
    const wg_backend *const *backends;
    size_t backend_count; /**< of `backends` */
    const char *backend;  /**< a name that overrides the scene's choice, or NULL */
    const char *source;   /**< what errors call the text; NULL for the path, or "<memory>" */
} wg_load_options;

/** Fills in options that offer no backend. `size` is sizeof *options. */
WG_API void wg_load_options_init(wg_load_options *options, size_t size);

/** Replaces the world's contents with a scene or a save, or fails and changes nothing. Entities
 * whose names carry over keep their ids and bound bodies. `options` may be NULL. */
WG_API wg_status wg_load_file(wg_world *world, const char *path, const wg_load_options *options);

/** Loads a scene or a save as wg_load_file does, from `length` bytes of text. */
WG_API wg_status wg_load_memory(wg_world *world, const void *text, size_t length,
                                const wg_load_options *options);

/** Saves the world as JSON. It replaces the file atomically, and keeps its owner and permissions. A
 * pipe, a device or an open stream such as /dev/stdout is written to instead. */
WG_API wg_status wg_save_file(wg_world *world, const char *path);

/** Saves the world as JSON text, which you pass to wg_free. The text ends with a NUL that *length
 * does not count. `length` may be NULL. */
WG_API wg_status wg_save_memory(wg_world *world, char **text, size_t *length);

/** Gives the scene format as JSON Schema, which you pass to wg_free. It is NULL if memory is short.
 */
WG_API char *wg_schema(void);

/** Frees text or bytes that waygate gave you, even after their world is destroyed. Accepts NULL. */
WG_API void wg_free(void *text);

/** The scene's "name", or "". Valid until it is set or a scene is loaded. */
WG_API const char *wg_scene_name(const wg_world *world);

/** Sets the scene's "name". */
WG_API wg_status wg_set_scene_name(wg_world *world, const char *name);

/** Reads JSON text of the game's own. waygate keeps whatever it does not know, and saves it again.
 *
 *     entity        component        key          is
 *     an entity     "Autopilot"      NULL         a component of the game's own
 *     an entity     "MeshPrimitive"  "material"   an extra property of a known component
 *     an entity     NULL             "note"       a key beside "tags" and "components"
 *     WG_NO_ENTITY  NULL             "author"     a top-level key
 *     WG_NO_ENTITY  "physics"        "solver"     an extra key of "physics"
 *
 * Text that was read lasts until that entity's JSON is next written. */
WG_API wg_status wg_get_json(wg_world *world, wg_entity entity, const char *component,
                             const char *key, const char **json);

/** Stores JSON text of the game's own, which is saved with the scene. NULL removes it. wg_get_json
 * explains `entity`, `component` and `key`. */
WG_API wg_status wg_set_json(wg_world *world, wg_entity entity, const char *component,
                             const char *key, const char *json);

WG_END_DECLS

#endif
