/* A game on one physics engine, as the attach suite and the soak play it. To run them on an adapter
 * of your own, fill in this table and see test/attach/conform. host_chipmunk.c is an example.
 *
 * Everything is in waygate's axes. A planar engine takes [x, z] for its [x, y] and minus the yaw
 * for its angle, ignores y, and reports it as 0. A host uses its engine as a game would, and calls
 * waygate only where a function below says so. */
#ifndef TEST_HOST_H
#define TEST_HOST_H

#include <math.h>
#include <waygate/backend.h>

WG_BEGIN_DECLS

/* The engine's stock world, with its own solver, broad phase and defaults, and no damping. */
typedef struct host_world {
    wg_vec3 gravity;
    double unit;   /* a typical ball's radius, by which a game would scale slop and thresholds */
    bool sleeping; /* bodies that rest fall asleep, within two seconds */
    bool large; /* it will have hundreds of shapes, for which a game would choose a broad phase */
} host_world;

typedef struct host_shape {
    double radius;       /* of a sphere or circle; 0 for a box */
    wg_vec3 half_extent; /* of a box, along the body's axes */
    wg_vec3 offset;      /* of its centre from the body's origin, along the body's axes */
    double friction, restitution;
    bool sensor;   /* it touches nothing: a sensor, a trigger or a disabled shape */
    bool filtered; /* it is of the category that filter_flaps excludes */
} host_shape;

enum {
    HOST_MOST_SHAPES = 4
};

/* A wall is a static body. A carrier is static or kinematic, and may have no shape. */
typedef struct host_body {
    wg_motion_type type;
    wg_motion motion;
    double mass;         /* of a dynamic body */
    double inertia;      /* about every axis; INFINITY for a body that never turns */
    wg_vec3 mass_center; /* along the body's axes; zero unless the host has `offset_mass` */
    int shape_count;
    host_shape shapes[HOST_MOST_SHAPES];
} host_body;

typedef enum host_part_kind {
    HOST_BOX,     /* `half_extent` about `offset`, turned by `rotation` */
    HOST_BALL,    /* `radius` about `offset`. It cannot be a platform */
    HOST_CAPSULE, /* two points and `radius`. It can be a platform only on a planar engine */
    HOST_SEGMENT, /* two points. This and the next two are for planar engines only */
    HOST_POLYGON, /* up to eight points, convex, in either order */
    HOST_CHAIN    /* open, and solid from +z when its points run towards +x */
} host_part_kind;

/* A shape that the game adds to a body, and keeps a handle to. It changes no mass. */
typedef struct host_part {
    host_part_kind kind;
    wg_vec3 half_extent, offset;
    wg_quat rotation; /* all zero for none */
    double radius;
    const wg_vec3 *points; /* along the body's axes */
    int point_count;
    double friction, restitution;
    bool sensor, filtered;  /* as in host_shape */
    bool excludes_filtered; /* it does not collide with `filtered` shapes */
} host_part;

/* What `standing_on` gives for a gate's flap. It is no part's handle. */
#define HOST_FLAP ((void *)the_host())

/* The game's own pre-solve callback: whether a contact may stand. The normal points from the first
 * body to the second. */
typedef bool host_contact_test(void *data, void *first_body, void *second_body, wg_vec3 normal);

typedef void host_action(void *data);

typedef struct host_engine {
    const char *name; /* for reports */

    bool planar;
    bool continuous;     /* the engine itself keeps a fast body from crossing a static wall */
    bool fixed_step;     /* a step of varying length flings bodies, so wg_safe_step is refused */
    bool offset_mass;    /* a body's centre of mass may be off its origin */
    bool shape_filters;  /* `sensor` and `filtered` may differ between the shapes of one body */
    double epsilon;      /* of the engine's numbers: FLT_EPSILON or DBL_EPSILON */
    double max_travel;   /* the furthest that a step moves a body; INFINITY for no limit */
    double max_speed;    /* INFINITY for no limit */
    double largest_unit; /* the largest `unit` that the engine suits; INFINITY if pixels do */

    double skin;          /* how far apart shapes may be, and have a contact */
    double overlap_speed; /* the most that the engine adds to a bounce to undo an overlap */

    /* The restitution of a contact between a shape and a flap. */
    double (*mix_restitution)(double shape, double flap);

    /* Several worlds may exist at once. `destroy` frees the bodies that are left. */
    void *(*create)(const host_world *def);
    void (*destroy)(void *physics);

    /* `body` is the host's own handle. It is never NULL, even for a wall. */
    void *(*add_body)(void *physics, const host_body *def);
    void (*remove_body)(void *physics, void *body);

    /* The position is that of the body's origin, and the velocity that of its centre of mass.
     * Setting wakes the body. A kinematic body keeps its velocities, and steps move it by them. */
    void (*get_motion)(void *physics, void *body, wg_motion *motion);
    void (*set_motion)(void *physics, void *body, const wg_motion *motion);
    bool (*is_asleep)(void *physics, void *body);

    /* One engine step, without wg_update. `world` is for a near callback, and may be NULL. */
    void (*step)(void *physics, const wg_world *world, double seconds);

    /* The impulse that flaps gave a body in that step, as the engine itself records it. */
    double (*flap_impulse)(void *physics, void *body);

    /* Optional, for an engine that can keep a contact after its shapes have parted: the same, from
     * all but flaps. */
    double (*other_impulse)(void *physics, void *body);

    /* How many bodies, shapes and joints the engine holds, waygate's included. */
    int (*count_parts)(void *physics);

    /* From now on, calls `action` from every kind of callback that a game can have: as a contact
     * begins, lasts and ends, deferred ones, and those that a change to the engine sets off. NULL
     * stops it. The action may call waygate, and so be called again before it returns. */
    void (*listen)(void *physics, host_action *action, void *data);

    /* Calls `action` once, at a moment when the engine may not be changed, and moves no body that
     * is at rest. The world has a dynamic body. NULL if there is no such moment. */
    void (*while_locked)(void *physics, host_action *action, void *data);

    /* The adapter's own calls. `bind` passes a NULL body on, to be refused. After filter_flaps no
     * flap, present or future, collides with a `filtered` shape; all else is as before. */
    wg_status (*attach)(void *physics, wg_world *world);
    wg_status (*bind)(wg_world *world, wg_entity entity, void *body);
    wg_status (*filter_flaps)(wg_world *world);

    /* The rest serves one-way platforms on the game's own shapes. */

    /* Any body may have no shape but its parts. A chain's handle stands for all of its shapes.
     * Removing a part or its body calls two_way first only if the engine's docs ask for that.
     * `world` may be NULL. */
    void *(*add_part)(void *physics, void *body, const host_part *def);
    void (*remove_part)(void *physics, wg_world *world, void *part);

    /* Changes nothing but the velocity of the centre of mass, and wakes the body. */
    void (*set_velocity)(void *physics, void *body, wg_vec3 velocity);

    /* Disables a body, or takes it out of the engine; and undoes that. */
    void (*set_enabled)(void *physics, void *body, bool enabled);

    /* A hinge or ball joint, which keeps the two from colliding. It is freed with either. */
    void (*add_joint)(void *physics, void *first, void *second, wg_vec3 pivot);

    /* Hands the test to waygate where the docs say so. NULL removes it. */
    void (*set_contact_test)(void *physics, wg_world *world, host_contact_test *test, void *data);

    /* The benchmark's peer: the pre-solve callback that a game would write, with +z up. It keeps a
     * contact that is shallow, and whose normal is within 45 degrees of up. A body that drops
     * ignores such parts for `seconds`. */
    void (*use_stock_one_way)(void *physics, void *part);
    void (*stock_drop)(void *physics, void *body, double seconds);

    /* The adapter's own calls. `standing_on` gives a part, HOST_FLAP or NULL. A chain stops a body
     * if any of its shapes does. */
    wg_status (*one_way)(wg_world *world, void *part, wg_vec3 up);
    wg_status (*two_way)(wg_world *world, void *part);
    wg_status (*drop)(wg_world *world, void *body);
    void *(*standing_on)(void *physics, wg_world *world, void *body);
    bool (*stops_body)(wg_world *world, void *part, void *body);

    /* The engine's own ray cast, filtered by the adapter's stops_ray, past dynamic bodies and
     * sensors. It starts outside all shapes. Gives the share of the way to the hit, or INFINITY. */
    double (*cast_ray)(void *physics, wg_world *world, wg_vec3 from, wg_vec3 to);

    /* Optional. Lifts `largest_unit` for the whole process, and comes before any world is made. */
    void (*set_units)(double per_metre);

    /* Optional. The same engine, on which a capsule is a character controller and no body. */
    const struct host_engine *(*with_mover)(void);
} host_engine;

/* The engine slows a body that is faster than this, in steps of this length. */
static inline double speed_limit(const host_engine *host, double seconds) {
    return fmin(host->max_speed, host->max_travel / seconds);
}

/* Each test program is linked with one host, which defines this. */
const host_engine *the_host(void);

WG_END_DECLS

#endif
