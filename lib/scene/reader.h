/* Turning scanned JSON into values, forgivingly, with errors that give the path. */
#ifndef WG_SCENE_READER_H
#define WG_SCENE_READER_H

#include "scene/format.h"

/* A key or, with no name, an index. It is put into words only for an error or a warning. */
typedef struct wg_path {
    const struct wg_path *parent;
    const char *name;
    size_t index;
} wg_path;

#define WG_AT(parent, name) (&(wg_path){(parent), (name), 0})
#define WG_ITEM(parent, index) (&(wg_path){(parent), NULL, (index)})

/* A field that names an entity, which may come later in the scene. */
typedef struct wg_reference {
    const wg_node *owner;
    wg_component component;
    const wg_field *field;
    const char *json;
} wg_reference;

typedef WG_LIST(double) wg_numbers;

typedef struct wg_reader {
    wg_world *world; /* the staged one, which takes errors and warnings */
    int format;      /* the save's, or the latest for a scene that gives none */
    wg_text string;  /* the latest string read */
    wg_text kept;    /* unknown JSON, until its owner takes it */

    /* What the latest table read points to. A table has at most one field of each of these kinds.
     */
    wg_text text_field;
    wg_numbers points, route;

    WG_LIST(wg_reference) references; /* until every entity is there */
} wg_reader;

/* For wg_read_keys, in place of a section that keeps unknown keys. */
enum {
    WG_IGNORE_UNKNOWN = -1,
    WG_REFUSE_UNKNOWN = -2,
};

/* reader.c. A NULL value, which is one left out or null, leaves the result as it is. */

wg_reader wg_reader_for(wg_world *world);
void wg_reader_free(wg_reader *reader);

wg_status wg_unexpected(wg_reader *reader, const wg_path *path, const char *value,
                        const char *expected);
wg_status wg_refuse_choice(wg_reader *reader, const wg_path *path, const char *value,
                           const char *const *names);
wg_status wg_warn_at(wg_reader *reader, wg_warning_code code, const wg_path *path,
                     const char *format, ...) WG_PRINTF(4, 5);

/* *string lasts until the next is read. */
wg_status wg_read_string(wg_reader *reader, const wg_path *path, const char *value,
                         const char **string);

/* If *string spells one of the names, makes it that name, with a warning if it was not exact. */
wg_status wg_respell(wg_reader *reader, const wg_path *path, const char *const *names,
                     const char **string);

wg_status wg_read_number(wg_reader *reader, const wg_path *path, const char *value, double min,
                         double max, double *number);
wg_status wg_read_whole(wg_reader *reader, const wg_path *path, const char *value, int64_t min,
                        int64_t max, int64_t *number);
wg_status wg_read_bool(wg_reader *reader, const wg_path *path, const char *value, bool *flag);

/* An array, or an object with a key for each letter of `axes`, which has two to four. */
wg_status wg_read_vector(wg_reader *reader, const wg_path *path, const char *value,
                         const char *axes, double min, double max, void *vector);

/* A quaternion of length 1, to a part in a thousand. It is kept to the bit. */
wg_status wg_read_rotation(wg_reader *reader, const wg_path *path, const char *value,
                           wg_quat *rotation);

/* The first item of an array that may be left out. */
wg_status wg_read_array(wg_reader *reader, const wg_path *path, const char *value,
                        const char *expected, wg_member *first);

/* Sets values[i] to the object's value for names[i], or to NULL. */
wg_status wg_read_keys(wg_reader *reader, const wg_path *path, const char *object,
                       const char *const *names, int section, const char **values);

/* read_table.c */

/* Reads the fields that the object has into `value`. If `given` is not NULL, it receives a bit for
 * each of them. */
wg_status wg_read_table(wg_reader *reader, const wg_path *path, const char *object,
                        const wg_table *table, int section, void *value, uint32_t *given);

/* read_entity.c */

/* What can be set only once every entity is there. */
typedef struct wg_pending {
    wg_node *node;
    const char *state; /* its "waygate" key, or NULL */
    bool solid;
} wg_pending;

wg_status wg_read_entity(wg_reader *reader, wg_member entity, wg_pending *pending);

wg_status wg_resolve_references(wg_reader *reader);

/* Writes the entity that one reference names into `value`, the component at this path. */
wg_status wg_read_reference(wg_reader *reader, const wg_path *component,
                            const wg_reference *reference, void *value);

/* The arcade framework keeps a table's gravity in a component of its own. This warns if the scene
 * has no gravity, and an entity's Plunger has some. */
wg_status wg_check_plunger(wg_reader *reader);

/* entity_order.c */

/* Puts the entities in a save's order, which may be NULL, and drops the flaps. */
wg_status wg_order_entities(wg_reader *reader, const char *order, wg_scene_outline *outline);

#endif
