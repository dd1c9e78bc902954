#include "world/fields.h"

#define FAR WG_MAX_COORDINATE

/* Ranges. The small bounds keep every engine's arithmetic clear of overflow. */
#define COORDINATE .min = -FAR, .max = FAR
#define SIZE .min = 1e-6, .max = FAR
#define AMOUNT .min = 0, .max = FAR
#define SURFACE .min = 0, .max = 1000
#define INDEX .min = 0, .max = 1e9
#define LIVE .flags = WG_FIELD_LIVE

/* Each table below defines OWNER as its struct. */
#define FIELD(key, kind, member, ...)                                                              \
    { .name = (key), .type = WG_FIELD_##kind, .offset = offsetof(OWNER, member), __VA_ARGS__ }

#define OWNER wg_transform
static const wg_transform transform_defaults = {.size = sizeof(OWNER), .rotation.w = 1};
static const wg_field transform_fields[] = {
    FIELD("x", NUMBER, position.x, COORDINATE, LIVE, .help = "Position"),
    FIELD("y", NUMBER, position.y, COORDINATE, LIVE, .help = "Position"),
    FIELD("z", NUMBER, position.z, COORDINATE, LIVE, .help = "Position"),
    FIELD("qx", NUMBER, rotation.x, COORDINATE, LIVE, .help = "Rotation, as a quaternion"),
    FIELD("qy", NUMBER, rotation.y, COORDINATE, LIVE, .help = "Rotation, as a quaternion"),
    FIELD("qz", NUMBER, rotation.z, COORDINATE, LIVE, .help = "Rotation, as a quaternion"),
    FIELD("qw", NUMBER, rotation.w, COORDINATE, LIVE, .help = "Rotation, as a quaternion"),
};
#undef OWNER

#define OWNER wg_renderable
static const wg_renderable renderable_defaults = {
    .size = sizeof(OWNER), .shape = "", .scale = {1, 1, 1}, .color = {1, 1, 1}};
static const wg_field renderable_fields[] = {
    FIELD("shape", TEXT, shape, .help = "\"waypoint\" is a ring; other text is the game's"),
    FIELD("sx", NUMBER, scale.x, COORDINATE, .help = "Scale"),
    FIELD("sy", NUMBER, scale.y, COORDINATE, .help = "Scale"),
    FIELD("sz", NUMBER, scale.z, COORDINATE, .help = "Scale"),
    FIELD("r", NUMBER, color.r, AMOUNT, LIVE, .help = "Red"),
    FIELD("g", NUMBER, color.g, AMOUNT, LIVE, .help = "Green"),
    FIELD("b", NUMBER, color.b, AMOUNT, LIVE, .help = "Blue"),
    FIELD("emissive", NUMBER, emissive, AMOUNT, LIVE, .help = "Glow"),
};
#undef OWNER

#define OWNER wg_mesh
static const char *const primitives[] = {"box",    "sphere", "cylinder", "capsule", "plane",
                                         "ground", "torus",  "disc",     NULL};
static const wg_mesh mesh_defaults = {.size = sizeof(OWNER),
                                      .width = 1,
                                      .height = 1,
                                      .depth = 1,
                                      .diameter = 1,
                                      .radius = 0.5,
                                      .color = {0.7, 0.7, 0.75}};
static const wg_field mesh_fields[] = {
    FIELD("primitive", ENUM, primitive, .choices = primitives, .help = "The mesh's shape"),
    FIELD("pivotAtBottom", BOOL, pivot_at_bottom, .help = "Raises the body by half its height"),
    FIELD("position", VEC3, position, COORDINATE, LIVE, .help = "Used without a Transform6DOF"),
    FIELD("rotation", VEC3, rotation, COORDINATE, LIVE,
          .help = "Radians, applied as roll Z, pitch X, yaw Y"),
    FIELD("width", NUMBER, width, SIZE, .help = "Along X"),
    FIELD("height", NUMBER, height, SIZE, .help = "Along Y; a capsule's includes its caps"),
    FIELD("depth", NUMBER, depth, SIZE, .help = "Along Z"),
    FIELD("diameter", NUMBER, diameter, SIZE, .help = "Of a sphere, cylinder, torus or disc"),
    FIELD("radius", NUMBER, radius, SIZE, .help = "Of a capsule"),
    FIELD("color", COLOR, color, AMOUNT, .help = "Red, green and blue"),
};
#undef OWNER

#define OWNER wg_physics
static const char *const shapes[] = {"sphere", "box", "capsule", NULL};
static const char *const motion_types[] = {"dynamic", "static", "kinematic", NULL};
static const wg_physics physics_defaults = {.size = sizeof(OWNER),
                                            .auto_create = true,
                                            .mass = 1,
                                            .friction = 0.5,
                                            .restitution = 0.5,
                                            .simulation_hz = 60};
static const wg_field physics_fields[] = {
    FIELD("shapeType", ENUM, shape, .choices = shapes, .help = "Fitted to the mesh's bounds"),
    FIELD("motionType", ENUM, motion_type, .choices = motion_types, LIVE,
          .help = "Static if left out while mass is 0"),
    FIELD("mass", NUMBER, mass, AMOUNT, .help = "At least 1e-9 for a dynamic body"),
    FIELD("friction", NUMBER, friction, SURFACE, .help = "Multiplied by the other surface's"),
    FIELD("restitution", NUMBER, restitution, SURFACE,
          .help = "Multiplied by the other surface's; above 1 is a bumper"),
    FIELD("lockRotation", BOOL, lock_rotation, .help = "The body never turns"),
    FIELD("autoCreate", BOOL, auto_create, .help = "False makes no body"),
    FIELD("simulationHz", NUMBER, simulation_hz, .min = 1e-6, .max = 16384,
          .help = "The least engine step rate; the first one found counts"),
    FIELD("velocity", VEC3, velocity, COORDINATE, LIVE, .help = "Units per second"),
    FIELD("angularVelocity", VEC3, angular_velocity, COORDINATE, LIVE,
          .help = "Radians per second, in world axes"),
    FIELD("linearDamping", NUMBER, linear_damping, AMOUNT, .help = "Per second"),
    FIELD("angularDamping", NUMBER, angular_damping, AMOUNT, .help = "Per second"),
};
#undef OWNER

#define OWNER wg_wall
static const wg_wall wall_defaults = {
    .size = sizeof(OWNER), .height = 1.2, .thickness = 0.1, .restitution = 0.5, .friction = 0.05};
static const wg_field wall_fields[] = {
    FIELD("points", POINTS, points, COORDINATE, .help = "A polyline of two or more [x, z]"),
    FIELD("height", NUMBER, height, SIZE, .help = "It stands from y = 0"),
    FIELD("thickness", NUMBER, thickness, SIZE, .help = "Centred on the polyline"),
    FIELD("restitution", NUMBER, restitution, SURFACE, .help = "Above 1 is a bumper"),
    FIELD("friction", NUMBER, friction, SURFACE, .help = "Multiplied by the body's"),
};
#undef OWNER

#define OWNER wg_gate
static const char *const ball_modes[] = {"first", "each", NULL};
static const wg_gate gate_defaults = {.size = sizeof(OWNER),
                                      .from = {-1, 0},
                                      .to = {1, 0},
                                      .pass_dir = {0, -1},
                                      .height = 0.9,
                                      .thickness = 0.1,
                                      .ball_radius = 0.42,
                                      .restitution = 0.5,
                                      .friction = 0.05,
                                      .color = {0.9, 0.9, 0.95}};
static const wg_field gate_fields[] = {
    FIELD("from", VEC2, from, COORDINATE, .help = "One end, as [x, z]"),
    FIELD("to", VEC2, to, COORDINATE, .help = "The other end"),
    FIELD("passDir", VEC2, pass_dir, COORDINATE, .help = "Any vector towards the passed side"),
    FIELD("height", NUMBER, height, SIZE, .help = "The flap's height"),
    FIELD("thickness", NUMBER, thickness, SIZE, .help = "Extends away from the passed side"),
    FIELD("ballRadius", NUMBER, ball_radius, SIZE,
          .help = "How far past the gate a ball must be before it shuts"),
    FIELD("color", COLOR, color, AMOUNT, .help = "The flap's red, green and blue"),
    FIELD("solid", BOOL, solid, LIVE, .help = "The gate is shut"),
    FIELD("balls", ENUM, balls, .choices = ball_modes, .help = "Which balls have a latch"),
    FIELD("heldOpen", BOOL, held_open, .help = "The flap is lifted and blocks nothing"),
    FIELD("restitution", NUMBER, restitution, SURFACE, .help = "The flap's surface"),
    FIELD("friction", NUMBER, friction, SURFACE, .help = "The flap's surface"),
};
#undef OWNER

#define OWNER wg_waypoint
static const char *const waypoint_shapes[] = {"sphere", "ring", "rect", NULL};
static const wg_waypoint waypoint_defaults = {.size = sizeof(OWNER),
                                              .radius = 80,
                                              .forward = {0, 0, 1},
                                              .up = {0, 1, 0},
                                              .width = WG_AUTO,
                                              .height = WG_AUTO};
static const wg_field waypoint_fields[] = {
    FIELD("index", INTEGER, index, INDEX, LIVE, .help = "Place in the order, from 0"),
    FIELD("shape", ENUM, shape, .choices = waypoint_shapes, .help = "Rings and rects are flat"),
    FIELD("radius", NUMBER, radius, SIZE, .help = "Of the sphere or ring"),
    FIELD("fx", NUMBER, forward.x, COORDINATE, .help = "Forward, or the way a flat gate faces"),
    FIELD("fy", NUMBER, forward.y, COORDINATE, .help = "Forward, or the way a flat gate faces"),
    FIELD("fz", NUMBER, forward.z, COORDINATE, .help = "Forward, or the way a flat gate faces"),
    FIELD("ux", NUMBER, up.x, COORDINATE, .help = "A rect's up vector"),
    FIELD("uy", NUMBER, up.y, COORDINATE, .help = "A rect's up vector"),
    FIELD("uz", NUMBER, up.z, COORDINATE, .help = "A rect's up vector"),
    FIELD("width", NUMBER, width, SIZE, .flags = WG_FIELD_AUTO,
          .help = "A rect's opening; twice the radius if left out"),
    FIELD("height", NUMBER, height, SIZE, .flags = WG_FIELD_AUTO,
          .help = "A rect's opening; twice the radius if left out"),
    FIELD("reached", BOOL, reached, LIVE, .help = "The player has taken it"),
    FIELD("missed", BOOL, missed, LIVE, .help = "The player has missed it"),
};
#undef OWNER

#define OWNER wg_track
static const char *const miss_rules[] = {"forward", "approach", NULL};
static const wg_track track_defaults = {.size = sizeof(OWNER), .sweep = true, .laps = 1};
static const wg_field track_fields[] = {
    FIELD("currentIndex", INTEGER, current_index, INDEX, LIVE, .help = "The active gate"),
    FIELD("totalCount", INTEGER, total_count, INDEX, LIVE,
          .help = "Gates in a lap; 0 is filled from the scene"),
    FIELD("completed", BOOL, completed, LIVE, .help = "The final gate has been taken"),
    FIELD("sweep", BOOL, sweep, .help = "Test the path between frames, not just its end"),
    FIELD("missRule", ENUM, miss_rule, .choices = miss_rules,
          .help = "Which way a sphere's miss plane faces"),
    FIELD("laps", INTEGER, laps, .min = 1, .max = 1e9, .help = "Laps in the race"),
};
#undef OWNER

#define TABLE(key, prefix, text)                                                                   \
    {                                                                                              \
        .name = (key), .help = (text), .size = sizeof prefix##_defaults,                           \
        .defaults = &prefix##_defaults, .fields = prefix##_fields,                                 \
        .field_count = sizeof prefix##_fields / sizeof(wg_field)                                   \
    }

const wg_table wg_components[WG_COMPONENT_COUNT] = {
    [WG_TRANSFORM] = TABLE("Transform6DOF", transform, "A pose. A ship's nose is its local +Z"),
    [WG_RENDERABLE] = TABLE("Renderable", renderable, "How to draw a ship or a waypoint"),
    [WG_MESH] = TABLE("MeshPrimitive", mesh, "A shape, which also gives a body its size"),
    [WG_PHYSICS] = TABLE("Physics", physics, "A body in the engine"),
    [WG_WALL] = TABLE("PinballWall", wall, "A wall on the table"),
    [WG_GATE] = TABLE("PinballGate", gate, "A one-way gate"),
    [WG_WAYPOINT] = TABLE("Waypoint", waypoint, "A gate of the track"),
    [WG_TRACK] = TABLE("WaypointTrack", track, "A racer's rules and progress"),
};
