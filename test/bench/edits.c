/* What an edit and the next frame cost, among many walls over among few. */
#include "bench.h"

#include <stdio.h>
#include <waygate/chipmunk.h>
#include <waygate/ode.h>

enum {
    EDITS = 200
};

static void set_wall(wg_world *world, wg_entity entity, double x, double z) {
    wg_wall wall = wg_wall_default();
    wall.points = (wg_vec2[]){{x, z}, {x + 2, z}};
    wall.point_count = 2;
    must(world, wg_set_wall(world, entity, &wall));
}

static void set_gate(wg_world *world, wg_entity entity, double z) {
    wg_gate gate = wg_gate_default();
    gate.from.z = gate.to.z = z;
    must(world, wg_set_gate(world, entity, &gate));
}

/* The walls come first, so that nothing is found early by luck. */
static wg_world *field_of_walls(const wg_backend *backend, int count) {
    wg_world *world = make_world(backend);
    for (int i = 0; i < count; i++) {
        int row = i / 300;
        set_wall(world, make_entity(world, NULL), 4.0 * (i % 300), 4.0 * row);
    }
    make_ball(world, (wg_vec3){1, 0.42, 2}, (wg_vec3){0});
    wg_entity gate;
    must(world, wg_entity_create(world, "Gate", &gate));
    set_gate(world, gate, 6);
    run_frame(world);
    return world;
}

static void add_and_remove_balls(wg_world *world) {
    for (int i = 0; i < EDITS; i++) {
        wg_entity ball = make_ball(world, (wg_vec3){5, 0.42, 2}, (wg_vec3){0});
        run_frame(world);
        must(world, wg_entity_remove(world, ball));
        run_frame(world);
    }
}

static void move_gate(wg_world *world) {
    for (int i = 0; i < EDITS; i++) {
        set_gate(world, wg_entity_find(world, "Gate"), 6 + 0.001 * i);
        run_frame(world);
    }
}

static void move_wall(wg_world *world) {
    for (int i = 0; i < EDITS; i++) {
        set_wall(world, wg_entity_at(world, 500), 9, 6 + 0.001 * i);
        run_frame(world);
    }
}

void bench_edits(void) {
    static const struct {
        const char *name;
        void (*run)(wg_world *);
    } edits[] = {{"A ball added and removed", add_and_remove_balls},
                 {"A gate moved", move_gate},
                 {"A wall moved", move_wall}};
    const wg_backend *backends[] = {wg_chipmunk_backend(), wg_ode_backend()};
    for (size_t i = 0; i < 2 * sizeof edits / sizeof *edits; i++) {
        const wg_backend *backend = backends[i % 2];
        char measure[80];
        (void)snprintf(measure, sizeof measure, "%s, 100,000 walls over 1,000, %s",
                       edits[i / 2].name, backend->name);
        report(measure,
               time_ratio(edits[i / 2].run, field_of_walls(backend, 100000),
                          field_of_walls(backend, 1000)),
               "x", AT_MOST, 2);
    }
}
