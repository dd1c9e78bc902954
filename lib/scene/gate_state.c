/* What a save holds of a gate: its latches, its flap's swing, and where its carrier was. */
#include "body/pose.h"
#include "gate/carrier.h"
#include "gate/latch.h"
#include "scene/state.h"
#include "store/entities.h"

#include <float.h>

enum {
    LATCHES,
    SWING_ANGLE,
    SWING_TIME,
    CARRIER,
    KEY_COUNT,
};

static const char *const keys[KEY_COUNT + 1] = {
    [LATCHES] = "latches",
    [SWING_ANGLE] = "swingAngle",
    [SWING_TIME] = "swingTime",
    [CARRIER] = "lastCarrier",
};

/* A list of balls for each bit of WG_LATCH_SAVED, lowest first. */
static const char *const latch_keys[] = {"shut",    "through", "spared", "letThrough",
                                         "leaving", "arrived", NULL};

/* The strip rule needs LEAVING only in a game's engine, whose state no save holds. */
static unsigned bits_in_use(const wg_gate_state *gate) {
    unsigned bits = WG_LATCH_SHUT | WG_LATCH_THROUGH | WG_LATCH_WAITING;
    WG_EACH (i, gate->latches)
        bits |= wg_saved_latch(gate, i);
    return wg_by_shape(gate) ? bits : bits & ~(unsigned)WG_LATCH_LEAVING;
}

static const char *const motion_keys[] = {"position", "velocity", "angularVelocity", "rotation",
                                          NULL};

/* Needed only if the game has moved the carrier by hand, or no component holds its pose. */
static void write_carrier(wg_writer *writer, const wg_world *world, const wg_gate_state *gate) {
    const wg_motion *last = &gate->carried;
    wg_motion now = wg_node_motion(&world->bodies, gate->carrier);
    bool is_written = gate->carrier->components[WG_TRANSFORM] || gate->carrier->components[WG_MESH];
    if (is_written && v3_equal(now.position, last->position) &&
        quat_equal(now.rotation, last->rotation) && v3_equal(now.velocity, last->velocity) &&
        v3_equal(now.angular_velocity, last->angular_velocity))
        return;
    wg_open(writer, keys[CARRIER], '{', WG_LINES);
    wg_write_numbers(writer, motion_keys[0], &last->position, 3);
    wg_write_numbers(writer, motion_keys[1], &last->velocity, 3);
    wg_write_numbers(writer, motion_keys[2], &last->angular_velocity, 3);
    wg_write_numbers(writer, motion_keys[3], &last->rotation, 4);
    wg_close(writer);
}

void wg_write_gate_state(wg_writer *writer, const wg_world *world, const wg_gate_state *gate) {
    unsigned bits = bits_in_use(gate);
    wg_open(writer, keys[LATCHES], '{', WG_INLINE);
    for (int bit = 0; latch_keys[bit]; bit++) {
        if (!(bits >> bit & 1))
            continue;
        wg_open(writer, latch_keys[bit], '[', WG_INLINE);
        for (size_t i = 0; i < world->gates.balls.count && i < gate->latches.count; i++)
            if (wg_saved_latch(gate, i) >> bit & 1)
                wg_write_string(writer, NULL, world->gates.balls.items[i].node->name);
        wg_close(writer);
    }
    wg_close(writer);
    wg_write_number(writer, keys[SWING_ANGLE], gate->swing_angle);
    wg_write_number(writer, keys[SWING_TIME], gate->swing_time);
    if (gate->carrier)
        write_carrier(writer, world, gate);
}

static wg_status read_carrier(wg_reader *reader, const wg_path *path, const char *json,
                              wg_gate_state *gate) {
    const char *values[sizeof motion_keys / sizeof *motion_keys];
    WG_TRY(wg_read_keys(reader, path, json, motion_keys, WG_IGNORE_UNKNOWN, values));
    wg_motion last = wg_node_motion(&reader->world->bodies, gate->carrier);
    wg_vec3 *vectors[] = {&last.position, &last.velocity, &last.angular_velocity};
    for (int i = 0; i < 3; i++)
        WG_TRY(wg_read_vector(reader, WG_AT(path, motion_keys[i]), values[i], "xyz",
                              -WG_MAX_COORDINATE, WG_MAX_COORDINATE, vectors[i]));
    WG_TRY(wg_read_rotation(reader, WG_AT(path, motion_keys[3]), values[3], &last.rotation));
    last.rotation = quat_unit(last.rotation);
    wg_gate_jump(&reader->world->gates, gate, &last);
    return WG_OK;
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
            wg_gate_set_latch(&world->gates, gate, index, wg_latch(gate, index) | bit);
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

    if (gate->carrier)
        WG_TRY(read_carrier(reader, WG_AT(path, keys[CARRIER]), values[CARRIER], gate));

    const wg_path *latches = WG_AT(path, keys[LATCHES]);
    const char *lists[sizeof latch_keys / sizeof *latch_keys];
    WG_TRY(wg_read_keys(reader, latches, values[LATCHES], latch_keys, WG_IGNORE_UNKNOWN, lists));
    for (int i = 0; latch_keys[i]; i++) {
        WG_TRY(read_latch_list(reader, WG_AT(latches, latch_keys[i]), lists[i], gate,
                               (uint8_t)(1 << i)));
    }
    if (wg_by_shape(gate)) {
        gate->wanted =
            values[LATCHES] ? entity->solid : wg_gate_find_witness(&reader->world->gates, gate);
        return WG_OK;
    }
    if (values[LATCHES] && entity->solid == (gate->shut_count > 0))
        return WG_OK;

    /* A bare or edited "solid" counts for every ball that the gate watches. */
    wg_gate edited = *gate->def;
    edited.solid = entity->solid;
    return wg_set_gate(reader->world, entity->node->id, &edited);
}
