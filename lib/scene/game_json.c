/* JSON that waygate does not know, kept as text for the game and for the next save. */
#include "base/utf8.h"
#include "scene/upgrade.h"

#include <string.h>

bool wg_needs_prefix(int section, const char *key) {
    while (strncmp(key, WG_GAME_PREFIX, strlen(WG_GAME_PREFIX)) == 0)
        key += strlen(WG_GAME_PREFIX);
    return wg_find_name(key, wg_section_names(section).items) >= 0;
}

wg_kept wg_kept_first(const void *block) {
    const char *entry = block;
    if (!entry || !*entry)
        return (wg_kept){0, NULL, NULL};
    return (wg_kept){*entry - 1, entry + 1, entry + strlen(entry) + 1};
}

wg_kept wg_kept_next(wg_kept entry) {
    return wg_kept_first(entry.json + strlen(entry.json) + 1);
}

void wg_keep(wg_text *block, int section, const char *key, const char *value) {
    wg_append_character(block, (uint32_t)section + 1);
    wg_append(block, key, strlen(key) + 1);
    wg_json_copy(block, value);
    wg_append(block, "", 1);
}

wg_status wg_store_kept(wg_world *world, wg_text *block, void **owner) {
    if (block->failed)
        return wg_fail_memory(&world->context);
    void *copy = NULL;
    if (block->count) {
        copy = wg_allocate(&world->context, block->count + 1);
        if (!copy)
            return wg_fail_memory(&world->context);
        memcpy(copy, block->items, block->count + 1);
    }
    wg_release(&world->context, *owner);
    *owner = copy;
    block->count = 0;
    return WG_OK;
}

/* What the entity, component and key of a call come to. */
typedef struct place {
    void **block;
    int section;
    int depth; /* of the objects around it in a save */
    const char *key;
} place;

static wg_status locate_in_scene(wg_world *world, const char *component, const char *key,
                                 place *found) {
    WG_REQUIRE(world, key);
    if (component && strcmp(component, wg_settings_table.name) != 0)
        return wg_fail(&world->context, WG_ERROR_INVALID,
                       "without an entity, the component must be NULL or \"physics\"");
    *found = component ? (place){&world->scene.json, WG_SECTION_PHYSICS, 2, key}
                       : (place){&world->scene.json, WG_SECTION_TOP, 1, key};
    return WG_OK;
}

static wg_status locate_in_entity(wg_world *world, wg_node *node, const char *component,
                                  const char *key, place *found) {
    if (!component || !key) {
        if (!component && !key)
            return wg_fail(&world->context, WG_ERROR_INVALID, "component and key are both NULL");
        *found = key ? (place){&node->json, WG_SECTION_ENTITY, 3, key}
                     : (place){&node->json, WG_SECTION_COMPONENTS, 4, component};
        return WG_OK;
    }
    int known = wg_find_name(component, wg_section_names(WG_SECTION_COMPONENTS).items);
    if (known < 0)
        return wg_fail(&world->context, WG_ERROR_INVALID,
                       "%s.%s is the game's own and is kept whole, so the key must be NULL",
                       node->name, component);
    if (!wg_node_has(node, (wg_component)known))
        return wg_fail(&world->context, WG_ERROR_NOT_FOUND, "%s has no %s", node->name, component);
    *found = (place){&node->json, known, 5, key};
    return WG_OK;
}

static wg_status locate(wg_world *world, wg_entity entity, const char *component, const char *key,
                        place *found) {
    WG_REQUIRE(world, world);
    if (entity == WG_NO_ENTITY) {
        WG_TRY(locate_in_scene(world, component, key, found));
    } else {
        wg_node *node = NULL;
        WG_TRY(wg_lookup(world, entity, &node));
        WG_TRY(locate_in_entity(world, node, component, key, found));
    }
    if (!wg_is_utf8(found->key))
        return wg_fail(&world->context, WG_ERROR_INVALID, "a JSON key must be UTF-8");
    if (wg_is_reserved(found->section, found->key))
        return wg_fail(&world->context, WG_ERROR_INVALID,
                       "\"%s\" is waygate's own, and is not kept as JSON text", found->key);
    return WG_OK;
}

static bool is_at(wg_kept entry, place where) {
    return entry.section == where.section && strcmp(entry.key, where.key) == 0;
}

wg_status wg_get_json(wg_world *world, wg_entity entity, const char *component, const char *key,
                      const char **json) {
    place where;
    WG_REQUIRE(world, json);
    WG_TRY(locate(world, entity, component, key, &where));
    for (wg_kept entry = wg_kept_first(*where.block); entry.key; entry = wg_kept_next(entry)) {
        if (is_at(entry, where)) {
            *json = entry.json;
            return WG_OK;
        }
    }
    return wg_fail(&world->context, WG_ERROR_NOT_FOUND, "%s has no \"%s\"",
                   entity == WG_NO_ENTITY ? "the scene" : wg_entity_name(world, entity), where.key);
}

/* Leaves *json at the value's first byte. */
static wg_status check_value(wg_world *world, place where, const char **json) {
    size_t length = strlen(*json);
    WG_TRY(wg_check_size(&world->context, where.key, length));
    wg_scanner scanner = wg_scanner_for(&world->context, where.key, *json, length);
    scanner.depth = where.depth;
    wg_status status = wg_scan_space(&scanner);
    *json = scanner.at;
    if (status == WG_OK)
        status = wg_scan_value(&scanner);
    if (status == WG_OK)
        status = wg_scan_end(&scanner);
    wg_scanner_free(&scanner);
    return status;
}

wg_status wg_set_json(wg_world *world, wg_entity entity, const char *component, const char *key,
                      const char *json) {
    place where;
    WG_TRY(locate(world, entity, component, key, &where));
    if (wg_entity_parent(world, entity) != WG_NO_ENTITY)
        return wg_fail(&world->context, WG_ERROR_STATE, "%s is a flap, which is read-only",
                       wg_entity_name(world, entity));
    if (json)
        WG_TRY(check_value(world, where, &json));

    wg_text block = {.context = &world->context};
    bool replaced = false;
    for (wg_kept entry = wg_kept_first(*where.block); entry.key; entry = wg_kept_next(entry)) {
        const char *value = is_at(entry, where) ? json : entry.json;
        replaced = replaced || is_at(entry, where);
        if (value)
            wg_keep(&block, entry.section, entry.key, value);
    }
    if (json && !replaced)
        wg_keep(&block, where.section, where.key, json);
    wg_status status = wg_store_kept(world, &block, where.block);
    wg_text_free(&block);
    return status;
}
