#include "busy.h"
#include "random.h"

static unsigned char buffer[1 << 14];

START_TEST(a_restored_run_is_the_same_bit_for_bit) {
    uint64_t random = 5;
    for (int variant = 0; variant < 30; variant++) {
        wg_world *world = busy_world(backend_at(_i), variant);
        wg_entity ball = wg_first_tagged(world, "ball");
        busy_run(world, random_below(&random, variant % 2 ? 30 : 300));
        ok(world, wg_apply_force(world, ball, (wg_vec3){50, 0, -300}));
        size_t size;
        ok(world, wg_snapshot(world, buffer + 1, sizeof buffer - 1, &size));
        uint64_t expected = busy_run(world, 90);
        ck_assert_uint_ne(expected, 0);

        ok(world, wg_gate_hold_open(world, wg_entity_find(world, "Gate"), true));
        ck_assert_uint_ne(busy_run(world, 90), expected);
        ok(world, wg_restore(world, buffer + 1, size));
        ck_assert_uint_eq(busy_run(world, 90), expected);
        wg_world_destroy(world);
    }
}
END_TEST

START_TEST(a_buffer_that_does_not_fit_is_refused) {
    wg_world *world = busy_world(backend_at(0), 0);
    wg_world *twin = busy_world(backend_at(0), 0);
    size_t size;
    refused(world, wg_snapshot(world, buffer, 16, &size), WG_ERROR_LIMIT, "needs");
    ok(world, wg_snapshot(world, buffer, sizeof buffer, &size));
    refused(world, wg_restore(world, buffer, 3), WG_ERROR_VERSION, "not a snapshot");
    refused(world, wg_restore(world, buffer, size - 1), WG_ERROR_INVALID, "cut short");
    for (size_t at = 0; at < size; at++) {
        buffer[at] ^= 0x80;
        ck_assert_int_ne(wg_restore(world, buffer, size), WG_OK);
        buffer[at] ^= 0x80;
    }
    wg_entity extra = add_ball(world, 0, 5, 0);
    ok(world, wg_restore(world, buffer, size));
    ok(world, wg_entity_remove(world, extra));
    ok(world, wg_restore(world, buffer, size));
    ck_assert_uint_eq(busy_run(world, 60), busy_run(twin, 60));
    wg_world_destroy(world);
    wg_world_destroy(twin);
}
END_TEST

static uint64_t state_hash(wg_world *world) {
    uint64_t hash = 0;
    ok(world, wg_state_hash(world, &hash));
    return hash;
}

START_TEST(a_world_that_is_corrected_from_another_keeps_its_hash) {
    for (int variant = 0; variant < 12; variant++) {
        wg_world *server = busy_world(backend_at(_i), variant);
        wg_world *client = busy_world(backend_at(_i), variant);
        ok(client, wg_apply_force(client, wg_first_tagged(client, "ball"), (wg_vec3){50, 0, -300}));
        ck_assert_uint_ne(state_hash(client), state_hash(server));
        busy_run(client, 200);
        busy_run(server, 10 + 25 * variant);
        ok(server, wg_snapshot(server, buffer, sizeof buffer, NULL));
        ok(client, wg_restore(client, buffer, sizeof buffer));
        for (int frame = 0; frame < 90; frame++) {
            ck_assert_uint_eq(state_hash(client), state_hash(server));
            ck_assert_uint_eq(busy_run(client, 1), busy_run(server, 1));
        }
        wg_world_destroy(server);
        wg_world_destroy(client);
    }
}
END_TEST

START_TEST(a_restore_leaves_a_joiner_as_it_is_and_a_leaver_gone) {
    wg_world *world = busy_world(backend_at(_i), 0);
    wg_entity leaver = add_ball(world, 0, 5, 0);
    ok(world, wg_snapshot(world, buffer, sizeof buffer, NULL));
    ok(world, wg_entity_remove(world, leaver));
    uint64_t without_either = state_hash(world);
    wg_entity joiner = new_entity(world, "Joiner", "racer");
    wg_transform place = wg_transform_default();
    wg_track track = wg_track_default();
    ok(world, wg_set_transform(world, joiner, &place));
    ok(world, wg_set_track(world, joiner, &track));
    ok(world, wg_move(world, joiner, (wg_vec3){7, 8, 9}, NULL));
    busy_run(world, 30);
    ok(world, wg_restore(world, buffer, sizeof buffer));
    ck_assert(!wg_entity_exists(world, leaver) && motion_of(world, joiner).position.y == 8);
    ok(world, wg_entity_remove(world, joiner));
    ck_assert_uint_eq(state_hash(world), without_either);
    wg_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    for (int i = 0; i < backend_count(); i++) {
        if (!backend_at(i)->exact_resume)
            continue;
        tcase_add_loop_test(tests, a_restored_run_is_the_same_bit_for_bit, i, i + 1);
        tcase_add_loop_test(tests, a_world_that_is_corrected_from_another_keeps_its_hash, i, i + 1);
    }
    add_backend_test(tests, a_restore_leaves_a_joiner_as_it_is_and_a_leaver_gone);
    tcase_add_test(tests, a_buffer_that_does_not_fit_is_refused);
}
