/* What one entity remembers between frames. An edit of its visible values overrules this. */
#include "scene/state.h"

#include "body/pose.h"
#include "gate/riders.h"
#include "track/racer.h"

enum {
    FORCE,
    TORQUE,
    POSITION,      /* as saved, to tell whether the entity has been moved in the file */
    LAST_CENTER,   /* of a body that was moved since the gates last saw it */
    LAST_ROTATION, /* likewise */
    KEY_COUNT,
};

static const char *const keys[KEY_COUNT + 1] = {
    [FORCE] = "force",
    [TORQUE] = "torque",
    [POSITION] = "position",
    [LAST_CENTER] = "lastCenter",
    [LAST_ROTATION] = "lastRotation",
};

void wg_write_state(wg_writer *writer, const wg_world *world, const wg_node *node) {
    const wg_body *body = node->body && !node->body->bound ? node->body : NULL;
    bool has_platforms = world->gates.shape_count > 0;
    const wg_rider *rider = has_platforms || node->tags & WG_TAG_BALL ? node->rider : NULL;
    wg_vec3 last = rider ? rider->pose.position : wg_ball_center(node);
    bool pushed = body && !(v3_is_zero(body->force) && v3_is_zero(body->torque));

    if (node->is_flap ||
        !(pushed || rider || node->gate || wg_has_track_state(&world->course, node)))
        return;

    wg_open(writer, "waygate", '{', WG_LINES);
    if (pushed) {
        wg_write_numbers(writer, keys[FORCE], &body->force, 3);
        wg_write_numbers(writer, keys[TORQUE], &body->torque, 3);
    }
    if (rider || node->racer) {
        wg_vec3 position = wg_node_motion(&world->bodies, node).position;
        wg_write_numbers(writer, keys[POSITION], &position, 3);
    }
    if (!v3_equal(last, wg_ball_center(node)))
        wg_write_numbers(writer, keys[LAST_CENTER], &last, 3);
    if (rider && body && !quat_equal(rider->pose.rotation, body->motion.rotation))
        wg_write_numbers(writer, keys[LAST_ROTATION], &rider->pose.rotation, 4);
    if (rider && has_platforms)
        wg_write_footing(writer, &world->gates, rider);
    if (node->gate)
        wg_write_gate_state(writer, world, node->gate);
    wg_write_track_state(writer, &world->course, node);
    wg_close(writer);
}

static wg_status read_vec3(wg_reader *reader, const wg_path *path, const char *const *values,
                           int key, wg_vec3 *vector) {
    /* A centre may lie above the highest position. */
    double limit = key == FORCE || key == TORQUE ? WG_MAX_FORCE : 2 * WG_MAX_COORDINATE;
    return wg_read_vector(reader, WG_AT(path, keys[key]), values[key], "xyz", -limit, limit,
                          vector);
}

static wg_status read_rider(wg_reader *reader, const wg_path *path, const char *const *values,
                            const wg_pending *entity, wg_vec3 position) {
    const wg_node *node = entity->node;
    wg_pose *last = &node->rider->pose;
    bool has_pose = wg_node_has_pose(node);
    /* One that only a game's body gave a place waits for that body where it was saved. */
    last->position = has_pose ? wg_ball_center(node) : position;
    last->rotation = node->body ? node->body->motion.rotation : QUAT_IDENTITY;
    if (!values[POSITION] || (has_pose && !v3_equal(position, wg_node_position(node)))) {
        reader->world->gates.needs_test = true;
        return WG_OK;
    }
    WG_TRY(read_vec3(reader, path, values, LAST_CENTER, &last->position));
    WG_TRY(wg_read_rotation(reader, WG_AT(path, keys[LAST_ROTATION]), values[LAST_ROTATION],
                            &last->rotation));
    return wg_read_footing(reader, path, entity->state, node->rider);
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
    if (node->rider)
        WG_TRY(read_rider(reader, path, values, entity, position));
    if (node->gate)
        WG_TRY(wg_read_gate_state(reader, path, entity));
    WG_TRY(wg_read_track_state(reader, path, entity->state, node));
    if (node->racer && edited)
        wg_racer_placed(&reader->world->course, node);
    return WG_OK;
}
