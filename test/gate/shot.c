/* The table is a lane that opens, through the gate, into a wider room. It is closed, so a ball that
 * has passed can only get back by a leak. The judge sits between the world and the backend, and so
 * sees every ball at every engine step. */
#include "shot.h"

#include "base/error.h"

#include "random.h"

#include <waygate/internal/vec.h>

enum {
    MOST_BALLS = 6,
    CORNERS = 8
};

typedef struct ball {
    wg_entity id;
    double radius; /* that holds all of it */
    double mass, inertia;
    wg_motion seen;
    bool alone_at_gate; /* as the last step began */
    bool past, shut;
    int passes;
} ball;

typedef struct shot {
    uint64_t random;
    wg_vec3 origin, along, forward, gravity;
    wg_vec2 corners[CORNERS]; /* x along the gate from its middle, z past it */
    double half_width, reach, thickness;
    bool bumpers;
    ball balls[MOST_BALLS];
    int ball_count, next_ball;
    double step_seconds;
    const wg_backend *backend;
    tally faults;
} shot;

static _Thread_local shot *watched;

static double between(shot *s, double low, double high) {
    return random_between(&s->random, low, high);
}

static bool one_in(shot *s, int count) {
    return random_below(&s->random, count) == 0;
}

static wg_vec3 to_world(const shot *s, double along, double side) {
    return v3_madd(v3_madd(s->origin, s->along, along), s->forward, side);
}

static wg_vec2 to_table(const shot *s, wg_vec3 point) {
    wg_vec3 offset = v3_sub(point, s->origin);
    return (wg_vec2){v3_dot(offset, s->along), v3_dot(offset, s->forward)};
}

static wg_vec2 flat(wg_vec3 point) {
    return (wg_vec2){point.x, point.z};
}

static bool on_table(const shot *s, wg_vec2 at) {
    bool in_lane = fabs(at.x) < s->half_width && at.z > s->corners[0].z;
    return at.z < s->corners[3].z && (in_lane || (fabs(at.x) < s->corners[4].x && at.z > 0));
}

static void judge(shot *s, ball *b, const wg_motion *now) {
    wg_vec2 at = to_table(s, now->position);
    s->faults.wall_leaks |= !on_table(s, at);
    s->faults.gate_leaks |= b->shut && at.z < 0;
    b->past |= at.z > s->reach * (1 - 1e-6);
    b->shut |= at.z > s->reach * (1 + 1e-6) && fabs(at.x) < s->half_width + s->reach * (1 - 1e-6);

    /* With nothing else near, only gravity may have acted on a ball in the opening. */
    wg_vec3 free_flight = v3_madd(b->seen.velocity, s->gravity, s->step_seconds);
    double speed = v3_length(free_flight);
    if (b->alone_at_gate && speed < 4999)
        s->faults.stopped |= v3_length(v3_sub(now->velocity, free_flight)) > 1e-5 * (speed + 1);
    b->alone_at_gate = false;
    b->seen = *now;
}

static void spy_set_motion(void *engine, void *body, const wg_motion *motion) {
    judge(watched, &watched->balls[watched->next_ball++], motion);
    watched->backend->set_motion(engine, body, motion);
}

static bool spy_step(void *engine, double seconds, const wg_pair *pairs, size_t count) {
    shot *s = watched;
    s->next_ball = 0;
    s->step_seconds = seconds;
    for (ball *b = s->balls; b < s->balls + s->ball_count; b++) {
        wg_vec2 at = to_table(s, b->seen.position);
        b->alone_at_gate = !b->past && fabs(at.z) < 2 * b->radius + s->thickness &&
                           fabs(at.x) + 1.01 * b->radius + s->thickness / 2 < s->half_width;
        for (const ball *other = s->balls; other < s->balls + s->ball_count; other++)
            if (other != b && v3_length(v3_sub(b->seen.position, other->seen.position)) <
                                  1.01 * (b->radius + other->radius))
                b->alone_at_gate = false;
    }
    return s->backend->step(engine, seconds, pairs, count);
}

static double restitution(shot *s) {
    return one_in(s, 5) ? 1 : one_in(s, 8) ? 0 : between(s, 0, 1);
}

static wg_status build_table(shot *s, wg_world *world) {
    double angle = between(s, 0, 2 * WG_PI);
    double r = s->reach = random_magnitude(&s->random, 0.1, 2);
    s->origin = v3(between(s, -50, 50), 0, between(s, -50, 50));
    s->along = v3(cos(angle), 0, sin(angle));
    s->forward = v3(-sin(angle), 0, cos(angle));
    s->thickness = r * between(s, 0.05, 0.5);
    s->bumpers = one_in(s, 20);
    double lane = s->half_width = r * between(s, 1.5, 5);
    double room = lane + r * between(s, 0.1, 12);
    double back = -r * between(s, 20, 40);
    double depth = r * (2.4 * s->ball_count + random_magnitude(&s->random, 1.2, 40));
    const wg_vec2 corners[CORNERS] = {{-lane, back}, {-lane, 0}, {-room, 0}, {-room, depth},
                                      {room, depth}, {room, 0},  {lane, 0},  {lane, back}};
    wg_vec2 points[CORNERS + 1];
    for (int i = 0; i <= CORNERS; i++) {
        s->corners[i % CORNERS] = corners[i % CORNERS];
        points[i] = flat(to_world(s, corners[i % CORNERS].x, corners[i % CORNERS].z));
    }
    if (!one_in(s, 5))
        s->gravity = v3_scale(v3_madd(s->forward, s->along, between(s, -0.5, 0.5)),
                              -random_magnitude(&s->random, 1, 50));
    WG_TRY(wg_set_gravity(world, s->gravity));

    wg_wall wall = wg_wall_default();
    wall.points = points;
    wall.point_count = CORNERS + 1;
    wall.height = 3 * r;
    wall.thickness = s->thickness;
    wall.restitution = s->bumpers ? between(s, 1, 1.3) : restitution(s);
    wall.friction = between(s, 0, 0.5);
    wg_gate gate = wg_gate_default();
    WG_TRY(wg_gate_scale(&gate, r));
    bool swapped = one_in(s, 2);
    gate.from = points[swapped ? 6 : 1];
    gate.to = points[swapped ? 1 : 6];
    gate.pass_dir = flat(v3_madd(s->forward, s->along, between(s, -2, 2)));
    gate.thickness = s->thickness;
    gate.restitution = restitution(s);
    gate.balls = s->ball_count > 1 || one_in(s, 2) ? WG_BALLS_EACH : WG_BALLS_FIRST;
    wg_entity table;
    WG_TRY(wg_entity_create(world, "Table", &table));
    WG_TRY(wg_set_wall(world, table, &wall));
    return wg_set_gate(world, table, &gate);
}

/* Balls start in a row, some before the gate and some past it, and most head for it. */
static wg_status add_ball(shot *s, wg_world *world, ball *b, int row, double speed) {
    bool cube = one_in(s, 20);
    b->radius = s->reach * (one_in(s, 2) ? 1 : between(s, 0.6, 1));
    b->mass = one_in(s, 2) ? random_magnitude(&s->random, 1, 100) : one_in(s, 2) ? 1 : 100;
    double edge = 2 * b->radius / sqrt(3);
    b->inertia = b->mass * (cube ? edge * edge / 6 : 0.4 * b->radius * b->radius);

    double room = s->half_width - s->thickness / 2 - b->radius;
    wg_mesh mesh = wg_mesh_default();
    mesh.primitive = cube ? WG_PRIMITIVE_BOX : WG_PRIMITIVE_SPHERE;
    mesh.diameter = 2 * b->radius;
    mesh.width = mesh.height = mesh.depth = edge;
    mesh.position = to_world(s, between(s, -room, room), s->reach * (1.3 + 2.3 * row));
    mesh.position.y = b->radius;
    wg_physics physics = wg_physics_default();
    physics.shape = cube ? WG_SHAPE_BOX : WG_SHAPE_SPHERE;
    physics.mass = b->mass;
    physics.restitution = restitution(s);
    physics.friction = between(s, 0, 0.5);
    physics.simulation_hz = 10; /* leaves the choice of steps to the speeds */
    double aim =
        (row < 0 ? 0 : WG_PI) + (one_in(s, 2) ? between(s, -0.05, 0.05) : between(s, -2, 2));
    physics.velocity = v3_scale(v3_madd(v3_scale(s->forward, cos(aim)), s->along, sin(aim)), speed);

    WG_TRY(wg_entity_create(world, NULL, &b->id));
    WG_TRY(wg_add_tag(world, b->id, "ball"));
    WG_TRY(wg_set_mesh(world, b->id, &mesh));
    return wg_set_physics(world, b->id, &physics);
}

/* Judges the end of a frame, and gives the energy. */
static double look(shot *s, wg_world *world) {
    double lowest = INFINITY;
    for (int i = 0; i < CORNERS; i++)
        lowest = lesser(lowest, -v3_dot(s->gravity, to_world(s, s->corners[i].x, s->corners[i].z)));
    double energy = 0;
    for (ball *b = s->balls; b < s->balls + s->ball_count; b++) {
        wg_motion now;
        s->faults.errors |= wg_get_motion(world, b->id, &now) != WG_OK;
        judge(s, b, &now);
        energy += b->mass * (v3_dot(now.velocity, now.velocity) / 2 -
                             v3_dot(s->gravity, now.position) - lowest) +
                  b->inertia * v3_dot(now.angular_velocity, now.angular_velocity) / 2;
    }
    return energy;
}

static void count_passes(shot *s, wg_world *world) {
    for (wg_event event; wg_poll_event(world, &event, sizeof event); s->faults.passes++)
        for (int i = 0; i < s->ball_count; i++)
            s->balls[i].passes += s->balls[i].id == event.ball;
    for (ball *b = s->balls; b < s->balls + s->ball_count; b++) {
        s->faults.lost |= b->shut && !b->passes;
        s->faults.early |= b->passes && !b->past;
        s->faults.doubled |= b->passes > 1;
        b->shut |= b->passes > 0;
    }
}

static wg_status play(shot *s, wg_world *world) {
    s->ball_count = 1 + random_below(&s->random, MOST_BALLS);
    WG_TRY(build_table(s, world));
    int before_gate = random_below(&s->random, s->ball_count + 1);
    double fastest = 0;
    for (int i = 0; i < s->ball_count; i++) {
        double speed = one_in(s, 30) ? 5000 : random_magnitude(&s->random, 0.2, 5000);
        fastest = greater(fastest, speed);
        WG_TRY(add_ball(s, world, &s->balls[i], i < before_gate ? -1 - i : i - before_gate, speed));
    }
    double frame = 1 / random_magnitude(&s->random, 10, 1000);
    bool uneven = one_in(s, 2);
    /* Most shots end once the fastest ball has had time to cross the table a few times. */
    double duration = one_in(s, 200) && !s->bumpers
                          ? 10
                          : lesser(lesser(200 * s->reach / fastest, 150 * frame), 10);

    double start_energy = look(s, world);
    do {
        WG_TRY(wg_step(world, uneven ? clamp(frame * between(s, 0.1, 2), 1e-4, 0.1) : frame));
        double gain = look(s, world) / start_energy - 1;
        count_passes(s, world);
        if (!s->bumpers)
            s->faults.worst_gain = greater(s->faults.worst_gain, gain);
    } while (wg_time(world) < duration);
    s->faults.gained = !(s->faults.worst_gain <= 0.02);
    return WG_OK;
}

const char *shoot(const wg_backend *backend, uint64_t seed, tally *total) {
    shot s = {.random = seed, .backend = backend};
    wg_backend spy = *backend;
    spy.set_motion = spy_set_motion;
    spy.step = spy_step;
    watched = &s;
    wg_world *world = wg_world_create();
    if (wg_use_backend(world, &spy) != WG_OK || play(&s, world) != WG_OK)
        s.faults.errors = 1;
    total->engine_steps += (long)wg_engine_steps(world);
    wg_world_destroy(world);
    watched = NULL;

    total->shots++;
    total->passes += s.faults.passes;
    total->worst_gain = greater(total->worst_gain, s.faults.worst_gain);
    const char *first = NULL;
#define ADD(fault, name)                                                                           \
    total->fault += s.faults.fault;                                                                \
    first = !first && s.faults.fault ? (name) : first
    ADD(errors, "an error");
    ADD(gate_leaks, "a ball back through the shut gate");
    ADD(wall_leaks, "a ball through a wall");
    ADD(stopped, "a ball stopped going the allowed way");
    ADD(lost, "a pass lost");
    ADD(doubled, "a pass doubled");
    ADD(early, "a pass by a ball that was never past");
    ADD(gained, "energy gained");
    return first;
}
