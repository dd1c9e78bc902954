/* What a save holds of a gate: its latches, its flap's swing, and where its carrier was. */
#include "body/pose.h"
#include "gate/carrier.h"
#include "gate/latch.h"
#include "scene/state.h"
#include "scene/upgrade.h"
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

static const char *const latch_keys[WG_LATCH_LISTS + 1] = {
    [WG_LIST_SHUT] = "shut",       [WG_LIST_THROUGH] = "through",
    [WG_LIST_SPARED] = "spared",   [WG_LIST_LET_THROUGH] = "letThrough",
    [WG_LIST_LEAVING] = "leaving", [WG_LIST_ARRIVED] = "arrived",
};

/* A ball is leaving only in a game's engine, whose state no save holds. */
static bool is_listed(wg_latch latch, wg_latch_list list) {
    const bool listed[WG_LATCH_LISTS] = {[WG_LIST_SHUT] = wg_latch_is_shut(latch),
                                         [WG_LIST_THROUGH] = latch.state == WG_LATCH_ENTERED,
                                         [WG_LIST_SPARED] = latch.state == WG_LATCH_WAITING,
                                         [WG_LIST_LET_THROUGH] = latch.let_through,
                                         [WG_LIST_ARRIVED] = latch.arrived};
    return listed[list];
}

static wg_latch with_listed(wg_latch latch, wg_latch_list list) {
    if (list == WG_LIST_SHUT)
        latch.state = WG_LATCH_SHUT;
    if (list == WG_LIST_THROUGH && latch.state == WG_LATCH_OPEN)
        latch.state = WG_LATCH_ENTERED;
    if (list == WG_LIST_SPARED && latch.state == WG_LATCH_SHUT)
        latch.state = WG_LATCH_WAITING;
    latch.let_through |= list == WG_LIST_LET_THROUGH;
    latch.arrived |= list == WG_LIST_ARRIVED;
    return latch;
}

static void write_latch_list(wg_writer *writer, const wg_gates *gates, const wg_gate_state *gate,
                             wg_latch_list list) {
    size_t count =
        gates->balls.count < gate->latches.count ? gates->balls.count : gate->latches.count;
    bool is_written = list <= WG_LIST_SPARED;
    for (size_t i = 0; i < count; i++)
        is_written |= is_listed(gate->latches.items[i], list);
    if (!is_written)
        return;
    wg_open(writer, latch_keys[list], '[', WG_INLINE);
    for (size_t i = 0; i < count; i++)
        if (is_listed(gate->latches.items[i], list))
            wg_write_string(writer, NULL, gates->balls.items[i]->node->name);
    wg_close(writer);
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
    wg_open(writer, keys[LATCHES], '{', WG_INLINE);
    for (int list = 0; list < WG_LATCH_LISTS; list++)
        write_latch_list(writer, &world->gates, gate, list);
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
                                 wg_gate_state *gate, wg_latch_list which) {
    wg_world *world = reader->world;
    wg_member item;
    WG_TRY(wg_read_array(reader, path, list, "an array of entity ids", &item));
    for (size_t i = 0; item.value; item = wg_json_next(item), i++) {
        const char *name = "";
        WG_TRY(wg_read_string(reader, WG_ITEM(path, i), item.value, &name));
        const wg_node *ball = wg_node_named(&world->store, name);
        if (!ball || !ball->rider || ball->rider->ball >= gate->latches.count ||
            wg_upgrade_latch(&world->gates, gate, ball->rider, which))
            continue;
        wg_set_latch(&world->gates, gate, ball->rider->ball,
                     with_listed(wg_latch_of(gate, ball->rider), which));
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
    for (int i = 0; i < WG_LATCH_LISTS; i++)
        WG_TRY(read_latch_list(reader, WG_AT(latches, latch_keys[i]), lists[i], gate, i));
    if (wg_by_shape(gate) || (values[LATCHES] && entity->solid == (gate->shut_count > 0)))
        return WG_OK;

    /* A bare or edited "solid" counts for every ball that the gate watches. */
    wg_gate edited = *gate->def;
    edited.solid = entity->solid;
    return wg_set_gate(reader->world, entity->node->id, &edited);
}
