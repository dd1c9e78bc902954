#include "fuzz.h"

#include "base/bytes.h"
#include "replay.h"

#include <math.h>
#include <stdlib.h>

static void require(bool condition, const char *promise) {
    if (condition)
        return;
    (void)fprintf(stderr, "broken promise: %s\n", promise);
    abort();
}

wg_world *fuzzed_world(void) {
    wg_world *world = wg_world_create();
    wg_entity ann;
    wg_transform transform = wg_transform_default();
    wg_track track = wg_track_default();
    require(!wg_load_file(world, SOURCE_DIR "/test/record/format-1/level.json", NULL) &&
                !wg_entity_create(world, "Ann", &ann) && !wg_add_tag(world, ann, "player") &&
                !wg_set_transform(world, ann, &transform) && !wg_set_track(world, ann, &track) &&
                !wg_record(world, 1) && !wg_keep_laps(world, ann, true),
            "the level loads");
    for (int frame = 1; frame < 6; frame++)
        require(!wg_move(world, ann, (wg_vec3){0, 0, 5 * frame}, NULL) && !wg_update(world, 0.5),
                "the race runs");
    return world;
}

static bool try_recording(wg_world *world, const uint8_t *bytes, size_t size) {
    wg_recording *recording;
    if (wg_open_recording_memory(world, bytes, size, &recording) != WG_OK)
        return false;
    replay *pictures = replay_create(recording->world, "fuzz", 0);
    FILE *file = tmpfile();
    require(pictures && file, "there is room to draw");
    replay_add(pictures, recording);
    require(replay_write_html(pictures, file) && replay_write_svg(pictures, file),
            "a recording that opens can be drawn");
    (void)fclose(file);
    replay_destroy(pictures);
    wg_recording_free(recording);
    return true;
}

static bool try_ghost(wg_world *world, const uint8_t *bytes, size_t size) {
    wg_ghost *ghost;
    if (wg_load_ghost_memory(world, bytes, size, &ghost) != WG_OK)
        return false;
    double gap;
    require(!wg_get_ghost_gap(world, ghost, wg_entity_find(world, "Ann"), &gap) && isfinite(gap),
            "a ghost that loads gives a gap");
    for (int step = -1; step < 10; step++) {
        wg_motion at;
        require(!wg_get_ghost_motion(world, ghost, step * wg_ghost_lap_time(ghost) / 8, &at) &&
                    isfinite(at.position.x + at.position.y + at.position.z + at.rotation.w),
                "a ghost that loads has poses");
    }
    wg_ghost_free(ghost);
    return true;
}

static bool try_snapshot(wg_world *world, const uint8_t *bytes, size_t size) {
    uint64_t before;
    uint64_t after;
    bool hashed = !wg_state_hash(world, &before);
    bool accepted = !wg_restore(world, bytes, size);
    require(hashed && !wg_state_hash(world, &after) && (accepted || before == after),
            "a snapshot that is refused changes nothing");
    wg_entity ann = wg_entity_find(world, "Ann");
    wg_progress progress;
    for (int frame = 0; frame < 4; frame++) {
        require(!wg_get_progress(world, ann, &progress, sizeof progress), "a racer has progress");
        (void)(frame == 2 ? wg_respawn(world, ann)
                          : wg_move(world, ann, (wg_vec3){10, 0, 30 + 15 * frame}, NULL));
        (void)wg_update(world, 0.5); /* the clock may be at its end */
    }
    return accepted;
}

/* Each header has a magic number and a format, and then its size and a checksum of what follows
 * that: a snapshot's in the other order. */
static void mend_header(uint8_t *bytes, size_t size, bool snapshot) {
    size_t checked_from = snapshot ? 16 : 24;
    uint64_t whole = size;
    memcpy(bytes + (snapshot ? 16 : 8), &whole, sizeof whole);
    uint64_t checksum = wg_checksum(bytes + checked_from, size - checked_from);
    memcpy(bytes + checked_from - sizeof checksum, &checksum, sizeof checksum);
}

bool try_stored_bytes(const uint8_t *data, size_t size) {
    uint8_t *bytes = size >= 24 ? malloc(size) : NULL;
    if (!bytes)
        return false;
    memcpy(bytes, data, size);
    bool snapshot = memcmp(bytes, "WGSN", 4) == 0;
    mend_header(bytes, size, snapshot);
    wg_world *world = fuzzed_world();
    bool accepted = snapshot                        ? try_snapshot(world, bytes, size)
                    : memcmp(bytes, "WGGH", 4) == 0 ? try_ghost(world, bytes, size)
                                                    : try_recording(world, bytes, size);
    require(accepted || *wg_error(world), "a refusal says why");
    wg_world_destroy(world);
    free(bytes);
    return accepted;
}

/* No snapshot is stored, so an input of any other kind is laid over a fresh one. */
static void try_over_snapshot(const uint8_t *data, size_t size) {
    static uint8_t bytes[1 << 14];
    size_t whole = 0;
    wg_world *world = fuzzed_world();
    require(!wg_snapshot(world, bytes, sizeof bytes, &whole), "a snapshot is taken");
    wg_world_destroy(world);
    for (size_t at = 0; at + 3 <= size; at += 3)
        bytes[(size_t)(data[at] << 8 | data[at + 1]) % whole] = data[at + 2];
    try_stored_bytes(bytes, whole);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size > 2 && memcmp(data, "WG", 2) == 0)
        try_stored_bytes(data, size);
    else
        try_over_snapshot(data, size);
    return 0;
}
