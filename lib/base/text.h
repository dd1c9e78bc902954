/* Text in memory. */
#ifndef WG_BASE_TEXT_H
#define WG_BASE_TEXT_H

#include "base/context.h"
#include <waygate/base.h>

#define WG_MAX_SCENE_BYTES ((size_t)256 << 20)

/* Grows as needed, and once it holds anything, ends with a NUL that `count` leaves out. After
 * memory has run short it takes no more, so one look at `failed` covers many appends. */
typedef struct wg_text {
    const wg_context *context; /* where its memory comes from */
    char *items;
    size_t count, capacity;
    bool failed;
} wg_text;

bool wg_text_reserve(wg_text *text, size_t extra);
void wg_append(wg_text *text, const char *bytes, size_t count);
void wg_append_string(wg_text *text, const char *string);
void wg_append_character(wg_text *text, uint32_t code_point);
void wg_text_free(wg_text *text);

/* Gives up the text as a string that knows its allocator, and so may outlive its world. If memory
 * is short, it frees the text and returns NULL. */
char *wg_hand_over(wg_text *text);
void wg_free_handed(void *string);

wg_status wg_check_size(wg_context *context, const char *source, uint64_t bytes);

#endif
