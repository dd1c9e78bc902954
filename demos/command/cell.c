#include "cell.h"

#include <csv.h>
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#define NO_BREAK_SPACE "\xC2\xA0"
#define MINUS_SIGN "\xE2\x88\x92"

enum {
    LONGEST_NUMBER = 400
};

bool is_utf8(const char *text) {
    return utf8proc_decompose((const utf8proc_uint8_t *)text, 0, NULL, 0, UTF8PROC_NULLTERM) >= 0;
}

/* Text that only looks guarded is guarded too, so that removing one ' always gives it back. */
static bool needs_guard(const char *text) {
    text += strspn(text, "' ");
    return *text && strchr("=+-@\t\r\n", *text);
}

void cell_write_text(FILE *file, const char *text) {
    size_t length = strlen(text);
    bool quoted = strpbrk(text, ",;\"\t\r\n") || text[0] == ' ' || text[length - !!length] == ' ';
    if (quoted)
        fputc(CSV_QUOTE, file);
    if (needs_guard(text))
        fputc('\'', file);
    for (; *text; text++) {
        if (*text == CSV_QUOTE)
            fputc(CSV_QUOTE, file);
        fputc(*text, file);
    }
    if (quoted)
        fputc(CSV_QUOTE, file);
}

const char *cell_unguard(const char *cell) {
    return cell[0] == '\'' && needs_guard(cell + 1) ? cell + 1 : cell;
}

static size_t space_at(const char *text) {
    if (*text == ' ' || *text == '\t')
        return 1;
    return strncmp(text, NO_BREAK_SPACE, 2) == 0 ? 2 : 0;
}

char *cell_trim(char *cell) {
    while (space_at(cell))
        cell += space_at(cell);
    char *end = cell;
    for (char *at = cell; *at;) {
        size_t space = space_at(at);
        at += space ? space : 1;
        end = space ? end : at;
    }
    *end = '\0';
    return cell;
}

static int folded(char letter) {
    return letter == ' ' || letter == '-' ? '_' : tolower((unsigned char)letter);
}

bool cell_is_spelled(const char *cell, const char *name) {
    for (; *cell && folded(*cell) == folded(*name); cell++)
        name++;
    return !*cell && !*name;
}

bool cell_is_nan(const char *cell) {
    cell += *cell == '-' || *cell == '+';
    return cell_is_spelled(cell, "nan") || cell_is_spelled(cell, "nan(ind)");
}

bool cell_read_number(const char *cell, cell_number *number) {
    char text[LONGEST_NUMBER + 1];
    bool typeset_minus = strncmp(cell, MINUS_SIGN, 3) == 0;
    cell += typeset_minus ? 2 : 0;
    size_t length = strlen(cell);
    if (length == 0 || length > LONGEST_NUMBER)
        return false;
    memcpy(text, cell, length + 1);
    if (typeset_minus)
        text[0] = '-';
    if (strspn(text, "0123456789+-.,eE") < length) /* strtod would also take hex, inf and nan */
        return false;

    *number = (cell_number){0};
    char *mark = strpbrk(text, ".,");
    if (mark) {
        const char *digits = text + (text[0] == '-' || text[0] == '+');
        number->mark = *mark;
        number->maybe_grouped = mark > digits && mark - digits <= 3 && digits[0] != '0' &&
                                strlen(mark + 1) == 3 && !strpbrk(mark, "eE");
        *mark = '.';
    }
    char *end = NULL;
    number->value = strtod(text, &end);
    return *end == '\0' && isfinite(number->value);
}
