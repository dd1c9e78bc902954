#include "world/references.h"

#include "store/entities.h"
#include "world/rows.h"

typedef uint64_t translation(const wg_store *store, uint64_t reference);

static void translate_field(wg_store *store, int component, size_t offset, translation *translate) {
    WG_EACH (i, store->nodes) {
        char *block = store->nodes.items[i]->components[component];
        wg_entity *reference = block ? (void *)(block + offset) : NULL;
        if (reference && *reference)
            *reference = translate(store, *reference);
    }
}

static void translate_all(wg_store *store, translation *translate) {
    for (int component = 0; component < WG_COMPONENT_COUNT; component++) {
        const wg_table *table = wg_table_of(component);
        for (size_t i = 0; i < table->field_count; i++)
            if (table->fields[i].type == WG_FIELD_ENTITY)
                translate_field(store, component, table->fields[i].offset, translate);
    }
}

static uint64_t order_of(const wg_store *store, uint64_t id) {
    return wg_node_of(store, id)->order;
}

static uint64_t id_of(const wg_store *store, uint64_t order) {
    return store->nodes.items[wg_scene_place(store, order)]->id;
}

void wg_references_to_orders(wg_store *store) {
    translate_all(store, order_of);
}

void wg_references_to_ids(wg_store *store) {
    translate_all(store, id_of);
}
