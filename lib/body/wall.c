#include "body/wall.h"

#include "base/error.h"

/* Points that lie within this share of a wall's thickness of a line make one segment. */
#define STRAIGHT 0.01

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

/* The last point of the straight run that begins at `first`. A body that slides along one segment
 * meets no joint, where engines would trip it or kick it. */
static size_t end_of_run(const wg_wall *wall, size_t first) {
    wg_vec3 start = v3_on_table(wall->points[first], 0);
    wg_vec3 way = v3_unit(v3_sub(v3_on_table(wall->points[first + 1], 0), start));
    wg_vec3 side = v3(-way.z, 0, way.x);
    /* The slopes from `way` at which a line passes near enough to every point so far. */
    double least = -HUGE_VAL;
    double most = HUGE_VAL;
    double reached = 0;
    size_t last = first + 1;
    for (size_t i = last; i < wall->point_count; last = i++) {
        wg_vec3 offset = v3_sub(v3_on_table(wall->points[i], 0), start);
        double along = v3_dot(offset, way);
        double aside = v3_dot(offset, side);
        if (!(along > 0 && along >= reached && aside / along >= least && aside / along <= most))
            break;
        least = greater(least, (aside - STRAIGHT * wall->thickness) / along);
        most = lesser(most, (aside + STRAIGHT * wall->thickness) / along);
        reached = along;
    }
    return last;
}

/* There is room for a segment between every two points. */
static void lay_segments(wg_segments *segments, wg_node *node, const wg_wall *wall) {
    segments->count = 0;
    for (size_t first = 0, last; first + 1 < wall->point_count; first = last) {
        last = end_of_run(wall, first);
        wg_collider *segment = &segments->items[segments->count++];
        *segment = (wg_collider){.node = node,
                                 .friction = wall->friction,
                                 .restitution = wall->restitution,
                                 .part = (uint32_t)first + 2, /* after a body and a flap */
                                 .role = WG_ROLE_WALL};
        wg_segment_shape(segment, v3_on_table(wall->points[first], 0),
                         v3_on_table(wall->points[last], 0), wall->thickness);
    }
}

static wg_segments *create_segments(wg_bodies *bodies, wg_node *node, const wg_wall *wall) {
    wg_segments *segments = wg_allocate(
        bodies->context, sizeof *segments + (wall->point_count - 1) * sizeof *segments->items);
    if (segments)
        lay_segments(segments, node, wall);
    return segments;
}

void wg_wall_moved(wg_bodies *bodies, wg_node *node) {
    for (size_t i = node->wall->count; i-- > 0;)
        wg_collider_drop(bodies, &node->wall->items[i]);
    lay_segments(node->wall, node, node->components[WG_WALL]);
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
    bodies->wall_count += (size_t)((segments != NULL) - (node->wall != NULL));
    wg_release(bodies->context, node->wall);
    node->wall = segments;
    node->components[WG_WALL] = block;
    return WG_OK;
}
