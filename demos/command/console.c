#include "console.h"

#include "system.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    BAR_WIDTH = 30,
    CALLS_PER_CLOCK_READ = 16
};
#define BAR_DELAY 0.5 /* seconds */
#define BAR_PERIOD 0.1

static struct {
    size_t warnings;
    unsigned progress_calls;
    double next_bar;
    bool bar_shown;
} console;

void color_on(FILE *stream, color code) {
    const char *no_color = getenv("NO_COLOR");
    if (!(no_color && *no_color) && system_is_terminal(stream))
        fprintf(stream, "\033[%dm", (int)code);
}

void color_off(FILE *stream) {
    color_on(stream, (color)0);
}

/* The length of a text's first character. A byte that is not UTF-8 is one, with a negative code. */
static size_t first_character(const char *text, utf8proc_int32_t *code) {
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, code);
    return length > 0 ? (size_t)length : 1;
}

int plain_width(const char *text) {
    int width = 0;
    for (utf8proc_int32_t code = 0; *text; width++)
        text += first_character(text, &code);
    return width;
}

void print_plain(FILE *stream, const char *text, int width) {
    for (const char *at = text; *at;) {
        utf8proc_int32_t code = 0;
        size_t length = first_character(at, &code);
        if (utf8proc_category(code) == UTF8PROC_CATEGORY_CC)
            fputc('?', stream);
        else
            fwrite(at, 1, length, stream);
        at += length;
    }
    for (int used = plain_width(text); used < width; used++)
        fputc(' ', stream);
}

void print_heading(FILE *stream, const char *heading, int width) {
    fputc('\n', stream);
    color_on(stream, BOLD);
    print_plain(stream, heading, width);
    color_off(stream);
}

const char *plural(double count) {
    return count == 1 ? "" : "s";
}

static void say(color code, const char *kind, const char *format, va_list arguments) {
    char message[8192];
    vsnprintf(message, sizeof message, format, arguments);
    console_clear_progress();
    fputs("waygate: ", stderr);
    color_on(stderr, code);
    fputs(kind, stderr);
    color_off(stderr);
    fputs(": ", stderr);
    print_plain(stderr, message, 0);
    fputc('\n', stderr);
}

bool console_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(RED, "error", format, arguments);
    va_end(arguments);
    return false;
}

void console_warning(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(YELLOW, "warning", format, arguments);
    va_end(arguments);
    console.warnings++;
}

void console_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(CYAN, "note", format, arguments);
    va_end(arguments);
}

size_t console_warning_count(void) {
    return console.warnings;
}

void console_progress(double fraction) {
    if (console.progress_calls++ % CALLS_PER_CLOCK_READ != 0)
        return;
    double now = system_seconds();
    if (console.next_bar == 0)
        console.next_bar = system_is_terminal(stderr) ? now + BAR_DELAY : INFINITY;
    if (now < console.next_bar)
        return;
    console.next_bar = now + BAR_PERIOD;
    console.bar_shown = true;
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < fraction * BAR_WIDTH ? '#' : '-';
    fprintf(stderr, "\r[%s] %3.0f%%", bar, 100 * fmin(fraction, 1));
    fflush(stderr);
}

void console_clear_progress(void) {
    if (!console.bar_shown)
        return;
    fputs("\r\033[K", stderr);
    fflush(stderr);
    console.bar_shown = false;
}
