#include "table.h"

wg_entity add_gate(wg_world *world, const char *name, wg_balls balls) {
    wg_entity entity = new_entity(world, name, NULL);
    wg_gate gate = wg_gate_default();
    gate.balls = balls;
    ok(world, wg_set_gate(world, entity, &gate));
    return entity;
}

wg_entity add_wall(wg_world *world, wg_vec2 from, wg_vec2 to, double restitution) {
    wg_entity entity = new_entity(world, NULL, NULL);
    wg_wall wall = wg_wall_default();
    wall.points = (wg_vec2[]){from, to};
    wall.point_count = 2;
    wall.restitution = restitution;
    ok(world, wg_set_wall(world, entity, &wall));
    return entity;
}

wg_entity add_ball(wg_world *world, double x, double side, double speed) {
    wg_entity entity = new_entity(world, NULL, "ball");
    wg_mesh mesh = wg_mesh_default();
    mesh.primitive = WG_PRIMITIVE_SPHERE;
    mesh.diameter = 2 * RADIUS;
    mesh.position = (wg_vec3){x, RADIUS, -side};
    ok(world, wg_set_mesh(world, entity, &mesh));
    wg_physics physics = wg_physics_default();
    physics.friction = 0;
    physics.restitution = 0.9;
    physics.velocity.z = -speed;
    ok(world, wg_set_physics(world, entity, &physics));
    return entity;
}

void relaunch(wg_world *world, wg_entity ball, double x, double side, double speed) {
    ok(world, wg_teleport(world, ball, (wg_vec3){x, RADIUS, -side}, NULL));
    ok(world, wg_set_velocity(world, ball, (wg_vec3){0, 0, -speed}));
}

int run(wg_world *world, int frames, wg_event *last) {
    int count = 0;
    for (int frame = 0; frame < frames; frame++) {
        ok(world, wg_step(world, FRAME));
        for (wg_event event; wg_poll_event(world, last ? last : &event, sizeof event);)
            count++;
    }
    return count;
}

double side_of(wg_world *world, wg_entity ball) {
    return -motion_of(world, ball).position.z;
}

double speed_of(wg_world *world, wg_entity ball) {
    return -motion_of(world, ball).velocity.z;
}

bool is_shut(wg_world *world, wg_entity gate, wg_entity ball) {
    bool shut = false;
    ok(world, wg_get_latch(world, gate, ball, &shut));
    return shut;
}

wg_flap flap_of(wg_world *world, wg_entity gate) {
    wg_flap flap;
    ok(world, wg_get_flap(world, gate, &flap, sizeof flap));
    return flap;
}
