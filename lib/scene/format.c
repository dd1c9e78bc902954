#include "scene/format.h"

#include <locale.h>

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
    return type == WG_FIELD_VEC2 ? "xz" : "xyz";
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
            names.items[i] = wg_components[i].name;
        return names;
    default:
        return wg_field_names(&wg_components[section]);
    }
}

wg_status wg_in_c_locale(wg_world *world, wg_status (*work)(wg_world *, void *), void *context) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return wg_fail_memory(world);
    locale_t callers = uselocale(plain);
    wg_status status = work(world, context);
    uselocale(callers);
    freelocale(plain);
    return status;
}
