/* What a recording holds, and what it costs. */
#include "allocations.h"
#include "circuit.h"
#include "table.h"

#include <stdio.h>

static void assert_same_name(wg_world *world, wg_entity seen, wg_world *scene, wg_entity kept) {
    ck_assert_int_eq(seen == WG_NO_ENTITY, kept == WG_NO_ENTITY);
    if (seen != WG_NO_ENTITY)
        ck_assert_str_eq(wg_entity_name(world, seen), wg_entity_name(scene, kept));
}

/* Polls the world, and holds each value of each event against the recording's. */
static void assert_same_events(wg_world *world, const wg_recording *recording) {
    size_t count = 0;
    for (wg_event seen; wg_poll_event(world, &seen, sizeof seen); count++) {
        ck_assert_uint_lt(count, recording->event_count);
        wg_event kept = recording->events[count].event;
        assert_same_name(world, seen.entity, recording->world, kept.entity);
        assert_same_name(world, seen.ball, recording->world, kept.ball);
        assert_same_name(world, seen.player, recording->world, kept.player);
        ck_assert(kept.type == seen.type && kept.frame == seen.frame && kept.time == seen.time &&
                  kept.lap == seen.lap);
        const wg_event_key *key;
        for (size_t i = 0; (key = wg_event_key_at(seen.type, i)); i++) {
            const size_t sizes[] = {[WG_KEY_BOOL] = 1, [WG_KEY_INTEGER] = 4, [WG_KEY_NUMBER] = 8};
            ck_assert_mem_eq((char *)&kept + key->offset, (char *)&seen + key->offset,
                             sizes[key->type]);
        }
    }
    ck_assert_uint_eq(count, recording->event_count);
    ck_assert_uint_gt(count, 0);
}

START_TEST(it_holds_the_events_and_poses_that_the_game_saw) {
    wg_world *world = circuit_world(_i);
    for (wg_event_type type = 0; wg_event_name(type); type++)
        ok(world, wg_enable_event(world, type, true));
    wg_entity car = join_circuit(world, "Car", 2, V3_ZERO);
    ok(world, wg_record(world, 60));
    double laps = 0;
    drive(world, car, &laps, 0.25, 3);
    drive(world, car, &laps, -0.1, 1.5);
    drive(world, car, &laps, 0.25, 6);

    wg_recording *recording = reopen(world);
    assert_same_events(world, recording);
    ck_assert_double_eq(recording->start, 0);
    ck_assert_double_eq(recording->end, wg_time(world));
    ck_assert_uint_eq(recording->frames, wg_frame(world));
    const wg_model *ship = model_named(recording, "Car", WG_DRAW_SHIP);
    for (int frame = 0; frame <= 180; frame++)
        assert_close(position_at(ship, frame * FRAME), on_circuit(0.25 * frame * FRAME), 1e-4);
    ck_assert(ship->standings[ship->standing_count - 1].finished);
    assert_close(model_named(recording, "R3", WG_DRAW_WAYPOINT)->poses->position, on_circuit(0.5),
                 0);
    wg_recording_free(recording);
    wg_world_destroy(world);
}
END_TEST

START_TEST(an_owned_table_shows_its_ball_and_its_flap) {
    wg_world *world = new_world(backend_at(_i));
    wg_gate gate = wg_gate_default();
    ok(world, wg_set_gate(world, new_entity(world, "Gate", NULL), &gate));
    wg_entity ball = add_ball(world, 0, 3, -10);
    ok(world, wg_record(world, 10));
    for (int frame = 0; frame < 60; frame++)
        ok(world, wg_step(world, FRAME));

    wg_recording *recording = reopen(world);
    assert_same_events(world, recording);
    const wg_model *rolled = model_named(recording, wg_entity_name(world, ball), WG_DRAW_BALL);
    assert_close(position_at(rolled, 1), motion_of(world, ball).position, 1e-4);
    wg_flap flap;
    ok(world, wg_get_flap(world, wg_entity_find(world, "Gate"), &flap, sizeof flap));
    const wg_model *swung =
        model_named(recording, wg_entity_name(world, flap.entity), WG_DRAW_FLAP);
    ck_assert(!swung->poses->solid && swung->poses[swung->pose_count - 1].solid);
    ck_assert_str_eq(wg_entity_name(recording->world, swung->parent), "Gate");
    wg_recording_free(recording);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_respawn_is_a_jump_and_takes_no_ring) {
    wg_world *world = circuit_world(true);
    wg_entity car = join_circuit(world, "Car", 1, V3_ZERO);
    ok(world, wg_record(world, 60));
    double laps = 0;
    drive(world, car, &laps, 0.1, 2);
    ok(world, wg_respawn(world, car));
    laps = 0.125;
    drive(world, car, &laps, 0.1, 0.5);

    wg_recording *recording = reopen(world);
    assert_same_events(world, recording);
    const wg_model *ship = model_named(recording, "Car", WG_DRAW_SHIP);
    ck_assert_int_eq(count_jumps(ship), 1);
    assert_close(position_at(ship, 2 - 1e-6), on_circuit(0.2), 1e-3);
    assert_close(position_at(ship, 2 + 1e-6), on_circuit(0.125), 1e-3);
    wg_recording_free(recording);
    wg_world_destroy(world);
}
END_TEST

START_TEST(joins_leaves_and_edits_have_their_times) {
    wg_world *world = circuit_world(true);
    wg_entity car = join_circuit(world, "Car", 1, V3_ZERO);
    ok(world, wg_record(world, 60));
    double laps = 0;
    double late_laps = 0;
    drive(world, car, &laps, 0.1, 1);
    wg_entity late = join_circuit(world, "Late", 1, V3_ZERO);
    drive(world, late, &late_laps, 0.2, 1);
    wg_waypoint ring;
    ok(world, wg_get_waypoint(world, wg_waypoint_at(world, 5), &ring));
    ok(world, wg_set_waypoint(world, wg_waypoint_at(world, 5), &ring)); /* no change */
    ring.radius = 3;
    ok(world, wg_set_waypoint(world, wg_waypoint_at(world, 5), &ring));
    ok(world, wg_entity_remove(world, late));
    drive(world, car, &laps, 0.1, 1);

    wg_recording *recording = reopen(world);
    const wg_model *leaver = model_named(recording, "Late", WG_DRAW_SHIP);
    ck_assert_int_eq(count_models(recording, "Late"), 1);
    ck_assert_double_eq_tol(leaver->from, 1, 1e-9);
    ck_assert_double_eq_tol(leaver->until, 2, 1e-9);
    ck_assert(!leaver->stays);
    assert_close(position_at(leaver, 1.5), on_circuit(0.1), 1e-3);
    ck_assert_str_eq(wg_entity_name(recording->world, recording->events->event.player), "Late");
    ck_assert_int_eq(count_models(recording, "R5"), 2);
    ck_assert_double_eq_tol(model_named(recording, "R5", WG_DRAW_WAYPOINT)->from, 2, 1e-9);
    ck_assert_double_eq(model_named(recording, "R5", WG_DRAW_WAYPOINT)->shapes->radius, 3);
    /* The car stood still while the other drove. */
    assert_close(position_at(model_named(recording, "Car", WG_DRAW_SHIP), 1.9), on_circuit(0.1),
                 1e-3);
    wg_recording_free(recording);
    wg_world_destroy(world);
}
END_TEST

/* Racers that each go at their own pace. */
static void race_for(wg_world *world, int racers, double hz, double seconds) {
    size_t first = wg_entity_count(world) - (size_t)racers;
    for (long frame = lround(seconds * hz); frame > 0; frame--) {
        for (int i = 0; i < racers; i++)
            drive_to(world, wg_entity_at(world, first + (size_t)i),
                     (wg_time(world) + 1 / hz) * (0.05 + 0.0002 * i));
        ck_assert(wg_update(world, 1 / hz) == WG_OK);
        for (wg_event event; wg_poll_event(world, &event, sizeof event);)
            continue;
    }
}

static void add_racers(wg_world *world, int count) {
    for (int i = 0; i < count; i++) {
        char name[16];
        snprintf(name, sizeof name, "Car%d", i);
        join_circuit(world, name, 100, V3_ZERO);
    }
}

START_TEST(a_minute_of_sixteen_racers_is_under_two_megabytes) {
    const double hz = _i ? 240 : 60;
    wg_world *world = circuit_world(true);
    add_racers(world, 16);
    race_for(world, 16, hz, 1);
    ok(world, wg_record(world, 60));
    long before = allocations;
    race_for(world, 16, hz, 80);
    ck_assert_int_eq(allocations, before);

    void *bytes;
    size_t size;
    wg_recording *recording;
    ok(world, wg_save_recording_memory(world, &bytes, &size));
    ck_assert_uint_lt(size, 2000000);
    ok(world, wg_open_recording_memory(world, bytes, size, &recording));
    ck_assert_double_ge(recording->end - recording->start, 60 - 1e-6);
    ck_assert_double_le(recording->end - recording->start, 60.03);
    ck_assert_uint_ge(model_named(recording, "Car7", WG_DRAW_SHIP)->pose_count, 3600);
    wg_free(bytes);
    wg_recording_free(recording);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_crowd_that_joins_later_costs_poses_and_not_seconds) {
    wg_world *world = circuit_world(true);
    ok(world, wg_record(world, 10));
    add_racers(world, 64);
    race_for(world, 64, 60, 25);
    wg_recording *recording = reopen(world);
    ck_assert_double_ge(recording->end - recording->start, 10 - 1e-6);
    assert_close(position_at(model_named(recording, "Car0", WG_DRAW_SHIP), 20.03),
                 on_circuit(20.03 * 0.05), 0.05);
    wg_recording_free(recording);
    wg_world_destroy(world);
}
END_TEST

START_TEST(what_rested_when_the_recording_begins_is_where_it_was) {
    wg_world *world = circuit_world(false);
    wg_entity car = join_circuit(world, "Car", 1, V3_ZERO);
    ok(world, wg_record(world, 2));
    double laps = 0;
    drive(world, car, &laps, 0.1, 1);
    drive(world, car, &laps, 0, 400);
    drive(world, car, &laps, 0.1, 1);
    wg_recording *recording = reopen(world);
    const wg_model *ship = model_named(recording, "Car", WG_DRAW_SHIP);
    assert_close(position_at(ship, 400.2), on_circuit(0.1), 1e-4);
    assert_close(position_at(ship, 401.5), on_circuit(0.15), 1e-4);
    wg_recording_free(recording);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_rollback_takes_its_frames_back) {
    wg_world *world = circuit_world(true);
    wg_entity car = join_circuit(world, "Car", 1, V3_ZERO);
    ok(world, wg_record(world, 5));
    static unsigned char snapshot[1 << 14];
    double laps = 0;
    for (int frame = 0; frame < 540; frame++) {
        ok(world, wg_snapshot(world, snapshot, sizeof snapshot, NULL));
        double guessed = laps;
        if (frame == 300)
            ok(world, wg_respawn(world, car));
        drive(world, car, &guessed, 0.3, 8 * FRAME);
        if (frame == 400)
            join_circuit(world, "Late", 1, V3_ZERO);
        ok(world, wg_restore(world, snapshot, sizeof snapshot));
        drive(world, car, &laps, 0.1, FRAME);
    }
    wg_recording *recording = reopen(world);
    ck_assert_double_eq_tol(recording->start, 4, 0.02);
    ck_assert_uint_eq(recording->frames, 300);
    ck_assert_uint_eq(recording->event_count, 4);
    const wg_model *ship = model_named(recording, "Car", WG_DRAW_SHIP);
    ck_assert_int_eq(count_jumps(ship), 0);
    for (int frame = 241; frame <= 540; frame++)
        assert_close(position_at(ship, frame * FRAME), on_circuit(0.1 * frame * FRAME), 1e-3);
    ck_assert_double_eq_tol(model_named(recording, "Late", WG_DRAW_SHIP)->from, 400 * FRAME, 1e-6);
    wg_recording_free(recording);
    wg_world_destroy(world);
}
END_TEST

START_TEST(going_back_to_a_checkpoint_keeps_the_attempt_before) {
    wg_world *world = circuit_world(true);
    wg_entity car = join_circuit(world, "Car", 1, V3_ZERO);
    ok(world, wg_record(world, 60));
    static unsigned char snapshot[1 << 14];
    char *save;
    ok(world, wg_snapshot(world, snapshot, sizeof snapshot, NULL));
    ok(world, wg_save_memory(world, &save, NULL));
    double laps = 0;
    drive(world, car, &laps, 0.1, 3);
    ok(world, _i ? wg_load_memory(world, save, strlen(save), NULL)
                 : wg_restore(world, snapshot, sizeof snapshot));
    laps = 0;
    drive(world, car, &laps, 0.1, 2);

    wg_recording *recording = reopen(world);
    assert_same_events(world, recording);
    ck_assert_double_eq_tol(recording->start, -3, 1e-9);
    ck_assert_double_eq_tol(recording->events[0].time, -1.75, 1e-3);
    ck_assert_double_eq_tol(recording->events[2].time, 1.25, 1e-3);
    const wg_model *ship = model_named(recording, "Car", WG_DRAW_SHIP);
    ck_assert_int_eq(count_jumps(ship) + count_models(recording, "Car"), 2);
    assert_close(position_at(ship, 1), on_circuit(0.1), 1e-3);
    wg_free(save);
    wg_recording_free(recording);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_shifted_origin_moves_the_past_too) {
    const wg_vec3 offset = {3e8, 0, -7e8};
    wg_world *world = circuit_world(false);
    wg_entity car = join_circuit(world, "Car", 1, V3_ZERO);
    ok(world, wg_record(world, 60));
    double laps = 0;
    drive(world, car, &laps, 0.1, 1);
    ok(world, wg_shift_origin(world, offset));
    ok(world, wg_update(world, FRAME));
    wg_recording *recording = reopen(world);
    assert_close(position_at(model_named(recording, "Car", WG_DRAW_SHIP), 0.5),
                 v3_add(on_circuit(0.05), offset), 1e-4);
    assert_close(model_named(recording, "R7", WG_DRAW_WAYPOINT)->poses->position, offset, 1e-4);
    wg_recording_free(recording);
    wg_world_destroy(world);
}
END_TEST

START_TEST(an_edit_larger_than_the_tape_leaves_what_follows_it) {
    wg_world *world = circuit_world(false);
    static wg_vec2 points[20000];
    for (int i = 0; i < COUNT(points); i++)
        points[i] = (wg_vec2){i, i % 2};
    wg_wall wall = wg_wall_default();
    wall.points = points;
    wall.point_count = COUNT(points);
    wg_entity fence = new_entity(world, "Fence", NULL);
    ok(world, wg_set_wall(world, fence, &wall));
    ok(world, wg_record(world, 1));
    ok(world, wg_update(world, FRAME));
    ok(world, wg_entity_remove(world, fence));
    wg_recording *recording = reopen(world);
    ck_assert_uint_eq(recording->model_count, RINGS);
    wg_recording_free(recording);
    wg_world_destroy(world);
}
END_TEST

START_TEST(recording_does_not_change_the_run) {
    uint64_t hashes[2];
    for (int recorded = 0; recorded < 2; recorded++) {
        wg_world *world = circuit_world(true);
        add_racers(world, 4);
        ok(world, wg_record(world, recorded));
        race_for(world, 4, 60, 3);
        if (recorded)
            wg_recording_free(reopen(world));
        race_for(world, 4, 60, 3);
        ok(world, wg_state_hash(world, &hashes[recorded]));
        wg_world_destroy(world);
    }
    ck_assert_uint_eq(hashes[0], hashes[1]);
}
END_TEST

START_TEST(wrong_calls_name_their_cause) {
    wg_world *world = circuit_world(false);
    refused(world, wg_save_recording(world, "unused"), WG_ERROR_STATE, "wg_record");
    refused(world, wg_record(world, -1), WG_ERROR_INVALID, "-1 seconds");
    refused(world, wg_record(world, NAN), WG_ERROR_INVALID, "seconds");
    refused(world, wg_record(world, HUGE_VAL), WG_ERROR_INVALID, "86400");
    ok(world, wg_record(world, 1));
    refused(world, wg_save_recording(world, "no/such/folder"), WG_ERROR_IO, "no/such/folder");
    ok(world, wg_record(world, 0));
    refused(world, wg_save_recording(world, "unused"), WG_ERROR_STATE, "not recording");
    wg_world_destroy(world);
}
END_TEST

static wg_status record_and_reopen(wg_world *world, bool all) {
    void *bytes = NULL;
    size_t size;
    wg_recording *recording = NULL;
    wg_status status = all ? wg_record_all(world) : wg_record(world, 5);
    if (status == WG_OK)
        status = wg_update(world, FRAME);
    if (status == WG_OK)
        status = wg_save_recording_memory(world, &bytes, &size);
    if (status == WG_OK)
        status = wg_open_recording_memory(world, bytes, size, &recording);
    ck_assert(status != WG_OK || recording->model_count == RINGS + 1);
    wg_recording_free(recording);
    wg_free(bytes);
    return status;
}

START_TEST(any_allocation_may_fail) {
    wg_status status = WG_ERROR_MEMORY;
    for (long failure = 0; status != WG_OK; failure++) {
        long blocks = live_blocks;
        wg_world *world = circuit_world(true);
        join_circuit(world, "Car", 1, V3_ZERO);
        ok(world, wg_update(world, FRAME));
        first_failure = allocations + failure;
        single_failure = true;
        status = record_and_reopen(world, _i);
        first_failure = -1;
        ck_assert(status == WG_OK || status == WG_ERROR_MEMORY);
        wg_world_destroy(world);
        ck_assert_int_eq(live_blocks, blocks);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, it_holds_the_events_and_poses_that_the_game_saw, 0, 2);
    add_backend_test(tests, an_owned_table_shows_its_ball_and_its_flap);
    tcase_add_test(tests, a_respawn_is_a_jump_and_takes_no_ring);
    tcase_add_test(tests, joins_leaves_and_edits_have_their_times);
    tcase_add_loop_test(tests, a_minute_of_sixteen_racers_is_under_two_megabytes, 0, 2);
    tcase_add_test(tests, a_crowd_that_joins_later_costs_poses_and_not_seconds);
    tcase_add_test(tests, what_rested_when_the_recording_begins_is_where_it_was);
    tcase_add_test(tests, a_rollback_takes_its_frames_back);
    tcase_add_loop_test(tests, going_back_to_a_checkpoint_keeps_the_attempt_before, 0, 2);
    tcase_add_test(tests, a_shifted_origin_moves_the_past_too);
    tcase_add_test(tests, an_edit_larger_than_the_tape_leaves_what_follows_it);
    tcase_add_test(tests, recording_does_not_change_the_run);
    tcase_add_test(tests, wrong_calls_name_their_cause);
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, 2);
}
