/* How a table's frame grows with its gates and its balls. */
#include "bench.h"
#include "random.h"

#include <stdio.h>
#include <waygate/chipmunk.h>
#include <waygate/ode.h>

static const wg_backend *(*const backends[])(void) = {wg_chipmunk_backend, wg_ode_backend};

typedef enum layout {
    IN_A_ROW,
    IN_A_GRID,
    AT_RANDOM
} layout;

/* The ball is launched through the first gate, and falls back onto it. */
static wg_world *table_of_gates(const wg_backend *backend, layout arrangement, int count) {
    wg_world *world = make_world(backend);
    make_ball(world, (wg_vec3){0}, (wg_vec3){0});
    must(world, wg_set_gravity(world, (wg_vec3){0, 0, 14}));
    int columns = arrangement == IN_A_ROW ? count : (int)ceil(sqrt(count));
    uint64_t random = 1;
    for (int i = 0; i < count; i++) {
        int row = i / columns;
        wg_vec2 at = {12.0 * (i % columns), -12.0 * row};
        double angle = arrangement == AT_RANDOM && i ? random_between(&random, 0, 6.28) : 0;
        wg_gate gate = wg_gate_default();
        gate.from = (wg_vec2){at.x - cos(angle), at.z - sin(angle)};
        gate.to = (wg_vec2){at.x + cos(angle), at.z + sin(angle)};
        gate.pass_dir = (wg_vec2){sin(angle), -cos(angle)};
        must(world, wg_set_gate(world, make_entity(world, NULL), &gate));
    }
    return world;
}

static void launch_balls(wg_world *world) {
    wg_entity ball = wg_entity_at(world, 0);
    for (int shot = 0; shot < 30; shot++) {
        must(world, wg_teleport(world, ball, (wg_vec3){0, 0.42, 3}, NULL));
        must(world, wg_set_velocity(world, ball, (wg_vec3){0.2, 0, -16}));
        for (int frame = 0; frame < 180; frame++)
            run_frame(world);
    }
}

void bench_gates(void) {
    static const char *const names[] = {"in a row", "in a grid", "at all angles"};
    for (int i = 0; i < 2; i++)
        for (layout arrangement = IN_A_ROW; arrangement <= AT_RANDOM; arrangement++) {
            char measure[80];
            (void)snprintf(measure, sizeof measure, "One ball, 1,000 gates over 10, %s, %s",
                           names[arrangement], backends[i]()->name);
            report(measure,
                   time_ratio(launch_balls, table_of_gates(backends[i](), arrangement, 1000),
                              table_of_gates(backends[i](), arrangement, 10)),
                   "x", AT_MOST, 3);
        }
}

/* Balls drift side by side, towards a multiball gate as wide as they are. */
static wg_world *table_of_balls(const wg_backend *backend, int count) {
    wg_world *world = make_world(backend);
    int columns = (int)ceil(sqrt(count));
    for (int i = 0; i < count; i++) {
        int row = i / columns;
        make_ball(world, (wg_vec3){3.0 * (i % columns), 0.42, 500 + 3.0 * row},
                  (wg_vec3){0, 0, -10});
    }
    wg_gate gate = wg_gate_default();
    gate.to.x = 3.0 * columns;
    gate.balls = WG_BALLS_EACH;
    must(world, wg_set_gate(world, make_entity(world, NULL), &gate));
    return world;
}

static void run_64_frames(wg_world *world) {
    for (int frame = 0; frame < 64; frame++)
        run_frame(world);
}

void bench_balls(void) {
    for (int i = 0; i < 2; i++) {
        char measure[80];
        (void)snprintf(measure, sizeof measure, "Cost per ball, 1,000 over 100, %s",
                       backends[i]()->name);
        report(measure,
               time_ratio(run_64_frames, table_of_balls(backends[i](), 1000),
                          table_of_balls(backends[i](), 100)) /
                   10,
               "x", AT_MOST, 1.5);
    }
}
