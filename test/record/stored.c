/* Stored recordings and ghosts keep opening, and damaged ones and snapshots do no harm.
 * race_game.c and demos/examples/platformer.c made the files in format-1/. Never make them again.
 */
#include "circuit.h"
#include "fuzz.h"
#include "random.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define FIXTURE(name) SOURCE_DIR "/test/record/format-1/" name

static const char *const files[] = {FIXTURE("race.wgr"), FIXTURE("platformer.wgr"),
                                    FIXTURE("ann.wgg")};
static uint8_t bytes[1 << 17];

static size_t read_fixture(const char *path) {
    FILE *file = fopen(path, "rb");
    ck_assert_ptr_nonnull(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    ck_assert(size < sizeof bytes && fclose(file) == 0);
    bytes[size] = 0;
    return size;
}

START_TEST(a_stored_race_has_what_its_game_saw) {
    wg_world *world = new_world(NULL);
    wg_recording *race;
    ok(world, wg_open_recording(world, files[0], &race));
    char told[2048] = "";
    for (size_t i = 0, length = 0; i < race->event_count; i++) {
        const wg_event *event = &race->events[i].event;
        length += (size_t)snprintf(told + length, sizeof told - length, "%" PRIu64 " %.6f %s %s\n",
                                   event->frame, event->time, wg_event_name(event->type),
                                   wg_entity_name(race->world, event->player));
    }
    read_fixture(FIXTURE("race.txt"));
    ck_assert_str_eq(told, (char *)bytes);
    ck_assert_uint_eq(race->frames, 420);
    const wg_model *ann = model_named(race, "Ann", WG_DRAW_SHIP);
    ck_assert(count_jumps(ann) == 1 && ann->standings[ann->standing_count - 1].finished);
    assert_close(position_at(ann, 1.5), v3(0, 0, 10), 0.4);
    ck_assert_double_eq_tol(model_named(race, "Bob", WG_DRAW_SHIP)->from, 2, 1e-9);
    ck_assert_ptr_nonnull(model_named(race, "Second", WG_DRAW_WAYPOINT));
    wg_recording_free(race);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_stored_platformer_has_its_hero_and_its_lift) {
    wg_world *world = new_world(NULL);
    wg_recording *game;
    ok(world, wg_open_recording(world, files[1], &game));
    ck_assert_uint_eq(game->model_count, 5);
    const wg_model *hero = model_named(game, "body 1", WG_DRAW_BODY);
    assert_close(hero->shapes->vector, v3(16, 0, 32), 1e-9);
    assert_close(position_at(hero, 3), v3(144, 0, 120), 1);
    assert_close(position_at(hero, 7), v3(41, 0, 60), 1);
    assert_close(position_at(model_named(game, "platform 4", WG_DRAW_GATE), 3.5), v3(100, 0, 150),
                 0.01);
    wg_recording_free(game);
    wg_world_destroy(world);
}
END_TEST

START_TEST(a_stored_ghost_drives_its_lap) {
    wg_world *world = fuzzed_world();
    wg_ghost *ghost;
    ok(world, wg_load_ghost(world, files[2], &ghost));
    ck_assert_double_eq_tol(wg_ghost_lap_time(ghost), 4.243275, 1e-6);
    wg_motion at;
    ok(world, wg_get_ghost_motion(world, ghost, 0.5, &at));
    assert_close(at.position, v3(0, 0, 10), 0.4);
    assert_close(at.velocity, v3(0, 0, 20), 0.01);
    wg_ghost_free(ghost);
    wg_world_destroy(world);
}
END_TEST

static wg_status open_bytes(wg_world *world, bool is_ghost, size_t size) {
    wg_recording *recording = NULL;
    wg_ghost *ghost = NULL;
    wg_status status = is_ghost ? wg_load_ghost_memory(world, bytes, size, &ghost)
                                : wg_open_recording_memory(world, bytes, size, &recording);
    ck_assert(status == WG_OK || (!ghost && !recording));
    wg_recording_free(recording);
    wg_ghost_free(ghost);
    return status;
}

START_TEST(a_file_that_is_cut_damaged_or_something_else_says_so) {
    wg_world *world = fuzzed_world();
    bool is_ghost = _i == 2;
    size_t size = read_fixture(files[_i]);
    ok(world, open_bytes(world, is_ghost, size));
    refused(world, open_bytes(world, !is_ghost, size), WG_ERROR_INVALID, "is not a waygate");
    refused(world, open_bytes(world, is_ghost, 0), WG_ERROR_INVALID, "is empty");
    refused(world, open_bytes(world, is_ghost, size + 1), WG_ERROR_INVALID, "damaged");
    for (size_t cut = 1; cut < size; cut += 1 + cut / 8)
        refused(world, open_bytes(world, is_ghost, cut), WG_ERROR_INVALID, "cut short");
    for (size_t at = 16; at < size; at += 97) {
        bytes[at] ^= 1;
        refused(world, open_bytes(world, is_ghost, size), WG_ERROR_INVALID, "damaged");
        bytes[at] ^= 1;
    }
    bytes[4] = 2;
    refused(world, open_bytes(world, is_ghost, size), WG_ERROR_VERSION, "format 2");
    /* It is refused by its size alone, so no more bytes are needed. */
    size_t limit = is_ghost ? WG_MAX_GHOST_BYTES : WG_MAX_RECORDING_BYTES;
    refused(world, open_bytes(world, is_ghost, limit + 1), WG_ERROR_LIMIT, "MiB");
    wg_world_destroy(world);
}
END_TEST

static size_t take_snapshot(void) {
    wg_world *world = fuzzed_world();
    size_t size = 0;
    ok(world, wg_snapshot(world, bytes, sizeof bytes, &size));
    wg_world_destroy(world);
    return size;
}

/* A checksum stops no peer that sends such bytes on purpose. */
START_TEST(wrong_bytes_under_a_right_checksum_do_no_harm) {
    size_t size = _i < COUNT(files) ? read_fixture(files[_i]) : take_snapshot();
    ck_assert(try_stored_bytes(bytes, size));
    uint64_t random = 1;
    int accepted = 0;
    for (int trial = 0; trial < 600; trial++) {
        size_t at = 24 + random_bits(&random) % (size - 24);
        uint8_t was = bytes[at];
        bytes[at] = trial % 2 ? 0xFF : (uint8_t)random_bits(&random);
        accepted += try_stored_bytes(bytes, size);
        bytes[at] = was;
    }
    ck_assert(accepted > 0 && accepted < 600);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_stored_race_has_what_its_game_saw);
    tcase_add_test(tests, a_stored_platformer_has_its_hero_and_its_lift);
    tcase_add_test(tests, a_stored_ghost_drives_its_lap);
    tcase_add_loop_test(tests, a_file_that_is_cut_damaged_or_something_else_says_so, 0,
                        COUNT(files));
    tcase_add_loop_test(tests, wrong_bytes_under_a_right_checksum_do_no_harm, 0, COUNT(files) + 1);
}
