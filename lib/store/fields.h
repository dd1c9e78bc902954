/* One table of fields per component drives validation, loading, saving and the schema. */
#ifndef WG_STORE_FIELDS_H
#define WG_STORE_FIELDS_H

#include "base/error.h"
#include "store/node.h"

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
    WG_FIELD_ROUTE,  /* const wg_vec3 *, likewise */
    WG_FIELD_ENTITY, /* wg_entity, which a scene spells as its id */
} wg_field_type;

enum {
    WG_FIELD_LIVE = 1,     /* saved even at its default */
    WG_FIELD_AUTO = 2,     /* may be WG_AUTO in a struct; a scene says so by leaving it out */
    WG_FIELD_REQUIRED = 4, /* a list that a scene must give */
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

    /* Optional: what the ranges cannot say of a component that is about to be written. */
    wg_status (*validate)(wg_context *context, const wg_node *node, const void *value);
} wg_table;

/* Ranges. The small bounds keep every engine's arithmetic clear of overflow. */
#define WG_COORDINATE .min = -WG_MAX_COORDINATE, .max = WG_MAX_COORDINATE
#define WG_SIZE .min = 1e-6, .max = WG_MAX_COORDINATE
#define WG_AMOUNT .min = 0, .max = WG_MAX_COORDINATE
#define WG_SURFACE .min = 0, .max = 1000
#define WG_INDEX .min = 0, .max = 1e9
#define WG_LIVE .flags = WG_FIELD_LIVE

/* A row for a member of the struct that OWNER is defined as. */
#define WG_FIELD(key, kind, member, ...)                                                           \
    { .name = (key), .type = WG_FIELD_##kind, .offset = offsetof(OWNER, member), __VA_ARGS__ }

/* The members of a table that follow from `prefix`_defaults and `prefix`_fields. */
#define WG_TABLE_OF(prefix)                                                                        \
    .size = sizeof prefix##_defaults, .defaults = &prefix##_defaults, .fields = prefix##_fields,   \
    .field_count = sizeof prefix##_fields / sizeof(wg_field)

/* How many numbers each item of a list has; 0 for a field that is no list. */
static inline size_t wg_item_numbers(const wg_field *field) {
    return field->type == WG_FIELD_POINTS ? 2 : field->type == WG_FIELD_ROUTE ? 3 : 0;
}

/* The length of a list, whose count follows its pointer. */
static inline size_t wg_item_count(const void *member) {
    const void *const *items = member;
    return *items ? *(const size_t *)(items + 1) : 0;
}

/* An error whose message begins with the node's name and a dot. */
#define WG_REFUSE(context, node, ...) (wg_refuse(context, node, __VA_ARGS__), WG_ERROR_INVALID)
void wg_refuse(wg_context *context, const wg_node *node, const char *format, ...) WG_PRINTF(3, 4);

/* Checks every field of `value` against its table. An error's path is owner.table.field. */
wg_status wg_validate_fields(wg_context *context, const char *owner, const wg_table *table,
                             const void *value);

/* One block: the struct, then the points and text that it refers to. Or NULL. */
void *wg_copy_fields(const wg_context *context, const wg_table *table, const void *value);

#endif
