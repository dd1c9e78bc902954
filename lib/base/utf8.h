/* The core's one UTF-8 decoder, which spares it a dependency. */
#ifndef WG_BASE_UTF8_H
#define WG_BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The length of the character that starts within `room` bytes, or 0 if it is malformed. */
int wg_utf8_decode(const char *text, size_t room, uint32_t *character);
bool wg_is_utf8(const char *text);

/* The most bytes, up to `limit`, that can be taken from UTF-8 without splitting a character. */
int wg_clip(const char *text, size_t length, size_t limit);

#endif
