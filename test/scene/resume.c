/* A run that is split by saves and loads equals the unbroken one, bit for bit. */
#include "scenes.h"

#include <random.h>
#include <waygate/ode.h>

enum {
    EXACT_BACKENDS = 2,
    SEEDS = 6,
    FRAMES = 240,
};

#define assert_same(a, b, seed, frame)                                                             \
    ck_assert_msg(same_bits(&(a), &(b), sizeof(a)), "seed %d, frame %d: %s differs", seed, frame,  \
                  #a)

static bool same_bits(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

static void assert_same_name(wg_world *whole, wg_entity a, wg_world *split, wg_entity b) {
    ck_assert_pstr_eq(wg_entity_name(whole, a), wg_entity_name(split, b));
}

static int compare_events(wg_world *whole, wg_world *split, int seed, int frame) {
    int count = 0;
    wg_event a;
    wg_event b;
    for (; wg_poll_event(whole, &a, sizeof a); count++) {
        ck_assert_msg(wg_poll_event(split, &b, sizeof b), "seed %d: an event was lost", seed);
        assert_same(a.type, b.type, seed, frame);
        assert_same(a.crossed, b.crossed, seed, frame);
        assert_same(a.frame, b.frame, seed, frame);
        assert_same(a.time, b.time, seed, frame);
        assert_same(a.lap, b.lap, seed, frame);
        assert_same(a.lap_time, b.lap_time, seed, frame);
        assert_same_name(whole, a.entity, split, b.entity);
        assert_same_name(whole, a.ball, split, b.ball);
        assert_same_name(whole, a.player, split, b.player);
    }
    ck_assert_msg(!wg_poll_event(split, &b, sizeof b), "seed %d: an event fired twice", seed);
    return count;
}

static void compare_entities(wg_world *whole, wg_world *split, int seed, int frame) {
    ck_assert_uint_eq(wg_entity_count(whole), wg_entity_count(split));
    for (size_t i = 0; i < wg_entity_count(whole); i++) {
        wg_entity ours = wg_entity_at(whole, i);
        wg_entity theirs = wg_entity_at(split, i);
        wg_motion motion[2] = {0};
        wg_flap flap[2] = {0};
        wg_progress progress[2] = {0};
        wg_get_motion(whole, ours, &motion[0]);
        wg_get_motion(split, theirs, &motion[1]);
        wg_get_flap(whole, ours, &flap[0], sizeof *flap);
        wg_get_flap(split, theirs, &flap[1], sizeof *flap);
        wg_get_progress(whole, ours, &progress[0], sizeof *progress);
        wg_get_progress(split, theirs, &progress[1], sizeof *progress);
        assert_same(motion[0], motion[1], seed, frame);
        assert_same(flap[0].angle, flap[1].angle, seed, frame);
        assert_same(flap[0].solid, flap[1].solid, seed, frame);
        assert_same(progress[0].gates_taken, progress[1].gates_taken, seed, frame);
        assert_same(progress[0].missed, progress[1].missed, seed, frame);
        assert_same(progress[0].running_time, progress[1].running_time, seed, frame);
    }
}

static wg_vec3 random_vector(uint64_t *random, double size) {
    double x = random_between(random, -size, size);
    double y = random_between(random, -size, size);
    return (wg_vec3){x, y, random_between(random, -size, size)};
}

/* What a game does between frames. Calls that do not apply to the entity are refused. */
static void meddle(wg_world *world, uint64_t random) {
    int index = random_below(&random, (int)wg_entity_count(world));
    wg_entity entity = wg_entity_at(world, (size_t)index);
    wg_vec3 push = random_vector(&random, 5);
    wg_motion motion = {0};
    wg_get_motion(world, entity, &motion);
    motion.position.z += push.z / 20;
    switch (random_below(&random, 40)) {
    case 0:
        wg_move(world, entity, motion.position, NULL);
        break;
    case 1:
        wg_teleport(world, entity, motion.position, &motion.rotation);
        break;
    case 2:
        wg_gate_hold_open(world, entity, push.x > 3);
        break;
    default:
        wg_apply_force(world, entity, push);
        wg_apply_torque(world, entity, random_vector(&random, 1));
    }
}

/* Loads the world's save into a new world, or back into itself. */
static wg_world *resume(wg_world *world, bool in_place) {
    char *save = save_of(world);
    if (in_place) {
        ok(world, wg_load_memory(world, save, strlen(save), NULL));
    } else {
        wg_world_destroy(world);
        world = world_from_save(save, NULL);
    }
    assert_saves_as(world, save);
    free(save);
    return world;
}

static int run_split(const char *path, const char *backend, int seed) {
    uint64_t random = (uint64_t)seed;
    wg_world *whole = world_from_file(path, backend);
    wg_world *split = world_from_file(path, backend);
    int events = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        /* Even seeds leave the bodies alone, so that they come to rest. */
        uint64_t deed = random_bits(&random);
        if (seed % 2) {
            meddle(whole, deed);
            meddle(split, deed);
        }
        if (random_below(&random, frame < 20 ? 3 : 12) == 0)
            split = resume(split, random_below(&random, 2));
        double seconds = seed % 3 ? 1.0 / 60 : random_between(&random, 0.002, 0.04);
        ok(whole, wg_step(whole, seconds));
        ok(split, wg_step(split, seconds));
        events += compare_events(whole, split, seed, frame);
        compare_entities(whole, split, seed, frame);
    }
    char *save = save_of(whole);
    assert_saves_as(split, save);
    free(save);
    wg_world_destroy(whole);
    wg_world_destroy(split);
    return events;
}

START_TEST(splitting_changes_no_bit) {
    const char *path = scene_path(_i / EXACT_BACKENDS);
    const char *seeds = getenv("WAYGATE_RESUME_SEEDS");
    long count = seeds ? strtol(seeds, NULL, 10) : SEEDS;
    int events = 0;
    for (int seed = 0; seed < count; seed++)
        events += run_split(path, backend_at(_i % EXACT_BACKENDS)->name, seed);
    ck_assert(events > 0 || strstr(path, "shapes"));
}
END_TEST

START_TEST(a_ball_at_rest_on_the_gate_resumes) {
    wg_world *whole = world_from_file(CORPUS "lane.json", backend_at(_i)->name);
    ck_assert_int_eq(run_frames(whole, 600), 1);
    wg_motion ball = motion_of(whole, wg_entity_find(whole, "Ball"));
    ck_assert_double_eq_tol(ball.position.z, -0.42, 0.03);

    char *save = save_of(whole);
    wg_world *split = world_from_save(save, NULL);
    ck_assert_int_eq(run_frames(whole, 100) + run_frames(split, 100), 0);
    compare_entities(whole, split, 0, 700);
    free(save);
    wg_world_destroy(whole);
    wg_world_destroy(split);
}
END_TEST

void add_tests(TCase *tests) {
    wg_ode_silence();
    tcase_add_loop_test(tests, splitting_changes_no_bit, 0, SCENE_COUNT * EXACT_BACKENDS);
    tcase_add_loop_test(tests, a_ball_at_rest_on_the_gate_resumes, 0, EXACT_BACKENDS);
}
