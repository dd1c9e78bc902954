/* Where an entity is. A moving body holds its pose; otherwise the transform does, or else the mesh.
 */
#ifndef WG_BODY_POSE_H
#define WG_BODY_POSE_H

#include "body/body.h"

typedef struct wg_pose {
    wg_vec3 position;
    wg_quat rotation;
} wg_pose;

static inline wg_pose wg_pose_of(const wg_motion *motion) {
    return (wg_pose){motion->position, motion->rotation};
}

static inline bool wg_same_pose(wg_pose a, wg_pose b) {
    return v3_equal(a.position, b.position) && quat_equal(a.rotation, b.rotation);
}

bool wg_node_has_pose(const wg_node *node);

/* What wg_get_motion gives; at rest at the origin for a node that has no pose. */
wg_motion wg_node_motion(const wg_bodies *bodies, const wg_node *node);

/* Just the position, as of the last frame or edit. It never calls the engine. */
wg_vec3 wg_node_position(const wg_node *node);

/* Moves a node, and tells nobody. */
void wg_node_set_pose(wg_bodies *bodies, wg_node *node, wg_vec3 position, wg_quat rotation);

/* The turn about Y that, after `*tilt`, gives the rotation. */
wg_quat wg_split_heading(wg_quat rotation, wg_quat *tilt);

/* Reads a bound body from the game's engine. */
wg_motion wg_bound_motion(const wg_bodies *bodies, const wg_body *body);

/* From the game's engine if the body is bound. */
wg_motion wg_body_motion(const wg_bodies *bodies, const wg_body *body);

/* Gives a body new values, and passes them on if it is the game's. */
void wg_body_set_motion(wg_bodies *bodies, wg_body *body, const wg_motion *motion);

static inline bool wg_motion_in_range(const wg_motion *motion) {
    return v3_within(motion->position, WG_MAX_COORDINATE) &&
           v3_within(motion->velocity, WG_MAX_COORDINATE);
}

wg_vec3 wg_bodiless_center(const wg_node *node);
double wg_bodiless_radius(const wg_node *node);

static inline wg_vec3 wg_ball_center(const wg_node *node) {
    return node->body ? node->body->motion.position : wg_bodiless_center(node);
}

static inline double wg_ball_radius(const wg_node *node) {
    return node->body ? node->body->outer_radius : wg_bodiless_radius(node);
}

#endif
