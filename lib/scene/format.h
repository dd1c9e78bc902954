/* The parts of a scene that no component's table describes. */
#ifndef WG_SCENE_FORMAT_H
#define WG_SCENE_FORMAT_H

#include "base/json.h"
#include "world/component.h"

enum {
    WG_SAVE_FORMAT = 3,
    WG_MAX_FIELDS = 32, /* in one table */
};

enum {
    WG_TOP_NAME,
    WG_TOP_PHYSICS,
    WG_TOP_ENTITIES,
    WG_TOP_SAVE,
    WG_TOP_COUNT,
};

enum {
    WG_ENTITY_TAGS,
    WG_ENTITY_COMPONENTS,
    WG_ENTITY_STATE,
    WG_ENTITY_COUNT,
};

/* A scene's "physics". */
typedef struct wg_settings {
    const char *backend; /* "" leaves the choice to the loader */
    wg_vec3 gravity;
    double max_speed;
} wg_settings;

/* Where an unknown key was found. Below these, a section is a wg_component. */
enum {
    WG_SECTION_COMPONENTS = WG_COMPONENT_COUNT,
    WG_SECTION_ENTITY,
    WG_SECTION_PHYSICS,
    WG_SECTION_TOP,
    WG_SECTION_COUNT,
};

/* Lists of names end with NULL. */
typedef struct wg_names {
    const char *items[WG_MAX_FIELDS + 1];
} wg_names;

/* format.c */

extern const wg_table wg_settings_table;

/* A letter for each number of a vector or a colour. */
const char *wg_axes(wg_field_type type);

wg_names wg_field_names(const wg_table *table);

/* The keys that waygate knows in a section. */
wg_names wg_section_names(int section);

/* The backends that waygate ships, as scenes name them. */
extern const char *const wg_engine_names[];

/* The backend for a scene that names none. */
const char *wg_default_engine(const wg_store *store);

/* spelling.c */

/* Whether they differ at most by letter case and by spaces around `text`. */
bool wg_spells(const char *text, const char *name);

/* The index of the name that `text` spells, or -1. */
int wg_find_name(const char *text, const char *const *names);

/* A name of which `text` may be a typing slip, or NULL. */
const char *wg_near_name(const char *text, const char *const *names);

/* game_json.c: the game's own JSON. A block holds entries of a section's byte, a key and a value,
 * each with its NUL, and then one NUL more. */

/* In a file, this goes before a key of the game's that would otherwise be read as waygate's. */
#define WG_GAME_PREFIX "game:"

/* Whether the key is one of waygate's in this section, after any number of prefixes. */
bool wg_needs_prefix(int section, const char *key);

typedef struct wg_kept {
    int section;
    const char *key, *json; /* NULL past the last */
} wg_kept;

wg_kept wg_kept_first(const void *block);
wg_kept wg_kept_next(wg_kept entry);

/* Adds an entry to a block that is being built. `value` has been scanned. */
void wg_keep(wg_text *block, int section, const char *key, const char *value);

/* Replaces *owner by a copy of the block, which is then emptied for the next owner. */
wg_status wg_store_kept(wg_world *world, wg_text *block, void **owner);

/* prescan.c */

/* A scene whose syntax and limits have been checked. */
typedef struct wg_scene_outline {
    const char *root; /* NULL in the first form, where there are only entities and $schema */
    const char *schema;
    bool may_have_flaps;
    WG_LIST(wg_member) entities;
} wg_scene_outline;

wg_status wg_outline_scene(wg_world *world, const char *source, const char *text, size_t length,
                           wg_scene_outline *outline);

/* load.c */

/* Whether this text would load, with the cause in the world's error if not. */
wg_status wg_try_load(wg_world *world, const char *source, const wg_text *text);

#endif
