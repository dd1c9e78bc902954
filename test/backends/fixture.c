#include "conformance.h"

wg_world *world;

void open_world(void) {
    world = wg_world_create();
    ck_assert_ptr_nonnull(world);
    ok(wg_use_backend(world, backend));
}

void close_world(void) {
    wg_world_destroy(world);
}

static thing thing_at(wg_primitive primitive, wg_shape shape, wg_vec3 position) {
    thing what = {wg_mesh_default(), wg_physics_default()};
    what.mesh.primitive = primitive;
    what.mesh.position = position;
    what.physics.shape = shape;
    what.physics.friction = what.physics.restitution = 0;
    return what;
}

thing ball_at(double x, double z) {
    thing ball = thing_at(WG_PRIMITIVE_SPHERE, WG_SHAPE_SPHERE, (wg_vec3){x, LEVEL, z});
    ball.mesh.diameter = 2 * RADIUS;
    return ball;
}

thing box_at(double x, double z) {
    thing box = thing_at(WG_PRIMITIVE_BOX, WG_SHAPE_BOX, (wg_vec3){x, LEVEL, z});
    box.mesh.width = 2;
    box.mesh.height = box.mesh.depth = 2 * RADIUS;
    return box;
}

thing capsule_at(double x, double z) {
    thing capsule = thing_at(WG_PRIMITIVE_CAPSULE, WG_SHAPE_CAPSULE, (wg_vec3){x, LEVEL, z});
    capsule.mesh.radius = RADIUS;
    capsule.mesh.height = 2;
    capsule.mesh.rotation.z = acos(0);
    return capsule;
}

static wg_entity create(void) {
    wg_entity entity = WG_NO_ENTITY;
    ok(wg_entity_create(world, NULL, &entity));
    return entity;
}

wg_entity add(const thing *what) {
    wg_entity entity = create();
    if (what->physics.shape == WG_SHAPE_SPHERE && what->physics.motion_type == WG_DYNAMIC)
        ok(wg_add_tag(world, entity, "ball"));
    ok(wg_set_mesh(world, entity, &what->mesh));
    ok(wg_set_physics(world, entity, &what->physics));
    return entity;
}

wg_entity add_wall(wg_vec2 from, wg_vec2 to, double restitution, double friction) {
    wg_vec2 points[] = {from, to};
    wg_wall wall = wg_wall_default();
    wall.points = points;
    wall.point_count = 2;
    wall.height = 2 * LEVEL;
    wall.restitution = restitution;
    wall.friction = friction;
    wg_entity entity = create();
    ok(wg_set_wall(world, entity, &wall));
    return entity;
}

wg_entity add_gate(wg_balls balls) {
    wg_gate gate = wg_gate_default();
    gate.from.x = -3;
    gate.to.x = 3;
    gate.height = 2 * LEVEL;
    gate.balls = balls;
    wg_entity entity = create();
    ok(wg_set_gate(world, entity, &gate));
    return entity;
}

int run(int frames) {
    int passes = 0;
    for (int frame = 0; frame < frames; frame++)
        ok(wg_step(world, FRAME));
    for (wg_event event; wg_poll_event(world, &event, sizeof event);)
        passes += event.type == WG_EVENT_PASSED;
    return passes;
}

wg_motion motion(wg_entity entity) {
    wg_motion now;
    ok(wg_get_motion(world, entity, &now));
    return now;
}

double length(wg_vec3 vector) {
    return hypot(hypot(vector.x, vector.y), vector.z);
}

static bool same(wg_vec3 a, wg_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

bool same_motion(const wg_motion *a, const wg_motion *b) {
    wg_quat p = a->rotation, q = b->rotation;
    return same(a->position, b->position) && same(a->velocity, b->velocity) &&
           same(a->angular_velocity, b->angular_velocity) &&
           same((wg_vec3){p.x, p.y, p.z}, (wg_vec3){q.x, q.y, q.z}) && p.w == q.w;
}
