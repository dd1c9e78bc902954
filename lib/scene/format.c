#include "scene/format.h"

const char *const wg_engine_names[] = {"chipmunk", "ode", "box2d", "bullet", NULL};
enum {
    PLANAR_ENGINE,
    SPATIAL_ENGINE,
};

const char *wg_default_engine(const wg_store *store) {
    WG_EACH (i, store->nodes) {
        const wg_node *node = store->nodes.items[i];
        if (node->components[WG_TRANSFORM] && node->components[WG_PHYSICS])
            return wg_engine_names[SPATIAL_ENGINE];
    }
    return wg_engine_names[PLANAR_ENGINE];
}

static const wg_settings settings_defaults = {.backend = "", .max_speed = 5000};
static const wg_field settings_fields[] = {
    {.name = "backend",
     .type = WG_FIELD_TEXT,
     .offset = offsetof(wg_settings, backend),
     .help = "chipmunk, ode, box2d, bullet, or a game's own. If left out: ode when an entity has "
             "both Transform6DOF and Physics, else chipmunk"},
    {.name = "gravity",
     .type = WG_FIELD_VEC3,
     .offset = offsetof(wg_settings, gravity),
     .flags = WG_FIELD_LIVE,
     .min = -WG_MAX_COORDINATE,
     .max = WG_MAX_COORDINATE,
     .help = "Units per second squared"},
    {.name = "maxSpeed",
     .type = WG_FIELD_NUMBER,
     .offset = offsetof(wg_settings, max_speed),
     .min = 1e-6,
     .max = WG_MAX_COORDINATE,
     .help = "Bodies are clamped to this speed"},
};

const wg_table wg_settings_table = {
    .name = "physics",
    .help = "The engine and its world",
    .size = sizeof settings_defaults,
    .defaults = &settings_defaults,
    .fields = settings_fields,
    .field_count = sizeof settings_fields / sizeof *settings_fields,
};

const char *wg_axes(wg_field_type type) {
    if (type == WG_FIELD_COLOR)
        return "rgb";
    return type == WG_FIELD_VEC2 || type == WG_FIELD_POINTS ? "xz" : "xyz";
}

wg_names wg_field_names(const wg_table *table) {
    wg_names names = {0};
    for (size_t i = 0; i < table->field_count && i < WG_MAX_FIELDS; i++)
        names.items[i] = table->fields[i].name;
    return names;
}

wg_names wg_section_names(int section) {
    wg_names names = {0};
    switch (section) {
    case WG_SECTION_TOP:
        return (wg_names){{[WG_TOP_NAME] = "name",
                           [WG_TOP_PHYSICS] = "physics",
                           [WG_TOP_ENTITIES] = "entities",
                           [WG_TOP_SAVE] = "waygate"}};
    case WG_SECTION_PHYSICS:
        return wg_field_names(&wg_settings_table);
    case WG_SECTION_ENTITY:
        return (wg_names){{[WG_ENTITY_TAGS] = "tags",
                           [WG_ENTITY_COMPONENTS] = "components",
                           [WG_ENTITY_STATE] = "waygate"}};
    case WG_SECTION_COMPONENTS:
        for (int i = 0; i < WG_COMPONENT_COUNT; i++)
            names.items[i] = wg_table_of(i)->name;
        return names;
    default:
        return wg_field_names(wg_table_of(section));
    }
}
