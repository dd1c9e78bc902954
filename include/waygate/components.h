/* The components of a scene, as structs. docs/scenes.md gives the defaults.
 *
 * Start from the defaults, or read, change and write back:
 *
 *     wg_gate gate = wg_gate_default();
 *     gate.balls = WG_BALLS_EACH;
 *     wg_set_gate(world, entity, &gate);
 *
 * A read gives live values, and a write sets them all, so change a running entity by reading it
 * first. A pointer that was read lasts until that component is written or removed. */
#ifndef WAYGATE_COMPONENTS_H
#define WAYGATE_COMPONENTS_H

#include <waygate/base.h>

WG_BEGIN_DECLS

typedef enum wg_component {
    WG_TRANSFORM = 0,  /* "Transform6DOF" */
    WG_RENDERABLE = 1, /* "Renderable" */
    WG_MESH = 2,       /* "MeshPrimitive" */
    WG_PHYSICS = 3,    /* "Physics" */
    WG_WALL = 4,       /* "PinballWall" */
    WG_GATE = 5,       /* "PinballGate" */
    WG_WAYPOINT = 6,   /* "Waypoint" */
    WG_TRACK = 7,      /* "WaypointTrack" */
    WG_RACE = 8,       /* "WaypointRace" */
} wg_component;

/* Adding it places the entity. Writing it again is a wg_move. */
typedef struct wg_transform {
    size_t size;
    wg_vec3 position;
    wg_quat rotation;
} wg_transform;

/* On a waypoint, `color` and `emissive` read as its state's, from the first frame on. */
typedef struct wg_renderable {
    size_t size;
    const char *shape; /* "waypoint" is a ring; any other text is the game's */
    wg_vec3 scale;
    wg_color color;
    double emissive;
} wg_renderable;

typedef enum wg_primitive {
    WG_PRIMITIVE_BOX = 0,
    WG_PRIMITIVE_SPHERE = 1,
    WG_PRIMITIVE_CYLINDER = 2,
    WG_PRIMITIVE_CAPSULE = 3,
    WG_PRIMITIVE_PLANE = 4,
    WG_PRIMITIVE_GROUND = 5,
    WG_PRIMITIVE_TORUS = 6,
    WG_PRIMITIVE_DISC = 7,
} wg_primitive;

/* Gives a body its size, and its pose when the entity has no transform. */
typedef struct wg_mesh {
    size_t size;
    wg_primitive primitive;
    bool pivot_at_bottom; /* raises the body by half its height */
    wg_vec3 position;
    wg_vec3 rotation; /* applied as roll Z, pitch X, yaw Y */
    double width, height, depth, diameter;
    double radius; /* of a capsule, which lies along Y; `height` includes its caps */
    wg_color color;
    double diameter_top, diameter_bottom; /* of a cylinder; WG_AUTO is `diameter` */
} wg_mesh;

typedef enum wg_shape {
    WG_SHAPE_SPHERE = 0,
    WG_SHAPE_BOX = 1,
    WG_SHAPE_CAPSULE = 2,
    WG_SHAPE_SEGMENT = 3, /* only between the world and a backend */
} wg_shape;

typedef enum wg_motion_type {
    WG_DYNAMIC = 0,
    WG_STATIC = 1,
    WG_KINEMATIC = 2, /* keeps its velocity, whatever it hits */
} wg_motion_type;

/* A body. In an attached world it is data only, until wg_build_bodies. */
typedef struct wg_physics {
    size_t size;
    wg_shape shape;
    wg_motion_type motion_type;
    bool lock_rotation;
    bool auto_create; /* false makes no body */
    double mass;
    double friction, restitution; /* a contact uses the product of its two surfaces' */
    double simulation_hz;         /* the least engine step rate; the first entity's counts */
    wg_vec3 velocity, angular_velocity;
    double linear_damping, angular_damping; /* per second: speed falls by exp(-damping * t) */
    bool free_y; /* a ball moves along Y even where neither gravity nor its velocity does */
} wg_physics;

/* A polyline that stands from y = 0 to `height`, with its thickness centred. */
typedef struct wg_wall {
    size_t size;
    const wg_vec2 *points;
    size_t point_count;
    double height, thickness, restitution, friction;
} wg_wall;

typedef enum wg_balls {
    WG_BALLS_FIRST = 0, /* watch the first ball; to other bodies a shut gate is a wall */
    WG_BALLS_EACH = 1,  /* every ball has a latch of its own */
} wg_balls;

typedef enum wg_rule {
    WG_RULE_STRIP = 0, /* a ball's centre against `ball_radius`, in an endless strip */
    WG_RULE_SHAPE = 1, /* every ball's own shape against the line: for platforms */
} wg_rule;

/* A one-way gate. Adding it creates the read-only child entity "<name>_flap". */
typedef struct wg_gate {
    size_t size;
    wg_vec2 from, to;
    wg_vec2 pass_dir; /* any vector that points to the passed side */
    wg_balls balls;
    bool solid;     /* shut for a ball. Writing the other value sets every watched ball's latch */
    bool held_open; /* blocks nothing, while latches and events go on */
    double height, thickness;
    double ball_radius; /* how far past the gate a ball must be before it shuts */
    double restitution, friction;
    wg_color color;
    wg_entity carrier; /* if any, `from`, `to`, `pass_dir` and `height` are local to its pose */
    wg_rule rule;
} wg_gate;

typedef enum wg_waypoint_shape {
    WG_WAYPOINT_SPHERE = 0,
    WG_WAYPOINT_RING = 1,
    WG_WAYPOINT_RECT = 2,
    WG_WAYPOINT_POLYGON = 3,
} wg_waypoint_shape;

/* For a rect's width or height: twice its radius. */
#define WG_AUTO (-1.0)

/* A gate of the track, centred on the entity's transform, which must be there first. */
typedef struct wg_waypoint {
    size_t size;
    int32_t index;
    wg_waypoint_shape shape;
    bool reached, missed; /* the player's latches */
    double radius;
    wg_vec3 forward; /* a sphere: towards the next gate. A flat gate: the way it faces */
    wg_vec3 up;      /* of a rect or a polygon */
    double width, height;
    const wg_vec2 *points; /* a polygon's outline: x is along up x forward, and z is along up */
    size_t point_count;
    const wg_vec3 *via; /* the route that leads here from the gate before, in world coordinates */
    size_t via_count;
    bool oriented;    /* `forward` and `up` turn with the entity; see wg_waypoint_turns */
    bool alternative; /* another way to take this index, whose own gate must be there first */
} wg_waypoint;

typedef enum wg_miss_rule {
    WG_MISS_FORWARD = 0,  /* a sphere's miss plane faces along its `forward` */
    WG_MISS_APPROACH = 1, /* it faces along the line from the gate before */
    WG_MISS_AUTO = 2,     /* the default: the racer has gone by it, or through a later gate */
} wg_miss_rule;

/* A racer's rules and progress. It races when tagged "player" or "racer". */
typedef struct wg_track {
    size_t size;
    bool completed;
    bool sweep;   /* false tests only the frame's last position, for one sphere a frame */
    bool endless; /* it never completes: the game adds gates ahead, and removes them behind */
    int32_t current_index;
    int32_t total_count; /* 0 is filled from the number of gates */
    int32_t laps;
    wg_miss_rule miss_rule;
} wg_track;

typedef enum wg_start {
    WG_START_STANDING = 0, /* every racer's clock starts when the countdown ends */
    WG_START_FLYING = 1,   /* a racer's clock starts when it first takes the finish */
} wg_start;

typedef enum wg_on_miss {
    WG_ON_MISS_RETURN = 0, /* the racer must go back for the gate */
    WG_ON_MISS_SKIP = 1,   /* it carries on, with a penalty */
} wg_on_miss;

/* Makes the track a race, measured along its route. A world has at most one, on any entity. */
typedef struct wg_race {
    size_t size;
    wg_start start;
    wg_on_miss on_miss;
    bool finish_with_leader; /* once one has finished, each racer finishes at the end of its lap */
    double countdown;        /* seconds from the race's first frame, or a reset, to the start */
    double penalty;          /* seconds for each gate skipped */
    double miss_range;       /* a miss is called only within this many half-sizes of a gate */
    double min_lap_time;     /* the finish does not count sooner */
    double time_limit;       /* after it, each racer finishes at the end of its lap; 0 is none */
    /* Seconds after the time limit or the winner's finish at which the rest retire; 0 is none. */
    double cut_off;
    double false_start_penalty; /* seconds for leaving the grid before the countdown ends */
} wg_race;

/* `value` points to the struct that `component` names, and `size` is its sizeof. */
WG_API wg_status wg_component_init(wg_component component, void *value, size_t size);
WG_API wg_status wg_get_component(wg_world *world, wg_entity entity, wg_component component,
                                  void *value, size_t size);
WG_API wg_status wg_set_component(wg_world *world, wg_entity entity, wg_component component,
                                  const void *value);
WG_API wg_status wg_remove_component(wg_world *world, wg_entity entity, wg_component component);
WG_API bool wg_has_component(const wg_world *world, wg_entity entity, wg_component component);

/* The same calls with types checked: wg_NAME_default, wg_get_NAME and wg_set_NAME. */
#define WG_TYPED_COMPONENT(name, component)                                                        \
    static inline wg_##name wg_##name##_default(void) {                                            \
        wg_##name value;                                                                           \
        wg_component_init(component, &value, sizeof value);                                        \
        return value;                                                                              \
    }                                                                                              \
    static inline wg_status wg_get_##name(wg_world *world, wg_entity entity, wg_##name *value) {   \
        return wg_get_component(world, entity, component, value, sizeof *value);                   \
    }                                                                                              \
    static inline wg_status wg_set_##name(wg_world *world, wg_entity entity,                       \
                                          const wg_##name *value) {                                \
        return wg_set_component(world, entity, component, value);                                  \
    }

WG_TYPED_COMPONENT(transform, WG_TRANSFORM)
WG_TYPED_COMPONENT(renderable, WG_RENDERABLE)
WG_TYPED_COMPONENT(mesh, WG_MESH)
WG_TYPED_COMPONENT(physics, WG_PHYSICS)
WG_TYPED_COMPONENT(wall, WG_WALL)
WG_TYPED_COMPONENT(gate, WG_GATE)
WG_TYPED_COMPONENT(waypoint, WG_WAYPOINT)
WG_TYPED_COMPONENT(track, WG_TRACK)
WG_TYPED_COMPONENT(race, WG_RACE)

#undef WG_TYPED_COMPONENT

WG_END_DECLS

#endif
