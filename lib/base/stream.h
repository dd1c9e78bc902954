/* One walk over the running state measures, writes or reads a snapshot, so they cannot disagree. */
#ifndef WG_BASE_STREAM_H
#define WG_BASE_STREAM_H

#include <stdint.h>
#include <string.h>

/* With neither buffer it only counts. */
typedef struct wg_stream {
    unsigned char *out;
    const unsigned char *in;
    size_t at;
} wg_stream;

static inline void wg_transfer(wg_stream *stream, void *value, size_t size) {
    if (stream->out && size)
        memcpy(stream->out + stream->at, value, size);
    else if (stream->in && size)
        memcpy(value, stream->in + stream->at, size);
    stream->at += size;
}

#define WG_TRANSFER(stream, lvalue) wg_transfer(stream, &(lvalue), sizeof(lvalue))

static inline uint64_t wg_hash(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 32);
}

#endif
