/* A waypoint as it is stored: packed, because a track may have 100,000 and few have lists. */
#ifndef WG_TRACK_WAYPOINT_H
#define WG_TRACK_WAYPOINT_H

#include "body/pose.h"

typedef struct wg_stored_waypoint {
    int32_t index;
    uint32_t moving_slot; /* its place in the course's `moving` + 1, or 0 */
    uint8_t shape;
    bool reached, missed, oriented, alternative;
    bool turns;     /* with its entity */
    bool has_lists; /* they follow this struct */
    double radius;
    wg_vec3 forward, up;
    double width, height;
} wg_stored_waypoint;

typedef struct wg_polyline {
    const wg_vec3 *points;
    const double *lengths; /* from the first point to each */
    size_t count;
} wg_polyline;

static inline wg_stored_waypoint *waypoint_of(const wg_node *node) {
    return node->components[WG_WAYPOINT];
}

static inline bool is_flat(const wg_node *target) {
    return waypoint_of(target)->shape != WG_WAYPOINT_SPHERE;
}

/* NULL if memory is short. */
wg_stored_waypoint *wg_pack_waypoint(const wg_context *context, const wg_waypoint *waypoint);
wg_waypoint wg_unpack_waypoint(const wg_node *target);

/* As of the last frame or edit. It never calls the engine. */
static inline wg_pose wg_target_pose(const wg_node *target) {
    const wg_transform *transform = target->components[WG_TRANSFORM];
    if (wg_body_moves(target->body))
        return (wg_pose){wg_node_position(target), target->body->motion.rotation};
    return (wg_pose){transform->position, transform->rotation};
}

static inline double wg_distance_to(const wg_node *target, wg_vec3 point) {
    return v3_length(v3_sub(point, wg_target_pose(target).position));
}

/* A point from the waypoint's centre, and in its own axes. For a sphere it is not turned: that
 * would bend a path through the sphere. */
static inline wg_vec3 seen_from(const wg_node *target, wg_pose pose, wg_vec3 point) {
    wg_vec3 offset = v3_sub(point, pose.position);
    bool turns = waypoint_of(target)->turns && is_flat(target);
    return turns ? quat_rotate(quat_inverse(pose.rotation), offset) : offset;
}

/* Its unit forward vector, in world axes. */
wg_vec3 wg_facing_of(const wg_node *target);

/* The radius, half a rect's longer side, or a polygon's furthest point. */
double wg_half_size_of(const wg_node *target);

/* Its `via`, less the points that add nothing, so that a dense one costs no more to follow. */
wg_polyline wg_via_of(const wg_node *target);
void wg_shift_via(const wg_node *target, wg_vec3 offset);

#endif
