/* A ghost's bytes. docs/ghosts.md describes them. */
#include "ghost/ghost.h"

#include "base/error.h"
#include "base/file.h"
#include "record/envelope.h"
#include "record/format.h"

static const wg_envelope ghost_envelope = {"ghost", 0x48474757 /* "WGGH" */, 1, WG_MAX_GHOST_BYTES};

/* No item takes fewer, so a count is checked against the bytes before memory is taken for it. */
enum {
    LEAST_ITEM_BYTES = 32
};

static void put_lap(wg_byte_writer *out, const wg_lap *lap) {
    wg_put_varint(out, lap->track.count);
    WG_EACH (i, lap->track) {
        const wg_lap_waypoint *waypoint = &lap->track.items[i];
        wg_put_varint(out, (uint64_t)waypoint->index);
        wg_put_u64(out, waypoint->form);
        wg_put_u8(out, waypoint->roams);
        wg_put_vec3(out, waypoint->pose.position);
        wg_put_bytes(out, &waypoint->pose.rotation, sizeof waypoint->pose.rotation);
    }
    wg_put_varint(out, lap->samples.count);
    wg_vec3 origin = v3(HUGE_VAL, 0, 0);
    WG_EACH (i, lap->samples) {
        const wg_lap_sample *sample = &lap->samples.items[i];
        wg_put_f64(out, sample->time);
        wg_put_varint(out, (uint64_t)sample->index);
        wg_put_pose(out, &origin, sample->jump ? WG_POSE_JUMP : 0, sample->pose.position,
                    sample->pose.rotation);
    }
}

static wg_status write_ghost(wg_context *context, const wg_lap *lap, wg_text *text) {
    wg_byte_writer out = {0};
    put_lap(&out, lap);
    wg_begin_envelope(text);
    if (wg_text_reserve(text, out.length)) {
        out = (wg_byte_writer){(unsigned char *)text->items + text->count, out.length, 0};
        put_lap(&out, lap);
        text->count += out.length;
    }
    return wg_seal_envelope(context, &ghost_envelope, text);
}

static size_t take_count(wg_byte_reader *in) {
    uint64_t count = wg_take_varint(in);
    return wg_require_bytes(in, count <= wg_bytes_left(in) / LEAST_ITEM_BYTES) ? (size_t)count : 0;
}

static int32_t take_index(wg_byte_reader *in, int32_t least) {
    uint64_t index = wg_take_varint(in);
    return wg_require_bytes(in, index <= INT32_MAX && index >= (uint64_t)least) ? (int32_t)index
                                                                                : least;
}

/* Each of these gives false if memory is short. */
static bool take_track(wg_byte_reader *in, wg_ghost *ghost) {
    size_t count = take_count(in);
    if (!WG_RESERVE(&ghost->context, ghost->lap.track, count))
        return false;
    for (wg_lap_waypoint waypoint = {0}; ghost->lap.track.count < count;) {
        waypoint.index = take_index(in, waypoint.index);
        waypoint.form = wg_take_u64(in);
        waypoint.roams = wg_take_u8(in);
        waypoint.pose.position = wg_take_vec3(in);
        wg_vec3 axis = wg_take_vec3(in);
        waypoint.pose.rotation = (wg_quat){axis.x, axis.y, axis.z, wg_take_finite(in)};
        ghost->lap.track.items[ghost->lap.track.count++] = waypoint;
    }
    return true;
}

static bool take_samples(wg_byte_reader *in, wg_ghost *ghost) {
    size_t count = take_count(in);
    wg_require_bytes(in, count > 0);
    if (!WG_RESERVE(&ghost->context, ghost->lap.samples, count))
        return false;
    wg_vec3 origin = V3_ZERO;
    for (wg_lap_sample sample = {0}; ghost->lap.samples.count < count;) {
        double time = wg_take_finite(in);
        wg_require_bytes(in, time >= sample.time);
        int32_t index = take_index(in, sample.index);
        uint32_t word;
        wg_recorded_pose pose = wg_take_pose(in, &origin, &word);
        sample = (wg_lap_sample){time, {pose.position, pose.rotation}, index, pose.jump};
        ghost->lap.samples.items[ghost->lap.samples.count++] = sample;
    }
    return true;
}

static wg_status take_lap(wg_world *world, const char *source, wg_byte_reader *in,
                          wg_ghost *ghost) {
    if (!take_track(in, ghost) || !take_samples(in, ghost))
        return wg_fail_memory(&world->context);
    if (in->failed || wg_bytes_left(in))
        return wg_fail(&world->context, WG_ERROR_INVALID,
                       "%s: the ghost is damaged: its lap makes no sense", source);
    return wg_check_ghost(world, ghost);
}

static wg_status read_ghost(wg_world *world, const char *source, const void *bytes, size_t size,
                            wg_ghost **result) {
    wg_byte_reader in;
    WG_TRY(wg_open_envelope(&world->context, &ghost_envelope, source, bytes, size, &in));
    wg_ghost *ghost = wg_allocate(&world->context, sizeof *ghost);
    if (!ghost)
        return wg_fail_memory(&world->context);
    wg_borrow_allocator(&ghost->context, &ghost->allocator, &world->context);
    wg_status status = take_lap(world, source, &in, ghost);
    if (status == WG_OK)
        *result = ghost;
    else
        wg_ghost_free(ghost);
    return status;
}

/* Reads the text if `status` is WG_OK, and frees it. */
static wg_status read_ghost_text(wg_world *world, wg_status status, const char *source,
                                 wg_text *text, wg_ghost **ghost) {
    if (status == WG_OK)
        status = read_ghost(world, source, text->items, text->count, ghost);
    wg_text_free(text);
    return status;
}

wg_status wg_ghost_of_lap(wg_world *world, const wg_lap *lap, wg_ghost **ghost) {
    wg_text text = {.context = &world->context};
    return read_ghost_text(world, write_ghost(&world->context, lap, &text), "the lap", &text,
                           ghost);
}

wg_status wg_load_ghost(wg_world *world, const char *path, wg_ghost **ghost) {
    WG_REQUIRE(world, ghost);
    *ghost = NULL;
    WG_REQUIRE(world, path);
    wg_text text = {.context = &world->context};
    return read_ghost_text(world, wg_read_file(&world->context, path, &text), path, &text, ghost);
}

wg_status wg_load_ghost_memory(wg_world *world, const void *bytes, size_t size, wg_ghost **ghost) {
    WG_REQUIRE(world, ghost);
    *ghost = NULL;
    WG_REQUIRE(world, bytes);
    return read_ghost(world, "<memory>", bytes, size, ghost);
}

wg_status wg_save_ghost(wg_world *world, const wg_ghost *ghost, const char *path) {
    WG_REQUIRE(world, ghost);
    WG_REQUIRE(world, path);
    wg_text text = {.context = &world->context};
    return wg_store_in_file(&world->context, write_ghost(&world->context, &ghost->lap, &text),
                            &text, path);
}

wg_status wg_save_ghost_memory(wg_world *world, const wg_ghost *ghost, void **bytes, size_t *size) {
    WG_REQUIRE(world, ghost);
    WG_REQUIRE(world, bytes);
    WG_REQUIRE(world, size);
    wg_text text = {.context = &world->context};
    return wg_store_in_memory(&world->context, write_ghost(&world->context, &ghost->lap, &text),
                              &text, bytes, size);
}
