#include "base/file.h"
#include "scene/state.h"
#include "scene/write_table.h"
#include "world/prepare.h"

#include <inttypes.h>
#include <stdio.h>

static void write_kept(wg_writer *writer, const void *block, int section) {
    wg_text key = {.context = writer->text.context};
    for (wg_kept entry = wg_kept_first(block); entry.key; entry = wg_kept_next(entry)) {
        if (entry.section != section)
            continue;
        if (!wg_needs_prefix(section, entry.key)) {
            wg_write_json(writer, entry.key, entry.json);
            continue;
        }
        key.count = 0;
        wg_append_string(&key, WG_GAME_PREFIX);
        wg_append_string(&key, entry.key);
        if (!key.failed)
            wg_write_json(writer, key.items, entry.json);
    }
    writer->text.failed |= key.failed;
    wg_text_free(&key);
}

static void write_tags(wg_writer *writer, const wg_world *world, const wg_node *node) {
    const char *tag = wg_tag_at(world, node->id, 0);
    if (!tag)
        return;
    wg_open(writer, "tags", '[', WG_INLINE);
    for (size_t i = 1; tag; tag = wg_tag_at(world, node->id, i++))
        wg_write_string(writer, NULL, tag);
    wg_close(writer);
}

static void write_references(wg_writer *writer, const wg_world *world, const wg_table *table,
                             const void *value) {
    for (const wg_field *field = table->fields; field < table->fields + table->field_count;
         field++) {
        const wg_entity *entity = (const void *)((const char *)value + field->offset);
        if (field->type == WG_FIELD_ENTITY && wg_entity_exists(world, *entity))
            wg_write_string(writer, field->name, wg_entity_name(world, *entity));
    }
}

static wg_status write_component(wg_writer *writer, wg_world *world, const wg_node *node,
                                 wg_component component) {
    const wg_table *table = wg_table_of(component);
    wg_any_component value;
    wg_read_component(world, node, component, &value);
    if (!node->is_flap && wg_validate_fields(&world->context, node->name, table, &value) != WG_OK)
        return wg_fail(&world->context, WG_ERROR_LIMIT, "cannot save: %s", wg_error(world));
    wg_open(writer, table->name, '{', WG_INLINE);
    wg_write_fields(writer, table, &value);
    write_references(writer, world, table, &value);
    write_kept(writer, node->json, (int)component);
    wg_close(writer);
    return WG_OK;
}

static wg_status write_entity(wg_writer *writer, wg_world *world, const wg_node *node) {
    wg_open(writer, node->name, '{', WG_LINES);
    if (node->is_flap)
        wg_write_string(writer, "parent", node->gate->node->name);
    write_tags(writer, world, node);
    write_kept(writer, node->json, WG_SECTION_ENTITY);
    wg_open(writer, "components", '{', WG_LINES);
    for (int i = 0; i < WG_COMPONENT_COUNT; i++)
        if (wg_node_has(node, (wg_component)i))
            WG_TRY(write_component(writer, world, node, (wg_component)i));
    write_kept(writer, node->json, WG_SECTION_COMPONENTS);
    wg_close(writer);
    wg_write_state(writer, world, node);
    wg_close(writer);
    return WG_OK;
}

static void write_settings(wg_writer *writer, const wg_world *world) {
    const char *backend =
        world->bodies.engine ? wg_engine_name(&world->bodies) : world->scene.backend;
    wg_settings settings = {backend ? backend : "", world->bodies.gravity, world->bodies.max_speed};
    wg_open(writer, wg_settings_table.name, '{', WG_INLINE);
    wg_write_fields(writer, &wg_settings_table, &settings);
    write_kept(writer, world->scene.json, WG_SECTION_PHYSICS);
    wg_close(writer);
}

static void write_save_key(wg_writer *writer, const wg_world *world) {
    char frame[24];
    snprintf(frame, sizeof frame, "%" PRIu64, world->store.frame);
    wg_open(writer, "waygate", '{', WG_LINES);
    wg_write_number(writer, "format", WG_SAVE_FORMAT);
    wg_write_json(writer, "frame", frame);
    wg_write_number(writer, "time", world->store.time);
    wg_write_json(writer, "gatesTested", world->gates.needs_test ? "false" : "true");
    wg_open(writer, "order", '[', WG_INLINE);
    WG_EACH (i, world->store.nodes)
        wg_write_string(writer, NULL, world->store.nodes.items[i]->name);
    wg_close(writer);
    wg_write_removed(writer, "removedGates", &world->course);
    wg_write_engine(writer, world);
    wg_close(writer);
}

static wg_status write_scene(wg_world *world, wg_writer *writer) {
    static const char source[] = "the save";
    wg_open(writer, NULL, '{', WG_LINES);
    write_kept(writer, world->scene.json, WG_SECTION_TOP);
    if (*wg_scene_name(world))
        wg_write_string(writer, "name", wg_scene_name(world));
    write_settings(writer, world);
    wg_open(writer, "entities", '{', WG_LINES);
    WG_EACH (i, world->store.nodes) {
        WG_TRY(write_entity(writer, world, world->store.nodes.items[i]));
        WG_TRY(wg_check_size(&world->context, source, writer->text.count));
    }
    wg_close(writer);
    write_save_key(writer, world);
    wg_close(writer);
    if (writer->text.failed)
        return wg_fail_memory(&world->context);

    /* Nothing is saved that could not be loaded, and the loader is the one judge of that. */
    return wg_try_load(world, source, &writer->text);
}

/* The caller frees the writer's text, whatever the outcome. */
static wg_status save(wg_world *world, wg_writer *writer) {
    WG_TRY(wg_require_unlocked(world));
    WG_TRY(wg_prepare(world));
    return write_scene(world, writer);
}

wg_status wg_save_file(wg_world *world, const char *path) {
    WG_REQUIRE(world, path);
    wg_writer writer = {.text.context = &world->context};
    wg_status status = save(world, &writer);
    if (status == WG_OK)
        status = wg_replace_file(&world->context, path, &writer.text);
    wg_text_free(&writer.text);
    return status;
}

wg_status wg_save_memory(wg_world *world, char **text, size_t *length) {
    WG_REQUIRE(world, text);
    wg_writer writer = {.text.context = &world->context};
    wg_status status = save(world, &writer);
    if (status != WG_OK)
        wg_text_free(&writer.text);
    *text = status == WG_OK ? wg_hand_over(&writer.text) : NULL;
    if (length)
        *length = *text ? writer.text.count : 0;
    return status == WG_OK && !*text ? wg_fail_memory(&world->context) : status;
}

void wg_free(void *text) {
    if (text)
        wg_free_handed(text);
}
