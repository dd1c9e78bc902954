/** @file
 * The components of a scene, as structs. docs/scenes.md gives the defaults.
 *
 * Start from the defaults, or read, change and write back:
 *
 *     wg_gate gate = wg_gate_default();
 *     gate.ball_radius = 0.5;
 *     wg_set_gate(world, entity, &gate);
 *
 * A read gives live values, and a write sets them all, so change a running entity by reading it
 * first. A pointer that was read lasts until that component is written or removed. */
#ifndef WAYGATE_COMPONENTS_H
#define WAYGATE_COMPONENTS_H

#include <waygate/base.h>

WG_BEGIN_DECLS

/** The kinds of component. Each comment gives its name in a scene. */
typedef enum wg_component {
    WG_TRANSFORM = 0,  /**< "Transform6DOF" */
    WG_RENDERABLE = 1, /**< "Renderable" */
    WG_MESH = 2,       /**< "MeshPrimitive" */
    WG_PHYSICS = 3,    /**< "Physics" */
    WG_WALL = 4,       /**< "PinballWall" */
    WG_GATE = 5,       /**< "PinballGate" */
    WG_WAYPOINT = 6,   /**< "Waypoint" */
    WG_TRACK = 7,      /**< "WaypointTrack" */
    WG_RACE = 8,       /**< "WaypointRace" */
} wg_component;

/** An entity's pose. Adding it places the entity, and writing it again is a wg_move. */
typedef struct wg_transform {
    size_t size;      /**< sizeof this struct */
    wg_vec3 position; /**< in the world */
    wg_quat rotation; /**< a ship's nose is its local +Z */
} wg_transform;

/** How an entity looks. A waypoint's `color` and `emissive` show its state for the player. */
typedef struct wg_renderable {
    size_t size;       /**< sizeof this struct */
    const char *shape; /**< "waypoint" is a ring; any other text is the game's */
    wg_vec3 scale;     /**< along its own axes */
    wg_color color;    /**< of its surface */
    double emissive;   /**< how much it glows */
} wg_renderable;

/** The shape of a wg_mesh. */
typedef enum wg_primitive {
    WG_PRIMITIVE_BOX = 0,      /**< `width` by `height` by `depth` */
    WG_PRIMITIVE_SPHERE = 1,   /**< of `diameter` */
    WG_PRIMITIVE_CYLINDER = 2, /**< of `diameter` and `height`, along Y */
    WG_PRIMITIVE_CAPSULE = 3,  /**< of `radius` and `height`, along Y */
    WG_PRIMITIVE_PLANE = 4,    /**< `width` by `height` */
    WG_PRIMITIVE_GROUND = 5,   /**< `width` by `depth`, 1 thick, with its top at y */
    WG_PRIMITIVE_TORUS = 6,    /**< of `diameter` */
    WG_PRIMITIVE_DISC = 7,     /**< of `diameter` */
} wg_primitive;

/** Gives a body its size, and its pose when the entity has no transform. */
typedef struct wg_mesh {
    size_t size;            /**< sizeof this struct */
    wg_primitive primitive; /**< its shape */
    bool pivot_at_bottom;   /**< raises the body by half its height */
    wg_vec3 position;       /**< of its centre, unless the pivot is at the bottom */
    wg_vec3 rotation;       /**< radians, applied as roll Z, pitch X, yaw Y */
    double width;           /**< along X */
    double height;          /**< along Y; a capsule's includes its caps */
    double depth;           /**< along Z */
    double diameter;        /**< of a sphere, cylinder, torus or disc */
    double radius;          /**< of a capsule */
    wg_color color;         /**< of its surface */
    double diameter_top;    /**< of a cylinder's top; WG_AUTO is `diameter` */
    double diameter_bottom; /**< of a cylinder's bottom; WG_AUTO is `diameter` */
} wg_mesh;

/** The shape that collides. It is fitted to the bounds of the entity's mesh. */
typedef enum wg_shape {
    WG_SHAPE_SPHERE = 0,  /**< a sphere, or a circle in 2D */
    WG_SHAPE_BOX = 1,     /**< a box */
    WG_SHAPE_CAPSULE = 2, /**< a capsule along Y */
    WG_SHAPE_SEGMENT = 3, /**< a wall or a flap; only backends see this */
} wg_shape;

/** What moves a body. */
typedef enum wg_motion_type {
    WG_DYNAMIC = 0,   /**< forces and contacts move it */
    WG_STATIC = 1,    /**< it stays where it is put */
    WG_KINEMATIC = 2, /**< keeps its velocity, whatever it hits */
} wg_motion_type;

/** A body. In an attached world it is data only, until wg_build_bodies. */
typedef struct wg_physics {
    size_t size;                /**< sizeof this struct */
    wg_shape shape;             /**< the shape that collides */
    wg_motion_type motion_type; /**< what moves it */
    bool lock_rotation;         /**< it never turns */
    bool auto_create;           /**< false makes no body */
    double mass;                /**< of a dynamic body */
    double friction;            /**< a contact multiplies its two surfaces' friction */
    double restitution;         /**< bounce; a contact multiplies its two surfaces' */
    double simulation_hz;       /**< the least rate of engine steps; the first body's counts */
    wg_vec3 velocity;           /**< units/s, in world axes */
    wg_vec3 angular_velocity;   /**< rad/s, in world axes */
    double linear_damping;      /**< speed falls by exp(-damping * seconds) */
    double angular_damping;     /**< spin falls by exp(-damping * seconds) */
    bool free_y;                /**< a ball on a table may move along Y */
} wg_physics;

/** A fixed wall along a polyline on the table. */
typedef struct wg_wall {
    size_t size;           /**< sizeof this struct */
    const wg_vec2 *points; /**< the polyline */
    size_t point_count;    /**< at least 2 */
    double height;         /**< it stands from y = 0 to here */
    double thickness;      /**< centred on the polyline */
    double restitution;    /**< bounce; above 1 makes a bumper */
    double friction;       /**< a contact multiplies it by the body's */
} wg_wall;

/** Which balls a strip gate watches. */
typedef enum wg_balls {
    WG_BALLS_FIRST = 0, /**< only the first; a shut gate is a wall to the rest */
    WG_BALLS_EACH = 1,  /**< the default: it opens and shuts for each ball */
} wg_balls;

/** How a gate decides what it stops. */
typedef enum wg_rule {
    WG_RULE_STRIP = 0, /**< the default: it shuts once a ball's centre is past */
    WG_RULE_SHAPE = 1, /**< the flap is a one-way platform */
} wg_rule;

/** A one-way gate. Adding it creates the read-only child entity "<name>_flap". */
typedef struct wg_gate {
    size_t size;        /**< sizeof this struct */
    wg_vec2 from;       /**< one end of its line */
    wg_vec2 to;         /**< the other end */
    wg_vec2 pass_dir;   /**< any vector that points to the passed side */
    wg_balls balls;     /**< which balls it watches */
    bool solid;         /**< it is shut for a ball; a change sets it for all */
    bool held_open;     /**< it blocks nothing, but events go on */
    double height;      /**< of the flap, from y = 0 */
    double thickness;   /**< of the flap, on the near side of the line */
    double ball_radius; /**< how far past the gate a ball must be before it shuts */
    double restitution; /**< bounce; WG_AUTO is 0.5, or 0 by the shape rule */
    double friction;    /**< WG_AUTO is 0.05, or 1 by the shape rule */
    wg_color color;     /**< of the flap */
    wg_entity carrier;  /**< if set, the gate's geometry is local to this entity */
    wg_rule rule;       /**< how it decides what it stops */
} wg_gate;

/** The shape of a waypoint. All but the sphere are flat, and count from one side only. */
typedef enum wg_waypoint_shape {
    WG_WAYPOINT_SPHERE = 0,  /**< of `radius` */
    WG_WAYPOINT_RING = 1,    /**< a disc of `radius` */
    WG_WAYPOINT_RECT = 2,    /**< `width` by `height` */
    WG_WAYPOINT_POLYGON = 3, /**< inside `points` */
} wg_waypoint_shape;

/** Asks for a value that is worked out from others. Each field that takes it says how. */
#define WG_AUTO (-1.0)

/** A checkpoint of the track, centred on the entity's transform. Set the transform first. */
typedef struct wg_waypoint {
    size_t size;             /**< sizeof this struct */
    int32_t index;           /**< its place in the order, from 0 */
    wg_waypoint_shape shape; /**< of its opening */
    bool reached;            /**< the player has taken it in this lap */
    bool missed;             /**< the player has missed it in this lap */
    double radius;           /**< of a sphere or a ring */
    wg_vec3 forward;         /**< the way a flat one faces, or on from a sphere */
    wg_vec3 up;              /**< of a rect or a polygon */
    double width;            /**< of a rect's opening; WG_AUTO is twice `radius` */
    double height;           /**< of a rect's opening; WG_AUTO is twice `radius` */
    const wg_vec2 *points;   /**< a polygon's outline: x along up x forward, z along up */
    size_t point_count;      /**< of `points`: 3 to 4,096 */
    const wg_vec3 *via;      /**< the road that leads here, in world coordinates */
    size_t via_count;        /**< of `via` */
    bool oriented;           /**< `forward` and `up` turn with the entity */
    bool alternative;        /**< it is another way to take an index that exists */
} wg_waypoint;

/** When a racer has missed a waypoint. */
typedef enum wg_miss_rule {
    WG_MISS_FORWARD = 0,  /**< past a plane that faces along its `forward` */
    WG_MISS_APPROACH = 1, /**< past a plane that faces away from the one before */
    WG_MISS_AUTO = 2,     /**< the default: gone by it, or through a later one */
} wg_miss_rule;

/** A racer's rules and progress. It races when tagged "player" or "racer". */
typedef struct wg_track {
    size_t size;            /**< sizeof this struct */
    bool completed;         /**< it has taken the last waypoint of the last lap */
    bool sweep;             /**< false tests a sphere only at the frame's end */
    bool endless;           /**< it never completes, and the game adds waypoints */
    int32_t current_index;  /**< of the waypoint to take next */
    int32_t total_count;    /**< waypoints in a lap; 0 is filled in at the first frame */
    int32_t laps;           /**< how many it must complete */
    wg_miss_rule miss_rule; /**< when it has missed a waypoint */
} wg_track;

/** When the racers' clocks start. */
typedef enum wg_start {
    WG_START_STANDING = 0, /**< every racer's clock starts when the countdown ends */
    WG_START_FLYING = 1,   /**< a racer's clock starts when it first takes the finish */
} wg_start;

/** What a racer must do after a miss. */
typedef enum wg_on_miss {
    WG_ON_MISS_RETURN = 0, /**< the racer must go back for the gate */
    WG_ON_MISS_SKIP = 1,   /**< it carries on, with a penalty */
} wg_on_miss;

/** Makes the track a race, measured along its route. A world has at most one, on any entity. */
typedef struct wg_race {
    size_t size;             /**< sizeof this struct */
    wg_start start;          /**< standing or flying */
    wg_on_miss on_miss;      /**< go back, or carry on */
    bool finish_with_leader; /**< the flag falls when the winner finishes */
    double countdown;        /**< seconds from the first frame, or a reset, to the start */
    double penalty;          /**< seconds for each gate skipped */
    double miss_range;       /**< a miss counts within this many half-sizes of a gate */
    double min_lap_time;     /**< seconds before which the finish does not count */
    double time_limit;       /**< seconds until the flag falls; 0 is no limit */
    /** Seconds after the flag or the winner at which the rest retire; 0 is never. */
    double cut_off;
    double false_start_penalty; /**< seconds for leaving the grid before the countdown ends */
} wg_race;

/** Fills in the defaults of a component. `value` points to the struct that `component` names, and
 * `size` is its sizeof. */
WG_API wg_status wg_component_init(wg_component component, void *value, size_t size);

/** Reads an entity's component into the struct that `component` names, whose sizeof is `size`. */
WG_API wg_status wg_get_component(wg_world *world, wg_entity entity, wg_component component,
                                  void *value, size_t size);

/** Adds a component to an entity, or replaces it. `value` points to the struct that `component`
 * names. */
WG_API wg_status wg_set_component(wg_world *world, wg_entity entity, wg_component component,
                                  const void *value);

/** Removes a component from an entity. */
WG_API wg_status wg_remove_component(wg_world *world, wg_entity entity, wg_component component);

/** Whether an entity has a component. */
WG_API bool wg_has_component(const wg_world *world, wg_entity entity, wg_component component);

/** Gives a wg_transform with the defaults. */
static inline wg_transform wg_transform_default(void) {
    wg_transform value;
    wg_component_init(WG_TRANSFORM, &value, sizeof value);
    return value;
}

/** Reads an entity's pose. */
static inline wg_status wg_get_transform(wg_world *world, wg_entity entity, wg_transform *value) {
    return wg_get_component(world, entity, WG_TRANSFORM, value, sizeof *value);
}

/** Adds or replaces an entity's pose. */
static inline wg_status wg_set_transform(wg_world *world, wg_entity entity,
                                         const wg_transform *value) {
    return wg_set_component(world, entity, WG_TRANSFORM, value);
}

/** Gives a wg_renderable with the defaults. */
static inline wg_renderable wg_renderable_default(void) {
    wg_renderable value;
    wg_component_init(WG_RENDERABLE, &value, sizeof value);
    return value;
}

/** Reads an entity's look. */
static inline wg_status wg_get_renderable(wg_world *world, wg_entity entity, wg_renderable *value) {
    return wg_get_component(world, entity, WG_RENDERABLE, value, sizeof *value);
}

/** Adds or replaces an entity's look. */
static inline wg_status wg_set_renderable(wg_world *world, wg_entity entity,
                                          const wg_renderable *value) {
    return wg_set_component(world, entity, WG_RENDERABLE, value);
}

/** Gives a wg_mesh with the defaults. */
static inline wg_mesh wg_mesh_default(void) {
    wg_mesh value;
    wg_component_init(WG_MESH, &value, sizeof value);
    return value;
}

/** Reads an entity's mesh. */
static inline wg_status wg_get_mesh(wg_world *world, wg_entity entity, wg_mesh *value) {
    return wg_get_component(world, entity, WG_MESH, value, sizeof *value);
}

/** Adds or replaces an entity's mesh. */
static inline wg_status wg_set_mesh(wg_world *world, wg_entity entity, const wg_mesh *value) {
    return wg_set_component(world, entity, WG_MESH, value);
}

/** Gives a wg_physics with the defaults. */
static inline wg_physics wg_physics_default(void) {
    wg_physics value;
    wg_component_init(WG_PHYSICS, &value, sizeof value);
    return value;
}

/** Reads an entity's body. */
static inline wg_status wg_get_physics(wg_world *world, wg_entity entity, wg_physics *value) {
    return wg_get_component(world, entity, WG_PHYSICS, value, sizeof *value);
}

/** Adds or replaces an entity's body. */
static inline wg_status wg_set_physics(wg_world *world, wg_entity entity, const wg_physics *value) {
    return wg_set_component(world, entity, WG_PHYSICS, value);
}

/** Gives a wg_wall with the defaults. */
static inline wg_wall wg_wall_default(void) {
    wg_wall value;
    wg_component_init(WG_WALL, &value, sizeof value);
    return value;
}

/** Reads an entity's wall. */
static inline wg_status wg_get_wall(wg_world *world, wg_entity entity, wg_wall *value) {
    return wg_get_component(world, entity, WG_WALL, value, sizeof *value);
}

/** Adds or replaces an entity's wall. */
static inline wg_status wg_set_wall(wg_world *world, wg_entity entity, const wg_wall *value) {
    return wg_set_component(world, entity, WG_WALL, value);
}

/** Gives a wg_gate with the defaults. */
static inline wg_gate wg_gate_default(void) {
    wg_gate value;
    wg_component_init(WG_GATE, &value, sizeof value);
    return value;
}

/** Reads an entity's one-way gate. */
static inline wg_status wg_get_gate(wg_world *world, wg_entity entity, wg_gate *value) {
    return wg_get_component(world, entity, WG_GATE, value, sizeof *value);
}

/** Adds or replaces an entity's one-way gate. */
static inline wg_status wg_set_gate(wg_world *world, wg_entity entity, const wg_gate *value) {
    return wg_set_component(world, entity, WG_GATE, value);
}

/** Gives a wg_waypoint with the defaults. */
static inline wg_waypoint wg_waypoint_default(void) {
    wg_waypoint value;
    wg_component_init(WG_WAYPOINT, &value, sizeof value);
    return value;
}

/** Reads an entity's waypoint. */
static inline wg_status wg_get_waypoint(wg_world *world, wg_entity entity, wg_waypoint *value) {
    return wg_get_component(world, entity, WG_WAYPOINT, value, sizeof *value);
}

/** Adds or replaces an entity's waypoint. */
static inline wg_status wg_set_waypoint(wg_world *world, wg_entity entity,
                                        const wg_waypoint *value) {
    return wg_set_component(world, entity, WG_WAYPOINT, value);
}

/** Gives a wg_track with the defaults. */
static inline wg_track wg_track_default(void) {
    wg_track value;
    wg_component_init(WG_TRACK, &value, sizeof value);
    return value;
}

/** Reads a racer's rules and progress. */
static inline wg_status wg_get_track(wg_world *world, wg_entity entity, wg_track *value) {
    return wg_get_component(world, entity, WG_TRACK, value, sizeof *value);
}

/** Adds or replaces a racer's rules and progress. */
static inline wg_status wg_set_track(wg_world *world, wg_entity entity, const wg_track *value) {
    return wg_set_component(world, entity, WG_TRACK, value);
}

/** Gives a wg_race with the defaults. */
static inline wg_race wg_race_default(void) {
    wg_race value;
    wg_component_init(WG_RACE, &value, sizeof value);
    return value;
}

/** Reads the rules of the race. */
static inline wg_status wg_get_race(wg_world *world, wg_entity entity, wg_race *value) {
    return wg_get_component(world, entity, WG_RACE, value, sizeof *value);
}

/** Adds or replaces the rules of the race. */
static inline wg_status wg_set_race(wg_world *world, wg_entity entity, const wg_race *value) {
    return wg_set_component(world, entity, WG_RACE, value);
}

WG_END_DECLS

#endif
