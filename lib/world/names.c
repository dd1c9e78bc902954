/* Finding entities by name. */
#include "world/stream.h"
#include "world/world.h"

#include <stdlib.h>

bool wg_is_utf8(const char *text) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        unsigned lead = *at++;
        if (lead < 0x80)
            continue;
        if (lead < 0xC0 || lead > 0xF4)
            return false;
        int more = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
        uint32_t code = lead & (0x3FU >> more);
        for (int i = 0; i < more; i++) {
            if ((*at & 0xC0) != 0x80)
                return false;
            code = code << 6 | (*at++ & 0x3F);
        }
        if (code < least[more] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
            return false;
    }
    return true;
}

/* The cell that holds this name, or the empty one where it belongs. */
static size_t cell_of(const wg_world *world, const char *name) {
    uint64_t hash = 0;
    for (const char *at = name; *at; at++)
        hash = wg_hash(hash, (unsigned char)*at);
    size_t cell = hash & (world->name_capacity - 1);
    while (world->names[cell] &&
           strcmp(world->slots.items[world->names[cell] - 1].node->name, name) != 0)
        cell = (cell + 1) & (world->name_capacity - 1);
    return cell;
}

wg_node *wg_node_named(const wg_world *world, const char *name) {
    uint32_t slot = world->name_capacity ? world->names[cell_of(world, name)] : 0;
    return slot ? world->slots.items[slot - 1].node : NULL;
}

void wg_names_add(wg_world *world, const wg_node *node) {
    world->names[cell_of(world, node->name)] = (uint32_t)node->id;
}

void wg_names_remove(wg_world *world, const wg_node *node) {
    size_t cell = cell_of(world, node->name);
    world->names[cell] = 0;
    /* The names that probed past this cell must find a place again. */
    for (uint32_t slot; (slot = world->names[cell = (cell + 1) & (world->name_capacity - 1)]);) {
        world->names[cell] = 0;
        wg_names_add(world, world->slots.items[slot - 1].node);
    }
}

void wg_names_refill(wg_world *world) {
    if (world->names)
        memset(world->names, 0, world->name_capacity * sizeof *world->names);
    WG_EACH (i, world->nodes)
        wg_names_add(world, world->nodes.items[i]);
}

bool wg_names_reserve(wg_world *world, size_t total) {
    if (2 * total <= world->name_capacity)
        return true;
    size_t capacity = world->name_capacity ? 2 * world->name_capacity : 16;
    uint32_t *names = malloc(capacity * sizeof *names);
    if (!names)
        return false;
    free(world->names);
    world->names = names;
    world->name_capacity = capacity;
    wg_names_refill(world);
    return true;
}

wg_entity wg_entity_find(const wg_world *world, const char *name) {
    const wg_node *node = world && name ? wg_node_named(world, name) : NULL;
    return node ? node->id : WG_NO_ENTITY;
}
