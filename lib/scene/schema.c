/* The scene format as JSON Schema, from the same tables that drive the loader. */
#include "scene/format.h"
#include "scene/write_table.h"

#include <string.h>

static void write_range(wg_writer *writer, const char *type, const wg_field *field) {
    wg_write_json(writer, "type", type);
    wg_write_number(writer, "minimum", field->min);
    wg_write_number(writer, "maximum", field->max);
}

static void write_part(wg_writer *writer, const char *key, const char *type,
                       const wg_field *field) {
    wg_open(writer, key, '{', WG_INLINE);
    write_range(writer, type, field);
    wg_close(writer);
}

/* Array keywords pass over an object and object keywords over an array, so one schema has both. */
static void write_vector(wg_writer *writer, const char *type, const char *axes,
                         const wg_field *field) {
    wg_write_json(writer, "type", type);
    write_part(writer, "items", "\"number\"", field);
    wg_write_number(writer, "minItems", (double)strlen(axes));
    wg_write_number(writer, "maxItems", (double)strlen(axes));
    wg_open(writer, "properties", '{', WG_LINES);
    for (; *axes; axes++)
        write_part(writer, (char[]){*axes, '\0'}, "[\"number\", \"null\"]", field);
    wg_close(writer);
    wg_write_json(writer, "additionalProperties", "false");
}

static bool is_required(const wg_field *field) {
    return field->flags & WG_FIELD_REQUIRED;
}

static bool shows_default(const wg_field *field) {
    return field->type != WG_FIELD_TEXT && field->type != WG_FIELD_ENTITY &&
           !wg_item_numbers(field) && !(field->flags & WG_FIELD_AUTO);
}

static void write_type(wg_writer *writer, const wg_field *field) {
    switch (field->type) {
    case WG_FIELD_NUMBER:
        write_range(writer, "[\"number\", \"null\"]", field);
        break;
    case WG_FIELD_INTEGER:
        write_range(writer, "[\"integer\", \"null\"]", field);
        break;
    case WG_FIELD_BOOL:
        wg_write_json(writer, "type", "[\"boolean\", \"null\"]");
        break;
    case WG_FIELD_TEXT:
    case WG_FIELD_ENTITY:
        wg_write_json(writer, "type", "[\"string\", \"null\"]");
        break;
    case WG_FIELD_ENUM:
        wg_open(writer, "enum", '[', WG_INLINE);
        for (const char *const *choice = field->choices; *choice; choice++)
            wg_write_string(writer, NULL, *choice);
        wg_write_json(writer, NULL, "null");
        wg_close(writer);
        break;
    case WG_FIELD_POINTS:
    case WG_FIELD_ROUTE:
        wg_write_json(writer, "type", is_required(field) ? "\"array\"" : "[\"array\", \"null\"]");
        wg_write_number(writer, "minItems", is_required(field) ? 2 : 0);
        wg_open(writer, "items", '{', WG_LINES);
        write_vector(writer, "[\"array\", \"object\"]", wg_axes(field->type), field);
        wg_close(writer);
        break;
    default:
        write_vector(writer, "[\"array\", \"object\", \"null\"]", wg_axes(field->type), field);
    }
}

/* Opens an object's schema and its "properties". Other keys are allowed: they are the game's. */
static void open_object(wg_writer *writer, const char *key, const char *help, bool nullable) {
    wg_open(writer, key, '{', WG_LINES);
    wg_write_string(writer, "description", help);
    wg_write_json(writer, "type", nullable ? "[\"object\", \"null\"]" : "\"object\"");
    wg_open(writer, "properties", '{', WG_LINES);
}

static void write_table(wg_writer *writer, const wg_table *table, bool nullable) {
    open_object(writer, table->name, table->help, nullable);
    const char *required = NULL;
    for (size_t i = 0; i < table->field_count; i++) {
        const wg_field *field = &table->fields[i];
        wg_open(writer, field->name, '{', WG_LINES);
        wg_write_string(writer, "description", field->help);
        write_type(writer, field);
        if (is_required(field))
            required = field->name;
        else if (shows_default(field))
            wg_write_field(writer, "default", field, table->defaults);
        wg_close(writer);
    }
    wg_close(writer);
    if (required) {
        wg_open(writer, "required", '[', WG_INLINE);
        wg_write_string(writer, NULL, required);
        wg_close(writer);
    }
    wg_close(writer);
}

static void write_entity(wg_writer *writer) {
    open_object(writer, "entity", "An entity, under its id", false);
    wg_write_json(writer, "tags",
                  "{\"type\": [\"array\", \"null\"], \"items\": {\"type\": \"string\", "
                  "\"minLength\": 1, \"examples\": [\"ball\", \"player\", \"racer\"]}}");
    open_object(writer, "components", "Those that waygate does not know are the game's", true);
    for (int i = 0; i < WG_COMPONENT_COUNT; i++)
        write_table(writer, wg_table_of(i), false);
    wg_close(writer);
    wg_write_json(writer, "dependencies", "{\"Waypoint\": [\"Transform6DOF\"]}");
    wg_close(writer);
    wg_write_json(writer, "parent", "{\"description\": \"In a save, a flap's gate\"}");
    wg_write_json(writer, "waygate",
                  "{\"description\": \"In a save, running state\", "
                  "\"type\": [\"object\", \"null\"]}");
    wg_close(writer);
    wg_close(writer);
}

static void write_second_form(wg_writer *writer) {
    open_object(writer, "then", "A scene with settings, or a save", false);
    wg_write_json(writer, "name", "{\"type\": [\"string\", \"null\"]}");
    write_table(writer, &wg_settings_table, true);
    wg_write_json(writer, "entities",
                  "{\"type\": [\"object\", \"null\"], "
                  "\"additionalProperties\": {\"$ref\": \"#/definitions/entity\"}}");
    open_object(writer, "waygate", "Written by a save", true);
    wg_open(writer, "format", '{', WG_INLINE);
    write_range(writer, "\"integer\"", &(wg_field){.min = 1, .max = WG_SAVE_FORMAT});
    wg_close(writer);
    wg_write_json(writer, "frame", "{\"type\": \"integer\", \"minimum\": 0}");
    wg_write_json(writer, "time", "{\"type\": \"number\"}");
    wg_write_json(writer, "gatesTested", "{\"type\": \"boolean\"}");
    wg_write_json(writer, "order", "{\"type\": \"array\", \"items\": {\"type\": \"string\"}}");
    wg_write_json(writer, "removedGates",
                  "{\"type\": \"array\", \"items\": {\"type\": \"number\"}}");
    wg_write_json(writer, "engine", "{\"type\": \"object\"}");
    for (int i = 0; i < 4; i++)
        wg_close(writer);
}

static void write_schema(wg_writer *writer) {
    wg_open(writer, NULL, '{', WG_LINES);
    wg_write_string(writer, "$schema", "http://json-schema.org/draft-07/schema#");
    wg_write_string(writer, "title", "waygate scene");
    wg_write_string(writer, "type", "object");
    wg_write_json(writer, "if", "{\"required\": [\"entities\"]}");
    write_second_form(writer);
    wg_write_json(writer, "else",
                  "{\"properties\": {\"$schema\": {\"type\": \"string\"}}, "
                  "\"additionalProperties\": {\"$ref\": \"#/definitions/entity\"}}");
    wg_open(writer, "definitions", '{', WG_LINES);
    write_entity(writer);
    wg_close(writer);
    wg_close(writer);
}

char *wg_schema(void) {
    wg_context heap = {0};
    wg_writer writer = {.text.context = &heap};
    write_schema(&writer);
    return wg_hand_over(&writer.text);
}
