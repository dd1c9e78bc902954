/* What one entity remembers between frames. An edit of its visible values overrules this. */
#include "scene/state.h"

#include "gate/gate.h"
#include "track/track.h"
#include <float.h>
#include <stdlib.h>

enum {
    FORCE,
    TORQUE,
    POSITION,    /* as saved, to tell whether the entity has been moved in the file */
    LAST_CENTER, /* of a ball that was moved since the gates last saw it */
    LATCHES,
    SWING_ANGLE,
    SWING_TIME,
    RACE,
    SPLITS,
    SPLITS_END, /* the active gate as saved: the splits end just before it */
    KEY_COUNT,
};

static const char *const keys[KEY_COUNT + 1] = {
    [FORCE] = "force",          [TORQUE] = "torque",
    [POSITION] = "position",    [LAST_CENTER] = "lastCenter",
    [LATCHES] = "latches",      [SWING_ANGLE] = "swingAngle",
    [SWING_TIME] = "swingTime", [RACE] = "race",
    [SPLITS] = "splits",        [SPLITS_END] = "splitsEnd",
};

/* A list of balls for each bit of WG_LATCH_SAVED, lowest first. */
static const char *const latch_keys[] = {"shut", "through", "spared", NULL};

static wg_ball *ball_of(const wg_world *world, const wg_node *node) {
    return &world->balls.items[wg_ball_index(world, node)];
}

static void write_gate(wg_writer *writer, const wg_world *world, const wg_gate_state *gate) {
    wg_open(writer, keys[LATCHES], '{', WG_INLINE);
    for (int bit = 0; latch_keys[bit]; bit++) {
        wg_open(writer, latch_keys[bit], '[', WG_INLINE);
        for (size_t i = 0; i < world->balls.count && i < gate->latches.count; i++)
            if (gate->latches.items[i] >> bit & 1)
                wg_write_string(writer, NULL, world->balls.items[i].node->name);
        wg_close(writer);
    }
    wg_close(writer);
    wg_write_number(writer, keys[SWING_ANGLE], gate->swing_angle);
    wg_write_number(writer, keys[SWING_TIME], gate->swing_time);
}

static void write_racer(wg_writer *writer, const wg_node *node) {
    const wg_track *track = node->components[WG_TRACK];
    wg_open(writer, keys[RACE], '{', WG_INLINE);
    wg_write_fields(writer, &wg_racer_table, wg_racer_state(node->racer));
    wg_close(writer);
    size_t count = 0;
    const double *splits = wg_racer_splits(node->racer, &count);
    wg_write_numbers(writer, keys[SPLITS], splits, count);
    wg_write_number(writer, keys[SPLITS_END], track->current_index);
}

void wg_write_state(wg_writer *writer, const wg_world *world, const wg_node *node) {
    const wg_body *body = node->body && !node->body->bound ? node->body : NULL;
    bool is_ball = node->tags & WG_TAG_BALL;
    wg_vec3 last = is_ball ? ball_of(world, node)->last : wg_ball_center(node);
    bool pushed = body && !(v3_is_zero(body->force) && v3_is_zero(body->torque));

    if (node->is_flap || !(pushed || is_ball || node->gate || node->racer))
        return;

    wg_open(writer, "waygate", '{', WG_LINES);
    if (pushed) {
        wg_write_numbers(writer, keys[FORCE], &body->force, 3);
        wg_write_numbers(writer, keys[TORQUE], &body->torque, 3);
    }
    if (is_ball || node->racer) {
        wg_vec3 position = wg_node_motion(world, node).position;
        wg_write_numbers(writer, keys[POSITION], &position, 3);
    }
    if (!v3_equal(last, wg_ball_center(node)))
        wg_write_numbers(writer, keys[LAST_CENTER], &last, 3);
    if (node->gate)
        write_gate(writer, world, node->gate);
    if (node->racer)
        write_racer(writer, node);
    wg_close(writer);
}

static wg_status read_latch_list(wg_reader *reader, const wg_path *path, const char *list,
                                 wg_gate_state *gate, uint8_t bit) {
    wg_world *world = reader->world;
    wg_member item;
    WG_TRY(wg_read_array(reader, path, list, "an array of entity ids", &item));
    for (size_t i = 0; item.value; item = wg_json_next(item), i++) {
        const char *name = "";
        WG_TRY(wg_read_string(reader, WG_ITEM(path, i), item.value, &name));
        const wg_node *ball = wg_node_named(world, name);
        size_t index = ball && ball->tags & WG_TAG_BALL ? wg_ball_index(world, ball) : SIZE_MAX;
        if (index < gate->latches.count)
            wg_gate_load_latch(world, gate, index,
                               (gate->latches.items[index] & WG_LATCH_SAVED) | bit);
    }
    return WG_OK;
}

static wg_status read_gate(wg_reader *reader, const wg_path *path, const char *const *values,
                           const wg_pending *entity) {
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

/* `retreat` is how many gates an edit has moved the racer back by, or negative for forward. */
static wg_status read_splits(wg_reader *reader, const wg_path *path, const char *list,
                             int64_t retreat, wg_racer *racer) {
    WG_LIST(double) splits = {0};
    wg_member item;
    wg_status status = wg_read_array(reader, path, list, "an array of times", &item);
    for (; status == WG_OK && item.value; item = wg_json_next(item), splits.count++)
        status = WG_RESERVE(splits, splits.count + 1)
                     ? wg_read_number(reader, WG_ITEM(path, splits.count), item.value, -1, DBL_MAX,
                                      &splits.items[splits.count])
                     : wg_fail_memory(reader->world);
    size_t kept =
        retreat >= 0 && (size_t)retreat < splits.count ? splits.count - (size_t)retreat : 0;
    if (status == WG_OK)
        status = wg_racer_load_splits(reader->world, racer, splits.items, kept);
    free(splits.items);
    return status;
}

static wg_status read_racer(wg_reader *reader, const wg_path *path, const char *const *values,
                            wg_node *node) {
    const wg_track *track = node->components[WG_TRACK];
    int64_t end = track->current_index;
    WG_TRY(wg_read_table(reader, WG_AT(path, keys[RACE]), values[RACE], &wg_racer_table,
                         WG_IGNORE_UNKNOWN, wg_racer_state(node->racer), NULL));
    WG_TRY(wg_read_whole(reader, WG_AT(path, keys[SPLITS_END]), values[SPLITS_END], 0, INT32_MAX,
                         &end));
    return read_splits(reader, WG_AT(path, keys[SPLITS]), values[SPLITS],
                       end - track->current_index, node->racer);
}

static wg_status read_vec3(wg_reader *reader, const wg_path *path, const char *const *values,
                           int key, wg_vec3 *vector) {
    /* A centre may lie above the highest position. */
    double limit = key == FORCE || key == TORQUE ? WG_MAX_FORCE : 2 * WG_MAX_COORDINATE;
    return wg_read_vector(reader, WG_AT(path, keys[key]), values[key], "xyz", -limit, limit,
                          vector);
}

wg_status wg_read_state(wg_reader *reader, const wg_pending *entity) {
    wg_node *node = entity->node;
    const wg_path *path = WG_AT(WG_AT(NULL, node->name), "waygate");
    const char *values[KEY_COUNT];
    WG_TRY(wg_read_keys(reader, path, entity->state, keys, WG_IGNORE_UNKNOWN, values));

    wg_vec3 position = wg_node_position(node);
    WG_TRY(read_vec3(reader, path, values, POSITION, &position));
    bool edited = !v3_equal(position, wg_node_position(node));

    if (node->body && node->body->type == WG_DYNAMIC) {
        WG_TRY(read_vec3(reader, path, values, FORCE, &node->body->force));
        WG_TRY(read_vec3(reader, path, values, TORQUE, &node->body->torque));
    }
    wg_ball *ball = node->tags & WG_TAG_BALL ? ball_of(reader->world, node) : NULL;
    if (ball)
        ball->last = wg_ball_center(node);
    if (ball && (edited || !values[POSITION]))
        reader->world->retest = true;
    else if (ball)
        WG_TRY(read_vec3(reader, path, values, LAST_CENTER, &ball->last));
    if (node->gate)
        WG_TRY(read_gate(reader, path, values, entity));
    if (node->racer)
        WG_TRY(read_racer(reader, path, values, node));
    if (node->racer && edited)
        wg_racer_placed(reader->world, node);
    return WG_OK;
}
