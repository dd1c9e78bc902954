/* Writing JSON that people can read, with numbers that read back exactly. */
#ifndef WG_SCENE_WRITER_H
#define WG_SCENE_WRITER_H

#include "scene/format.h"

typedef enum wg_layout {
    WG_INLINE,
    WG_LINES, /* each member on a line of its own */
} wg_layout;

typedef struct wg_level {
    char closer;
    bool filled;
    wg_layout layout;
} wg_level;

/* Starts as zero. Use it in the C locale, and look at text.failed in the end. */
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

/* One field of the struct `value`. */
void wg_write_field(wg_writer *writer, const char *key, const wg_field *field, const void *value);

/* The fields that are live or are not at their defaults, into the object that is open. */
void wg_write_fields(wg_writer *writer, const wg_table *table, const void *value);

#endif
