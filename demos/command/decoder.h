/* Streams a text file as UTF-8, whether it was saved as that, UTF-16 or UTF-32. */
#ifndef DECODER_H
#define DECODER_H

#include <iconv.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum {
    DECODER_CHUNK = 16384
};

typedef struct decoder {
    FILE *file;
    const char *error; /* why reading stopped early, or NULL */
    bool started, converting;
    iconv_t converter;
    uint64_t bytes_read;
    size_t waiting; /* bytes of `raw` not yet converted */
    char raw[DECODER_CHUNK];
    char text[2 * DECODER_CHUNK];
} decoder;

/* Start from a decoder that is zero but for `file`. The text is the caller's until the next call,
 * and has no byte-order mark or NUL. Returns its length, which is 0 at the end and on an error. */
size_t decoder_read(decoder *input, char **text);

/* Leaves the file open. */
void decoder_close(decoder *input);

bool is_utf8(const char *text);

/* Rereads text that is not UTF-8 as Windows-1252, in which spreadsheets save plain CSV. Returns a
 * copy for free(), or NULL if the text needs no change or cannot be given one. */
char *decode_legacy(const char *text);

#endif
