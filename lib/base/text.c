#include "base/text.h"

#include "base/error.h"
#include "base/list.h"
#include <string.h>

bool wg_text_reserve(wg_text *text, size_t extra) {
    if (!text->failed && !WG_RESERVE(text->context, *text, text->count + extra + 1))
        text->failed = true;
    return !text->failed;
}

void wg_append(wg_text *text, const char *bytes, size_t count) {
    if (!wg_text_reserve(text, count))
        return;
    memcpy(text->items + text->count, bytes, count);
    text->count += count;
    text->items[text->count] = '\0';
}

void wg_append_string(wg_text *text, const char *string) {
    wg_append(text, string, strlen(string));
}

void wg_append_character(wg_text *text, uint32_t code_point) {
    static const uint32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    size_t trailing = (size_t)(code_point > 0x7F) + (code_point > 0x7FF) + (code_point > 0xFFFF);
    char bytes[4];
    for (size_t i = trailing; i > 0; i--, code_point >>= 6)
        bytes[i] = (char)(0x80 | (code_point & 0x3F));
    bytes[0] = (char)(leads[trailing] | code_point);
    wg_append(text, bytes, trailing + 1);
}

wg_status wg_check_size(wg_context *context, const char *source, uint64_t bytes) {
    if (bytes > WG_MAX_SCENE_BYTES)
        return wg_fail(context, WG_ERROR_LIMIT, "%s: larger than the limit of 256 MiB", source);
    return WG_OK;
}

static uint32_t unit_at(const unsigned char *bytes, bool big_endian) {
    return (uint32_t)bytes[!big_endian] << 8 | bytes[big_endian];
}

/* Returns how many bytes were well formed. iconv would do, but static programs lack its tables. */
static size_t from_utf16(wg_text *text, const unsigned char *bytes, size_t length,
                         bool big_endian) {
    size_t at = 0;
    for (; at + 2 <= length && !text->failed; at += 2) {
        uint32_t character = unit_at(bytes + at, big_endian);
        if (character >= 0xD800 && character <= 0xDFFF) {
            uint32_t low = at + 4 <= length ? unit_at(bytes + at + 2, big_endian) : 0;
            if (character >= 0xDC00 || low < 0xDC00 || low > 0xDFFF)
                break;
            character = 0x10000 + ((character - 0xD800) << 10) + (low - 0xDC00);
            at += 2;
        }
        if (character < 0x80 && text->count + 1 < text->capacity)
            text->items[text->count++] = (char)character;
        else
            wg_append_character(text, character);
    }
    wg_append(text, "", 0);
    return at;
}

static bool starts_with(const char *bytes, size_t length, const char *mark, size_t mark_length) {
    return length >= mark_length && memcmp(bytes, mark, mark_length) == 0;
}

wg_status wg_to_utf8(wg_context *context, const char *source, const char **bytes, size_t *length,
                     wg_text *storage) {
    const char *raw = *bytes;
    if (starts_with(raw, *length, "\xFF\xFE\0\0", 4) ||
        starts_with(raw, *length, "\0\0\xFE\xFF", 4))
        return wg_fail(context, WG_ERROR_INVALID, "%s: found UTF-32, expected UTF-8 or UTF-16",
                       source);

    /* JSON starts with ASCII, so UTF-16 shows even without its mark. */
    bool big_endian =
        starts_with(raw, *length, "\xFE\xFF", 2) || (*length > 1 && !raw[0] && raw[1]);
    if (big_endian || starts_with(raw, *length, "\xFF\xFE", 2) ||
        (*length > 1 && raw[0] && !raw[1])) {
        size_t good = from_utf16(storage, (const unsigned char *)raw, *length, big_endian);
        if (storage->failed)
            return wg_fail_memory(context);
        if (good < *length)
            return wg_fail(context, WG_ERROR_INVALID, "%s: broken UTF-16 at byte %zu", source,
                           good);
        *bytes = storage->items;
        *length = storage->count;
    }
    while (starts_with(*bytes, *length, "\xEF\xBB\xBF", 3)) {
        *bytes += 3;
        *length -= 3;
    }
    return WG_OK;
}

void wg_text_free(wg_text *text) {
    wg_release(text->context, text->items);
}

/* A copy of the allocator goes before the string: all zeros for the C library's heap. */
char *wg_hand_over(wg_text *text) {
    wg_allocator allocator = {0};
    if (text->context->allocator)
        allocator = *text->context->allocator;
    if (!wg_text_reserve(text, sizeof allocator)) {
        wg_text_free(text);
        return NULL;
    }
    memmove(text->items + sizeof allocator, text->items, text->count + 1);
    memcpy(text->items, &allocator, sizeof allocator);
    return text->items + sizeof allocator;
}

void wg_free_handed(void *string) {
    wg_allocator allocator;
    char *block = (char *)string - sizeof allocator;
    memcpy(&allocator, block, sizeof allocator);
    wg_release_to(allocator.release ? &allocator : NULL, block);
}
