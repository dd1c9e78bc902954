#include "body/snapshot.h"

#include "body/pose.h"
#include "body/wall.h"
#include "store/entities.h"

/* Where a node's rotation is kept. Converting between them would round. */
enum {
    IN_QUATERNION,
    IN_MESH_ANGLES,
    IN_MOVING_BODY,
};

enum {
    LOAD_BYTES = 2 * sizeof(uint64_t) + 2 * sizeof(wg_vec3)
};

/* A load from an entity that has gone is left out. */
static size_t list_loads(const wg_store *store, const wg_load *loads, wg_load *live,
                         wg_node **others) {
    size_t count = 0;
    for (int i = 0; i < WG_MOST_LOADS && loads[i].order; i++) {
        size_t place = wg_scene_place(store, loads[i].order);
        if (place < store->nodes.count && store->nodes.items[place]->order == loads[i].order) {
            others[count] = store->nodes.items[place];
            live[count++] = loads[i];
        }
    }
    return count;
}

static void transfer_loads(wg_body *body, wg_stream *stream) {
    wg_load loads[WG_MOST_LOADS];
    wg_node *others[WG_MOST_LOADS] = {0};
    size_t count = wg_reads(stream) ? 0 : list_loads(stream->store, body->loads, loads, others);
    count = wg_transfer_count(stream, &count, WG_MOST_LOADS);
    if (wg_applies(stream))
        wg_forget_loads(body);
    for (size_t i = 0, kept = 0; i < count; i++) {
        wg_load load = wg_reads(stream) ? (wg_load){0} : loads[i];
        const wg_node *other = wg_transfer_node(stream, others[i]);
        wg_transfer_u64(stream, &load.part, UINT32_MAX);
        wg_transfer_vec3(stream, &load.force, WG_MAX_FORCE);
        wg_transfer_vec3(stream, &load.torque, WG_MAX_FORCE);
        if (wg_applies(stream) && other) {
            load.order = other->order;
            body->loads[kept++] = load;
        }
    }
    wg_transfer_room(stream, (WG_MOST_LOADS - count) * LOAD_BYTES);
}

static void transfer_body(wg_body *body, wg_stream *stream) {
    wg_transfer_motion(stream, &body->motion);
    wg_transfer_vec3(stream, &body->force, WG_MAX_FORCE);
    wg_transfer_vec3(stream, &body->torque, WG_MAX_FORCE);
    transfer_loads(body, stream);
}

static void after_move(wg_bodies *bodies, wg_body *body) {
    if (body->type != WG_DYNAMIC)
        body->force = body->torque = V3_ZERO;
    wg_body_turned(bodies, body);
}

/* The node may have begun or ceased to move since, so this serves either kind. */
static bool place_at_rest(wg_bodies *bodies, wg_node *node, wg_vec3 position, wg_quat rotation) {
    wg_body *body = node->body;
    if (!wg_body_moves(body)) {
        wg_node_set_pose(bodies, node, position, rotation);
        return true;
    }
    position.y = wg_lifted(&body->form, position.y);
    body->motion = (wg_motion){.position = position, .rotation = rotation};
    body->force = body->torque = V3_ZERO;
    wg_forget_loads(body);
    after_move(bodies, body);
    return false;
}

static bool transfer_moving(wg_bodies *bodies, wg_node *node, wg_stream *stream) {
    if (wg_body_moves(node->body)) {
        transfer_body(node->body, stream);
        if (wg_applies(stream))
            after_move(bodies, node->body);
        return false;
    }
    wg_body was = {0};
    transfer_body(&was, stream);
    was.motion.position.y -= node->body ? node->body->form.lift : 0;
    return wg_applies(stream) &&
           place_at_rest(bodies, node, was.motion.position, was.motion.rotation);
}

static wg_mesh *angled_mesh(const wg_node *node) {
    bool holds_pose = !wg_body_moves(node->body) && !node->components[WG_TRANSFORM];
    return holds_pose ? node->components[WG_MESH] : NULL;
}

static bool transfer_angled(wg_bodies *bodies, wg_node *node, wg_stream *stream) {
    wg_mesh *mesh = angled_mesh(node);
    wg_vec3 position = wg_node_position(node);
    wg_vec3 angles = mesh ? mesh->rotation : V3_ZERO;
    wg_transfer_vec3(stream, &position, WG_MAX_COORDINATE);
    wg_transfer_vec3(stream, &angles, WG_MAX_COORDINATE);
    if (!wg_applies(stream) ||
        (mesh && v3_equal(position, mesh->position) && v3_equal(angles, mesh->rotation)))
        return false;
    if (mesh)
        mesh->rotation = angles;
    return place_at_rest(bodies, node, position, wg_quat_from_euler(angles));
}

static bool transfer_still(wg_bodies *bodies, wg_node *node, wg_stream *stream) {
    const wg_transform *transform = node->components[WG_TRANSFORM];
    const wg_vec3 at = wg_node_position(node);
    const wg_quat turn = transform    ? transform->rotation
                         : node->body ? node->body->motion.rotation
                                      : QUAT_IDENTITY;
    wg_vec3 position = at;
    wg_quat rotation = turn;
    wg_transfer_vec3(stream, &position, WG_MAX_COORDINATE);
    wg_transfer_rotation(stream, &rotation);
    if (!wg_applies(stream) || (!wg_body_moves(node->body) && !angled_mesh(node) &&
                                v3_equal(position, at) && quat_equal(rotation, turn)))
        return false;
    return place_at_rest(bodies, node, position, rotation);
}

bool wg_pose_transfer(wg_bodies *bodies, wg_node *node, wg_stream *stream) {
    uint8_t kind = wg_body_moves(node->body) ? IN_MOVING_BODY
                   : angled_mesh(node)       ? IN_MESH_ANGLES
                                             : IN_QUATERNION;
    switch (wg_transfer_byte(stream, &kind, IN_MOVING_BODY)) {
    case IN_MOVING_BODY:
        return transfer_moving(bodies, node, stream);
    case IN_MESH_ANGLES:
        return transfer_angled(bodies, node, stream);
    default:
        return transfer_still(bodies, node, stream);
    }
}

bool wg_wall_transfer(wg_bodies *bodies, wg_node *node, wg_stream *stream) {
    const wg_wall *wall = node->components[WG_WALL];
    wg_vec2 *points = (wg_vec2 *)wall->points; /* in the component's own block */
    size_t count = wall->point_count;
    wg_stream_require(stream, wg_transfer_count(stream, &count, SIZE_MAX) == wall->point_count);
    bool moves = wg_applies(stream) && memcmp(points, stream->in.at, count * sizeof *points) != 0;
    wg_transfer_numbers(stream, points, 2 * count, -WG_MAX_COORDINATE, WG_MAX_COORDINATE);
    if (moves)
        wg_wall_moved(bodies, node);
    return moves;
}
