/* bench [NAME...] */
#include "allocations.h"
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double cpu_time(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

double wall_time(void) {
    return read_clock(CLOCK_MONOTONIC);
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, ascending);
    return values[count / 2];
}

void report(const char *measure, double value, const char *unit, bound kind, double target) {
    bool met = kind == AT_MOST ? value <= target : value >= target;
    printf("%-60s %7.2f%-6s %s %g: %s\n", measure, value, unit,
           kind == AT_MOST ? "at most" : "at least", target, met ? "met" : "MISSED");
    (void)fflush(stdout);
}

void must(wg_world *world, wg_status status) {
    if (status == WG_OK)
        return;
    (void)fprintf(stderr, "bench: %s\n", wg_error(world));
    exit(EXIT_FAILURE);
}

wg_world *make_world(const wg_backend *backend) {
    wg_world *world = wg_world_create_with(&counting_allocator);
    must(world, wg_use_backend(world, backend));
    return world;
}

wg_entity make_entity(wg_world *world, const char *tag) {
    wg_entity entity = WG_NO_ENTITY;
    must(world, wg_entity_create(world, NULL, &entity));
    if (tag)
        must(world, wg_add_tag(world, entity, tag));
    return entity;
}

wg_entity make_ball(wg_world *world, wg_vec3 position, wg_vec3 velocity) {
    wg_entity ball = make_entity(world, "ball");
    wg_mesh mesh = wg_mesh_default();
    mesh.primitive = WG_PRIMITIVE_SPHERE;
    mesh.diameter = 0.84;
    mesh.position = position;
    must(world, wg_set_mesh(world, ball, &mesh));
    wg_physics physics = wg_physics_default();
    physics.restitution = 0.9;
    physics.friction = 0;
    physics.velocity = velocity;
    must(world, wg_set_physics(world, ball, &physics));
    return ball;
}

void run_frame(wg_world *world) {
    must(world, wg_step(world, FRAME));
    wg_event event;
    while (wg_poll_event(world, &event, sizeof event))
        continue;
}

double time_ratio(void (*run)(wg_world *), wg_world *large, wg_world *small) {
    double ratios[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        double start = cpu_time();
        run(large);
        double middle = cpu_time();
        run(small);
        ratios[round] = (middle - start) / (cpu_time() - middle);
    }
    wg_world_destroy(large);
    wg_world_destroy(small);
    return median(ratios, ROUNDS);
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } benches[] = {
        {"table", bench_table},       {"ships", bench_ships},         {"track", bench_track},
        {"gates", bench_gates},       {"balls", bench_balls},         {"ordinary", bench_ordinary},
        {"edits", bench_edits},       {"platforms", bench_platforms}, {"threads", bench_threads},
        {"snapshot", bench_snapshot}, {"recording", bench_recording}, {"memory", bench_memory}};
    int ran = 0;
    for (size_t i = 0; i < sizeof benches / sizeof *benches; i++) {
        bool wanted = argc == 1;
        for (int arg = 1; arg < argc; arg++)
            wanted |= strcmp(argv[arg], benches[i].name) == 0;
        if (wanted)
            benches[i].run();
        ran += wanted;
    }
    if (ran >= argc - 1)
        return EXIT_SUCCESS;
    (void)fputs("usage: bench [NAME]...\nnames:", stderr);
    for (size_t i = 0; i < sizeof benches / sizeof *benches; i++)
        (void)fprintf(stderr, " %s", benches[i].name);
    (void)fputc('\n', stderr);
    return 2;
}
