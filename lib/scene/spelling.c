/* Recognising a known name as people type it. */
#include "scene/format.h"

#include <string.h>

enum {
    LONGEST = 32, /* beyond every known name */
};

static int lower(char byte) {
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

/* No-break spaces come along when a name is pasted from a page. */
static const char *past_spaces(const char *text) {
    for (;;) {
        if (*text == ' ' || *text == '\t' || *text == '\n' || *text == '\r')
            text++;
        else if (text[0] == '\xC2' && text[1] == '\xA0')
            text += 2;
        else
            return text;
    }
}

bool wg_spells(const char *text, const char *name) {
    for (text = past_spaces(text); *name; text++, name++)
        if (lower(*text) != lower(*name))
            return false;
    return !*past_spaces(text);
}

int wg_find_name(const char *text, const char *const *names) {
    for (int i = 0; names[i]; i++)
        if (wg_spells(text, names[i]))
            return i;
    return -1;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, replacements and swaps of neighbours, letter case aside. */
static size_t count_edits(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t edits[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            edits[i][j] = least(least(edits[i - 1][j], edits[i][j - 1]) + 1,
                                edits[i - 1][j - 1] + (lower(a[i - 1]) != lower(b[j - 1])));
            if (i > 1 && j > 1 && lower(a[i - 1]) == lower(b[j - 2]) &&
                lower(a[i - 2]) == lower(b[j - 1]))
                edits[i][j] = least(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    }
    return edits[a_length][b_length];
}

const char *wg_near_name(const char *text, const char *const *names) {
    text = past_spaces(text);
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == ' ')
        length--;
    const char *nearest = NULL;
    size_t fewest = SIZE_MAX;
    for (; *names && length <= LONGEST; names++) {
        size_t known = least(strlen(*names), LONGEST);
        size_t allowed = (size_t)(known >= 4) + (known >= 8);
        if (!allowed || length + allowed < known || known + allowed < length)
            continue;
        size_t edits = count_edits(text, length, *names, known);
        if (edits <= allowed && edits < fewest) {
            nearest = *names;
            fewest = edits;
        }
    }
    return nearest;
}
