/* A body: from its components to what a backend is asked to make. */
#ifndef WG_BODY_BODY_H
#define WG_BODY_BODY_H

#include "body/bodies.h"
#include "body/loads.h"
#include "body/mesh.h"
#include "geometry/convex.h"

#include <string.h>

#define WG_MAX_FORCE 1e30

typedef enum wg_role {
    WG_ROLE_BODY, /* the collider is the head of a wg_body */
    WG_ROLE_WALL,
    WG_ROLE_FLAP,
} wg_role;

/* Anything that can be hit, as the backend in use sees it. */
struct wg_collider {
    wg_convex convex;
    void *handle; /* the backend's; NULL until wg_prepare adds it */
    wg_node *node;
    double friction, restitution;
    uint32_t part; /* orders the colliders of one node */
    uint32_t leaf; /* in the tree of fixed ones: its index + 1, or 0 */
    wg_role role;
};

struct wg_body {
    wg_collider collider;

    /* The running state. The world's copy is the true one, except for a bound body. */
    wg_motion motion;      /* of its centre */
    wg_vec3 force, torque; /* for the next frame */

    wg_form form;
    wg_motion_type type;
    bool bound; /* the game's own */
    bool built; /* bound to what wg_build_bodies made */
    wg_handle bound_to;
    wg_quat tilt; /* built: the part of its rotation that a planar engine does not hold */
    bool floor;
    bool lock_rotation, free_y;
    double mass;
    double linear_damping, angular_damping;

    /* As the backend in use sees it. */
    wg_vec3 inertia;
    wg_vec3 heading_axis; /* planar: the local axis whose bearing is its angle; zero for a disc */
    double outer_radius;  /* from the centre to the furthest surface */
    double inner_radius;  /* from the centre to the nearest surface */
    double swing_radius;  /* to the furthest corner of its inner box, which turning moves */

    /* Scratch for one engine step. */
    wg_motion before;
    wg_quat heading;
    wg_vec3 acceleration, capped_torque; /* gravity and force over mass; the torque, capped */
    double pull;                         /* the acceleration's magnitude */
    double corner_speed;                 /* that its spin gives, at most */
    bool keeps_y, touching;
    bool strayed; /* from the free flight that was foreseen for it */
    wg_warm_start warm_start;
    size_t load_count, first_contact, contact_count;
    struct wg_body *island;
    double kinetic, allowed, bounciness;

    /* Running state too, and last because free flight does not read it. */
    wg_load loads[WG_MOST_LOADS];
};

/* Gives the node this body, or none, and frees the one it had. */
void wg_body_replace(wg_bodies *bodies, wg_node *node, wg_body *body);

/* Sets the form, mass and surface of the node's body from its mesh and physics. */
void wg_body_define(wg_bodies *bodies, wg_node *node);

/* Fits a body to the backend in use, and describes it to that backend. */
wg_body_def wg_body_fit(const wg_bodies *bodies, wg_body *body);

/* Fits it and adds it, unless it is there or is a floor that is left out. */
wg_status wg_body_add(wg_bodies *bodies, wg_body *body);

/* The game has turned a moving body, which may give it another outline on a planar backend. */
void wg_body_turned(wg_bodies *bodies, wg_body *body);

static inline bool wg_body_moves(const wg_body *body) {
    return body && body->type != WG_STATIC;
}

static inline void wg_forget_loads(wg_body *body) {
    if (body->loads[0].order)
        memset(body->loads, 0, sizeof body->loads);
    body->load_count = 0;
}

/* In a prepared world that owns its engine: it moves, and is not a floor that was left out. */
static inline bool wg_body_runs(const wg_body *body) {
    return wg_body_moves(body) && body->collider.handle;
}

/* In scene order. */
static inline bool wg_collider_before(const wg_collider *one, const wg_collider *other) {
    return one->node == other->node ? one->part < other->part
                                    : one->node->order < other->node->order;
}

static inline wg_body *wg_body_of(wg_collider *collider) {
    return collider->role == WG_ROLE_BODY ? (wg_body *)collider : NULL;
}

/* The collider's body if it moves, or NULL. */
static inline wg_body *wg_mover_of(wg_collider *collider) {
    wg_body *body = wg_body_of(collider);
    return wg_body_moves(body) ? body : NULL;
}

/* A gate's body that has no mesh only carries the gate, so nothing that moves runs into it. */
static inline bool wg_is_bare_carrier(const wg_node *node) {
    return node->components[WG_WAYPOINT] && !node->components[WG_MESH];
}

#endif
