#include "body/tables.h"

#include "body/mesh.h"

#include <waygate/internal/vec.h>

#define OWNER wg_transform
static const wg_transform transform_defaults = {.size = sizeof(OWNER), .rotation.w = 1};
static const wg_field transform_fields[] = {
    WG_FIELD("x", NUMBER, position.x, WG_COORDINATE, WG_LIVE, .help = "Position"),
    WG_FIELD("y", NUMBER, position.y, WG_COORDINATE, WG_LIVE, .help = "Position"),
    WG_FIELD("z", NUMBER, position.z, WG_COORDINATE, WG_LIVE, .help = "Position"),
    WG_FIELD("qx", NUMBER, rotation.x, WG_COORDINATE, WG_LIVE, .help = "Rotation, as a quaternion"),
    WG_FIELD("qy", NUMBER, rotation.y, WG_COORDINATE, WG_LIVE, .help = "Rotation, as a quaternion"),
    WG_FIELD("qz", NUMBER, rotation.z, WG_COORDINATE, WG_LIVE, .help = "Rotation, as a quaternion"),
    WG_FIELD("qw", NUMBER, rotation.w, WG_COORDINATE, WG_LIVE, .help = "Rotation, as a quaternion"),
};
#undef OWNER

static wg_status validate_transform(wg_context *context, const wg_node *node, const void *value) {
    const wg_transform *transform = value;
    if (quat_norm_squared(transform->rotation) < 1e-100)
        return WG_REFUSE(context, node,
                         "Transform6DOF.qw: found a zero quaternion, expected a rotation");
    return WG_OK;
}

const wg_table wg_transform_table = {
    .name = "Transform6DOF",
    .help = "A pose. A ship's nose is its local +Z",
    WG_TABLE_OF(transform),
    .validate = validate_transform,
};

#define OWNER wg_renderable
static const wg_renderable renderable_defaults = {
    .size = sizeof(OWNER), .shape = "", .scale = {1, 1, 1}, .color = {1, 1, 1}};
static const wg_field renderable_fields[] = {
    WG_FIELD("shape", TEXT, shape, .help = "\"waypoint\" is a ring; other text is the game's"),
    WG_FIELD("sx", NUMBER, scale.x, WG_COORDINATE, .help = "Scale"),
    WG_FIELD("sy", NUMBER, scale.y, WG_COORDINATE, .help = "Scale"),
    WG_FIELD("sz", NUMBER, scale.z, WG_COORDINATE, .help = "Scale"),
    WG_FIELD("r", NUMBER, color.r, WG_AMOUNT, WG_LIVE, .help = "Red"),
    WG_FIELD("g", NUMBER, color.g, WG_AMOUNT, WG_LIVE, .help = "Green"),
    WG_FIELD("b", NUMBER, color.b, WG_AMOUNT, WG_LIVE, .help = "Blue"),
    WG_FIELD("emissive", NUMBER, emissive, WG_AMOUNT, WG_LIVE, .help = "Glow"),
};
#undef OWNER

const wg_table wg_renderable_table = {
    .name = "Renderable",
    .help = "How to draw a ship or a waypoint",
    WG_TABLE_OF(renderable),
};

#define OWNER wg_mesh
static const char *const primitives[] = {"box",    "sphere", "cylinder", "capsule", "plane",
                                         "ground", "torus",  "disc",     NULL};
static const wg_mesh mesh_defaults = {.size = sizeof(OWNER),
                                      .width = 1,
                                      .height = 1,
                                      .depth = 1,
                                      .diameter = 1,
                                      .radius = 0.5,
                                      .color = {0.7, 0.7, 0.75},
                                      .diameter_top = WG_AUTO,
                                      .diameter_bottom = WG_AUTO};
static const wg_field mesh_fields[] = {
    WG_FIELD("primitive", ENUM, primitive, .choices = primitives, .help = "The mesh's shape"),
    WG_FIELD("pivotAtBottom", BOOL, pivot_at_bottom, .help = "Raises the body by half its height"),
    WG_FIELD("position", VEC3, position, WG_COORDINATE, WG_LIVE,
             .help = "Used without a Transform6DOF"),
    WG_FIELD("rotation", VEC3, rotation, WG_COORDINATE, WG_LIVE,
             .help = "Radians, applied as roll Z, pitch X, yaw Y"),
    WG_FIELD("width", NUMBER, width, WG_AMOUNT, .help = "Along X"),
    WG_FIELD("height", NUMBER, height, WG_AMOUNT, .help = "Along Y; a capsule's includes its caps"),
    WG_FIELD("depth", NUMBER, depth, WG_AMOUNT, .help = "Along Z"),
    WG_FIELD("diameter", NUMBER, diameter, WG_AMOUNT,
             .help = "Of a sphere, cylinder, torus or disc"),
    WG_FIELD("radius", NUMBER, radius, WG_AMOUNT, .help = "Of a capsule"),
    WG_FIELD("color", COLOR, color, WG_AMOUNT, .help = "Red, green and blue"),
    WG_FIELD("diameterTop", NUMBER, diameter_top, WG_AMOUNT, .flags = WG_FIELD_AUTO,
             .help = "Of a cylinder; its diameter if left out"),
    WG_FIELD("diameterBottom", NUMBER, diameter_bottom, WG_AMOUNT, .flags = WG_FIELD_AUTO,
             .help = "Of a cylinder; its diameter if left out"),
};
#undef OWNER

/* The table lets a size be 0 for the sake of scenes: see wg_mesh_fill_unused. */
static wg_status validate_mesh(wg_context *context, const wg_node *node, const void *value) {
    const wg_mesh *mesh = value;
    const struct {
        const char *name;
        double size;
    } sizes[] = {{"width", mesh->width},
                 {"height", mesh->height},
                 {"depth", mesh->depth},
                 {"diameter", mesh->diameter},
                 {"radius", mesh->radius},
                 {"diameterBottom", wg_mesh_extent(mesh).x}}; /* a cone needs one wide end */
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        if (sizes[i].size < 1e-6)
            return WG_REFUSE(context, node,
                             "MeshPrimitive.%s: found %g, expected a number from 1e-06 to 1e+09",
                             sizes[i].name, sizes[i].size);
    return WG_OK;
}

const wg_table wg_mesh_table = {
    .name = "MeshPrimitive",
    .help = "A shape, which also gives a body its size",
    WG_TABLE_OF(mesh),
    .validate = validate_mesh,
};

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
    WG_FIELD("shapeType", ENUM, shape, .choices = shapes, .help = "Fitted to the mesh's bounds"),
    WG_FIELD("motionType", ENUM, motion_type, .choices = motion_types, WG_LIVE,
             .help = "Static if left out while mass is 0"),
    WG_FIELD("mass", NUMBER, mass, WG_AMOUNT, .help = "At least 1e-9 for a dynamic body"),
    WG_FIELD("friction", NUMBER, friction, WG_SURFACE, .help = "Multiplied by the other surface's"),
    WG_FIELD("restitution", NUMBER, restitution, WG_SURFACE,
             .help = "Multiplied by the other surface's; above 1 is a bumper"),
    WG_FIELD("lockRotation", BOOL, lock_rotation, .help = "The body never turns"),
    WG_FIELD("autoCreate", BOOL, auto_create, .help = "False makes no body"),
    WG_FIELD("simulationHz", NUMBER, simulation_hz, .min = 1e-6, .max = 16384,
             .help = "The least engine step rate; the first one found counts"),
    WG_FIELD("velocity", VEC3, velocity, WG_COORDINATE, WG_LIVE, .help = "Units per second"),
    WG_FIELD("angularVelocity", VEC3, angular_velocity, WG_COORDINATE, WG_LIVE,
             .help = "Radians per second, in world axes"),
    WG_FIELD("linearDamping", NUMBER, linear_damping, WG_AMOUNT, .help = "Per second"),
    WG_FIELD("angularDamping", NUMBER, angular_damping, WG_AMOUNT, .help = "Per second"),
    WG_FIELD("freeY", BOOL, free_y, .help = "A ball does not keep its y, on a 3D backend"),
};
#undef OWNER

static wg_status validate_physics(wg_context *context, const wg_node *node, const void *value) {
    const wg_physics *physics = value;
    if (physics->motion_type == WG_DYNAMIC && physics->mass < 1e-9)
        return WG_REFUSE(context, node,
                         "Physics.mass: found %g, expected at least 1e-09 for a dynamic body",
                         physics->mass);
    return WG_OK;
}

const wg_table wg_physics_table = {
    .name = "Physics",
    .help = "A body in the engine",
    WG_TABLE_OF(physics),
    .validate = validate_physics,
};

#define OWNER wg_wall
static const wg_wall wall_defaults = {
    .size = sizeof(OWNER), .height = 1.2, .thickness = 0.1, .restitution = 0.5, .friction = 0.05};
static const wg_field wall_fields[] = {
    WG_FIELD("points", POINTS, points, WG_COORDINATE, .flags = WG_FIELD_REQUIRED,
             .help = "A polyline of two or more [x, z]"),
    WG_FIELD("height", NUMBER, height, WG_SIZE, .help = "It stands from y = 0"),
    WG_FIELD("thickness", NUMBER, thickness, WG_SIZE, .help = "Centred on the polyline"),
    WG_FIELD("restitution", NUMBER, restitution, WG_SURFACE, .help = "Above 1 is a bumper"),
    WG_FIELD("friction", NUMBER, friction, WG_SURFACE, .help = "Multiplied by the body's"),
};
#undef OWNER

static wg_status validate_wall(wg_context *context, const wg_node *node, const void *value) {
    const wg_wall *wall = value;
    if (!wall->points || wall->point_count < 2)
        return WG_REFUSE(context, node, "PinballWall.points: found %zu points, expected at least 2",
                         wall->points ? wall->point_count : 0);
    return WG_OK;
}

const wg_table wg_wall_table = {
    .name = "PinballWall",
    .help = "A wall on the table",
    WG_TABLE_OF(wall),
    .validate = validate_wall,
};
