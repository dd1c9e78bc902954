/* What a stored recording and a stored ghost begin with: a magic number, a format, the size of the
 * whole, and a checksum of the rest. */
#ifndef WG_RECORD_ENVELOPE_H
#define WG_RECORD_ENVELOPE_H

#include "base/bytes.h"
#include "base/text.h"

typedef struct wg_envelope {
    const char *noun; /* for errors */
    uint32_t magic, format;
    size_t most_bytes; /* a whole number of MiB */
} wg_envelope;

enum {
    WG_ENVELOPE_BYTES = 24
};

/* Leaves room at the start of an empty text. */
void wg_begin_envelope(wg_text *text);

/* Fills that room in, once the contents have been appended. */
wg_status wg_seal_envelope(wg_context *context, const wg_envelope *kind, wg_text *text);

/* Each of these frees the text. They do nothing more if `status`, which they return, is an error.
 */
wg_status wg_store_in_file(wg_context *context, wg_status status, wg_text *text, const char *path);
wg_status wg_store_in_memory(wg_context *context, wg_status status, wg_text *text, void **bytes,
                             size_t *size);

/* Checks the envelope, and gives its contents. `source` is what errors call the bytes. */
wg_status wg_open_envelope(wg_context *context, const wg_envelope *kind, const char *source,
                           const void *bytes, size_t size, wg_byte_reader *contents);

#endif
