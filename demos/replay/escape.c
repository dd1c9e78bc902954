#include "escape.h"

#include <string.h>
#include <utf8proc.h>
#include <waygate/internal/vec.h>

#define REPLACEMENT 0xFFFDU
#define ELLIPSIS 0x2026U

/* Takes one character from a text that has not ended. */
static uint32_t take_character(const char **text) {
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)*text;
    utf8proc_int32_t code = 0;
    utf8proc_ssize_t length = utf8proc_iterate(bytes, (utf8proc_ssize_t)strnlen(*text, 4), &code);
    if (length < 0) /* a broken character gets one replacement, not one for each byte */
        for (length = 1; length < utf8proc_utf8class[*bytes] && bytes[length] >> 6 == 2;)
            length++;
    *text += length;
    return code < 0 ? REPLACEMENT : (uint32_t)code;
}

/* Printable ASCII that means nothing to JSON, HTML or XML. */
static bool is_plain(uint32_t code) {
    return code >= ' ' && code <= '~' && code != '<' && code != '>' && code != '&' && code != '"' &&
           code != '\\';
}

void put_json_string(FILE *file, const char *text) {
    fputc('"', file);
    while (*text) {
        uint32_t code = take_character(&text);
        if (is_plain(code))
            fputc((int)code, file);
        else if (code < 0x10000)
            fprintf(file, "\\u%04x", code);
        else
            fprintf(file, "\\u%04x\\u%04x", 0xD7C0 + (code >> 10), 0xDC00 + (code & 0x3FF));
    }
    fputc('"', file);
}

static void put_xml_character(FILE *file, uint32_t code) {
    if (code < ' ' || code == 0xFFFE || code == 0xFFFF)
        code = REPLACEMENT; /* XML forbids these, even as references */
    if (is_plain(code))
        fputc((int)code, file);
    else
        fprintf(file, "&#%u;", code);
}

void put_xml_text(FILE *file, const char *text, size_t limit) {
    for (size_t count = 1; *text && count <= limit; count++) {
        uint32_t code = take_character(&text);
        put_xml_character(file, count == limit && *text ? ELLIPSIS : code);
    }
}

void put_xml_text_about(FILE *file, const char *text, size_t limit, size_t telling) {
    size_t length = 0;
    size_t needed = 0; /* characters, up to the telling one */
    for (const char *rest = text; *rest; length++) {
        needed += rest <= text + telling;
        take_character(&rest);
    }
    if (length <= limit || needed < limit) {
        put_xml_text(file, text, limit);
        return;
    }
    /* A number's later digits, and the ellipsis after them, need room too. */
    size_t end = needed + 3 < length ? needed + 3 : length;
    size_t head = limit / 3;
    size_t tail = limit - head - 1;
    for (size_t i = 0; i < end - tail; i++) {
        uint32_t code = take_character(&text);
        if (i <= head)
            put_xml_character(file, i < head ? code : ELLIPSIS);
    }
    put_xml_text(file, text, tail);
}

void put_color(FILE *file, wg_color color, double white) {
    const double parts[] = {color.r, color.g, color.b};
    fputc('#', file);
    for (size_t i = 0; i < 3; i++)
        fprintf(file, "%02x", (int)lround(255 * (white + (1 - white) * clamp(parts[i], 0, 1))));
}
