#include "store/fields.h"

#include "base/memory.h"
#include "base/utf8.h"
#include <string.h>

enum {
    MOST_POINTS = 500000
};

void wg_refuse(wg_context *context, const wg_node *node, const char *format, ...) {
    char cause[512];
    WG_PRINT_ARGUMENTS(cause, format);
    wg_set_error(context, "%s.%s", node->name, cause);
}

/* Of a list, whose count follows its pointer. */
static size_t referred_count(const void *member) {
    const void *const *items = member;
    return *items ? *(const size_t *)(items + 1) : 0;
}

/* Gives the first number of the field that is out of range. */
static bool find_stray(const wg_field *field, const void *member, double *stray) {
    const double *numbers = member;
    size_t count = 0;
    switch (field->type) {
    case WG_FIELD_INTEGER:
        *stray = *(const int32_t *)member;
        return *stray < field->min || *stray > field->max;
    case WG_FIELD_NUMBER:
        count = !((field->flags & WG_FIELD_AUTO) && *numbers == WG_AUTO);
        break;
    case WG_FIELD_VEC2:
        count = 2;
        break;
    case WG_FIELD_VEC3:
    case WG_FIELD_COLOR:
        count = 3;
        break;
    case WG_FIELD_POINTS:
        numbers = (const double *)*(const wg_vec2 *const *)member;
        count = 2 * referred_count(member);
        break;
    default:
        break;
    }
    for (size_t i = 0; i < count; i++) {
        *stray = numbers[i];
        if (!(*stray >= field->min && *stray <= field->max))
            return true;
    }
    return false;
}

static bool is_choice(const wg_field *field, int value) {
    for (int i = 0; field->choices[i]; i++)
        if (i == value)
            return true;
    return false;
}

wg_status wg_validate_fields(wg_context *context, const char *owner, const wg_table *table,
                             const void *value) {
    for (const wg_field *field = table->fields; field < table->fields + table->field_count;
         field++) {
        const void *member = (const char *)value + field->offset;
        if (field->type == WG_FIELD_POINTS && referred_count(member) > MOST_POINTS)
            return wg_fail(context, WG_ERROR_LIMIT,
                           "%s.%s.%s: an entity holds at most 1,000,000 values", owner, table->name,
                           field->name);
        double stray;
        if (find_stray(field, member, &stray))
            return wg_fail(context, WG_ERROR_INVALID,
                           "%s.%s.%s: found %.15g, expected a number from %g to %g", owner,
                           table->name, field->name, stray, field->min, field->max);
        if (field->type == WG_FIELD_ENUM && !is_choice(field, *(const int *)member))
            return wg_fail(context, WG_ERROR_INVALID,
                           "%s.%s.%s: found %d, which is not one of its choices", owner,
                           table->name, field->name, *(const int *)member);
        if (field->type == WG_FIELD_TEXT &&
            !(*(const char *const *)member && wg_is_utf8(*(const char *const *)member)))
            return wg_fail(context, WG_ERROR_INVALID, "%s.%s.%s: expected UTF-8 text", owner,
                           table->name, field->name);
    }
    return WG_OK;
}

/* How many bytes the field points to. */
static size_t referred_size(const wg_field *field, const void *value) {
    const void *const *pointer = (const void *)((const char *)value + field->offset);
    if (field->type == WG_FIELD_TEXT)
        return strlen(*pointer) + 1;
    return field->type == WG_FIELD_POINTS ? referred_count(pointer) * sizeof(wg_vec2) : 0;
}

static size_t aligned(size_t size) {
    return (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
}

void *wg_copy_fields(const wg_context *context, const wg_table *table, const void *value) {
    size_t size = table->size;
    for (size_t i = 0; i < table->field_count; i++)
        size = aligned(size) + referred_size(&table->fields[i], value);
    char *block = wg_reallocate(context, NULL, size);
    if (!block)
        return NULL;
    memcpy(block, value, table->size);
    size_t used = table->size;
    for (const wg_field *field = table->fields; field < table->fields + table->field_count;
         field++) {
        size_t extra = referred_size(field, value);
        if (!extra)
            continue;
        const void **pointer = (void *)(block + field->offset);
        *pointer = memcpy(block + aligned(used), *pointer, extra);
        used = aligned(used) + extra;
    }
    return block;
}
