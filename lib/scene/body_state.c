/* Each body's exact pose, and the loads on its contacts. The visible pose loses its last bits to
 * Euler angles and to the pivot. */
#include "body/pose.h"
#include "scene/state.h"
#include "store/entities.h"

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
    ANGLES, /* the mesh's as last written, which it shows whenever they give this very rotation */
    CONTACTS,
    POSE_KEY_COUNT,
};

enum {
    WITH,
    PART,
    FORCE,
    TORQUE,
    LOAD_KEY_COUNT,
};

static const char *const keys[] = {"name", "version", "bodies", NULL};
static const char *const pose_keys[] = {"center", "rotation", "angles", "contacts", NULL};
static const char *const load_keys[] = {"with", "part", "force", "torque", NULL};

static const char *version_of(const wg_backend *backend) {
    return backend->version ? backend->version : "";
}

static bool shows_pose(const wg_node *node) {
    return node->components[WG_TRANSFORM] || node->components[WG_MESH];
}

/* A static or built body is made from its visible pose, so it hides nothing unless it has none. */
static bool hides_pose(const wg_node *node) {
    if (node->body && (node->body->built || node->body->type == WG_STATIC))
        return !shows_pose(node);
    return node->body && !node->body->bound;
}

/* The mesh, if it is what shows the pose. */
static wg_mesh *posed_mesh(const wg_node *node) {
    return node->components[WG_TRANSFORM] ? NULL : node->components[WG_MESH];
}

static void write_loads(wg_writer *writer, const wg_store *store, const wg_body *body) {
    bool opened = false;
    for (int i = 0; i < WG_MOST_LOADS && body->loads[i].order; i++) {
        const wg_load *load = &body->loads[i];
        size_t place = wg_scene_place(store, load->order);
        if (place == store->nodes.count || store->nodes.items[place]->order != load->order)
            continue; /* removed since the last step */
        if (!opened)
            wg_open(writer, pose_keys[CONTACTS], '[', WG_INLINE);
        opened = true;
        wg_open(writer, NULL, '{', WG_INLINE);
        wg_write_string(writer, load_keys[WITH], store->nodes.items[place]->name);
        wg_write_number(writer, load_keys[PART], (double)load->part);
        wg_write_numbers(writer, load_keys[FORCE], &load->force, 3);
        wg_write_numbers(writer, load_keys[TORQUE], &load->torque, 3);
        wg_close(writer);
    }
    if (opened)
        wg_close(writer);
}

void wg_write_engine(wg_writer *writer, const wg_world *world) {
    wg_open(writer, "engine", '{', WG_LINES);
    wg_write_string(writer, keys[NAME], world->bodies.engine ? wg_engine_name(&world->bodies) : "");
    wg_write_string(writer, keys[VERSION],
                    world->bodies.engine ? version_of(&world->bodies.backend) : "");
    wg_open(writer, keys[BODIES], '{', WG_LINES);
    WG_EACH (i, world->store.nodes) {
        const wg_node *node = world->store.nodes.items[i];
        if (!hides_pose(node))
            continue;
        wg_open(writer, node->name, '{', WG_INLINE);
        wg_motion exact =
            node->body->built ? wg_node_motion(&world->bodies, node) : node->body->motion;
        wg_write_numbers(writer, pose_keys[CENTER], &exact.position, 3);
        wg_write_numbers(writer, pose_keys[ROTATION], &exact.rotation, 4);
        if (posed_mesh(node))
            wg_write_numbers(writer, pose_keys[ANGLES], &posed_mesh(node)->rotation, 3);
        write_loads(writer, &world->store, node->body);
        wg_close(writer);
    }
    wg_close(writer);
    wg_close(writer);
}

/* Takes the exact pose only if it shows as the one in the file, so that an edit there wins. */
static void refine(wg_world *world, wg_node *node, const wg_motion *exact, wg_vec3 angles) {
    const wg_motion visible = node->body->motion;
    const wg_transform *transform = node->components[WG_TRANSFORM];
    wg_mesh *mesh = posed_mesh(node);
    wg_any_component shown;
    node->body->motion = *exact;
    if (transform) {
        wg_read_component(world, node, WG_TRANSFORM, &shown);
        if (!v3_equal(shown.transform.position, transform->position) ||
            !quat_equal(shown.transform.rotation, transform->rotation))
            node->body->motion = visible;
    } else if (mesh) {
        const wg_mesh written = *mesh;
        mesh->rotation = angles;
        wg_read_component(world, node, WG_MESH, &shown);
        if (!v3_equal(shown.mesh.position, written.position) ||
            !v3_equal(shown.mesh.rotation, written.rotation)) {
            node->body->motion = visible;
            *mesh = written;
        }
    }
}

/* Its order stays 0 if the other entity has been removed from the file. */
static wg_status read_load(wg_reader *reader, const wg_path *path, const char *json,
                           wg_load *load) {
    const char *values[LOAD_KEY_COUNT];
    const char *name = "";
    int64_t part = 0;
    WG_TRY(wg_read_keys(reader, path, json, load_keys, WG_IGNORE_UNKNOWN, values));
    WG_TRY(wg_read_string(reader, WG_AT(path, load_keys[WITH]), values[WITH], &name));
    const wg_node *other = wg_node_named(&reader->world->store, name);
    WG_TRY(wg_read_whole(reader, WG_AT(path, load_keys[PART]), values[PART], 0, UINT32_MAX, &part));
    load->order = other ? other->order : 0;
    load->part = (uint64_t)part;
    WG_TRY(wg_read_vector(reader, WG_AT(path, load_keys[FORCE]), values[FORCE], "xyz",
                          -WG_MAX_FORCE, WG_MAX_FORCE, &load->force));
    return wg_read_vector(reader, WG_AT(path, load_keys[TORQUE]), values[TORQUE], "xyz",
                          -WG_MAX_FORCE, WG_MAX_FORCE, &load->torque);
}

static wg_status read_loads(wg_reader *reader, const wg_path *path, const char *json,
                            wg_body *body) {
    wg_member item;
    WG_TRY(wg_read_array(reader, path, json, "an array of contacts", &item));
    for (size_t i = 0, count = 0; item.value; item = wg_json_next(item), i++) {
        wg_load load = {0};
        WG_TRY(read_load(reader, WG_ITEM(path, i), item.value, &load));
        if (load.order && count < WG_MOST_LOADS)
            body->loads[count++] = load;
    }
    return WG_OK;
}

static wg_status read_pose(wg_reader *reader, const wg_path *path, const char *json,
                           wg_node *node) {
    const char *values[POSE_KEY_COUNT];
    wg_motion exact = node->body->motion;
    wg_vec3 angles = posed_mesh(node) ? posed_mesh(node)->rotation : V3_ZERO;
    WG_TRY(wg_read_keys(reader, path, json, pose_keys, WG_IGNORE_UNKNOWN, values));
    WG_TRY(wg_read_vector(reader, WG_AT(path, pose_keys[CENTER]), values[CENTER], "xyz",
                          -2 * WG_MAX_COORDINATE, 2 * WG_MAX_COORDINATE, &exact.position));
    WG_TRY(wg_read_rotation(reader, WG_AT(path, pose_keys[ROTATION]), values[ROTATION],
                            &exact.rotation));
    WG_TRY(wg_read_vector(reader, WG_AT(path, pose_keys[ANGLES]), values[ANGLES], "xyz",
                          -WG_MAX_COORDINATE, WG_MAX_COORDINATE, &angles));
    refine(reader->world, node, &exact, angles);
    return read_loads(reader, WG_AT(path, pose_keys[CONTACTS]), values[CONTACTS], node->body);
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
        wg_node *node = wg_node_named(&reader->world->store, name);
        if (node && hides_pose(node) && (same || !shows_pose(node)))
            WG_TRY(read_pose(reader, WG_AT(bodies, node->name), member.value, node));
    }
    return WG_OK;
}
