#include "record/envelope.h"

#include "base/error.h"
#include "base/file.h"

#include <inttypes.h>
#include <waygate/world.h>

static wg_status check_stored_size(wg_context *context, const wg_envelope *kind, const char *source,
                                   uint64_t size) {
    if (size > kind->most_bytes)
        return wg_fail(context, WG_ERROR_LIMIT, "%s: larger than a %s's limit of %zu MiB", source,
                       kind->noun, kind->most_bytes >> 20);
    return WG_OK;
}

void wg_begin_envelope(wg_text *text) {
    static const char room[WG_ENVELOPE_BYTES];
    wg_append(text, room, sizeof room);
}

wg_status wg_seal_envelope(wg_context *context, const wg_envelope *kind, wg_text *text) {
    if (text->failed)
        return wg_fail_memory(context);
    WG_TRY(check_stored_size(context, kind, "the save", text->count));
    wg_byte_writer out = {(unsigned char *)text->items, WG_ENVELOPE_BYTES, 0};
    wg_put_u32(&out, kind->magic);
    wg_put_u32(&out, kind->format);
    wg_put_u64(&out, text->count);
    wg_put_u64(&out, wg_checksum(text->items + WG_ENVELOPE_BYTES, text->count - WG_ENVELOPE_BYTES));
    return WG_OK;
}

wg_status wg_store_in_file(wg_context *context, wg_status status, wg_text *text, const char *path) {
    if (status == WG_OK)
        status = wg_replace_file(context, path, text);
    wg_text_free(text);
    return status;
}

wg_status wg_store_in_memory(wg_context *context, wg_status status, wg_text *text, void **bytes,
                             size_t *size) {
    if (status != WG_OK)
        wg_text_free(text);
    *bytes = status == WG_OK ? wg_hand_over(text) : NULL;
    *size = *bytes ? text->count : 0;
    return status == WG_OK && !*bytes ? wg_fail_memory(context) : status;
}

wg_status wg_open_envelope(wg_context *context, const wg_envelope *kind, const char *source,
                           const void *bytes, size_t size, wg_byte_reader *contents) {
    WG_TRY(check_stored_size(context, kind, source, size));
    if (!size)
        return wg_fail(context, WG_ERROR_INVALID, "%s: is empty, and so is no %s", source,
                       kind->noun);
    if (memcmp(bytes, &kind->magic, size < sizeof kind->magic ? size : sizeof kind->magic) != 0)
        return wg_fail(context, WG_ERROR_INVALID, "%s: is not a waygate %s", source, kind->noun);
    wg_byte_reader in = wg_read_from(bytes, size);
    wg_take_u32(&in);
    uint32_t format = wg_take_u32(&in);
    uint64_t whole = wg_take_u64(&in);
    uint64_t checksum = wg_take_u64(&in);
    if (in.failed)
        return wg_fail(context, WG_ERROR_INVALID, "%s: the %s is cut short, at %zu bytes", source,
                       kind->noun, size);
    if (format != kind->format)
        return wg_fail(context, WG_ERROR_VERSION,
                       "%s: found %s format %" PRIu32 ", but waygate %s reads format %" PRIu32,
                       source, kind->noun, format, wg_version(), kind->format);
    if (size < whole && whole <= kind->most_bytes)
        return wg_fail(context, WG_ERROR_INVALID,
                       "%s: the %s is cut short, at %zu of its %" PRIu64 " bytes", source,
                       kind->noun, size, whole);
    if (size != whole || checksum != wg_checksum(in.at, wg_bytes_left(&in)))
        return wg_fail(context, WG_ERROR_INVALID,
                       "%s: the %s is damaged: %s. Was it copied as text?", source, kind->noun,
                       size != whole ? "its size is wrong" : "its checksum is wrong");
    *contents = in;
    return WG_OK;
}
