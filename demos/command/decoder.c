#include "decoder.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const struct encoding {
    const char *name; /* NULL for UTF-8, which is passed on as it is */
    const char *mark;
    size_t mark_length;
} encodings[] = {
    {NULL, "\xEF\xBB\xBF", 3},   {"UTF-32LE", "\xFF\xFE\0\0", 4}, {"UTF-32BE", "\0\0\xFE\xFF", 4},
    {"UTF-16LE", "\xFF\xFE", 2}, {"UTF-16BE", "\xFE\xFF", 2},
};

static struct encoding detect(const char *bytes, size_t length) {
    for (size_t i = 0; i < sizeof encodings / sizeof *encodings; i++) {
        size_t needed = encodings[i].mark_length;
        if (length >= needed && memcmp(bytes, encodings[i].mark, needed) == 0)
            return encodings[i];
    }
    /* Without a mark, UTF-16 shows itself by the zero halves of its first two letters. */
    if (length >= 4 && bytes[0] && !bytes[1] && bytes[2] && !bytes[3])
        return (struct encoding){.name = "UTF-16LE"};
    if (length >= 4 && !bytes[0] && bytes[1] && !bytes[2] && bytes[3])
        return (struct encoding){.name = "UTF-16BE"};
    return (struct encoding){.name = NULL};
}

static bool open_converter(const char *from, iconv_t *converter) {
    *converter = iconv_open("UTF-8", from);
    return (intptr_t)*converter != -1;
}

static void drop(decoder *input, size_t count) {
    input->waiting -= count;
    memmove(input->raw, input->raw + count, input->waiting);
}

static void start(decoder *input) {
    input->started = true;
    struct encoding found = detect(input->raw, input->waiting);
    drop(input, found.mark_length);
    input->converting = found.name && open_converter(found.name, &input->converter);
    if (found.name && !input->converting)
        input->error = "this system cannot convert its encoding; save it as UTF-8";
}

static size_t convert(decoder *input) {
    char *from = input->raw;
    char *to = input->text;
    size_t left = input->waiting;
    size_t room = sizeof input->text;
    iconv(input->converter, &from, &left, &to, &room);
    /* What is left is half a character, to be completed by the next read, or is no character. */
    if (left > 0 && left == input->waiting)
        input->error = "its UTF-16 or UTF-32 is damaged or cut short";
    drop(input, input->waiting - left);
    return sizeof input->text - room;
}

size_t decoder_read(decoder *input, const char **text) {
    input->waiting +=
        fread(input->raw + input->waiting, 1, sizeof input->raw - input->waiting, input->file);
    if (ferror(input->file))
        input->error = strerror(errno);
    else if (!input->started)
        start(input);
    if (input->error)
        return 0;

    size_t length = input->waiting;
    if (input->converting)
        length = convert(input);
    else
        input->waiting = 0;
    *text = input->converting ? input->text : input->raw;
    if (memchr(*text, '\0', length))
        input->error = "it holds binary data, not text; save or unpack it as CSV";
    return input->error ? 0 : length;
}

void decoder_close(decoder *input) {
    if (input->converting)
        iconv_close(input->converter);
}

static char *to_utf8(const char *text, const char *encoding) {
    iconv_t converter = NULL;
    if (!open_converter(encoding, &converter))
        return NULL;
    size_t left = strlen(text);
    size_t room = 3 * left;
    char *converted = calloc(room + 1, 1);
    char *from = (char *)text;
    char *to = converted;
    if (converted && iconv(converter, &from, &left, &to, &room) == (size_t)-1) {
        free(converted);
        converted = NULL;
    }
    iconv_close(converter);
    return converted;
}

char *decode_legacy(const char *text) {
    const unsigned char *at = (const unsigned char *)text;
    while (*at && *at < 0x80)
        at++;
    if (!*at)
        return NULL;
    char *valid = to_utf8(text, "UTF-8");
    bool is_utf8 = valid != NULL;
    free(valid);
    return is_utf8 ? NULL : to_utf8(text, "WINDOWS-1252");
}
