/* A scene is built in a staged world, which the real one adopts only once all of it is good. */
#include "base/file.h"
#include "base/utf8.h"
#include "gate/placing.h"
#include "scene/state.h"
#include "scene/upgrade.h"
#include "world/adopt.h"
#include "world/frame.h"

#include <stdio.h>
#include <string.h>

enum {
    FORMAT,
    FRAME,
    TIME,
    ORDER,
    ENGINE,
    GATES_TESTED,
    REMOVED_GATES,
    SAVE_KEY_COUNT,
};

typedef struct loader {
    wg_load_options options;
    const char *text;
    size_t length;
    bool trial; /* it stops short of the adoption */

    wg_reader reader;
    wg_scene_outline outline;
    const char *save[SAVE_KEY_COUNT];
    wg_pending *entities;
    const wg_backend *backend; /* NULL for the world's own */
} loader;

void wg_load_options_init(wg_load_options *options, size_t size) {
    if (options && size == sizeof *options)
        *options = (wg_load_options){.size = size};
}

const char *wg_scene_name(const wg_world *world) {
    return world && world->scene.name ? world->scene.name : "";
}

static wg_status replace_string(wg_world *world, char **owner, const char *string) {
    size_t size = strlen(string) + 1;
    char *copy = wg_allocate(&world->context, size);
    if (!copy)
        return wg_fail_memory(&world->context);
    memcpy(copy, string, size);
    wg_release(&world->context, *owner);
    *owner = copy;
    return WG_OK;
}

wg_status wg_set_scene_name(wg_world *world, const char *name) {
    WG_REQUIRE(world, world);
    WG_REQUIRE(world, name);
    if (!wg_is_utf8(name))
        return wg_fail(&world->context, WG_ERROR_INVALID, "the scene's name must be UTF-8");
    return replace_string(world, &world->scene.name, name);
}

static wg_status read_save_key(loader *load, const char *json) {
    static const char *const keys[] = {"format", "frame",       "time",         "order",
                                       "engine", "gatesTested", "removedGates", NULL};
    wg_reader *reader = &load->reader;
    const wg_path *path = WG_AT(NULL, "waygate");
    WG_TRY(wg_read_keys(reader, path, json, keys, WG_IGNORE_UNKNOWN, load->save));

    int64_t format = WG_SAVE_FORMAT;
    WG_TRY(wg_read_whole(reader, WG_AT(path, keys[FORMAT]), load->save[FORMAT], 1, INT64_MAX,
                         &format));
    if (format > WG_SAVE_FORMAT)
        return wg_fail(
            &reader->world->context, WG_ERROR_VERSION,
            "waygate.format: found format %lld, expected at most %d; it needs a newer waygate "
            "than %s",
            (long long)format, WG_SAVE_FORMAT, wg_version());

    reader->format = (int)format;

    int64_t frame = 0;
    WG_TRY(wg_read_whole(reader, WG_AT(path, keys[FRAME]), load->save[FRAME], 0, WG_LAST_FRAME,
                         &frame));
    reader->world->store.frame = (uint64_t)frame;
    WG_TRY(wg_read_removed(reader, WG_AT(path, keys[REMOVED_GATES]), load->save[REMOVED_GATES]));
    return wg_read_number(reader, WG_AT(path, keys[TIME]), load->save[TIME], -WG_LATEST_TIME,
                          WG_LATEST_TIME, &reader->world->store.time);
}

static wg_status read_settings(wg_reader *reader, const char *json) {
    wg_world *staged = reader->world;
    const wg_path *path = WG_AT(NULL, wg_settings_table.name);
    wg_settings settings = *(const wg_settings *)wg_settings_table.defaults;
    WG_TRY(
        wg_read_table(reader, path, json, &wg_settings_table, WG_SECTION_PHYSICS, &settings, NULL));
    WG_TRY(wg_respell(reader, WG_AT(path, "backend"), wg_engine_names, &settings.backend));
    if (*settings.backend)
        WG_TRY(replace_string(staged, &staged->scene.backend, settings.backend));
    WG_TRY(wg_set_gravity(staged, settings.gravity));
    return wg_set_max_speed(staged, settings.max_speed);
}

static wg_status read_second_form(loader *load) {
    wg_reader *reader = &load->reader;
    const char *values[WG_TOP_COUNT];
    WG_TRY(wg_read_keys(reader, NULL, load->outline.root, wg_section_names(WG_SECTION_TOP).items,
                        WG_SECTION_TOP, values));
    WG_TRY(read_save_key(load, values[WG_TOP_SAVE]));
    if (values[WG_TOP_ENTITIES] && *values[WG_TOP_ENTITIES] != '{')
        return wg_unexpected(reader, WG_AT(NULL, "entities"), values[WG_TOP_ENTITIES],
                             "an object of entities by id");
    const char *name = "";
    WG_TRY(wg_read_string(reader, WG_AT(NULL, "name"), values[WG_TOP_NAME], &name));
    WG_TRY(wg_set_scene_name(reader->world, name));
    return read_settings(reader, values[WG_TOP_PHYSICS]);
}

static bool has_any_key(wg_text *scratch, const char *object, int section) {
    WG_EACH_MEMBER(member, object) {
        scratch->count = 0;
        wg_json_decode(scratch, member.key);
        if (!scratch->failed && wg_find_name(scratch->items, wg_section_names(section).items) >= 0)
            return true;
    }
    return false;
}

/* Without "entities", a key of the second form would silently become an empty entity. */
static wg_status read_first_form(loader *load) {
    static const char *const entities[] = {"entities", NULL};
    wg_reader *reader = &load->reader;
    if (load->outline.schema)
        wg_keep(&reader->kept, WG_SECTION_TOP, "$schema", load->outline.schema);
    WG_EACH (i, load->outline.entities) {
        wg_member member = load->outline.entities.items[i];
        const char *key = "";
        WG_TRY(wg_read_string(reader, NULL, member.key, &key));
        if (*member.value != '{')
            return wg_unexpected(reader, WG_AT(NULL, key), member.value,
                                 "an entity, as the scene has no top-level \"entities\"");
        if (has_any_key(&reader->text_field, member.value, WG_SECTION_ENTITY))
            continue;
        if (wg_spells(key, "physics") &&
            has_any_key(&reader->text_field, member.value, WG_SECTION_PHYSICS))
            return wg_fail(&reader->world->context, WG_ERROR_INVALID,
                           "%s: found settings, expected an entity; to use them, put the "
                           "entities inside a top-level \"entities\"",
                           key);
        if (wg_near_name(key, entities))
            WG_TRY(wg_warn_at(reader, WG_WARNING_UNKNOWN_NAME, WG_AT(NULL, key),
                              "\"%s\" is read as an entity; did you mean \"entities\"?", key));
    }
    return reader->text_field.failed ? wg_fail_memory(&reader->world->context) : WG_OK;
}

static wg_status choose_backend(loader *load, const wg_world *world) {
    const wg_load_options *options = &load->options;
    wg_world *staged = load->reader.world;
    const char *own = wg_backend_name(world);
    bool keeps_own = !options->backend || (own && wg_spells(options->backend, own));
    if (world->bodies.attached || (options->backend_count == 0 && keeps_own))
        return WG_OK;

    const char *named = options->backend ? options->backend : staged->scene.backend;
    const char *wanted = named ? named : wg_default_engine(&staged->store);
    char available[256] = "";
    for (size_t i = 0; i < options->backend_count; i++) {
        const wg_backend *backend = options->backends[i];
        if (wg_spells(wanted, backend->name) || (i == 0 && !named))
            load->backend = backend;
        size_t used = strlen(available);
        snprintf(available + used, sizeof available - used, "%s%s", i ? ", " : "", backend->name);
    }
    if (load->backend)
        return WG_OK;
    return wg_fail(&staged->context, WG_ERROR_NOT_FOUND,
                   "%s: found \"%.*s\", expected one of the available backends: %s",
                   options->backend ? "backend" : "physics.backend",
                   wg_clip(wanted, strlen(wanted), 100), wanted, *available ? available : "none");
}

static wg_status stage(loader *load, const wg_world *world) {
    wg_reader *reader = &load->reader;
    WG_TRY(load->outline.root ? read_second_form(load) : read_first_form(load));
    WG_TRY(wg_store_kept(reader->world, &reader->kept, &reader->world->scene.json));

    WG_TRY(wg_order_entities(reader, load->save[ORDER], &load->outline));
    load->entities =
        wg_allocate(&world->context, (load->outline.entities.count + 1) * sizeof *load->entities);
    if (!load->entities)
        return wg_fail_memory(&reader->world->context);
    reader->world->course.loading = true;
    WG_EACH (i, load->outline.entities)
        WG_TRY(wg_read_entity(reader, load->outline.entities.items[i], &load->entities[i]));
    WG_TRY(wg_resolve_references(reader));
    WG_TRY(wg_race_loaded(&reader->world->course));
    WG_TRY(wg_check_plunger(reader));

    WG_TRY(choose_backend(load, world));
    const wg_backend *own =
        world->bodies.engine && !world->bodies.attached ? &world->bodies.backend : NULL;
    WG_TRY(wg_read_engine(reader, load->save[ENGINE], load->backend ? load->backend : own));

    WG_TRY(wg_gates_take_stock(&reader->world->gates));
    /* Testing the gates once more than the unbroken run does would nudge a swinging flap. */
    bool tested = false;
    WG_TRY(wg_read_bool(reader, WG_AT(WG_AT(NULL, "waygate"), "gatesTested"),
                        load->save[GATES_TESTED], &tested));
    reader->world->gates.needs_test = !tested;
    WG_EACH (i, load->outline.entities)
        WG_TRY(wg_read_state(reader, &load->entities[i]));
    return wg_upgrade_race(reader->format, &reader->world->course);
}

static wg_status adopt(const loader *load, wg_world *world) {
    bool retest = load->reader.world->gates.needs_test || world->bodies.attached;
    WG_TRY(wg_adopt(world, load->reader.world, load->backend));
    world->gates.needs_test = retest;
    return WG_OK;
}

static wg_status stage_and_adopt(loader *load, wg_world *world) {
    wg_world *staged = wg_world_like(world);
    if (!staged)
        return wg_fail_memory(&world->context);
    load->reader = wg_reader_for(staged);
    wg_status status = stage(load, world);
    if (status != WG_OK)
        wg_set_error(&world->context, "%s: %s", load->options.source, wg_error(staged));
    else if (!load->trial)
        status = adopt(load, world);
    wg_reader_free(&load->reader);
    wg_world_destroy(staged);
    wg_release(&world->context, load->entities);
    return status;
}

static wg_status run(wg_world *world, loader *load) {
    /* A long path must leave room in the message for the cause. */
    char source[320];
    const char *whole = load->options.source;
    size_t length = strlen(whole);
    size_t cut = (size_t)wg_clip(whole, length, length > 300 ? length - 300 : 0);
    snprintf(source, sizeof source, "%s%s", cut ? "..." : "", whole + cut);
    load->options.source = source;

    wg_status status = wg_check_size(&world->context, source, load->length);
    for (; load->length >= 3 && memcmp(load->text, "\xEF\xBB\xBF", 3) == 0; load->length -= 3)
        load->text += 3; /* a byte-order mark */
    if (status == WG_OK)
        status = wg_outline_scene(world, source, load->text, load->length, &load->outline);
    if (status == WG_OK)
        status = stage_and_adopt(load, world);
    wg_release(&world->context, load->outline.entities.items);
    load->options.source = whole;
    return status;
}

static wg_status take_options(wg_world *world, const wg_load_options *given, const char *source,
                              wg_load_options *options) {
    WG_TRY(wg_require_unlocked(world));
    if (given) {
        WG_TRY(wg_check_sizeof(&world->context, "the wg_load_options", given->size, sizeof *given));
        *options = *given;
    }
    if (!options->source)
        options->source = source;
    for (size_t i = 0; i < options->backend_count && !world->bodies.attached; i++)
        if (!options->backends || !options->backends[i] || !options->backends[i]->name)
            return wg_fail(&world->context, WG_ERROR_INVALID,
                           "backends[%zu] is NULL or has no name", i);
    return WG_OK;
}

wg_status wg_load_memory(wg_world *world, const void *text, size_t length,
                         const wg_load_options *options) {
    loader load = {.text = text, .length = length};
    WG_REQUIRE(world, text);
    WG_TRY(take_options(world, options, "<memory>", &load.options));
    return run(world, &load);
}

wg_status wg_load_file(wg_world *world, const char *path, const wg_load_options *options) {
    loader load = {0};
    WG_REQUIRE(world, path);
    wg_text file = {.context = &world->context};
    WG_TRY(take_options(world, options, path, &load.options));
    wg_status status = wg_read_file(&world->context, path, &file);
    load.text = file.items;
    load.length = file.count;
    if (status == WG_OK)
        status = run(world, &load);
    wg_text_free(&file);
    return status;
}

wg_status wg_try_load(wg_world *world, const char *source, const wg_text *text) {
    loader load = {
        .options.source = source, .text = text->items, .length = text->count, .trial = true};
    return run(world, &load);
}
