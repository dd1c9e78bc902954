/* What a save holds of a body at one-way platforms: the gates that hold it, and its drop. The
 * game's own platforms are in no scene, so they are left out. */
#include "gate/footing.h"
#include "scene/state.h"
#include "store/entities.h"

#include <float.h>

enum {
    HELD_BY,
    DROPS_THROUGH,
    DROP_UP,
    DROP_SPEED,
    DROP_DEEPEST,
    DROP_AGE,
    DROP_IDLE,
    KEY_COUNT,
};

static const char *const keys[KEY_COUNT + 1] = {
    [HELD_BY] = "heldBy",       [DROPS_THROUGH] = "dropsThrough", [DROP_UP] = "dropUp",
    [DROP_SPEED] = "dropSpeed", [DROP_DEEPEST] = "dropDeepest",   [DROP_AGE] = "dropAge",
    [DROP_IDLE] = "dropIdle",
};

static void write_gates(wg_writer *writer, int key, const wg_gates *gates, const wg_ids *ids) {
    wg_open(writer, keys[key], '[', WG_INLINE);
    for (size_t i = 0; i < ids->count; i++) {
        const wg_surface *surface = wg_surface_of_id(gates->surfaces, ids->items[i]);
        if (surface && surface->gate)
            wg_write_string(writer, NULL, surface->gate->node->name);
    }
    wg_close(writer);
}

void wg_write_footing(wg_writer *writer, const wg_gates *gates, const wg_rider *rider) {
    const wg_drop_state *drop = &rider->drop;
    write_gates(writer, HELD_BY, gates, &rider->held);
    if (!drop->through.count)
        return;
    write_gates(writer, DROPS_THROUGH, gates, &drop->through);
    wg_write_numbers(writer, keys[DROP_UP], &drop->up, 3);
    wg_write_number(writer, keys[DROP_SPEED], drop->speed);
    wg_write_number(writer, keys[DROP_DEEPEST], drop->deepest);
    wg_write_number(writer, keys[DROP_AGE], drop->age);
    wg_write_number(writer, keys[DROP_IDLE], drop->idle);
}

static wg_status read_gates(wg_reader *reader, const wg_path *path, const char *list, wg_ids *ids) {
    wg_member item;
    WG_TRY(wg_read_array(reader, path, list, "an array of entity ids", &item));
    if (list)
        ids->count = 0;
    for (size_t i = 0; item.value; item = wg_json_next(item), i++) {
        const char *name = "";
        WG_TRY(wg_read_string(reader, WG_ITEM(path, i), item.value, &name));
        const wg_node *node = wg_node_named(&reader->world->store, name);
        if (node && node->gate)
            wg_add_id(ids, node->gate->surface.id);
    }
    return WG_OK;
}

wg_status wg_read_footing(wg_reader *reader, const wg_path *path, const char *state,
                          wg_rider *rider) {
    const char *values[KEY_COUNT];
    wg_drop_state *drop = &rider->drop;
    WG_TRY(wg_read_keys(reader, path, state, keys, WG_IGNORE_UNKNOWN, values));
    WG_TRY(read_gates(reader, WG_AT(path, keys[HELD_BY]), values[HELD_BY], &rider->held));
    WG_TRY(read_gates(reader, WG_AT(path, keys[DROPS_THROUGH]), values[DROPS_THROUGH],
                      &drop->through));
    WG_TRY(wg_read_vector(reader, WG_AT(path, keys[DROP_UP]), values[DROP_UP], "xyz", -2, 2,
                          &drop->up));
    WG_TRY(wg_read_number(reader, WG_AT(path, keys[DROP_SPEED]), values[DROP_SPEED], -DBL_MAX,
                          DBL_MAX, &drop->speed));
    WG_TRY(wg_read_number(reader, WG_AT(path, keys[DROP_DEEPEST]), values[DROP_DEEPEST], -DBL_MAX,
                          DBL_MAX, &drop->deepest));
    WG_TRY(wg_read_number(reader, WG_AT(path, keys[DROP_AGE]), values[DROP_AGE], 0, DBL_MAX,
                          &drop->age));
    return wg_read_number(reader, WG_AT(path, keys[DROP_IDLE]), values[DROP_IDLE], 0, DBL_MAX,
                          &drop->idle);
}
