#include "body/shift.h"

#include "body/pose.h"
#include "body/wall.h"

static void shift_wall(wg_bodies *bodies, wg_node *node, wg_vec3 offset) {
    const wg_wall *wall = node->components[WG_WALL];
    wg_vec2 *points = (wg_vec2 *)wall->points; /* in the component's own block */
    for (size_t i = 0; i < wall->point_count; i++)
        points[i] = (wg_vec2){points[i].x + offset.x, points[i].z + offset.z};
    wg_wall_moved(bodies, node);
}

static void shift_pose(wg_bodies *bodies, wg_node *node, wg_vec3 offset) {
    wg_transform *transform = node->components[WG_TRANSFORM];
    wg_mesh *mesh = node->components[WG_MESH];
    wg_body *body = node->body;
    if (body && !wg_body_moves(body)) {
        wg_node_set_pose(bodies, node, v3_add(wg_node_position(node), offset),
                         body->motion.rotation);
        return;
    }
    if (body)
        body->motion.position = v3_add(body->motion.position, offset);
    if (transform || mesh)
        *(transform ? &transform->position : &mesh->position) =
            body ? wg_node_position(node) : v3_add(wg_node_position(node), offset);
}

void wg_bodies_shift(wg_bodies *bodies, wg_vec3 offset) {
    for (size_t i = bodies->store->nodes.count; i-- > 0;) {
        wg_node *node = bodies->store->nodes.items[i];
        if (node->wall)
            shift_wall(bodies, node, offset);
        shift_pose(bodies, node, offset);
    }
    wg_outdate(bodies->store, WG_OUTDATED_FIXED);
}
