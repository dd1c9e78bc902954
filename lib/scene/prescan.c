/* The pass before parsing: it checks syntax and limits, and finds where each entity is. */
#include "scene/format.h"

#include <string.h>

enum {
    /* A save's own key lists every entity and every body's pose. */
    MAX_SAVE_VALUES = 20 * WG_MAX_ENTITIES,
};

typedef struct census {
    WG_LIST(wg_member) members;
    size_t flaps;
} census;

typedef struct survey {
    census top, listed;
    const char *schema;
    bool second_form;
    wg_text key;
} survey;

/* Whether it really is a flap is settled when its gate is known. */
static bool named_like_flap(const char *key) {
    static const uint32_t ending[] = U"_flap";
    size_t matched = 0;
    uint32_t character = 0;
    for (const char *at = key + 1; wg_json_character(&at, &character);)
        matched = character && character == ending[matched] ? matched + 1 : character == ending[0];
    return !ending[matched];
}

static wg_status visit_entity(wg_scanner *scanner, const char *key, void *context) {
    census *entities = context;
    entities->flaps += entities->flaps < WG_MAX_ENTITIES && named_like_flap(key);
    if (entities->members.count >= WG_MAX_ENTITIES + entities->flaps)
        return wg_scan_fail(scanner, WG_ERROR_LIMIT, "more than the limit of 200,000 entities");
    if (!WG_RESERVE(scanner->context, entities->members, entities->members.count + 1))
        return wg_fail_memory(scanner->context);
    entities->members.items[entities->members.count++] = (wg_member){key, scanner->at};
    scanner->values = 0;
    return wg_scan_value(scanner);
}

/* In the first form, "Entities" can be the id of an entity. */
static bool looks_like_entity(const char *value) {
    if (*value != '{')
        return false;
    wg_member first = wg_json_first(value);
    return first.key && (wg_json_compare(first.key, "\"components\"") == 0 ||
                         wg_json_compare(first.key, "\"tags\"") == 0);
}

static wg_status visit_top(wg_scanner *scanner, const char *key, void *context) {
    survey *scene = context;
    const char *value = scanner->at;
    scene->key.count = 0;
    wg_json_decode(&scene->key, key);
    if (scene->key.failed)
        return wg_fail_memory(scanner->context);
    const char *name = scene->key.items;
    scanner->values = 0;
    scanner->max_values = wg_spells(name, "waygate") ? MAX_SAVE_VALUES : WG_MAX_VALUES;

    if (wg_json_compare(key, "\"$schema\"") == 0) {
        scene->schema = value;
        return wg_scan_value(scanner);
    }
    if (!wg_spells(name, "entities"))
        return visit_entity(scanner, key, &scene->top);

    bool is_object = value < scanner->end && *value == '{';
    WG_TRY(is_object ? wg_scan_object(scanner, visit_entity, &scene->listed)
                     : wg_scan_value(scanner));
    if (strcmp(name, "entities") == 0 || !looks_like_entity(value)) {
        scene->second_form = true;
        return WG_OK;
    }
    scene->listed.members.count = 0;
    scanner->at = value;
    return visit_entity(scanner, key, &scene->top);
}

wg_status wg_outline_scene(wg_world *world, const char *source, const char *text, size_t length,
                           wg_scene_outline *outline) {
    survey scene = {.key.context = &world->context};
    wg_scanner scanner = wg_scanner_for(&world->context, source, text, length);
    wg_status status = wg_scan_space(&scanner);
    const char *root = scanner.at;
    if (status == WG_OK)
        status = wg_scan_object(&scanner, visit_top, &scene);
    if (status == WG_OK)
        status = wg_scan_end(&scanner);
    wg_scanner_free(&scanner);

    const census *entities = scene.second_form ? &scene.listed : &scene.top;
    *outline = (wg_scene_outline){.root = scene.second_form ? root : NULL,
                                  .schema = scene.schema,
                                  .may_have_flaps = entities->flaps > 0,
                                  .entities.items = entities->members.items,
                                  .entities.count = entities->members.count};
    wg_release(&world->context,
               scene.second_form ? scene.top.members.items : scene.listed.members.items);
    wg_text_free(&scene.key);
    return status;
}
