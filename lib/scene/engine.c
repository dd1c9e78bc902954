/* Each body's exact pose. The visible one loses its last bits to Euler angles and to the pivot. */
#include "scene/state.h"

#include "world/body.h"
#include <string.h>

enum {
    NAME,
    VERSION,
    BODIES,
    KEY_COUNT,
};

enum {
    CENTER,
    ROTATION,
    POSE_KEY_COUNT,
};

static const char *const keys[] = {"name", "version", "bodies", NULL};
static const char *const pose_keys[] = {"center", "rotation", NULL};

static const char *version_of(const wg_backend *backend) {
    return backend->version ? backend->version : "";
}

static bool shows_pose(const wg_node *node) {
    return node->components[WG_TRANSFORM] || node->components[WG_MESH];
}

/* A static body is made from its visible pose, so it hides nothing unless it has none. */
static bool hides_pose(const wg_node *node) {
    return node->body && !node->body->bound && (node->body->type != WG_STATIC || !shows_pose(node));
}

void wg_write_engine(wg_writer *writer, const wg_world *world) {
    wg_open(writer, "engine", '{', WG_LINES);
    wg_write_string(writer, keys[NAME], world->engine ? world->backend.name : "");
    wg_write_string(writer, keys[VERSION], world->engine ? version_of(&world->backend) : "");
    wg_open(writer, keys[BODIES], '{', WG_LINES);
    WG_EACH (i, world->nodes) {
        const wg_node *node = world->nodes.items[i];
        if (!hides_pose(node))
            continue;
        wg_open(writer, node->name, '{', WG_INLINE);
        wg_write_numbers(writer, pose_keys[CENTER], &node->body->motion.position, 3);
        wg_write_numbers(writer, pose_keys[ROTATION], &node->body->motion.rotation, 4);
        wg_close(writer);
    }
    wg_close(writer);
    wg_close(writer);
}

/* Whether the body shows the pose that the file gave it. */
static bool shows_as_written(wg_world *world, const wg_node *node) {
    const wg_transform *transform = node->components[WG_TRANSFORM];
    const wg_mesh *mesh = node->components[WG_MESH];
    wg_any_component shown;
    if (transform) {
        wg_read_component(world, node, WG_TRANSFORM, &shown);
        return v3_equal(shown.transform.position, transform->position) &&
               quat_equal(shown.transform.rotation, transform->rotation);
    }
    if (!mesh)
        return true;
    wg_read_component(world, node, WG_MESH, &shown);
    return v3_equal(shown.mesh.position, mesh->position) &&
           v3_equal(shown.mesh.rotation, mesh->rotation);
}

static wg_status read_pose(wg_reader *reader, const wg_path *path, const char *json,
                           wg_node *node) {
    const char *values[POSE_KEY_COUNT];
    const wg_motion visible = node->body->motion;
    wg_motion exact = visible;
    WG_TRY(wg_read_keys(reader, path, json, pose_keys, WG_IGNORE_UNKNOWN, values));
    WG_TRY(wg_read_vector(reader, WG_AT(path, pose_keys[CENTER]), values[CENTER], "xyz",
                          -2 * WG_MAX_COORDINATE, 2 * WG_MAX_COORDINATE, &exact.position));
    WG_TRY(wg_read_vector(reader, WG_AT(path, pose_keys[ROTATION]), values[ROTATION], "xyzw", -2, 2,
                          &exact.rotation));
    if (fabs(quat_norm_squared(exact.rotation) - 1) > 1e-3)
        return wg_unexpected(reader, WG_AT(path, pose_keys[ROTATION]), values[ROTATION],
                             "a quaternion of length 1");
    node->body->motion = exact;
    if (!shows_as_written(reader->world, node))
        node->body->motion = visible;
    return WG_OK;
}

static wg_status read_match(wg_reader *reader, const wg_path *path, const char *json,
                            const char *ours, bool *same) {
    const char *theirs = "";
    WG_TRY(wg_read_string(reader, path, json, &theirs));
    *same = *same && strcmp(theirs, ours) == 0;
    return WG_OK;
}

wg_status wg_read_engine(wg_reader *reader, const char *engine, const wg_backend *backend) {
    const wg_path *path = WG_AT(WG_AT(NULL, "waygate"), "engine");
    const char *values[KEY_COUNT];
    bool same = true;
    WG_TRY(wg_read_keys(reader, path, engine, keys, WG_IGNORE_UNKNOWN, values));
    WG_TRY(read_match(reader, WG_AT(path, keys[NAME]), values[NAME], backend ? backend->name : "",
                      &same));
    WG_TRY(read_match(reader, WG_AT(path, keys[VERSION]), values[VERSION],
                      backend ? version_of(backend) : "", &same));
    if (!values[BODIES])
        return WG_OK;
    const wg_path *bodies = WG_AT(path, keys[BODIES]);
    if (*values[BODIES] != '{')
        return same ? wg_unexpected(reader, bodies, values[BODIES], "an object") : WG_OK;
    WG_EACH_MEMBER(member, values[BODIES]) {
        const char *name = "";
        WG_TRY(wg_read_string(reader, bodies, member.key, &name));
        wg_node *node = wg_node_named(reader->world, name);
        if (node && hides_pose(node) && (same || !shows_pose(node)))
            WG_TRY(read_pose(reader, WG_AT(bodies, node->name), member.value, node));
    }
    return WG_OK;
}
