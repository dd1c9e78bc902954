/* Standard error: messages and the progress bar. Also what any text for a terminal needs. */
#ifndef CONSOLE_H
#define CONSOLE_H

#include <stdbool.h>
#include <stdio.h>

#if defined(__MINGW32__) && !defined(__clang__) /* where plain printf means one without %zu */
#define PRINTF_LIKE(index) __attribute__((format(gnu_printf, index, (index) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))
#else
#define PRINTF_LIKE(index)
#endif

/* ANSI codes. */
typedef enum color {
    BOLD = 1,
    RED = 31,
    GREEN = 32,
    YELLOW = 33,
    CYAN = 36
} color;

/* An error returns false, to be returned in turn. */
bool console_error(const char *format, ...) PRINTF_LIKE(1);
void console_warning(const char *format, ...) PRINTF_LIKE(1);
void console_note(const char *format, ...) PRINTF_LIKE(1);
size_t console_warning_count(void);

/* Cheap enough for every frame. The bar shows once work has proved long, and on a terminal only. */
void console_progress(double fraction);
void console_clear_progress(void);

/* These do nothing unless the stream is a terminal that wants colour. */
void color_on(FILE *stream, color code);
void color_off(FILE *stream);

/* Prints a user's text with control characters as '?', padded to `width` characters. */
void print_plain(FILE *stream, const char *text, int width);
int plain_width(const char *text);

/* In bold, after an empty line. */
void print_heading(FILE *stream, const char *heading, int width);

/* "s", unless there is one. */
const char *plural(double count);

#endif
