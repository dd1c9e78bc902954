/* Reading an entity: its tags, its components, and the entities that those name. */
#include "base/number.h"
#include "body/mesh.h"
#include "scene/reader.h"
#include "scene/upgrade.h"
#include "store/entities.h"

#include <string.h>

static wg_status read_tags(wg_reader *reader, const wg_path *path, const char *tags,
                           wg_entity entity) {
    static const char *const known[] = {"ball", "player", "racer", "waypoint", NULL};
    wg_member item;
    WG_TRY(wg_read_array(reader, path, tags, "an array of strings", &item));
    for (size_t i = 0; item.value; item = wg_json_next(item), i++) {
        const char *tag = "";
        WG_TRY(wg_read_string(reader, WG_ITEM(path, i), item.value, &tag));
        if (!*tag)
            return wg_unexpected(reader, WG_ITEM(path, i), item.value, "a tag that is not empty");
        WG_TRY(wg_respell(reader, path, known, &tag));
        WG_TRY(wg_add_tag(reader->world, entity, tag));
    }
    return WG_OK;
}

static bool was_given(const wg_table *table, uint32_t given, const char *field) {
    return given >> wg_find_name(field, wg_field_names(table).items) & 1;
}

static wg_status read_component(wg_reader *reader, const wg_path *owner, const char *json,
                                wg_component component, wg_pending *pending) {
    static const char *const known_shapes[] = {"waypoint", NULL};
    const wg_table *table = wg_table_of(component);
    const wg_path *path = WG_AT(owner, table->name);
    wg_any_component value;
    uint32_t given = 0;
    memcpy(&value, table->defaults, table->size);
    wg_upgrade_defaults(reader->format, component, &value);
    size_t earlier = reader->references.count;
    WG_TRY(wg_read_table(reader, path, json, table, (int)component, &value, &given));
    for (size_t i = earlier; i < reader->references.count; i++) {
        reader->references.items[i].owner = pending->node;
        reader->references.items[i].component = component;
    }

    if (component == WG_RENDERABLE)
        WG_TRY(wg_respell(reader, WG_AT(path, "shape"), known_shapes, &value.renderable.shape));
    if (component == WG_MESH)
        wg_mesh_fill_unused(&value.mesh);
    if (component == WG_PHYSICS && value.physics.mass == 0 &&
        !was_given(table, given, "motionType"))
        value.physics.motion_type = WG_STATIC;
    if (component == WG_GATE) {
        pending->solid = value.gate.solid;
        value.gate.solid = false;
    }
    return wg_set_component(reader->world, pending->node->id, component, &value);
}

wg_status wg_read_entity(wg_reader *reader, wg_member entity, wg_pending *pending) {
    wg_world *world = reader->world;
    const char *name = "";
    wg_entity id = WG_NO_ENTITY;
    WG_TRY(wg_read_string(reader, NULL, entity.key, &name));
    if (!*name)
        return wg_unexpected(reader, NULL, entity.key, "an entity's id that is not empty");
    WG_TRY(wg_entity_create(world, name, &id));
    wg_node *node = wg_node_of(&world->store, id);
    const wg_path *path = WG_AT(NULL, node->name);

    const char *parts[WG_ENTITY_COUNT];
    WG_TRY(wg_read_keys(reader, path, entity.value, wg_section_names(WG_SECTION_ENTITY).items,
                        WG_SECTION_ENTITY, parts));
    *pending = (wg_pending){.node = node, .state = parts[WG_ENTITY_STATE]};
    WG_TRY(read_tags(reader, WG_AT(path, "tags"), parts[WG_ENTITY_TAGS], id));

    const char *all = parts[WG_ENTITY_COMPONENTS];
    const char *components[WG_COMPONENT_COUNT] = {0};
    if (all && *all != '{')
        return wg_unexpected(reader, WG_AT(path, "components"), all, "an object");
    WG_TRY(wg_read_keys(reader, path, all, wg_section_names(WG_SECTION_COMPONENTS).items,
                        WG_SECTION_COMPONENTS, components));

    /* In this order, each component finds the ones that it depends on. */
    for (int i = 0; i < WG_COMPONENT_COUNT; i++)
        if (components[i])
            WG_TRY(read_component(reader, path, components[i], (wg_component)i, pending));
    return wg_store_kept(world, &reader->kept, &node->json);
}

wg_status wg_read_reference(wg_reader *reader, const wg_path *component,
                            const wg_reference *reference, void *value) {
    const wg_path *path = WG_AT(component, reference->field->name);
    const char *name = "";
    WG_TRY(wg_read_string(reader, path, reference->json, &name));
    const wg_node *named = wg_node_named(&reader->world->store, name);
    if (!named)
        return wg_unexpected(reader, path, reference->json, "the id of an entity in the scene");
    memcpy((char *)value + reference->field->offset, &named->id, sizeof named->id);
    return WG_OK;
}

static wg_status resolve(wg_reader *reader, const wg_reference *reference) {
    const wg_path *component =
        WG_AT(WG_AT(NULL, reference->owner->name), wg_table_of(reference->component)->name);
    wg_any_component value;
    wg_read_component(reader->world, reference->owner, reference->component, &value);
    WG_TRY(wg_read_reference(reader, component, reference, &value));
    return wg_set_component(reader->world, reference->owner->id, reference->component, &value);
}

wg_status wg_resolve_references(wg_reader *reader) {
    WG_EACH (i, reader->references)
        WG_TRY(resolve(reader, &reader->references.items[i]));
    return WG_OK;
}

/* Whether a value holds a number other than 0, in whatever form the framework gave it. */
static bool pulls(const char *value) {
    if (*value != '{' && *value != '[')
        return wg_parse_number(value + (*value == '"'), NULL) != 0;
    WG_EACH_MEMBER(member, value)
    if (pulls(member.value))
        return true;
    return false;
}

static bool has_gravity(const wg_node *node) {
    static const char key[] = "\"gravity\"";
    for (wg_kept entry = wg_kept_first(node->json); entry.key; entry = wg_kept_next(entry)) {
        if (entry.section != WG_SECTION_COMPONENTS || strcmp(entry.key, "Plunger") != 0 ||
            *entry.json != '{')
            continue;
        WG_EACH_MEMBER(member, entry.json)
        if (strncmp(member.key, key, sizeof key - 1) == 0)
            return pulls(member.value);
    }
    return false;
}

wg_status wg_check_plunger(wg_reader *reader) {
    const wg_world *world = reader->world;
    if (!v3_is_zero(world->bodies.gravity))
        return WG_OK;
    WG_EACH (i, world->store.nodes) {
        const wg_node *node = world->store.nodes.items[i];
        if (has_gravity(node))
            return wg_warn_at(reader, WG_WARNING_NO_GRAVITY,
                              WG_AT(WG_AT(WG_AT(NULL, node->name), "Plunger"), "gravity"),
                              "waygate does not run a Plunger, and the scene has no gravity of its "
                              "own; give it as physics.gravity");
    }
    return WG_OK;
}
