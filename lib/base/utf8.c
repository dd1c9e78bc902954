#include "base/utf8.h"

int wg_utf8_decode(const char *text, size_t room, uint32_t *character) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    uint32_t lead = (unsigned char)*text;
    int more = (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    if ((size_t)more >= room || (lead >= 0x80 && !more) || lead > 0xF4)
        return 0;
    uint32_t code = more ? lead & (0x3FU >> more) : lead;
    for (int i = 1; i <= more; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3FU);
    }
    if (code < least[more] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
        return 0;
    *character = code;
    return more + 1;
}

bool wg_is_utf8(const char *text) {
    uint32_t character;
    for (int length = 1; *text && length; text += length)
        length = wg_utf8_decode(text, SIZE_MAX, &character);
    return !*text;
}

int wg_clip(const char *text, size_t length, size_t limit) {
    if (length <= limit)
        return (int)length;
    while (limit > 0 && (text[limit] & 0xC0) == 0x80)
        limit--;
    return (int)limit;
}
