/* Towers, piles, rooms and thin things, over the bare engine. */
#include "ordinary.h"

#include "bench.h"
#include "random.h"

#include <stdio.h>
#include <waygate/chipmunk.h>
#include <waygate/ode.h>

static wg_vec3 upright(const scene *plan, double x, double height, double across) {
    return plan->planar ? (wg_vec3){x, 0, -height} : (wg_vec3){x, height, across};
}

static piece *add(scene *plan, wg_shape shape, wg_vec3 size, wg_vec3 position) {
    plan->pieces[plan->count] = (piece){
        .shape = shape, .size = size, .position = position, .friction = 0.5, .restitution = 0.5};
    return &plan->pieces[plan->count++];
}

static void add_slab(scene *plan, wg_vec3 size, wg_vec3 position) {
    add(plan, WG_SHAPE_BOX, plan->planar ? (wg_vec3){size.x, 1, size.y} : size,
        upright(plan, position.x, position.y, position.z))
        ->fixed = true;
}

static void add_floor(scene *plan) {
    plan->gravity = upright(plan, 0, -9.81, 0);
    add_slab(plan, (wg_vec3){200, 1, 200}, (wg_vec3){0, -0.5, 0});
}

static void tower(scene *plan, int count) {
    add_floor(plan);
    for (int i = 0; i < count; i++)
        add(plan, WG_SHAPE_BOX, (wg_vec3){1, 1, 1}, upright(plan, 0, i + 0.5, 0));
}

/* In a bin, about as deep as it is wide. */
static void pile(scene *plan, int count) {
    add_floor(plan);
    int columns = (int)ceil(plan->planar ? sqrt(count) : cbrt(count));
    int rows = plan->planar ? 1 : columns;
    for (int side = 0; side < 2; side++) {
        double at = side * (columns + 1) - 1;
        add_slab(plan, (wg_vec3){1, 100, 100}, (wg_vec3){at, 50, 0});
        if (!plan->planar)
            add_slab(plan, (wg_vec3){100, 100, 1}, (wg_vec3){0, 50, at});
    }
    uint64_t random = 1;
    for (int i = 0; i < count; i++) {
        int layer = i / columns / rows;
        double x = i % columns + random_between(&random, -0.07, 0.07);
        double across = i / columns % rows + random_between(&random, -0.07, 0.07);
        add(plan, WG_SHAPE_SPHERE, (wg_vec3){0.84, 0.84, 0.84},
            upright(plan, x, 0.5 + layer, across));
    }
}

/* Elastic balls on a table without gravity, three units apart, at up to 10 units/s each way. */
static void room(scene *plan, int count) {
    int columns = (int)ceil(sqrt(count));
    double width = 3.0 * columns;
    for (int side = 0; side < 2; side++) {
        add(plan, WG_SHAPE_BOX, (wg_vec3){1, 4, width}, (wg_vec3){side * width, 0, width / 2})
            ->fixed = true;
        add(plan, WG_SHAPE_BOX, (wg_vec3){width, 4, 1}, (wg_vec3){width / 2, 0, side * width})
            ->fixed = true;
    }
    uint64_t random = 1;
    for (int i = 0; i < count; i++) {
        int row = i / columns;
        piece *ball = add(plan, WG_SHAPE_SPHERE, (wg_vec3){0.84, 0.84, 0.84},
                          (wg_vec3){1.5 + 3 * (i % columns), 0.42, 1.5 + 3 * row});
        ball->velocity.x = random_between(&random, -10, 10);
        ball->velocity.z = random_between(&random, -10, 10);
    }
    for (int i = 0; i < plan->count; i++) {
        plan->pieces[i].friction = 0;
        plan->pieces[i].restitution = 1;
    }
}

/* Onto each other, at all angles. */
static void drop(scene *plan, int count, wg_shape shape, wg_vec3 size, double spacing) {
    add_floor(plan);
    uint64_t random = 1;
    for (int i = 0; i < count; i++) {
        double x = random_between(&random, -1, 1);
        piece *thing = add(plan, shape, size,
                           upright(plan, x, 1 + spacing * i, random_between(&random, -1, 1)));
        thing->yaw = random_between(&random, 0, 3);
        thing->pitch = plan->planar ? 0 : random_between(&random, 0, 3);
    }
}

static void tiles(scene *plan, int count) {
    drop(plan, count, WG_SHAPE_BOX, (wg_vec3){1, 1, 0.02}, 1);
}

static void rods(scene *plan, int count) {
    drop(plan, count, WG_SHAPE_CAPSULE, (wg_vec3){0.02, 1.5, 0.02}, 0.5);
}

static void *create(const scene *plan) {
    wg_world *world = make_world(plan->planar ? wg_chipmunk_backend() : wg_ode_backend());
    must(world, wg_set_gravity(world, plan->gravity));
    for (const piece *part = plan->pieces; part < plan->pieces + plan->count; part++) {
        wg_entity entity = make_entity(world, part->shape == WG_SHAPE_SPHERE ? "ball" : NULL);
        wg_mesh mesh = wg_mesh_default();
        mesh.width = part->size.x, mesh.height = part->size.y, mesh.depth = part->size.z;
        mesh.position = part->position;
        mesh.rotation = (wg_vec3){part->pitch, part->yaw, 0};
        must(world, wg_set_mesh(world, entity, &mesh));
        wg_physics physics = wg_physics_default();
        physics.shape = part->shape;
        physics.motion_type = part->fixed ? WG_STATIC : WG_DYNAMIC;
        physics.velocity = part->velocity;
        physics.friction = part->friction;
        physics.restitution = part->restitution;
        must(world, wg_set_physics(world, entity, &physics));
    }
    must(world, wg_check(world));
    return world;
}

typedef struct trial {
    const char *name;
    void (*lay_out)(scene *plan, int count);
    int count, frames, rounds;
    double most[2]; /* over Chipmunk2D and over ODE */
} trial;

/* Plays the scene from its start on both sides, a frame each. Gives waygate's time over the bare
 * engine's. */
static double play(const scene *plan, int frames, double *seconds, double *steps) {
    const runner *bare = plan->planar ? &plain_chipmunk : &plain_ode;
    wg_world *world = create(plan);
    void *game = bare->create(plan);
    double bare_seconds = *seconds = 0;
    for (int frame = 0; frame < frames; frame += 30) {
        double start = cpu_time();
        for (int i = 0; i < 30; i++)
            run_frame(world);
        double middle = cpu_time();
        for (int i = 0; i < 30; i++)
            bare->frame(game);
        *seconds += middle - start;
        bare_seconds += cpu_time() - middle;
    }
    *steps = (double)wg_engine_steps(world) / frames;
    wg_world_destroy(world);
    bare->destroy(game);
    return *seconds / bare_seconds;
}

static void compare(const trial *test, bool planar) {
    static scene plan;
    plan = (scene){.planar = planar};
    test->lay_out(&plan, test->count);
    double ratios[ROUNDS], seconds[ROUNDS], steps = 0;
    for (int round = 0; round < test->rounds; round++)
        ratios[round] = play(&plan, test->frames, &seconds[round], &steps);
    double frame_time = median(seconds, test->rounds) / test->frames;
    char measure[80];
    (void)snprintf(measure, sizeof measure, "%s, over %s", test->name,
                   test->lay_out == rods ? "real time"
                   : planar              ? "bare Chipmunk2D"
                                         : "bare ODE");
    report(measure, test->lay_out == rods ? frame_time / FRAME : median(ratios, test->rounds), "x",
           AT_MOST, test->most[!planar]);
    printf("  %.1f us and %.1f engine steps a frame\n", frame_time * 1e6, steps);
}

void bench_ordinary(void) {
    static const trial trials[] = {
        {"A tower of 10 boxes", tower, 10, 600, 9, {2.5, 1.5}},
        {"A pile of 200 balls", pile, 200, 600, 3, {3, 1.7}},
        {"A pile of 1,000 balls", pile, 1000, 600, 1, {3, 1.7}},
        {"1,000 balls bouncing in a room", room, 1000, 300, 3, {3, 4}},
        {"20 dropped tiles, 0.02 thick", tiles, 20, 300, 3, {10, 10}},
        {"20 dropped rods on ODE, radius 0.01", rods, 20, 180, 1, {0, 1}}};
    wg_ode_silence();
    for (size_t i = 0; i < sizeof trials / sizeof *trials; i++)
        for (int engine = 0; engine < 2; engine++)
            if (trials[i].most[engine] > 0)
                compare(&trials[i], engine == 0);
}
