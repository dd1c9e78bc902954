#include "world/component.h"

#include "gate/flap.h"
#include "store/entities.h"
#include "world/build.h"
#include <string.h>

static bool is_component(wg_component component) {
    return (unsigned)component < WG_COMPONENT_COUNT;
}

static wg_status check_struct(wg_context *context, wg_component component, const void *value,
                              size_t size) {
    if (!is_component(component))
        return wg_fail(context, WG_ERROR_INVALID, "%d is not a component", (int)component);
    if (!value)
        return wg_fail(context, WG_ERROR_INVALID, "value is NULL");
    const wg_table *table = wg_table_of(component);
    return wg_check_sizeof(context, table->name, size, table->size);
}

wg_status wg_component_init(wg_component component, void *value, size_t size) {
    WG_TRY(check_struct(NULL, component, value, size));
    memcpy(value, wg_table_of(component)->defaults, size);
    return WG_OK;
}

bool wg_node_has(const wg_node *node, wg_component component) {
    if (!node->is_flap)
        return node->components[component] != NULL;
    return component == WG_MESH || (component == WG_PHYSICS && wg_flap_is_solid(node->gate));
}

bool wg_has_component(const wg_world *world, wg_entity entity, wg_component component) {
    const wg_node *node = world ? wg_node_of(&world->store, entity) : NULL;
    return node && is_component(component) && wg_node_has(node, component);
}

static wg_status require_component(wg_world *world, const wg_node *node, wg_component component) {
    if (!is_component(component))
        return wg_fail(&world->context, WG_ERROR_INVALID, "%d is not a component", (int)component);
    if (!wg_node_has(node, component))
        return wg_fail(&world->context, WG_ERROR_NOT_FOUND, "%s has no %s", node->name,
                       wg_table_of(component)->name);
    return WG_OK;
}

void wg_read_component(wg_world *world, const wg_node *node, wg_component component,
                       wg_any_component *value) {
    const wg_row *row = &wg_rows[component];
    if (node->is_flap && component == WG_MESH) {
        value->mesh = wg_flap_mesh(node->gate);
    } else if (node->is_flap) {
        value->physics = wg_flap_physics(node->gate);
    } else {
        if (!row->packs)
            memcpy(value, node->components[component], row->table->size);
        if (row->read)
            row->read((char *)world + row->part, node, value);
    }
}

wg_status wg_get_component(wg_world *world, wg_entity entity, wg_component component, void *value,
                           size_t size) {
    wg_node *node;
    WG_TRY(wg_lookup(world, entity, &node));
    WG_TRY(check_struct(&world->context, component, value, size));
    WG_TRY(require_component(world, node, component));
    wg_any_component live;
    wg_read_component(world, node, component, &live);
    memcpy(value, &live, size);
    return WG_OK;
}

/* Takes `block`, which is NULL to remove the component, whatever the outcome. */
static wg_status write_block(wg_world *world, wg_node *node, wg_component component, void *block) {
    const wg_row *row = &wg_rows[component];
    void *before = node->components[component];
    wg_status status = WG_OK;
    if (row->write)
        status = row->write((char *)world + row->part, node, block);
    else
        node->components[component] = block;
    if (status == WG_OK)
        wg_release(&world->context, before);
    if (status != WG_OK || row->packs)
        wg_release(&world->context, block);
    world->store.unchecked |= !block; /* another component may have needed it */
    return status;
}

static wg_status edit(wg_world *world, wg_node *node, wg_component component, void *block) {
    bool only_moves = component == WG_TRANSFORM && block && node->components[component];
    wg_tell(world->store.observers, only_moves ? WG_NODE_WILL_MOVE : WG_NODE_WILL_CHANGE, node);
    wg_status status = write_block(world, node, component, block);
    if (status == WG_OK)
        wg_build_edited(world, node, component);
    if (!only_moves)
        wg_tell(world->store.observers, WG_NODE_CHANGED, node);
    return status;
}

wg_status wg_set_component(wg_world *world, wg_entity entity, wg_component component,
                           const void *value) {
    wg_node *node;
    WG_TRY(wg_lookup_for_edit(world, entity, &node));
    size_t size = value ? *(const size_t *)value : 0;
    WG_TRY(check_struct(&world->context, component, value, size));
    const wg_table *table = wg_table_of(component);
    WG_TRY(wg_validate_fields(&world->context, node->name, table, value));
    if (table->validate)
        WG_TRY(table->validate(&world->context, node, value));
    void *block = wg_copy_fields(&world->context, table, value);
    return block ? edit(world, node, component, block) : wg_fail_memory(&world->context);
}

wg_status wg_remove_component(wg_world *world, wg_entity entity, wg_component component) {
    wg_node *node;
    WG_TRY(wg_lookup_for_edit(world, entity, &node));
    WG_TRY(require_component(world, node, component));
    return edit(world, node, component, NULL);
}

void wg_strip_components(wg_world *world, wg_node *node) {
    for (int i = WG_COMPONENT_COUNT; i-- > 0;)
        if (node->components[i] && wg_rows[i].part != WG_WHOLE_WORLD)
            (void)write_block(world, node, (wg_component)i, NULL);
}
