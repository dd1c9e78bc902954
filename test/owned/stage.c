#include "stage.h"

#include <string.h>

wg_vec3 upright(const wg_world *world, double x, double height, double across) {
    return wg_gravity(world).z != 0 ? v3(x, 0, -height) : v3(x, height, across);
}

double height_of(wg_world *world, wg_entity entity) {
    return v3_dot(motion_of(world, entity).position, upright(world, 0, 1, 0));
}

wg_world *new_stage(const wg_backend *backend) {
    wg_world *world = new_world(backend);
    ok(world, wg_set_gravity(world, backend->planar ? v3(0, 0, 9.81) : v3(0, -9.81, 0)));
    wg_entity floor = add_solid(world, WG_SHAPE_BOX, v3(200, 1, backend->planar ? 1 : 200),
                                upright(world, 0, -0.5, 0));
    edit(world, floor, physics, motion_type, WG_STATIC);
    return world;
}

wg_entity add_solid(wg_world *world, wg_shape shape, wg_vec3 size, wg_vec3 position) {
    wg_entity entity = new_entity(world, NULL, NULL);
    wg_mesh mesh = wg_mesh_default();
    mesh.width = size.x, mesh.height = size.y, mesh.depth = size.z;
    mesh.position = position;
    ok(world, wg_set_mesh(world, entity, &mesh));
    wg_physics physics = wg_physics_default();
    physics.shape = shape;
    ok(world, wg_set_physics(world, entity, &physics));
    return entity;
}

wg_entity add_polyline(wg_world *world, const wg_vec2 *points, size_t count, double restitution) {
    wg_entity entity = new_entity(world, NULL, NULL);
    wg_wall wall = wg_wall_default();
    wall.points = points;
    wall.point_count = count;
    wall.restitution = restitution;
    wall.friction = 0;
    ok(world, wg_set_wall(world, entity, &wall));
    return entity;
}

void load_text(wg_world *world, const char *scene) {
    ok(world, wg_load_memory(world, scene, strlen(scene), NULL));
}

int steps_in(wg_world *world, int frames) {
    uint64_t before = wg_engine_steps(world);
    run(world, frames, NULL);
    return (int)(wg_engine_steps(world) - before);
}
