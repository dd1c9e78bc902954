/* Worlds are independent. */
#include "busy.h"

#include <pthread.h>

enum {
    WORLDS = 4,
    FRAMES = 240
};

typedef struct job {
    wg_world *world;
    uint64_t hash;
} job;

static uint64_t alone(const wg_backend *backend, int variant, int first_frames, int frames) {
    wg_world *world = busy_world(backend, variant);
    busy_run(world, first_frames);
    uint64_t hash = busy_run(world, frames);
    wg_world_destroy(world);
    ck_assert_uint_ne(hash, 0);
    return hash;
}

START_TEST(interleaved_worlds_give_what_they_give_alone) {
    wg_world *worlds[WORLDS];
    for (int i = 0; i < WORLDS; i++)
        worlds[i] = busy_world(backend_at(_i), i);
    for (int frame = 0; frame < FRAMES * WORLDS; frame++)
        busy_run(worlds[frame % WORLDS], 1);
    for (int i = 0; i < WORLDS; i++) {
        ck_assert_uint_eq(busy_run(worlds[i], 1), alone(backend_at(_i), i, FRAMES, 1));
        wg_world_destroy(worlds[i]);
    }
}
END_TEST

/* Reloading starts and ends an engine on this thread too. */
static void *work(void *argument) {
    job *task = argument;
    char *text;
    size_t length;
    if (wg_save_memory(task->world, &text, &length) != WG_OK)
        return NULL;
    if (wg_load_memory(task->world, text, length, NULL) == WG_OK)
        task->hash = busy_run(task->world, FRAMES);
    wg_free(text);
    wg_world_destroy(task->world);
    return NULL;
}

START_TEST(worlds_on_threads_give_what_they_give_alone) {
    job jobs[WORLDS];
    pthread_t threads[WORLDS];
    for (int i = 0; i < WORLDS; i++)
        jobs[i] = (job){busy_world(backend_at(_i), i), 0};
    for (int i = 0; i < WORLDS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, work, &jobs[i]), 0);
    for (int i = 0; i < WORLDS; i++)
        ck_assert_int_eq(pthread_join(threads[i], NULL), 0);
    for (int i = 0; i < WORLDS; i++)
        ck_assert_uint_eq(jobs[i].hash, alone(backend_at(_i), i, 0, FRAMES));
}
END_TEST

static void *reload_often(void *world) {
    char *text;
    size_t length;
    bool loaded = wg_save_memory(world, &text, &length) == WG_OK;
    if (!loaded)
        return NULL;
    for (int i = 0; loaded && i < 100; i++)
        loaded = wg_load_memory(world, text, length, NULL) == WG_OK;
    wg_free(text);
    return loaded ? world : NULL;
}

/* Engines share most where bodies are made and freed. */
START_TEST(worlds_reload_side_by_side) {
    wg_world *worlds[WORLDS];
    pthread_t threads[WORLDS];
    for (int i = 0; i < WORLDS; i++)
        worlds[i] = busy_world(backend_at(_i), i);
    for (int i = 0; i < WORLDS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, reload_often, worlds[i]), 0);
    for (int i = 0; i < WORLDS; i++) {
        void *reloaded;
        ck_assert_int_eq(pthread_join(threads[i], &reloaded), 0);
        ck_assert_ptr_eq(reloaded, worlds[i]);
        ck_assert_uint_eq(busy_run(worlds[i], 10), alone(backend_at(_i), i, 0, 10));
        wg_world_destroy(worlds[i]);
    }
}
END_TEST

void add_tests(TCase *tests) {
    add_backend_test(tests, worlds_reload_side_by_side);
    add_backend_test(tests, interleaved_worlds_give_what_they_give_alone);
    add_backend_test(tests, worlds_on_threads_give_what_they_give_alone);
}
