#include "scene/writer.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int append_chunk(const char *bytes, size_t count, void *text) {
    wg_append(text, bytes, count);
    return 0;
}

static void put_string(wg_text *text, const char *string) {
    json_t *value = json_string_nocheck(string);
    if (!value || json_dump_callback(value, append_chunk, text, JSON_ENCODE_ANY) != 0)
        text->failed = true;
    json_decref(value);
}

static void new_line(wg_writer *writer) {
    wg_append(&writer->text, "\n", 1);
    for (int i = 0; i < writer->depth; i++)
        wg_append(&writer->text, "  ", 2);
}

static void begin_value(wg_writer *writer, const char *key) {
    if (writer->depth == 0)
        return;
    wg_level *level = &writer->levels[writer->depth - 1];
    if (level->filled)
        wg_append_string(&writer->text, level->layout == WG_LINES ? "," : ", ");
    if (level->layout == WG_LINES)
        new_line(writer);
    level->filled = true;
    if (key) {
        put_string(&writer->text, key);
        wg_append(&writer->text, ": ", 2);
    }
}

void wg_open(wg_writer *writer, const char *key, char bracket, wg_layout layout) {
    begin_value(writer, key);
    wg_append(&writer->text, &bracket, 1);
    writer->levels[writer->depth++] = (wg_level){bracket == '{' ? '}' : ']', false, layout};
}

void wg_close(wg_writer *writer) {
    wg_level level = writer->levels[--writer->depth];
    if (level.filled && level.layout == WG_LINES)
        new_line(writer);
    wg_append(&writer->text, &level.closer, 1);
    if (writer->depth == 0)
        new_line(writer);
}

void wg_write_json(wg_writer *writer, const char *key, const char *json) {
    begin_value(writer, key);
    wg_append_string(&writer->text, json);
}

void wg_write_string(wg_writer *writer, const char *key, const char *string) {
    begin_value(writer, key);
    put_string(&writer->text, string);
}

void wg_write_number(wg_writer *writer, const char *key, double number) {
    /* Many JSON readers take -0 for the integer, and lose its sign. */
    char digits[32] = "-0.0";
    for (int precision = 15; precision <= 17 && !(number == 0 && signbit(number)); precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, number);
        if (strtod(digits, NULL) == number)
            break;
    }
    wg_write_json(writer, key, digits);
}

void wg_write_numbers(wg_writer *writer, const char *key, const void *numbers, size_t count) {
    wg_open(writer, key, '[', WG_INLINE);
    for (size_t i = 0; i < count; i++) {
        double number = 0;
        memcpy(&number, (const char *)numbers + i * sizeof number, sizeof number);
        wg_write_number(writer, NULL, number);
    }
    wg_close(writer);
}

static const void *member_of(const void *value, const wg_field *field) {
    return (const char *)value + field->offset;
}

static void write_points(wg_writer *writer, const char *key, const wg_vec2 *const *points) {
    size_t count = 0;
    memcpy(&count, points + 1, sizeof count);
    wg_open(writer, key, '[', WG_INLINE);
    for (size_t i = 0; i < count; i++)
        wg_write_numbers(writer, NULL, *points + i, 2);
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
        write_points(writer, key, member);
        break;
    default:
        wg_write_numbers(writer, key, member, strlen(wg_axes(field->type)));
    }
}

/* Bit for bit, so that -0.0 is written. */
static bool is_default(const wg_table *table, const wg_field *field, const void *value) {
    static const size_t sizes[] = {
        [WG_FIELD_NUMBER] = sizeof(double),  [WG_FIELD_INTEGER] = sizeof(int32_t),
        [WG_FIELD_BOOL] = sizeof(bool),      [WG_FIELD_ENUM] = sizeof(unsigned),
        [WG_FIELD_VEC2] = sizeof(wg_vec2),   [WG_FIELD_VEC3] = sizeof(wg_vec3),
        [WG_FIELD_COLOR] = sizeof(wg_color), [WG_FIELD_POINTS] = sizeof(wg_vec2 *),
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
        if (field->flags & WG_FIELD_LIVE || field->type == WG_FIELD_COLOR ||
            !is_default(table, field, value))
            wg_write_field(writer, field->name, field, value);
    }
}
