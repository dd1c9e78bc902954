#include "store/fields.h"

#include "base/memory.h"
#include "base/utf8.h"
#include <string.h>

enum {
    MOST_NUMBERS = 1000000
};

void wg_refuse(wg_context *context, const wg_node *node, const char *format, ...) {
    char cause[512];
    WG_PRINT_ARGUMENTS(cause, format);
    wg_set_error(context, "%s.%s", node->name, cause);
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
    case WG_FIELD_ROUTE:
        numbers = *(const void *const *)member;
        count = wg_item_numbers(field) * wg_item_count(member);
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

static bool lacks_items(const void *member) {
    const void *const *items = member;
    return !*items && *(const size_t *)(items + 1);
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
        if (wg_item_numbers(field) && wg_item_count(member) > MOST_NUMBERS / wg_item_numbers(field))
            return wg_fail(context, WG_ERROR_LIMIT,
                           "%s.%s.%s: an entity holds at most 1,000,000 values", owner, table->name,
                           field->name);
        if (wg_item_numbers(field) && lacks_items(member))
            return wg_fail(context, WG_ERROR_INVALID, "%s.%s.%s: found a count, but a NULL list",
                           owner, table->name, field->name);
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
    return wg_item_numbers(field) ? wg_item_count(pointer) * wg_item_numbers(field) * sizeof(double)
                                  : 0;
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
        const void **pointer = (void *)(block + field->offset);
        if (!extra && wg_item_numbers(field))
            memset(block + field->offset, 0, sizeof(void *) + sizeof(size_t));
        if (!extra)
            continue;
        *pointer = memcpy(block + aligned(used), *pointer, extra);
        used = aligned(used) + extra;
    }
    return block;
}
