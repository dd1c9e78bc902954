/* What a save holds of a gate: its latches, and its flap's swing. */
#include "gate/latch.h"
#include "scene/state.h"
#include "store/names.h"

#include <float.h>

enum {
    LATCHES,
    SWING_ANGLE,
    SWING_TIME,
    KEY_COUNT,
};

static const char *const keys[KEY_COUNT + 1] = {
    [LATCHES] = "latches",
    [SWING_ANGLE] = "swingAngle",
    [SWING_TIME] = "swingTime",
};

/* A list of balls for each bit of WG_LATCH_SAVED, lowest first. */
static const char *const latch_keys[] = {"shut", "through", "spared", NULL};

void wg_write_gate_state(wg_writer *writer, const wg_world *world, const wg_gate_state *gate) {
    wg_open(writer, keys[LATCHES], '{', WG_INLINE);
    for (int bit = 0; latch_keys[bit]; bit++) {
        wg_open(writer, latch_keys[bit], '[', WG_INLINE);
        for (size_t i = 0; i < world->gates.balls.count && i < gate->latches.count; i++)
            if (gate->latches.items[i] >> bit & 1)
                wg_write_string(writer, NULL, world->gates.balls.items[i].node->name);
        wg_close(writer);
    }
    wg_close(writer);
    wg_write_number(writer, keys[SWING_ANGLE], gate->swing_angle);
    wg_write_number(writer, keys[SWING_TIME], gate->swing_time);
}

static wg_status read_latch_list(wg_reader *reader, const wg_path *path, const char *list,
                                 wg_gate_state *gate, uint8_t bit) {
    wg_world *world = reader->world;
    wg_member item;
    WG_TRY(wg_read_array(reader, path, list, "an array of entity ids", &item));
    for (size_t i = 0; item.value; item = wg_json_next(item), i++) {
        const char *name = "";
        WG_TRY(wg_read_string(reader, WG_ITEM(path, i), item.value, &name));
        const wg_node *ball = wg_node_named(&world->store, name);
        size_t index =
            ball && ball->tags & WG_TAG_BALL ? wg_ball_index(&world->gates, ball) : SIZE_MAX;
        if (index < gate->latches.count)
            wg_gate_load_latch(&world->gates, gate, index,
                               (gate->latches.items[index] & WG_LATCH_SAVED) | bit);
    }
    return WG_OK;
}

wg_status wg_read_gate_state(wg_reader *reader, const wg_path *path, const wg_pending *entity) {
    const char *values[KEY_COUNT];
    WG_TRY(wg_read_keys(reader, path, entity->state, keys, WG_IGNORE_UNKNOWN, values));
    wg_gate_state *gate = entity->node->gate;
    WG_TRY(wg_read_number(reader, WG_AT(path, keys[SWING_ANGLE]), values[SWING_ANGLE], -WG_PI,
                          WG_PI, &gate->swing_angle));
    WG_TRY(wg_read_number(reader, WG_AT(path, keys[SWING_TIME]), values[SWING_TIME], -DBL_MAX,
                          DBL_MAX, &gate->swing_time));

    const wg_path *latches = WG_AT(path, keys[LATCHES]);
    const char *lists[sizeof latch_keys / sizeof *latch_keys];
    WG_TRY(wg_read_keys(reader, latches, values[LATCHES], latch_keys, WG_IGNORE_UNKNOWN, lists));
    for (int i = 0; latch_keys[i]; i++) {
        WG_TRY(read_latch_list(reader, WG_AT(latches, latch_keys[i]), lists[i], gate,
                               (uint8_t)(1 << i)));
    }
    if (values[LATCHES] && entity->solid == (gate->shut_count > 0))
        return WG_OK;

    /* A bare or edited "solid" counts for every ball that the gate watches. */
    wg_gate edited = *gate->def;
    edited.solid = entity->solid;
    return wg_set_gate(reader->world, entity->node->id, &edited);
}
