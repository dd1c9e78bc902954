#include "decoder.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static bool starts_with(const decoder *input, const char *mark, size_t length) {
    return input->waiting >= length && memcmp(input->raw, mark, length) == 0;
}

/* iconv's name for the file's encoding, or NULL for bytes that are passed on as they are. */
static const char *wide_encoding(const decoder *input) {
    if (starts_with(input, "\xFF\xFE\0\0", 4) || starts_with(input, "\0\0\xFE\xFF", 4))
        return "UTF-32";
    if (starts_with(input, "\xFF\xFE", 2) || starts_with(input, "\xFE\xFF", 2))
        return "UTF-16";
    /* Without a mark, UTF-16 shows itself by the zero halves of its first two letters. */
    const char *raw = input->raw;
    if (input->waiting >= 4 && !raw[0] != !raw[1] && !raw[0] == !raw[2] && !raw[1] == !raw[3])
        return raw[0] ? "UTF-16LE" : "UTF-16BE";
    return NULL;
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
    const char *encoding = wide_encoding(input);
    if (starts_with(input, "\xEF\xBB\xBF", 3)) /* iconv takes the other marks off itself */
        drop(input, 3);
    input->converting = encoding && open_converter(encoding, &input->converter);
    if (encoding && !input->converting)
        input->error = "this system cannot convert its encoding; save it as UTF-8";
}

static size_t convert(decoder *input) {
    char *from = input->raw;
    char *to = input->text;
    size_t left = input->waiting;
    size_t room = sizeof input->text;
    iconv(input->converter, &from, &left, &to, &room);
    /* What is left is half a character, to be completed by the next read, or is no character. */
    if (left > 0 && to == input->text)
        input->error = "its UTF-16 or UTF-32 is damaged or cut short";
    drop(input, input->waiting - left);
    return sizeof input->text - room;
}

size_t decoder_read(decoder *input, char **text) {
    size_t count =
        fread(input->raw + input->waiting, 1, sizeof input->raw - input->waiting, input->file);
    input->waiting += count;
    input->bytes_read += count;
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

bool is_utf8(const char *text) {
    return utf8proc_decompose((const utf8proc_uint8_t *)text, 0, NULL, 0, UTF8PROC_NULLTERM) >= 0;
}

char *decode_legacy(const char *text) {
    iconv_t converter = NULL;
    if (is_utf8(text) || !open_converter("WINDOWS-1252", &converter))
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
