#include "scene/write_table.h"

#include "scene/format.h"
#include <string.h>

static const void *member_of(const void *value, const wg_field *field) {
    return (const char *)value + field->offset;
}

static void write_list(wg_writer *writer, const char *key, const void *member, size_t width) {
    const double *numbers = *(const void *const *)member;
    wg_open(writer, key, '[', WG_INLINE);
    for (size_t i = 0; i < wg_item_count(member); i++)
        wg_write_numbers(writer, NULL, numbers + i * width, width);
    wg_close(writer);
}

void wg_write_field(wg_writer *writer, const char *key, const wg_field *field, const void *value) {
    const void *member = member_of(value, field);
    switch (field->type) {
    case WG_FIELD_NUMBER:
        wg_write_number(writer, key, *(const double *)member);
        break;
    case WG_FIELD_INTEGER:
        wg_write_number(writer, key, *(const int32_t *)member);
        break;
    case WG_FIELD_BOOL:
        wg_write_json(writer, key, *(const bool *)member ? "true" : "false");
        break;
    case WG_FIELD_ENUM:
        wg_write_string(writer, key, field->choices[*(const unsigned *)member]);
        break;
    case WG_FIELD_TEXT:
        wg_write_string(writer, key, *(const char *const *)member);
        break;
    case WG_FIELD_POINTS:
    case WG_FIELD_ROUTE:
        write_list(writer, key, member, wg_item_numbers(field));
        break;
    default:
        wg_write_numbers(writer, key, member, strlen(wg_axes(field->type)));
    }
}

bool wg_is_default(const wg_table *table, const wg_field *field, const void *value) {
    static const size_t sizes[] = {
        [WG_FIELD_NUMBER] = sizeof(double),  [WG_FIELD_INTEGER] = sizeof(int32_t),
        [WG_FIELD_BOOL] = sizeof(bool),      [WG_FIELD_ENUM] = sizeof(unsigned),
        [WG_FIELD_VEC2] = sizeof(wg_vec2),   [WG_FIELD_VEC3] = sizeof(wg_vec3),
        [WG_FIELD_COLOR] = sizeof(wg_color), [WG_FIELD_POINTS] = sizeof(void *),
        [WG_FIELD_ROUTE] = sizeof(void *),   [WG_FIELD_ENTITY] = sizeof(wg_entity),
    };
    const void *ours = member_of(value, field);
    const void *usual = member_of(table->defaults, field);
    if (field->type == WG_FIELD_TEXT)
        return strcmp(*(const char *const *)ours, *(const char *const *)usual) == 0;
    return memcmp(ours, usual, sizes[field->type]) == 0;
}

void wg_write_fields(wg_writer *writer, const wg_table *table, const void *value) {
    for (size_t i = 0; i < table->field_count; i++) {
        const wg_field *field = &table->fields[i];
        bool always = field->flags & WG_FIELD_LIVE || field->type == WG_FIELD_COLOR;
        if (field->type != WG_FIELD_ENTITY && (always || !wg_is_default(table, field, value)))
            wg_write_field(writer, field->name, field, value);
    }
}
