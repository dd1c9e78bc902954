#include "edits.h"

#include "random.h"

#define BELOW(count) random_below(&self->random, count)
#define BETWEEN(low, high) random_between(&self->random, low, high)
#define ONE_IN(count) (BELOW(count) == 0)

static const char *const names[HOST_BODIES] = {"a", "b", "c", "d", "e", "f", "g", "h", "i", "j"};

/* Mostly in a crowd round the origin, and now and then at the edge of the world. */
static double coordinate(player *self, double reach) {
    if (ONE_IN(150))
        return ONE_IN(2) ? self->edge : -self->edge;
    return BETWEEN(-reach, reach);
}

static wg_vec3 position(player *self) {
    wg_vec3 at;
    at.x = coordinate(self, 2);
    at.y = ONE_IN(2) ? 0.42 : coordinate(self, 1);
    at.z = coordinate(self, 3);
    return at;
}

static wg_vec2 point(player *self) {
    wg_vec3 at = position(self);
    return (wg_vec2){at.x, at.z};
}

static wg_vec3 vector(player *self, double size) {
    wg_vec3 v;
    v.x = BETWEEN(-size, size);
    v.y = ONE_IN(3) ? BETWEEN(-size, size) : 0;
    v.z = BETWEEN(-size, size);
    return v;
}

static wg_quat rotation(player *self) {
    wg_vec3 axis = vector(self, 1);
    return ONE_IN(2) ? (wg_quat){0, axis.x, 0, 1} : (wg_quat){axis.x, axis.y, axis.z, 0.5};
}

/* The component as it is, or its defaults. */
#define READ(component)                                                                            \
    wg_##component component = wg_##component##_default();                                         \
    (void)wg_get_##component(self->world, entity, &(component))

/* Half of all writes leave a property as it was. */
#define MAYBE(property, value) ((property) = ONE_IN(2) ? (value) : (property))

static wg_status write_transform(player *self, wg_entity entity) {
    READ(transform);
    MAYBE(transform.position, position(self));
    MAYBE(transform.rotation, rotation(self));
    return wg_set_transform(self->world, entity, &transform);
}

static wg_status write_renderable(player *self, wg_entity entity) {
    READ(renderable);
    MAYBE(renderable.shape, "waypoint");
    return wg_set_renderable(self->world, entity, &renderable);
}

static wg_status write_mesh(player *self, wg_entity entity) {
    READ(mesh);
    MAYBE(mesh.primitive, (wg_primitive)BELOW(8));
    MAYBE(mesh.pivot_at_bottom, ONE_IN(2));
    MAYBE(mesh.position, position(self));
    MAYBE(mesh.rotation, vector(self, 3));
    MAYBE(mesh.diameter, BETWEEN(0.4, 1));
    MAYBE(mesh.height, ONE_IN(2) ? 1 : BETWEEN(0.4, 2));
    return wg_set_mesh(self->world, entity, &mesh);
}

static wg_status write_physics(player *self, wg_entity entity) {
    READ(physics);
    MAYBE(physics.shape, (wg_shape)BELOW(3));
    MAYBE(physics.motion_type, ONE_IN(2) ? WG_DYNAMIC : (wg_motion_type)BELOW(3));
    MAYBE(physics.lock_rotation, ONE_IN(5));
    MAYBE(physics.auto_create, !ONE_IN(8));
    MAYBE(physics.mass, BETWEEN(0.5, 20));
    MAYBE(physics.restitution, BETWEEN(0, 1));
    MAYBE(physics.simulation_hz, ONE_IN(4) ? 120 : 60);
    MAYBE(physics.velocity, vector(self, 15));
    MAYBE(physics.angular_velocity, vector(self, 3));
    MAYBE(physics.linear_damping, BETWEEN(0, 1));
    return wg_set_physics(self->world, entity, &physics);
}

static wg_status write_wall(player *self, wg_entity entity) {
    READ(wall);
    wg_vec2 points[3];
    for (int i = 0; i < 3; i++)
        points[i] = point(self);
    if (!wall.points || ONE_IN(2)) {
        wall.points = points;
        wall.point_count = 2 + (size_t)BELOW(2);
    }
    MAYBE(wall.height, BETWEEN(0.2, 2));
    return wg_set_wall(self->world, entity, &wall);
}

static wg_status write_gate(player *self, wg_entity entity) {
    READ(gate);
    if (ONE_IN(3)) {
        gate.from = point(self);
        gate.to = point(self);
        gate.pass_dir = point(self);
    }
    MAYBE(gate.balls, (wg_balls)BELOW(2));
    MAYBE(gate.rule, (wg_rule)BELOW(2));
    MAYBE(gate.carrier,
          ONE_IN(2) ? wg_entity_find(self->world, names[BELOW(HOST_BODIES)]) : WG_NO_ENTITY);
    MAYBE(gate.solid, ONE_IN(2));
    MAYBE(gate.held_open, ONE_IN(4));
    return wg_set_gate(self->world, entity, &gate);
}

static wg_status write_waypoint(player *self, wg_entity entity) {
    READ(waypoint);
    MAYBE(waypoint.index, BELOW(3));
    MAYBE(waypoint.shape, (wg_waypoint_shape)BELOW(3));
    waypoint.radius = BETWEEN(0.5, 3);
    return wg_set_waypoint(self->world, entity, &waypoint);
}

static wg_status write_track(player *self, wg_entity entity) {
    READ(track);
    MAYBE(track.laps, 1 + BELOW(4));
    MAYBE(track.miss_rule, (wg_miss_rule)BELOW(2));
    if (ONE_IN(4))
        track.current_index = BELOW(3);
    return wg_set_track(self->world, entity, &track);
}

static wg_status frame(player *self) {
    double seconds = ONE_IN(2) ? 1.0 / 60 : BETWEEN(0.001, 0.1);
    if (self->game && !self->locked)
        host_step(self->game, seconds);
    return self->game ? wg_update(self->world, seconds) : wg_step(self->world, seconds);
}

static wg_status move(player *self, wg_entity entity) {
    wg_vec3 to = position(self);
    wg_quat turn = rotation(self);
    const wg_quat *turned = ONE_IN(2) ? &turn : NULL;
    return (ONE_IN(2) ? wg_move : wg_teleport)(self->world, entity, to, turned);
}

/* A snapshot holds the poses of these. */
static bool is_in_play(player *self, wg_entity entity) {
    READ(physics);
    return wg_has_tag(self->world, entity, "ball") ||
           wg_has_component(self->world, entity, WG_TRACK) ||
           (wg_has_component(self->world, entity, WG_PHYSICS) && physics.auto_create &&
            physics.motion_type != WG_STATIC);
}

wg_status random_play(player *self) {
    wg_world *world = self->world;
    wg_entity entity = wg_entity_find(world, names[BELOW(HOST_BODIES)]);
    switch (BELOW(14)) {
    case 0:
    case 1:
        return is_in_play(self, entity) ? move(self, entity) : WG_OK;
    case 2:
        return wg_set_velocity(world, entity, vector(self, 30));
    case 3:
        return wg_apply_force(world, entity, vector(self, 100));
    case 4:
        return wg_apply_torque(world, entity, vector(self, 5));
    case 5:
        return wg_gate_hold_open(world, entity, ONE_IN(3));
    case 6:
        return ONE_IN(4) ? wg_reset_race(world) : wg_respawn(world, entity);
    case 7:
        return wg_set_gravity(world, vector(self, 10));
    case 8:
        return wg_gate_let_through(world, entity, wg_entity_find(world, names[BELOW(HOST_BODIES)]));
    default:
        return frame(self);
    }
}

/* The game frees a body as soon as waygate has let go of it. */
static wg_status let_go(player *self, int number, wg_status status) {
    if (status == WG_OK && self->game)
        host_free_body(self->game, number);
    return status;
}

static wg_status change_engine(player *self, int number, wg_entity entity) {
    if (self->game && (self->locked || ONE_IN(3)))
        return let_go(self, number, wg_unbind(self->world, entity));
    if (self->game) {
        wg_vec3 at = vector(self, 2);
        return host_bind(self->game, number, entity, at, BETWEEN(0.2, 0.5));
    }
    if (!ONE_IN(6))
        return WG_OK;
    const wg_backend *backend = ONE_IN(5) ? NULL : backend_at(BELOW(2));
    wg_status status = wg_use_backend(self->world, backend);
    if (status == WG_OK)
        self->backend = backend;
    return status;
}

wg_status random_edit(player *self) {
    static wg_status (*const writers[])(player *, wg_entity) = {
        write_transform, write_transform, write_renderable, write_mesh,
        write_mesh,      write_physics,   write_physics,    write_wall,
        write_gate,      write_waypoint,  write_track};
    static const char *const tags[] = {"ball", "ball", "player", "racer", "other"};
    wg_world *world = self->world;
    int number = BELOW(HOST_BODIES);
    wg_entity entity = wg_entity_find(world, names[number]);
    if (!entity)
        return wg_entity_create(world, names[number], &entity);

    switch (BELOW(20)) {
    case 0:
        return ONE_IN(2) ? let_go(self, number, wg_entity_remove(world, entity))
                         : wg_remove_tag(world, entity, tags[BELOW(COUNT(tags))]);
    case 1:
    case 2:
        return wg_add_tag(world, entity, tags[BELOW(COUNT(tags))]);
    case 3:
    case 4:
        return wg_remove_component(world, entity, (wg_component)BELOW(WG_TRACK + 1));
    case 5:
        return move(self, entity);
    case 6:
        return change_engine(self, number, entity);
    case 7:
        return ONE_IN(2) ? wg_set_clock(world, 7, BETWEEN(-5, 100))
                         : wg_set_max_speed(world, BETWEEN(5, 100));
    default:
        return ONE_IN(2) ? writers[BELOW(COUNT(writers))](self, entity) : random_play(self);
    }
}
