/* Saving and opening a recording. A file holds the scene as a save, then how the tape's clock and
 * origin relate to the world's, then the records. */
#include "base/file.h"
#include "record/read.h"
#include "record/recorder.h"
#include "world/prepare.h"

const wg_envelope wg_recording_envelope = {"recording", WG_RECORDING_MAGIC, WG_RECORDING_FORMAT,
                                           WG_MAX_RECORDING_BYTES};

/* The latest frame that is old enough, or else the oldest. The tape's end if it has none. */
static uint64_t first_place(const wg_recorder *recorder) {
    const wg_tape *tape = &recorder->tape;
    double wanted = wg_tape_time(recorder) - recorder->seconds + 1e-9;
    uint64_t first = tape->end;
    double first_time = -HUGE_VAL;
    for (uint64_t place = tape->oldest; place < tape->end;) {
        wg_record_head head = wg_tape_head(tape, place);
        if (head.type == WG_RECORD_FRAME && head.time > wanted && first < tape->end)
            break;
        if (head.type == WG_RECORD_FRAME && head.time > first_time) {
            first = place;
            first_time = head.time;
        }
        place = wg_place_after(place, head);
    }
    return first;
}

static void append_records(wg_text *text, const wg_tape *tape, uint64_t place) {
    for (uint64_t next; place < tape->end; place = next) {
        wg_record_head head = wg_tape_head(tape, place);
        next = wg_place_after(place, head);
        size_t size = (size_t)(next - place);
        if (head.type == WG_RECORD_VOID || !wg_text_reserve(text, size))
            continue;
        wg_tape_read(tape, place, text->items + text->count, size);
        text->count += size;
    }
    text->failed |= tape->failed;
}

static wg_status require_recorder(wg_world *world, wg_recorder **recorder) {
    WG_TRY(wg_require_unlocked(world));
    *recorder = wg_recorder_of(world);
    if (!*recorder)
        return wg_fail(&world->context, WG_ERROR_STATE,
                       "the world is not recording: call wg_record first");
    return wg_prepare(world);
}

static void append_tape(wg_text *text, wg_recorder *recorder) {
    wg_world *world = recorder->world;
    wg_recorder_catch_up(recorder);
    if (first_place(recorder) == recorder->tape.end) /* an edit was larger than the whole tape */
        wg_write_frame(recorder, 0);
    wg_append(text, (const char *)&recorder->leap, sizeof recorder->leap);
    wg_append(text, (const char *)&world->shifted, sizeof world->shifted);
    append_records(text, &recorder->tape, first_place(recorder));

    wg_tape ending = {.context = &world->context, .grows = true};
    wg_write_standings(recorder, &ending);
    wg_end_all_models(recorder, &ending, true);
    append_records(text, &ending, 0);
    wg_release(&world->context, ending.bytes);
}

static wg_status write_recording(wg_world *world, wg_text *text) {
    wg_recorder *recorder;
    WG_TRY(require_recorder(world, &recorder));
    char *scene;
    size_t length;
    WG_TRY(wg_save_memory(world, &scene, &length));
    uint64_t stored_length = length;
    wg_begin_envelope(text);
    wg_append(text, (const char *)&stored_length, sizeof stored_length);
    wg_append(text, scene, length);
    wg_free(scene);
    append_tape(text, recorder);
    return wg_seal_envelope(&world->context, &wg_recording_envelope, text);
}

wg_status wg_save_recording(wg_world *world, const char *path) {
    WG_REQUIRE(world, path);
    wg_text text = {.context = &world->context};
    return wg_store_in_file(&world->context, write_recording(world, &text), &text, path);
}

wg_status wg_save_recording_memory(wg_world *world, void **bytes, size_t *size) {
    WG_REQUIRE(world, bytes);
    WG_REQUIRE(world, size);
    wg_text text = {.context = &world->context};
    return wg_store_in_memory(&world->context, write_recording(world, &text), &text, bytes, size);
}

wg_status wg_get_recording(wg_world *world, wg_recording **recording) {
    WG_REQUIRE(world, recording);
    *recording = NULL;
    wg_recorder *recorder;
    WG_TRY(require_recorder(world, &recorder));
    wg_text text = {.context = &world->context};
    append_tape(&text, recorder);
    wg_status status = text.failed
                           ? wg_fail_memory(&world->context)
                           : wg_read_recording(world, NULL, "the recording",
                                               wg_read_from(text.items, text.count), recording);
    wg_text_free(&text);
    return status;
}

static wg_status open_recording(wg_world *world, const char *source, const void *bytes, size_t size,
                                wg_recording **recording) {
    wg_context *context = &world->context;
    wg_byte_reader in;
    WG_TRY(wg_open_envelope(context, &wg_recording_envelope, source, bytes, size, &in));
    uint64_t length = wg_take_u64(&in);
    const void *text = wg_take_bytes(&in, length);
    if (in.failed)
        return wg_fail(context, WG_ERROR_INVALID, "%s: the recording is damaged: it has no scene",
                       source);
    wg_world *scene = wg_world_create_with(context->allocator);
    if (!scene)
        return wg_fail_memory(context);
    wg_load_options options = {.size = sizeof options, .source = source};
    wg_status status = wg_load_memory(scene, text, (size_t)length, &options);
    if (status == WG_OK)
        return wg_read_recording(world, scene, source, in, recording);
    wg_set_error(context, "%s", wg_error(scene));
    wg_world_destroy(scene);
    return status;
}

wg_status wg_open_recording_memory(wg_world *world, const void *bytes, size_t size,
                                   wg_recording **recording) {
    WG_REQUIRE(world, recording);
    *recording = NULL;
    WG_REQUIRE(world, bytes);
    return open_recording(world, "<memory>", bytes, size, recording);
}

wg_status wg_open_recording(wg_world *world, const char *path, wg_recording **recording) {
    WG_REQUIRE(world, recording);
    *recording = NULL;
    WG_REQUIRE(world, path);
    wg_text file = {.context = &world->context};
    wg_status status = wg_read_file(&world->context, path, &file);
    if (status == WG_OK)
        status = open_recording(world, path, file.items, file.count, recording);
    wg_text_free(&file);
    return status;
}
