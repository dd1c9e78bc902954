/* The same seeded shots on every side, with each side's leaks beside its time. */
#include "lane.h"

#include "allocations.h"
#include "bench.h"
#include "random.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <waygate/chipmunk.h>

enum {
    SHOTS = 2000,
    FRAMES = 120,
    BATCHES = 25
};

const lane_wall lane_walls[LANE_WALLS] = {{{6.2, 39}, {6.2, -22}, 0.5}, {{8, 39}, {8, -26}, 0.9},
                                          {{8, -26}, {4, -32}, 0.9},    {{4, -32}, {-8, -32}, 0.9},
                                          {{-8, -32}, {-8, 39}, 0.9},   {{-8, 39}, {8, 39}, 0.9}};
const lane_wall lane_gate = {{6.4, -22}, {7.8, -22}, 0.5};

static void *create(void) {
    wg_world *world = make_world(wg_chipmunk_backend());
    make_ball(world, (wg_vec3){0}, (wg_vec3){0});
    must(world, wg_set_gravity(world, (wg_vec3){0, 0, LANE_GRAVITY}));
    for (int i = 0; i < LANE_WALLS; i++) {
        wg_wall wall = wg_wall_default();
        wall.points = (wg_vec2[]){lane_walls[i].from, lane_walls[i].to};
        wall.point_count = 2;
        wall.restitution = lane_walls[i].restitution;
        must(world, wg_set_wall(world, make_entity(world, NULL), &wall));
    }
    wg_gate gate = wg_gate_default();
    gate.from = lane_gate.from;
    gate.to = lane_gate.to;
    must(world, wg_set_gate(world, make_entity(world, NULL), &gate));
    return world;
}

static void launch(void *world, wg_vec2 position, wg_vec2 velocity) {
    wg_entity ball = wg_entity_at(world, 0);
    must(world, wg_teleport(world, ball, (wg_vec3){position.x, BALL_RADIUS, position.z}, NULL));
    must(world, wg_set_velocity(world, ball, (wg_vec3){velocity.x, 0, velocity.z}));
}

static wg_vec2 frame(void *world) {
    run_frame(world);
    wg_motion motion;
    must(world, wg_get_motion(world, wg_entity_at(world, 0), &motion));
    return (wg_vec2){motion.position.x, motion.position.z};
}

static void destroy(void *world) {
    wg_world_destroy(world);
}

const contender with_waygate = {"waygate on Chipmunk2D", create, launch, frame, destroy};

/* Gives the number of shots that left the table or came back into the lane. */
static int shoot(const contender *side, void *table, uint64_t seed, double speed, int shots) {
    int leaks = 0;
    while (shots-- > 0) {
        double aim = random_between(&seed, -3, 3) * acos(-1) / 180;
        side->launch(table, (wg_vec2){7.1, random_between(&seed, -21, -17)},
                     (wg_vec2){speed * sin(aim), -speed * cos(aim)});
        bool passed = false;
        bool leaked = false;
        for (int i = 0; i < FRAMES; i++) {
            wg_vec2 at = side->frame(table);
            passed |= at.z < -22 - BALL_RADIUS || at.x < 6.2;
            leaked |= (passed && at.x > 6.2 && at.z > -22) || fabs(at.x) > 8 || at.z > 39 ||
                      at.z < -32 || at.z < 1.5 * at.x - 38;
        }
        leaks += leaked;
    }
    return leaks;
}

static void compare(double speed, double most_over_bare) {
    const contender *sides[] = {
        &with_waygate,
        &bare_chipmunk,
        &fine_chipmunk,
#ifdef HAVE_BOX2D
        &bare_box2d,
#endif
    };
    enum {
        SIDES = sizeof sides / sizeof(contender *)
    };
    void *tables[SIDES];
    double times[SIDES][BATCHES];
    double ratios[SIDES][BATCHES];
    int leaks[SIDES] = {0};
    for (int i = 0; i < SIDES; i++)
        tables[i] = sides[i]->create();
    for (int batch = 0; batch < BATCHES; batch++)
        for (int i = 0; i < SIDES; i++) {
            double start = cpu_time();
            leaks[i] += shoot(sides[i], tables[i], (uint64_t)batch, speed, SHOTS / BATCHES);
            times[i][batch] = cpu_time() - start;
            ratios[i][batch] = times[i][batch] / times[0][batch];
        }

    printf("\nThe shooter lane at %g units/s, %d shots of %d frames\n", speed, SHOTS, FRAMES);
    for (int i = 0; i < SIDES; i++) {
        printf("  %-32s %7.0f ns a frame, %4d shots leak\n", sides[i]->name,
               median(times[i], BATCHES) * 1e9 * BATCHES / SHOTS / FRAMES, leaks[i]);
        sides[i]->destroy(tables[i]);
    }
    report("Frame cost over bare Chipmunk2D at 60 Hz", 1 / median(ratios[1], BATCHES), "x", AT_MOST,
           most_over_bare);
    report("Speed over Chipmunk2D at 1,020 Hz", median(ratios[2], BATCHES), "x", AT_LEAST, 5);
#ifdef HAVE_BOX2D
    report("Speed over Box2D", median(ratios[3], BATCHES), "x", AT_LEAST, 2);
#else
    puts("Speed over Box2D: skipped, as Box2D was not built");
#endif
}

void bench_table(void) {
    compare(16, 1.5);
    compare(60, 1.6);
    compare(240, 2);

    void *world = create();
    shoot(&with_waygate, world, 0, 240, 1);
    long before = allocations;
    shoot(&with_waygate, world, 1, 240, SHOTS);
    putchar('\n');
    report("Allocations by waygate in 240,000 frames of the lane", (double)(allocations - before),
           "", AT_MOST, 0);
    destroy(world);
}

enum {
    WORLDS = 64,
    THREAD_ROUNDS = 101
};

typedef struct share {
    const contender *side;
    void *tables[WORLDS / 2];
} share;

static void *play(void *data) {
    const share *half = data;
    for (int i = 0; i < WORLDS / 2; i++)
        shoot(half->side, half->tables[i], (uint64_t)i, 60, 20);
    return NULL;
}

static double two_threads_over_one(share halves[2]) {
    double start = wall_time();
    play(&halves[0]);
    play(&halves[1]);
    double middle = wall_time();
    pthread_t thread;
    if (pthread_create(&thread, NULL, play, &halves[0]) != 0) {
        (void)fputs("bench: could not start a thread\n", stderr);
        exit(EXIT_FAILURE);
    }
    play(&halves[1]);
    pthread_join(thread, NULL);
    return (middle - start) / (wall_time() - middle);
}

/* The bare engine shows what the machine allows, as its cores may be shared with others. */
void bench_threads(void) {
    share sides[2][2] = {{{.side = &with_waygate}, {.side = &with_waygate}},
                         {{.side = &bare_chipmunk}, {.side = &bare_chipmunk}}};
    for (int i = 0; i < 4; i++)
        for (int table = 0; table < WORLDS / 2; table++)
            sides[i / 2][i % 2].tables[table] = sides[i / 2][0].side->create();
    double ratios[2][THREAD_ROUNDS];
    for (int round = 0; round < THREAD_ROUNDS; round++)
        for (int i = 0; i < 2; i++)
            ratios[i][round] = two_threads_over_one(sides[i]);
    report("64 worlds on two threads over one", median(ratios[0], THREAD_ROUNDS), "x", AT_LEAST,
           1.8);
    printf("  and %.2fx for 64 bare Chipmunk2D spaces\n", median(ratios[1], THREAD_ROUNDS));
    for (int i = 0; i < 4; i++)
        for (int table = 0; table < WORLDS / 2; table++)
            sides[i / 2][0].side->destroy(sides[i / 2][i % 2].tables[table]);
}
