/* Text in memory and on disk. */
#ifndef WG_SCENE_TEXT_H
#define WG_SCENE_TEXT_H

#include "world/world.h"

#define WG_MAX_SCENE_BYTES ((size_t)256 << 20)

/* Grows as needed, and once it holds anything, ends with a NUL that `count` leaves out. After
 * memory has run short it takes no more, so one look at `failed` covers many appends. */
typedef struct wg_text {
    char *items;
    size_t count, capacity;
    bool failed;
} wg_text;

/* text.c */

bool wg_text_reserve(wg_text *text, size_t extra);
void wg_append(wg_text *text, const char *bytes, size_t count);
void wg_append_string(wg_text *text, const char *string);
void wg_append_character(wg_text *text, uint32_t code_point);

/* The most bytes, up to `limit`, that can be taken from UTF-8 without splitting a character. */
int wg_clip(const char *text, size_t length, size_t limit);

/* Points *bytes and *length to UTF-8 with no byte-order mark, in `storage` if it was UTF-16. */
wg_status wg_to_utf8(wg_world *world, const char *source, const char **bytes, size_t *length,
                     wg_text *storage);

wg_status wg_check_size(wg_world *world, const char *source, uint64_t bytes);

/* file.c */

wg_status wg_read_file(wg_world *world, const char *path, wg_text *text);
wg_status wg_replace_file(wg_world *world, const char *path, const wg_text *text);

#endif
