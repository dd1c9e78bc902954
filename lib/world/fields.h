/* One table of fields per component drives validation, loading, saving and the schema. */
#ifndef WG_WORLD_FIELDS_H
#define WG_WORLD_FIELDS_H

#include <waygate/components.h>

enum {
    WG_COMPONENT_COUNT = WG_TRACK + 1
};

typedef enum wg_field_type {
    WG_FIELD_NUMBER,  /* double */
    WG_FIELD_INTEGER, /* int32_t */
    WG_FIELD_BOOL,
    WG_FIELD_ENUM, /* an index into `choices` */
    WG_FIELD_TEXT, /* const char * */
    WG_FIELD_VEC2,
    WG_FIELD_VEC3,
    WG_FIELD_COLOR,
    WG_FIELD_POINTS, /* const wg_vec2 *, followed by its size_t count */
} wg_field_type;

enum {
    WG_FIELD_LIVE = 1, /* saved even at its default */
    WG_FIELD_AUTO = 2, /* may be WG_AUTO in a struct; a scene says so by leaving it out */
};

typedef struct wg_field {
    const char *name; /* as scenes spell it */
    size_t offset;
    wg_field_type type;
    unsigned flags;
    double min, max;            /* inclusive, for each number that the field holds */
    const char *const *choices; /* ends with NULL */
    const char *help;
} wg_field;

typedef struct wg_table {
    const char *name;
    const char *help;
    size_t size;
    const void *defaults;
    const wg_field *fields;
    size_t field_count;
} wg_table;

extern const wg_table wg_components[WG_COMPONENT_COUNT];

/* Room for any component's struct. */
typedef union wg_any_component {
    wg_transform transform;
    wg_renderable renderable;
    wg_mesh mesh;
    wg_physics physics;
    wg_wall wall;
    wg_gate gate;
    wg_waypoint waypoint;
    wg_track track;
} wg_any_component;

/* Checks every field of `value` against its table. An error's path is owner.table.field. */
wg_status wg_validate_fields(wg_world *world, const char *owner, const wg_table *table,
                             const void *value);

#endif
