#include "scene/save_format.h"

#include "scene/state.h"
#include "scene/write_table.h"

static int format_of(const wg_table *table, const void *value, int format) {
    if (table->format > format)
        format = table->format;
    for (const wg_field *field = table->fields; field < table->fields + table->field_count; field++)
        if (field->format > format && !wg_is_default(table, field, value))
            format = field->format;
    return format;
}

static wg_status check_kept(wg_world *world, const wg_node *node, int format) {
    for (wg_kept entry = wg_kept_first(node->json); entry.key; entry = wg_kept_next(entry))
        if (wg_find_name(entry.key, wg_format_names(entry.section, format).items) >= 0)
            return wg_fail(&world->context, WG_ERROR_STATE,
                           "cannot save: %s keeps the game's own \"%s\", and this world needs "
                           "format %d, in which that name is waygate's; rename it",
                           node->name, entry.key, format);
    return WG_OK;
}

wg_status wg_choose_format(wg_world *world, int *format) {
    *format = WG_FIRST_FORMAT;
    WG_EACH (i, world->store.nodes) {
        const wg_node *node = world->store.nodes.items[i];
        for (int component = 0; component < WG_COMPONENT_COUNT; component++) {
            if (!node->components[component])
                continue;
            wg_any_component value;
            wg_read_component(world, node, (wg_component)component, &value);
            *format = format_of(wg_table_of(component), &value, *format);
        }
        if (node->racer && node->racer->standing.retired)
            *format = WG_SAVE_FORMAT;
    }
    if (*format == WG_FIRST_FORMAT && wg_gates_need_format_2(world))
        *format = 2;
    WG_EACH (i, world->store.nodes)
        WG_TRY(check_kept(world, world->store.nodes.items[i], *format));
    return WG_OK;
}
