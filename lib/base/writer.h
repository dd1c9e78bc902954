/* Writing JSON that people can read, with numbers that read back exactly. */
#ifndef WG_BASE_WRITER_H
#define WG_BASE_WRITER_H

#include "base/json.h"

typedef enum wg_layout {
    WG_INLINE,
    WG_LINES, /* each member on a line of its own */
} wg_layout;

typedef struct wg_level {
    char closer;
    bool filled;
    wg_layout layout;
} wg_level;

/* Starts as zero but for text.context. Look at text.failed in the end. */
typedef struct wg_writer {
    wg_text text;
    int depth;
    wg_level levels[WG_MAX_DEPTH];
} wg_writer;

/* `key` is NULL inside an array, and for the outermost value. */
void wg_open(wg_writer *writer, const char *key, char bracket, wg_layout layout);
void wg_close(wg_writer *writer);

void wg_write_json(wg_writer *writer, const char *key, const char *json);
void wg_write_string(wg_writer *writer, const char *key, const char *string);
void wg_write_number(wg_writer *writer, const char *key, double number);

/* An array from `count` doubles in a row, such as a vector's. */
void wg_write_numbers(wg_writer *writer, const char *key, const void *numbers, size_t count);

#endif
