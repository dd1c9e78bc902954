/* Random sequences of calls, on every kind of world. It is at its best under the sanitizers.
 * FIRST_SEED and SEEDS in the environment choose other runs, or more. */
#include "allocations.h"
#include "base/map.h"
#include "edits.h"
#include "random.h"

#include <stdlib.h>

enum {
    USUAL_SEEDS = 60,
    CALLS = 300
};

#define HASH(value) (hash = hash_bytes(hash, &(value), sizeof(value)))

static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = wg_hash(hash, ((const unsigned char *)bytes)[i]);
    return hash;
}

static uint64_t hash_entity(wg_world *world, wg_entity entity, uint64_t hash) {
    wg_motion motion;
    if (wg_get_motion(world, entity, &motion) == WG_OK)
        HASH(motion);
    wg_mesh mesh = wg_mesh_default();
    if (wg_get_mesh(world, entity, &mesh) == WG_OK)
        HASH(mesh.position);
    wg_flap flap;
    if (wg_get_flap(world, entity, &flap, sizeof flap) == WG_OK)
        HASH(flap.solid), HASH(flap.angle);
    wg_progress progress;
    if (wg_get_progress(world, entity, &progress, sizeof progress) == WG_OK)
        HASH(progress.gates_taken), HASH(progress.missed), HASH(progress.running_time);
    return hash;
}

/* Of all that a game can see. It takes the events. */
static uint64_t digest(wg_world *world) {
    uint64_t hash = wg_frame(world);
    for (wg_event event; wg_poll_event(world, &event, sizeof event);)
        HASH(event.type), HASH(event.time), HASH(event.crossed);
    for (size_t i = 0; i < wg_entity_count(world); i++)
        hash = hash_entity(world, wg_entity_at(world, i), hash);
    return hash;
}

static void load_save_of(const player *from, player *into) {
    char *text;
    size_t length;
    ok(from->world, wg_save_memory(from->world, &text, &length));
    if (!into->game) {
        /* What it holds now may not suit the other's backend. */
        ok(into->world, wg_load_memory(into->world, "{}", 2, NULL));
        ok(into->world, wg_use_backend(into->world, into->backend = from->backend));
    }
    ok(into->world, wg_load_memory(into->world, text, length, NULL));
    wg_free(text);
}

static uint64_t play(player *self, uint64_t seed) {
    self->random = seed;
    uint64_t hash = digest(self->world);
    for (int i = 0; i < 12; i++) {
        wg_status status = random_play(self);
        hash = wg_hash(wg_hash(hash, status), digest(self->world));
    }
    return hash;
}

/* Leaves the world as it was. */
static bool restore_repeats_the_run(player *self, uint64_t seed) {
    static unsigned char buffer[1 << 17];
    size_t size;
    ok(self->world, wg_snapshot(self->world, buffer, sizeof buffer, &size));
    uint64_t expected = play(self, seed);
    play(self, ~seed);
    ok(self->world, wg_restore(self->world, buffer, size));
    bool same = play(self, seed) == expected;
    ok(self->world, wg_restore(self->world, buffer, size));
    return same;
}

static void edit_short_of_memory(player *self, uint64_t *random) {
    first_failure = allocations + random_below(random, 4);
    for (int i = 0; i < 4; i++)
        random_edit(self);
    first_failure = -1;
}

START_TEST(a_loaded_twin_and_a_restored_world_run_alike) {
    uint64_t random = (uint64_t)_i;
    player first = {.backend = _i % 5 ? backend_at(_i % 2) : NULL, .edge = WG_MAX_COORDINATE};
    player twin = first;
    first.world = new_world(first.backend);
    twin.world = new_world(twin.backend);
    for (int call = 0; call < CALLS; call++) {
        first.random = twin.random = random_bits(&random);
        int choice = random_below(&random, 50);
        if (choice == 0)
            edit_short_of_memory(&first, &random);
        if (choice <= 2) {
            digest(first.world);
            load_save_of(&first, &twin);
        } else if (choice == 3) {
            ck_assert_msg(restore_repeats_the_run(&first, random), "restore at call %d", call);
        } else {
            wg_status status = random_edit(&first);
            ck_assert_msg(random_edit(&twin) == status, "status at call %d", call);
        }
        ck_assert_msg(digest(first.world) == digest(twin.world), "twin at call %d", call);
    }
    wg_world_destroy(first.world);
    wg_world_destroy(twin.world);
}
END_TEST

static void call_while_locked(void *data) {
    player *self = data;
    self->locked = true;
    size_t size;
    ok(self->world, wg_check(self->world));
    ok(self->world, wg_snapshot_size(self->world, &size));
    for (int i = 0; i < 4; i++)
        random_edit(self);
    digest(self->world);
    self->locked = false;
}

/* A planar engine would refuse one that is tilted. */
static void drop_carriers(wg_world *world) {
    for (size_t i = 0; i < wg_entity_count(world); i++) {
        wg_gate gate;
        if (wg_get_gate(world, wg_entity_at(world, i), &gate) != WG_OK)
            continue;
        gate.carrier = WG_NO_ENTITY;
        ok(world, wg_set_gate(world, wg_entity_at(world, i), &gate));
    }
}

START_TEST(an_attached_world_stays_sound) {
    uint64_t random = (uint64_t)_i;
    /* Nothing stops a game's own body at the edge, and beyond it a save is refused. */
    player self = {.world = new_world(NULL), .edge = 0.9 * WG_MAX_COORDINATE};
    for (int call = 0; call < CALLS; call++) {
        self.random = random_bits(&random);
        if (call == _i % 3 * 20) {
            drop_carriers(self.world);
            self.game = host_create(self.world, _i % 2);
        }
        int choice = self.game ? random_below(&random, 40) : -1;
        if (choice == 0)
            edit_short_of_memory(&self, &random);
        else if (choice == 1)
            host_while_locked(self.game, call_while_locked, &self);
        else if (choice == 2)
            (void)restore_repeats_the_run(&self, random); /* the game's bodies are not restored */
        else if (choice == 3)
            load_save_of(&self, &self);
        else
            ck_assert_int_ne(random_edit(&self), WG_ERROR_MEMORY);
    }
    wg_world_destroy(self.world);
    host_destroy(self.game);
}
END_TEST

static int setting(const char *name, int usual) {
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : usual;
}

void add_tests(TCase *tests) {
    int first = setting("FIRST_SEED", 0);
    int end = first + setting("SEEDS", USUAL_SEEDS);
    tcase_add_loop_test(tests, a_loaded_twin_and_a_restored_world_run_alike, first, end);
    /* A turn by hand before a save, angles after a restore, a flap on a new backend, a moved
     * waypoint whose index is another's, and a loaded body that is static for a while. */
    const int rare_seeds[] = {1396, 286, 711, 3331, 5816};
    for (int i = 0; i < COUNT(rare_seeds); i++)
        tcase_add_loop_test(tests, a_loaded_twin_and_a_restored_world_run_alike, rare_seeds[i],
                            rare_seeds[i] + 1);
    tcase_add_loop_test(tests, an_attached_world_stays_sound, first, end);
}
