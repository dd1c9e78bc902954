#include "text.h"

#include "vector.h"

#define REPLACEMENT 0xFFFDU

/* Takes one character from a text that has not ended. */
static uint32_t take_character(const char **text) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    uint32_t code = (unsigned char)*(*text)++;
    if (code < 0x80)
        return code;
    if (code < 0xC0 || code >= 0xF8)
        return REPLACEMENT;
    int following = 1 + (code >= 0xE0) + (code >= 0xF0);
    code &= 0x3FU >> following;
    for (int i = 0; i < following; i++) {
        if ((**text & 0xC0) != 0x80)
            return REPLACEMENT;
        code = code << 6 | (*(*text)++ & 0x3F);
    }
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < least[following] || code > 0x10FFFF || surrogate ? REPLACEMENT : code;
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

void put_xml_text(FILE *file, const char *text, size_t limit) {
    for (size_t count = 1; *text && count <= limit; count++) {
        uint32_t code = take_character(&text);
        if (count == limit && *text)
            code = 0x2026;
        else if (code < ' ' || code == 0xFFFE || code == 0xFFFF)
            code = REPLACEMENT; /* XML forbids these, even as references */
        if (is_plain(code))
            fputc((int)code, file);
        else
            fprintf(file, "&#%u;", code);
    }
}

void put_color(FILE *file, wg_color color, double white) {
    const double parts[] = {color.r, color.g, color.b};
    fputc('#', file);
    for (size_t i = 0; i < 3; i++)
        fprintf(file, "%02x", (int)lround(255 * (white + (1 - white) * clamp(parts[i], 0, 1))));
}
