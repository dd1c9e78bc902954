/* JavaScript reads and writes components as scenes spell them, through the scene's own reader. */
#include "glue.h"

#include "scene/reader.h"
#include "scene/write_table.h"
#include "store/entities.h"

#include <string.h>

/* The reader walks only text that has been scanned. */
static wg_status scan_object(wg_world *world, const char *json) {
    wg_scanner scanner = wg_scanner_for(&world->context, "the object", json, strlen(json));
    wg_status status = wg_scan_value(&scanner);
    wg_scanner_free(&scanner);
    return status;
}

static wg_status finish_entity(wg_reader *reader, const wg_pending *pending) {
    WG_TRY(wg_resolve_references(reader));
    if (!pending->solid)
        return WG_OK;
    wg_gate gate;
    WG_TRY(wg_get_gate(reader->world, pending->node->id, &gate));
    gate.solid = true;
    return wg_set_gate(reader->world, pending->node->id, &gate);
}

wg_status wg_js_add_entity(wg_world *world, const char *json) {
    WG_TRY(scan_object(world, json));
    size_t count = wg_entity_count(world);
    wg_reader reader = wg_reader_for(world);
    wg_pending pending;
    wg_status status = wg_read_entity(&reader, wg_json_first(json), &pending);
    if (status == WG_OK)
        status = finish_entity(&reader, &pending);
    wg_reader_free(&reader);
    if (status != WG_OK && wg_entity_count(world) > count)
        (void)wg_entity_remove(world, wg_entity_at(world, count));
    return status;
}

static wg_status find_component(wg_world *world, const char *name, wg_component *component) {
    int found = wg_find_name(name, wg_section_names(WG_SECTION_COMPONENTS).items);
    *component = (wg_component)(found < 0 ? 0 : found);
    return found < 0 ? wg_fail(&world->context, WG_ERROR_INVALID,
                               "waygate has no component called \"%.100s\"", name)
                     : WG_OK;
}

static void write_property(wg_writer *writer, const wg_world *world, const wg_field *field,
                           const wg_any_component *value) {
    const void *member = (const char *)value + field->offset;
    const char *entity =
        field->type == WG_FIELD_ENTITY ? wg_entity_name(world, *(const wg_entity *)member) : NULL;
    bool is_auto = field->flags & WG_FIELD_AUTO && *(const double *)member == WG_AUTO;
    if (entity)
        wg_write_string(writer, field->name, entity);
    else if (is_auto || field->type == WG_FIELD_ENTITY)
        wg_write_json(writer, field->name, "null");
    else
        wg_write_field(writer, field->name, field, value);
}

wg_status wg_js_get_component(wg_world *world, wg_entity entity, const char *name, char **json) {
    wg_component component;
    WG_TRY(find_component(world, name, &component));
    const wg_table *table = wg_table_of((int)component);
    wg_any_component value;
    WG_TRY(wg_get_component(world, entity, component, &value, table->size));
    wg_writer writer = {.text.context = &world->context};
    wg_open(&writer, NULL, '{', WG_INLINE);
    for (size_t i = 0; i < table->field_count; i++)
        write_property(&writer, world, &table->fields[i], &value);
    wg_close(&writer);
    *json = wg_hand_over(&writer.text);
    return *json ? WG_OK : wg_fail_memory(&world->context);
}

static wg_status change_component(wg_reader *reader, wg_entity entity, wg_component component,
                                  const char *json) {
    wg_world *world = reader->world;
    const wg_table *table = wg_table_of((int)component);
    const wg_path *path = WG_AT(WG_AT(NULL, wg_entity_name(world, entity)), table->name);
    wg_any_component value;
    if (wg_has_component(world, entity, component))
        WG_TRY(wg_get_component(world, entity, component, &value, table->size));
    else
        memcpy(&value, table->defaults, table->size);
    WG_TRY(wg_read_table(reader, path, json, table, WG_REFUSE_UNKNOWN, &value, NULL));
    WG_EACH (i, reader->references)
        WG_TRY(wg_read_reference(reader, path, &reader->references.items[i], &value));
    return wg_set_component(world, entity, component, &value);
}

wg_status wg_js_set_component(wg_world *world, wg_entity entity, const char *name,
                              const char *json) {
    wg_component component;
    WG_TRY(find_component(world, name, &component));
    WG_TRY(scan_object(world, json));
    wg_reader reader = wg_reader_for(world);
    wg_status status = change_component(&reader, entity, component, json);
    wg_reader_free(&reader);
    return status;
}

wg_status wg_js_remove_component(wg_world *world, wg_entity entity, const char *name) {
    wg_component component;
    WG_TRY(find_component(world, name, &component));
    return wg_remove_component(world, entity, component);
}
