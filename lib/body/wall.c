#include "body/wall.h"

#include "base/error.h"

void wg_segment_shape(wg_collider *collider, wg_vec3 from, wg_vec3 to, double thickness) {
    wg_vec3 span = v3_sub(to, from);
    wg_vec3 along = v3_is_zero(v3_unit(span)) ? v3(1, 0, 0) : v3_unit(span);
    /* A repeated point is a post: engines divide by a segment's length. */
    collider->convex = (wg_convex){.center = v3_lerp(from, to, 0.5),
                                   .axes = {along, v3(0, 1, 0), v3(-along.z, 0, along.x)},
                                   .half.x = greater(v3_length(span) / 2, 1e-6),
                                   .radius = thickness / 2};
}

wg_body_def wg_segment_fit(const wg_bodies *bodies, wg_collider *collider, double height) {
    wg_convex *convex = &collider->convex;
    convex->center.y = wg_is_planar(bodies) ? 0 : height / 2;
    convex->half.y = wg_is_planar(bodies) ? WG_ENDLESS : height / 2;
    return (wg_body_def){.size = sizeof(wg_body_def),
                         .shape = WG_SHAPE_SEGMENT,
                         .motion_type = WG_STATIC,
                         .solid = collider->role != WG_ROLE_FLAP,
                         .half_extent = v3(convex->half.x, height / 2, 0),
                         .radius = convex->radius,
                         .friction = collider->friction,
                         .restitution = collider->restitution,
                         .position = convex->center,
                         .rotation = quat_heading(convex->axes[0])};
}

wg_status wg_segment_add(wg_bodies *bodies, wg_collider *collider, double height) {
    if (collider->handle)
        return WG_OK;
    wg_body_def def = wg_segment_fit(bodies, collider, height);
    return wg_collider_add(bodies, collider, &def);
}

static wg_segments *create_segments(wg_bodies *bodies, wg_node *node, const wg_wall *wall) {
    size_t count = wall->point_count - 1;
    wg_segments *segments =
        wg_allocate(bodies->context, sizeof *segments + count * sizeof *segments->items);
    if (!segments)
        return NULL;
    segments->count = count;
    WG_EACH (i, *segments) {
        segments->items[i] = (wg_collider){.node = node,
                                           .friction = wall->friction,
                                           .restitution = wall->restitution,
                                           .part = (uint32_t)i + 2, /* after a body and a flap */
                                           .role = WG_ROLE_WALL};
        wg_segment_shape(&segments->items[i], v3_on_table(wall->points[i], 0),
                         v3_on_table(wall->points[i + 1], 0), wall->thickness);
    }
    return segments;
}

void wg_wall_moved(wg_bodies *bodies, wg_node *node) {
    const wg_wall *wall = node->components[WG_WALL];
    for (size_t i = node->wall->count; i-- > 0;) {
        wg_collider_drop(bodies, &node->wall->items[i]);
        wg_segment_shape(&node->wall->items[i], v3_on_table(wall->points[i], 0),
                         v3_on_table(wall->points[i + 1], 0), wall->thickness);
    }
    wg_outdate_node(bodies->store, node, WG_OUTDATED_FIXED);
}

wg_status wg_wall_write(void *part, wg_node *node, void *block) {
    wg_bodies *bodies = part;
    wg_segments *segments = block ? create_segments(bodies, node, block) : NULL;
    if (block && !segments)
        return wg_fail_memory(bodies->context);
    if (node->wall || segments)
        wg_outdate_node(bodies->store, node, WG_OUTDATED_FIXED);
    for (size_t i = node->wall ? node->wall->count : 0; i-- > 0;)
        wg_collider_drop(bodies, &node->wall->items[i]);
    wg_release(bodies->context, node->wall);
    node->wall = segments;
    node->components[WG_WALL] = block;
    return WG_OK;
}
