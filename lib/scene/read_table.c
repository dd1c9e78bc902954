/* Reading a struct by its table of fields. */
#include "scene/reader.h"

#include <string.h>

static wg_status read_integer(wg_reader *reader, const wg_path *path, const char *json,
                              const wg_field *field, int32_t *integer) {
    int64_t whole = 0;
    WG_TRY(wg_read_whole(reader, path, json, (int64_t)field->min, (int64_t)field->max, &whole));
    *integer = (int32_t)whole;
    return WG_OK;
}

static wg_status read_enum(wg_reader *reader, const wg_path *path, const char *json,
                           const wg_field *field, void *member) {
    const char *text = "";
    if (*json == '"')
        WG_TRY(wg_read_string(reader, path, json, &text));
    int index = wg_find_name(text, field->choices);
    if (index < 0)
        return wg_refuse_choice(reader, path, json, field->choices);
    memcpy(member, &index, sizeof index);
    return wg_respell(reader, path, field->choices, &text);
}

static wg_status read_text(wg_reader *reader, const wg_path *path, const char *json,
                           const char **text) {
    WG_TRY(wg_read_string(reader, path, json, text));
    reader->text_field.count = 0;
    wg_append_string(&reader->text_field, *text);
    *text = reader->text_field.items;
    return reader->text_field.failed ? wg_fail_memory(&reader->world->context) : WG_OK;
}

static wg_status read_list(wg_reader *reader, const wg_path *path, const char *json,
                           const wg_field *field, char *member) {
    bool is_route = field->type == WG_FIELD_ROUTE;
    wg_numbers *numbers = is_route ? &reader->route : &reader->points;
    size_t width = wg_item_numbers(field);
    wg_member item;
    WG_TRY(wg_read_array(reader, path, json, "an array of points", &item));
    size_t count = 0;
    for (; item.value; item = wg_json_next(item), count++) {
        if (!WG_RESERVE(&reader->world->context, *numbers, (count + 1) * width))
            return wg_fail_memory(&reader->world->context);
        double *point = memset(numbers->items + count * width, 0, width * sizeof *point);
        WG_TRY(wg_read_vector(reader, WG_ITEM(path, count), item.value, wg_axes(field->type),
                              field->min, field->max, point));
    }
    *(const void **)(void *)member = numbers->items;
    memcpy(member + sizeof(void *), &count, sizeof count);
    return WG_OK;
}

/* The caller of wg_read_table fills in its owner. */
static wg_status defer_reference(wg_reader *reader, const char *json, const wg_field *field) {
    if (!WG_RESERVE(&reader->world->context, reader->references, reader->references.count + 1))
        return wg_fail_memory(&reader->world->context);
    reader->references.items[reader->references.count++] =
        (wg_reference){.field = field, .json = json};
    return WG_OK;
}

static wg_status read_field(wg_reader *reader, const wg_path *path, const char *json,
                            const wg_field *field, void *member) {
    switch (field->type) {
    case WG_FIELD_NUMBER:
        return wg_read_number(reader, path, json, field->min, field->max, member);
    case WG_FIELD_INTEGER:
        return read_integer(reader, path, json, field, member);
    case WG_FIELD_BOOL:
        return wg_read_bool(reader, path, json, member);
    case WG_FIELD_ENUM:
        return read_enum(reader, path, json, field, member);
    case WG_FIELD_TEXT:
        return read_text(reader, path, json, member);
    case WG_FIELD_POINTS:
    case WG_FIELD_ROUTE:
        return read_list(reader, path, json, field, member);
    case WG_FIELD_ENTITY:
        return defer_reference(reader, json, field);
    default:
        return wg_read_vector(reader, path, json, wg_axes(field->type), field->min, field->max,
                              member);
    }
}

wg_status wg_read_table(wg_reader *reader, const wg_path *path, const char *object,
                        const wg_table *table, int section, void *value, uint32_t *given) {
    const char *values[WG_MAX_FIELDS] = {0};
    WG_TRY(wg_read_keys(reader, path, object, wg_field_names(table).items, section, values));
    for (size_t i = 0; i < table->field_count; i++) {
        const wg_field *field = &table->fields[i];
        const char *json = values[i];
        if (!json)
            continue;
        WG_TRY(read_field(reader, WG_AT(path, field->name), json, field,
                          (char *)value + field->offset));
        if (given)
            *given |= 1U << i;
    }
    return WG_OK;
}
