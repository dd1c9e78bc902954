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
