/* Bodies and walls: the world's record of what is in the engine. */
#ifndef WG_WORLD_BODY_H
#define WG_WORLD_BODY_H

#include "geometry/convex.h"
#include "world/world.h"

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
    wg_role role;
};

struct wg_segments {
    size_t count;
    wg_collider items[];
};

/* A body's form in three dimensions: see wg_body_def. */
typedef struct wg_form {
    wg_shape shape;
    wg_vec3 half;
    double radius;
    double lift; /* from the entity's position up to the centre */
    bool floor;  /* it is a ground or a plane */
} wg_form;

struct wg_body {
    wg_collider collider;

    /* The running state. The world's copy is the true one, except for a bound body. */
    wg_motion motion;      /* of its centre */
    wg_vec3 force, torque; /* for the next frame */

    wg_form form;
    wg_motion_type type;
    bool bound; /* the game's own: `collider.handle` is what it gave to wg_bind */
    bool floor;
    bool lock_rotation;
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
    wg_vec3 acceleration, twist; /* gravity and force over mass; the torque, capped */
    double pull;                 /* the acceleration's magnitude */
    bool keeps_y, touching;
    bool strayed; /* from the free flight that was foreseen for it */
    struct wg_body *island;
    double kinetic, allowed, bounciness;
};

/* Two things that touch as a step begins. */
struct wg_contact {
    wg_body *a; /* dynamic */
    wg_collider *b;
    wg_vec3 normal; /* towards a */
    double speed;   /* at which they close, at most */
    double size;    /* the smaller moving body's inner radius */
};

/* The form that fits a mesh's bounds. `mesh` may be NULL, for the defaults. */
wg_form wg_form_of(const wg_mesh *mesh, wg_shape shape);

/* The full size of a mesh along its own axes. */
wg_vec3 wg_mesh_extent(const wg_mesh *mesh);

/* From an entity's position up to its mesh's centre. */
double wg_mesh_lift(const wg_mesh *mesh);

/* The centre's y for an entity at `y`, rounded so that the position reads back in range. */
double wg_lifted(const wg_form *form, double y);

wg_quat wg_quat_from_euler(wg_vec3 angles);
wg_vec3 wg_euler_from_quat(wg_quat rotation);

/* Half the height of a planar backend's shapes, so that no gap is ever found along Y. */
#define WG_ENDLESS 1e12

/* Gives the node this body, or none, and frees the one it had. */
void wg_body_replace(wg_world *world, wg_node *node, wg_body *body);

/* Sets the form, mass and surface of the node's body from its mesh and physics. */
void wg_body_define(wg_world *world, wg_node *node);

/* Fits a body to the backend in use, and describes it to that backend. */
wg_body_def wg_body_fit(const wg_world *world, wg_body *body);

/* The game has turned a moving body, which may give it another outline on a planar backend. */
void wg_body_turned(wg_world *world, wg_body *body);

wg_segments *wg_segments_create(wg_node *node, const wg_wall *wall);
void wg_wall_replace(wg_world *world, wg_node *node, wg_segments *segments);

/* Shapes a collider as an upright slab between two points of the table. */
void wg_segment_shape(wg_collider *collider, wg_vec3 from, wg_vec3 to, double thickness);
wg_body_def wg_segment_fit(const wg_world *world, wg_collider *collider, double height);

/* Takes a collider out of the engine, until the next wg_prepare. */
void wg_collider_drop(wg_world *world, wg_collider *collider);

/* Reads a bound body from the game's engine. */
wg_motion wg_bound_motion(const wg_world *world, const wg_body *body);

static inline bool wg_motion_in_range(const wg_motion *motion) {
    return v3_within(motion->position, WG_MAX_COORDINATE) &&
           v3_within(motion->velocity, WG_MAX_COORDINATE);
}

/* The error for a bound body that is not in range. */
wg_status wg_refuse_runaway(wg_world *world, const wg_node *node);

/* As wg_bind, but the gates and the track are not told. */
wg_status wg_bind_node(wg_world *world, wg_node *node, void *handle, double radius,
                       double restitution);

static inline bool wg_body_moves(const wg_body *body) {
    return body && body->type != WG_STATIC;
}

/* In a prepared world that owns its engine: it moves, and is not a floor that was left out. */
static inline bool wg_body_runs(const wg_body *body) {
    return wg_body_moves(body) && body->collider.handle;
}

static inline wg_body *wg_body_of(wg_collider *collider) {
    return collider->role == WG_ROLE_BODY ? (wg_body *)collider : NULL;
}

static inline bool wg_is_planar(const wg_world *world) {
    return world->engine && world->backend.planar;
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
