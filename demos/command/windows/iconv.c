#include "iconv.h"

#ifdef _WIN32
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>
#include <windows.h>

typedef struct encoding {
    size_t width; /* of a unit, in bytes */
    bool big_endian;
    bool awaits_mark;
} encoding;

iconv_t iconv_open(const char *to, const char *from) {
    (void)to;
    encoding *source = malloc(sizeof *source);
    if (!source)
        return (iconv_t)-1;
    source->width = strstr(from, "UTF-32") ? 4 : strstr(from, "UTF-16") ? 2 : 1;
    source->big_endian = strstr(from, "BE");
    source->awaits_mark = source->width > 1 && !source->big_endian && !strstr(from, "LE");
    return source;
}

int iconv_close(iconv_t converter) {
    free(converter);
    return 0;
}

static uint32_t unit_at(const encoding *source, const char *bytes) {
    uint32_t unit = 0;
    for (size_t i = 0; i < source->width; i++)
        unit = unit << 8 | (unsigned char)bytes[source->big_endian ? i : source->width - 1 - i];
    return unit;
}

/* Returns the length of the first character, or 0. */
static size_t decode(const encoding *source, const char *bytes, size_t left, uint32_t *character) {
    if (left < source->width)
        return 0;
    *character = unit_at(source, bytes);
    if (source->width == 1) {
        wchar_t wide = 0;
        MultiByteToWideChar(1252, 0, bytes, 1, &wide, 1);
        *character = wide;
        return wide < 0x80 || wide >= 0xA0; /* its five unused bytes come back as controls */
    }
    if (source->width == 2 && left >= 4 &&
        IS_SURROGATE_PAIR(*character, unit_at(source, bytes + 2))) {
        *character = 0x10000 + ((*character - 0xD800) << 10) + unit_at(source, bytes + 2) - 0xDC00;
        return 4;
    }
    return utf8proc_codepoint_valid((utf8proc_int32_t)*character) ? source->width : 0;
}

size_t iconv(iconv_t converter, char **from, size_t *left, char **to, size_t *room) {
    encoding *source = converter;
    if (source->awaits_mark && *left >= source->width) {
        source->awaits_mark = false;
        source->big_endian = unit_at(source, *from) != 0xFEFF;
        *from += source->width;
        *left -= source->width;
    }
    uint32_t character = 0;
    for (size_t taken = 0; (taken = decode(source, *from, *left, &character));) {
        utf8proc_uint8_t bytes[4];
        size_t length = (size_t)utf8proc_encode_char((utf8proc_int32_t)character, bytes);
        if (length > *room)
            break;
        memcpy(*to, bytes, length);
        *to += length;
        *room -= length;
        *from += taken;
        *left -= taken;
    }
    return *left ? (size_t)-1 : 0;
}
#endif
